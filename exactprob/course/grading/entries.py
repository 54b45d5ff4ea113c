"""Reading a review list or a file of decisions: which answer each of the teacher's rows is about."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.numbers import as_number
from exactprob.course.digest import digest
from exactprob.course.grading.basis import Basis
from exactprob.course.grading.cases import case_of
from exactprob.course.grading.results import Result
from exactprob.course.people import plain_id
from exactprob.course.spreadsheet import decimal_text, unguarded
from exactprob.files.tables.cells import read_cells

COLUMNS = (
    *("student", "question", "answer", "key", "why", "out of", "decision", "comment", "case"),
    *("read as", "suggested verdict", "same answer from", "basis", "taken from"),
)
WRITTEN_BY_US = set(COLUMNS) - {"decision", "comment"}
UNNAMED = "\0"  # starts the name of a column that has none, or shares it
_STAMP = re.compile("b" + "-".join(["([0-9a-f]{6})"] * 4))
Row = dict[str, str]
Key = tuple[str, Basis | None]  # a case, and what it was decided for if that is known


@dataclass
class Entry:
    """A row that the teacher has written in. A row without a `basis` may say why it is `outdated`."""

    row: Row
    place: str
    basis: Basis | None
    outdated: str = ""

    @property
    def key(self) -> Key:
        return self.row["case"], self.basis


@dataclass
class Listing:
    """A file's entries, and its rows that are about no answer. With `has_heading`, text stands above the table."""

    source: str
    columns: list[str]
    has_heading: bool
    entries: list[Entry] = field(default_factory=list)
    remarks: list[Row] = field(default_factory=list)


def stamp(basis: Basis, student: str, question: str) -> str:
    """The cell `basis`. Its last part shows whether the row was later given another student or question."""
    return "b" + "-".join((*basis, _address(student, question)))


def _address(student: str, question: str) -> str:
    return digest(f"{plain_id(student)}\0{plain_id(question)}")[:6]


def number_in(cell: str) -> Fraction | None:
    return as_number(cell.replace(",", "."))


class Reader:
    """Reads lists that are about the answers in these results."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._results = results

    @cached_property
    def _by_student(self) -> dict[str, list[Result]]:
        found: dict[str, list[Result]] = {}
        for result in self._results:
            found.setdefault(plain_id(result.student), []).append(result)
        return found

    @cached_property
    def _by_case(self) -> dict[str, tuple[Result, str]]:
        return {case_of(result, label): (result, label) for result in self._results for label in result.marks}

    def read(self, path: Path, encoding: str | None = None) -> Listing:
        cells = read_cells(path, ragged=True, encoding=encoding, percents=True)
        header: list[str] = []
        for number, name in enumerate(map(unguarded, cells.header)):
            name = name.casefold() if name.casefold() in COLUMNS else name
            header.append(name if name and name not in header else f"{UNNAMED}{number}{UNNAMED}{name}")
        if "decision" not in header or not ("case" in header or {"student", "question"} <= set(header)):
            raise InputError(
                "a review list needs the columns student, question and decision. Restore them, or move the file.",
                cells.source,
            )
        listing = Listing(cells.source, header, has_heading=bool(cells.lines) and cells.lines[0] > 2)
        for line, values in zip(cells.lines, cells.rows, strict=True):
            place = f"{cells.source} line {line}"
            if len(values) > len(header):
                raise InputError(
                    "this row has more cells than the header. Put text with commas in quotes.", place
                )
            row = dict.fromkeys(COLUMNS, "") | dict(zip(header, map(unguarded, values), strict=True))
            is_written_in = row["taken from"] or any(
                cell for name, cell in row.items() if name not in WRITTEN_BY_US
            )
            if is_written_in and (row["case"] or row["decision"] or (row["student"] and row["question"])):
                with located(place):
                    listing.entries.append(self._entry(row, place))
            elif not row["case"]:
                listing.remarks.append(row)
        return listing

    def _entry(self, row: Row, place: str) -> Entry:
        if found := _STAMP.fullmatch(row["basis"]):
            if not self._is_readdressed(row, found[4]):
                return Entry(row, place, Basis(*found.groups()[:3]))
        elif row["case"] in self._by_case:
            result, label = self._by_case[row["case"]]
            if not self._is_readdressed(row, _address(result.student, label)):
                outdated = _change(row, result, label)
                return Entry(
                    row, place, None if outdated else result.paper.version_of[label].bases[label], outdated
                )
        elif row["case"]:
            return Entry(row, place, None)
        result, label = self._named(row), row["question"]
        basis = result.paper.version_of[label].bases[label]
        ours = {"case": case_of(result, label), "basis": stamp(basis, row["student"], label)}
        return Entry(row | ours, place, basis)

    def _is_readdressed(self, row: Row, address: str) -> bool:
        """Whether the row was copied for another student or question. A spreadsheet's 1.2E+11 or date is no such."""
        student, question = row["student"], row["question"]
        if not student or not question or _address(student, question) == address:
            return False
        is_known = plain_id(student) in self._by_student and question in self._results[0].marks
        return is_known or not any(map(_may_be_converted, (student, question)))

    def _named(self, row: Row) -> Result:
        """The result that a row names by its student and question."""
        student, question = row["student"], row["question"]
        near = [result for result in self._by_student.get(plain_id(student), ()) if question in result.marks]
        own = [result for result in near if result.student == student] or near
        cases = {case_of(result, question): result for result in own}
        if len(cases) != 1:
            raise InputError(
                f"{quoted(student)} has {len(cases) or 'no'} answers to question {quoted(question)}. "
                "Check both, or copy the case from the details file."
            )
        return cases.popitem()[1]


def _may_be_converted(cell: str) -> bool:
    """Whether a spreadsheet may have made this of an id: a rounded number, a date or a time."""
    return (
        re.fullmatch(r"[\d.,]+E\+\d+|\d+(?:[-/.,: ]+(?:\d+|[^\W\d]{3}))+|[^\W\d]{3}[- ]\d+", cell) is not None
    )


def _change(row: Row, result: Result, label: str) -> str:
    """What has changed since a row without a basis was written, as far as its cells show."""
    if row["key"] and result.has_key and result.paper.verdict(label, row["key"]) == "wrong":
        return "the key has changed"
    most = number_in(row["out of"])
    is_same = most is None or decimal_text(most) == decimal_text(result.questions[label].question.points)
    return "" if is_same else "the points have changed"
