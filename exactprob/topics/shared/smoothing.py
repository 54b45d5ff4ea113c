"""From counts to probabilities. `formula` is what is printed; `pseudo_counts` is what the model computes with."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from exactprob.core import settings
from exactprob.core.errors import InputError, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Expr, Mul, Sym, as_written, number, ratio


@dataclass(frozen=True)
class AddAlpha:
    alpha: Expr

    @property
    def is_off(self) -> bool:
        return bool(evaluate(self.alpha) == 0)

    def formula(self, count: Expr, total: Expr, values: Expr | int) -> Expr:
        """(count + α) / (total + α × values), left unreduced as on a blackboard."""
        values = number(values) if isinstance(values, int) else values
        if self.is_off:
            return count / total
        if isinstance(self.alpha, Sym):
            return (count + self.alpha) / (total + Mul((values, self.alpha), tight=True))
        added = values if self.alpha == number(1) else self.alpha * values
        return (count + self.alpha) / (total + added)

    def pseudo_counts(self, values: int) -> tuple[Value, Value]:
        """What is added to each count, and to their total."""
        alpha = evaluate(self.alpha)
        return alpha, alpha * values


@dataclass(frozen=True)
class MEstimate:
    """m imagined rows, of which a share p has the value. Without `p`, all values share them equally."""

    m: Expr
    p: Expr | None

    @property
    def is_off(self) -> bool:
        return bool(evaluate(self.m) == 0)

    def formula(self, count: Expr, total: Expr, values: int) -> Expr:
        """(count + m × p) / (total + m)."""
        if self.is_off:
            return count / total
        return (count + self.m * (self.p or ratio(1, values))) / (total + self.m)

    def pseudo_counts(self, values: int) -> tuple[Value, Value]:
        m = evaluate(self.m)
        return m * (evaluate(self.p) if self.p else Fraction(1, values)), m


Smoothing = AddAlpha | MEstimate
NO_SMOOTHING = AddAlpha(number(0))


def read_amount(key: str, value: object, symbols: tuple[str, ...]) -> Expr:
    """A number that is not negative, as it was written, or a symbol."""
    if isinstance(value, str) and value.isidentifier():
        if value not in symbols:
            raise InputError(
                f"{key} is {quoted(value)}. Write a number (1 for add-one), "
                f"or declare a symbol with symbols = [{quoted(value)}]."
            )
        return Sym(value)
    size = settings.amount(key, value)
    return number(size) if size.denominator == 1 or isinstance(value, Fraction) else as_written(value)
