"""A plot's frame, scales and ticks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.expr.nodes import Expr, Rounded, decimal
from exactprob.core.phrase import Words
from exactprob.render.pictures.canvas import ABOVE, BELOW, LEFT, THIN, Canvas, Frame, Path, Spot

Point = tuple[Fraction, Fraction]
Span = tuple[Fraction, Fraction]


@dataclass(frozen=True)
class Axes:
    """The frame and scales of a plot.

    Data stay fractions until they are scaled, so that no size of number overflows.
    """

    xs: Span
    ys: Span
    width: float
    height: float

    @property
    def frame(self) -> Frame:
        return Frame(0, 0, self.width, self.height)

    def at(self, x: Fraction, y: Fraction) -> Spot:
        return self.width * _share(x, self.xs), self.height * _share(y, self.ys)

    def draw(self, canvas: Canvas, x_title: Words, y_title: Words, x_ticks: bool = True) -> None:
        canvas.add(Path(((0, self.height), (0, 0), (self.width, 0))))
        for value in ticks(self.ys, self.height / 22):
            y = self.at(self.xs[0], value)[1]
            canvas.add(Path(((-2.5, y), (0, y)), THIN))
            canvas.label(tick_label(value), (0, y), LEFT, 4.5)
        if x_ticks:
            widest = max(canvas.width(tick_label(value)) for value in ticks(self.xs, 8))
            for value in ticks(self.xs, self.width / max(widest + 10, 24)):
                x = self.at(value, self.ys[0])[0]
                canvas.add(Path(((x, -2.5), (x, 0)), THIN))
                canvas.label(tick_label(value), (x, 0), BELOW, 5.5)
        canvas.label(x_title, (self.width / 2, 0), BELOW, 18)
        canvas.label(y_title, (0, self.height), ABOVE, 7)


def _share(value: Fraction, span: Span) -> float:
    return float((value - span[0]) / (span[1] - span[0]))


def ticks(span: Span, most: float) -> list[Fraction]:
    """Round values in the span, with at most `most` gaps between them."""
    low, high = span
    least = (high - low) / Fraction(max(most, 2))
    power = Fraction(10) ** math.floor(math.log10(least.numerator) - math.log10(least.denominator))
    step = next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least)
    return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def tick_label(value: Fraction) -> Expr:
    return Rounded(value, 9) if abs(value) >= 10**9 or value.denominator > 10**4 else decimal(value)


def padded(values: Sequence[Fraction], share: Fraction) -> Span:
    """The span of the values, widened on each side by that share of it."""
    low, high = min(values), max(values)
    margin = (high - low) * share or Fraction(1)
    return low - margin, high + margin
