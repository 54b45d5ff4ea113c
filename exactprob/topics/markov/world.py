"""A chain's numbers: probabilities by the forward recursion, and long-run quantities by linear equations."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypeAlias

from exactprob.core.derivation.world import World
from exactprob.core.errors import NoValue
from exactprob.core.exact import linear
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.events import Is, Not, both
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.topics.markov import trellis
from exactprob.topics.markov.graph import Graph, States
from exactprob.topics.markov.process import START, Process, unscaled
from exactprob.topics.markov.terms import count_in, named
from exactprob.topics.markov.trellis import Column

Vector: TypeAlias = dict[str, Value]
ZERO, ONE = Fraction(0), Fraction(1)


class ChainWorld(World):
    def __init__(self, process: Process) -> None:
        self.process, self.graph = process, Graph(process.moves)
        self._masses: dict[tuple[Expr, Is | None], Value] = {}
        self._powers: dict[int, dict[str, Vector]] = {1: process.moves.chances}
        self._solved: dict[tuple[str, States], Vector] = {}

    def probability(self, event: Expr) -> Value:
        return self.conditional(event, None)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        match event:
            case Not(Ask("reaches") as reached):
                return normal(1 - self.conditional(reached, given))
            case Ask("reaches"):
                return self._from_start(self.hits(named(event)), given)
        if given is None:
            return self._mass(event, None)
        anchor = self.process.restart(event, given)
        return unscaled(self._mass(both(event, given), anchor) * normal(1 / self._mass(given, anchor)))

    def is_impossible(self, event: Expr, given: Expr) -> bool:
        """Whether the condition of P(event | given) cannot occur."""
        return self._mass(given, self.process.restart(event, given)) == 0

    def _mass(self, event: Expr, anchor: Is | None) -> Value:
        if (event, anchor) not in self._masses:
            runs = (trellis.forward(self.process, w, anchor, w.last) for w in self.process.windows(event))
            self._masses[event, anchor] = unscaled(added(deque(run, 1)[0].total for run in runs))
        return self._masses[event, anchor]

    def columns(self, kind: str, event: Expr, anchor: Is | None, last: int) -> Iterator[Column]:
        """The forward, backward or Viterbi ("best") table of an event that is one window."""
        (window,) = self.process.windows(event)
        if kind == "backward":
            return trellis.backward(self.process, window)
        return trellis.forward(self.process, window, anchor, last, max if kind == "best" else sum)

    def power(self, steps: int) -> dict[str, Vector]:
        """The entries of Pⁿ that are not 0."""
        if steps not in self._powers:
            self.process.require_steps(steps)
            left, right = map(self.power, halves(steps))
            self._powers[steps] = {state: _times(row, right) for state, row in left.items()}
        return self._powers[steps]

    def start(self, given: Expr | None) -> Vector:
        """Where the chain is at time 0. Here a condition starts it anew."""
        if given is not None and not isinstance(given, Is):
            raise NoValue(given)
        return self.process.origin(given)[1].chances[START]

    def _from_start(self, values: Vector, given: Expr | None) -> Value:
        if not (start := self.start(given)).keys() <= values.keys():
            raise ZeroDivisionError
        return unscaled(added(normal(chance * values[state]) for state, chance in start.items()))

    def hits(self, targets: States) -> Vector:
        """From each state, the probability of ever being in one of the targets: hᵢ = Σⱼ pᵢⱼ hⱼ."""
        if ("hit", targets) not in self._solved:
            moves, states = self.process.moves, self.process.states
            unknown = [s for s in states if s not in targets and self.graph.leads_to[s] & {*targets}]
            at_once = {state: added(moves.chance(state, end) for end in targets) for state in unknown}
            known: Vector = {state: Fraction(state in targets) for state in states}
            self._solved["hit", targets] = known | _solution(moves.chances, at_once)
        return self._solved["hit", targets]

    def traps(self, state: str, targets: States) -> list[States]:
        """The routes from a state that end where no target can be reached any more."""
        routes = self.graph.routes((state,), targets).items()
        return [route for end, route in routes if self.graph.leads_to[end].isdisjoint(targets)]

    def waits(self, targets: States) -> Vector:
        """The mean number of steps to the targets, where it is finite: kᵢ = 1 + Σⱼ pᵢⱼ kⱼ."""
        if ("wait", targets) not in self._solved:
            sure = (s for s in self.process.states if s not in targets and not self.traps(s, targets))
            found = _solution(self.process.moves.chances, dict.fromkeys(sure, ONE))
            self._solved["wait", targets] = found | dict.fromkeys(targets, ZERO)
        return self._solved["wait", targets]

    def shares(self, members: States) -> Vector:
        """The stationary distribution of a closed class: πⱼ = Σᵢ πᵢ pᵢⱼ with π₁ = 1, then scaled."""
        if ("share", members) not in self._solved:
            moves, (first, *rest) = self.process.moves, members
            inflow = {state: moves.chance(first, state) for state in rest}
            ratios = {first: ONE} | _solution(moves.transposed.chances, inflow)
            whole = added(ratios.values())
            self._solved["share", members] = {state: unscaled(r / whole) for state, r in ratios.items()}
        return self._solved["share", members]

    def leaf(self, node: Expr) -> Value | Values:
        states = named(node) if isinstance(node, Ask) else ()
        match node:
            case Ask("step"):
                return self.power(count_in(node))[states[0]].get(states[1], ZERO)
            case Ask("emission") if self.process.emissions:
                return self.process.emissions.chance(*states)
            case Ask("forward" | "backward" | "best" as kind, (_, _, event), given):
                time, anchor = count_in(node), self.process.anchor(event, both(*given))
                columns = self.columns(kind, event, anchor, time)
                return next(column for column in columns if column.time == time).value(states[0])
            case Ask("hit"):
                return self.hits(states[1:])[states[0]]
            case Ask("wait") if states[0] in self.waits(states[1:]):
                return self.waits(states[1:])[states[0]]
            case Ask("expectation", (Ask("steps_to") as wait,), given):
                return self._from_start(self.waits(named(wait)), given[0] if given else None)
            case Ask("stationary" | "in_class" as name, (_,)):
                members = self.graph.class_of(states[0])
                if members not in self.graph.closed:
                    return ZERO
                if name == "in_class" or len(self.graph.closed) == 1:
                    return self.shares(members)[states[0]]
            case Ask("period", (_,)) if period := self.graph.period(states[0]):
                return Fraction(period)
        return super().leaf(node)


def halves(steps: int) -> tuple[int, int]:
    """The two lower powers whose product is this one."""
    return (steps - 1, 1) if steps % 2 else (steps // 2, steps // 2)


def _times(row: Vector, matrix: Mapping[str, Vector]) -> Vector:
    products: dict[str, list[Value]] = {}
    for via, chance in row.items():
        for state, onward in matrix[via].items():
            products.setdefault(state, []).append(normal(chance * onward))
    return {state: unscaled(added(terms)) for state, terms in products.items()}


def _solution(factors: Mapping[str, Vector], constants: Mapping[str, Value]) -> Vector:
    """Solve xᵢ = constantᵢ + Σⱼ factorᵢⱼ xⱼ, where i and j run over the keys of `constants`."""
    matrix = [[factors[i].get(j, ZERO) for j in constants] for i in constants]
    for place, row in enumerate(matrix):
        row[place] -= 1
    found = linear.solve_values(matrix, [-constant for constant in constants.values()])
    return dict(zip(constants, map(unscaled, found), strict=True))
