"""A calculation such as P(A) + P(B), which the facts may determine although they leave its parts open."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from exactprob.core.derivation import laws as rules
from exactprob.core.derivation.blocks import Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, variables_in
from exactprob.core.expr.nodes import Ask, Expr, Known, number, relation, rewrite, walk
from exactprob.core.phrase import say
from exactprob.topics.given import joint
from exactprob.topics.given.cone import combined
from exactprob.topics.given.knowledge import mass, weighted
from exactprob.topics.given.openness import bounded, not_determined
from exactprob.topics.given.working import Working
from exactprob.topics.given.world import FactsWorld
from exactprob.topics.given.writing import finished


def derive(working: Working, query: Expr) -> Derivation | None:
    """None where working out each part on its own gives the right answer."""
    known, terms = working.known, rules.probabilities_in(query)
    parts = [working.quantity(term) for term in terms]
    if (
        len(parts) < 2
        or any(isinstance(node, Ask) for node in walk(query))
        or not all(known.world.is_possible(part.within) for part in parts)
        or all(map(known.is_determined, parts))
    ):
        return None
    with suppress(ZeroDivisionError):
        if len(known.world.families) > 1:
            return _for_each_root(working, query, terms)
        return _from_table(working, query, terms) or _as_a_mean(working, query)
    return None


def _for_each_root(working: Working, query: Expr, terms: list[Prob]) -> Derivation | None:
    known = working.known
    try:
        first, *others = (FactsWorld(known.space, [family]).value(query) for family in known.world.families)
    except NoValue:
        return _as_a_mean(working, query)
    working.each_case(next(q for q in map(working.quantity, terms) if not known.is_determined(q)))
    if not all(same(first, other) for other in others):
        return not_determined(working, query)
    chain = Chain(Known(query, first)).then(working.numerals(first), say("given.either_way"))
    return _answered(working, chain)


def _from_table(working: Working, query: Expr, terms: list[Prob]) -> Derivation | None:
    """Put in the entries of the joint table, and see whether its free ones cancel."""
    known = working.known
    names = joint.connected(known, frozenset(var.name for var in variables_in(query)))
    table = joint.Table.of(known, working.numerals, names)
    if table is None:
        return None
    entries: dict[Expr, Expr] = {}
    for term in terms:
        part = working.quantity(term)
        above = table.added(part.hit)
        entries[term] = above / table.added(part.within) if part.given else above
    line = rewrite(query, entries.get)
    value = evaluate(line)
    if has_symbols(value) and {str(name) for name in value.free_symbols} & {s.name for s in table.symbols}:
        family = known.world.families[0]
        if family.pending or (family.is_numeric and weighted(known.space, query)):
            return None
        shown = Formula(relation(query, "=", line), stated=True)
        return not_determined(working, query, [*table.blocks(), shown])
    working.blocks += table.blocks()
    chain = Chain(Known(query, value)).then(line, say("given.from_table"))
    return _answered(working, chain.then(working.numerals(value)))


def _as_a_mean(working: Working, query: Expr) -> Derivation | None:
    """A sum of multiples of probabilities is the mean of a random variable, and has bounds like one."""
    known, numerals, world = working.known, working.numerals, working.known.world
    linear = weighted(known.space, query)
    if linear is None and _varies(working, query):
        return not_determined(working, query, [Note(say("given.tables_differ"))])
    if linear is None:
        raise InputError(
            "whether the facts determine this calculation is beyond the method, since they leave some of its "
            "probabilities open. Ask for each on its own, or add a fact."
        )
    value: Value | None = world.mean(*linear)
    if value is not None:
        working.blocks.append(Note(say("given.table_not_shown", entries=known.space.size)))
        return _answered(working, Chain(Known(query, value)).then(numerals(value), say("given.computed")))
    if not world.families[0].is_numeric or not all(isinstance(factor, Fraction) for factor, _ in linear[0]):
        return None
    return bounded(working, query, *world.bounds(*linear))


def _varies(working: Working, query: Expr) -> bool:
    """Whether it differs between tables that fit: those that reach its parts' bounds, and their mixtures."""
    world = working.known.world
    if not world.families[0].is_numeric:
        return False
    parts = {term: working.quantity(term) for term in rules.probabilities_in(query)}
    ends = (end for q in parts.values() for end in world.bounds([(Fraction(1), q.hit)], q.within))
    tables = [end.table for end in ends if end.table is not None]
    if len(world.families) == 1 and not world.families[0].pending:
        tables += [combined((1, one), (2, other)) for one, other in combinations(tables, 2)]
    values = []
    for table in tables:
        with suppress(ZeroDivisionError):
            numbers: dict[Expr, Expr] = {
                term: number(mass(table, q.hit) / mass(table, q.within)) for term, q in parts.items()
            }
            values.append(evaluate(rewrite(query, numbers.get)))
    return not all(same(values[0], value) for value in values[1:])


def _answered(working: Working, chain: Chain) -> Derivation:
    return Derivation((*working.blocks, finished(chain, working.numerals).answer()), working.world)
