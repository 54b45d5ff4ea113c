"""exactprob variants"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError
from exactprob.course.people import read_roster
from exactprob.course.variants import notes
from exactprob.course.variants.handouts import Cover
from exactprob.course.variants.issuing import VARIANTS, issue
from exactprob.course.variants.plan import read_plan
from exactprob.course.variants.publishing import Folder
from exactprob.files.tables.cells import without_sheet

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("files", metavar="FILE…", nargs=-1, required=True, type=_PATH)
@click.option(
    "-n",
    "count",
    type=click.IntRange(1, VARIANTS),
    help="How many variants: v001, v002, ….",
)
@click.option("--roster", type=_PATH, help="One variant for each student in this table.")
@click.option("--column", metavar="student=HEADER", help="The roster's column of ids.")
@click.option(
    "--encoding", metavar="NAME", help="The encoding of the roster, if not Unicode or Windows-1252."
)
@click.option("--seed", required=True, help="Any text. The same seed gives the same variants.")
@click.option("--course", metavar="TEXT", help="The course, for the head of each sheet.")
@click.option("--title", metavar="TEXT", help="The title of each sheet, such as Midterm.")
@click.option("--pdf", "with_pdf", is_flag=True, help="Typeset the sheets, solutions and key too.")
@click.option(
    "-o", "--output", "folder", metavar="DIR", help="Write the variants here.", required=True, type=_PATH
)
def variants(
    files: Sequence[Path],
    count: int | None,
    roster: Path | None,
    column: str | None,
    encoding: str | None,
    seed: str,
    course: str | None,
    title: str | None,
    with_pdf: bool,
    folder: Path,
) -> None:
    """Write fair variants of a problem, or of an exam of several, with sheets, solutions and a key.

    Give either -n or --roster. Variants already in DIR are kept. To see how a problem's numbers are
    made to vary: exactprob example parameters
    """
    if (count is None) == (roster is None):
        raise InputError("give either -n with a number of variants, or --roster with a table of students.")
    output = Folder(folder)
    plans = [read_plan(file, must_vary=len(files) == 1) for file in files]
    people = read_roster(roster, column and column.removeprefix("student="), encoding) if roster else []
    batch = issue(plans, seed, folder, count or people, Cover(course, title))
    inputs = [path for plan in plans for path in plan.original.inputs]
    stale = output.write(batch, with_pdf, [*inputs, without_sheet(roster)[0]] if roster else inputs)
    new = len(batch.handouts) - batch.kept
    answers = len({handout.answers for handout in batch.handouts})
    kind = "pdf" if with_pdf else "tex"
    lines = [
        f"Variants in {folder}: {new} new, {batch.kept} kept. Different sets of answers: {answers}.",
        *notes.on_variety(plans, batch),
        *notes.on_missing_data(plans),
        *batch.notes,
        *stale,
        f"Hand out sheets.{kind}, or each student's file from sheets/. Keep solutions/ and key.{kind}.",
    ]
    console.show("".join(f"{line}\n" for line in lines))
