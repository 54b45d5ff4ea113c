"""exactprob variants"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError, located
from exactprob.course.people import read_roster
from exactprob.course.variants import handouts
from exactprob.course.variants.issuing import VARIANTS, issue
from exactprob.course.variants.plan import read_plan
from exactprob.files.output import refuse_inputs, write_atomically
from exactprob.files.progress import with_progress
from exactprob.files.tables.cells import without_sheet

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("file", type=_PATH)
@click.option("-n", "count", type=click.IntRange(1, VARIANTS), help="So many variants: v001, v002, ….")
@click.option("--roster", type=_PATH, help="One variant for each student in this table.")
@click.option("--column", metavar="student=HEADER", help="The roster's column of ids.")
@click.option("--seed", required=True, help="Any text. The same seed gives the same variants.")
@click.option("--course", metavar="TEXT", help="The course, for the head of each sheet.")
@click.option("--pdf", "with_pdf", is_flag=True, help="Typeset the sheets, solutions and key too.")
@click.option("-o", "--output", "folder", metavar="DIR", required=True, type=_PATH)
def variants(
    file: Path,
    count: int | None,
    roster: Path | None,
    column: str | None,
    seed: str,
    course: str | None,
    with_pdf: bool,
    folder: Path,
) -> None:
    """Write fair variants of a problem, with sheets, solutions and a key. Variants already in DIR are kept."""
    if (count is None) == (roster is None):
        raise InputError("give either -n with a number of variants, or --roster with a table of students.")
    if folder.exists() and not folder.is_dir():
        raise InputError("this is a file, not a folder. Choose another name for -o.", str(folder))
    plan = read_plan(file)
    people = read_roster(roster, column and column.removeprefix("student=")) if roster else []
    batch = issue(plan, seed, folder, count or people, course)
    sources = {folder / f"{name}.tex": source for name, source in handouts.documents(batch.handouts)}
    files = {**batch.files, **sources, folder / "key.csv": handouts.key_table(batch.handouts)}
    inputs = [*plan.original.inputs, *([Path(without_sheet(roster)[0])] if roster else [])]
    _write(files, inputs)
    if with_pdf:
        _typeset(sources, inputs)
    total = len(batch.handouts)
    answers = len({handout.answers for handout in batch.handouts})
    kind = "pdf" if with_pdf else "tex"
    lines = [
        f"Variants in {folder}: {total - batch.kept} new, {batch.kept} kept. Different sets of answers: {answers}.",
        *batch.notes,
        f"Hand out sheets.{kind}, or each student's file from sheets/. Keep solutions/ and key.{kind}.",
    ]
    console.show("".join(f"{line}\n" for line in lines))


def _write(files: Mapping[Path, str | bytes], inputs: Sequence[Path]) -> None:
    """Write a file if its content has changed.

    A file that is up to date keeps its time, which tells whether its PDF is.
    """
    for path in files:
        refuse_inputs(path, inputs)
    for parent in dict.fromkeys(path.parent for path in files):
        parent.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        payload = content.encode("utf-8", "replace") if isinstance(content, str) else content
        if not (path.is_file() and path.read_bytes() == payload):
            write_atomically(path, payload)


def _typeset(sources: Mapping[Path, str], inputs: Sequence[Path]) -> None:
    from exactprob.render.formats import pdf

    def is_current(source: Path) -> bool:
        target = source.with_suffix(".pdf")
        return target.exists() and target.stat().st_mtime_ns >= source.stat().st_mtime_ns

    def typeset(path: Path) -> bytes:
        with located(str(path)):
            if not pdf.has_tex(sources[path]):
                raise InputError(
                    f"{pdf.engine(sources[path])} is not on PATH, so this is not typeset. {pdf.INSTALL_TEX}"
                )
            return pdf.typeset(sources[path])[0]

    due = [path for path in sources if not is_current(path)]
    workers = ThreadPoolExecutor(os.cpu_count())
    try:
        for path, content in with_progress(
            zip(due, workers.map(typeset, due), strict=True), "Typesetting", len(due)
        ):
            write_atomically(path.with_suffix(".pdf"), content, inputs)
    finally:
        workers.shutdown(cancel_futures=True)
