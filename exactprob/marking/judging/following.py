"""The answers that follow from a student's earlier ones.

An earlier answer replaces its quantity wherever that is used, and never a number that merely equals it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property

from exactprob.core.derivation.answers import Answer, Items, Labels, Matrix, is_number, value_name
from exactprob.core.derivation.blocks import Decision, Grid
from exactprob.core.derivation.world import World
from exactprob.core.errors import REFUSALS, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.evaluate import equal, evaluate
from exactprob.core.expr.events import Or, Prob, both, conjuncts, negated, takes, unnamed
from exactprob.core.expr.nodes import Ask, Expr, Known
from exactprob.core.phrase import Claim, pieces
from exactprob.marking.judging.carried import Carried
from exactprob.marking.judging.replay import Part, Route
from exactprob.marking.judging.same_quantity import implies, in_symbols, is_same_event, is_same_quantity
from exactprob.marking.judging.usual_ways import ways_through
from exactprob.marking.key import Key
from exactprob.marking.reading.typed_numbers import stand_in

_MOST_CASES = 60  # rows of a student's distribution
Own = Mapping[Part, Value | Values]


def _is_named(part: Part) -> bool:
    return isinstance(part.expr, Prob | Ask | Known)


class Following:
    def __init__(self, key: Key) -> None:
        self._key, self._replay, self._derivation = key, key.replay, key.worked.derivation
        self._world, self._query = key.worked.derivation.world, key.worked.query
        self._places, self._through, self._shift = (
            cache(self._find_places),
            cache(self._find_way),
            cache(self._find_shift),
        )

    def may_use(self, source: Key) -> bool:
        """Whether any way to this answer leads through the source's."""
        if source.worked.model != self._key.worked.model:
            return False
        if self._derivation.carried_on or isinstance(source.answer, Matrix):
            return True
        return is_number(source.answer) and bool(self._places_of(source) or self._shift(source))

    def is_taken_by_another(self, source: Key) -> bool:
        """Whether the solution has the source's value, but only as that of another quantity."""
        named = (part for route in self._routes for part in _parts(route) if _is_named(part))
        return not self.may_use(source) and any(part.size == stand_in(source.answer) for part in named)

    def answers(self, group: Sequence[Carried]) -> Iterator[Answer]:
        """What comes out when these are put in place of the right answers."""
        if self._derivation.carried_on:
            with suppress(*REFUSALS):
                yield from self._derivation.carried_on({each.source.worked.query: each.own for each in group})
        numbers = [(each.source, each.own) for each in group if is_number(each.own)]
        if len(numbers) == len(group):
            yield from self._replayed(numbers)
            if all(self._shift(source) for source, _ in numbers) and is_number(key := self._key.answer):
                errors = (self._shift(s) * (own - s.answer) for s, own in numbers if is_number(s.answer))
                yield added([key, *errors])
        elif len(group) == 1 and isinstance(table := group[0].own, Matrix) and self._key.is_number:
            with suppress(*REFUSALS):
                yield _OwnDistribution(self._world, group[0].source.worked.query, table).value(self._query)

    def _replayed(self, numbers: Sequence[tuple[Key, Value]]) -> Iterator[Answer]:
        own: dict[Part, Value | Values] = {
            part: value for key, value in numbers for part in self._places_of(key)
        }
        for route in (*self._routes, *(self._through(source) for source, _ in numbers)):
            values = [value for line in route.lines for value in _recomputed(line, own)]
            if route.is_answer:
                yield from (Items(value, True) if isinstance(value, tuple) else value for value in values)
            elif values:
                own = dict.fromkeys(self._places(route.name, route.lines[-1].size, None), values[0]) | own
        if isinstance(answer := self._key.answer, Labels) and any(
            part in own for part in self._scores.values()
        ):
            scores = tuple(
                (name, Known(part.expr, own.get(part, part.value))) for name, part in self._scores.items()
            )
            yield Labels(Decision(scores).winners, answer.choices)
        if self._replay.compared:
            joint, apart = self._replay.compared
            yield equal(own.get(joint, joint.value), next(_recomputed(apart, own), apart.value))

    @cached_property
    def _routes(self) -> list[Route]:
        return [*self._replay.routes, self._replay.by_the_laws]

    @cached_property
    def _scores(self) -> dict[str, Part]:
        decision = next((b for b in reversed(self._derivation.blocks) if isinstance(b, Decision)), None)
        if decision is None or not decision.terms:
            return {}
        named = [
            Known(term, evaluate(score))
            for (_, score), term in zip(decision.scores, decision.terms, strict=True)
        ]
        return dict(zip((name for name, _ in decision.scores), self._replay.parts(named), strict=True))

    def _find_way(self, source: Key) -> Route:
        lines = self._replay.parts(ways_through(source.worked.query, self._query))
        return Route(tuple(lines), True, self._query)

    def _places_of(self, source: Key) -> frozenset[Part]:
        return self._places(source.worked.query, stand_in(source.answer), self._through(source))

    def _find_places(self, name: Expr, size: Fraction | None, extra: Route | None) -> frozenset[Part]:
        """The parts that are this quantity: by their name, or by their value where nothing else has that value."""
        if size is None:
            return frozenset()
        routes = [*self._routes, *([extra] if extra else [])]
        is_it = cache(lambda expr: is_same_quantity(expr, name, self._world))
        every = [*(part for route in routes for part in _parts(route)), *self._scores.values()]
        named = {part for part in every if _is_named(part) and part.size == size and is_it(part.expr)}
        # A chain's result is put into later lines as a bare number.
        worked_out = [
            route.name
            for route in self._replay.routes
            if not route.is_answer and route.lines[-1].size == size
        ]
        results = [
            in_symbols(result)
            for result in (*worked_out, *(term for term in self._tabulated if term == name))
        ]
        if not results or not all(map(is_it, results)) or size.denominator == 1:
            return frozenset(named)
        unnamed_in = (route for route in self._replay.routes if not any(map(_is_named_inside, route.lines)))
        return frozenset(
            named | {part for route in unnamed_in for part in _parts(route) if part.size == size}
        )

    @cached_property
    def _tabulated(self) -> list[Expr]:
        grids = (block.rows for block in self._derivation.blocks if isinstance(block, Grid))
        return [piece.term for rows in grids for piece in pieces(rows) if isinstance(piece, Claim)]

    def _find_shift(self, source: Key) -> int:
        """1 if this probability is the earlier one plus or minus the rest, −1 if it is its complement, else 0."""
        earlier, query, world = source.worked.query, self._query, self._world
        if not (
            isinstance(earlier, Prob)
            and isinstance(query, Prob)
            and is_same_event(earlier.given, query.given, world)
        ):
            return 0
        one, asked = both(earlier.event, query.given), both(query.event, query.given)
        if is_same_event(both(negated(earlier.event), query.given), asked, world):
            return -1
        if is_same_event(one, asked, world) or source.size == 0:
            return 0
        is_split = set(conjuncts(earlier.event)) < set(conjuncts(query.event)) or isinstance(
            unnamed(earlier.event), Or
        )
        return int(implies(one, asked, world) or (is_split and implies(asked, one, world)))


def _parts(route: Route) -> Iterator[Part]:
    return (part for line in route.lines for part in line.all())


def _is_named_inside(line: Part) -> bool:
    return any(_is_named(part) for inner in line.parts for part in inner.all())


def _recomputed(line: Part, own: Own) -> Iterator[Value | Values]:
    """The line's value with the student's own put in, unless it has none of them or is one itself."""

    def value_of(part: Part) -> Value | Values:
        return own[part] if part in own else part.computed([value_of(inner) for inner in part.parts])

    if line not in own and any(part in own for part in line.all()):
        with suppress(*REFUSALS):
            yield value_of(line)


class _OwnDistribution(World):
    """The world of a student's table. It knows only what the table's variable decides."""

    def __init__(self, world: World, query: Expr, table: Matrix) -> None:
        match query:
            case Ask("distribution", (term,), ()) if len(table.rows) <= _MOST_CASES:
                cases = {
                    value_name(term, taken): takes(term, taken) for taken in world.distribution(term, None)
                }
            case _:
                raise NoValue(query)
        self._world = world
        self._chances = [
            (cases[str(row[0])], row[1]) for row in table.rows[1:] if row[0] in cases and is_number(row[1])
        ]

    def probability(self, event: Expr) -> Value:
        shares = [self._world.conditional(event, case) for case, _ in self._chances]
        if any(share not in (0, 1) for share in shares):
            raise NoValue(event)
        return normal(sum(chance for share, (_, chance) in zip(shares, self._chances, strict=True) if share))

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        values = [self._world.moment(term, case, 1) for case, _ in self._chances]
        squares = (self._world.moment(term, case, 2) for case, _ in self._chances)
        if given is not None or any(
            value**2 != square for value, square in zip(values, squares, strict=True)
        ):
            raise NoValue(term)
        return normal(
            sum(value**order * chance for value, (_, chance) in zip(values, self._chances, strict=True))
        )
