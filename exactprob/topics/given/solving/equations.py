"""Facts as linear equations on the cells: P(E | G) = v is P(E, G) − v P(G) = 0, together with P(G) > 0."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core.errors import InputError, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Add, Div, Expr, Mul, Neg, product
from exactprob.core.verification.law_check import has_probabilities
from exactprob.topics.given.solving.space import Space
from exactprob.topics.shared.facts import Chance, Fact, Independence, Link

# A random variable, as values with the events on which it takes them. It is 0 elsewhere.
Weights = Sequence[tuple[Value, int]]


@dataclass(frozen=True)
class Equation:
    """Σ factor × P(event | given) = 0, with events as masks."""

    terms: tuple[tuple[Value, int], ...]
    given: int
    is_chance: bool = False

    @staticmethod
    def of_chance(event: int, given: int, value: Value) -> Equation:
        return Equation(((Fraction(1), event), (-value, given)), given, is_chance=True)

    @property
    def chance(self) -> Value:
        return -self.terms[1][0]

    @property
    def is_rational(self) -> bool:
        return are_rational(self.terms)

    def with_factors(self, change: Callable[[Value], Value]) -> Equation:
        return replace(self, terms=tuple((change(factor), mask) for factor, mask in self.terms))


def are_rational(weights: Weights) -> bool:
    return all(isinstance(weight, Fraction) for weight, _ in weights)


def equation(space: Space, fact: Chance | Link) -> Equation:
    if isinstance(fact, Chance):
        return Equation.of_chance(space.mask(fact.term.event), space.mask(fact.term.given), fact.value)
    try:
        linear = weighted(space, fact.left - fact.right)
    except ZeroDivisionError:
        raise InputError(f"fact {quoted(fact.text)} divides by 0. Correct the number.") from None
    if linear is None:
        raise InputError(
            f"fact {quoted(fact.text)} is beyond the method, which needs sums of multiples of probabilities "
            "with one condition. Multiply it out, or state an independence as independent(A, B)."
        )
    return Equation(*linear)


def weighted(space: Space, expr: Expr) -> tuple[tuple[tuple[Value, int], ...], int] | None:
    """A sum of multiples of probabilities with one condition, as weighted events and that condition."""
    linear = _linear(expr)
    conditions = {space.mask(term.given) for _, term in linear or () if term}
    if linear is None or len(conditions) > 1:
        return None
    return tuple((f, space.mask(term.event if term else None)) for f, term in linear), conditions.pop()


def _linear(expr: Expr, factor: Value = Fraction(1)) -> list[tuple[Value, Prob | None]] | None:
    """The multiple of each probability, and of None for a constant. None if the expression is not linear."""
    if not has_probabilities(expr):
        return [(factor * evaluate(expr), None)]
    match expr:
        case Prob():
            return [(factor, expr)]
        case Neg(inner):
            return _linear(inner, -factor)
        case Div(top, bottom) if not has_probabilities(bottom):
            return _linear(top, factor / evaluate(bottom))
        case Mul(factors) if sum(map(has_probabilities, factors)) == 1:
            constant = evaluate(product(f for f in factors if not has_probabilities(f)))
            return _linear(next(filter(has_probabilities, factors)), factor * constant)
        case Add(terms):
            parts = [_linear(term, factor) for term in terms]
            return None if None in parts else [term for part in parts for term in part or ()]
    return None


def split(space: Space, facts: Iterable[Fact]) -> tuple[list[Equation], list[Independence]]:
    """The facts that are linear, and those that are not."""
    listed = list(facts)
    equations = [equation(space, fact) for fact in listed if not isinstance(fact, Independence)]
    return equations, [fact for fact in listed if isinstance(fact, Independence)]


def factors_of(equations: Iterable[Equation]) -> list[Value]:
    return [factor for stated in equations for factor, _ in stated.terms]


def symbols_in(equations: Iterable[Equation]) -> list[str]:
    formulas = filter(has_symbols, factors_of(equations))
    return sorted({str(symbol) for formula in formulas for symbol in formula.free_symbols})
