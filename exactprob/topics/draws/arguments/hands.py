"""Straights and flushes: choose a set of different values, then a suit for each."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import combinations

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Aggregate, Var, both, conjuncts, variables_in
from exactprob.core.expr.nodes import Expr, SetOf, label, number
from exactprob.core.expr.outcomes import holds
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws.arguments.argument import Argument, Case, choose, equals, with_formula
from exactprob.topics.draws.urn import Urn
from exactprob.topics.draws.world import DrawWorld

_MOST_VALUES = 16
_SETS_LISTED = 10
_SETS_TRIED = 3000


def values_then_suits(case: Case) -> Argument | None:
    """Sets of values times ways to choose suits, for a hand whose values must all differ."""
    urn = case.urn
    sizes = [len(variable.values or ()) for variable in urn.variables]
    is_deck = len(sizes) == 2 and urn.total == len(urn.items) == math.prod(sizes)
    if case.world.replace or not is_deck or max(sizes) > _MOST_VALUES:
        return None
    value, suit = sorted(urn.variables, key=lambda variable: -len(variable.values or ()))
    parts: dict[frozenset[str], list[Expr]] = {}
    for part in conjuncts(case.term.event):
        parts.setdefault(frozenset(var.name for var in variables_in(part)), []).append(part)
    on_values, on_suits = (both(*parts.pop(frozenset((each.name,)), ())) for each in (value, suit))
    n, values = case.times, max(sizes)
    if parts or n > values or not variables_in(on_values):
        return None
    of_values, of_suits = DrawWorld(_one_of_each(value), n, False), DrawWorld(_one_of_each(suit), n, True)
    # One suit holds each value once, so a flush has different values too.
    different = equals(Aggregate("distinct", Var.of(value)), n)
    one_suit = equals(Aggregate("distinct", Var.of(suit)), 1)
    if not (_implies(case.world, on_values, different) or _implies(of_suits, on_suits, one_suit)):
        return None
    sets, suited = int(of_values.probability(on_values) * math.comb(values, n)), int(of_suits.size(on_suits))
    if not sets or not suited:
        return None
    case.require_counting()
    argument = _sets_times_suits(case, value, suit, sets, suited)
    if not sets <= _SETS_LISTED < math.comb(values, n) <= _SETS_TRIED:
        return argument
    return replace(argument, before=(*argument.before, _listing(value, n, on_values, sets)))


def _sets_times_suits(case: Case, value: Variable, suit: Variable, sets: int, suited: int) -> Argument:
    n, values, suits = case.times, len(value.values or ()), len(suit.values or ())
    note = say(
        "draws.values_then_suits",
        times=n,
        things=case.things,
        values=case.world.game.attribute(value).many,
        suits=case.world.game.attribute(suit).many,
        sets=_counted(sets, math.comb(values, n)),
        every=choose(values, n),
        ways=_counted(suited, suits**n),
        suited=number(suits) ** n,
    )
    ways = _factor(sets, choose(values, n), math.comb(values, n)) * _factor(
        suited, number(suits) ** n, suits**n
    )
    formula = ways / choose(case.urn.total, n)
    chain = with_formula(case, Chain(case.term), [formula], False, say("draws.sets_times_ways"))
    return Argument(chain, (Note(note),))


def _listing(value: Variable, size: int, event: Expr, count: int) -> Note:
    every = combinations(value.values or (), size)
    sets = (each for each in every if holds(event, [{value.name: text} for text in each]))
    found = list(sets)
    places = [[(value.values or ()).index(text) for text in each] for each in found]
    if count > 3 and places == [
        list(range(start, start + size)) for start in range(places[0][0], places[0][0] + count)
    ]:
        return Note(say("draws.sets_from_to", first=_shown(found[0]), last=_shown(found[-1])))
    return Note(say("draws.these_sets", count=count, sets=tuple(map(_shown, found))))


def _shown(values: tuple[str, ...]) -> Expr:
    return SetOf(tuple(map(label, values)))


def _one_of_each(variable: Variable) -> Urn:
    items = tuple({variable.name: value} for value in variable.values or ())
    return Urn("items", (variable,), items, (1,) * len(items), is_counted=True)


def _implies(world: DrawWorld, event: Expr, other: Expr) -> bool:
    return world.probability(both(event, other)) == world.probability(event)


def _counted(count: int, every: int) -> Phrase:
    if count == every:
        return say("draws.all_of")
    return (
        say("draws.all_but", count=every - count) if 2 * count > every else say("draws.some_of", count=count)
    )


def _factor(count: int, formula: Expr, every: int) -> Expr:
    """A count as a textbook writes it: 4⁵, 4⁵ − 4 or 9."""
    if count == every:
        return formula
    return formula - (every - count) if 2 * count > every else number(count)
