"""The other way to write a linear function: wᵀx + w₀ for w · x + b."""

from __future__ import annotations

from exactprob.core.expr.nodes import Call, Expr, Sub, Sym, Vector, number
from exactprob.core.expr.walking import holds_a
from exactprob.topics.svm.terms import B


def with_w0(node: Expr) -> Expr | None:
    if node == B:
        return Sub(Sym("w"), (number(0),))
    if isinstance(node, Call) and node.name == "dot" and not holds_a(node, Vector):
        return Call("transposed_dot", node.args)
    return None
