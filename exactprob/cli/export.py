"""exactprob export"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError
from exactprob.core.phrase import Prose
from exactprob.course.quizzes import canvas, moodle
from exactprob.course.quizzes.items import Pool, task_of
from exactprob.course.variants.folder import variants_in
from exactprob.files.output import write_atomically
from exactprob.files.progress import with_progress
from exactprob.problem import ProblemFile, read_problem
from exactprob.render.formats.solution import plain

_PLATFORMS = {"moodle": moodle.quiz, "canvas": canvas.quiz}
_EXTENSIONS = {".xml": "moodle", ".zip": "canvas"}


@click.command()
@click.argument("sources", metavar="FILE|DIR…", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--to", "platform", type=click.Choice(list(_PLATFORMS)), help="Default: moodle for .xml, canvas for .zip."
)
@click.option(
    "--typed", is_flag=True, help="Take fractions and working as free text, to mark with exactprob grade."
)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Write to this file.")
def export(sources: Sequence[Path], platform: str | None, typed: bool, output: Path) -> None:
    """Write a quiz for Moodle or Canvas. A folder of variants becomes a pool to draw from."""
    platform = platform or _EXTENSIONS.get(output.suffix.lower())
    if platform is None:
        raise InputError(
            "the extension does not tell the platform. Use .xml or .zip, or add --to.", str(output)
        )
    inputs: list[Path] = []
    pools: list[Pool] = []
    for source in sources:
        pool = _variants(source, typed, inputs) if source.is_dir() else _problem(source, typed, inputs)
        if platform == "moodle" and pool.has_variants and not pool.closed:
            raise InputError(
                "no question here has a number or a choice to mark. Hand out the sheets.", str(source)
            )
        # Pools of one name would become one category.
        is_taken = any(pool.title == other.title for other in pools)
        pools.append(replace(pool, title=f"{pool.title} ({len(pools) + 1})") if is_taken else pool)
    content, notes = _PLATFORMS[platform](pools)
    write_atomically(output, content, inputs)
    by_hand = [
        part.id
        for pool in pools
        if not pool.has_variants
        for part in pool.tasks[0].parts
        if not part.response
    ]
    if by_hand:
        notes.append(
            f"Free text, to mark from the download with exactprob grade: question {', '.join(by_hand)}."
        )
    console.show("".join(f"{line}\n" for line in (f"Wrote {output}.", *notes)))


def _title(problem: ProblemFile, source: Path) -> str:
    return plain(Prose(str(problem.keys.get("title", ""))), problem.notation) or source.resolve().stem


def _problem(path: Path, typed: bool, inputs: list[Path]) -> Pool:
    problem = read_problem(path)
    inputs += problem.inputs
    return Pool(_title(problem, path), (task_of(problem.worked(), typed),))


def _variants(folder: Path, typed: bool, inputs: list[Path]) -> Pool:
    if typed:
        raise InputError(
            "--typed is for problem files. Leave it out, or hand out the sheets and collect the answers in a form.",
            str(folder),
        )
    files = variants_in(folder)
    tasks = []
    for file in with_progress(files, "Exporting", len(files)):
        problem = read_problem(file.path)
        inputs += problem.inputs
        tasks.append(task_of(problem.worked(), False, file.name, file.record.get("code", "")))
    return Pool(_title(read_problem(files[0].path), folder), tuple(tasks))
