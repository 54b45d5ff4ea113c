"""How events are printed: named or written out, and with the author's signs for "not" and "and"."""

from __future__ import annotations

from exactprob.core.derivation.names import Names
from exactprob.core.expr import events as ev
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.nodes import Expr
from exactprob.render.math.style import Box, Style, joined


def with_names(node: Expr, names: Names) -> Expr:
    """The node's name; or the node with names for the events in it, which decide how it is printed."""
    if name := names.shown(node):
        return name
    if isinstance(node, ex.Unnamed):
        node = node.content
    if isinstance(node, ev.Not):
        return ev.Not(with_names(node.event, names))
    if isinstance(node, ev.And | ev.Or):
        return type(node)(tuple(with_names(part, names) for part in node.parts))
    return node


def complemented(event: Box, sign: str, style: Style) -> Box:
    """¬A, Ā, Aᶜ or A′. The event has its brackets already, unless the sign is a bar."""
    if sign == "¬":
        return joined((style.mark("¬"), event))
    return style.overlined(event) if sign == "bar" else style.marked(event, sign)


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
