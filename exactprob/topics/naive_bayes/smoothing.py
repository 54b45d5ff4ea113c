"""From counts to probabilities."""

from __future__ import annotations

from exactprob.core.expr import Expr, number


def smoothed(count: Expr, total: Expr, values: int, alpha: Expr) -> Expr:
    """(count + α) / (total + α × values), left unreduced as on a blackboard."""
    if alpha == number(0):
        return count / total
    return (count + alpha) / (total + (number(values) if alpha == number(1) else alpha * values))
