"""One function for each named law."""

from __future__ import annotations

from typing import Literal

from exactprob.core.errors import InputError
from exactprob.topics.shared.objects.variable import Operand, RandomVariable
from exactprob.topics.variables.objects import variable_with

Counts = Literal["trials", "failures"]


def Bernoulli(p: Operand, *, name: str | None = None) -> RandomVariable:
    """1 with probability p, and else 0."""
    return variable_with("Bernoulli", name, p=p)


def Binomial(n: Operand, p: Operand, *, name: str | None = None) -> RandomVariable:
    """The number of successes in n independent trials."""
    return variable_with("Binomial", name, n=n, p=p)


def Poisson(mean: Operand, *, name: str | None = None) -> RandomVariable:
    """The number of events that come independently at a steady rate."""
    return variable_with("Poisson", name, mean=mean)


def Geometric(p: Operand, *, counts: Counts = "trials", name: str | None = None) -> RandomVariable:
    """The number of trials up to the first success, or of the failures before it."""
    return variable_with("Geometric", name, counts, p=p)


def NegativeBinomial(
    r: Operand, p: Operand, *, counts: Counts = "trials", name: str | None = None
) -> RandomVariable:
    """The number of trials up to success number r, or of the failures before it."""
    return variable_with("NegativeBinomial", name, counts, r=r, p=p)


def Hypergeometric(
    population: Operand, successes: Operand, draws: Operand, *, name: str | None = None
) -> RandomVariable:
    """The number of successes among items that are drawn without replacement."""
    return variable_with("Hypergeometric", name, population=population, successes=successes, draws=draws)


def Uniform(a: Operand | range, b: Operand | None = None, *, name: str | None = None) -> RandomVariable:
    """Uniform(0, 1) is uniform on an interval, and Uniform(range(1, 7)) on the whole numbers 1 to 6."""
    if isinstance(a, range) and b is None and a and a.step == 1:
        return variable_with("DiscreteUniform", name, a=a[0], b=a[-1])
    if isinstance(a, range) or b is None:
        raise InputError(
            "write Uniform(a, b) for an interval, or Uniform(range(a, b + 1)) for whole numbers."
        )
    return variable_with("Uniform", name, a=a, b=b)


def Beta(a: Operand, b: Operand, *, name: str | None = None) -> RandomVariable:
    """The law on [0, 1] whose density is proportional to x^(a − 1) (1 − x)^(b − 1)."""
    return variable_with("Beta", name, a=a, b=b)


def Normal(
    mean: Operand,
    *bare: Operand,
    sd: Operand | None = None,
    variance: Operand | None = None,
    name: str | None = None,
) -> RandomVariable:
    """The normal law. Its spread is named as sd or as variance, since books differ."""
    _refuse_bare(bare, "Normal(mean=…, sd=…) or Normal(mean=…, variance=…)")
    return variable_with("Normal", name, mean=mean, sd=sd, variance=variance)


def Exponential(
    *bare: Operand, rate: Operand | None = None, mean: Operand | None = None, name: str | None = None
) -> RandomVariable:
    """A waiting time without memory, by its rate or its mean."""
    _refuse_bare(bare, "Exponential(rate=…) or Exponential(mean=…)")
    return variable_with("Exponential", name, rate=rate, mean=mean)


def Gamma(
    shape: Operand,
    *bare: Operand,
    rate: Operand | None = None,
    scale: Operand | None = None,
    name: str | None = None,
) -> RandomVariable:
    """The gamma law, by its shape and its rate or scale."""
    _refuse_bare(bare, "Gamma(shape=…, rate=…) or Gamma(shape=…, scale=…)")
    return variable_with("Gamma", name, shape=shape, rate=rate, scale=scale)


def _refuse_bare(bare: tuple[Operand, ...], readings: str) -> None:
    if bare:
        raise InputError(f"books differ on what the last number is. Write {readings}.")
