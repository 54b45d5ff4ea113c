"""The review list. The teacher writes decisions into it, and each later run reads them back and keeps them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from exactprob.core.derivation.worked import Worked
from exactprob.core.errors import InputError, listed, located, quoted
from exactprob.core.exact.numbers import as_number
from exactprob.core.phrase import say
from exactprob.core.settings import VERDICTS
from exactprob.course.digest import digest
from exactprob.course.grading.results import Result
from exactprob.course.spreadsheet import decimal_text, echoed, guarded, unguarded
from exactprob.files.tables.cells import read_cells
from exactprob.marking.mark import Mark
from exactprob.render.formats.solution import answer_words, plain

DECIDED = "decided"
COLUMNS = (
    *("student", "question", "answer", "key", "why", "out of", "decision", "comment", "case"),
    *("read as", "suggested verdict", "same answer from"),
)
_OTHERS_NAMED = 200  # a spreadsheet's cell is limited
_WRITTEN_BY_US = set(COLUMNS) - {"decision", "comment"}
_ECHOED = ("answer", "key", "read as")
_STALE = "Not applied: no marked answer matches this case any more."
Row = dict[str, str]


def case_of(result: Result, question: str) -> str:
    """Names one answer of one student, in letters and digits that no spreadsheet changes."""
    return "c" + digest(
        "\0".join((result.student, result.variant, question, result.submission.answers[question]))
    )


def _shared_case(result: Result, question: str, mark: Mark) -> str | None:
    """Names all equal answers to one question of one variant. None where the mark rests on more than the answer."""
    if result.submission.doubt or not result.has_key or "follow-through" in (mark.verdict, mark._suggested):
        return None
    lines = (" ".join(line.split()) for line in result.submission.answers[question].strip().splitlines())
    return "s" + digest("\0".join((result.variant, question, *lines)))


class Review:
    """The rows that the teacher has written in, by case. Columns that she has added are kept too."""

    def __init__(self) -> None:
        self.columns = list(COLUMNS)
        self.rows: dict[str, Row] = {}
        self._places: dict[str, str] = {}
        self._marks_before: dict[str, Mark] = {}  # by the case of one student
        self._applied: set[str] = set()

    def read(self, path: Path, results: Sequence[Result]) -> None:
        cells = read_cells(path, ragged=True)
        header = [name.casefold() if name.casefold() in COLUMNS else name for name in cells.header]
        if "decision" not in header or not ("case" in header or {"student", "question"} <= set(header)):
            raise InputError(
                "a review list needs the columns student, question and decision. Restore them, or move the file.",
                cells.source,
            )
        self.columns += [name for name in dict.fromkeys(header) if name not in self.columns]
        by_student: dict[str, list[Result]] = {}
        for result in results:
            by_student.setdefault(result.student, []).append(result)
        decided: dict[str, str] = {}
        for line, values in zip(cells.lines, cells.rows, strict=True):
            place = f"{cells.source} line {line}"
            if len(values) > len(header):
                raise InputError(
                    "this row has more cells than the header. Put text with commas in quotes.", place
                )
            row = dict(zip(header, map(unguarded, values), strict=True))
            if any(value for name, value in row.items() if name not in _WRITTEN_BY_US):
                with located(place):
                    case = row["case"] = row.get("case") or _case_named(row, by_student)
                    if row["decision"] and decided.setdefault(case, row["decision"]) != row["decision"]:
                        raise InputError(
                            "an earlier row decides this answer otherwise. Remove one of the two."
                        )
                if row["decision"] or not self.rows.get(case, {}).get("decision"):
                    self.rows[case], self._places[case] = row, place

    def apply(self, results: Sequence[Result]) -> None:
        """Put the decisions in place of the marks. One for a single student goes before one for equal answers."""
        for result in results if self.rows else ():
            for id, mark in result.marks.items():
                cases = (case_of(result, id), _shared_case(result, id, mark))
                if decided := [case for case in cases if case and self.rows.get(case, {}).get("decision")]:
                    self._marks_before[cases[0]] = mark
                    self._applied.update(decided)
                    with located(self._places[decided[0]]):
                        result.marks[id] = _decided(self.rows[decided[0]], result.questions[id])

    def table(self, results: Sequence[Result]) -> Iterator[list[str]]:
        yield list(map(guarded, self.columns))
        answers: dict[str, list[tuple[Result, str, Mark]]] = {}
        for result in results:
            for id in result.marks if self.rows else result.pending:
                own = case_of(result, id)
                mark = self._marks_before.get(own, result.marks[id])
                case = own if own in self.rows else _shared_case(result, id, mark) or own
                if case in self.rows or mark.verdict == "review":
                    answers.setdefault(case, []).append((result, id, mark))
        for case, (first, *others) in answers.items():
            students = dict.fromkeys(result.student for result, _, _ in others)
            ours = {"case": case, "same answer from": listed(students, _OTHERS_NAMED) if students else ""}
            yield self._cells({**self.rows.get(case, {}), **_described(*first), **ours})
        for case, row in self.rows.items():
            if case not in answers:
                yield self._cells({**row, "why": row.get("why", "") if case in self._applied else _STALE})

    def unapplied(self) -> int:
        return sum(bool(row["decision"]) and case not in self._applied for case, row in self.rows.items())

    def _cells(self, row: Row) -> list[str]:
        return [(echoed if name in _ECHOED else _kept)(row.get(name, "")) for name in self.columns]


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
    }


def _kept(cell: str) -> str:
    """A cell that the teacher wrote, as it is written back. Points stay numbers."""
    return cell if cell.replace(".", "", 1).isdigit() else guarded(cell)


def _case_named(row: Row, by_student: dict[str, list[Result]]) -> str:
    """The case of a row that the teacher added, to overrule any mark."""
    student, question = row.get("student", ""), row.get("question", "")
    cases = {case_of(r, question) for r in by_student.get(student, ()) if question in r.marks}
    if len(cases) != 1:
        raise InputError(
            f"{quoted(student)} has {len(cases) or 'no'} answers to question {quoted(question)}. "
            "Check both, or copy the case from the details file."
        )
    return cases.pop()


def _decided(row: Row, worked: Worked) -> Mark:
    decision, most = row["decision"].casefold(), worked.question.points
    if decision in VERDICTS and decision != "review":
        verdict, points = decision, most * worked.marking.credit[decision]
    else:
        verdict, number = DECIDED, as_number(decision.replace(",", "."))
        if number is not None and (decision.endswith("%") or decimal_text(number) == decimal_text(most)):
            number = number * most if decision.endswith("%") else most
        if number is None or not 0 <= number <= most:
            raise InputError(
                f"the decision is {quoted(row['decision'])}. "
                f"Write points from 0 to {decimal_text(most)}, or correct, imprecise or wrong."
            )
        points = Fraction(number)
    comment = row.get("comment") or plain(say("course.decided"), worked.notation)
    return Mark(verdict=verdict, points=points, feedback=comment)
