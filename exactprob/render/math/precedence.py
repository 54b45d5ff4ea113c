"""How tightly each printed form holds together, which decides where it needs brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactprob.core.expr import events as ev
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.functions import FUNCTIONS
from exactprob.core.expr.nodes import Expr
from exactprob.render.math.digits import is_scientific, shown_digits
from exactprob.render.math.style import Level

if TYPE_CHECKING:
    from exactprob.render.math.printer import MathPrinter


def level_of(printer: MathPrinter, node: Expr, inline: bool = False) -> Level:
    match node := printer.printed(node):
        case ex.Num():
            return Level.NEGATIVE if node.value.numerator < 0 else Level.ATOM
        case ex.Div():
            return Level.FRACTION
        case ev.Prob():
            return Level.ATOM
        case ex.Known(inner) | ex.Boxed(inner) | ex.Roughly(inner):
            return printer.level(inner, inline)
        case ev.Or() | ev.And():
            return Level.LOGIC
        case ev.Is(var) | ev.Not(ev.Is(var)) if var.domain.is_event:
            return Level.ATOM
        case ev.Is(bare=True) | ev.Not(ev.Is(bare=True)) if printer.notation.events == "short":
            return Level.ATOM
        case ex.Relation() | ev.Is() | ev.In() | ev.Not(ev.Is() | ev.In()):
            return Level.RELATION
        case ex.Add():
            return Level.SUM
        case ex.Neg() | ex.Big():
            return Level.NEGATIVE
        case ex.Rounded():
            shown = shown_digits(node, printer.notation)
            is_product = node.scientific or is_scientific(shown)
            return Level.NEGATIVE if shown.mantissa < 0 or is_product else Level.ATOM
        case ex.Mul((ex.Neg() | ex.Num() as first, *_)) if printer.level(first) == Level.NEGATIVE:
            return Level.NEGATIVE
        case ex.Pow() | ex.Bracket():
            return Level.POWER
        case ex.Mul() | ex.Integral():
            return Level.PRODUCT
        case ex.Case():
            return Level.RELATION
        case ex.Call(name) if FUNCTIONS[name].form in ("postfix", "root", "raised"):
            return Level.POWER
        case ex.Call(name) if FUNCTIONS[name].form == "between":
            return Level.SUM
    return Level.ATOM
