"""exactprob export"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError, located
from exactprob.core.phrase import Prose
from exactprob.course.exam import numbers_for, problems_in
from exactprob.course.quizzes import canvas, moodle
from exactprob.course.quizzes.items import Pool, Task, task_of
from exactprob.course.quizzes.markup import LeanWriter
from exactprob.course.variants.folder import variants_in
from exactprob.files.output import write_atomically
from exactprob.files.progress import with_progress
from exactprob.problem import ProblemFile, read_problem
from exactprob.render.formats.html import TexHtmlWriter
from exactprob.render.formats.solution import plain

_PLATFORMS = {"moodle": moodle.quiz, "canvas": canvas.quiz}
_WRITERS = {"moodle": TexHtmlWriter, "canvas": LeanWriter}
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
    reader, problems = _Reader(_WRITERS[platform], typed), problems_in(sources)
    pools: list[Pool] = []
    for source, number in zip(problems, numbers_for(len(problems)), strict=True):
        pool = reader.variants(source, number) if source.is_dir() else reader.problem(source, number)
        if platform == "moodle" and pool.has_variants and not pool.closed:
            raise InputError(
                "no question here has a number or a choice to mark. Hand out the sheets.", str(source)
            )
        # Pools of one name would become one category.
        is_taken = any(pool.title == other.title for other in pools)
        pools.append(replace(pool, title=f"{pool.title} ({len(pools) + 1})") if is_taken else pool)
    content, notes = _PLATFORMS[platform](pools)
    write_atomically(output, content, reader.inputs)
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


@dataclass
class _Reader:
    """Turns problem files into pools, and notes the files that it reads."""

    writer: type[TexHtmlWriter]
    typed: bool
    inputs: list[Path] = field(default_factory=list)

    def problem(self, path: Path, number: int | None) -> Pool:
        problem = read_problem(path)
        return Pool(_title(problem, path), (self._task(problem, number),))

    def variants(self, folder: Path, number: int | None) -> Pool:
        files = variants_in(folder)
        self.inputs += (file.path for file in files)
        distinct = list({file.content: file for file in files}.values())
        first = read_problem(files[0].path)
        if number is not None and len(distinct) == 1:
            return Pool(_title(first, folder), (self._task(first, number),))
        if self.typed:
            raise InputError(
                "--typed is for problem files. Leave it out, or hand out the sheets and collect the answers in a form.",
                str(folder),
            )
        tasks = (
            self._task(read_problem(file.path), number, file.name, file.record.get("code", ""))
            for file in with_progress(distinct, "Exporting", len(distinct))
        )
        return Pool(_title(first, folder), tuple(tasks))

    def _task(self, problem: ProblemFile, number: int | None, variant: str = "", code: str = "") -> Task:
        self.inputs += problem.inputs
        worked = problem.worked()
        with located(str(problem.name)):
            return task_of(worked, self.writer(worked.notation), number, self.typed, variant, code)
