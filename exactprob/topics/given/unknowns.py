"""Solving for an unknown: write one fact in terms of it, and equate that with the fact's value."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import (
    Div,
    Expr,
    Known,
    Mul,
    Neg,
    Relation,
    Sym,
    number,
    relation,
    rewrite,
    total,
    walk,
)
from exactprob.core.phrase import Phrase, say
from exactprob.topics.given import algebra
from exactprob.topics.given.premises import Premises
from exactprob.topics.given.quantities import Quantity
from exactprob.topics.given.search import Plan, Search, uses
from exactprob.topics.given.writing import Blackboard, Numerals, finished, shown_once, size

_MOST_TRIED = 12  # unknowns, and facts to solve from
_HIGHEST_DEGREE = 8
_EXPLORED_FIRST, _MOST_EXPLORED = 40, 160
_MOST_VISITS = 150_000  # of rewrites, in each round of trying unknowns against facts


@dataclass(frozen=True)
class Solving:
    """The lines up to the equation, which is `line` = `value`; `polynomial` = 0 says the same."""

    unknown: Quantity | None
    symbol: Sym
    blocks: tuple[Block, ...]
    line: Expr
    value: Expr
    polynomial: list[Value]
    is_total: bool
    definition: Expr | None


def candidates(known: Premises, goal: Quantity) -> list[Quantity]:
    """Probabilities worth calling x: single values, alone or under a condition that the facts use."""
    conditions = dict.fromkeys([(), *(fact.given for fact in known.stated if fact.given)])
    found = [goal] if len(goal.event) == 1 and len(goal.event[0].names) == 1 else []
    found += [q for sides in known.linked.values() for needs, _ in sides for q in needs]
    for given in conditions:
        for name, variable in known.scope.variables.items():
            values = known.values(name)
            found += [known.of((value,), given) for value in values[: 1 if variable.is_event else None]]
    return [q for q in dict.fromkeys(found) if q.hit not in (0, q.within) and known.is_determined(q)]


def equation_for(
    known: Premises,
    unknowns: Sequence[Quantity | None],
    symbol: Sym,
    shown: Mapping[Quantity, Expr],
    numerals: Numerals,
) -> Solving | None:
    """The simplest equation for one of the unknowns. None stands for a symbol of the facts themselves."""
    targets = {**{q: shown[q] for q in known.stated}, **dict.fromkeys(known.totals, number(1))}
    search = Search(known, list(targets))
    search.grow(_EXPLORED_FIRST)
    for _ in search.stages(_MOST_EXPLORED):
        for _, _, unknown, target, plan in sorted(
            _plans(search, unknowns, targets, shown), key=lambda p: p[:2]
        ):
            board = Blackboard(known, {q: line for q, line in shown.items() if q is not target}, numerals)
            if unknown is not None:
                board.shown.update(dict.fromkeys(known.twins(unknown), symbol))
            board.finish = lambda chain: _collected(chain, symbol, numerals)
            chain = board.work_out(plan, target)
            top, _ = algebra.coefficients(evaluate(chain.last) - evaluate(targets[target]), evaluate(symbol))
            if len(top) == 2 or (2 < len(top) <= _HIGHEST_DEGREE + 1 and not any(map(has_symbols, top))):
                is_total = target in known.totals
                if is_total:
                    chain = replace(chain, start=chain.steps[0].expr, steps=chain.steps[1:])
                blocks = (*board.blocks, replace(chain, with_decimal=False))
                named = [twin.term for twin in known.twins(unknown)] if unknown else []
                definition = Relation((symbol, *named), ("=",) * len(named)) if named else None
                return Solving(
                    unknown, symbol, blocks, chain.last, targets[target], top, is_total, definition
                )
    return None


def _plans(
    search: Search,
    unknowns: Sequence[Quantity | None],
    targets: Mapping[Quantity, Expr],
    shown: Mapping[Quantity, Expr],
) -> Iterator[tuple[int, bool, Quantity | None, Quantity, Plan]]:
    # A fact about one variable alone is rarely the one that gives the unknown away.
    likely = sorted(targets, key=lambda q: len({n for p in (*q.event, *q.given) for n in p.names}) == 1)
    likely = list(dict.fromkeys([*likely[:_MOST_TRIED], *search.known.totals]))
    visits = 0
    for rank, unknown in enumerate(unknowns[:_MOST_TRIED]):
        named = search.known.twins(unknown) if unknown else []
        for target in likely:
            visits += len(search.edges)
            if visits > _MOST_VISITS:
                return
            plan = search.cheapest({*shown, *named} - {target})
            if target in plan and (not named or uses(plan, target).keys() & named):
                yield (
                    plan[target][0] + 15 * bool(target.given) - 4 * (target in search.known.totals),
                    rank > 0,
                    unknown,
                    target,
                    plan,
                )


def _collected(chain: Chain, symbol: Sym, numerals: Numerals) -> Chain:
    """End a line in the unknown by collecting its powers."""
    value = evaluate(chain.last)
    if not has_symbols(value):
        return finished(chain, numerals)
    top, bottom = algebra.coefficients(value, evaluate(symbol))
    if len(bottom) > 1 or len(top) > 3 or size(chain.last) == 1 or any(map(has_symbols, top)):
        return chain
    return chain.then(polynomial(top, symbol, numerals))


def polynomial(
    highest_first: Sequence[Value], symbol: Sym, numerals: Numerals, descending: bool = False
) -> Expr:
    """Unless `descending`, with a positive term first."""
    terms: list[Expr] = []
    for power, factor in enumerate(reversed(highest_first)):
        if factor != 0:
            negative = isinstance(factor, Fraction) and factor < 0
            amount, base = -factor if negative else factor, symbol if power == 1 else symbol**power
            term = (
                numerals(amount)
                if not power
                else base
                if amount == 1
                else Mul((numerals(amount), base), True)
            )
            terms.append(Neg(term) if negative else term)
    terms.reverse()
    return total(sorted(terms, key=lambda term: isinstance(term, Neg) and not descending))


def solved(
    solving: Solving, roots: Sequence[Value], numerals: Numerals, world: World | None = None
) -> list[Block]:
    """From "let x" to the `roots` that fit the facts. With one root, the last block is its chain.

    The lines are checked at the first root; with several roots, `world` is the one that belongs to it.
    """
    symbol, unknown = solving.symbol, solving.unknown
    opening = [Note(say("given.let", definition=solving.definition))] if solving.definition else []
    demand = say("given.adds_to_one") if solving.is_total else say("given.must_equal", value=solving.value)
    blocks: list[Block] = [*opening, *solving.blocks]
    if len(solving.polynomial) == 2:
        blocks += _linear_root(solving, demand, numerals)
    else:
        blocks.append(Note(_roots_in_words(solving, demand, roots, numerals)))
        if len(roots) == 1:
            blocks.append(
                finished(Chain(unknown.term if unknown else symbol).then(numerals(roots[0])), numerals)
            )

    def valued(node: Expr) -> Expr | None:
        if isinstance(node, Prob):
            return Known(node, world.value(node)) if world else node
        return Known(symbol, roots[0]) if node == symbol else None

    def checkable(chain: Chain) -> Chain:
        steps = tuple(replace(step, expr=rewrite(step.expr, valued)) for step in chain.steps)
        return replace(chain, start=rewrite(chain.start, valued), steps=steps, recalled=chain is blocks[-1])

    return shown_once([checkable(block) if isinstance(block, Chain) else block for block in blocks])


def _roots_in_words(solving: Solving, demand: Phrase, roots: Sequence[Value], numerals: Numerals) -> Phrase:
    factors = solving.polynomial
    fitting = tuple(relation(solving.symbol, "=", numerals(root)) for root in roots)
    if len(factors) > 3:  # multiplying 1 − (1 − x)³ out would only hide the way to its root
        return say("given.higher_roots", demand=demand, fitting=fitting)
    scale = Fraction(math.lcm(*(f.denominator for f in factors)), math.gcd(*(f.numerator for f in factors)))
    scale = (
        1 / factors[0] if numerals.decimals and abs(factors[0]) == 1 else scale if factors[0] > 0 else -scale
    )
    left = polynomial([factor * scale for factor in factors], solving.symbol, numerals, descending=True)
    every = algebra.rational_roots(factors)
    return say(
        "given.fitting_roots"
        if every is None
        else "given.some_roots"
        if len(every) > len(roots)
        else "given.all_roots",
        demand=demand,
        equation=relation(left, "=", number(0)),
        every=tuple(map(numerals, every or ())),
        fitting=fitting,
    )


def _linear_root(solving: Solving, demand: Phrase, numerals: Numerals) -> list[Block]:
    """x = (value − offset) / slope, with both halves positive where they can be."""
    x, line, value = evaluate(solving.symbol), solving.line, solving.value
    chain = Chain(solving.unknown.term if solving.unknown else solving.symbol)
    top, bottom = algebra.coefficients(evaluate(line), x)
    if len(bottom) > 1 or len(top) != 2 or solving.symbol in walk(value):
        slope, offset = solving.polynomial
        if isinstance(line, Div):  # multiply it out as a student would
            top, bottom = algebra.coefficients(evaluate(line.top - value * line.bottom), x)
            slope, offset = top if (len(top), len(bottom)) == (2, 1) else (slope, offset)
        slope, rest = (-slope, offset) if isinstance(slope, Fraction) and slope < 0 else (slope, -offset)
        equation = relation(polynomial([slope, Fraction(0)], solving.symbol, numerals), "=", numerals(rest))
        note, difference = say("given.multiplied_out", demand=demand, equation=equation), numerals(rest)
    else:
        note, (slope, offset) = say("given.linear", demand=demand), top
        if isinstance(slope, Fraction) and slope < 0:
            slope, difference = -slope, numerals(offset) - value
        elif isinstance(offset, Fraction) and offset <= 0:
            difference = value + numerals(-offset) if offset else value
        else:
            difference = value - numerals(offset)
    if has_symbols(slope):
        note = say("given.provided", start=note, condition=relation(numerals(slope), "≠", number(0)))
    return [
        Note(note),
        finished(chain.then(difference if slope == 1 else difference / numerals(slope)), numerals),
    ]
