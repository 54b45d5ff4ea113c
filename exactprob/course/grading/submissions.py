"""A file of answers, as one submission per row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exactprob.core.errors import InputError, quoted
from exactprob.course.grading.layouts import CANVAS, MOODLE, PLAIN, Layout, answer_columns, layout_of
from exactprob.course.people import Identity, Person, chosen_column, find_column, has_open_quote, read_people

_CODE = re.compile(r"Variante? ([0-9a-f]{12})")
_QUESTION = re.compile(r"(?:Question|Frage) \d+", re.IGNORECASE)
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
    """

    person: Person
    has_id: bool
    answers: dict[str, str]
    variant: str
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
    notes: list[str]


def read_answers(path: Path, questions: Sequence[str], chosen: Mapping[str, str]) -> Download:
    cells = read_people(path)
    identity = Identity(cells, chosen.get("student"))
    layout = layout_of(cells, identity)
    cells = layout.cells
    if not cells.rows:
        raise InputError("there is a header but no answers. Add one row per student.", cells.source)
    columns = answer_columns(layout, questions, chosen)
    state = find_column(cells.header, ("state", "status")) if layout.system == MOODLE else None
    canvas = [
        find_column(cells.header, (name,)) if identity.is_canvas else None for name in ("id", "section")
    ]
    submissions = []
    addresses: dict[str, str] = {}
    for row, line, variant, order in zip(
        cells.rows, cells.lines, _variants(layout, chosen.get("variant")), _orders(layout), strict=True
    ):
        person = identity.person(row)
        if "@" in person.id:  # one address, however it was typed
            person = replace(person, id=addresses.setdefault(person.id.lower(), person.id))
        user, section = ("" if column is None else row[column] for column in canvas)
        submissions.append(
            Submission(
                person if person.id else Person(f"(line {line})", person.name, person.aliases),
                bool(person.id) and identity.id is not None,
                {id: _typed(row[column]) for id, column in columns.items()},
                variant,
                order,
                state is None or row[state].casefold() in ("finished", "submitted", "beendet", "abgegeben"),
                _doubt(row, layout),
                (user, section),
            )
        )
    read_as = ", ".join(f"{id} from {quoted(cells.header[column], 30)}" for id, column in columns.items())
    return Download(
        cells.source,
        submissions,
        has_ids=layout.system != PLAIN and identity.id is not None,
        may_be_drawn=layout.has_parts and "student" not in chosen,
        notes=[f"Read as a {layout.system} download: {read_as}."] if layout.system != PLAIN else [],
    )


def _doubt(row: Sequence[str], layout: Layout) -> str | None:
    if layout.system == PLAIN and has_open_quote(row):
        return "The row has a quote that is not closed, so its answers may have shifted."
    if len(row) > len(layout.cells.header):
        return "The row has more cells than the header, so its answers may have shifted. Look for a decimal comma."
    return None


def _typed(cell: str) -> str:
    """An answer as it was typed, without a leading apostrophe.

    Moodle puts an apostrophe before what looks like a formula, and people put one before a fraction.
    """
    return cell[1:] if re.match(r"'[-+=@0-9](?!.*'$)", cell) else cell


def _variants(layout: Layout, chosen: str | None) -> list[str]:
    """Each row's variant: its name in a column, or its code in the question that Moodle showed."""
    cells = layout.cells
    column = chosen_column(cells, chosen) if chosen else find_column(cells.header, ("variant", "variante"))
    if column is not None:
        return [row[column] for row in cells.rows]
    shown = [index for index, name in enumerate(cells.header) if _QUESTION.fullmatch(name)]
    return [" ".join(sorted({code for i in shown for code in _CODE.findall(row[i])})) for row in cells.rows]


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
