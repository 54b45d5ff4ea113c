"""How queries and functions are printed: their names, and forms such as √x, x! and eˣ."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactprob.core.expr import nodes as ex
from exactprob.core.expr.functions import FUNCTIONS
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.walking import children
from exactprob.render.math.style import Box, Level, joined

if TYPE_CHECKING:
    from exactprob.render.math.printer import MathPrinter

_ABBREVIATIONS = {"variance": "Var", "sd": "SD", "covariance": "Cov", "correlation": "Corr"}
_ABBREVIATIONS |= {"entropy": "H", "information_gain": "IG", "gini": "Gini"}


def query_name(printer: MathPrinter, query: ex.Ask) -> Box:
    """The head of a query. Plain text keeps the name as it is typed."""
    style, name = printer.style, query.name
    if name in _ABBREVIATIONS or not style.stacks_fractions:
        return style.function(_ABBREVIATIONS.get(name, name))
    symbol = query.symbol
    if symbol is None:
        return style.function(name.replace("_", " "))
    base, _, index = symbol.partition("_")
    if index:
        return style.subscript(style.letter(base), style.letter(index))
    is_abbreviation = len(symbol) > 1 and symbol.isalpha() and symbol.isupper()
    return style.function(symbol) if is_abbreviation else style.letter(symbol)


def function_name(printer: MathPrinter, name: str) -> Box:
    style, parts, letter = printer.style, FUNCTIONS[name].subscripted, FUNCTIONS[name].letter
    if letter:
        head = style.letter(letter)
        return style.power(head, style.digits("-1")) if FUNCTIONS[name].is_inverse else head
    if parts is None:
        return style.function(name)
    base, index = style.function(parts[0]), style.digits(parts[1])
    return style.subscript(base, index) if style.stacks_fractions else style.position(base, int(parts[1]))


def function_form(printer: MathPrinter, node: ex.Call, inline: bool) -> Box:
    style, (first, *rest) = printer.style, node.args
    match FUNCTIONS[node.name].form:
        case "root":
            return style.root(printer.show(first, inline=inline))
        case "raised":
            return style.power(style.letter("e"), exponent_form(printer, first))
        case "indexed":
            head = ex.Sub(ex.Sym(FUNCTIONS[node.name].letter or node.name), node.args[-1:])
            return printer.show(ex.FunctionOf(head, node.args[:2]), inline=inline)
        case "barred":
            return style.overlined(printer.show(first))
        case "hatted":
            return style.hatted(printer.show(first))
        case "leibniz":
            sign = style.letter(FUNCTIONS[node.name].letter or "")
            gap = style.mark("thin" if style.stacks_fractions else " ") if children(first) else Box("", 0)
            return style.fraction(
                joined((sign, gap, printer.show(first))), joined((sign, printer.show(rest[0])))
            )
        case "postfix":
            return joined((printer.show(first, Level.ATOM), style.mark("!")))
        case "between":
            sides = printer.show(first, Level.PRODUCT, inline), printer.show(rest[0], Level.POWER, inline)
            return joined(sides, style.keyword(node.name))
        case "stacked":
            return style.binomial(printer.show(first), [printer.show(part) for part in rest], printer.comma)
        case "transposed":
            left, right = (printer.show(vector, Level.ATOM, inline) for vector in node.args)
            return joined((style.transposed(left), right))
        case "dot":
            return joined(
                (printer.show(vector, Level.POWER, inline) for vector in node.args), style.sign("·")
            )
    raise TypeError(f"no printed form for the function {node.name}")


def exponent_form(printer: MathPrinter, node: Expr) -> Box:
    """On one line, as in e^(−x/5), since a stacked fraction would be too small there."""
    is_negative, size = isinstance(node, ex.Neg), node.operand if isinstance(node, ex.Neg) else node
    if not (isinstance(size, ex.Div) and printer.style.stacks_fractions) or size.is_result:
        return printer.show(node, inline=True)
    top, bottom = printer.show(size.top, Level.PRODUCT, True), printer.show(size.bottom, Level.POWER, True)
    return joined(
        (printer.style.mark("−") if is_negative else Box("", 0), top, printer.style.mark("/"), bottom)
    )
