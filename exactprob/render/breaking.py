"""Breaking an expression into lines, at the loosest places of its tree."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.expr import Big, Boxed, Div, Elided, Expr, Known, Neg
from exactprob.render.math import NOTHING, Level, MathPrinter, Part
from exactprob.render.style import Box, joined


def lines(printer: MathPrinter, node: Expr, room: float) -> list[Box]:
    """The expression in as few lines as fit. A later line starts with its operator."""
    filled: list[Box] = []
    for piece in _pieces(printer, node, Level.LIST, room):
        if filled and filled[-1].width + piece.width <= room:
            filled[-1] = joined((filled[-1], piece))
        else:
            filled.append(piece)
    return filled


def _pieces(printer: MathPrinter, node: Expr, needs: Level, room: float) -> list[Box]:
    whole = printer.show(node, needs)
    if whole.width <= room or isinstance(node, Elided):
        return [whole]
    style, inner = printer.style, room - 2 * printer.style.indent
    if isinstance(node, Known | Boxed):
        return _pieces(printer, node.shown if isinstance(node, Known) else node.content, needs, room)
    if enclosed := printer.enclosed(node):
        head, opening, members, closing = enclosed
        inside = _members(printer, members, inner - head.width)
        return _between(joined((head, style.mark(opening))), inside, style.mark(closing))
    if isinstance(node, Div):
        parts: list[Part] | None = [
            (NOTHING, node.top, Level.POWER),
            (style.sign("/"), node.bottom, Level.POWER),
        ]
    elif isinstance(node, Neg):
        parts = [(style.mark("−"), node.operand, Level.PRODUCT)]
    elif isinstance(node, Big):
        parts = [(printer.operator(node), node.body, Level.NEGATIVE)]
    else:
        parts = printer.parts(node)
    if not parts:
        return [whole]
    if printer.level(node) >= needs:
        return _members(printer, parts, room)
    return _between(style.mark("("), _members(printer, parts, inner), style.mark(")"))


def _members(printer: MathPrinter, parts: Sequence[Part], room: float) -> list[Box]:
    pieces: list[Box] = []
    for before, member, needs in parts:
        inside = _pieces(printer, member, needs, room - before.width)
        if pieces and before.source.strip() in (",", ";"):
            pieces[-1], before = joined((pieces[-1], before)), NOTHING
        pieces += _between(before, inside, NOTHING)
    return pieces


def _between(opening: Box, pieces: list[Box], closing: Box) -> list[Box]:
    pieces = [joined((opening, pieces[0])), *pieces[1:]]
    return [*pieces[:-1], joined((pieces[-1], closing))]
