"""The pmf or density of each named law once more, by logarithms, apart from the table that derivations print."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from exactprob.core.verification.quadrature import FINE


class _Logarithms:
    def __init__(self, ctx: Any) -> None:
        remembered = lru_cache(maxsize=64)  # those of the parameters recur at every node
        self.ctx, self._log = ctx, remembered(ctx.log)
        self.gamma = remembered(ctx.loggamma if ctx is FINE else math.lgamma)

    def power(self, base: Any, exponent: Any) -> Any:
        return 0 if exponent == 0 else exponent * self._log(base) if base > 0 else -self.ctx.inf

    def choose(self, n: Any, k: Any) -> Any:
        return self.gamma(n + 1) - self.gamma(k + 1) - self.gamma(n - k + 1) if 0 <= k <= n else -self.ctx.inf

    def trials(self, successes: Any, failures: Any, p: Any) -> Any:
        return self.power(p, successes) + self.power(1 - p, failures)


# Whether x lies in the support, and the logarithm of the pmf or density there.
_LAWS: dict[str, Callable[..., Any]] = {
    "bernoulli": lambda ln, x, p: (0 <= x <= 1) and [ln.trials(x, 1 - x, p)],
    "binomial": lambda ln, x, n, p: (0 <= x <= n) and [ln.choose(n, x) + ln.trials(x, n - x, p)],
    "poisson": lambda ln, x, mean: x >= 0 and [ln.power(mean, x) - mean - ln.gamma(x + 1)],
    "whole_uniform": lambda ln, x, a, b: (a <= x <= b) and [ln.power(b - a + 1, -1)],
    "geometric": lambda ln, x, p: x >= 1 and [ln.trials(1, x - 1, p)],
    "geometric_failures": lambda ln, x, p: x >= 0 and [ln.trials(1, x, p)],
    "negative_binomial": lambda ln, x, r, p: x >= r and [ln.choose(x - 1, x - r) + ln.trials(r, x - r, p)],
    "negative_binomial_failures": lambda ln, x, r, p: (
        x >= 0 and [ln.choose(x + r - 1, x) + ln.trials(r, x, p)]
    ),
    "hypergeometric": lambda ln, x, size, good, n: [
        ln.choose(n, x) + ln.choose(size - n, good - x) - ln.choose(size, good)
    ],
    "uniform": lambda ln, x, a, b: (a <= x <= b) and [ln.power(b - a, -1)],
    "beta": lambda ln, x, a, b: (
        (0 <= x <= 1) and [ln.trials(a - 1, b - 1, x) + ln.gamma(a + b) - ln.gamma(a) - ln.gamma(b)]
    ),
    "normal": lambda ln, x, mean, variance: [
        -((x - mean) ** 2) / (2 * variance) - ln.power(2 * ln.ctx.pi * variance, 1) / 2
    ],
    "exponential": lambda ln, x, rate: x >= 0 and [ln.power(rate, 1) - rate * x],
    "gamma": lambda ln, x, shape, rate: (
        x >= 0 and [ln.power(rate, shape) + ln.power(x, shape - 1) - rate * x - ln.gamma(shape)]
    ),
}


def log_density_of(name: str, ctx: Any) -> Callable[..., Any]:
    """The logarithm, as a function of x and the parameters. Outside the support it is −∞."""
    law, ln = _LAWS[name], _Logarithms(ctx)

    def log_density(*arguments: Any) -> Any:
        inside = law(ln, *arguments)
        return inside[0] if inside else -ctx.inf

    return log_density


# P(X > x) on the support, where mpmath has it cheaply. It spares the inner of two sums or integrals.
TAILS: dict[str, Callable[..., Any]] = {
    "geometric": lambda ctx, x, p: (1 - p) ** x,
    "geometric_failures": lambda ctx, x, p: (1 - p) ** (x + 1),
    "uniform": lambda ctx, x, a, b: (b - x) / (b - a),
    "normal": lambda ctx, x, mean, variance: ctx.erfc((x - mean) / ctx.sqrt(2 * variance)) / 2,
    "exponential": lambda ctx, x, rate: ctx.exp(-rate * x),
}


@cache
def density_of(name: str, ctx: Any) -> Callable[..., Any]:
    """The function of x and the parameters."""
    law, ln = _LAWS[name], _Logarithms(ctx)

    def density(*arguments: Any) -> Any:
        inside = law(ln, *arguments)
        return ctx.exp(inside[0]) if inside else 0

    return lru_cache(maxsize=32_768)(density)
