"""Random variables with named laws, for `P`, `E` and `Var`. Each call makes a new, independent variable."""

from exactprob.topics.variables.distributions import (
    Bernoulli,
    Beta,
    Binomial,
    Exponential,
    Gamma,
    Geometric,
    Hypergeometric,
    NegativeBinomial,
    Normal,
    Poisson,
    Uniform,
)

__all__ = [
    "Bernoulli",
    "Beta",
    "Binomial",
    "Exponential",
    "Gamma",
    "Geometric",
    "Hypergeometric",
    "NegativeBinomial",
    "Normal",
    "Poisson",
    "Uniform",
]
