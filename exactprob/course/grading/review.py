"""The review list. The teacher writes decisions into it, and each later run reads them back and keeps them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.worked import Worked
from exactprob.core.errors import InputError, listed, located, quoted
from exactprob.core.phrase import say
from exactprob.core.settings import VERDICTS
from exactprob.course.digest import digest
from exactprob.course.grading.cases import case_of, shared_case
from exactprob.course.grading.entries import (
    COLUMNS,
    UNNAMED,
    WRITTEN_BY_US,
    Entry,
    Key,
    Listing,
    Row,
    number_in,
    stamp,
)
from exactprob.course.grading.results import Result
from exactprob.course.spreadsheet import decimal_text, echoed, guarded
from exactprob.marking.mark import Mark
from exactprob.render.formats.solution import answer_words, plain

DECIDED = "decided"
_OTHERS_NAMED = 200  # a spreadsheet's cell is limited
_WRITERS = {"student": guarded, "question": guarded, "answer": echoed, "key": echoed, "read as": echoed}
_GONE = "no marked answer matches this case any more"
_OVERRULED = "a row for the student alone decides this answer"


class Review:
    """The rows that the teacher has written in. Columns and remarks that she has added are kept too."""

    def __init__(self) -> None:
        self.withdrawn: list[Row] = []
        self.carried_over: list[Row] = []  # from a file of decisions, to a question that has changed
        self._columns = list(COLUMNS)
        self._entries: dict[Key, Entry] = {}
        self._remarks: list[Row] = []
        self._marks_before: dict[str, Mark] = {}  # by the case of one student
        self._applied: set[Key] = set()
        self._obstacles: dict[Key, str] = {}  # why an entry was not applied to an answer that is there
        self._earlier: dict[str, Entry] = {}  # by case: what was decided on another basis

    def keep(self, listing: Listing) -> None:
        """Take over the review list of an earlier run."""
        self._add_columns(listing)
        self._entries, self._remarks = _by_key(listing), listing.remarks

    def adopt(self, listing: Listing) -> None:
        """Add a file of decisions. It may change or withdraw what it gave before, but not what the list says."""
        self._add_columns(listing)
        given = _by_key(listing)
        cases = {case for case, _ in given}
        for key, entry in list(self._entries.items()):
            if key not in given and entry.row["taken from"] == _origin(listing.source, entry.row):
                (self.carried_over if key[0] in cases else self.withdrawn).append(entry.row)
                self._entries[key] = _cleared(entry)
                if not any(cell for name, cell in entry.row.items() if name not in COLUMNS):
                    del self._entries[key]
        for key, entry in given.items():
            origin, own = _origin(listing.source, entry.row), self._entries.get(key)
            if own and own.row["taken from"].endswith(_origin("", own.row)):
                own = _cleared(own)
            row = _united(own, entry, are_alike=False) if own else entry.row
            self._entries[key] = replace(entry, row=row | {"taken from": origin})

    def _add_columns(self, listing: Listing) -> None:
        self._columns += [name for name in listing.columns if name not in self._columns]

    def apply(self, results: Sequence[Result]) -> None:
        """Put the decisions in place of the marks. One for a single student goes before one for equal answers."""
        by_case: dict[str, list[Entry]] = {}
        for entry in self._entries.values():
            by_case.setdefault(entry.row["case"], []).append(entry)
        for result in results if by_case else ():
            for label, mark in result.marks.items():
                cases = (case_of(result, label), shared_case(result, label, mark))
                if entries := [entry for case in cases for entry in by_case.get(case or "", ())]:
                    self._marks_before[cases[0]] = mark
                    self._apply_to(result, label, entries)

    def _apply_to(self, result: Result, label: str, entries: Sequence[Entry]) -> None:
        basis = result.paper.version_of[label].bases[label]
        for entry in (entry for entry in entries if entry.basis != basis):
            self._obstacles[entry.key] = (
                basis.change_from(entry.basis) if entry.basis else entry.outdated or _GONE
            )
            if entry.row["decision"]:
                self._earlier[case_of(result, label)] = entry
        current = [entry for entry in entries if entry.basis == basis]
        decided = [entry for entry in current if entry.row["decision"]]
        self._obstacles.update((entry.key, _OVERRULED) for entry in decided[1:])
        used = [entry for entry in current if entry not in decided[1:]]
        self._applied.update(entry.key for entry in used)
        comment = " ".join(dict.fromkeys(filter(None, (entry.row["comment"] for entry in used))))
        if decided:
            with located(decided[0].place):
                result.marks[label] = _decided(decided[0].row["decision"], comment, result.questions[label])
        elif comment:
            result.comments[label] = comment

    def table(self, results: Sequence[Result]) -> Iterator[list[str]]:
        yield [guarded(name.rpartition(UNNAMED)[2]) for name in self._columns]
        answers: dict[Key, list[tuple[Result, str, Mark]]] = {}
        for result in results:
            for label in result.marks if self._entries else result.pending:
                own, basis = case_of(result, label), result.paper.version_of[label].bases[label]
                mark = self._marks_before.get(own, result.marks[label])
                key: Key = (
                    (own if (own, basis) in self._entries else shared_case(result, label, mark) or own),
                    basis,
                )
                if key in self._entries or mark.verdict == "review":
                    answers.setdefault(key, []).append((result, label, mark))
        for key, (first, *others) in answers.items():
            students = dict.fromkeys(result.student for result, _, _ in others)
            row = _described(*first) | {"case": key[0], "same answer from": listed(students, _OTHERS_NAMED)}
            if key in self._entries:
                row = self._entries[key].row | row
            elif earlier := self._earlier.get(case_of(*first[:2])):
                before = f"Decided as {earlier.row['decision']} before, but {self._obstacles[earlier.key]}."
                row["why"] = f"{before} {row['why']}"
            yield self._cells(row)
        for key, entry in self._entries.items():
            if key not in answers:
                why = (
                    entry.row["why"]
                    if key in self._applied
                    else f"Not applied: {self._obstacles.get(key, _GONE)}."
                )
                yield self._cells(entry.row | {"why": why})
        yield from map(self._cells, self._remarks)

    def unapplied(self) -> dict[str, list[Row]]:
        """The rows whose decision or comment reaches no student, by the reason."""
        found: dict[str, list[Row]] = {}
        for key, entry in self._entries.items():
            if key not in self._applied and (entry.row["decision"] or entry.row["comment"]):
                found.setdefault(self._obstacles.get(key, _GONE), []).append(entry.row)
        return found

    def _cells(self, row: Row) -> list[str]:
        return [_WRITERS.get(name, _kept)(row.get(name, "")) for name in self._columns]


def _cleared(entry: Entry) -> Entry:
    return replace(entry, row=entry.row | {"decision": "", "comment": "", "taken from": ""})


def _by_key(listing: Listing) -> dict[Key, Entry]:
    entries: dict[Key, Entry] = {}
    for entry in listing.entries:
        earlier = entries.get(entry.key)
        if earlier and earlier.row["student"] != entry.row["student"]:
            raise InputError(
                f"this row has the case of {earlier.place}, but another student. Empty its cell case.",
                entry.place,
            )
        entries[entry.key] = replace(entry, row=_united(earlier, entry, are_alike=True)) if earlier else entry
    return entries


def _united(one: Entry, other: Entry, are_alike: bool) -> Row:
    """Two rows about one answer. Rows that are alike, being from one file, may each add to a comment."""
    row = {name: cell for name, cell in one.row.items() if cell}
    was_cleared = not are_alike and one.row["taken from"] and not one.row["decision"]
    for name, cell in other.row.items():
        own = row.get(name, "")
        if not cell or name in WRITTEN_BY_US or not (own or (was_cleared and name == "decision")):
            row[name] = cell or own
        elif name == "decision" and _meaning(own) == _meaning(cell) or cell in own and name != "decision":
            continue
        elif name == "decision" or (name == "comment" and not are_alike):
            raise InputError(
                f"the {name} is {quoted(cell)} here, but {quoted(own)} in {one.place}. "
                "Make the two agree, or remove one row.",
                other.place,
            )
        else:
            row[name] = f"{own} {cell}"
    return row


def _meaning(decision: str) -> str:
    """A decision, however a spreadsheet has spelled it."""
    number = number_in(decision)
    return decision.casefold() if number is None else f"{number}{'%' * decision.endswith('%')}"


def _origin(source: str, row: Row) -> str:
    """The cell `taken from`: a file's name, and a digest of what it said, which shows a later edit."""
    return f"{source} #{digest(_meaning(row['decision']) + UNNAMED + row['comment'])[:6]}"


def _described(result: Result, id: str, mark: Mark) -> Row:
    worked = result.questions[id]
    key = plain(answer_words(worked.derivation.answer, worked.notation), worked.notation)
    return {
        "student": result.student,
        "question": id,
        "answer": result.submission.answers[id],
        "key": key if result.has_key else "",
        "why": mark.feedback,
        "out of": decimal_text(worked.question.points),
        "read as": mark._reading,
        "suggested verdict": mark._suggested,
        "basis": stamp(result.paper.version_of[id].bases[id], result.student, id),
    }


def _kept(cell: str) -> str:
    """A cell that the teacher wrote, as it is written back. Points stay numbers."""
    return cell if cell.replace(".", "", 1).isdigit() else guarded(cell)


def _decided(written: str, comment: str, worked: Worked) -> Mark:
    decision, most = written.casefold(), worked.question.points
    if decision in VERDICTS and decision != "review":
        verdict, points = decision, most * worked.marking.credit[decision]
    else:
        verdict, number = DECIDED, number_in(decision)
        if number is not None and (decision.endswith("%") or decimal_text(number) == decimal_text(most)):
            number = number * most if decision.endswith("%") else most
        if number is None or not 0 <= number <= most:
            raise InputError(
                f"the decision is {quoted(written)}. "
                f"Write points from 0 to {decimal_text(most)}, or correct, imprecise or wrong."
            )
        points = Fraction(number)
    comment = comment or plain(say("course.decided"), worked.notation)
    return Mark(verdict=verdict, points=points, feedback=comment)
