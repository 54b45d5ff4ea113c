"""Breaking an expression into lines, at the loosest places of its tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from exactprob.core.expr.nodes import Big, Boxed, Div, Elided, Expr, Known, Neg
from exactprob.render.math.printer import NOTHING, MathPrinter, Part
from exactprob.render.math.style import Box, Level, joined

_TALLEST_FRACTION = 5  # lines, above and below the bar together


class _Piece(NamedTuple):
    """What stays on one line. `depth` says how deep in the tree a break in front of it lies."""

    box: Box
    depth: int = 0


def lines(printer: MathPrinter, node: Expr, room: float) -> list[Box]:
    """The expression in as few lines as fit, evenly filled. A later line starts with its operator, and
    leaves room for an indent."""
    whole = printer.show(node)
    if whole.width <= room:
        return [whole]
    indent = 1.5 * printer.style.indent
    return _filled(_Cutter(printer, piles=True).cut(node, Level.LIST, room - indent, 0), room, indent)


def pieces(printer: MathPrinter, node: Expr, room: float) -> list[Box]:
    """The expression in parts that running text may break between."""
    return [piece.box for piece in _Cutter(printer, piles=False).cut(node, Level.LIST, room, 0)]


def _filled(parts: Sequence[_Piece], room: float, indent: float) -> list[Box]:
    # best[n] sets the first n pieces: (lines, depth of the breaks, unevenness, where its last line starts)
    best = [(0, 0, 0.0, 0)]
    for end in range(1, len(parts) + 1):
        options, width = [], 0.0
        for start in reversed(range(end)):
            width += parts[start].box.width
            spare = room - width - (indent if start else 0)
            if spare < 0 and start < end - 1:
                if width > room:
                    break
                continue
            count, depth, uneven, _ = best[start]
            # Of two even ways, the one with the longer lines first looks natural.
            uneven += spare**2 * (0.7 if end == len(parts) else 1)
            options.append((count + 1, depth + parts[start].depth, uneven, start))
        best.append(min(options, key=lambda option: (option[0] + 0.6 * option[1], option[2])))
    filled, end = [], len(parts)
    while end:
        start = best[end][3]
        filled.append(joined(piece.box for piece in parts[start:end]))
        end = start
    return filled[::-1]


class _Cutter:
    """With `piles`, a wide fraction keeps its bar, and its two parts are broken above and below it."""

    def __init__(self, printer: MathPrinter, piles: bool) -> None:
        self.printer, self.style = printer, printer.style
        self.piles = piles and printer.style.stacks_fractions

    def cut(self, node: Expr, needs: Level, room: float, depth: int) -> list[_Piece]:
        printer, style = self.printer, self.style
        whole, inner = printer.show(node, needs), room - style.indent
        if whole.width <= room or isinstance(node, Elided):
            return [_Piece(whole)]
        if isinstance(node, Known | Boxed):
            return self.cut(node.shown if isinstance(node, Known) else node.content, needs, room, depth)
        if enclosed := printer.enclosed(node):
            head, opening, members, closing = enclosed
            inside = self._members(members, inner - head.width, depth)
            return _between(joined((head, style.mark(opening))), inside, style.mark(closing))
        if isinstance(node, Div) and needs <= Level.FRACTION and (piled := self._piled(node, inner)):
            return [_Piece(piled)]
        parts = self._parts(node)
        if not parts:
            return [_Piece(whole)]
        if printer.level(node) >= needs:
            return self._members(parts, room, depth)
        return _between(style.mark("("), self._members(parts, inner, depth), style.mark(")"))

    def _parts(self, node: Expr) -> list[Part] | None:
        if isinstance(node, Div):
            return [(NOTHING, node.top, Level.POWER), (self.style.sign("/"), node.bottom, Level.POWER)]
        if isinstance(node, Neg):
            return [(self.style.mark("−"), node.operand, Level.PRODUCT)]
        if isinstance(node, Big):
            return [(self.printer.operator(node), node.body, Level.NEGATIVE)]
        return self.printer.parts(node)

    def _piled(self, node: Div, room: float) -> Box | None:
        if not self.piles:
            return None
        flat = _Cutter(self.printer, piles=False)
        top, bottom = (
            _filled(flat.cut(part, Level.LIST, room, 0), room, 0) for part in (node.top, node.bottom)
        )
        if sum(1 + line.tall for line in (*top, *bottom)) > _TALLEST_FRACTION:
            return None
        return self.style.fraction(self.style.pile(top), self.style.pile(bottom))

    def _members(self, parts: Sequence[Part], room: float, depth: int) -> list[_Piece]:
        found: list[_Piece] = []
        commas = (self.style.mark(","), self.style.mark(";"))
        for before, member, needs in parts:
            inside = self.cut(member, needs, room - before.width, depth + (len(parts) > 1))
            if found and before in commas:
                found, before = _between(NOTHING, found, before), NOTHING
            first, *rest = _between(before, inside, NOTHING)
            found += [first._replace(depth=depth), *rest]
        return found


def _between(opening: Box, parts: list[_Piece], closing: Box) -> list[_Piece]:
    parts = [parts[0]._replace(box=joined((opening, parts[0].box))), *parts[1:]]
    return [*parts[:-1], parts[-1]._replace(box=joined((parts[-1].box, closing)))]
