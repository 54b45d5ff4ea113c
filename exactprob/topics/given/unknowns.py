"""Solving for an unknown: write one fact in terms of it, and equate that with the fact's value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.blocks import Block, Chain, Note
from exactprob.core.evaluate import evaluate
from exactprob.core.expr import Expr, Mul, Neg, Sym, number, relation, total
from exactprob.core.numbers import Value
from exactprob.core.phrase import say
from exactprob.core.values import has_symbols, normal
from exactprob.topics.given import algebra
from exactprob.topics.given.premises import Premises
from exactprob.topics.given.quantities import Quantity
from exactprob.topics.given.search import Plan, Search, uses
from exactprob.topics.given.writing import Blackboard, Numerals, finished

_MOST_TRIED = 12  # unknowns, and facts to solve from
_HIGHEST_DEGREE = 8


@dataclass(frozen=True)
class Solving:
    """The lines up to the equation, which is `line` = `value`; `polynomial` = 0 says the same."""

    unknown: Quantity | None
    symbol: Sym
    blocks: tuple[Block, ...]
    line: Expr
    value: Expr
    polynomial: list[Value]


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
    for _ in search.stages():
        for _, _, unknown, target, plan in sorted(
            _plans(search, unknowns, targets, shown), key=lambda p: p[:2]
        ):
            board = Blackboard(known, {q: line for q, line in shown.items() if q is not target}, numerals)
            if unknown is not None:
                board.shown[unknown] = symbol
            board.finish = lambda chain: _collected(chain, symbol, numerals)
            chain = board.work_out(plan, target)
            top, _ = algebra.coefficients(evaluate(chain.last) - evaluate(targets[target]), evaluate(symbol))
            if len(top) == 2 or (2 < len(top) <= _HIGHEST_DEGREE + 1 and not any(map(has_symbols, top))):
                return Solving(unknown, symbol, (*board.blocks, chain), chain.last, targets[target], top)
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
    for rank, unknown in enumerate(unknowns[:_MOST_TRIED]):
        for target in likely:
            plan = search.cheapest({q for q in (*shown, unknown) if q is not None and q is not target})
            if target in plan and (unknown is None or unknown in uses(plan, target)):
                yield plan[target][0] + 4 * bool(target.given), rank > 0, unknown, target, plan


def _collected(chain: Chain, symbol: Sym, numerals: Numerals) -> Chain:
    """End a line in the unknown by collecting its powers."""
    value = evaluate(chain.last)
    if not has_symbols(value):
        return finished(chain, numerals)
    top, bottom = algebra.coefficients(value, evaluate(symbol))
    if len(bottom) > 1 or len(top) > 3 or any(map(has_symbols, top)):
        return chain
    return chain.then(polynomial(top, symbol, numerals))


def polynomial(highest_first: Sequence[Value], symbol: Sym, numerals: Numerals) -> Expr:
    terms: list[Expr] = []
    for power, factor in enumerate(reversed(highest_first)):
        if factor != 0:
            negative = isinstance(factor, Fraction) and factor < 0
            size, base = -factor if negative else factor, symbol if power == 1 else symbol**power
            term = numerals(size) if not power else base if size == 1 else Mul((numerals(size), base), True)
            terms.append(Neg(term) if negative else term)
    return total(sorted(terms, key=lambda term: isinstance(term, Neg)))


def solved(solving: Solving, roots: Sequence[Value], numerals: Numerals) -> list[Block]:
    """From "let x" to the `roots` that fit the facts. With one root, the last block is its chain."""
    symbol, unknown = solving.symbol, solving.unknown
    opening = [Note(say("given.let", definition=relation(symbol, "=", unknown.term)))] if unknown else []
    equation = relation(solving.line, "=", solving.value)
    blocks: list[Block] = [*opening, *solving.blocks]
    if len(solving.polynomial) == 2:
        return [*blocks, Note(say("given.equate", equation=equation)), _linear_root(solving, numerals)]
    every = algebra.rational_roots(solving.polynomial)
    fitting = tuple(relation(symbol, "=", numerals(root)) for root in roots)
    if every is None:
        words = say("given.fitting_roots", equation=equation, fitting=fitting)
    elif len(every) == len(roots):
        words = say("given.all_roots", equation=equation, fitting=fitting)
    else:
        words = say("given.some_roots", equation=equation, every=tuple(map(numerals, every)), fitting=fitting)
    blocks.append(Note(words))
    if len(roots) == 1 and unknown:
        blocks.append(finished(Chain(unknown.term).then(numerals(roots[0])), numerals))
    return blocks


def _linear_root(solving: Solving, numerals: Numerals) -> Chain:
    """x = (value − offset) / slope, with both halves positive where they can be."""
    x = evaluate(solving.symbol)
    top, bottom = algebra.coefficients(evaluate(solving.line), x)
    chain = Chain(solving.unknown.term).then(solving.symbol) if solving.unknown else Chain(solving.symbol)
    if len(bottom) > 1 or len(top) != 2 or len(algebra.coefficients(evaluate(solving.value), x)[0]) > 1:
        slope, offset = solving.polynomial
        return finished(chain.then(numerals(normal(-offset / slope))), numerals)
    slope, offset = top
    if isinstance(slope, Fraction) and slope < 0:
        slope, rest = -slope, numerals(offset) - solving.value
    elif isinstance(offset, Fraction) and offset <= 0:
        rest = solving.value + numerals(-offset) if offset else solving.value
    else:
        rest = solving.value - numerals(offset)
    return finished(chain.then(rest if slope == 1 else rest / numerals(slope)), numerals)
