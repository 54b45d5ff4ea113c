"""d-separation: which variables can inform each other, once others are known."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterator, Sequence

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import Var
from exactprob.core.expr.nodes import Expr, Relation
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Claim, Phrase, YesOrNo, say
from exactprob.topics.networks.net import Net, fixed_by, names_in
from exactprob.topics.networks.terms import Path

_PATH_STEPS = 2_000
_MOST_CHECKED = 300  # cases that the check of a law may go through


def open_paths(net: Net, sources: Collection[str], known: Collection[str]) -> dict[str, Path]:
    """A shortest open path to each variable that has one from the sources."""
    opened = set(net.ancestry(known))
    found: dict[str, Path] = {}
    queue: deque[tuple[Path, bool]] = deque(((name,), False) for name in sources)
    seen = {(name, False) for name in sources}
    while queue:
        path, from_parent = queue.popleft()
        name = path[-1]
        found.setdefault(name, path)
        onward = [] if name in known else [(child, True) for child in net.children[name]]
        goes_up = name in opened if from_parent else name not in known
        if goes_up:
            onward += [(parent, False) for parent in net.nodes[name].parents]
        for step in onward:
            if step not in seen:
                seen.add(step)
                queue.append(((*path, step[0]), step[1]))
    return found


def known_by(given: Sequence[Expr]) -> list[str] | None:
    """The variables whose values the conditions tell; None if they leave one partly open."""
    known: list[str] = []
    for condition in given:
        fixed, others = ({condition.name: ""}, []) if isinstance(condition, Var) else fixed_by(condition)
        if others:
            return None
        known += fixed
    return list(dict.fromkeys(known))


def is_about_the_graph(parts: Sequence[Expr], given: Sequence[Expr]) -> bool:
    """Whether the parts and the conditions name different variables, so that paths lie between them."""
    known = known_by(given)
    names = [*(name for part in parts for name in names_in(part)), *(known or ())]
    return known is not None and all(map(names_in, parts)) and len(set(names)) == len(names)


def connection(net: Net, parts: Sequence[Expr], known: Collection[str]) -> Path | None:
    """An open path between two of the parts."""
    for index, part in enumerate(parts):
        reached = open_paths(net, names_in(part), known)
        for name in names_in(*parts[index + 1 :]):
            if name in reached:
                return reached[name]
    return None


def separates(net: Net, parts: Sequence[Expr], given: Sequence[Expr]) -> bool:
    return is_about_the_graph(parts, given) and connection(net, parts, known_by(given) or ()) is None


def all_paths(net: Net, parts: Sequence[Expr], most: int) -> list[Path] | None:
    """Every path from one part to another, whatever the directions; None if there are too many to list."""
    named = set(names_in(*parts))
    found: list[Path] = []
    for steps, (path, arrives) in enumerate(_walks(net, parts, named)):
        if arrives:
            found.append(path)
        if len(found) > most or steps > _PATH_STEPS:
            return None
    return found


def _walks(net: Net, parts: Sequence[Expr], named: set[str]) -> Iterator[tuple[Path, bool]]:
    for index, part in enumerate(parts):
        targets = set(names_in(*parts[index + 1 :]))
        stack: list[Path] = [(name,) for name in names_in(part) if targets]
        while stack:
            path = stack.pop()
            for name in (*net.nodes[path[-1]].parents, *net.children[path[-1]]):
                yield (*path, name), name in targets
                if name not in named and name not in path:
                    stack.append((*path, name))


def blocker(net: Net, path: Path, known: Collection[str]) -> tuple[str, bool]:
    """The first variable that blocks a blocked path, and whether the arrows meet in it."""
    opened = set(net.ancestry(known))
    inner = (
        (name, {before, after} <= set(net.nodes[name].parents))
        for before, name, after in zip(path, path[1:], path[2:], strict=False)
    )
    return next((name, meet) for name, meet in inner if (name not in opened if meet else name in known))


def drawn(net: Net, path: Path) -> str:
    """The path with its arrows, as in A → C ← B."""
    arrows = (
        f" {'→' if before in net.nodes[name].parents else '←'} {net.printed_name(name)}"
        for before, name in zip(path, path[1:], strict=False)
    )
    return net.printed_name(path[0]) + "".join(arrows)


def verdict(statement: Expr, yes: str, no: str) -> Claim:
    """The claim that a statement about the graph is true, in the words of the phrase `yes`."""
    return Claim(statement, YesOrNo(True, say(yes), say(no)))


def by_the_graph(net: Net, chain: Chain, line: Expr, reason: Phrase) -> Chain:
    """Add a step that the graph allows. In a large network its numbers are checked, but not that it is a law."""
    names = names_in(chain.last)
    if net.size(net.ancestry(names)) > _MOST_CHECKED or any(
        isinstance(n, Relation) for n in walk(chain.last)
    ):
        return chain.then(line, reason, by_model=True)
    return chain.then(line, reason, assumes=net.assumption(names))
