"""The line that gives the value of each term of a sum: as counted, or by its digits where that is long."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.exact.rounding import magnitude
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import (
    Add,
    Big,
    Call,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Rounded,
    number,
    ratio,
    spelled_out,
    total,
)
from exactprob.topics.draws.world import DrawWorld

_LONG_FRACTION = 10**6
_LONG_COUNT = 10**9  # of hands
_LONGEST_ADDED = 10**13
_SHORT_DECIMAL = 10**6
_PLACES, _MOST_PLACES = 4, 8
_CANCELLED = 1000  # a term that is so many times the result


def with_values(world: DrawWorld, chain: Chain, written_out: Expr | None = None) -> Chain:
    """The chain with a line for the values of its last one. `written_out` has the terms of a Σ."""
    line = written_out or chain.last
    terms = line.terms if isinstance(line, Add) else (line,)
    sizes = [term.operand if isinstance(term, Neg) else term for term in terms]
    formulas = [size for size in sizes if not isinstance(size, Num)]
    common = math.lcm(*map(_denominator, formulas))
    if common == 1:
        return chain
    if _reads_as_counts(world, chain.last, common, len(terms)):
        shown = _as_counted(formulas, common)
    else:
        shown = _as_decimals(world, formulas, as_fraction(chain.last)) if len(terms) > 1 else {}
    if not shown:
        return chain
    values = (shown.get(size, size) for size in sizes)
    pairs = zip(terms, values, strict=True)
    return chain.then(total(Neg(value) if isinstance(term, Neg) else value for term, value in pairs))


def _reads_as_counts(world: DrawWorld, line: Expr, common: int, terms: int) -> bool:
    numbers = world.urn.numbers
    if common >= (_LONG_COUNT if terms == 1 else _LONGEST_ADDED):
        return False
    if terms == 1:
        return not numbers.decimals and (common < _LONG_FRACTION or not world.replace)
    return _is_printed_as_fraction(world, as_fraction(line))


def _is_printed_as_fraction(world: DrawWorld, result: Fraction) -> bool:
    """Rounded terms must not lead up to such a result."""
    numbers = world.urn.numbers
    return (
        isinstance(numbers.exact(result), Div) or not numbers.decimals
    ) and result.denominator < _LONG_FRACTION


def _as_counted(formulas: Sequence[Expr], common: int) -> dict[Expr, Expr]:
    values = {formula: as_fraction(formula) for formula in formulas}
    common = math.lcm(common, *(value.denominator for value in values.values()))
    return {formula: ratio(int(value * common), common) for formula, value in values.items()}


def _as_decimals(world: DrawWorld, formulas: Sequence[Expr], result: Fraction) -> dict[Expr, Expr]:
    """In full where they are short, and else to one place more than the result."""
    numbers, values = world.urn.numbers, {formula: as_fraction(formula) for formula in formulas}
    if numbers.decimals and all(_SHORT_DECIMAL % value.denominator == 0 for value in values.values()):
        return {formula: numbers.exact(value) for formula, value in values.items()}
    if result <= 0 or _is_printed_as_fraction(world, result):
        return {}
    places = _PLACES + max(0, -1 - magnitude(result))
    if places > _MOST_PLACES and max(values.values()) > _CANCELLED * result:
        return {}  # the first digits of such terms would say nothing
    return {formula: _to_places(value, places) for formula, value in values.items()}


def _to_places(value: Fraction, places: int) -> Expr:
    return Rounded(value, max(2, places + 1 + magnitude(value))) if value > 0 else number(value)


def _denominator(formula: Expr) -> int:
    """The denominator that multiplying out gives, with nothing cancelled."""
    match formula:
        case Div(Call("factorial"), _) if as_fraction(formula).denominator == 1:
            return 1  # a number of orders
        case Div(top, bottom):
            return _denominator(top) * abs(as_fraction(bottom).numerator)
        case Mul(factors):
            return math.prod(map(_denominator, spelled_out(factors)))
        case Pow(base, Num(exponent)):
            return int(_denominator(base) ** exponent.numerator)
        case Big() | Num():
            return as_fraction(formula).denominator
    return 1
