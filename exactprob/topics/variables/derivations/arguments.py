"""Which argument works out each kind of number."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from exactprob.core.derivation.blocks import Chain
from exactprob.topics.variables.derivations import (
    approximations,
    chances,
    densities,
    means,
    quantiles,
    spreads,
)
from exactprob.topics.variables.derivations.solver import Solver

ARGUMENTS: dict[str, Callable[[Solver, Any], Chain]] = {
    "P": chances.probability,
    "expectation": means.expectation,
    "variance": spreads.variance,
    "sd": spreads.sd,
    "covariance": spreads.covariance,
    "correlation": spreads.correlation,
    "quantile": quantiles.quantile,
    "median": quantiles.quantile,
    "density": densities.density_at,
    "cdf": chances.cdf_at,
    "normal_approx": approximations.by_normal,
    "poisson_approx": approximations.by_poisson,
}
