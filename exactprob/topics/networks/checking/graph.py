"""Checks what is said about the graph. d-separation is decided in the moral graph, without following paths."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations, pairwise

from exactprob.topics.networks.terms import Blocks, IsOpen, Path, Separated


class GraphChecker:
    def __init__(self, parents: Mapping[str, Collection[str]]) -> None:
        self._parents = parents

    def with_ancestors(self, names: Iterable[str]) -> set[str]:
        return _reached(names, self._parents, ())

    def holds(self, statement: Separated | IsOpen | Blocks) -> bool:
        if isinstance(statement, Separated):
            return self._are_separated(statement)
        if not all(a in self._parents[b] or b in self._parents[a] for a, b in pairwise(statement.path)):
            return False
        blockers = self._blockers(statement.path, statement.known)
        if isinstance(statement, IsOpen):
            return not blockers
        return (statement.name, statement.arrows_meet) in blockers

    def _are_separated(self, statement: Separated) -> bool:
        """Lauritzen's test: keep the ancestors, link each family, and take out what is known."""
        kept = self.with_ancestors(name for names in (*statement.groups, statement.known) for name in names)
        linked: dict[str, set[str]] = {name: set() for name in kept}
        for child in kept:
            family = (child, *self._parents[child])
            for member in family:
                linked[member].update(family)
        return all(
            _reached(one, linked, statement.known).isdisjoint(other)
            for one, other in combinations(statement.groups, 2)
        )

    def _blockers(self, path: Path, known: Collection[str]) -> set[tuple[str, bool]]:
        above_known, found = self.with_ancestors(known), set()
        for (before, name), (_, after) in pairwise(pairwise(path)):
            if before in self._parents[name] and after in self._parents[name]:
                if name not in above_known:
                    found.add((name, True))
            elif name in known:
                found.add((name, False))
        return found


def _reached(start: Iterable[str], links: Mapping[str, Collection[str]], barred: Collection[str]) -> set[str]:
    found = set(start)
    waiting = list(found)
    while waiting:
        new = [name for name in links[waiting.pop()] if name not in found and name not in barred]
        found.update(new)
        waiting += new
    return found
