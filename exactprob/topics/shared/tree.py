"""A probability tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from exactprob.core.derivation.pictures import Picture
from exactprob.core.expr.events import prob
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Claim, Words, say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.canvas import Canvas, Circle, Path, Spot

_MOST_LEAVES = 18
_LEAF_GAP = 22
_CHANCE_AT = 0.58  # of the way along an edge


@dataclass(frozen=True)
class Branch:
    """An edge of a probability tree. `used` marks the last edge of a path that the answer adds up.

    `meaning` is the event that it stands for, where `event` is only a short name.
    """

    event: Expr
    chance: Expr
    branches: tuple[Branch, ...] = ()
    used: bool = False
    meaning: Expr | None = None
    words: Words | None = None  # printed in place of the event


@dataclass(frozen=True)
class Tree(Picture):
    branches: tuple[Branch, ...]

    title = say("shared.tree")

    def draw(self, canvas: Canvas) -> None:
        _draw_tree(canvas, self)

    def claims(self) -> Iterator[Claim]:
        return _claims(self.branches, ())


def _claims(branches: Sequence[Branch], path: tuple[Expr, ...]) -> Iterator[Claim]:
    for branch in branches:
        event = branch.meaning or branch.event
        yield Claim(prob(event, *path), branch.chance)
        yield from _claims(branch.branches, (*path, event))


def _draw_tree(canvas: Canvas, picture: Tree) -> None:
    if not picture.branches or _leaves(picture.branches) > _MOST_LEAVES:
        return
    columns = []  # where the names of each level start, and where they end
    level, right = picture.branches, 0.0
    while level:
        left = right + 44 + 1.3 * max(canvas.width(branch.chance) for branch in level)
        right = left + max(canvas.width(branch.words or branch.event) for branch in level) + 6
        columns.append((left, right))
        level = tuple(child for branch in level for child in branch.branches)
    edges: list[tuple[Spot, Spot, Branch]] = []

    def place(branches: Sequence[Branch], depth: int, top: float) -> float:
        """Draw the names, and return the height at which their edges meet."""
        ends = []
        for branch in branches:
            y = place(branch.branches, depth + 1, top) if branch.branches else top
            top -= _LEAF_GAP * _leaves((branch,))
            left, right = columns[depth]
            if branch.branches:
                name = canvas.label(branch.words or branch.event, ((left + right) / 2, y))
                stubs = ((left - 1, name.left - 3), (name.right + 3, right))
                canvas.add(*(_edge((a, y), (b, y), branch) for a, b in stubs if b - a > 6))
            else:
                canvas.label(branch.words or branch.event, (left, y), c.RIGHT)
            if branch.used:
                canvas.add(Circle((left - 1, y), 1.8))
            ends.append(y)
        middle = (ends[0] + ends[-1]) / 2
        start = (columns[depth - 1][1] if depth else 0, middle)
        edges.extend(
            (start, (columns[depth][0] - 1, y), branch) for y, branch in zip(ends, branches, strict=True)
        )
        return middle

    canvas.add(Circle((0, place(picture.branches, 0, 0)), 1.2))
    for start, end, branch in edges:
        canvas.add(_edge(start, end, branch))
    for start, end, branch in edges:
        chance = canvas.label_at(branch.chance, c.along(start, end, _CHANCE_AT))
        canvas.add(Path(c.enclosing(chance.spots, 0.8).corners(), 0, fill=c.WHITE), chance)


def _edge(start: Spot, end: Spot, branch: Branch) -> Path:
    return Path((start, end), c.THICK) if _is_used(branch) else Path((start, end), c.PLAIN, c.DARK)


def _leaves(branches: Sequence[Branch]) -> int:
    return sum(_leaves(branch.branches) or 1 for branch in branches)


def _is_used(branch: Branch) -> bool:
    return branch.used or any(map(_is_used, branch.branches))
