"""How the class did on each question."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.settings import VERDICTS
from exactprob.course.grading.results import Result
from exactprob.course.grading.review import DECIDED
from exactprob.course.spreadsheet import decimal_text, guarded

BAR = 24
_MISTAKES_SHOWN = 3
_NOT_RIGHT = ("review", "follow-through")
_OUTCOMES = (*VERDICTS, DECIDED)


@dataclass(frozen=True)
class Tally:
    """The counts for one question.

    An answer is `right` if it has all the points, but not by follow-through. One that fits several mistakes
    counts for each.
    """

    question: str
    answers: int
    right: int
    verdicts: Counter[str]
    mistakes: Counter[str]
    unexplained: int


def tallies(results: Sequence[Result]) -> Iterator[Tally]:
    for id in results[0].marks:
        marks = [result.marks[id] for result in results]
        right = sum(
            mark.verdict == "correct"
            or (mark.verdict not in _NOT_RIGHT and 0 < mark.points == r.questions[id].question.points)
            for mark, r in zip(marks, results, strict=True)
        )
        wrong = [mark for mark in marks if mark.verdict == "wrong"]
        mistakes = Counter(mistake for mark in wrong for mistake in mark.mistakes)
        verdicts = Counter(mark.verdict for mark in marks)
        yield Tally(id, len(marks), right, verdicts, mistakes, sum(not mark.mistakes for mark in wrong))


def summary_table(counted: Sequence[Tally]) -> Iterator[list[str]]:
    yield ["question", "answers", "share right", *_OUTCOMES, "mistakes"]
    for tally in counted:
        yield [
            guarded(tally.question),
            str(tally.answers),
            decimal_text(Fraction(tally.right, tally.answers), 3),
            *(str(tally.verdicts[verdict]) for verdict in _OUTCOMES),
            ", ".join(f"{id} ({count})" for id, count in tally.mistakes.most_common()),
        ]


def chart(counted: Sequence[Tally], block: str) -> str:
    rows = []
    for tally in counted:
        shown = tally.mistakes.most_common(_MISTAKES_SHOWN)
        rarer = tally.verdicts["wrong"] - sum(count for _, count in shown)
        others = [
            ("follow-through", tally.verdicts["follow-through"]),
            *shown,
            ("other wrong answers", max(rarer, tally.unexplained)),
            *((verdict, tally.verdicts[verdict]) for verdict in ("imprecise", "blank", "review")),
        ]
        rows.append((tally.question, "right", tally.right, tally.answers))
        rows += [("", name, count, tally.answers) for name, count in others if count]
    ids, names = max(len(row[0]) for row in rows), max(len(row[1]) for row in rows)
    return "".join(
        f"{id:{ids}}  {name:{names}}  {block * -(-BAR * count // of):{BAR}} "
        f"{decimal_text(Fraction(100 * count, of), 0):>3}%  {count}\n"
        for id, name, count, of in rows
    )
