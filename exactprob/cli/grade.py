"""exactprob grade"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError, quoted, unknown
from exactprob.course.grading import notes as told
from exactprob.course.grading import reports, summary
from exactprob.course.grading.entries import Reader
from exactprob.course.grading.files import MarksFiles
from exactprob.course.grading.keys import Keys
from exactprob.course.grading.results import ATTEMPT_RULES, counted, marked
from exactprob.course.grading.review import Review
from exactprob.course.grading.submissions import read_answers
from exactprob.course.spreadsheet import csv_bytes
from exactprob.files.tables.cells import without_sheet

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("problems", metavar="FILE|DIR…", nargs=-1, required=True, type=_PATH)
@click.argument("answers", metavar="ANSWERS", type=_PATH)
@click.option(
    "-o", "--output", type=_PATH, help="The marks file. Feedback, review list and summary go beside it."
)
@click.option(
    "--column",
    "columns",
    metavar="ID=HEADER",
    multiple=True,
    help="The column of a question, the student or the variant.",
)
@click.option("--questions", metavar="a,b", default="", help="Mark only these questions.")
@click.option("--attempt", type=click.Choice(ATTEMPT_RULES), help="Which of a student's rows counts.")
@click.option(
    "--decisions", type=_PATH, help="A table of your own marks, or a review list saved under another name."
)
@click.option(
    "--gradebook",
    "gradebooks",
    type=click.Choice(list(reports.GRADEBOOKS)),
    multiple=True,
    help="Also write a file to upload.",
)
@click.option("--withhold", is_flag=True, help="Keep the right answers out of the feedback.")
@click.option(
    "--encoding", metavar="NAME", help="The encoding of the answers, if not Unicode or Windows-1252."
)
def grade(
    problems: Sequence[Path],
    answers: Path,
    output: Path | None,
    columns: Sequence[str],
    questions: str,
    attempt: str | None,
    decisions: Path | None,
    gradebooks: Sequence[str],
    withhold: bool,
    encoding: str | None,
) -> None:
    """Mark a class against problem files, or each student against their variants in DIR.

    ANSWERS is a CSV file or a workbook with a column "student" and a column for each question, such as
    "a". A download from Moodle, Canvas or Google Forms works too.
    """
    if gradebooks and not output:
        raise InputError("--gradebook writes beside the marks file. Add -o marks.csv.")
    if output and output.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(
            "the marks are written as CSV, which spreadsheets open. End the name in .csv.", str(output)
        )
    keys = Keys(problems, questions.replace(",", " ").split())
    download = read_answers(answers, keys.asked, keys.questions, _chosen(columns, keys.questions), encoding)
    download = keys.with_issued_ids(download)
    attempts = marked(keys, download, reveal=not withhold)
    inputs = [*keys.inputs, without_sheet(answers)[0]]
    review, reader = Review(), Reader(attempts)
    folder = MarksFiles(output) if output else None
    if folder:
        folder.read_review(reader, review, inputs)
    if decisions and not (folder and folder.is_review_list(decisions)):
        review.adopt(reader.read(decisions))
        inputs.append(without_sheet(decisions)[0])
    review.apply(attempts)
    rule = attempt or ("last" if download.has_ids else "each")
    results = counted(attempts, rule)
    tallies = list(summary.tallies(results))
    notes = [*told.on_students(keys, download, attempts, results, rule), *told.on_decisions(review)]
    if folder:
        notes += folder.write(results, review, tallies, keys.title, gradebooks, inputs)
    else:
        console.emit(csv_bytes(reports.marks_table(results)).decode("utf-8-sig").replace("\r\n", "\n"))
    _report(tallies, notes, beside_marks=not output)


def _chosen(columns: Sequence[str], questions: Sequence[str]) -> dict[str, str]:
    chosen = {}
    for column in columns:
        name, _, header = (part.strip() for part in column.partition("="))
        if not header:
            raise InputError(
                f'--column {quoted(column)} names no column. Write it like --column a="Response 1".'
            )
        if name not in (*questions, "student", "variant"):
            raise unknown("--column name", name, (*questions, "student", "variant"))
        chosen[name] = header
    return chosen


def _report(tallies: Sequence[summary.Tally], notes: Sequence[str], beside_marks: bool) -> None:
    """Print the summary, on standard error if the marks themselves go to standard output."""
    stream = sys.stderr if beside_marks else sys.stdout
    block = "█" if "█".encode(stream.encoding or "utf-8", "ignore") else "#"
    printable = ("".join(c if c.isprintable() else " " for c in note) for note in notes)
    text = "\n".join([summary.chart(tallies, block), *printable]).rstrip() + "\n"
    if beside_marks:
        stream.write(text)
    else:
        console.show(text)
