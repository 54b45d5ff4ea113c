"""Which states lead to which: the part of a chain that does not depend on the sizes of its probabilities."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from exactprob.topics.markov.process import Rows

States = tuple[str, ...]


class Graph:
    def __init__(self, moves: Rows) -> None:
        self.states, self.after = moves.columns, moves.written

    def routes(self, sources: Iterable[str], ends: Collection[str] = ()) -> dict[str, States]:
        """A shortest route to each state that can be reached, where none goes on from one of the `ends`."""
        found: dict[str, States] = {source: (source,) for source in sources}
        waiting = list(found)
        for state in waiting:
            for following in () if state in ends else self.after[state]:
                if following not in found:
                    found[following] = (*found[state], following)
                    waiting.append(following)
        return found

    @cached_property
    def leads_to(self) -> dict[str, set[str]]:
        return {state: set(self.routes((state,))) for state in self.states}

    def class_of(self, state: str) -> States:
        return tuple(s for s in self.states if s in self.leads_to[state] and state in self.leads_to[s])

    @cached_property
    def classes(self) -> list[States]:
        return list(dict.fromkeys(map(self.class_of, self.states)))

    @cached_property
    def closed(self) -> list[States]:
        return [members for members in self.classes if self.way_out(members) is None]

    def way_out(self, members: States) -> States | None:
        return next(
            ((one, other) for one in members for other in self.after[one] if other not in members), None
        )

    def round_trip(self, members: States) -> States:
        """A walk from the first member of a class through all the others, and back."""
        walk = members[:1]
        while len(set(walk)) < len(members):
            routes = self.routes(walk[-1:]).items()
            walk += next(route[1:] for end, route in routes if end in members and end not in walk)
        return walk + self.routes(walk[-1:])[members[0]][1:]

    def period(self, state: str) -> int:
        """The greatest common divisor of the lengths of the returns, or 0 if there is none."""
        members = self.class_of(state)
        depth = {end: len(route) for end, route in self.routes((state,)).items() if end in members}
        moves = ((one, other) for one in members for other in self.after[one] if other in members)
        return math.gcd(*(depth[one] + 1 - depth[other] for one, other in moves))

    def phases(self, state: str) -> list[States]:
        """The parts of a periodic class, in the order in which the chain visits them."""
        routes, period = self.routes((state,)), self.period(state)
        members = self.class_of(state)
        return [tuple(s for s in members if (len(routes[s]) - 1) % period == turn) for turn in range(period)]

    def returns(self, state: str) -> Iterator[States]:
        """The shortest returns to a state that between them show its period."""
        walks: dict[str, States] = {state: (state,)}
        divisor, period = 0, self.period(state)
        while divisor != period:
            walks = {to: (*walk, to) for end, walk in reversed(walks.items()) for to in self.after[end]}
            if state in walks and math.gcd(divisor, len(walks[state]) - 1) != divisor:
                divisor = math.gcd(divisor, len(walks[state]) - 1)
                yield walks[state]
