"""A calculation such as P(A) + P(B), which the facts may determine although they leave its parts open."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from exactprob.core.derivation.blocks import Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.laws import probabilities_in
from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.linear import Row, combined
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Known, Sym, relation
from exactprob.core.expr.walking import holds_a, rewrite, walk
from exactprob.core.phrase import Phrase, say
from exactprob.topics.given.derivations import joint_table
from exactprob.topics.given.derivations.explanation import Explanation
from exactprob.topics.given.derivations.open_answers import as_mean, bounded, not_determined, one_of
from exactprob.topics.given.solving.equations import are_rational, weighted
from exactprob.topics.given.solving.families import at_sample_points
from exactprob.topics.given.solving.family import Family, mass
from exactprob.topics.given.solving.space import Space
from exactprob.topics.given.solving.world import FactsWorld


def derive(board: Explanation, query: Expr) -> Derivation | None:
    """The calculation as a whole. None where working out each part on its own gives the right answer."""
    world = board.world
    if isinstance(query, Sym) and query.name in world.symbols:
        return _solved_symbol(board, query)
    parts = [node for node in walk(query, stop=(Prob, Ask)) if isinstance(node, Prob | Ask)]
    if any(isinstance(part, Ask) and part.name not in ("expectation", "variance") for part in parts):
        return None
    with suppress(ZeroDivisionError):
        open_parts = [part for part in parts if _is_open(world, part)]
        if world.is_undecided_in(query) or (open_parts and len(parts) > 1):
            return _with_open_parts(board, query, open_parts)
    return None


def _solved_symbol(board: Explanation, symbol: Sym) -> Derivation:
    """The board has solved for it before anything else."""
    last = board.blocks[-1]
    if not isinstance(last, Chain):
        return board.answered(Chain(symbol))
    board.blocks.pop()
    return board.ending_in(last)


def _is_open(world: World, part: Expr) -> bool:
    try:
        world.value(part)
    except NoValue:
        return True
    return False


def _with_open_parts(board: Explanation, query: Expr, open_parts: list[Prob | Ask]) -> Derivation | None:
    if len(board.world.families) > 1:
        with suppress(NoValue):
            return _for_each_root(board, query, open_parts)
    if holds_a(query, Ask):
        if len(open_parts) > 1 and not _varies(board, query, open_parts):
            raise _beyond_method()
        return None
    return _from_table(board, query) or _as_a_mean(board, query, open_parts)


def _for_each_root(board: Explanation, query: Expr, open_parts: list[Prob | Ask]) -> Derivation:
    values = [FactsWorld([family]).value(query) for family in board.world.families]
    goal = next((board.quantity(part) for part in open_parts if isinstance(part, Prob)), None)
    board.write_cases(goal)
    if all(same(values[0], other) for other in values[1:]):
        return _answered(board, query, values[0], say("given.either_way"))
    return one_of(board, query, values) if isinstance(query, Sym) else not_determined(board, query)


def _from_table(board: Explanation, query: Expr) -> Derivation | None:
    """Put in the entries of the joint table, and see whether its free ones cancel."""
    table = joint_table.JointTable.around(board, query)
    if table is None:
        return None
    entries: dict[Expr, Expr] = {term: table.value(board.quantity(term)) for term in probabilities_in(query)}
    line = rewrite(query, entries.get)
    value = board.world.value(line)
    if has_symbols(value) and set(map(evaluate, table.parameters)) & set(value.free_symbols):
        family = board.world.families[0]
        if family.pending or (family.is_numeric and weighted(family.space, query)):
            return None
        shown = Formula(relation(query, "=", line), stated=True, term=query)
        return not_determined(board, query, [*table.blocks(), shown])
    board.write(*table.blocks())
    chain = Chain(Known(query, value)).then(line, say("given.from_table")).then(board.numbers.shortest(value))
    return board.ending_in(board.finished(chain))


def _as_a_mean(board: Explanation, query: Expr, open_parts: list[Prob | Ask]) -> Derivation | None:
    """A sum of multiples of probabilities is the mean of a random variable, and has bounds like one."""
    world = board.world
    linear = weighted(world.space, query) if open_parts else None
    if linear is None or not are_rational(linear[0]):
        if not _varies(board, query, open_parts):
            raise _beyond_method()
        return not_determined(board, query, [Note(say("given.tables_differ"))])
    if (value := world.mean(*linear)) is not None:
        board.write(joint_table.not_shown(board))
        return _answered(board, query, value, say("given.computed"))
    return bounded(board, query, *world.bounds(*linear)) if world.is_numeric else None


def _answered(board: Explanation, query: Expr, value: Value, reason: Phrase) -> Derivation:
    return board.ending_in(
        board.finished(Chain(Known(query, value)).then(board.numbers.shortest(value), reason))
    )


def _beyond_method() -> InputError:
    return InputError(
        "whether the facts determine this calculation is beyond the method, since they leave some of its "
        "probabilities open. Ask for each on its own, or add a fact."
    )


@dataclass
class _OneTable(World):
    space: Space
    table: Row

    def probability(self, event: Expr) -> Value:
        return mass(self.table, self.space.mask(event)) / mass(self.table, self.space.everything)


def _varies(board: Explanation, query: Expr, open_parts: list[Prob | Ask]) -> bool:
    """Whether tables that fit the facts are found to give the query different values."""
    world = board.world
    if world.is_numeric:
        groups = [world.families]
    else:
        groups = [[sample] for sample in at_sample_points(world.space, board.known.facts.every)]
    for families in groups:
        values = []
        for table in (table for family in families for table in _extreme_tables(board, family, open_parts)):
            with suppress(ZeroDivisionError):
                values.append(_OneTable(world.space, table).value(query))
        if not all(same(values[0], value) for value in values[1:]):
            return True
    return False


def _extreme_tables(board: Explanation, family: Family, parts: list[Prob | Ask]) -> Iterator[Row]:
    """The tables that reach the parts' bounds, and their mixtures where these fit too."""
    means = [
        as_mean(board, part, order) for part in parts for order in ((1, 2) if isinstance(part, Ask) else (1,))
    ]
    usable = [(weights, given) for weights, given in means if are_rational(weights) and family.reduced(given)]
    ends = (family.bound(*mean, sign) for mean in usable for sign in (-1, 1)) if family.is_numeric else ()
    tables = [end.table for end in ends if end and end.table]
    yield from tables
    if not family.pending:
        yield from (combined((1, one), (2, other)) for one, other in combinations(tables, 2))
