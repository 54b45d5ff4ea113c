"""Whether an answer has earned its points by following from the student's earlier ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from exactprob.core.derivation.answers import Answer, is_number
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.evaluate import as_fraction, value_or_vector
from exactprob.core.expr.nodes import Expr, Known
from exactprob.core.expr.walking import rewrite, walk
from exactprob.marking.judging.carried import Carried, cells, is_possible
from exactprob.marking.judging.following import Following
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.reading.terms import is_simple
from exactprob.marking.reading.typed_numbers import Fit, near

_MOST_COMBINED = 8


class Followed(NamedTuple):
    """The earlier questions that an answer follows from. Unless it `is_earned`, a person decides."""

    questions: tuple[str, ...]
    is_earned: bool


class FollowThrough:
    def __init__(self, key: Key) -> None:
        self._key, self._following = key, Following(key)

    def may_use(self, carried: Carried) -> bool:
        return self._following.may_use(carried.source)

    def of(self, response: Response, carried: Sequence[Carried]) -> Followed | None:
        """The fewest earlier answers that lead to this one."""
        doubtful = None
        for group, answer, is_sure in (*self._by_quantities(carried), *self._as_worked(response, carried)):
            found = response.fit(answer)
            if found is Fit.NONE or not is_possible(answer, self._key) or _is_empty(group, answer):
                continue
            is_copied = not _shows_working(response) and any(_is_copy(each, answer) for each in group)
            is_trivial = is_copied or any(each.is_trivial for each in group)
            questions = tuple(dict.fromkeys(each.source.worked.question.id for each in group))
            if is_sure and found >= Fit.ROUNDED and not is_trivial:
                return Followed(questions, True)
            if found >= Fit.ROUNDED or not any(
                response.fit(each.answer) >= Fit.ROUNDED for each in self._key.mistakes
            ):
                doubtful = doubtful or Followed(questions, False)
        return doubtful

    def _by_quantities(self, carried: Sequence[Carried]) -> Iterator[tuple[Sequence[Carried], Answer, bool]]:
        usable = [each for each in carried if self.may_use(each)]
        groups = [group for size in (1, 2) for group in combinations(usable[-_MOST_COMBINED:], size)]
        groups = [group for group in groups if len({each.source for each in group}) == len(group)]
        for order in (usable, usable[::-1]):  # each as rounded, and each as it stood before
            if len(whole := {each.source: each for each in order}) > 2:
                groups.append(tuple(whole.values()))
        for group in groups:
            yield from ((group, answer, True) for answer in self._following.answers(group))

    def _as_worked(
        self, response: Response, carried: Sequence[Carried]
    ) -> Iterator[tuple[Sequence[Carried], Answer, bool]]:
        """A calculation of the student's own that gives the key once the right earlier values are put in."""
        own = {near(each.own): each for each in carried if is_number(each.own) and near(each.own) is not None}
        conclusions = (argument.conclusion for argument in response.arguments[:1] if argument.conclusion)
        for term in (
            term for statement in conclusions for term in statement.stated if not is_simple(term.expr)
        ):
            typed = {as_fraction(node) for node in walk(term.shown) if is_simple(node)}
            used = [value for value in own if value in typed][:4]
            for values in (group for size in range(1, len(used) + 1) for group in combinations(used, size)):
                group = [own[value] for value in values]
                if is_number(term.value) and self._gives_key(
                    term.shown, dict(zip(values, group, strict=True))
                ):
                    is_same_model = all(each.source.worked.model == self._key.worked.model for each in group)
                    is_chance = any(self._following.is_taken_by_another(each.source) for each in group)
                    yield group, term.value, is_same_model and not is_chance

    def _gives_key(self, expr: Expr, own: dict[Fraction | None, Carried]) -> bool:
        def put_right(node: Expr) -> Expr | None:
            each = own.get(as_fraction(node)) if is_simple(node) else None
            return Known(node, each.source.answer) if each and is_number(each.source.answer) else None

        with suppress(*REFUSALS):
            value = value_or_vector(rewrite(expr, put_right))
            return is_number(value) and self._key.is_key(value)
        return False


def _shows_working(response: Response) -> bool:
    terms = (term for argument in response.arguments for each in argument.statements for term in each.stated)
    return any(not is_simple(term.expr) for term in terms)


def _is_copy(carried: Carried, answer: Answer) -> bool:
    """Whether the answer is the earlier one again, or a 0 or 1 after nothing but those."""
    if not is_number(answer):
        return False
    sizes = {near(value) for value in cells(carried.own)}
    return (is_number(carried.own) and carried.own == answer) or {*sizes, near(answer)} <= {0, 1}


def _is_empty(group: Sequence[Carried], answer: Answer) -> bool:
    """Whether a 0 or a 1 has merely led to another, or has decided a class by itself."""
    is_plain = not cells(answer) or (is_number(answer) and near(answer) in (0, 1))
    return is_plain and any(each.is_trivial and is_number(each.own) for each in group)
