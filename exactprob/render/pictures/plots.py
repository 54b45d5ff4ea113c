"""Pictures with axes: bars, densities, the ROC curve and an SVM's plane."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.expr import Expr, Neg, Num, Sym, label
from exactprob.core.figures import Bars, Densities, Point, Roc, Separation
from exactprob.core.numbers import Value
from exactprob.core.phrase import say
from exactprob.core.values import digits
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.axes import Axes, Span, tick_label
from exactprob.render.pictures.canvas import Canvas, Circle, Frame, Path, Spot

_WIDTH, _HEIGHT, _SQUARE = 230, 105, 140
_MOST_BARS = 250
_MOST_POINTS = 400
_MOST_NUMBERED = 20
_ZERO, _ONE = Fraction(0), Fraction(1)


def bars(canvas: Canvas, picture: Bars) -> None:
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
    axes.draw(canvas, picture.title, say("documents.probability"), x_ticks=False)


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


def densities(canvas: Canvas, picture: Densities) -> None:
    if not 0 < len(picture.classes) <= len(c.DASHES) or not all(
        variance > 0 for *_, variance in picture.classes
    ):
        return
    curves = [(name, mean, _root(variance)) for name, mean, variance in picture.classes]
    ends = [mean + side * 3 * sd for _, mean, sd in curves for side in (-1, 1)]
    xs = _padded([*ends, *([] if picture.point is None else [picture.point])], Fraction(1, 25))
    axes = Axes(xs, (_ZERO, Fraction(43, 100) / min(sd for *_, sd in curves)), _WIDTH - 20, _HEIGHT)

    def on_curve(x: Fraction, mean: Fraction, sd: Fraction) -> Spot:
        z = float(min(abs(x - mean) / sd, Fraction(40)))
        return axes.at(x, Fraction(math.exp(-z * z / 2) / math.sqrt(2 * math.pi)) / sd)

    axes.draw(canvas, Sym(picture.feature), say("documents.density"))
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


def _padded(values: Sequence[Fraction], share: Fraction) -> Span:
    low, high = min(values), max(values)
    margin = (high - low) * share or _ONE
    return low - margin, high + margin


def roc(canvas: Canvas, picture: Roc) -> None:
    axes = Axes((_ZERO, _ONE), (_ZERO, _ONE), _SQUARE - 15, _SQUARE - 15)
    spots = [axes.at(*point) for point in picture.points]
    if len(spots) < 2:
        return
    # Corners closer together than a pen is wide would only fill TeX's memory.
    curve = tuple({(round(x * 2), round(y * 2)): (x, y) for x, y in spots}.values())
    canvas.add(Path((*curve, (curve[-1][0], 0), (curve[0][0], 0)), 0, fill=c.LIGHT))
    canvas.add(Path(((0, 0), (axes.width, axes.height)), c.PLAIN, c.DARK, c.DASHES[1]))
    axes.draw(canvas, say("documents.false_positive_rate"), say("documents.true_positive_rate"))
    canvas.add(Path(curve, c.THICK))
    if len(curve) <= 2 * _MOST_NUMBERED:
        canvas.add(*(Circle(spot, 1.6) for spot in curve))


def separation(canvas: Canvas, picture: Separation) -> None:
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
        (any(picture.support), ring, say("documents.support_vector")),
        (has_lines[0], canvas.line_sample(1.1), say("documents.boundary")),
        (any(has_lines[1:]), canvas.line_sample(c.PLAIN, c.DASHES[1]), say("documents.margin")),
        (picture.query, cross, say("documents.new_point")),
    )
    canvas.legend([(sample, words) for is_drawn, sample, words in entries if is_drawn], axes.height)


def _plane(points: Sequence[Point]) -> Axes:
    """One scale for both axes, so that margins look perpendicular, unless their ranges are far apart."""
    xs, ys = (_padded(values, Fraction(1, 5)) for values in zip(*points, strict=True))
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
