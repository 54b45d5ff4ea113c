"""Pictures of the folds and of the ROC curve."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from exactprob.core.derivation.pictures import Picture
from exactprob.core.phrase import Words, say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.axes import Axes, Point
from exactprob.render.pictures.canvas import Canvas, Circle, Frame, Path

_MOST_FOLDS, _MOST_CLASSES, _MOST_ROWS = 15, 6, 300
_STRIP = 9
_SQUARE = 140
_MOST_NUMBERED = 20
_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Folds(Picture):
    """For each row, the fold (from 0) that tests it, and its class."""

    fold_of_row: tuple[int, ...]
    class_of_row: tuple[str, ...]

    title = say("evaluation.picture_folds")

    def draw(self, canvas: Canvas) -> None:
        _draw_folds(canvas, self)


@dataclass(frozen=True)
class Roc(Picture):
    """Corners as (false positive rate, true positive rate)."""

    points: tuple[Point, ...]

    title = say("evaluation.picture_roc")

    def draw(self, canvas: Canvas) -> None:
        _draw_roc(canvas, self)


def _draw_folds(canvas: Canvas, picture: Folds) -> None:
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

    canvas.label(say("evaluation.picture_row"), (0, 7), c.LEFT, 5)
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
                say("evaluation.picture_fold", number=fold + 1),
                (own == fold for own in picture.fold_of_row),
                c.BLACK,
            )
    samples = ((c.BLACK, "evaluation.picture_tested"), (c.WHITE, "evaluation.picture_trained"))
    canvas.legend([(canvas.box_sample(fill, c.THIN), say(name)) for fill, name in samples], first_fold + 2)


def _draw_roc(canvas: Canvas, picture: Roc) -> None:
    axes = Axes((_ZERO, _ONE), (_ZERO, _ONE), _SQUARE - 15, _SQUARE - 15)
    spots = [axes.at(*point) for point in picture.points]
    if len(spots) < 2:
        return
    # Corners closer together than a pen is wide would only fill TeX's memory.
    curve = tuple({(round(x * 2), round(y * 2)): (x, y) for x, y in spots}.values())
    canvas.add(Path((*curve, (curve[-1][0], 0), (curve[0][0], 0)), 0, fill=c.LIGHT))
    canvas.add(Path(((0, 0), (axes.width, axes.height)), c.PLAIN, c.DARK, c.DASHES[1]))
    axes.draw(
        canvas, say("evaluation.picture_false_positive_rate"), say("evaluation.picture_true_positive_rate")
    )
    canvas.add(Path(curve, c.THICK))
    if len(curve) <= 2 * _MOST_NUMBERED:
        canvas.add(*(Circle(spot, 1.6) for spot in curve))
