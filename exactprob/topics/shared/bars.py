"""A distribution as a bar chart."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.pictures import Picture
from exactprob.core.expr.nodes import Expr, Neg, Num
from exactprob.core.phrase import Words, say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.axes import Axes
from exactprob.render.pictures.canvas import Canvas, Frame

_WIDTH = 230
_MOST_BARS = 250
_ZERO = Fraction(0)


@dataclass(frozen=True)
class Bars(Picture):
    axis: Words
    heights: tuple[tuple[Expr, Fraction], ...]

    title = say("shared.bars")

    def draw(self, canvas: Canvas) -> None:
        _draw_bars(canvas, self)


def _draw_bars(canvas: Canvas, picture: Bars) -> None:
    tallest = max((height for _, height in picture.heights), default=_ZERO)
    if not 1 < len(picture.heights) <= _MOST_BARS or not tallest:
        return
    names = [name for name, _ in picture.heights]
    places = _places(names)
    slots, widest = max(places) + 1, max(map(canvas.width, names)) + 6
    is_numeric = all(isinstance(name, Num | Neg) for name in names)
    width = min(max(widest, 22) * slots, _WIDTH + 50 if is_numeric else 2 * _WIDTH)
    axes = Axes(
        (Fraction(-7, 10), slots - Fraction(3, 10)), (_ZERO, tallest * Fraction(11, 10)), width + 10, 90
    )
    every = next(
        step for step in (1, 2, 5, 10, 20, 50, _MOST_BARS) if step * width / slots >= widest - 2 or step > 50
    )
    if every > 1 and not is_numeric:
        return  # a bar without its name says nothing
    first = _whole(names[0]) or 0
    for place, (name, height) in zip(places, picture.heights, strict=True):
        left, right = (axes.at(place + side * Fraction(35, 100), height) for side in (-1, 1))
        if height:
            canvas.rectangle(Frame(left[0], 0, *right), c.GREY, c.THIN if slots < 60 else 0)
        if (first + place) % every == 0:
            canvas.label(name, ((left[0] + right[0]) / 2, 0), c.BELOW, 5.5)
    axes.draw(canvas, picture.axis, say("common.probability"), x_ticks=False)


def _whole(name: Expr) -> int | None:
    if isinstance(name, Neg):
        return -size if (size := _whole(name.operand)) else None
    return int(name.value) if isinstance(name, Num) and name.value.denominator == 1 else None


def _places(names: Sequence[Expr]) -> list[int]:
    """Whole numbers keep their distances, unless that would leave the plot nearly empty."""
    values = [value for value in map(_whole, names) if value is not None]
    if len(values) == len(names) and values == sorted(values) and values[-1] - values[0] < 2 * len(values):
        return [value - values[0] for value in values]
    return list(range(len(names)))
