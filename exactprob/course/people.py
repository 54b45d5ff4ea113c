"""Who a row is about, in a roster or a file of answers."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exactprob.core.errors import InputError, listed, quoted, suggestion
from exactprob.files.tables.cells import Cells, read_cells

# Headers without case, spaces or signs, in English and German. The first that every row fills is the id.
_IDS = (
    "student", "studentid", "emailaddress", "emailadresse", "email", "username", "benutzername", "anmeldename",
    "nutzername", "idnumber", "idnummer", "matrikelnummer", "studentnumber", "id", "sisid", "sisuserid", "sisloginid",
)  # fmt: skip
_CANVAS_OWN_COLUMNS = 5  # name, id, section, its id, and the time
_FIRST_NAMES = ("firstname", "vorname")
_LAST_NAMES = ("lastname", "surname", "nachname")
# Sum and Mean are surnames too, and a row too many does less harm than a student too few.
_SUMMARY = re.compile(
    r"(?:(?:grand|overall|class) )?(?:totals?|average|summe|gesamt|insgesamt|mittelwert|durchschnitt|[Σ∑])"
    r"(?::? [0-9]+(?: students)?|:)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Person:
    """A student. `aliases` holds each id that the row gives, any of which may have been the roster's."""

    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()


def folded(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold())


def plain_id(id: str) -> str:
    """An id without what typing and spreadsheets change: the case of its letters, and a number's leading zeros."""
    return id.lstrip("0") or id[:1] if id.isdigit() else id.casefold()


def canvas_questions(header: Sequence[str]) -> list[int]:
    """The question columns of a Canvas download in any language: "12: text", before one headed by its points."""
    paired = (i for i, name in enumerate(header[1:]) if re.fullmatch(r"[\d.,]*", name))
    return [i for i in paired if re.match(r"\d+:", header[i])]


def find_column(header: Sequence[str], names: Sequence[str]) -> int | None:
    known = list(map(folded, header))
    return next((known.index(name) for name in names if name in known), None)


def chosen_column(cells: Cells, wanted: str) -> int:
    """The column that a user names: by its header, or by its position from 1."""
    for form in (str.strip, str.casefold):
        found = [i for i, name in enumerate(cells.header) if form(name).split() == form(wanted).split()]
        if len(found) > 1:
            positions = listed(str(index + 1) for index in found)
            raise InputError(
                f"columns {positions} are all called {quoted(wanted)}. Give its position.", cells.source
            )
        if found:
            return found[0]
    if re.fullmatch(r"[0-9]{1,6}", wanted) and 1 <= int(wanted) <= len(cells.header):
        return int(wanted) - 1
    raise InputError(
        f"there is no column {quoted(wanted)}.{suggestion(wanted, cells.header)} "
        f"Give a header or a position from 1 to {len(cells.header)}.",
        cells.source,
    )


class Identity:
    """The columns that say who a row is about. `id` is None where only names tell students apart."""

    def __init__(self, cells: Cells, chosen: str | None) -> None:
        header = list(map(folded, cells.header))
        asked = canvas_questions(cells.header)
        if asked and asked[0] >= _CANVAS_OWN_COLUMNS and cells.header[asked[0] + 1]:
            header = _in_english(header)
        header = ["section" if name == "abschnitt" else name for name in header]
        self.is_canvas = "id" in header and "section" in header
        self.canvas = (header.index("id"), header.index("section")) if self.is_canvas else None
        names = [
            find_column(header, ("name", "fullname", "yourname", *(("student",) if self.is_canvas else ())))
        ]
        if names[0] is None or find_column(header, _FIRST_NAMES) is not None:
            names = [find_column(header, _FIRST_NAMES), find_column(header, (*_LAST_NAMES, "name"))]
        self.names = [column for column in names if column is not None]
        known = ("id", *_IDS[1:]) if self.is_canvas else _IDS
        self.ids = list(dict.fromkeys(header.index(name) for name in known if name in header))
        if chosen is not None:
            self.ids = [chosen_column(cells, chosen)]
        elif not self.ids and not self.names:
            if len(header) > 1:
                raise InputError(
                    "no column says who the students are. Call one student, or add --column student=HEADER.",
                    cells.source,
                )
            raise InputError(
                f"the header is {quoted(cells.header[0])}. Put the word student above the first student.",
                cells.source,
            )
        filled = {column: sum(bool(row[column]) for row in cells.rows) for column in self.ids}
        is_stated = bool(self.ids) and (self.is_canvas or header[self.ids[0]] == "student")
        self.id = self.ids[0] if is_stated else max(filled, key=filled.__getitem__, default=None)
        if self.id is not None and not filled[self.id] and self.names:
            self.id = None

    def person(self, row: Sequence[str]) -> Person:
        name = " ".join(filter(None, (row[column] for column in self.names)))
        id = name if self.id is None else row[self.id]
        return Person(
            id, "" if name == id else name, tuple(filter(None, (id, *(row[c] for c in self.ids), name)))
        )


def _in_english(header: Sequence[str]) -> list[str]:
    """The folded header of a Canvas download, whose order is fixed: name, id, perhaps SIS ids, section."""
    if "section" in header:
        return list(header)
    section = next((i for i, name in enumerate(header) if i > 1 and "sis" not in name), 2)
    return ["name", "id", *header[2:section], "section", *header[section + 1 :]]


def read_people(path: Path, encoding: str | None = None) -> Cells:
    """A table with a row per student, without the totals and averages below them."""
    cells = read_cells(path, ragged=True, encoding=encoding)
    count = len(cells.rows)
    while count > 1 and _is_summary(cells.rows[count - 1]):
        count -= 1
    for line, row in zip(cells.lines[count:], cells.rows[count:], strict=True):
        warnings.warn(
            f"{cells.source} line {line}: {quoted(next(filter(None, row)))} is left out as a summary row. "
            "If it is a student, move the row up.",
            stacklevel=2,
        )
    return replace(cells, rows=cells.rows[:count], lines=cells.lines[:count])


def has_open_quote(row: Sequence[str]) -> bool:
    return any(cell.startswith('"') and cell.count('"') % 2 for cell in row)


def _is_summary(row: Sequence[str]) -> bool:
    return _SUMMARY.fullmatch(next(filter(None, row), "")) is not None


def read_roster(path: Path, column: str | None, encoding: str | None = None) -> list[Person]:
    cells = read_people(path, encoding)
    identity = Identity(cells, column)
    lines: dict[str, int] = {}
    people = []
    for line, row in zip(cells.lines, cells.rows, strict=True):
        person, place = identity.person(row), f"{cells.source} line {line}"
        if identity.is_canvas and not person.id:
            continue  # a gradebook's own rows, such as Points Possible
        if len(row) > len(cells.header):
            raise InputError(
                "this row has more cells than the header. Put names with commas in quotes.", place
            )
        if has_open_quote(row):
            raise InputError("a quote is not closed. Close it, or remove it.", place)
        if not person.id:
            raise InputError("this student has no id. Add one, or remove the row.", place)
        id = person.id.casefold() if "@" in person.id else person.id
        if lines.setdefault(id, line) != line:
            raise InputError(
                f"{quoted(person.id)} is on line {lines[id]} too. Give each student an id of their own.",
                place,
            )
        people.append(person)
    if not people:
        raise InputError("the roster has a header but no students. Add one per row.", cells.source)
    return people
