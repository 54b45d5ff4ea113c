"""The lines between a calculation and its result: C(10, 4) = 10!/(4! × 6!) = (10 × 9 × 8 × 7)/(4 × 3 × 2 × 1)."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.nodes import Call, Expr, Num, Pow, Sym, number, product, shortened
from exactprob.core.expr.walking import holds_a, rewrite

_MOST_DIGITS = 15  # of a part's value; a longer one tells less than the part itself


def spelled_out(chain: Chain) -> Chain:
    """The chain, with its factorials, binomials and powers worked out. The last line must be plain arithmetic."""
    line = chain.last
    if holds_a(line, Sym):
        return chain
    evaluate(line)  # refuses what is past a limit, before anything is written out
    match line:
        case Call("factorial", (Num(n),)) if n > 1:
            return chain.then(_falling(int(n), int(n)))
        case Call("binomial", (Num(n), Num(k))) if 0 <= k <= n:
            chain = chain.then(_factorial(n) / (_factorial(k) * _factorial(n - k)))
            fewer = int(min(k, n - k))
            return chain.then(_falling(int(n), fewer) / _falling(fewer, fewer)) if fewer > 1 else chain
        case Call() | Pow():
            return chain
    return chain.then(rewrite(line, _part_value))


def _factorial(n: Fraction) -> Expr:
    return Call("factorial", (number(n),))


def _falling(first: int, count: int) -> Expr:
    return product(shortened(map(number, range(first, first - count, -1))))


def _part_value(node: Expr) -> Expr | None:
    if not isinstance(node, Call | Pow):
        return None
    if not isinstance(evaluate(node), Fraction):
        return node
    value = as_fraction(node)
    is_short = max(abs(value.numerator), value.denominator) < 10**_MOST_DIGITS
    style = NumberStyle.of((node,))
    return style.exact(value) if is_short else node
