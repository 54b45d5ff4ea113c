"""An answer that is the equation of a line or curve, in any arrangement and at any scale."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from exactprob.core.derivation.answers import Answer, Equation
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import Call, Expr, Sym, number
from exactprob.core.expr.walking import holds_a, rewrite, walk
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.arithmetic import Name, parse
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.typed_numbers import Fit, Typed

_POINTS = 6
_NEAR = Fraction(1, 50)  # of the values' range: nearer than this, decimals may be the right ones rounded
_BETWEEN_EQUATIONS = r"[\n;:¶]|=>|<=>|[⇒⇔→]|, |\b(?:or|oder|so|also|is|ist|i\.e\.)(?!\w)"


class StatedEquation(Response):
    """The last equation that a student has written, as left − right at a few seeded points."""

    def __init__(self, text: str, key: Equation, question: Key) -> None:
        self._question, random = question, Random(0)
        self._points = [
            [Fraction(random.randrange(-9999, 9999), 1009) for _ in key.unknowns] for _ in range(_POINTS)
        ]
        equations = [part for part in re.split(_BETWEEN_EQUATIONS, text.rstrip(". ")) if "=" in part]
        if not equations:
            raise Unreadable
        unknowns = [Sym(f"u{place}") for place in range(len(key.unknowns))]
        difference = _difference(equations[-1], key)
        self._values = _at_points(difference, unknowns, self._points)
        if len(set(self._values)) == 1:
            raise Unreadable
        for earlier in equations[:-1]:
            if self._contradicts(earlier, key, unknowns):
                raise Unreadable("several")
        own = _at_points(key.left - key.right, key.unknowns, self._points)
        is_rounded = any(isinstance(node, Typed) and not node.is_whole for node in walk(difference))
        are_lines = self._is_linear(difference, unknowns) and self._is_linear(key.left, key.unknowns)
        self._is_doubtful = not are_lines or (is_rounded and _are_near(self._values, own))
        self._last = equations[-1].strip()

    def reading(self) -> str:
        return self._last

    def doubt(self) -> str | None:
        return self._question.sentence("not_judged") if self._is_doubtful else None

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Equation):
            return Fit.NONE
        own = _at_points(answer.left - answer.right, answer.unknowns, self._points)
        shifts, (least, most) = set(_shifts(self._values, own)), answer.leeway
        return Fit.EXACT if len(shifts) == 1 and least <= min(shifts) <= most else Fit.NONE

    def _contradicts(self, equation: str, key: Equation, unknowns: Sequence[Sym]) -> bool:
        """Whether this is another line than the last. One in other letters, as w · x + b = 0 is, says nothing."""
        try:
            values = _at_points(_difference(equation, key), unknowns, self._points)
        except Unreadable:
            return False
        return len(set(values)) > 1 and any(_shifts(values, self._values))

    def _is_linear(self, side: Expr, unknowns: Sequence[Sym]) -> bool:
        one, other = self._points[:2]
        middle = [(a + b) / 2 for a, b in zip(one, other, strict=True)]
        first, second, between = _at_points(side, unknowns, [one, other, middle])
        return first + second == 2 * between


def _spellings(key: Equation) -> dict[str, int]:
    """Each unknown's place: by its name, and else as x1, x2, … or as x and y."""
    found = {f"x{place + 1}": place for place in range(len(key.unknowns))}
    if len(key.unknowns) <= 2 and not {"x", "y"} & {unknown.name.casefold() for unknown in key.unknowns}:
        found |= dict(zip("xy", range(len(key.unknowns)), strict=False))
    return found | {each.name.casefold().replace("_", ""): place for place, each in enumerate(key.unknowns)}


def _difference(equation: str, key: Equation) -> Expr:
    *_, left, right = equation.split("=")
    return _read(left, key) - _read(right, key)


def _read(side: str, key: Equation) -> Expr:
    places = _spellings(key)
    names = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    side = re.sub(
        rf"(?:{names})(?!\d)",
        lambda name: f"(u{places[name[0]]})",
        re.sub(r"_[({](\d+)[)}]|_", r"\1", side.casefold()),
    )
    tree = parse(re.sub(r"(?<=[\d)]) ?\(u", "*(u", side))  # 2/7 x is (2/7) x
    if holds_a(tree, Call):
        raise Unreadable
    return rewrite(tree, lambda node: Sym(node.text) if isinstance(node, Name) else None)


def _at_points(side: Expr, unknowns: Sequence[Sym], points: Sequence[Sequence[Fraction]]) -> list[Fraction]:
    return [_value(side, dict(zip(unknowns, map(number, point), strict=True))) for point in points]


def _value(side: Expr, point: Mapping[Expr, Expr]) -> Fraction:
    filled = rewrite(side, point.get)
    if holds_a(filled, Sym):
        raise Unreadable
    try:
        Budget().spend(filled)
        return as_fraction(filled)
    except (*REFUSALS, AssertionError, TypeError):
        raise Unreadable from None


def _shifts(stated: Sequence[Fraction], own: Sequence[Fraction]) -> list[Fraction]:
    """By how much the stated values exceed ours, once they are brought to our scale."""
    high, low = stated.index(max(stated)), stated.index(min(stated))
    scale = (own[high] - own[low]) / (stated[high] - stated[low])
    return [value * scale - ours for value, ours in zip(stated, own, strict=True)]


def _are_near(stated: Sequence[Fraction], own: Sequence[Fraction]) -> bool:
    return max(map(abs, _shifts(stated, own))) <= _NEAR * (max(own) - min(own))
