"""The second route for a chain.

Paths are summed from their end, and no equations are solved: states are taken out of the chain one at a time.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactprob.core.derivation.answers import (
    Answer,
    Items,
    Labels,
    Matrix,
    Undefined,
    group_name,
    same_answer,
)
from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, normal, same
from exactprob.core.expr.events import Is, Not, both
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.verification.checker import Checker
from exactprob.topics.markov.process import START, Process, Weight, Window, tidy, unscaled
from exactprob.topics.markov.terms import NUMBERS, cell, count_in, named, step
from exactprob.topics.markov.trellis import MOST_TIES

States = tuple[str, ...]
Weights = dict[str, Weight]
ZERO, ONE = Fraction(0), Fraction(1)


class Removed(NamedTuple):
    """A state as it was taken out: where it leads once it is left, after how many steps, and what led into it."""

    state: str
    onward: Weights
    steps: Weight
    inflow: Weights


class ChainChecker(Checker):
    def __init__(self, process: Process) -> None:
        self._process, self._states = process, process.states
        self._known: dict[object, Weights] = {}

    def defines(self, name: Expr) -> bool:
        return (isinstance(name, Ask) and name.name in NUMBERS) or super().defines(name)

    def symbol_values(self) -> Mapping[str, Fraction]:
        return super().symbol_values() if self._process.point is None else self._process.point

    def probability(self, event: Expr) -> Value:
        return self.conditional(event, None)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        match event:
            case Not(Ask("reaches") as reached):
                return normal(1 - self.conditional(reached, given))
            case Ask("reaches"):
                return self._mean("hit", named(event), given)
        anchor = self._process.restart(event, given)
        joint, whole = (
            added(self._paths(window, anchor) for window in self._process.windows(part))
            for part in (both(event, given), both(given))
        )
        return unscaled(joint * normal(1 / whole))

    def _paths(self, window: Window, anchor: Is | None, combine: Callable[..., Weight] = sum) -> Value:
        """The sum, or the greatest, of the probabilities of the paths through a window."""
        first, start = self._process.origin(anchor)
        moves, emissions = self._process.moves, self._process.emissions
        rest, scale = self._fitting(window, window.last), start.scale * moves.scale ** (window.last - first)
        for time in reversed(range(first, window.last)):
            rest = {
                state: tidy(fit * combine(p * rest.get(to, 0) for to, p in moves.weights[state].items()))
                for state, fit in self._fitting(window, time).items()
            }
        scale *= emissions.scale ** len(window.outputs) if emissions else 1
        return unscaled(combine(p * rest.get(state, 0) for state, p in start.weights[START].items()), scale)

    def _fitting(self, window: Window, time: int) -> Weights:
        """The states that the window allows at a time, each with the weight of the outputs that it allows."""
        states, emissions = window.states.get(time, self._states), self._process.emissions
        if emissions is None or time not in window.outputs:
            return dict.fromkeys(states, 1)
        return {
            s: sum(p for y, p in emissions.weights[s].items() if y in window.outputs[time]) for s in states
        }

    def _cell(self, kind: str, event: Expr, anchor: Is | None, time: int, state: str) -> Value:
        (window,) = self._process.windows(event)
        is_later = kind == "backward"
        states, outputs = ({t: v for t, v in side.items() if (t > time) == is_later} for side in window)
        states[time] = {state} & set(states.get(time, (state,)))
        anchor = self._process.at(time, state) if is_later else anchor
        return self._paths(Window(states, outputs), anchor, max if kind == "best" else sum)

    def _steps(self, steps: int, target: str) -> Weights:
        """A column of Pⁿ, scaled."""
        if (steps, target) not in self._known:
            column, rows = {target: 1}, self._process.moves.weights.items()
            for _ in range(steps):
                column = {s: tidy(sum(p * column.get(to, 0) for to, p in row.items())) for s, row in rows}
            self._known[steps, target] = column
        return self._known[steps, target]

    def leaf(self, node: Expr) -> Value | Values:
        process, states = self._process, named(node) if isinstance(node, Ask) else ()
        match node:
            case Ask("step"):
                steps = count_in(node)
                return unscaled(self._steps(steps, states[1])[states[0]], process.moves.scale**steps)
            case Ask("emission") if process.emissions:
                return process.emissions.chance(*states)
            case Ask("forward" | "backward" | "best" as kind, (_, _, event), given):
                return self._cell(kind, event, process.anchor(event, both(*given)), count_in(node), states[0])
            case Ask("hit" | "wait" as kind):
                return self._mean(kind, states[1:], process.at(0, states[0]))
            case Ask("expectation", (Ask("steps_to") as wait,), given):
                return self._mean("wait", named(wait), given[0] if given else None)
            case Ask("in_class"):
                return self._share(states[0])
            case Ask("stationary", (_,)):
                if len(self._closed) > 1 and self._class_of(states[0]) in self._closed:
                    raise NoValue(node)
                return self._share(states[0])
            case Ask("period"):
                return self._period(states[0])
        return super().leaf(node)

    def _removed(self, states: Iterable[str]) -> list[Removed]:
        """Take out each of the states that can be left, and send its visitors straight on."""
        rows: dict[str, Weights] = {state: dict(self._process.moves.chances[state]) for state in states}
        steps: Weights = dict.fromkeys(rows, ONE)
        removed = []
        for state in list(rows):
            leaving = {to: p for to, p in rows.pop(state).items() if to != state}
            stay = 1 / added(leaving.values()) if leaving else 0
            inflow = {other: row.pop(state) for other, row in rows.items() if leaving and state in row}
            onward = {to: tidy(p * stay) for to, p in leaving.items()}
            for other, chance in inflow.items():
                steps[other] = tidy(steps[other] + chance * stay * steps[state])
                for to, p in onward.items():
                    rows[other][to] = tidy(rows[other].get(to, 0) + chance * p)
            removed.append(
                Removed(state, onward, stay * steps[state], {s: p * stay for s, p in inflow.items()})
            )
        return removed

    def _mean(self, kind: str, targets: States, given: Expr | None) -> Value:
        """The chance of a hit or the mean wait, from the start. An infinite wait raises ZeroDivisionError."""
        if (kind, targets) not in self._known:
            removed = self._removed(state for state in self._states if state not in targets)
            found: Weights = dict.fromkeys(targets, ONE if kind == "hit" else ZERO)
            for state, onward, steps, _ in reversed(removed):
                if kind == "hit":
                    found[state] = tidy(sum(p * found.get(to, 0) for to, p in onward.items()))
                elif onward and onward.keys() <= found.keys():
                    found[state] = tidy(steps + sum(p * found[to] for to, p in onward.items()))
            self._known[kind, targets] = found
        start = self._process.origin(given if isinstance(given, Is) else None)[1].chances[START]
        if not start.keys() <= (found := self._known[kind, targets]).keys():
            raise ZeroDivisionError
        return unscaled(sum(chance * found[state] for state, chance in start.items()))

    def _share(self, state: str) -> Value:
        """The state's share of the time within its class, or 0 if the class is left."""
        if (members := self._class_of(state)) not in self._closed:
            return ZERO
        if members not in self._known:
            *removed, last = self._removed(members)
            visits: Weights = {last.state: ONE}
            for each in reversed(removed):
                visits[each.state] = tidy(sum(p * visits[other] for other, p in each.inflow.items()))
            whole = added(visits.values())
            self._known[members] = {member: count / whole for member, count in visits.items()}
        return unscaled(self._known[members][state])

    @cached_property
    def _reach(self) -> dict[str, set[str]]:
        """Warshall's closure."""
        reach = {state: {state, *row} for state, row in self._process.moves.written.items()}
        for via in self._states:
            for ends in reach.values():
                ends |= reach[via] if via in ends else set()
        return reach

    def _class_of(self, state: str) -> States:
        return tuple(other for other in self._states if self._reach[other] == self._reach[state])

    @cached_property
    def _closed(self) -> set[States]:
        return {found for s in self._states if len(found := self._class_of(s)) == len(self._reach[s])}

    def _period(self, state: str) -> Fraction:
        # Going to any cycle, round it and back takes fewer than three times as many steps as there are states.
        here, lengths = {state}, []
        for steps in range(1, 3 * len(self._states) + 1):
            here = {to for source in here for to in self._process.moves.written[source]}
            lengths += [steps] if state in here else []
        if not lengths:
            raise ZeroDivisionError
        return Fraction(math.gcd(*lengths))

    def answer(self, query: Expr) -> Answer:
        match query:
            case Ask("classes"):
                return Items(tuple({group_name(self._class_of(state)) for state in self._states}))
            case Ask("class"):
                return Items(self._class_of(named(query)[0]))
            case Ask("is_closed"):
                return self._class_of(named(query)[0]) in self._closed
            case Ask("transitions"):
                return self._matrix(count_in(query))
        return super().answer(query)

    def _matrix(self, count: int) -> Matrix:
        rows = ((i, *(self.value(step(i, j, count)) for j in self._states)) for i in self._states)
        return Matrix((("from/to", *self._states), *rows))

    def confirms(self, query: Expr, answer: Answer) -> bool:
        match query:
            case Ask("stationary", ()):
                return isinstance(answer, Matrix) and self._are_all_stationary(answer)
            case Ask("stationary") if len(self._closed) > 1 and (most := self._share(named(query)[0])) != 0:
                return isinstance(answer, Undefined) and same_answer(
                    answer, Undefined(answer.reason, (ZERO, most))
                )
            case Ask("viterbi", (event,)):
                return self._are_best_paths(event, answer)
            case Ask("source", (_, _, event)):
                time, state = count_in(query), named(query)[0]
                moves = self._process.moves
                scores: Weights = {
                    i: self.value(cell("best", event, None, time - 1, i) * moves.shown(i, state))
                    for i in self._states
                }
                best = [source for source, score in scores.items() if score == max(scores.values())]
                return isinstance(answer, Labels) and answer.winners[0] in best
        return super().confirms(query, answer)

    def _are_all_stationary(self, answer: Matrix) -> bool:
        """Whether it mixes the distributions of the closed classes, with a free weight for all but one."""
        stated = {row[0]: chance for row in answer.rows[1:] if not isinstance(chance := row[1], str)}
        if tuple(stated) != self._states:
            return False
        weights = {members: added(stated[state] for state in members) for members in self._closed}
        is_mixture = all(
            same(stated[state], normal(weights.get(self._class_of(state), ZERO) * self._share(state)))
            for state in self._states
        )
        letters = {str(tidy(weight)) for weight in weights.values()}
        free = [letter for letter in letters if letter.isidentifier()]
        return is_mixture and len(free) == len(weights) - 1 and same(added(weights.values()), ONE)

    def _are_best_paths(self, event: Expr, answer: Answer) -> bool:
        (window,) = self._process.windows(event)
        best = self._paths(window, None, max)
        if not isinstance(answer, Items) or best == 0:
            return isinstance(answer, Undefined) and best == 0
        paths = {answer.items, *answer.ties}
        through = (Window({t: {state} for t, state in enumerate(path)}, window.outputs) for path in paths)
        if any(len(path) != window.last + 1 for path in paths) or any(
            self._paths(w, None) != best for w in through
        ):
            return False
        return len(paths) == min(self._count_of_best(window), MOST_TIES)

    def _count_of_best(self, window: Window) -> int:
        def leading(chances: Weights, rest: Mapping[str, tuple[int, int]]) -> tuple[int, int]:
            options = [(p * rest[state][0], rest[state][1]) for state, p in chances.items()]
            top = max(weight for weight, _ in options)
            return top, sum(count for weight, count in options if weight == top)

        rest = {state: (fit, 1) for state, fit in self._fitting(window, window.last).items()}
        for time in reversed(range(window.last)):
            ahead = {state: leading(row, rest) for state, row in self._process.moves.weights.items()}
            rest = {s: (fit * ahead[s][0], ahead[s][1]) for s, fit in self._fitting(window, time).items()}
        return leading(self._process.origin(None)[1].weights[START], rest)[1]
