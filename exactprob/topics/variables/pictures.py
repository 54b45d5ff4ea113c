"""A density or bars with the event shaded, a function's graph, and the region of a joint density."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from exactprob.core.derivation.blocks import Block, Figure
from exactprob.core.derivation.pictures import Picture
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.events import CERTAIN
from exactprob.core.expr.nodes import Call, Expr, Relation, Vector
from exactprob.core.expr.walking import node_count, walk, with_values
from exactprob.core.phrase import say
from exactprob.core.verification.quadrature import FINE, compiled
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.axes import Axes, tick_label
from exactprob.render.pictures.canvas import Canvas, Circle, Frame, Path
from exactprob.topics.shared.named_laws import NamedLaw
from exactprob.topics.variables.derivations.sums import Region
from exactprob.topics.variables.engine.trees import Formula, tree_of
from exactprob.topics.variables.setting import SLOTS, Formulas, Pieces, pieces_of, symbols_in

if TYPE_CHECKING:
    from exactprob.topics.variables.derivations.solver import Solver

X = SLOTS[0]
Ends = tuple[Expr | None, Expr | None]
_WIDTH, _HEIGHT, _SIDE = 170, 52, 84
_STEPS = 72
_MOST_BARS = 60
_SPREAD = 3.4  # standard deviations on either side of the mean


def _at(tree: Expr, x: float = 0) -> float:
    return float(compiled(tree, FINE)({X: FINE.mpf(x)}).real)


def _function(pieces: Pieces) -> Callable[[float], float]:
    """In mpmath's numbers, since 300! is no float."""
    parts = [(compiled(where, FINE), compiled(formula, FINE)) for where, formula in pieces]

    def height(x: float) -> float:
        point: dict[Expr, object] = {X: FINE.mpf(x)}
        try:
            return float(next((formula(point).real for holds, formula in parts if holds(point)), 0))
        except (ZeroDivisionError, ValueError):
            return 0

    return height


def _corners(pieces: Pieces) -> list[float]:
    """The numbers that the ranges of the pieces name."""
    terms = (
        term
        for where, _ in pieces
        for node in walk(where)
        if isinstance(node, Relation)
        for term in node.terms
    )
    return sorted({_at(term) for term in terms if X not in walk(term)})


def _window(height: Callable[[float], float], corners: Sequence[float]) -> tuple[float, float]:
    """From the first corner to the last, and on for as long as the function still changes."""
    low, high = (corners[0], corners[-1]) if corners else (0, 0)
    ends = []
    for end, side in ((low, -1), (high, 1)):
        reaches = [2.0**power for power in range(-8, 24)]
        far = height(end + side * 1e9)
        gaps = [reach * abs(height(end + side * reach) - far) for reach in reaches]
        seen = [reach for reach, gap in zip(reaches, gaps, strict=True) if gap > 0.3 * max(gaps)]
        ends.append(end + side * min(2 * max(seen, default=0), 20 * min(seen, default=0)))
    return ends[0], ends[1]


def _top(heights: list[float]) -> float:
    """The greatest height, but for those at a pole."""
    usual = sorted(heights)[-6]
    return max(height for height in heights if height <= 3 * usual)


def _baseline(
    canvas: Canvas, place: Callable[[float], float], marks: Sequence[tuple[float, Expr]], name: Expr
) -> None:
    canvas.add(Path(((-6, 0), (_WIDTH + 6, 0))))
    canvas.label(name, (_WIDTH + 6, 0), c.RIGHT)
    taken: list[Frame] = []
    for x, words in marks:
        label = canvas.label_at(words, (place(x), 0), c.BELOW, 4)
        wider = label.frame._replace(left=label.frame.left - 3, right=label.frame.right + 3)
        if -1 <= place(x) <= _WIDTH + 1 and not any(map(wider.meets, taken)):
            taken.append(label.frame)
            canvas.add(Path(((place(x), -2.5), (place(x), 0)), c.THIN), label)


@dataclass(frozen=True)
class Shaded(Picture):
    """A density, or the bars of a pmf, with the ranges of an event in grey."""

    term: Expr
    law: NamedLaw | Formulas
    ranges: tuple[Ends, ...]

    title = say("variables.picture_shaded")

    def draw(self, canvas: Canvas) -> None:
        law, pieces = self.law, pieces_of(self.law, X)
        height, corners = _function(pieces), _corners(pieces)
        spans = [
            (-1e300 if low is None else _at(low), 1e300 if high is None else _at(high))
            for low, high in self.ranges
        ]
        marks = [(_at(end), end) for ends in self.ranges for end in ends if end]
        if isinstance(law, NamedLaw):
            mean, sd = _at(law.mean), _at(law.variance) ** 0.5
            first, last = (
                side * 1e300 if end is None else _at(end)
                for side, end in zip((-1, 1), law.support, strict=True)
            )
            low, high = max(first, mean - _SPREAD * sd), min(last, mean + _SPREAD * sd)
            marks += [(mean, law.mean)] if law.name == "normal" else []
        else:
            low, high = _window(height, corners)
        if high <= low or not any(a < high and low < b or a == b for a, b in spans):
            return
        if law.is_discrete:
            self._bars(canvas, height, range(math.floor(low), math.ceil(high) + 1), spans, marks)
            return
        nudge = (high - low) * 1e-9
        inner = [x + side * nudge for x in (*corners, *(x for x, _ in marks)) for side in (-1, 1)]
        xs = sorted(
            x
            for x in (
                *(low + (high - low) * k / _STEPS for k in range(1, _STEPS)),
                low + nudge,
                high - nudge,
                *inner,
            )
            if low < x < high
        )
        top = _top(list(map(height, xs)))

        def place(x: float) -> float:
            return _WIDTH * (x - low) / (high - low)

        curve = {x: (place(x), _HEIGHT * y / top) for x in xs if (y := height(x)) <= top}
        for a, b in spans:
            if inside := [spot for x, spot in curve.items() if a < x < b]:
                canvas.add(Path(((inside[0][0], 0), *inside, (inside[-1][0], 0)), c.THIN, fill=c.LIGHT + 10))
        canvas.add(Path(tuple(curve.values())))
        _baseline(canvas, place, [*marks, *((x, _short(x)) for x in corners)], self.term)

    def _bars(
        self,
        canvas: Canvas,
        height: Callable[[float], float],
        values: range,
        spans: Sequence[tuple[float, float]],
        marks: list[tuple[float, Expr]],
    ) -> None:
        if not 2 < len(values) <= _MOST_BARS:
            return
        top, room = max(map(height, values)), _WIDTH / len(values)

        def place(x: float) -> float:
            return room * (x - values[0] + 0.5)

        for k in values:
            fill = c.DARK if any(a <= k <= b for a, b in spans) else c.WHITE
            canvas.rectangle(
                Frame(place(k) - 0.38 * room, 0, place(k) + 0.38 * room, _HEIGHT * height(k) / top),
                fill,
                c.THIN,
            )
        _baseline(canvas, place, [*marks, *((k, _short(k)) for k in (values[0], values[-1]))], self.term)


def _short(x: float) -> Expr:
    return tick_label(Fraction(f"{x:.3g}"))


@dataclass(frozen=True)
class Graph(Picture):
    """A cdf or a density."""

    function: Piecewise

    title = say("variables.picture_graph")

    def draw(self, canvas: Canvas) -> None:
        function = self.function
        slot: dict[Expr, Expr] = {function.letter: X}
        pieces = tuple(
            (with_values(function.bounds(each), slot), with_values(each.formula, slot))
            for each in function.pieces
        )
        height, corners = _function(pieces), _corners(pieces)
        low, high = _window(height, corners)
        if high <= low or any(
            isinstance(node, Call) and node.name == "floor" for _, own in pieces for node in walk(own)
        ):
            return
        low, high = low - (high - low) / 8, high + (high - low) / 8
        runs = [
            [a + (b - a) * min(max(k / 32, 1e-9), 1 - 1e-9) for k in range(33)]
            for a, b in pairwise((low, *corners, high))
        ]
        top = 1.0 if function.kind == "cumulative" else _top([height(x) for run in runs for x in run])
        if not top:
            return
        axes = Axes(
            (Fraction(low), Fraction(high)), (Fraction(0), Fraction(1.1 * top)), _WIDTH, 1.3 * _HEIGHT
        )
        axes.draw(canvas, function.letter, function.head)
        for run in runs:
            spots = tuple(axes.at(Fraction(x), Fraction(y)) for x in run if (y := height(x)) <= 1.1 * top)
            canvas.add(*([Path(spots, c.THICK * 0.7)] if spots[1:] else []))
        for before, after in pairwise(runs) if function.kind == "cumulative" else ():
            if height(after[0]) - height(before[-1]) > 1e-3:
                for x, fill in ((before[-1], c.WHITE), (after[0], c.BLACK)):
                    canvas.add(Circle(axes.at(Fraction(x), Fraction(height(x))), 1.6, fill))


Strip = tuple[Ends, Ends]  # the range of the outer variable, and that of the inner one in terms of X


@dataclass(frozen=True)
class Plane(Picture):
    """The support of a joint density, and in it an event. With `is_turned`, the outer variable runs upwards."""

    letters: tuple[Expr, Expr]
    support: tuple[tuple[Strip, bool], ...]
    event: tuple[tuple[Strip, bool], ...]

    title = say("variables.picture_plane")

    def draw(self, canvas: Canvas) -> None:
        named = [abs(_at(end)) for (outer, _), _ in (*self.support, *self.event) for end in outer if end]
        far = 1.5 * max(*named, 0) or 3
        shapes = [
            [_outline(strip, is_turned, far) for strip, is_turned in strips]
            for strips in (self.support, self.event)
        ]
        xs, ys = zip(*(spot for shape in shapes[0] for spot in shape), strict=True)
        if max(xs) <= min(xs) or max(ys) <= min(ys):
            return
        axes = Axes(
            (Fraction(min(xs)), Fraction(max(xs))), (Fraction(min(ys)), Fraction(max(ys))), _SIDE, _SIDE
        )
        for outlines, fill in zip(shapes, (c.LIGHT - 5, c.GREY + 10), strict=True):
            for outline in outlines:
                clipped = ((min(max(x, min(xs)), max(xs)), min(max(y, min(ys)), max(ys))) for x, y in outline)
                canvas.add(Path(tuple(axes.at(Fraction(x), Fraction(y)) for x, y in clipped), 0, fill=fill))
        axes.draw(canvas, *self.letters)


def _outline(strip: Strip, is_turned: bool, far: float) -> list[tuple[float, float]]:
    (left, right), (bottom, top) = strip
    a, b = -far if left is None else _at(left), far if right is None else _at(right)
    xs = [a + (b - a) * min(max(k / 24, 1e-12), 1 - 1e-12) for k in range(25)]
    spots = [(x, -far if bottom is None else _at(bottom, x)) for x in xs]
    spots += [(x, far if top is None else _at(top, x)) for x in reversed(xs)]
    bounded = [(round(x, 9), round(min(max(y, -20 * far), 20 * far), 9)) for x, y in spots]
    return [(y, x) for x, y in bounded] if is_turned else bounded


def _ends(low: Formula | None, high: Formula | None) -> Ends:
    return None if low is None else tree_of(low), None if high is None else tree_of(high)


def _is_wanted(s: Solver, query: Expr) -> bool:
    """Only the question itself gets a picture, and only without symbols."""
    return query in s.pictures and not s.witness.values


def offer_law(
    s: Solver, query: Expr, term: Expr, law: NamedLaw | Formulas, spans: Sequence[tuple[Formula, Formula]]
) -> None:
    is_point = len(spans) == 1 and spans[0][0] == spans[0][1]
    if _is_wanted(s, query) and spans and not is_point and node_count(term) < 6:
        ranges = tuple(
            (low if low is None else s.shown(low), high if high is None else s.shown(high))
            for low, high in spans
        )
        s.pictures[query] = Shaded(term, law, ranges)


def offer_region(s: Solver, query: Expr, region: Region) -> None:
    if (
        not _is_wanted(s, query)
        or not region.cells
        or [axis.is_whole for axis in region.axes] != [False, False]
    ):
        return
    across, up = (region.letters[var] for var in region.variables)

    def strips(own: Region) -> tuple[tuple[Strip, bool], ...]:
        outer, found = own.axes[0].letter, []
        for outside, inside in (cell.ranges for cell in own.cells):
            bottom, top = (end and with_values(end, {outer: X}) for end in _ends(*inside[:2]))
            found.append(((_ends(*outside[:2]), (bottom, top)), outer != across))
        return tuple(found)

    with suppress(*REFUSALS):
        support = Region(s, CERTAIN, also=Vector(tuple(region.variables)))
        s.pictures[query] = Plane((across, up), strips(support), strips(region))


def of_function(function: Piecewise) -> list[Block]:
    trees = (part for piece in function.pieces for part in (piece.formula, piece.low, piece.high) if part)
    has_corners = any(piece.low or piece.high for piece in function.pieces)
    is_drawn = function.kind != "mass" and has_corners and symbols_in(*trees) <= {function.letter.name}
    return [Figure(Graph(function))] if is_drawn else []
