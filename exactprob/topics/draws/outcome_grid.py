"""A picture of all outcomes as a grid, with those of an event marked."""

from __future__ import annotations

from dataclasses import dataclass

from exactprob.core.derivation.pictures import Picture
from exactprob.core.expr.nodes import label
from exactprob.core.phrase import Words, say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.canvas import Canvas, Circle

_MOST_CELLS = 20  # along one side
_CELL = 15


@dataclass(frozen=True)
class OutcomeGrid(Picture):
    """Cards by suit and value, or two dice. Cells are (row label, column label); `given` is the condition."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    marked: frozenset[tuple[str, str]]
    given: frozenset[tuple[str, str]] | None = None
    row_title: Words = ""
    column_title: Words = ""

    title = say("draws.picture")

    def draw(self, canvas: Canvas) -> None:
        _draw_outcome_grid(canvas, self)


def _draw_outcome_grid(canvas: Canvas, picture: OutcomeGrid) -> None:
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
    event = (lambda at: canvas.add(Circle(at, 3.2)), say("draws.picture_event"))
    condition = (canvas.box_sample(c.GREY, c.THIN), say("draws.picture_condition"))
    canvas.legend([event] if picture.given is None else [event, condition], 0)
