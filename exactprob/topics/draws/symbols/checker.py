"""The second route for draws in symbols: put numbers in, and count as for any other draws."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice
from random import Random

from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.events import Aggregate, Prob, variables_in
from exactprob.core.expr.nodes import At, Expr, Num, Relation, Sym
from exactprob.core.expr.outcomes import Taken
from exactprob.core.expr.symbols import Point, with_numbers
from exactprob.core.expr.walking import holds_a, walk
from exactprob.core.verification.checker import Checker
from exactprob.topics.draws.checker import DrawChecker
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.recount.experiment import Experiment
from exactprob.topics.draws.symbols.trends import is_monotone_in_draws, require_named_draws
from exactprob.topics.draws.symbols.weights import counts_in_symbols, in_numbers, symbols_of

_MORE_DRAWS = (2, 3, 5)  # than the query speaks of; one sample for each
_MOST_COUNTS = 12
_GUESSES = 300


class SampleChecker(Checker):
    """Has a formula checked at a few seeded values of the weights and of the number of draws, and for each k."""

    def __init__(self, game: Game) -> None:
        self._game, self._symbols = game, symbols_of(game)
        self._checkers: dict[tuple[Fraction | None, ...], DrawChecker] = {}

    def at(self, point: Point) -> DrawChecker:
        key = tuple(map(point.get, self._symbols))
        if key not in self._checkers:
            game = in_numbers(self._game, point)
            self._checkers[key] = DrawChecker(Experiment(game.urn, game.times, game.puts_back))
        return self._checkers[key]

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, At):
            require_named_draws(self._game, node)
        return super().leaf(node)

    def is_monotone(self, term: Expr, symbol: str) -> bool:
        return is_monotone_in_draws(self._game, term, symbol)

    def samples(self, query: Expr | None) -> Sequence[Checker]:
        return [_Sample(self, point) for point in self._points(query)]

    def _points(self, query: Expr | None) -> list[Point]:
        least = _draws_spoken_of(query) if query else 0
        points = [
            point
            for more in _MORE_DRAWS
            if (point := valid_point(self._game, least + more, more)) is not None
        ]
        if query is None:
            return points
        points = [point for point in points if self._can_occur(query, point)]
        counts = [k.name for k in counts_in_symbols(query) if k.name not in self._symbols]
        return [each for point in self._distinct(points) for each in self._with_counts(point, counts)]

    def _distinct(self, points: list[Point]) -> list[Point]:
        return [point for place, point in enumerate(points) if point not in points[:place]]

    def _with_counts(self, point: Point, names: list[str]) -> Iterator[Point]:
        """The point with each value of k, or with some spread over a long range, and both its ends."""
        if not names:
            yield point
            return
        times = in_numbers(self._game, point).times
        counts = sorted({*range(0, times, 1 + times // _MOST_COUNTS), min(1, times), times})
        for place in range(len(counts)):
            yield {
                **point,
                **dict(zip(names, map(Fraction, islice(cycle(counts), place, None)), strict=False)),
            }

    def _can_occur(self, query: Expr, point: Point) -> bool:
        """Whether each condition that is possible in general is so for these values."""
        conditions = (term.given for term in walk(query) if isinstance(term, Prob) and term.given)
        known = (each for given in conditions if not holds_a(each := with_numbers(given, point), Sym))
        return self._game.symbol is None or all(self.at(point).probability(given) for given in known)


class _Sample(Checker):
    """The count for one value of each symbol."""

    def __init__(self, general: SampleChecker, point: Point) -> None:
        self._general, self._point, self._counter = general, point, general.at(point)

    def fixed_symbols(self) -> Point:
        return self._point

    def symbol_values(self) -> Point:
        return self._point

    def at(self, point: Point) -> DrawChecker:
        return self._general.at(point)

    def is_monotone(self, term: Expr, symbol: str) -> bool:
        return self._general.is_monotone(term, symbol)

    def probability(self, event: Expr) -> Value:
        return self._counter.probability(self.at_its_point(event))

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        return self._counter.distribution(self.at_its_point(term), given)

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, At):
            return self._general.leaf(node)
        return self._counter.value_or_vector(self.at_its_point(node))


def valid_point(game: Game, draws: int, seed: int) -> Point | None:
    """Values at which no kind of item is missing. A symbol for the number of draws is `draws`, or what fits."""
    random, names = Random(seed), symbols_of(game)
    if game.symbol and not game.puts_back and not game.urn.written:
        draws = min(draws, game.urn.total)
    for attempt in range(_GUESSES):
        point = {name: _guess(random, attempt, game) for name in names}
        if game.symbol:
            point[game.symbol.name] = Fraction(max(1, draws - attempt // 30))
        with suppress(NoValue):
            if len(in_numbers(game, point).urn.items) == len(game.urn.items):
                return point
    return None


def _guess(random: Random, attempt: int, game: Game) -> Fraction:
    """Unremarkable values first, then ones of other sizes."""
    if game.urn.is_counted:
        return Fraction(random.randrange(*((101, 200), (1, 20), (1, 5), (1, 2000))[attempt % 4]))
    scale = (Fraction(1), Fraction(1, 10), Fraction(1, 100), Fraction(1009, 100))[attempt % 4]
    return scale * Fraction(random.randrange(1, 1009), 1009)


def _draws_spoken_of(query: Expr) -> int:
    """The highest draw that the query names, or number that it compares a count with."""
    comparisons = (node for term in walk(query) if isinstance(term, Prob) for node in walk(term))
    bounds = (
        int(bound.value)
        for node in comparisons
        if isinstance(node, Relation)
        and any(isinstance(t, Aggregate) and t.name == "count" for t in node.terms)
        for bound in node.terms
        if isinstance(bound, Num)
    )
    return max((0, *bounds, *(var.index or 0 for var in variables_in(query))))
