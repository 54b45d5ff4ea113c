"""The state diagram and the trellis."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from exactprob.core.derivation.pictures import Picture
from exactprob.core.expr.nodes import Expr, Sym, label, number, relation
from exactprob.core.phrase import Claim, Words, say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.canvas import Canvas, Path, Spot, arrowhead
from exactprob.topics.markov.terms import step

MOST_STATES, WIDEST = 8, 460
_RADIUS, _LOOP = 11, 30
_SPREADS = (1, 1.3, 1.7, 2.1)
# Where along its arrow a label is tried.
_SHARES = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14)
_SEGMENTS = 12


def _spot(point: complex) -> Spot:
    return point.real, point.imag


@dataclass(frozen=True)
class Diagram(Picture):
    """States in a row where moves go to neighbours only, and else round a circle. Points are complex numbers."""

    states: tuple[str, ...]
    moves: tuple[tuple[str, str, Expr], ...]

    title = say("markov.diagram")

    def claims(self) -> Iterable[Claim]:
        return (Claim(step(source, target), chance) for source, target, chance in self.moves)

    def draw(self, canvas: Canvas) -> None:
        """Spread the states until each label has room. If none does, a picture would not help."""
        for spread in _SPREADS if 1 < len(self.states) <= MOST_STATES else ():
            trial = Canvas(canvas.typeset)
            if _Layout(self, trial, spread).fits() and (frame := trial.bounds()).right - frame.left <= WIDEST:
                canvas.add(*trial.marks)
                return


class _Layout:
    def __init__(self, diagram: Diagram, canvas: Canvas, spread: float) -> None:
        self.diagram, self.canvas, states = diagram, canvas, diagram.states
        self.half = max(_RADIUS, *(canvas.width(label(state)) / 2 + 7 for state in states))
        widest = max(canvas.width(chance) for _, _, chance in diagram.moves)
        gap = 2 * self.half + spread * (26 + widest)
        self.pairs = {(source, target) for source, target, _ in diagram.moves}
        self.is_row = all(abs(states.index(i) - states.index(j)) <= 1 for i, j in self.pairs)
        turn = 2 * math.pi / len(states)
        if self.is_row:
            self.outward = dict.fromkeys(states, 1j)
            self.centres = {state: complex(place * gap) for place, state in enumerate(states)}
        else:
            self.outward = {s: cmath.rect(1, math.pi / 2 + turn * (0.5 - k)) for k, s in enumerate(states)}
            self.centres = {s: way * 0.6 * gap / math.sin(turn / 2) for s, way in self.outward.items()}

    def fits(self) -> bool:
        """Draw everything, and say whether each label found a place where it can belong to one arrow only."""
        canvas = self.canvas
        curves = {(i, j): self._loop(i) if i == j else self._arc(i, j) for i, j, _ in self.diagram.moves}
        lines = {pair: _line(curve) for pair, curve in curves.items()}
        for state, centre in self.centres.items():
            outline = (
                centre + self._rim(cmath.rect(1, k * math.pi / 16), is_stretched=True) for k in range(32)
            )
            canvas.add(Path(tuple(map(_spot, outline)), fill=c.WHITE))
            canvas.label(label(state), _spot(centre))
        canvas.add(*(arrowhead(*line.spots[-2:]) for line in lines.values()))
        for source, target, chance in self.diagram.moves:
            others = Canvas(
                canvas.typeset, canvas.marks + [lines[pair] for pair in lines if pair != (source, target)]
            )
            spots = self._places(source, curves[source, target], chance, source == target)
            places = (canvas.label_at(chance, spot) for spot in spots)
            if (found := next((each for each in places if others.is_free(each.frame)), None)) is None:
                return False
            canvas.rectangle(c.enclosing(found.spots, 0.5), c.WHITE, 0)
            canvas.add(found)
        canvas.marks[:0] = lines.values()
        return True

    def _places(self, source: str, curve: list[complex], chance: Expr, is_loop: bool) -> Iterator[Spot]:
        if is_loop:
            way = self.outward[source]
            beside = complex(way.real * (self.canvas.width(chance) / 2 + 5), way.imag * 8)
            yield _spot(_along(curve, 0.5) + beside)
        else:
            yield from (_spot(_along(curve, share)) for share in _SHARES)

    def _rim(self, way: complex, is_stretched: bool = False) -> complex:
        """The point of a state's ellipse in that direction from its centre."""
        if is_stretched:
            return complex(way.real * self.half, way.imag * _RADIUS)
        return way / math.hypot(way.real / self.half, way.imag / _RADIUS)

    def _arc(self, source: str, target: str) -> list[complex]:
        """Straight, or bent to its left where another arrow comes back."""
        start, end = self.centres[source], self.centres[target]
        bend = (
            (end - start)
            / abs(end - start)
            * 1j
            * (max(18, self.half) if (target, source) in self.pairs else 0)
        )
        middle = (start + end) / 2 + bend
        return [start + self._rim(middle - start), middle, end + self._rim(middle - end)]

    def _loop(self, state: str) -> list[complex]:
        centre, way = self.centres[state], self.outward[state]
        top = centre + self._rim(way)
        out, back = (centre + self._rim(self._rim(way) + way * side * 5j) for side in (1, -1))
        return [out, top + way * _LOOP * (0.8 + 0.55j), top + way * _LOOP * (0.8 - 0.55j), back]


def _line(curve: list[complex]) -> Path:
    return Path(tuple(_spot(_along(curve, k / _SEGMENTS)) for k in range(_SEGMENTS + 1)))


def _along(curve: list[complex], share: float) -> complex:
    """A point of the Bézier curve with these control points."""
    while len(curve) > 1:
        curve = [one + share * (other - one) for one, other in pairwise(curve)]
    return curve[0]


@dataclass(frozen=True)
class Trellis(Picture):
    """A column of `cells` for each output. A link (time, from, to) has the rank 0, 1 if it is used, or 2 if best."""

    states: tuple[str, ...]
    outputs: tuple[str, ...]
    cells: tuple[tuple[Claim, ...], ...]
    links: tuple[tuple[tuple[int, str, str], int], ...]

    title = say("markov.trellis")

    def claims(self) -> Iterable[Claim]:
        return (cell for column in self.cells for cell in column)

    def draw(self, canvas: Canvas) -> None:
        texts: tuple[Words, ...] = (*self.claims(), *map(label, self.outputs))
        width, gaps = max(map(canvas.width, texts)) + 8, len(self.outputs) - 1
        names = max(canvas.width(label(state)) for state in self.states) + 8
        gap = min(50, (WIDEST - names - width * len(self.outputs)) / gaps)
        if gap < 18 or len(self.states) > MOST_STATES:
            return

        def spot(time: int, state: str, side: int = 0) -> Spot:
            return time * (width + gap) + side * width / 2, -28 * self.states.index(state)

        styles = ((c.THIN, c.GREY), (c.PLAIN, c.BLACK), (c.THICK + 0.4, c.BLACK))
        best = set()
        for (time, source, target), rank in sorted(self.links, key=lambda link: link[1]):
            canvas.add(Path((spot(time - 1, source, 1), spot(time, target, -1)), *styles[rank]))
            best |= {(time - 1, source), (time, target)} if rank == 2 else set()
        for time, (output, column) in enumerate(zip(self.outputs, self.cells, strict=True)):
            top = spot(time, self.states[0])
            canvas.label(relation(Sym("t"), "=", number(time)), top, c.ABOVE, 24)
            canvas.label(label(output), top, c.ABOVE, 12)
            for state, cell in zip(self.states, column, strict=True):
                look = (c.LIGHT, c.THICK) if (time, state) in best else (c.WHITE, c.PLAIN)
                canvas.rectangle(c.around(spot(time, state), width, 16), *look)
                canvas.label(cell, spot(time, state))
        for state in self.states:
            canvas.label(label(state), spot(0, state, -1), c.LEFT, 8)
