"""A picture of each class's normal curve."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.pictures import Picture
from exactprob.core.expr.nodes import Sym
from exactprob.core.phrase import say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.axes import Axes, padded, tick_label
from exactprob.render.pictures.canvas import Canvas, Circle, Path, Spot

_WIDTH, _HEIGHT = 230, 105
_ZERO = Fraction(0)


@dataclass(frozen=True)
class Densities(Picture):
    """One normal curve per class, as (label, mean, variance), and the value being classified."""

    feature: str
    classes: tuple[tuple[str, Fraction, Fraction], ...]
    point: Fraction | None

    title = say("naive_bayes.picture")

    def draw(self, canvas: Canvas) -> None:
        _draw_densities(canvas, self)


def _draw_densities(canvas: Canvas, picture: Densities) -> None:
    if not 0 < len(picture.classes) <= len(c.DASHES) or not all(
        variance > 0 for *_, variance in picture.classes
    ):
        return
    curves = [(name, mean, _root(variance)) for name, mean, variance in picture.classes]
    ends = [mean + side * 3 * sd for _, mean, sd in curves for side in (-1, 1)]
    xs = padded([*ends, *([] if picture.point is None else [picture.point])], Fraction(1, 25))
    axes = Axes(xs, (_ZERO, Fraction(43, 100) / min(sd for *_, sd in curves)), _WIDTH - 20, _HEIGHT)

    def on_curve(x: Fraction, mean: Fraction, sd: Fraction) -> Spot:
        z = float(min(abs(x - mean) / sd, Fraction(40)))
        return axes.at(x, Fraction(math.exp(-z * z / 2) / math.sqrt(2 * math.pi)) / sd)

    axes.draw(canvas, Sym(picture.feature), say("naive_bayes.picture_density"))
    for (_, mean, sd), dashes in zip(curves, c.DASHES, strict=False):
        near = (mean + sd * Fraction(step, 8) for step in range(-32, 33))
        spots = tuple(on_curve(x, mean, sd) for x in (xs[0], *near, xs[1]) if xs[0] <= x <= xs[1])
        canvas.add(Path(spots, 0.9, dashes=dashes))
    if picture.point is not None:
        x = axes.at(picture.point, _ZERO)[0]
        canvas.add(Path(((x, 0), (x, _HEIGHT)), c.PLAIN, c.DARK))
        canvas.add(*(Circle(on_curve(picture.point, mean, sd), 1.8) for _, mean, sd in curves))
        above = (canvas.label_at(tick_label(picture.point), (x, _HEIGHT), c.ABOVE, gap) for gap in (2, 18))
        canvas.add(next(label for label in above if canvas.is_free(label.frame)))
    entries = zip(curves, c.DASHES, strict=False)
    canvas.legend([(canvas.line_sample(0.9, dashes), name) for (name, *_), dashes in entries], _HEIGHT)


def _root(value: Fraction) -> Fraction:
    return Fraction(math.isqrt(value.numerator * value.denominator << 64), value.denominator << 32)
