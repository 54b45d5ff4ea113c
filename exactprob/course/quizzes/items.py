"""A question as a quiz asks it: what is shown, and which typed numbers or choices earn what."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count

from exactprob.core.derivation.answers import Labels
from exactprob.core.derivation.citing import Pages
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.exact.rounding import magnitude
from exactprob.core.expr.events import Prob
from exactprob.core.phrase import Prose, Words, say
from exactprob.course.exam import question_label
from exactprob.course.on_screen import solution_alone, with_all_data
from exactprob.course.spreadsheet import decimal_text
from exactprob.course.variants.fairness import numeric
from exactprob.render.formats.html import TexHtmlWriter
from exactprob.render.formats.solution import answer_words, plain
from exactprob.render.layout.runs import paragraphs

_MORE_PLACES = 2  # asked for at most, to tell a known mistake from the key
_GUARD_PLACES = 3
MOST_PLACES = 10  # both platforms compute in floating point


@dataclass(frozen=True)
class Band:
    """The numbers within `tolerance` of `value`, and the share of the points that they earn."""

    value: Fraction
    tolerance: Fraction
    credit: Fraction
    feedback: str = ""

    def overlaps(self, other: Band) -> bool:
        return abs(self.value - other.value) <= self.tolerance + other.tolerance


@dataclass(frozen=True)
class Number:
    """A numeric answer, as bands of accepted values. The key's band comes first, and no two overlap."""

    places: int
    bands: tuple[Band, ...]

    def text(self, value: Fraction) -> str:
        return decimal_text(value, self.places + _GUARD_PLACES)


@dataclass(frozen=True)
class Choice:
    """An answer that is chosen from options, which are plain text."""

    options: tuple[str, ...]
    right: int


@dataclass(frozen=True)
class Part:
    """One question, in HTML. Without a `response` the student writes freely and the platform marks nothing."""

    id: str
    points: Fraction
    question: str
    rule: str
    solution: str
    answer: str  # the result alone, for where the solution is too long
    response: Number | Choice | None


@dataclass(frozen=True)
class Task:
    """One problem or variant. `given` is its title, text and data in HTML, and `solution` that of all parts."""

    variant: str
    code: str
    given: str
    parts: tuple[Part, ...]
    solution: str


@dataclass(frozen=True)
class Pool:
    """A problem on its own, or its variants, of which each student gets one."""

    title: str
    tasks: tuple[Task, ...]

    @property
    def has_variants(self) -> bool:
        return bool(self.tasks[0].variant)

    @cached_property
    def closed(self) -> list[str]:
        """The questions that a platform can mark in every variant."""
        alike = zip(*(task.parts for task in self.tasks), strict=True)
        return [parts[0].id for parts in alike if all(part.response for part in parts)]


def task_of(
    problem: WorkedProblem,
    writer: TexHtmlWriter,
    number: int | None,
    typed: bool,
    variant: str = "",
    code: str = "",
) -> Task:
    """A worked problem as a quiz task. `number` is its place in an exam.

    The `code` lets grading find the variant in a download, and names no student.
    """
    pages = Pages()
    given = [
        f"<p><b>{writer.words(Prose(problem.title)).source}</b></p>" if problem.title else "",
        *map(writer.paragraph, paragraphs(problem.text)),
        writer.blocks(with_all_data(pages.stated(problem.statement))),
        f"<p><small>{writer.words(say('course.variant', name=code)).source}</small></p>" if code else "",
    ]
    parts, whole = [], [writer.blocks(pages.stated(problem.setup))]
    for worked in problem.questions:
        id = question_label(number, worked.question.id)
        heading = f"<p><b>{writer.words(id).source})</b> {writer.words(worked.words).source}</p>"
        question = heading + writer.blocks(with_all_data(worked.given))
        response = None if typed else _response(worked, writer)
        rule = (
            writer.paragraph(say("course.rounding", places=response.places))
            if isinstance(response, Number)
            else ""
        )
        solution = writer.blocks(solution_alone(problem, worked))
        answer = writer.paragraph(
            say("course.answer", answer=answer_words(worked.derivation.answer, worked.notation))
        )
        parts.append(Part(id, worked.question.points, question, rule, solution, answer, response))
        whole += [question, writer.blocks(pages.solution(worked))]
    return Task(variant, code, writer.stacked(given), tuple(parts), writer.stacked(whole))


def _response(worked: Worked, writer: TexHtmlWriter) -> Number | Choice | None:
    answer = worked.derivation.answer
    if isinstance(answer, bool):
        return Choice(
            tuple(plain(say(f"common.{word}"), worked.notation) for word in ("yes", "no")), int(not answer)
        )
    if isinstance(answer, Labels):
        # A tie is always on offer, or the offer would give it away.
        options = (*answer.choices, plain(say("course.tie"), worked.notation))
        is_tie = len(answer.winners) > 1
        return Choice(options, len(options) - 1 if is_tie else options.index(answer.winners[0]))
    key = numeric(answer)
    if key is None or worked.derivation.accepts or abs(key) >= 10**MOST_PLACES:
        return None
    return _number(worked, key, writer)


def _valued(alternatives: Sequence[Alternative], key: Fraction) -> dict[Fraction, list[Words]]:
    values: dict[Fraction, list[Words]] = {}
    for alternative in alternatives:
        value = numeric(alternative.answer)
        if value is None or value == key or abs(value) >= 10**MOST_PLACES:
            continue
        if alternative.words not in values.setdefault(value, []):
            values[value].append(alternative.words)
    return values


def _number(worked: Worked, key: Fraction, writer: TexHtmlWriter) -> Number | None:
    conventions = _valued(list(worked.derivation.conventions()), key)
    mistakes = _valued(list(worked.derivation.mistakes()), key)
    places = _places(key, [*conventions, *mistakes], worked.marking.digits)
    credit = worked.marking.credit

    def others() -> Iterator[tuple[Fraction, Fraction, Words]]:
        for value, words in conventions.items():
            yield value, credit["other-convention"], say("marking.convention", words=words[0])
        for value, words in mistakes.items():
            named = say("marking.consistent", mistakes=tuple(words))
            yield value, credit["wrong"], say("common.sentences", first=say("marking.wrong"), second=named)
        if isinstance(worked.query, Prob) and 100 * key > 1:
            yield 100 * key, credit["imprecise"], say("course.percentage")

    if places > MOST_PLACES:
        return None
    right = (key, *filter(None, map(numeric, worked.derivation.near_keys())))
    bands = list(dict.fromkeys(_band(value, places, credit["correct"]) for value in right))
    for value, share, words in others():
        band = replace(_band(value, places, share), feedback=writer.words(words).source)
        if value == 100 * key and value > 1:
            band = replace(band, tolerance=100 * bands[0].tolerance)
        if not any(map(band.overlaps, bands)):
            bands.append(band)
    return Number(places, tuple(bands))


def _band(value: Fraction, places: int, credit: Fraction) -> Band:
    """The typed numbers that count as this value.

    Half a unit of the last place holds every rounding to that many places or more. A whole number has
    none.
    """
    tolerance = Fraction(1, 2 * 10**places) if value.denominator > 1 else Fraction(0)
    return Band(Fraction(decimal_text(value, places + _GUARD_PLACES)), tolerance, credit)


def _places(key: Fraction, others: Sequence[Fraction], significant: int) -> int:
    """How many decimal places a quiz demands.

    Enough for the significant digits asked, to keep the key from rounding to 1, and to part it from
    mistakes.
    """
    least = max(significant, significant - 1 - magnitude(key)) if abs(key) < 1 and key else significant
    least = next(p for p in count(least) if p > MOST_PLACES or not 0 < 2 * (1 - key) * 10**p <= 1)
    gaps = [abs(key - other) for other in others]
    parted = (
        next((p for p in range(least, least + _MORE_PLACES + 1) if gap * 10**p > 1), least) for gap in gaps
    )
    return max(parted, default=least)
