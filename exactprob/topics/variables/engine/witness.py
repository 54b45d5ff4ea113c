"""Deciding comparisons between formulas at one point, and finding the ranges on which they stay so.

A calculation runs with its letters in it, and asks a Witness whenever it must know which of two formulas is
larger. Its result then holds wherever none of those comparisons changes. `sweep` repeats it until a line is
covered. This one mechanism solves inequalities, cuts regions into strips, and finds the pieces of a cdf.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cmp_to_key, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import sympy
from sympy.solvers.solvers import unrad

from exactprob.core.errors import REFUSALS
from exactprob.core.exact import intervals
from exactprob.core.exact.symbolic import to_sympy
from exactprob.core.expr.events import And, Not, Or
from exactprob.core.expr.nodes import Call, Expr, Known, Relation
from exactprob.core.expr.walking import rewrite, walk
from exactprob.topics.variables import limits
from exactprob.topics.variables.engine.trees import Formula, formula_of, limited_effort
from exactprob.topics.variables.limits import Beyond

_SIGNS = {"=": (0,), "≠": (-1, 1), "<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}
_BRANCHING = ("abs", "min", "max")
_SHARE = Fraction(5, 13)  # of a range; no problem is likely to have a special point there
_INTERVALS = intervals.context(128)


class Witness:
    """A value for each symbol. `met` has each formula whose sign was asked, with the signs that it may have."""

    def __init__(self, values: Mapping[Formula, Formula], whole: frozenset[Formula] = frozenset()) -> None:
        self.values, self.whole = values, whole
        self.met: dict[Formula, frozenset[int]] = {}

    def also(self, letter: Formula, value: Formula, is_whole: bool) -> Witness:
        return Witness(
            {**self.values, letter: value}, self.whole | {letter} if is_whole else self.whole - {letter}
        )

    def sign(self, formula: Formula) -> int:
        found = self.peek(formula)
        if not formula.is_Rational and formula.free_symbols:
            self.met[formula] = frozenset((found,))
        return found

    def is_at_most(self, low: Formula, high: Formula) -> bool:
        """Whether low ≤ high, for a calculation to which equality makes no difference."""
        found = self.peek(high - low)
        if (high - low).free_symbols:
            self.met.setdefault(high - low, frozenset((0, 1) if found >= 0 else (-1,)))
        return found >= 0

    def peek(self, formula: Formula) -> int:
        """The sign, without a record."""
        if (line := _as_line(formula)) and (at := self.values.get(line[0], formula)).is_Rational:
            formula = line[1] * Fraction(at.p, at.q) + line[2]
            return int(formula > 0) - int(formula < 0)
        if formula.is_Rational:
            return int(formula.p > 0) - int(formula.p < 0)
        if formula.free_symbols and not formula.is_rational_function():
            at = {symbol.name: Fraction(value.p, value.q) for symbol, value in self.values.items()}
            if 0 not in (interval := intervals.enclosure(formula, _INTERVALS, at)):
                return 1 if interval.a > 0 else -1
        value = formula.xreplace(self.values)
        if value.has(sympy.zoo, sympy.nan):
            raise ZeroDivisionError
        return (value.p > 0) - (value.p < 0) if value.is_Rational else intervals.sign(value)

    def order(self, one: Formula, other: Formula) -> int:
        return self.peek(one - other)

    def number(self, formula: Formula) -> Formula:
        """The value, or a fraction very near it."""
        value = (
            formula.xreplace(self.values)
            if not formula.is_Rational and formula.is_rational_function()
            else formula
        )
        return value if value.is_Rational else sympy.Rational(value.evalf(30, subs=self.values))

    def decided(self, tree: Expr) -> Expr:
        """The tree with each absolute value, minimum and maximum replaced by the branch that holds here."""

        def branch(node: Expr) -> Expr | None:
            if not isinstance(node, Call) or node.name not in _BRANCHING:
                return node if isinstance(node, Known) else None
            first, *others = map(self.decided, node.args)
            if node.name == "abs":
                return first if self.sign(formula_of(first)) >= 0 else -first
            for other in others:
                if self.sign(formula_of(other - first)) == (1 if node.name == "max" else -1):
                    first = other
            return first

        return rewrite(tree, branch)

    def holds(self, event: Expr) -> bool:
        match event:
            case And(parts):
                return all(map(self.holds, parts))
            case Or(parts):
                return any(map(self.holds, parts))
            case Not(inner):
                return not self.holds(inner)
        assert isinstance(event, Relation)
        if (differences := _differences(event)) is None:
            differences = _differences(replace(event, terms=tuple(map(self.decided, event.terms)))) or ()
        return all(
            self.sign(each) in _SIGNS[sign] for sign, each in zip(event.signs, differences, strict=True)
        )

    def simplified(self, formula: Formula) -> Formula:
        """The formula without √(x²), ln(eˣ) or 0ⁿ, for the signs that its symbols have here."""
        if formula.is_Atom:
            return formula
        powers_of_zero = [power for power in formula.atoms(sympy.Pow) if power.base == 0]
        formula = formula.xreplace(
            {power: sympy.S.Zero for power in powers_of_zero if self.sign(power.exp) > 0}
        )
        has_root = any(
            not power.exp.is_Integer and power.base.free_symbols for power in formula.atoms(sympy.Pow)
        )
        if not (has_root or formula.has(sympy.log)):
            return formula
        positive = {x: sympy.Symbol(x.name, positive=True) for x in formula.free_symbols if self.peek(x) > 0}
        plain = formula.xreplace(positive).xreplace({new: old for old, new in positive.items()})
        plain = plain.replace(sympy.Abs, lambda inside: self.sign(inside) * inside)
        for symbol in positive if plain != formula else ():
            self.sign(symbol)
        return plain


@lru_cache(maxsize=1_024)
def _differences(comparison: Relation) -> tuple[Formula, ...] | None:
    """Left minus right, for each sign. None while a branch of |x|, min or max is still to be decided."""
    if any(isinstance(node, Call) and node.name in _BRANCHING for node in walk(comparison, stop=(Known,))):
        return None
    return tuple(left - right for left, right in pairwise(map(formula_of, comparison.terms)))


@lru_cache(maxsize=1_024)
def _as_line(formula: Formula) -> tuple[Formula, Fraction, Fraction] | None:
    """The x, a and b of ax + b with rational a and b. Most comparisons are such, and then need no algebra."""
    constant, rest = formula.as_coeff_Add()
    slope, x = rest.as_coeff_Mul()
    if not (x.is_Symbol and slope.is_Rational and constant.is_Rational):
        return None
    return x, Fraction(slope.p, slope.q), Fraction(constant.p, constant.q)


class Stretch(NamedTuple):
    """A range on which a calculation has one `result`. An end of None is infinite. Whole ends belong to it."""

    low: Formula
    high: Formula
    result: Any
    witness: Witness

    def inside(self, letter: Formula) -> Formula:
        """A value of the letter that lies within the range whatever the symbols are."""
        low, high, is_whole = self.low, self.high, letter in self.witness.whole
        if not any(end is not None and end.free_symbols for end in (low, high)):
            return self.witness.values[letter]
        if low is None or high is None:
            return to_sympy((2 if is_whole else _SHARE) * (1 if high is None else -1)) + (
                low if high is None else high
            )
        offset = (high - low) * to_sympy(_SHARE)
        return low + (sympy.floor(offset) if is_whole else offset)


def sweep(
    letter: Formula,
    is_whole: bool,
    calculate: Callable[[Witness], Any],
    outer: Witness,
    at_a_point: Callable[[Any, Formula], object] | None = None,
) -> list[Stretch]:
    """The result for every value of the letter, from left to right. Ranges with the result None are left out.

    `at_a_point` gives a result at one whole number. That number then joins a neighbour that agrees there.
    """
    cuts: list[Formula] = []  # for whole numbers, each is the first of a range
    done: dict[tuple[Formula, Formula], Stretch] = {}
    solved: set[Formula] = set()
    while gaps := [gap for gap in pairwise((None, *cuts, None)) if gap not in done]:
        low, high = gaps[0]
        inner = outer.also(letter, _between(low, high, is_whole, outer), is_whole)
        done[low, high] = Stretch(
            low, high - 1 if is_whole and high is not None else high, calculate(inner), inner
        )
        for formula, signs in inner.met.items():
            if letter not in formula.free_symbols:
                outer.met.setdefault(formula, signs)
            elif formula not in solved:
                solved.add(formula)
                for zero in zeros(formula, letter, outer):
                    for cut in _whole_cuts(zero, outer) if is_whole else (outer.simplified(zero),):
                        if all(cut != known and outer.sign(cut - known) for known in cuts):
                            cuts.append(cut)
        if len(cuts) > limits.CUTS + limits.PIECES * is_whole:
            raise Beyond(f"this falls into over {limits.CUTS} pieces, the limit. Ask about a simpler event.")
        cuts.sort(key=cmp_to_key(outer.order))
    joined: list[Stretch] = []
    for stretch in (done[gap] for gap in pairwise((None, *cuts, None))):
        while joined and (kept := _standing_for_both(joined[-1], stretch, at_a_point if is_whole else None)):
            stretch = kept._replace(low=joined.pop().low, high=stretch.high)
        joined.append(stretch)
    return [stretch for stretch in joined if stretch.result is not None]


def _standing_for_both(
    one: Stretch, other: Stretch, at_a_point: Callable[[Any, Formula], object] | None
) -> Stretch | None:
    if one.result == other.result:
        return one
    for single, kept in ((one, other), (other, one)) if at_a_point and one.result and other.result else ():
        if at_a_point and single.low is not None and single.low == single.high and kept.low != kept.high:
            with suppress(*REFUSALS):
                if at_a_point(single.result, single.low) == at_a_point(kept.result, single.low):
                    return kept
    return None


def _between(low: Formula | None, high: Formula | None, is_whole: bool, outer: Witness) -> Formula:
    ends = (None if end is None else outer.number(end) for end in (low, high))
    first, last = (None if end is None else Fraction(end.p, end.q) for end in ends)
    if first is None:
        return to_sympy(math.floor(last or 0) - (1 if is_whole else _SHARE))
    if last is None:
        return to_sympy(math.ceil(first) + (2 if is_whole else _SHARE))
    point = first + (last - first) * _SHARE
    if is_whole:
        return to_sympy(math.floor(point))
    short = point.limit_denominator(1000)
    return to_sympy(short if abs(short - point) * 100 < last - first else point)


def _whole_cuts(zero: Formula, outer: Witness) -> tuple[Formula, ...]:
    """The first whole number from the zero on, and the first after it."""
    if not zero.is_Integer and not zero.free_symbols:
        return sympy.ceiling(zero), sympy.floor(zero) + 1
    if not zero.is_Integer and not (
        zero.free_symbols <= outer.whole and zero.is_polynomial() and zero.as_poly().domain.is_ZZ
    ):
        raise Beyond("the limits of this sum are no whole numbers. Put numbers in for its symbols.")
    return zero, zero + 1


def zeros(formula: Formula, x: Formula, witness: Witness | None) -> Iterator[Formula]:
    """Each x where the formula may change its sign. Without a witness, some may not be real."""
    if x not in formula.free_symbols or isinstance(formula, sympy.exp):
        return
    if line := _as_line(formula):
        yield to_sympy(-line[2] / line[1])
    elif formula.is_Mul:
        for factor in formula.args:
            if factor.free_symbols and not factor.has(x):
                _sign(factor, witness)  # the z of z/x must keep its sign too
            yield from zeros(factor, x, witness)
    elif formula.is_Pow:
        yield from zeros(formula.base, x, witness)
    elif formula.is_polynomial(x):
        yield from _polynomial_zeros(sympy.Poly(formula, x), x, witness)
    elif (top := sympy.together(formula)).is_Mul and any(
        f.is_Pow and f.exp.is_negative and f.has(x) for f in top.args
    ):
        yield from zeros(top, x, witness)
    else:
        yield from _other_zeros(formula, x, witness)


def _sign(formula: Formula, witness: Witness | None) -> int:
    if witness is None and formula.free_symbols:
        return 1
    return (witness or Witness({})).sign(formula)


def _polynomial_zeros(polynomial: Any, x: Formula, witness: Witness | None) -> Iterator[Formula]:
    coefficients = polynomial.all_coeffs()
    while coefficients and not _sign(coefficients[0], witness):
        coefficients.pop(0)
    degree = len(coefficients) - 1
    if degree == 1:
        yield sympy.expand(-coefficients[1] / coefficients[0])
    elif degree > 1 and not any(coefficients[1:-1]):
        power = sympy.expand(-coefficients[-1] / coefficients[0])
        side = _sign(power, witness)
        size = sympy.root(side * power, degree)
        yield from (side * size,) if degree % 2 else (size, -size) if side >= 0 else ()
    elif degree > 1 and (factors := polynomial.factor_list()[1])[0][0].degree() < degree:
        for factor, _ in factors:
            yield from _polynomial_zeros(factor, x, witness)
    elif degree == 2:
        a, b, c = coefficients
        if _sign(discriminant := sympy.expand(b**2 - 4 * a * c), witness) >= 0:
            yield from ((-b + side * sympy.sqrt(discriminant)) / (2 * a) for side in (1, -1))
    elif degree > 2:
        raise _unsolved()


def _other_zeros(formula: Formula, x: Formula, witness: Witness | None) -> Iterator[Formula]:
    """Solve for the one root, exponential, logarithm, erf or arctan in the formula, and then undo that."""
    powers = (power for power in formula.atoms(sympy.Pow) if not power.exp.is_Integer)
    inner = sorted(
        (part for part in (*powers, *formula.atoms(sympy.Function)) if part.has(x)), key=sympy.count_ops
    )
    for part in inner:
        if isinstance(part, sympy.log) or (part.is_Pow and not part.exp.has(x)):
            yield from zeros(part.args[0], x, witness)  # where it stops being defined
    whole = sympy.Dummy()
    if not inner or (simpler := formula.xreplace({inner[-1]: whole})).has(x):
        with limited_effort("the ends of a range"):
            without_roots = (
                unrad(formula, x) if all(part.is_Pow and part.exp.is_Rational for part in inner) else None
            )
        if not without_roots or without_roots[1]:
            raise _unsolved()
        yield from zeros(without_roots[0], x, witness)
        return
    part = inner[-1]
    if not (part.is_Pow or isinstance(part, sympy.log | sympy.exp | sympy.erf | sympy.atan)):
        raise _unsolved()
    for value in zeros(simpler, whole, witness):
        if isinstance(part, sympy.log):
            yield from zeros(part.args[0] - sympy.exp(value), x, witness)
        elif isinstance(part, sympy.erf | sympy.atan):
            is_erf = isinstance(part, sympy.erf)
            if _sign((1 if is_erf else sympy.pi / 2) ** 2 - value**2, witness) > 0:
                inverse = sympy.erfinv(value) if is_erf else sympy.sin(value) / sympy.cos(value)
                yield from zeros(part.args[0] - inverse, x, witness)
        elif _sign(value, witness) > 0:
            base, exponent = part.as_base_exp()
            if base.has(x) and exponent.has(x):
                raise _unsolved()
            logarithm = sympy.log(value) if value.free_symbols or value > 1 else -sympy.log(1 / value)
            undone = (
                exponent - logarithm / sympy.log(base) if exponent.has(x) else base - value ** (1 / exponent)
            )
            yield from zeros(undone, x, witness)


def _unsolved() -> Beyond:
    return Beyond(
        "the ends of this range have no closed form. Bound it by lines, quadratics, powers, exp or ln."
    )
