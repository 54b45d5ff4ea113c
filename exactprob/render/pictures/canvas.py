"""What pictures are made of. Lengths are points, y runs upwards, and the only colours are greys.

Floats place marks on paper here; no result depends on them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from exactprob.core.phrase import Words
from exactprob.render.math.style import Box

Spot = tuple[float, float]
WHITE, LIGHT, GREY, DARK, BLACK = 0, 15, 35, 60, 100  # per cent of ink
THIN, PLAIN, THICK = 0.3, 0.6, 1.4
DASHES: tuple[tuple[float, ...], ...] = ((), (5, 2.5), (1, 2), (6, 2, 1, 2), (10, 3), (6, 2, 1, 2, 1, 2))
LABEL_HEIGHT = 10.0
# Which side of its spot a label stands on.
CENTRE, LEFT, RIGHT, ABOVE, BELOW = (0, 0), (-1, 0), (1, 0), (0, 1), (0, -1)


class Frame(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def meets(self, other: Frame) -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.bottom < other.top
            and other.bottom < self.top
        )

    def corners(self) -> tuple[Spot, ...]:
        return (
            (self.left, self.bottom),
            (self.right, self.bottom),
            (self.right, self.top),
            (self.left, self.top),
        )

    def clipped(self, start: Spot, end: Spot) -> tuple[Spot, Spot] | None:
        """The part of a segment inside the frame."""
        first, last = 0.0, 1.0
        for low, high, a, b in (
            (self.left, self.right, start[0], end[0]),
            (self.bottom, self.top, start[1], end[1]),
        ):
            if a == b:
                if not low <= a <= high:
                    return None
                continue
            enters, leaves = sorted(((low - a) / (b - a), (high - a) / (b - a)))
            first, last = max(first, enters), min(last, leaves)
        return (along(start, end, first), along(start, end, last)) if first < last else None


def along(start: Spot, end: Spot, share: float) -> Spot:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def around(centre: Spot, width: float, height: float) -> Frame:
    x, y = centre
    return Frame(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def enclosing(spots: Iterable[Spot], margin: float = 0) -> Frame:
    xs, ys = zip(*spots, strict=True)
    return Frame(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


@dataclass(frozen=True)
class Path:
    """A line through some spots. With a `fill`, it is closed. A `weight` of 0 draws no outline."""

    spots: tuple[Spot, ...]
    weight: float = PLAIN
    ink: int = BLACK
    dashes: tuple[float, ...] = ()
    fill: int | None = None


def arrowhead(start: Spot, tip: Spot) -> Path:
    """The head of an arrow whose last stretch runs from `start` to `tip`."""
    angle = math.atan2(start[1] - tip[1], start[0] - tip[0])
    barbs = (
        (tip[0] + 6 * math.cos(angle + turn), tip[1] + 6 * math.sin(angle + turn)) for turn in (-0.33, 0.33)
    )
    return Path((tip, *barbs), 0, fill=BLACK)


@dataclass(frozen=True)
class Circle:
    centre: Spot
    radius: float
    fill: int | None = BLACK
    weight: float = PLAIN

    @property
    def spots(self) -> tuple[Spot, ...]:
        return around(self.centre, 2 * self.radius, 2 * self.radius).corners()


@dataclass(frozen=True)
class Label:
    """Text in a picture.

    `side` tells which edge of `frame` is exact, since the text's width is an estimate.
    """

    source: str
    frame: Frame
    side: tuple[int, int]

    @property
    def spots(self) -> tuple[Spot, ...]:
        return self.frame.corners()

    @property
    def anchor(self) -> Spot:
        left, bottom, right, top = self.frame
        return (right, (left + right) / 2, left)[self.side[0] + 1], (bottom + top) / 2


Mark = Path | Circle | Label


@dataclass
class Canvas:
    """The marks of one picture.

    Later marks cover earlier ones. `typeset` gives words in the format that will be drawn.
    """

    typeset: Callable[[Words], Box]
    marks: list[Mark] = field(default_factory=list)

    def width(self, words: Words) -> float:
        return self.typeset(words).width

    def bounds(self) -> Frame:
        return enclosing((spot for mark in self.marks for spot in mark.spots), 2)

    def add(self, *marks: Mark) -> None:
        self.marks += marks

    def rectangle(self, frame: Frame, fill: int, weight: float = PLAIN, ink: int = BLACK) -> None:
        self.add(Path(frame.corners(), weight, ink, fill=fill))

    def label_at(self, words: Words, spot: Spot, side: tuple[int, int] = CENTRE, gap: float = 3) -> Label:
        box = self.typeset(words)
        centre = (spot[0] + side[0] * (box.width / 2 + gap), spot[1] + side[1] * (LABEL_HEIGHT / 2 + gap))
        return Label(box.source, around(centre, box.width, LABEL_HEIGHT), side)

    def label(self, words: Words, spot: Spot, side: tuple[int, int] = CENTRE, gap: float = 3) -> Frame:
        label = self.label_at(words, spot, side, gap)
        self.add(label)
        return label.frame

    def is_free(self, frame: Frame, of_lines: bool = True) -> bool:
        for mark in self.marks:
            if isinstance(mark, Path) and mark.fill is None:
                if of_lines and any(frame.clipped(*segment) for segment in pairwise(mark.spots)):
                    return False
            elif frame.meets(enclosing(mark.spots)):
                return False
        return True

    def label_near(self, words: Words, spot: Spot, gap: float) -> None:
        """Label a spot on its first free side, if it has one."""
        straight = [self.label_at(words, spot, side, gap) for side in (RIGHT, ABOVE, LEFT, BELOW)]
        corners = [self.label_at(words, spot, (x, y), gap - 1) for x in (1, -1) for y in (1, -1)]
        for of_lines in (True, False):
            for label in (*straight, *corners):
                if self.is_free(label.frame, of_lines):
                    self.add(label)
                    return

    def legend(self, entries: Sequence[tuple[Callable[[Spot], object], Words]], top: float) -> None:
        """Add a legend, to the right of all that is drawn. Each entry draws its sample around a spot."""
        left = self.bounds().right + 20
        for index, (sample, words) in enumerate(entries):
            spot = (left, top - 6 - 14 * index)
            sample(spot)
            self.label(words, spot, RIGHT, 15)

    def line_sample(self, weight: float, dashes: tuple[float, ...] = ()) -> Callable[[Spot], None]:
        return lambda at: self.add(Path(((at[0] - 11, at[1]), (at[0] + 11, at[1])), weight, dashes=dashes))

    def box_sample(self, fill: int, weight: float = PLAIN) -> Callable[[Spot], None]:
        return lambda at: self.rectangle(around(at, 13, 9), fill, weight)
