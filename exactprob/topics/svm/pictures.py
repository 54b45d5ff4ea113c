"""A picture of the points in the plane, with the boundary and its margins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.pictures import Picture
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import digits
from exactprob.core.expr.nodes import Sym, label
from exactprob.core.phrase import say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.axes import Axes, Point, padded
from exactprob.render.pictures.canvas import Canvas, Circle, Path, Spot

_WIDTH, _SQUARE = 230, 140
_MOST_POINTS = 400
_MOST_NUMBERED = 20
_ZERO = Fraction(0)


@dataclass(frozen=True)
class Separation(Picture):
    """Points in the plane with the boundary w·x + b = 0. `classes` is (positive, negative)."""

    axes: tuple[str, str]
    classes: tuple[str, str]
    points: tuple[Point, ...]
    positive: tuple[bool, ...]
    support: tuple[bool, ...]
    weights: tuple[Value, Value] | None
    bias: Value | None
    query: Point | None = None

    title = say("svm.picture")

    def draw(self, canvas: Canvas) -> None:
        _draw_separation(canvas, self)


def _draw_separation(canvas: Canvas, picture: Separation) -> None:
    if len(picture.points) > _MOST_POINTS:
        return
    axes = _plane([*picture.points, *([picture.query] if picture.query else [])])
    axes.draw(canvas, Sym(picture.axes[0]), Sym(picture.axes[1]))
    has_lines = [_draw_level(canvas, axes, picture, level) for level in (0, -1, 1)]
    size = 2.6 if len(picture.points) <= 3 * _MOST_NUMBERED else 1.7

    def dot(at: Spot) -> None:
        canvas.add(Circle(at, size))

    def square(at: Spot) -> None:
        canvas.add(Path(c.around(at, 2 * size + 0.8, 2 * size + 0.8).corners(), fill=c.WHITE))

    def ring(at: Spot) -> None:
        canvas.add(Circle(at, size + 3.2, None))

    def cross(at: Spot) -> None:
        one, two, three, four = c.around(at, 7, 7).corners()
        canvas.add(Path((one, three), 1.1), Path((two, four), 1.1))

    rows: dict[Spot, list[int]] = {}
    for row, point in enumerate(picture.points):
        rows.setdefault(axes.at(*point), []).append(row)
    for spot, here in rows.items():
        # A dot goes on top, so that both classes show where they share a point.
        for is_positive in sorted({picture.positive[row] for row in here}):
            (dot if is_positive else square)(spot)
        if any(picture.support[row] for row in here):
            ring(spot)
    if picture.query:
        cross(axes.at(*picture.query))
    for spot, here in rows.items() if len(picture.points) <= _MOST_NUMBERED else ():
        numbers = ", ".join(str(row + 1) for row in here)
        canvas.label_near(numbers, spot, size + (4.5 if any(picture.support[row] for row in here) else 2))
    entries = (
        (True, dot, label(picture.classes[0])),
        (True, square, label(picture.classes[1])),
        (any(picture.support), ring, say("svm.picture_support_vector")),
        (has_lines[0], canvas.line_sample(1.1), say("svm.picture_boundary")),
        (any(has_lines[1:]), canvas.line_sample(c.PLAIN, c.DASHES[1]), say("svm.picture_margin")),
        (picture.query, cross, say("svm.picture_new_point")),
    )
    canvas.legend([(sample, words) for is_drawn, sample, words in entries if is_drawn], axes.height)


def _plane(points: Sequence[Point]) -> Axes:
    """One scale for both axes, so that margins look perpendicular, unless their ranges are far apart."""
    xs, ys = (padded(values, Fraction(1, 5)) for values in zip(*points, strict=True))
    across, up = xs[1] - xs[0], ys[1] - ys[0]
    if not across / 6 < up < across * 6:
        return Axes(xs, ys, _SQUARE + 40, _SQUARE)
    more_across, more_up = max(up * Fraction(4, 5) - across, _ZERO) / 2, max(across / 2 - up, _ZERO) / 2
    xs, ys = (xs[0] - more_across, xs[1] + more_across), (ys[0] - more_up, ys[1] + more_up)
    shape = float((xs[1] - xs[0]) / (ys[1] - ys[0]))
    height = min(_SQUARE, (_WIDTH - 20) / shape)
    return Axes(xs, ys, height * shape, height)


def _draw_level(canvas: Canvas, axes: Axes, picture: Separation, level: int) -> bool:
    """Draw w·x + b = level, and say whether it crosses the plot."""
    if picture.weights is None or picture.bias is None:
        return False
    first, second, bias = map(_near, (*picture.weights, picture.bias))
    if not first and not second:
        return False
    if abs(second) * (axes.ys[1] - axes.ys[0]) >= abs(first) * (axes.xs[1] - axes.xs[0]):
        start, end = (axes.at(x, (level - bias - first * x) / second) for x in axes.xs)
    else:
        start, end = (axes.at((level - bias - second * y) / first, y) for y in axes.ys)
    inside = axes.frame.clipped(start, end)
    if inside:
        canvas.add(Path(inside, dashes=c.DASHES[1]) if level else Path(inside, 1.1))
    return inside is not None


def _near(value: Value) -> Fraction:
    return value if isinstance(value, Fraction) else Fraction(digits(value, 12).plain())
