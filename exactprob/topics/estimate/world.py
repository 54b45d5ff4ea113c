"""The values of an estimate's terms, from its likelihood in closed form."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import prod

import sympy

from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.derivation.world import World
from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.symbolic import from_sympy
from exactprob.core.exact.values import at_point
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.nodes import Ask, Expr, Label, Sym
from exactprob.topics.estimate import conjugates, kernel
from exactprob.topics.estimate.kernel import Kernel, as_sympy, with_high_powers
from exactprob.topics.estimate.peaks import Peak, peaks
from exactprob.topics.estimate.sampling import Sampling
from exactprob.topics.estimate.terms import MEAN, PRODUCT, SIZE, TOTAL
from exactprob.topics.shared.named_laws import NamedLaw


class Fit(World):
    def __init__(self, sampling: Sampling, numbers: NumberStyle) -> None:
        self.sampling, self.numbers = sampling, numbers

    @cached_property
    def likelihood(self) -> Kernel:
        return kernel.likelihood(self.sampling, self.numbers)

    @cached_property
    def prior(self) -> NamedLaw:
        return conjugates.conjugate_prior(self.sampling)

    @cached_property
    def update(self) -> tuple[Expr, Expr]:
        return conjugates.updated(self.prior, self.sampling, self.likelihood, self.numbers)

    @cached_property
    def posterior(self) -> NamedLaw:
        return NamedLaw(self.prior.name, tuple(self.numbers.exact(evaluate(line)) for line in self.update))

    def kernel_of(self, law: NamedLaw) -> Kernel:
        return kernel.density_kernel(law, self.sampling.unknowns[0], self.numbers)

    @cached_property
    def _likeliest(self) -> list[Peak]:
        return peaks(self.likelihood, self.sampling)

    @cached_property
    def _modes(self) -> list[Peak]:
        return peaks(self.kernel_of(self.posterior), self.sampling)

    def peaks(self, of_posterior: bool) -> list[Peak]:
        return self._modes if of_posterior else self._likeliest

    def value_or_vector(self, node: Expr) -> Value | Values:
        return super().value_or_vector(with_high_powers(node))

    def _at(self, formula: Expr, arguments: tuple[Expr, ...]) -> Value:
        """A function of the unknowns, with the arguments in their place."""
        names = (unknown.name for unknown in self.sampling.unknowns)
        return at_point(
            from_sympy(as_sympy(formula)), dict(zip(names, map(evaluate, arguments), strict=True))
        )

    def leaf(self, node: Expr) -> Value | Values:
        sampling = self.sampling
        match node:
            case Ask("likelihood", args):
                return self._at(self.likelihood.shown, args) if sampling.covers(args) else Fraction(0)
            case Ask("log_likelihood", args):
                if not sampling.covers(args):
                    raise ZeroDivisionError
                return self._at(self.likelihood.logarithm, args)
            case Ask("slope", (Label(name), *_)):
                return from_sympy(sympy.Add(*self.likelihood.slopes(Sym(name))))
            case Ask("mle" | "map" as name, (term,)):
                return at_point(evaluate(term), {p.unknown.name: p.value for p in self.peaks(name == "map")})
            case Ask("expectation", (Sym(),)):
                return evaluate(self.posterior.mean)
            case Ask("variance", (Sym(),)):
                return evaluate(self.posterior.variance)
            case Ask("posterior_parameter", (place,)):
                return evaluate(self.update[int(as_fraction(place))])
            case Ask("sample_squares", (centre,)):
                return sampling.squares_about(
                    as_fraction(centre) if centre != MEAN else sampling.total / sampling.size
                )
            case Ask() if node == PRODUCT:
                return prod(map(as_fraction, sampling.sample), start=Fraction(1))
            case Ask():
                statistics = {
                    SIZE: Fraction(sampling.size),
                    TOTAL: sampling.total,
                    MEAN: sampling.total / sampling.size,
                }
                if node not in statistics:
                    raise NoValue(node)
                return statistics[node]
        return super().leaf(node)
