"""The other right answers, where α or b is not unique."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

from exactprob.core.derivation.answers import Answer, Labels, Stated
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, has_symbols, normal
from exactprob.core.expr.nodes import Expr, Sym, number, relation
from exactprob.core.phrase import say
from exactprob.topics.svm.mistakes import as_rows
from exactprob.topics.svm.solving.machine import Machine
from exactprob.topics.svm.terms import B

_ALPHA = Sym("alpha")


def moving_with_bias(derivation: Derivation, machine: Machine, value: Value, slope: int = 1) -> Derivation:
    """Accept what any optimal b gives, for a value that rises (slope 1) or falls (slope −1) with b."""
    if machine.has_one_bias:
        return derivation
    return _Range(partial(_under_extreme_biases, machine, value, slope), B).accepted_by(derivation)


def of_alpha(derivation: Derivation, machine: Machine, row: int) -> Derivation:
    optima = machine.optima
    if optima.another is None or row not in optima.on_margin:
        return derivation
    return _Range(partial(optima.range_of, row), _ALPHA).accepted_by(derivation)


def of_support(derivation: Derivation, machine: Machine) -> Derivation:
    touching = as_rows({*machine.support, *machine.optima.on_margin})
    words = say("svm.all_on_margin", zero=relation(_ALPHA, "=", number(0)))
    return replace(
        derivation,
        accepts=None if machine.optima.another is None else partial(_is_support, machine),
        conventions=partial(list, [Alternative("all-on-margin", touching, words)]),
    )


def of_class(machine: Machine, decision: Value, labels: tuple[str, ...]) -> list[Alternative]:
    """The other verdicts that an optimal b gives a point with this decision value."""
    if machine.has_one_bias:
        return []
    least, greatest = _under_extreme_biases(machine, decision, 1)
    low, own, high = (compare(value, Fraction(0)) for value in (least, decision, greatest))
    winners = (machine.task.sample.winners(side, labels) for side in range(low, high + 1) if side != own)
    return [_also_optimal(Labels(each, labels), B) for each in winners]


@dataclass
class _Range:
    """The values that an answer takes as the quantity `name` runs through its optimal ones."""

    find_ends: Callable[[], tuple[Value, Value]]
    name: Expr

    def accepted_by(self, derivation: Derivation) -> Derivation:
        return replace(derivation, accepts=self.holds, conventions=self.at_the_ends)

    def holds(self, stated: Stated) -> bool:
        if isinstance(stated, tuple) or has_symbols(stated):
            return False
        low, high = self._ends
        return compare(low, stated) <= 0 <= compare(high, stated)

    def at_the_ends(self) -> list[Alternative]:
        """The ends are named too, so that their roundings pass."""
        return [_also_optimal(end, self.name) for end in self._ends]

    @cached_property
    def _ends(self) -> tuple[Value, Value]:
        return self.find_ends()


def _under_extreme_biases(machine: Machine, value: Value, slope: int) -> tuple[Value, Value]:
    at_least, at_most = (normal(value + slope * (end - machine.bias)) for end in machine.bias_range)
    return (at_least, at_most) if slope > 0 else (at_most, at_least)


def _is_support(machine: Machine, stated: Stated) -> bool:
    candidates = {str(row + 1): row for row in (*machine.optima.on_margin, *machine.support)}
    if not isinstance(stated, tuple) or any(str(name) not in candidates for name in stated):
        return False
    return machine.optima.is_support({candidates[str(name)] for name in stated})


def _also_optimal(answer: Answer, name: Expr) -> Alternative:
    return Alternative("other-optimum", answer, say("svm.other_optimum", name=name))
