"""The one number style: how a result is written, and how a chain ends in it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import as_expr, has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.functions import FUNCTIONS
from exactprob.core.expr.nodes import (
    Add,
    Call,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Rounded,
    Sym,
    Vector,
    decimal,
    number,
    ratio,
    total,
)
from exactprob.core.expr.walking import holds_a, node_count, rewrite, walk

_LONG_DENOMINATOR = 10**9  # from here on, digits tell a reader more than the fraction does
_LONGEST_CLOSED_FORM = 24  # nodes
_SIMPLE_DENOMINATOR = 1_000  # from here on, a fraction is hard to place among decimals
_SHORT_FORMULA = 8  # nodes
_NODES_PER_DIGIT = 3  # a closed form takes about as much room as a fraction of that many digits


def is_simple(value: Value) -> bool:
    """Whether the value is a fraction that may stand among measurements, which are otherwise decimals."""
    return isinstance(value, Fraction) and value.denominator < _SIMPLE_DENOMINATOR


def is_short(value: Value) -> bool:
    """Whether the exact value can be taken in at a glance. A formula in symbols has no other form."""
    if isinstance(value, Fraction):
        return value.denominator < _LONG_DENOMINATOR
    if has_symbols(value):
        return True
    form = as_expr(value)
    return node_count(form) <= _LONGEST_CLOSED_FORM and not needs_a_table(form)


def needs_a_table(form: Expr) -> bool:
    """Whether it holds a function such as erf, of which a reader wants the digits."""
    return any(isinstance(node, Call) and FUNCTIONS[node.name].is_tabulated for node in walk(form))


def exact_within(value: Value, digits: int) -> Expr | None:
    """The value in full, if that needs no longer integers and few of them. For lines with many values."""
    if isinstance(value, Fraction):
        return number(value) if value.denominator < 10**digits else None
    form = as_expr(value)
    if holds_a(form, Rounded) or needs_a_table(form) or node_count(form) > _NODES_PER_DIGIT * digits:
        return None
    return form if all(abs(node.value) < 10**digits for node in walk(form) if isinstance(node, Num)) else None


@dataclass(frozen=True)
class NumberStyle:
    """With `decimals`, a result is a decimal where that is exact and short. Otherwise it is a fraction.

    Without `closed_forms`, an irrational result is given by its digits, however short its closed form.
    """

    decimals: bool = False
    closed_forms: bool = True

    @staticmethod
    def of(written: Iterable[Expr]) -> NumberStyle:
        """The style of an author who wrote these numbers: decimals, unless most of them are fractions."""
        nodes = [node for expr in written for node in walk(expr, stop=(Prob,))]
        decimals = sum(isinstance(node, Num) and node.value.denominator > 1 for node in nodes)
        fractions = sum(isinstance(node, Div) for node in nodes)
        return NumberStyle(decimals > 0 and 2 * decimals >= fractions)

    def exact(self, value: Value) -> Expr:
        """The value in full."""
        if not isinstance(value, Fraction):
            return as_expr(value)
        return _as_result(decimal(value) if self.decimals else number(value))

    def shortest(self, value: Value) -> Expr:
        """The value in full, a formula in whichever form is shortest. A minus sign is a node of its own."""
        if isinstance(value, Fraction):
            return self.exact(value) if value >= 0 else Neg(self.exact(-value))
        from exactprob.core.exact import symbolic

        def signed(node: Expr) -> Expr | None:
            return self.shortest(node.value) if isinstance(node, Num) else None

        return min((rewrite(form, signed) for form in symbolic.forms(value)), key=node_count)

    def carried(self, value: Value | Values, digits: int | None = None) -> Expr:
        """The value as it enters a later line: in full where that is short, else by its first digits."""
        if isinstance(value, tuple):
            return Vector(tuple(self.carried(item, digits) for item in value))
        is_irrational = not isinstance(value, Fraction) and not has_symbols(value)
        if (is_irrational and not self.closed_forms) or not is_short(value):
            return Rounded(value, digits)
        return self.exact(value)

    def alike(self, values: Sequence[Value]) -> list[Expr]:
        """Values that are compared or added: as fractions, over one denominator where that is short."""
        fractions = [value for value in values if isinstance(value, Fraction)]
        common = math.lcm(*(value.denominator for value in fractions))
        if self.decimals or len(fractions) < len(values) or not 1 < common < _LONG_DENOMINATOR:
            return list(map(self.exact, values))
        return [_as_result(ratio(int(value * common), common)) for value in fractions]

    def closed(self, chain: Chain, world: World | None = None) -> Chain:
        """The chain, taken from its last line to its result. The printer adds the result's decimal.

        The `world` is needed only where the last line is not plain arithmetic.
        """
        if not (isinstance(chain.last, Num) and chain.steps):
            chain = chain.then(self._result((world or World()).value_or_vector(chain.last)))
        return replace(chain, with_decimal=True)

    def closed_stepwise(self, chain: Chain) -> Chain:
        """Like `closed`, by way of a line with the products or brackets worked out.

        The last line must be plain arithmetic. A formula is rewritten only where that makes it plainer.
        """
        line, value = chain.last, evaluate(chain.last)
        if not isinstance(value, Fraction):
            tidy = self.shortest(value)
            chain = chain.then(tidy) if _is_plainer(tidy, line) else chain
        elif not isinstance(line, Num):
            chain = chain if holds_a(line, Sym) else chain.then(self._halfway(line))
            chain = chain.then(self.shortest(value))
        return replace(chain, with_decimal=True)

    def _halfway(self, line: Expr) -> Expr:
        """The line with the terms of a sum, the halves of a quotient or the brackets of a product worked out."""

        def worked(part: Expr) -> Expr:
            if isinstance(part, Neg):
                return Neg(worked(part.operand))
            return self.shortest(evaluate(part)) if isinstance(part, Add | Mul | Pow) else part

        if isinstance(line, Add) and holds_a(line, Mul):
            return total(map(worked, line.terms))
        if isinstance(line, Div) and isinstance(line.top, Add | Mul) and evaluate(line.bottom) != 1:
            return worked(line.top) / worked(line.bottom)
        if isinstance(line, Mul) and any(isinstance(factor, Add) for factor in line.factors):
            return Mul(tuple(map(worked, line.factors)))
        return line

    def _result(self, value: Value | Values) -> Expr:
        if isinstance(value, tuple):
            return Vector(tuple(map(self._result, value)))
        return self.exact(value) if isinstance(value, Fraction) else self.carried(value)


def _as_result(shown: Expr) -> Expr:
    """Mark a number as worked out, unlike one that is given or counted, so that its form can be chosen."""
    match shown:
        case Neg(size):
            return Neg(_as_result(size))
        case Div(top, bottom):
            return Div(top, bottom, is_result=True)
        case Num(value, str(written)):
            return Num(value, written, is_result=True)
    return shown


def _is_plainer(formula: Expr, line: Expr) -> bool:
    if isinstance(line, Div) and isinstance(line.bottom, Div):
        return True
    size, before = node_count(formula), node_count(line)
    return size < before - 2 or size < min(before, _SHORT_FORMULA)


FRACTIONS = NumberStyle()
