"""How events are printed: named or written out, and with the author's signs for "not" and "and"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from exactprob.core.derivation.names import Names
from exactprob.core.expr import events as ev
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.domains import FALSE, TRUE, Variable
from exactprob.core.expr.nodes import Expr
from exactprob.core.settings import Notation
from exactprob.render.math.style import Box, Level, joined

if TYPE_CHECKING:
    from exactprob.render.math.printer import MathPrinter

_LONGEST_QUOTE = 40
_LONGEST_RUN = 5


def with_names(node: Expr, names: Names) -> Expr:
    """The node's name; or the node with names for the events in it, which decide how it is printed."""
    if name := names.shown(node):
        return name
    if isinstance(node, ex.Unnamed):
        node = node.content
    if isinstance(node, ev.Not):
        return ev.Not(with_names(node.event, names))
    if isinstance(node, ev.And | ev.Or):
        parts = tuple(with_names(part, names) for part in node.parts)
        return type(node)(ex.shortened(parts, _LONGEST_RUN, 2) if _is_run(node.parts) else parts)
    return node


def _is_run(events: Sequence[Expr]) -> bool:
    """Whether the events say the same of one draw after another, as A₁, A₂, …, A₈ do."""
    first = ev.sole_index(events[0]) if len(events) > _LONGEST_RUN else None
    return first is not None and all(
        event == ev.at_index(events[0], index) for index, event in enumerate(events, first)
    )


def as_plain_event(node: ev.Is | ev.Not, notation: Notation) -> Expr | None:
    """cavity for cavity = T, and ¬cavity for cavity = F. The short notation keeps a value that stands alone."""
    inner = node.event if isinstance(node, ev.Not) else node
    if not isinstance(inner, ev.Is) or not inner.var.domain.is_true_or_false:
        return None
    if inner.bare and notation.events == "short":
        return None
    occurs = (inner.value == inner.var.domain.true_value) == (inner is node)
    return ev.Is(ev.Var.of(Variable.event(inner.var.name), inner.var.index), TRUE if occurs else FALSE)


def event_form(printer: MathPrinter, node: Expr) -> Box:
    """A variable or an event, other than a list of them with "and" or "or"."""
    style = printer.style
    match node:
        case ev.Var(name, ev.EACH_INDEX):
            return style.subscript(style.letter(name), style.letter("i"))
        case ev.Var(name, index):
            return style.letter(name) if index is None else style.position(style.letter(name), index)
        case ev.Alias(name):
            return style.letter(name)
        case ev.And():
            return style.letter("Omega")
        case ev.Or():
            return style.mark("∅")
        case ev.Whether(event):
            return joined((printer.show(unlike_a_variable(event)), style.word("?")))
        case ev.Has(word):
            return style.word(f"“{word}”")
        case ev.Is(var, value) if var.domain.is_event:
            return printer.show(var) if value == TRUE else _complement(printer, var)
        case ev.Is(var, value) if is_document(node):
            quote = value if len(value) <= _LONGEST_QUOTE else f"{value[:_LONGEST_QUOTE].rsplit(' ', 1)[0]} …"
            return joined((printer.show(var), style.word(f"“{quote}”")), style.sign("="))
        case ev.Is(_, value) if printer.level(node) == Level.ATOM:
            return _value(printer, value)
        case ev.Is(var, value) | ev.Not(ev.Is(var, value)) if printer.level(node) == Level.RELATION:
            sign = "=" if isinstance(node, ev.Is) else "≠"
            return joined((printer.show(var), _value(printer, value, is_after_sign=True)), style.sign(sign))
        case ev.In(var, values) | ev.Not(ev.In(var, values)):
            members = printer.show(ex.SetOf(tuple(map(ex.label, values))))
            return joined((printer.show(var), members), style.sign("∈" if isinstance(node, ev.In) else "∉"))
        case ev.Not(event):
            return _complement(printer, event)
    raise TypeError(f"no printed form for {type(node).__name__}")


def _complement(printer: MathPrinter, event: Expr) -> Box:
    """¬A, Ā, Aᶜ or A′."""
    style, sign = printer.style, printer.notation.complement
    if sign == "bar":
        return style.overlined(printer.show(event, Level.LIST if style.stacks_fractions else Level.ATOM))
    shown = printer.show(event, Level.ATOM)
    return joined((style.mark("¬"), shown)) if sign == "¬" else style.marked(shown, sign)


def _value(printer: MathPrinter, text: str, is_after_sign: bool = False) -> Box:
    """A variable's value, quoted where a comma or bar would seem to part two events, or a sign to join the =."""
    is_misread = ", " in text or "|" in text or (is_after_sign and text.startswith(tuple("<>=≤≥!")))
    return printer.style.word(f"“{text}”") if is_misread else printer.show(ex.label(text))


def is_document(event: Expr) -> bool:
    """Whether the event gives a whole text to a variable that takes any."""
    return isinstance(event, ev.Is) and event.var.domain.values is None and " " in event.value


def is_named_event(event: Expr) -> bool:
    """Whether the event is made of names alone, and so is written with ∩ and ∪."""
    if isinstance(event, ev.And | ev.Or):
        return all(map(is_named_event, event.parts))
    if isinstance(event, ev.Not):
        return is_named_event(event.event)
    return isinstance(event, ev.Alias | ex.Elided) or (isinstance(event, ev.Is) and event.var.domain.is_event)


def unlike_a_variable(node: Expr) -> Expr:
    """windy = true in full, for H(… | windy = true), where the name alone would be the variable."""
    if isinstance(node, ev.Is) and node.var.domain.true_value:
        return ex.relation(node.var, "=", ex.label(node.value))
    return node
