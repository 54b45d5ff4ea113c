"""A number, a formula or a vector as an answer, and how it fits the key at its digits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from exactprob.core.derivation.answers import Answer, Items, Stated, is_number
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Div, Neg, Num
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.arithmetic import NUMBER, read_number
from exactprob.marking.reading.terms import Term, is_simple
from exactprob.marking.reading.typed_numbers import Fit, Typed, fit, fit_as_answer, lone_number, near, typed

_PLAIN = re.compile(rf"([0-9]{{1,50}})/([1-9][0-9]{{0,50}})|{NUMBER}")
_NEAR = Fraction(1, 20)  # of the key: within this, even rounding to one digit on the way is only imprecise


class Quantity(Response):
    """One value. `number` is set when it was typed as a single decimal, and so may be rounded."""

    def __init__(self, key: Key, value: Value, number: Typed | None, is_reduced: bool = True) -> None:
        self.key, self.value, self.number, self.is_reduced = key, value, number, is_reduced
        self._digits = key.worked.marking.digits

    def fit(self, answer: Answer) -> Fit:
        if type(answer) is Fraction:
            if self.number is not None:
                return fit_as_answer(answer, self.number, self._digits)
        elif not is_number(answer):
            return Fit.NONE
        elif self.number is not None:
            size = near(answer)
            return (
                Fit.NONE if size is None else min(fit_as_answer(size, self.number, self._digits), Fit.ROUNDED)
            )
        return Fit.EXACT if equal(self.value, answer) else Fit.NONE

    def imprecision(self) -> str | None:
        number, size = self.number, self.key.size
        if (
            number is None
            or size is None
            or not number.mantissa
            or (number.is_whole and number.mantissa == 1)
        ):
            return None
        if number.significant > 1:
            early = self.key.replay.rounded_early
            fitting = [is_coarse for value, is_coarse in early if fit(value, number) >= Fit.ROUNDED]
            if fitting:
                return (
                    "rounded_coarsely"
                    if all(fitting) and not is_near(number.value, size)
                    else "rounded_early"
                )
        found = fit_as_answer(self.key.per_cent, number, self._digits)
        if self.key.is_share and not number.is_percentage and found:
            return "no_percent_sign" if found >= Fit.ROUNDED else "no_percent_sign_or_digits"
        return None

    def shortfall(self, found: Fit) -> str:
        number, size = self.number, self.key.size
        if number is None or number.significant < self._digits:
            return "few_digits"
        if number.is_whole and size is not None and size.denominator == 1:
            return "not_whole"
        return "few_digits" if number.is_whole and found is Fit.FEW_DIGITS else "truncated"

    def reading(self) -> str:
        if self.number is not None:
            return (self.number.written or "").replace(".", self.key.worked.notation.decimal)
        value = self.value
        is_short = type(value) is Fraction and max(abs(value.numerator), value.denominator) < 10**30
        return str(value) if is_short else self.key.short(value)

    def faulty_form(self) -> str | None:
        return "not_reduced" if self.key.worked.marking.lowest_terms and not self.is_reduced else None

    def values(self) -> tuple[Stated, ...]:
        number, key = self.number, self.key
        is_per_cent = (
            number and not number.is_percentage and isinstance(key.worked.query, Prob) and number.value > 1
        )
        return (self.value / 100,) if is_per_cent and self.imprecision() else (self.value,)

    def difference(self) -> str | None:
        key = self.key
        if self.number is None and isinstance(self.value, Fraction) and key.size:
            return key.sentence("only_near") if 200 * abs(self.value - key.size) < abs(key.size) else None
        return None


def plain_quantity(text: str, key: Key) -> Quantity | None:
    """Read an answer that is just one fraction or decimal. Most are, and they need no parser."""
    match = _PLAIN.fullmatch(text)
    if match is None:
        return None
    if match[1]:
        top, bottom = int(match[1]), int(match[2])
        return Quantity(key, Fraction(top, bottom), None, gcd(top, bottom) == 1 and bottom > 1)
    number = read_number(match, 3)
    return Quantity(key, number.value, number)


def is_near(value: Fraction, key: Fraction) -> bool:
    return abs(value - key) <= _NEAR * abs(key)


def _is_reduced(term: Term) -> bool:
    size = term.expr.operand if isinstance(term.expr, Neg) else term.expr
    if not isinstance(term.value, Fraction) or isinstance(size, Num):
        return True
    bottom = size.bottom if isinstance(size, Div) and is_simple(size) else None
    return isinstance(bottom, Num) and bottom.value == term.value.denominator > 1


class Odds(Quantity):
    """ "About 1 in 694", which is as precise as its 694."""

    def __init__(self, key: Key, cases: Typed) -> None:
        super().__init__(key, 1 / cases.value, None)
        shorter = cases.without_zeros()
        self._cases = shorter if shorter.significant > 1 else cases

    def fit(self, answer: Answer) -> Fit:
        size = near(answer)
        if not size or size == self.value:
            return super().fit(answer)
        found = fit_as_answer(1 / size, self._cases, self._digits)
        return min(found, Fit.ROUNDED)

    def shortfall(self, found: Fit) -> str:
        return "few_digits"


def quantity_of(term: Term, key: Key, is_rough: bool = False) -> Quantity:
    """The term as an answer. A fraction that `is_rough` is judged as rounded, if it is 1 in n or n in 100."""
    if term.value is None or isinstance(term.value, tuple):
        raise Unreadable
    match term.expr:
        case Div(Typed(is_whole=True) as top, Typed(is_whole=True) as bottom) if is_rough:
            if re.fullmatch("10+", str(bottom.mantissa)) and top.mantissa > 1:
                number = typed(top.mantissa, 1 - bottom.significant, f"{top.written}/{bottom.written}")
                return Quantity(key, term.value, number)
            if top.mantissa == 1:
                return Odds(key, bottom)
    return Quantity(key, term.value, lone_number(term.expr), _is_reduced(term))


class Components(Response):
    def __init__(self, parts: Sequence[Response], key: Key) -> None:
        self._parts, self._key = parts, key

    def _fits(self, answer: Answer) -> list[Fit]:
        if not (isinstance(answer, Items) and answer.ordered and len(answer.items) == len(self._parts)):
            return []
        return [
            Fit.NONE if isinstance(item, str) else part.fit(item)
            for part, item in zip(self._parts, answer.items, strict=True)
        ]

    def fit(self, answer: Answer) -> Fit:
        return min(self._fits(answer), default=Fit.NONE)

    def reading(self) -> str:
        return f"({'; '.join(part.reading() for part in self._parts)})"

    def faulty_form(self) -> str | None:
        return next(filter(None, (part.faulty_form() for part in self._parts)), None)

    def values(self) -> tuple[Stated, ...]:
        stated = (part.values()[0] for part in self._parts)
        return (tuple(value for value in stated if is_number(value)),)

    def difference(self) -> str | None:
        fits = self._fits(self._key.answer)
        off = tuple(place for place, found in enumerate(fits, 1) if found is Fit.NONE)
        return self._key.sentence("components", places=off) if 0 < len(off) < len(fits) else None
