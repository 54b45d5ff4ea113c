"""smallest(n, P(…) > 1/2) in any model: the search for the least whole number that meets a condition."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exactprob.core.derivation.answers import is_number
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.derivation.sweep import Sweep
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, compare, has_symbols, is_symbolic
from exactprob.core.expr.evaluate import evaluate, related
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Sym
from exactprob.core.expr.symbols import Least
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Words, say
from exactprob.topics.shared.query import Query
from exactprob.topics.shared.smallest_working import Found, as_power, written_out
from exactprob.topics.shared.solver import derive as derive_part
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording

LARGEST = 10_000
MOST_WORKED_OUT = 200  # values, where each needs a calculation of its own and none can be skipped


def wording(wording: Wording, query: Ask) -> Words:
    assert isinstance(query, Least)
    (left, right), (sign,) = query.condition.terms, query.condition.signs
    if isinstance(left, Prob) and left.given is None and not holds_a(right, Prob, Ask):
        clause = wording.clause(left.event)
        if wording.is_plain(clause) and not wording.has_names(left):
            bound = say(f"shared.smallest_phrases.{sign}", value=right)
            return say("shared.smallest_phrases.in_words", symbol=query.unknown, bound=bound, event=clause)
    return say("shared.smallest_phrases.question", symbol=query.unknown, condition=query.condition)


def derive(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    assert isinstance(query, Least)
    topic.refuse_method(method)
    _require_a_reachable_bound(query)
    sweep = Sweep(topic.world, query)
    sides = [side for side in query.condition.terms if holds_a(side, Prob, Ask, Sym)]
    general = {side: found for side in sides if (found := _in_general(topic, side))}
    formulas = {side: found.answer for side, found in general.items() if is_number(found.answer)}
    _require_the_symbol(query, [formulas.get(side) for side in sides])
    power = as_power(query, formulas.get(query.condition.terms[0]))
    for side, formula in formulas.items():
        if power or not is_symbolic(formula) or _is_rational(formula):
            sweep.formulas[side] = as_expr(formula)
    is_monotone = power is not None or sweep.is_monotone(0, 1, 2)
    limit = LARGEST if is_monotone or all(side in sweep.formulas for side in sides) else MOST_WORKED_OUT
    n = _by_halving(sweep) if is_monotone else next(filter(sweep.holds, range(limit + 1)), None)
    if n is None:
        raise InputError(
            f"no whole number {query.unknown.name} up to {limit:,}, the limit, meets the condition. "
            "Check its sign and its bound."
        )
    derivation = written_out(topic, Found(sweep, n, general, is_monotone, power))
    return replace(derivation, mistakes=partial(_mistakes, query.unknown, n))


def _in_general(topic: Topic, side: Expr) -> Derivation | None:
    """The side worked out as a formula in the symbol, if it has one."""
    found = None
    with suppress(InputError):  # a fault other than the symbol shows again once it has a value
        found = derive_part(topic, side)
    if found is not None and not is_number(found.answer):
        raise InputError(
            "smallest compares numbers, and this has no single one. Ask for it on its own to see why."
        )
    return found


def _require_a_reachable_bound(query: Least) -> None:
    (left, right), (sign,) = query.condition.terms, query.condition.signs
    if isinstance(left, Prob) and not holds_a(right, Prob, Ask, Sym):
        with suppress(ZeroDivisionError):
            bound = evaluate(right)
            is_inside = related(Fraction(0), "<", bound) and related(bound, "<", Fraction(1))
            if not is_inside and not any(related(Fraction(end), sign, bound) for end in (0, 1)):
                raise InputError(
                    "no probability meets this condition. Write a bound between 0 and 1, such as 0.95."
                )


def _require_the_symbol(query: Least, formulas: list[Value | None]) -> None:
    name = query.unknown.name
    found = {
        str(each) for formula in formulas if formula and has_symbols(formula) for each in formula.free_symbols
    }
    if others := sorted(found - {name}):
        raise InputError(f"the condition also depends on {', '.join(others)}. Put a number in its place.")
    if None not in formulas and not found:
        raise InputError(f"the condition does not depend on {name}. Use {name} in it, or in the model.")


def _is_rational(formula: Value) -> bool:
    from exactprob.core.exact import symbolic

    return bool(symbolic.to_sympy(formula).is_rational_function())


def _by_halving(sweep: Sweep) -> int | None:
    """Double until the condition holds or the problem ends, then halve the gap. Stop if it moves the wrong way."""

    def is_reached(n: int) -> bool:
        return sweep.holds(n) or not sweep.exists(n)

    left, away = sweep.query.condition.terms[0], -1 if sweep.query.condition.signs[0] in ">≥" else 1
    low = next(filter(sweep.exists, range(LARGEST + 1)), LARGEST)
    high = low
    while not is_reached(high) and high < LARGEST:
        before, low, high = high, high + 1, min(2 * high + 1, LARGEST)
        if sweep.exists(high) and compare(sweep.value(left, high), sweep.value(left, before)) == away:
            return None
    n = bisect_left(range(high + 1), True, low, high, key=is_reached)
    return n if sweep.holds(n) else None


def _mistakes(symbol: Sym, n: int) -> Iterator[Alternative]:
    if n:
        yield Alternative(
            "one-too-few", Fraction(n - 1), say("shared.smallest_phrases.one_too_few", symbol=symbol)
        )


SMALLEST = Query("smallest", "least", derive, wording)
