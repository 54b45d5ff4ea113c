"""The problem as it was read: a law with unknowns, a sample, a prior, and the values that the unknowns may take."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import sympy

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import from_sympy, to_sympy
from exactprob.core.exact.values import at_point
from exactprob.core.expr.evaluate import as_fraction, evaluate, is_true
from exactprob.core.expr.nodes import Expr, Relation, Sym, number, relation
from exactprob.core.expr.walking import with_values
from exactprob.topics.shared.named_laws import NamedLaw

Point = Mapping[str, Value]
_RELATIONS = {"<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge}
_SHARE = sympy.Rational(3, 7)  # of the way through a range: a point that is seldom special


@dataclass(frozen=True, eq=False)
class Sampling:
    """`sample` holds the observations as they were written."""

    law: NamedLaw
    unknowns: tuple[Sym, ...]
    sample: tuple[Expr, ...]
    prior: NamedLaw | None

    @cached_property
    def counts(self) -> Counter[Fraction]:
        return Counter(map(as_fraction, self.sample))

    @property
    def size(self) -> int:
        return len(self.sample)

    @property
    def total(self) -> Fraction:
        return sum((value * times for value, times in self.counts.items()), Fraction(0))

    def squares_about(self, centre: Fraction) -> Fraction:
        return sum(((value - centre) ** 2 * times for value, times in self.counts.items()), Fraction(0))

    def covering(self) -> Iterator[Relation]:
        """What puts every observation into the law's support."""
        low, high = self.law.support
        if low is not None:
            yield relation(low, "≤", number(min(self.counts)))
        if high is not None:
            yield relation(high, "≥", number(max(self.counts)))

    def filled(self, nodes: tuple[Expr, ...], values: tuple[Expr, ...]) -> tuple[Expr, ...]:
        """The nodes with these values in place of the unknowns."""
        return tuple(with_values(node, dict(zip(self.unknowns, values, strict=True))) for node in nodes)

    def covers(self, values: tuple[Expr, ...]) -> bool:
        """Whether the law can give the sample with these values. The unknowns themselves pass."""
        rules = (Relation(self.filled(rule.terms, values), rule.signs) for rule in self.covering())
        return values == self.unknowns or all(map(is_true, rules))

    def allowed(self, unknown: Sym, others: Point) -> Any:
        """The sympy interval of the values with which the law exists and can give the sample."""
        symbol, found = sympy.Symbol(unknown.name), sympy.Reals
        required = (rule for _, rule, _ in self.law.requirements() if rule)
        for rule in (*required, *self.covering()):
            left, right = (to_sympy(at_point(evaluate(side), others)) for side in rule.terms)
            if (left - right).free_symbols <= {symbol}:
                found &= sympy.solveset(_RELATIONS[rule.signs[0]](left, right), symbol, sympy.Reals)
        if found is sympy.EmptySet:
            raise InputError(
                f"no value of {unknown.name} can give this sample. Check the model and the sample."
            )
        if not isinstance(found, sympy.Interval):
            raise InputError(
                f"the values that {unknown.name} may take are not one range. Put it into the law more simply."
            )
        return found

    @cached_property
    def ranges(self) -> dict[str, Any]:
        return {unknown.name: self.allowed(unknown, {}) for unknown in self.unknowns}

    @cached_property
    def inside(self) -> dict[str, Value]:
        """Values of the unknowns at which formulas are checked."""
        return {name: between(span.inf, span.sup) for name, span in self.ranges.items()}


def between(low: Any, high: Any) -> Value:
    """A number strictly between two ends, which may be infinite."""
    if low.is_finite and high.is_finite:
        return from_sympy(low + _SHARE * (high - low))
    return from_sympy(low + 2 if low.is_finite else high - 2 if high.is_finite else _SHARE)
