"""What a variant must have in common with its original, and what it must be free of."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from exactprob.core.derivation.answers import Answer, Labels, Undefined, is_number
from exactprob.core.derivation.blocks import Decision
from exactprob.core.derivation.worked import Worked
from exactprob.core.exact.rounding import magnitude, round_significant
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, conjuncts, variables_in
from exactprob.marking.reading.typed_numbers import near

HAND_DIGITS = 4
# How often each mistake, by question and mistake id, gives the key itself.
Coincidences = Counter[tuple[str, str]]


def numeric(answer: Answer) -> Fraction | None:
    """The answer if it is a number and no formula."""
    return near(answer) if is_number(answer) else None


def told_apart(key: Fraction, other: Fraction, significant: int) -> bool:
    """Whether marking can tell two values apart.

    Neither rounding nor truncating makes them the same, and at two digits they are over 1% apart.
    """

    def shortened(value: Fraction) -> set[Fraction]:
        return {round_significant(value, significant, cut=cut).value for cut in (False, True)}

    # Over a common denominator, most pairs are settled in integers.
    one, two = key.numerator * other.denominator, other.numerator * key.denominator
    gap = abs(one - two)
    if gap * 10**significant <= abs(one):
        return False
    is_far = gap * 10 ** (significant - 1) > abs(one) + abs(two)
    return is_far or shortened(key).isdisjoint(shortened(other))


def mistakes_of(worked: Worked) -> Iterator[tuple[str, Fraction, Fraction]]:
    """Each mistake's id and number, with the key. Among a few labels, a wrong method often picks the right one."""
    key = numeric(worked.derivation.answer)
    for mistake in () if key is None else worked.derivation.mistakes():
        if key is not None and (value := numeric(mistake.answer)) is not None:
            yield mistake.id, value, key


def coincidences(questions: Sequence[Worked]) -> Coincidences:
    return Counter(
        (worked.question.id, id)
        for worked in questions
        for id, value, key in mistakes_of(worked)
        if value == key
    )


class Standard:
    """The requirements that an original sets. Each check names the first one that a variant fails."""

    def __init__(self, original: Sequence[Worked], largest_denominator: int | None) -> None:
        self.original = {worked.question.id: worked for worked in original}
        self.largest_denominator = largest_denominator
        self.unavoidable: Coincidences = Counter()
        self.orders = {
            (one.question.id, other.question.id): _order(one, other)
            for one, other in combinations(original, 2)
            if _differ_in_one_condition(one, other)
        }

    def fault_of(self, worked: Worked) -> str | None:
        """What is unfair about one question, apart from its mistakes."""
        id, answer = worked.question.id, worked.derivation.answer
        original = self.original[id]
        if _point(worked) != _point(original):
            return f"the answer to {id} must stay {_point(original)}"
        if _is_close(worked) and not _is_close(original):
            return f"the classes in {id} must not tie, even at {worked.marking.digits} digits"
        if isinstance(answer, Fraction) and answer.denominator > (limit := self._limit(original)):
            return (
                f"the denominator of {id} must be at most {limit:,}. Raise largest_denominator in [variants]"
            )
        return None

    def fault_of_all(self, questions: Sequence[Worked]) -> str | None:
        by_id = {worked.question.id: worked for worked in questions}
        for (one, other), order in self.orders.items():
            if _order(by_id[one], by_id[other]) != order:
                return f"the answer to {one} must stay {order} that to {other}"
        return None

    def fault_of_mistakes(self, worked: Worked) -> str | None:
        allowed, question, asked = self.unavoidable.copy(), worked.question.id, worked.marking.digits
        for id, value, key in mistakes_of(worked):
            if value == key and allowed[question, id] > 0:
                allowed[question, id] -= 1
            elif not told_apart(key, value, asked):
                remedy = ". Raise digits in [marking]" if value != key else ""
                return f"the mistake {id} must differ from the key of {question} at {asked} digits{remedy}"
        return None

    def _limit(self, original: Worked) -> int:
        answer = original.derivation.answer
        longer = 10 ** (magnitude(Fraction(answer.denominator)) + 2) if isinstance(answer, Fraction) else 0
        return self.largest_denominator or max(10**HAND_DIGITS, longer)


def _point(worked: Worked) -> str:
    """What is special about an answer, in words."""
    match answer := worked.derivation.answer:
        case bool():
            return "yes" if answer else "no"
        case Labels(winners):
            return "a tie" if len(winners) > 1 else "free of ties"
        case Undefined():
            return "undefined"
    if not is_number(answer):
        return "defined"
    if isinstance(worked.query, Prob):
        return str(answer) if answer in (0, 1) else "above 0 and below 1"
    return "0" if answer == 0 else "a number other than 0"


def _is_close(worked: Worked) -> bool:
    """Whether a student who rounds as asked would see a tie."""
    if worked.derivation.broke_tie:
        return True
    for block in worked.derivation.blocks:
        if isinstance(block, Decision):
            scores = [numeric(evaluate(score)) for _, score in block.scores]
            top = sorted((score for score in scores if score is not None), reverse=True)[:2]
            if len(top) == 2 and not told_apart(top[0], top[1], worked.marking.digits):
                return True
    return False


def _differ_in_one_condition(one: Worked, other: Worked) -> bool:
    """P(A | men) and P(A | women): a pair whose comparison is the lesson, as in Simpson's paradox."""
    first, second = one.query, other.query
    if not (isinstance(first, Prob) and isinstance(second, Prob) and first.event == second.event):
        return False
    left, right = set(conjuncts(first.given)), set(conjuncts(second.given))
    return len(left - right) == len(right - left) == 1 and variables_in(*(left - right)) == variables_in(
        *(right - left)
    )


def _order(one: Worked, other: Worked) -> str | None:
    first, second = numeric(one.derivation.answer), numeric(other.derivation.answer)
    if first is None or second is None:
        return None
    if first == second:
        return "equal to"
    return "below" if first < second else "above"
