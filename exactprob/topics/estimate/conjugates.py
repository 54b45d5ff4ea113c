"""The conjugate pairs, and how a sample moves the prior's parameters."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.derivation.piecewise import LawName, Piece, Piecewise
from exactprob.core.errors import InputError
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Ask, Expr, Sym
from exactprob.core.expr.walking import holds_a, with_values
from exactprob.topics.estimate.kernel import Kernel, with_high_powers
from exactprob.topics.estimate.sampling import Sampling
from exactprob.topics.estimate.terms import DATA
from exactprob.topics.shared.named_laws import ONE, NamedLaw

# For each law: the parameter that may be unknown, and the family of its conjugate prior.
_CONJUGATES = {
    **dict.fromkeys(("bernoulli", "binomial", "geometric", "geometric_failures"), ("p", "beta")),
    **dict.fromkeys(("negative_binomial", "negative_binomial_failures"), ("p", "beta")),
    **dict.fromkeys(("exponential", "gamma"), ("rate", "gamma")),
    "poisson": ("mean", "gamma"),
    "normal": ("mean", "normal"),
}
_EXAMPLES = {
    "beta": "Beta(2, 2)",
    "gamma": "Gamma(shape = 2, rate = 1)",
    "normal": "Normal(mean = 0, sd = 1)",
}


def conjugate_prior(sampling: Sampling) -> NamedLaw:
    """The prior as a member of the conjugate family. Raises InputError if there is none, or it is no member."""
    law, prior = sampling.law, sampling.prior
    if prior is None:
        raise InputError('this needs a prior. Add one such as prior = "Beta(2, 2)", or ask for mle.')
    key, family = _CONJUGATES.get(law.name, ("", ""))
    parameters = dict(zip(law.family.parameters, law.parameters, strict=True))
    others = [value for name, value in parameters.items() if name != key]
    if (parameters.get(key),) != sampling.unknowns or any(holds_a(other, Sym) for other in others):
        raise InputError(
            "no conjugate prior is known for this model. Its one unknown must be a probability of success, "
            "a rate, or the mean of a Poisson or normal law, without arithmetic around it."
        )
    if prior.name == "uniform" and list(map(evaluate, prior.parameters)) == [Fraction(0), Fraction(1)]:
        prior = NamedLaw("beta", (ONE, ONE))
    elif prior.name == "exponential":
        prior = NamedLaw("gamma", (ONE, *prior.parameters))
    if prior.name != family:
        raise InputError(
            f"the prior is not conjugate to the model. Use a {family} law, as in {_EXAMPLES[family]}."
        )
    return prior


def updated(
    prior: NamedLaw, sampling: Sampling, likelihood: Kernel, numbers: NumberStyle
) -> tuple[Expr, Expr]:
    """The arithmetic that gives the posterior's two parameters."""
    (unknown,) = sampling.unknowns
    first, second = (numbers.exact(evaluate(parameter)) for parameter in prior.parameters)
    if prior.name == "normal":
        noise = numbers.exact(evaluate(sampling.law.variance))
        variance = 1 / (1 / second + sampling.size / noise)
        return numbers.exact(evaluate(variance)) * (
            first / second + numbers.exact(sampling.total) / noise
        ), variance
    if prior.name == "beta":
        more = likelihood.exponent_of(1 - unknown)
    else:
        more = -evaluate(with_values(likelihood.rest, {unknown: ONE}))
    return first + numbers.exact(likelihood.exponent_of(unknown)), second + numbers.exact(more)


def as_answer(law: NamedLaw, unknown: Sym) -> Piecewise:
    """The density, stated by its name."""
    name = LawName(DATA, law.sign, law.name)
    piece = Piece(with_high_powers(law.formula(unknown)), *law.support)
    return Piecewise(Ask("posterior_density", (unknown,)), unknown, (piece,), "density", name)
