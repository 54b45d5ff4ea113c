"""Splits the facts into cases that between them hold every table that fits. As a rule there is one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exactprob.core.errors import NotChecked
from exactprob.core.exact.numbers import Value
from exactprob.topics.given.checking.means import Mean
from exactprob.topics.given.checking.outcomes import Outcomes
from exactprob.topics.given.checking.system import Demands, System
from exactprob.topics.given.solving.families import MOST_CELLS_WITH_UNKNOWN
from exactprob.topics.shared.facts import Facts

Symbols = Mapping[str, Value]


def demands_of(facts: Facts) -> Demands:
    outcomes = Outcomes(facts.scope.variables)
    means = (Mean.of(outcomes, equation.terms[0] - equation.terms[1]) for equation in facts.equations)
    return Demands(outcomes, tuple(means), facts.independences)


def cases_of(demands: Demands, point: Mapping[str, Fraction]) -> list[System]:
    """The cases, of which a contradiction has none. Formulas get their signs from the `point`."""
    rational = tuple(mean for mean in demands.zero_means if mean.is_rational)
    if len(rational) == len(demands.zero_means):
        return _in_numbers(demands, {})
    from exactprob.topics.given import algebra

    plain = System(replace(demands, zero_means=rational))
    if plain.is_contradictory:
        return []
    values = [value for mean in demands.zero_means for value, _ in mean.values]
    general = System(demands, algebra.rational_functions(values), plain.zeros)
    if not general.is_contradictory:
        try:
            general.use_signs(algebra.SignsAt(point))
        except ZeroDivisionError:
            raise NotChecked("the values, since those tried for the symbols are special") from None
        return [] if general.is_contradictory else [general]
    symbol = algebra.only_symbol(values)
    if symbol is None:
        raise NotChecked("for which values of their symbols the facts allow the answer")
    roots = algebra.special_values(general.divisors, symbol)
    return [case for root in roots for case in _at_root(demands, symbol, root, {str(symbol): root})]


def _in_numbers(demands: Demands, symbols: Symbols) -> list[System]:
    system = System(demands, symbols=symbols)
    if system.is_contradictory:
        return []
    is_small = len(demands.outcomes.all) <= MOST_CELLS_WITH_UNKNOWN
    return next(_splits(system), [system]) if is_small else [system]


def _splits(system: System) -> Iterator[list[System]]:
    """Call the share of a block x. If the facts fail for x in general, they hold only at some roots."""
    for group in system.unresolved:
        if not system.must_occur(group.context):
            continue
        from exactprob.topics.given import algebra

        block, x = next(block for block in group.parts[0] if block not in group.used), algebra.new_unknown()
        share = Mean(((Fraction(1), block), (Fraction(0), group.context - block)), group.context)
        demands = system.demands.with_zero(share.minus(x))
        trial = System(demands, algebra.rational_functions([x]), system.zeros)
        if trial.is_contradictory:
            roots = filter(algebra.is_probability, algebra.special_values(trial.divisors, x))
            yield [case for root in roots for case in _at_root(demands, x, root, system.symbols)]


def _at_root(demands: Demands, symbol: Value, root: Value, symbols: Symbols) -> list[System]:
    from exactprob.topics.given import algebra

    try:
        if isinstance(root, Fraction):
            means = (m.changed(partial(algebra.at, symbol=symbol, number=root)) for m in demands.zero_means)
            return _in_numbers(replace(demands, zero_means=tuple(means)), symbols)
        system = System(demands, algebra.field_at(symbol, root), symbols=symbols)
    except ZeroDivisionError:  # a fact has no value there
        return []
    return [] if system.is_contradictory else [system]
