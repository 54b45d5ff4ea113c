"""The named laws, one row each. Every formula is a tree, so it prints with numbers or with symbols put in.

To add a law, add its row to FAMILIES, and its density to `log_densities.py`, which the checkers use.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from exactprob.core.errors import InputError, listed, unknown
from exactprob.core.expr.nodes import (
    Call,
    Div,
    Elided,
    Expr,
    FunctionOf,
    Label,
    Mul,
    Neg,
    Pow,
    Relation,
    SetOf,
    Sym,
    number,
    relation,
)
from exactprob.core.phrase import Words, say

ZERO, ONE = number(0), number(1)
Range = Literal[
    "any", "probability", "chance", "positive", "not_negative", "count", "positive_count", "whole"
]
RANGES: dict[Range, str] = {
    "probability": "a probability from 0 to 1",
    "chance": "a probability above 0 and at most 1",
    "positive": "a number above 0",
    "not_negative": "a number that is 0 or more",
    "count": "a whole number that is 0 or more",
    "positive_count": "a whole number that is 1 or more",
    "whole": "a whole number",
}


@dataclass(frozen=True)
class Family:
    """One row. Its functions take the parameters in order, and `formula` takes x before them."""

    sign: str  # the Bin of X ∼ Bin(n, p)
    is_discrete: bool
    parameters: Mapping[str, Range]
    letters: str  # the parameters as a textbook writes them
    support: Callable[..., tuple[Expr | None, Expr | None]]  # None for no end
    formula: Callable[..., Expr]  # the pmf or the density, on the support
    mean: Callable[..., Expr]
    variance: Callable[..., Expr]
    above: Callable[..., Expr] | None = None  # P(X > x) on the support, where that is short
    order: Callable[..., tuple[Relation, ...]] = lambda *parameters: ()  # what else must hold


def _choose(n: Expr, k: Expr) -> Expr:
    return Call("binomial", (n, k))


def _exp(power: Expr) -> Expr:
    return Call("exp", (power,))


def _tight(*factors: Expr) -> Expr:
    return Mul(factors, tight=True)


@dataclass(frozen=True)
class ByMean(Div):
    """A rate that was given as a mean or a scale: 1 over that."""


def reciprocal(rate: Expr) -> Expr:
    return rate.bottom if isinstance(rate, Div) and rate.top == ONE else 1 / rate


def scaled(x: Expr, rate: Expr) -> Expr:
    """λx, or x/mean."""
    return x / rate.bottom if isinstance(rate, Div) and rate.top == ONE else _tight(rate, x)


def root(variance: Expr) -> Expr:
    """√variance. A variance that was given by its sd is sd², and gives that back."""
    if isinstance(variance, Pow) and variance.exponent == number(2):
        return variance.base
    return ONE if variance == ONE else Call("sqrt", (variance,))


FAMILIES: dict[str, Family] = {
    "bernoulli": Family(
        "Bernoulli",
        True,
        {"p": "probability"},
        "p",
        lambda p: (ZERO, ONE),
        lambda x, p: p**x * (1 - p) ** (1 - x),
        mean=lambda p: p,
        variance=lambda p: p * (1 - p),
    ),
    "binomial": Family(
        "Bin",
        True,
        {"n": "count", "p": "probability"},
        "n p",
        lambda n, p: (ZERO, n),
        lambda x, n, p: _choose(n, x) * p**x * (1 - p) ** (n - x),
        mean=lambda n, p: n * p,
        variance=lambda n, p: n * p * (1 - p),
    ),
    "poisson": Family(
        "Poisson",
        True,
        {"mean": "not_negative"},
        "lambda",
        lambda mean: (ZERO, None),
        lambda x, mean: _tight(_exp(-mean), mean**x / Call("factorial", (x,))),
        mean=lambda mean: mean,
        variance=lambda mean: mean,
    ),
    "whole_uniform": Family(
        "U",
        True,
        {"a": "whole", "b": "whole"},
        "a b",
        lambda a, b: (a, b),
        lambda x, a, b: 1 / (b if a == ONE else b - a + 1),
        mean=lambda a, b: (a + b) / 2,
        variance=lambda a, b: ((b if a == ONE else b - a + 1) ** 2 - 1) / 12,
        order=lambda a, b: (relation(a, "≤", b),),
    ),
    "geometric": Family(
        "Geo",
        True,
        {"p": "chance"},
        "p",
        lambda p: (ONE, None),
        lambda x, p: (1 - p) ** (x - 1) * p,
        mean=lambda p: 1 / p,
        variance=lambda p: (1 - p) / p**2,
        above=lambda x, p: (1 - p) ** x,
    ),
    "geometric_failures": Family(
        "Geo",
        True,
        {"p": "chance"},
        "p",
        lambda p: (ZERO, None),
        lambda x, p: (1 - p) ** x * p,
        mean=lambda p: (1 - p) / p,
        variance=lambda p: (1 - p) / p**2,
        above=lambda x, p: (1 - p) ** (x + 1),
    ),
    "negative_binomial": Family(
        "NegBin",
        True,
        {"r": "positive_count", "p": "chance"},
        "r p",
        lambda r, p: (r, None),
        lambda x, r, p: _choose(x - 1, r - 1) * p**r * (1 - p) ** (x - r),
        mean=lambda r, p: r / p,
        variance=lambda r, p: r * (1 - p) / p**2,
    ),
    "negative_binomial_failures": Family(
        "NegBin",
        True,
        {"r": "positive_count", "p": "chance"},
        "r p",
        lambda r, p: (ZERO, None),
        lambda x, r, p: _choose(x + r - 1, r - 1) * p**r * (1 - p) ** x,
        mean=lambda r, p: r * (1 - p) / p,
        variance=lambda r, p: r * (1 - p) / p**2,
    ),
    "hypergeometric": Family(
        "Hyp",
        True,
        {"population": "positive_count", "successes": "count", "draws": "count"},
        "N K n",
        lambda size, good, n: (Call("max", (ZERO, n - (size - good))), Call("min", (n, good))),
        lambda x, size, good, n: _choose(good, x) * _choose(size - good, n - x) / _choose(size, n),
        mean=lambda size, good, n: n * (good / size),
        variance=lambda size, good, n: n * (good / size) * ((size - good) / size) * ((size - n) / (size - 1)),
        order=lambda size, good, n: (
            relation(good, "≤", size),
            relation(n, "≤", size),
            relation(ONE, "<", size),
        ),
    ),
    "uniform": Family(
        "U",
        False,
        {"a": "any", "b": "any"},
        "a b",
        lambda a, b: (a, b),
        lambda x, a, b: 1 / (b - a),
        mean=lambda a, b: (a + b) / 2,
        variance=lambda a, b: (b - a) ** 2 / 12,
        order=lambda a, b: (relation(a, "<", b),),
    ),
    "beta": Family(
        "Beta",
        False,
        {"a": "positive", "b": "positive"},
        "a b",
        lambda a, b: (ZERO, ONE),
        lambda x, a, b: _tight(
            Call("Gamma", (a + b,)) / _tight(Call("Gamma", (a,)), Call("Gamma", (b,))),
            x ** (a - 1),
            (1 - x) ** (b - 1),
        ),
        mean=lambda a, b: a / (a + b),
        variance=lambda a, b: a * b / ((a + b) ** 2 * (a + b + 1)),
    ),
    "normal": Family(
        "N",
        False,
        {"mean": "any", "variance": "positive"},
        "mu sigma2",
        lambda mean, variance: (None, None),
        lambda x, mean, variance: _tight(
            1 / _tight(root(variance), Call("sqrt", (_tight(number(2), Sym("pi")),))),
            _exp(-((x - mean) ** 2 / (2 * variance))),
        ),
        mean=lambda mean, variance: mean,
        variance=lambda mean, variance: variance,
        order=lambda mean, variance: (relation(ZERO, "<", root(variance)),),
    ),
    "exponential": Family(
        "Exp",
        False,
        {"rate": "positive"},
        "lambda",
        lambda rate: (ZERO, None),
        lambda x, rate: _tight(rate, _exp(Neg(scaled(x, rate)))),
        mean=reciprocal,
        variance=lambda rate: reciprocal(rate) ** 2,
        above=lambda x, rate: _exp(Neg(scaled(x, rate))),
    ),
    "gamma": Family(
        "Gamma",
        False,
        {"shape": "positive", "rate": "positive"},
        "alpha lambda",
        lambda shape, rate: (ZERO, None),
        lambda x, shape, rate: _tight(
            rate**shape / Call("Gamma", (shape,)), x ** (shape - 1), _exp(Neg(scaled(x, rate)))
        ),
        mean=lambda shape, rate: shape / rate,
        variance=lambda shape, rate: shape / rate**2,
    ),
}


@dataclass(frozen=True)
class NamedLaw:
    """A row of FAMILIES with its parameters, which are trees: numbers, symbols or earlier variables."""

    name: str
    parameters: tuple[Expr, ...]

    @property
    def family(self) -> Family:
        return FAMILIES[self.name]

    @property
    def is_discrete(self) -> bool:
        return self.family.is_discrete

    @property
    def support(self) -> tuple[Expr | None, Expr | None]:
        return self.family.support(*self.parameters)

    @property
    def mean(self) -> Expr:
        return self.family.mean(*self.parameters)

    @property
    def variance(self) -> Expr:
        return self.family.variance(*self.parameters)

    def formula(self, x: Expr) -> Expr:
        """The pmf or the density at a point of the support."""
        return self.family.formula(x, *self.parameters)

    @property
    def in_letters(self) -> NamedLaw:
        """The law as a table of formulas has it, such as Bin(n, p)."""
        letters = (
            Sym("sigma") ** 2 if name == "sigma2" else Sym(name) for name in self.family.letters.split()
        )
        is_from_one = self.name == "whole_uniform" and self.parameters[0] == ONE
        return replace(self, parameters=(ONE, Sym("n")) if is_from_one else tuple(letters))

    def requirements(self) -> Iterator[tuple[Expr, Relation | None, str]]:
        """Each parameter, what must hold of it (None: that it is whole), and what to say if that fails."""
        for (key, kind), value in zip(self.family.parameters.items(), self.parameters, strict=True):
            if key == "variance" and isinstance(value, Pow):
                key, value = "sd", root(value)
            elif key == "rate" and isinstance(value, ByMean):
                key, value = "scale" if self.name == "gamma" else "mean", value.bottom
            complaint = f"{key} must be {RANGES.get(kind)}"
            if kind in ("count", "positive_count", "whole"):
                yield value, None, complaint
            if kind in ("probability", "chance"):
                yield value, relation(value, "≤", ONE), complaint
            if kind not in ("any", "whole"):
                is_strict = kind in ("chance", "positive", "positive_count")
                yield value, relation(value, ">" if is_strict else "≥", ZERO), complaint
        for order in self.family.order(*self.parameters):
            yield order, order, _ORDERS.get(self.name, "its lower end must lie below its upper end")

    @property
    def sign(self) -> FunctionOf:
        """Bin(20, 0.4)."""
        name = self.family.sign
        return FunctionOf(Label(name) if name == "Gamma" else Sym(name), self.parameters)  # Γ is the function

    def said_of(self, term: Expr) -> Words:
        """A clause such as X ∼ Bin(20, 0.4). Where books differ on the parameters, it says what they are."""
        *first, last = self.parameters
        sign = relation(term, "∼", self.sign)
        if self.name in ("exponential", "gamma"):
            is_mean = isinstance(last, ByMean)
            name = f"shared.named_law_phrases.{self.name}_by_{'mean' if is_mean else 'rate'}"
            return say(name, term=term, value=reciprocal(last) if is_mean else last, shape=tuple(first))
        if self.name == "whole_uniform":
            return say(
                "shared.named_law_phrases.whole_uniform",
                term=term,
                values=SetOf((first[0], Elided(()), last)),
            )
        if self.name.startswith(("geometric", "negative_binomial", "hypergeometric")):
            return say(
                f"shared.named_law_phrases.{self.name}",
                law=sign,
                **dict(zip(self.family.parameters, self.parameters, strict=True)),
            )
        return sign


_ORDERS = {
    "hypergeometric": "the population must be 2 or more, and no smaller than successes or draws",
    "normal": "sd must be a number above 0",
}
# How a law is typed: its row, and how many of its parameters may stand without a key.
SPELLINGS = {
    "Bernoulli": ("bernoulli", 1),
    "Binomial": ("binomial", 2),
    "Poisson": ("poisson", 1),
    "Geometric": ("geometric", 1),
    "NegativeBinomial": ("negative_binomial", 2),
    "Hypergeometric": ("hypergeometric", 3),
    "Uniform": ("uniform", 2),
    "DiscreteUniform": ("whole_uniform", 2),
    "Beta": ("beta", 2),
    "Normal": ("normal", 1),
    "Exponential": ("exponential", 0),
    "Gamma": ("gamma", 1),
}
# The other key that a parameter may be given by, and how it follows from that.
OTHER_KEYS: dict[str, tuple[str, str, Callable[[Expr], Expr]]] = {
    "normal": ("variance", "sd", lambda sd: sd if sd == ONE else sd**2),
    "exponential": ("rate", "mean", partial(ByMean, ONE)),
    "gamma": ("rate", "scale", partial(ByMean, ONE)),
}


def named_law(spelling: str, *bare: Expr, counts: str = "trials", **keyed: Expr) -> NamedLaw:
    """The law that Normal(mean = 0, sd = 1) names, from its name and its parameters as trees."""
    if spelling not in SPELLINGS:
        raise unknown("law", spelling, SPELLINGS)
    name, most_bare = SPELLINGS[spelling]
    keys = list(FAMILIES[name].parameters)
    own, other, converted = OTHER_KEYS.get(name, ("", "", Neg))
    if len(bare) > len(keys):
        raise InputError(
            f"{spelling} takes {listed(keys)} and no more. Write decimals with a point, as in 0.4."
        )
    is_standard = name == "normal" and bare[1:] == (ONE,)  # both readings agree
    if len(bare) > most_bare and not is_standard:
        readings = (
            f"{spelling}({''.join(f'{k} = …, ' for k in keys[:-1])}{key} = …)" for key in (other, own)
        )
        raise InputError(f"books differ on what its last number is. Write {' or '.join(readings)}.")
    given = dict(zip(keys, bare, strict=False))
    for key, value in keyed.items():
        if key not in (*keys, other):
            raise unknown(f"parameter of {spelling}", key, filter(None, (*keys, other)))
        if (own if key == other else key) in given:
            raise InputError(f"{spelling} is given its {own if key == other else key} twice. Leave one out.")
        given[own if key == other else key] = converted(value) if key == other else value
    if missing := [f"{key} or {other}" if key == own else key for key in keys if key not in given]:
        raise InputError(f"{spelling} lacks its {missing[0]}. Add it between the brackets.")
    if counts != "trials":
        if f"{name}_{counts}" not in FAMILIES:
            raise InputError(
                "counts is trials or failures, for Geometric and NegativeBinomial only. Check it."
            )
        name = f"{name}_{counts}"
    return NamedLaw(name, tuple(given[key] for key in keys))
