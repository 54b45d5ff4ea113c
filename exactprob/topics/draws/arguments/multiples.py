"""Multiples in a long range of numbers: ⌊2023/5⌋ of them, and inclusion–exclusion for several divisors."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import OMEGA, Alias, And, Not, Or, Prob, Size, Var, both
from exactprob.core.expr.nodes import Add, Call, Expr, Neg, number, total
from exactprob.core.expr.walking import children, walk
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.argument import Argument
from exactprob.topics.draws.engine.compiled import compiled
from exactprob.topics.draws.remainders import as_remainder
from exactprob.topics.draws.world import DrawWorld

_LISTED = 24  # numbers; among so few, the multiples are simply listed
_MOST_DIVISORS = 4


def by_multiples(world: DrawWorld, term: Prob) -> Argument | None:
    """Favourable over possible outcomes, for one number and events that only say what divides it."""
    tests = list(dict.fromkeys(_tests(both(term.event, term.given))))
    if len(tests) > _MOST_DIVISORS or not all(map(_divisor, tests)) or not (span := _span(world)):
        return None
    if world.conditional(term.event, term.given) in (0, 1):
        return None
    joint, condition = both(term.event, term.given), term.given or OMEGA
    line = _by_overlaps(joint, tests) / _by_overlaps(condition, tests)
    board = Blackboard(world, results={Size(OMEGA): number(len(span))})
    for size in dict.fromkeys(node for node in walk(line, stop=(Size,)) if isinstance(node, Size)):
        if size.event != OMEGA:
            divisor = math.lcm(*map(_divisor, _tests(size.event)))
            reason = say("draws.multiples_of", divisor=divisor)
            board.work_out(Chain(size).then(_multiples(span, divisor), reason))
    is_sieve = any(isinstance(side, Add) and len(side.terms) > 2 for side in children(line))
    chain = Chain(term).then(line, say("draws.inclusion_exclusion" if is_sieve else "draws.counted"))
    favourable, possible = (number(world.size(event)) for event in (joint, condition))
    return Argument(board.put_in(chain, None).then(favourable / possible), tuple(board.blocks))


def _span(world: DrawWorld) -> range | None:
    """The numbers, if one is drawn from a long unbroken range."""
    urn = world.urn
    if world.times > 1 or world.game.kind not in ("die", "number") or urn.total <= _LISTED:
        return None
    values = [value for value in urn.column(Var.of(urn.variables[0])) if isinstance(value, int)]
    span = range(min(values, default=0), max(values, default=0) + 1)
    return span if len(span) == len(set(values)) == urn.total else None


def _tests(event: Expr) -> Iterator[Expr]:
    """The events that "and", "or" and "not" join. One on a single divisor keeps its name."""
    if isinstance(event, And | Or | Not | Alias) and not as_remainder(event):
        for part in children(event):
            yield from _tests(part)
    else:
        yield event


def _divisor(test: Expr) -> int:
    """0 unless the test asks whether the number is a multiple of something."""
    remainder = as_remainder(test)
    return remainder.divisor if remainder and isinstance(remainder.term, Var) and not remainder.rest else 0


def _by_overlaps(event: Expr, tests: Sequence[Expr]) -> Expr:
    """The event's size, from those of the sets in which several tests all hold."""
    occurs = compiled(event, {test: place for place, test in enumerate(tests)})
    terms: list[Expr] = []
    for group in _subsets(tests):
        factor = sum(
            (-1) ** (len(group) - len(passed)) * bool(occurs([test in passed for test in tests]))
            for passed in _subsets(group)
        )
        size: Expr = Size(both(*group) if group else OMEGA)
        size = size if abs(factor) == 1 else abs(factor) * size
        terms += [size if factor > 0 else Neg(size)] if factor else []
    return total(terms)


def _subsets(tests: Sequence[Expr]) -> Iterator[tuple[Expr, ...]]:
    return (group for size in range(len(tests) + 1) for group in combinations(tests, size))


def _multiples(span: range, divisor: int) -> Expr:
    def up_to(last: int) -> Expr:
        return Call("floor", (number(last) / divisor,))

    if span[0] in (0, 1):
        return up_to(span[-1]) if span[0] else up_to(span[-1]) + 1
    return up_to(span[-1]) - up_to(span[0] - 1)
