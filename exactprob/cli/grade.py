"""exactprob grade"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError, listed, quoted, unknown
from exactprob.course.grading import reports, summary
from exactprob.course.grading.keys import Keys
from exactprob.course.grading.results import ATTEMPT_RULES, Result, counted, marked
from exactprob.course.grading.review import Review
from exactprob.course.grading.submissions import read_answers
from exactprob.course.spreadsheet import csv_bytes
from exactprob.files.output import refuse_inputs, write_atomically
from exactprob.files.tables.cells import without_sheet

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("problem", metavar="FILE|DIR", type=_PATH)
@click.argument("answers", metavar="ANSWERS", type=_PATH)
@click.option(
    "-o", "--output", type=_PATH, help="The marks file. Feedback, review list and summary go beside it."
)
@click.option(
    "--column", "columns", metavar="ID=HEADER", multiple=True, help="Where a question, student or variant is."
)
@click.option("--questions", metavar="a,b", default="", help="Mark only these.")
@click.option("--attempt", type=click.Choice(ATTEMPT_RULES), help="Which of a student's rows counts.")
@click.option("--decisions", type=_PATH, help="A review list saved under another name.")
@click.option(
    "--gradebook",
    "gradebooks",
    type=click.Choice(list(reports.GRADEBOOKS)),
    multiple=True,
    help="Also write a file to upload.",
)
@click.option("--withhold", is_flag=True, help="Keep the right answers out of the feedback.")
def grade(
    problem: Path,
    answers: Path,
    output: Path | None,
    columns: Sequence[str],
    questions: str,
    attempt: str | None,
    decisions: Path | None,
    gradebooks: Sequence[str],
    withhold: bool,
) -> None:
    """Mark a class against a problem file, or each student against their variant in DIR."""
    if gradebooks and not output:
        raise InputError("--gradebook writes beside the marks file. Add -o marks.csv.")
    if output and output.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(
            "the marks are written as CSV, which spreadsheets open. End the name in .csv.", str(output)
        )
    keys = Keys(problem, questions.replace(",", " ").split())
    download = read_answers(answers, keys.questions, _chosen(columns, keys.questions))
    inputs = [*keys.inputs, Path(without_sheet(answers)[0])]
    attempts = list(marked(keys, download, reveal=not withhold))
    review = Review()
    if output and _beside(output, "review").exists():
        refuse_inputs(_beside(output, "review"), inputs)
        review.read(_beside(output, "review"), attempts)
    if decisions:
        review.read(decisions, attempts)
    review.apply(attempts)
    rule = attempt or ("last" if download.has_ids else "each")
    results = counted(attempts, rule)
    tallies = list(summary.tallies(results))
    notes = [*download.notes, *_notes(keys, attempts, results, rule, review)]
    if output:
        title = str(keys.problem.keys.get("title") or problem.resolve().stem)
        tables = {
            "review": review.table(results),
            "feedback": reports.feedback_table(results),
            "details": reports.details_table(results),
            "summary": summary.summary_table(tallies),
            **{system: reports.GRADEBOOKS[system](results, title) for system in gradebooks},
        }
        files = {output: csv_bytes(reports.marks_table(results))}
        files |= {_beside(output, kind): csv_bytes(table) for kind, table in tables.items()}
        for path in files:
            refuse_inputs(
                path, [*inputs, decisions] if decisions and path != _beside(output, "review") else inputs
            )
        for path, content in files.items():
            write_atomically(path, content)
        notes += _next_steps(results, output, bool(gradebooks))
        notes.append(f"Wrote {listed(path.name for path in files)}.")
    else:
        console.emit(csv_bytes(reports.marks_table(results)).decode("utf-8-sig").replace("\r\n", "\n"))
    _report(tallies, notes, beside_marks=not output)


def _beside(output: Path, kind: str) -> Path:
    return output.parent / f"{output.stem}-{kind}.csv"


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


def _notes(
    keys: Keys, attempts: Sequence[Result], results: Sequence[Result], rule: str, review: Review
) -> Iterator[str]:
    if repeated := [student for student, rows in Counter(r.student for r in attempts).items() if rows > 1]:
        kept = (
            "Each row is marked; choose one with --attempt"
            if rule == "each"
            else f"The {rule} attempt counts"
        )
        yield f"Several rows for {listed(repeated, 5)}. {kept}."
    if unfinished := [result.student for result in results if not result.submission.finished]:
        yield f"Marked although unfinished: {listed(unfinished, 5)}."
    if strangers := [result.student for result in results if not result.has_key]:
        yield f"No variant found for {listed(strangers, 5)}."
    answered = {result.variant for result in attempts}
    absent = [v.student for v in keys.variants if "student" in v.record and v.name not in answered]
    if absent and not any(result.submission.variant for result in attempts):
        yield f"No answers from {len(absent)} on the roster: {listed(absent, 5)}."
    if stale := review.unapplied():
        yield f"Decisions kept but not applied, because the answer is no longer there: {stale}."


def _next_steps(results: Sequence[Result], output: Path, has_gradebook: bool) -> Iterator[str]:
    if pending := sum(len(result.pending) for result in results):
        listing = _beside(output, "review").name
        yield f"To review: {pending}. Fill in the column decision of {listing}, and run this again."
    waiting = [result.student for result in results if result.pending or not result.submission.has_id]
    if has_gradebook and waiting:
        yield f"Left out of the gradebook, being under review or without an id: {listed(waiting, 5)}."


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
