"""The forward, backward and Viterbi recursions, one time after another."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Is
from exactprob.topics.markov.process import START, Process, Rows, Weight, Window, tidy, unscaled

MOST_TIES = 12  # paths that are listed; the others are counted


class Column(NamedTuple):
    """The entries of one time that are not 0, each times `scale`."""

    time: int
    weights: dict[str, Weight]
    scale: int

    def value(self, state: str) -> Value:
        return unscaled(self.weights.get(state, 0), self.scale)

    @property
    def total(self) -> Value:
        return unscaled(sum(self.weights.values()), self.scale)


def forward(
    process: Process, window: Window, anchor: Is | None, last: int, combine: Callable[..., Weight] = sum
) -> Iterator[Column]:
    """αₜ(j) = (Σᵢ αₜ₋₁(i) pᵢⱼ) eⱼ(yₜ). With max in place of the sum, this is Viterbi's δₜ(j)."""
    first, start = process.origin(anchor)
    process.require_steps(last - first)
    column = _observed(process, window, Column(first, start.weights[START], start.scale))
    yield column
    for time in range(first + 1, last + 1):
        column = _observed(process, window, _moved(process.moves.transposed, column, time, combine))
        yield column


def backward(process: Process, window: Window) -> Iterator[Column]:
    """βₜ(i) = Σⱼ pᵢⱼ eⱼ(yₜ₊₁) βₜ₊₁(j), from the last time down to 0."""
    column = Column(window.last, dict.fromkeys(process.states, 1), 1)
    yield column
    for time in reversed(range(window.last)):
        column = _moved(process.moves, _observed(process, window, column), time, sum)
        yield column


def _moved(moves: Rows, column: Column, time: int, combine: Callable[..., Weight]) -> Column:
    known, weights = column.weights, {}
    for state, line in moves.weights.items():
        if products := [known[other] * weight for other, weight in line.items() if other in known]:
            weights[state] = tidy(combine(products))
    return Column(time, weights, column.scale * moves.scale)


def _observed(process: Process, window: Window, column: Column) -> Column:
    """The column, kept to the states and weighted by the outputs that the window allows at its time."""
    time, weights, scale = column
    if time in window.states:
        weights = {state: weight for state, weight in weights.items() if state in window.states[time]}
    if process.emissions and time in window.outputs:
        rows, allowed = process.emissions.weights, window.outputs[time]
        chances = {state: sum(rows[state].get(output, 0) for output in allowed) for state in weights}
        weights = {state: weights[state] * chance for state, chance in chances.items() if chance != 0}
        scale *= process.emissions.scale
    return Column(time, weights, scale)


class Viterbi:
    """The most likely paths. `sources[t][j]` are the states from which j is best reached at time t."""

    def __init__(self, process: Process, window: Window) -> None:
        self._order = process.states
        columns, into = forward(process, window, None, window.last, max), process.moves.transposed.weights
        final = next(columns)
        self.sources: list[dict[str, list[str]]] = [dict.fromkeys(final.weights, [])]
        for column in columns:
            known, final = final.weights, column
            self.sources.append(
                {
                    j: leaders({i: known[i] * p for i, p in into[j].items() if i in known})
                    for j in final.weights
                }
            )
        self.ends = leaders(final.weights)

    def count(self) -> int:
        ways = dict.fromkeys(self.sources[0], 1)
        for sources in self.sources[1:]:
            ways = {state: sum(ways[source] for source in best) for state, best in sources.items()}
        return sum(ways[end] for end in self.ends)

    def paths(self) -> list[tuple[str, ...]]:
        """The best paths in the order of the states, or MOST_TIES of them."""
        found = [[end] for end in self.ends[:MOST_TIES]]
        for sources in reversed(self.sources[1:]):
            for path in list(found):
                first, *others = sources[path[-1]]
                found += ([*path, other] for other in others[: MOST_TIES - len(found)])
                path.append(first)
        paths = (tuple(reversed(path)) for path in found)
        return sorted(paths, key=lambda path: list(map(self._order.index, path)))

    def is_best(self, path: object) -> bool:
        if not isinstance(path, tuple) or len(path) != len(self.sources) or path[-1] not in self.ends:
            return False
        moves = zip(self.sources[1:], pairwise(path), strict=True)
        return all(source in sources.get(state, ()) for sources, (source, state) in moves)


def leaders(scores: dict[str, Weight]) -> list[str]:
    best = max(scores.values(), default=None)
    return [state for state, score in scores.items() if score == best]
