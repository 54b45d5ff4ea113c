"""A file of answers, as one submission per row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exactprob.core.errors import InputError, listed
from exactprob.course.grading import answers
from exactprob.course.grading.headings import Asked
from exactprob.course.grading.layouts import CANVAS, MOODLE, PLAIN, Layout, layout_of
from exactprob.course.people import Identity, Person, chosen_column, find_column, has_open_quote, read_people

_FINISHED = ("finished", "submitted", "beendet", "abgegeben")
_ORDERING = (
    "attempt",
    "versuch",
    "startedon",
    "started",
    "begonnenam",
    "begonnen",
    "timestamp",
    "zeitstempel",
)
_MONTHS = ("jan", "feb", "m[aä]r", "apr", "ma[iy]", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "de[cz]")
_CLOCK = r"(?:,?\s+|T)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?\s*(?P<half>[ap]m)?"
_TIMES = [
    re.compile(date + _CLOCK, re.IGNORECASE)
    for date in (
        r"(?P<year>\d{4})[-/](?P<month>\d\d)[-/](?P<day>\d\d)",
        r"(?P<day>\d\d?)\.? (?P<month>[^\W\d]+) (?P<year>\d{4})",
    )
]


@dataclass(frozen=True, slots=True)
class Submission:
    """One row of answers.

    `order` sorts one student's attempts from first to last. A row with a `doubt` cannot be trusted.
    `variant` is what a column names, and `codes` are the variants that a quiz showed, by question.
    """

    person: Person
    has_id: bool
    answers: dict[str, str]
    variant: str
    codes: dict[str, str]
    order: tuple[int, ...]
    finished: bool
    doubt: str | None
    canvas: tuple[str, str]  # the user id and section, which Canvas's gradebook asks for


@dataclass(frozen=True)
class Download:
    """All the rows of a file of answers.

    With `has_ids`, rows of one student are known to be attempts, not namesakes.
    """

    source: str
    submissions: list[Submission]
    has_ids: bool
    may_be_drawn: bool  # Moodle may have drawn each variant at random
    is_by_position: bool  # nothing but their order says which answer is which
    notes: list[str]
    absent: list[str]  # those who have finished no attempt and answered nothing


def read_answers(
    path: Path,
    asked: Sequence[Asked],
    questions: Sequence[str],
    chosen: Mapping[str, str],
    encoding: str | None,
) -> Download:
    cells = read_people(path, encoding)
    identity = Identity(cells, chosen.get("student"))
    layout = layout_of(cells, identity)
    cells = layout.cells
    if not cells.rows:
        raise InputError("there is a header but no answers. Add one row per student.", cells.source)
    reading = answers.read(layout, asked, questions, chosen)
    state = find_column(cells.header, ("state", "status")) if layout.system == MOODLE else None
    variant = (
        chosen_column(cells, chosen["variant"])
        if "variant" in chosen
        else find_column(cells.header, ("variant", "variante"))
    )
    submissions = []
    addresses: dict[str, str] = {}
    for row, line, found, order in zip(cells.rows, cells.lines, reading.rows, _orders(layout), strict=True):
        person = identity.person(row)
        if "@" in person.id:  # one address, however it was typed
            person = replace(person, id=addresses.setdefault(person.id.lower(), person.id))
        submissions.append(
            Submission(
                person if person.id else Person(f"(line {line})", person.name, person.aliases),
                bool(person.id) and identity.id is not None,
                found.typed,
                "" if variant is None else row[variant],
                found.codes,
                order,
                state is None or row[state].casefold() in _FINISHED,
                _doubt(row, layout) or found.doubt,
                (row[identity.canvas[0]], row[identity.canvas[1]]) if identity.canvas else ("", ""),
            )
        )
    # Moodle writes - for each answer until the attempt is finished, and for those who never began.
    sent = [row for row in submissions if row.finished or {*row.answers.values()} - {"", "-"}]
    if not sent:
        raise InputError(
            "no attempt is finished. Close the quiz, and download the responses again.", cells.source
        )
    present = {row.person.id for row in sent}
    absent = list(dict.fromkeys(row.person.id for row in submissions if row.person.id not in present))
    notes = [f"Read as a {layout.system} download: {reading.how}."] if layout.system != PLAIN else []
    if absent:
        notes.append(f"Not marked, having no finished attempt: {listed(absent, len(absent))}.")
    return Download(
        cells.source,
        sent,
        has_ids=layout.system != PLAIN and identity.id is not None,
        may_be_drawn=(layout.has_parts or any(any(row.codes.values()) for row in sent))
        and "student" not in chosen,
        is_by_position=reading.is_by_position,
        notes=notes,
        absent=absent,
    )


def _doubt(row: Sequence[str], layout: Layout) -> str | None:
    if layout.system == PLAIN and has_open_quote(row):
        return "The row has a quote that is not closed, so its answers may have shifted."
    if len(row) > len(layout.cells.header):
        return "The row has more cells than the header, so its answers may have shifted. Look for a decimal comma."
    return None


def _orders(layout: Layout) -> list[tuple[int, ...]]:
    """What sorts attempts: their number or starting time where every row has one, then their place."""
    cells = layout.cells
    column = find_column(cells.header, _ORDERING)
    times = [() if column is None else _time(row[column]) for row in cells.rows]
    direction = -1 if layout.system == CANVAS else 1
    return [(*time, direction * row) for row, time in enumerate(times if all(times) else [()] * len(times))]


def _time(cell: str) -> tuple[int, ...]:
    """An attempt number, 2026-03-20 14:05, Google's 2026/03/20 2:05 PM, or Moodle's 20 March 2026 2:05 PM."""
    if re.fullmatch(r"[0-9]{1,6}|[0-9]{4}(?:-[0-9]{2}){2,5}", cell):
        return tuple(map(int, cell.split("-")))
    if not (found := next(filter(None, (time.search(cell) for time in _TIMES)), None)):
        return ()
    name, hour, half = found["month"], int(found["hour"]), found["half"]
    named = (number for number, start in enumerate(_MONTHS, 1) if re.match(start, name, re.IGNORECASE))
    month = int(name) if name.isdigit() else next(named, 0)
    if half:
        hour = hour % 12 + (12 if half.lower() == "pm" else 0)
    clock = hour, int(found["minute"]), int(found["second"] or 0)
    return (int(found["year"]), month, int(found["day"]), *clock) if month else ()
