"""Pictures of cells and branches: the probability tree, the grid of outcomes and the folds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from exactprob.core.expr import label
from exactprob.core.figures import Branch, Folds, OutcomeGrid, Tree
from exactprob.core.phrase import Words, say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.canvas import Canvas, Circle, Frame, Path, Spot

_MOST_LEAVES = 18
_MOST_CELLS = 20  # along one side
_MOST_FOLDS, _MOST_CLASSES, _MOST_ROWS = 15, 6, 300
_LEAF_GAP, _CELL, _STRIP = 22, 15, 9
_CHANCE_AT = 0.58  # of the way along an edge


def tree(canvas: Canvas, picture: Tree) -> None:
    if not picture.branches or _leaves(picture.branches) > _MOST_LEAVES:
        return
    columns = []  # where the names of each level start, and where they end
    level, right = picture.branches, 0.0
    while level:
        left = right + 44 + 1.3 * max(canvas.width(branch.chance) for branch in level)
        right = left + max(canvas.width(branch.event) for branch in level) + 6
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
                name = canvas.label(branch.event, ((left + right) / 2, y))
                stubs = ((left - 1, name.left - 3), (name.right + 3, right))
                canvas.add(*(_edge((a, y), (b, y), branch) for a, b in stubs if b - a > 6))
            else:
                canvas.label(branch.event, (left, y), c.RIGHT)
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


def outcome_grid(canvas: Canvas, picture: OutcomeGrid) -> None:
    if max(len(picture.rows), len(picture.columns)) > _MOST_CELLS:
        return
    width = max(_CELL, *(canvas.width(label(column)) + 4 for column in picture.columns))
    for across, column in enumerate(picture.columns):
        canvas.label(label(column), (width * (across + 0.5), 0), c.ABOVE, 2)
    for down, row in enumerate(picture.rows):
        canvas.label(label(row), (0, -_CELL * (down + 0.5)), c.LEFT, 4)
        for across, column in enumerate(picture.columns):
            centre = (width * (across + 0.5), -_CELL * (down + 0.5))
            fill = c.GREY if (row, column) in (picture.given or ()) else c.WHITE
            canvas.rectangle(c.around(centre, width, _CELL), fill, c.THIN)
            if (row, column) in picture.marked:
                canvas.add(Circle(centre, 3.2))
    if picture.row_title:
        canvas.label(picture.row_title, (canvas.bounds().left, -_CELL * len(picture.rows) / 2), c.LEFT)
    if picture.column_title:
        canvas.label(picture.column_title, (width * len(picture.columns) / 2, 0), c.ABOVE, 14)
    event = (lambda at: canvas.add(Circle(at, 3.2)), say("documents.event"))
    condition = (canvas.box_sample(c.GREY, c.THIN), say("documents.condition"))
    canvas.legend([event] if picture.given is None else [event, condition], 0)


def folds(canvas: Canvas, picture: Folds) -> None:
    rows, count = len(picture.fold_of_row), max(picture.fold_of_row, default=0) + 1
    if not 1 < rows <= _MOST_ROWS:
        return
    cell = min(14, 240 / rows)
    width, top = cell * rows, 0.0

    def strip(name: Words, members: Iterable[bool], fill: int) -> None:
        nonlocal top
        frame, start = Frame(0, top - _STRIP, width, top), 0
        for is_member, run in groupby(members):
            end = start + len(list(run))
            if is_member:
                canvas.rectangle(frame._replace(left=start * cell, right=end * cell), fill, 0)
            start = end
        if cell >= 6:
            canvas.add(*(Path(((x * cell, top), (x * cell, frame.bottom)), c.THIN) for x in range(1, rows)))
        canvas.add(Path((*frame.corners(), frame.corners()[0]), c.THIN))
        canvas.label(name, (0, top - _STRIP / 2), c.LEFT, 5)
        top -= _STRIP + 2.5

    canvas.label(say("documents.row"), (0, 7), c.LEFT, 5)
    every = next(step for step in (1, 2, 5, 10, 20, 50) if step * cell >= canvas.width(rows) + 2.5)
    for row in range(every, rows + 1, every):
        canvas.label(row, ((row - 0.5) * cell, 0), c.ABOVE, 2)
    classes = tuple(dict.fromkeys(picture.class_of_row))
    if len(classes) <= _MOST_CLASSES:
        for name in classes:
            strip(name, (actual == name for actual in picture.class_of_row), c.GREY)
        top -= 5
    first_fold = top
    for fold in range(count) if count <= _MOST_FOLDS else (0, 1, 2, None, count - 1):
        if fold is None:
            canvas.label("…", (width / 2, top - _STRIP / 2))
            top -= _STRIP + 2.5
        else:
            strip(
                say("documents.fold", number=fold + 1), (own == fold for own in picture.fold_of_row), c.BLACK
            )
    samples = ((c.BLACK, "documents.tested"), (c.WHITE, "documents.trained"))
    canvas.legend([(canvas.box_sample(fill, c.THIN), say(name)) for fill, name in samples], first_fold + 2)
