"""The functions of R, Excel, Python and calculators that students paste, each as the arithmetic it stands for.

To add a distribution, write its `Law`, and give each of its spellings a row in `_DISTRIBUTIONS`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from exactprob.core.errors import NoValue
from exactprob.core.exact.rounding import rounded
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Call, Expr, Sym, Vector, number, product, shortened, total
from exactprob.marking import limits
from exactprob.marking.limits import Unusable
from exactprob.marking.reading.typed_numbers import near, typed


@dataclass(frozen=True)
class Applied(Expr):
    """A pasted call. `keywords` holds the name that each argument was given, or ""."""

    name: str
    args: tuple[Expr, ...]
    keywords: tuple[str, ...]


Arguments = Mapping[str, Expr]


class Law(NamedTuple):
    """The probability or density `at` x. A law on the whole numbers from `first` is summed; others say `up_to`."""

    at: Callable[[Expr, Arguments], Expr]
    first: int | None = 0
    up_to: Callable[[Expr, Arguments], Expr] | None = None


def _whole(expr: Expr) -> int:
    value = evaluate(expr)
    if not isinstance(value, Fraction) or value.denominator > 1:
        raise NoValue(expr)
    return value.numerator


def _choose(n: Expr, k: Expr) -> Expr:
    return Call("binomial", (n, k)) if _whole(k) >= 0 else number(0)


def _factorial(n: Expr) -> Expr:
    return Call("factorial", (n,))


def _exp(power: Expr) -> Expr:
    return Call("exp", (power,))


def _hypergeometric(x: Expr, given: Arguments) -> Expr:
    successes, draws = given["successes"], given["draws"]
    population = given["population"] if "population" in given else successes + given["failures"]
    return _choose(successes, x) * _choose(population - successes, draws - x) / _choose(population, draws)


def _normal(x: Expr, given: Arguments) -> Expr:
    mean, sd = given.get("mean", number(0)), given.get("sd", number(1))
    return _exp(-((x - mean) ** 2) / (2 * sd**2)) / (sd * Call("sqrt", (2 * Sym("pi"),)))


_BINOMIAL = Law(lambda x, a: _choose(a["n"], x) * a["p"] ** x * (1 - a["p"]) ** (a["n"] - x))
_POISSON = Law(lambda x, a: _exp(-a["mean"]) * a["mean"] ** x / _factorial(x))
_FAILURES = Law(lambda x, a: (1 - a["p"]) ** x * a["p"], None, lambda x, a: 1 - (1 - a["p"]) ** (x + 1))
_TRIALS = Law(lambda x, a: (1 - a["p"]) ** (x - 1) * a["p"], None, lambda x, a: 1 - (1 - a["p"]) ** x)
_NEGATIVE_BINOMIAL = Law(lambda x, a: _choose(x + a["n"] - 1, x) * a["p"] ** a["n"] * (1 - a["p"]) ** x)
_HYPERGEOMETRIC = Law(_hypergeometric)
_EXPONENTIAL = Law(lambda x, a: a["rate"] * _exp(-a["rate"] * x), None, lambda x, a: 1 - _exp(-a["rate"] * x))
_NORMAL = Law(
    _normal, None, lambda x, a: Call("Phi", ((x - a.get("mean", number(0))) / a.get("sd", number(1)),))
)

# The law, its arguments in order, and the names for: at x, up to x, above x. Excel's `cumulative` picks for itself.
_DISTRIBUTIONS: tuple[tuple[Law, str, str], ...] = (
    (_BINOMIAL, "x n p lower.tail", "dbinom pbinom"),
    (_BINOMIAL, "x n p", "binom.pmf binom.cdf binom.sf"),
    (_BINOMIAL, "x n p", "binopdf binocdf"),
    (_BINOMIAL, "n p x", "binompdf binomcdf"),
    *((_BINOMIAL, "x n p cumulative", name) for name in ("binom.dist", "binomdist", "binom.vert")),
    (_POISSON, "x mean lower.tail", "dpois ppois"),
    (_POISSON, "x mean", "poisson.pmf poisson.cdf poisson.sf"),
    (_POISSON, "mean x", "poissonpdf poissoncdf"),
    *((_POISSON, "x mean cumulative", name) for name in ("poisson.dist", "poisson.vert")),
    (_FAILURES, "x p lower.tail", "dgeom pgeom"),
    (_TRIALS, "x p", "geom.pmf geom.cdf geom.sf"),
    (_TRIALS, "p x", "geometpdf geometcdf"),
    (_NEGATIVE_BINOMIAL, "x n p lower.tail", "dnbinom pnbinom"),
    (_NEGATIVE_BINOMIAL, "x n p", "nbinom.pmf nbinom.cdf nbinom.sf"),
    (_NEGATIVE_BINOMIAL, "x n p cumulative", "negbinom.dist"),
    (_HYPERGEOMETRIC, "x successes=m failures=n draws=k lower.tail", "dhyper phyper"),
    (_HYPERGEOMETRIC, "x=k population=M successes=n draws=N", "hypergeom.pmf hypergeom.cdf hypergeom.sf"),
    (_HYPERGEOMETRIC, "x draws successes population cumulative", "hypgeom.dist"),
    (_HYPERGEOMETRIC, "x draws successes population cumulative", "hypgeom.vert"),
    (_EXPONENTIAL, "x rate lower.tail", "dexp pexp"),
    (_EXPONENTIAL, "x rate cumulative", "expon.dist"),
    (_NORMAL, "x mean sd lower.tail", "dnorm pnorm"),
    (_NORMAL, "x mean=loc sd=scale", "norm.pdf norm.cdf norm.sf"),
    (_NORMAL, "x mean sd", "normalpdf"),
    (_NORMAL, "x mean sd cumulative", "norm.dist"),
)
_KEYWORDS = {"q": "x", "k": "x", "size": "n", "prob": "p", "lambda": "mean", "mu": "mean"}
TRUTHS = dict.fromkeys(("TRUE", "True", "true", "T", "WAHR"), 1)
TRUTHS |= dict.fromkeys(("FALSE", "False", "false", "F", "FALSCH"), 0)


def _named(call: Applied, order: str) -> dict[str, Expr]:
    """The arguments by our names for them. In `order`, ours=theirs gives a keyword that only this call has."""
    parameters = [parameter.partition("=") for parameter in order.split()]
    ours = {**_KEYWORDS, **{theirs or name: name for name, _, theirs in parameters}}
    pairs = list(zip(call.keywords, call.args, strict=True))
    named = {ours.get(keyword, keyword): value for keyword, value in pairs if keyword}
    free = [name for name, _, _ in parameters if name not in named]
    in_order = [value for keyword, value in pairs if not keyword]
    if len(in_order) > len(free) or not named.keys() <= {name for name, _, _ in parameters}:
        raise NoValue(call)
    return named | dict(zip(free, in_order, strict=False))


def _distribution(law: Law, order: str, kind: int, call: Applied) -> Expr:
    given = _named(call, order)
    if "cumulative" in given:
        kind = int(_whole(given["cumulative"]) != 0)
    if "lower.tail" in given:
        if not kind:
            raise NoValue(call)  # in this place, a density has its `log`
        kind = 1 if _whole(given["lower.tail"]) else 2

    def value(x: Expr) -> Expr:
        if not kind:
            return law.at(x, given)
        if law.up_to:
            below = law.up_to(x, given)
        elif law.first is None:
            raise NoValue(call)
        else:
            below = total(shortened(law.at(k, given) for k in span(number(law.first), x).items))
        return below if kind == 1 else 1 - below

    x = given["x"]
    return Vector(tuple(map(value, x.items))) if isinstance(x, Vector) else value(x)


def span(first: Expr, last: Expr) -> Vector:
    """The whole numbers from first to last, which R writes first:last."""
    start, end = _whole(first), _whole(last)
    if not 0 <= end - start <= limits.SUMMANDS:
        raise NoValue(last) if end < start else Unusable("too_large")
    return Vector(tuple(map(number, range(start, end + 1))))


def _members(args: Sequence[Expr]) -> Iterator[Expr]:
    for argument in args:
        yield from argument.items if isinstance(argument, Vector) else (argument,)


def _round(value: Expr, places: Expr | None = None) -> Expr:
    size, kept = near(evaluate(value)), 0 if places is None else _whole(places)
    if size is None or not 0 <= kept <= 30:
        raise NoValue(value)
    digits = rounded(size, -kept)
    return typed(digits.mantissa, digits.exponent, digits.positional(), is_whole=not kept)


def _in_order(build: Callable[..., Expr], call: Applied) -> Expr:
    if set(call.keywords) - {"", "digits", "ndigits", "exact", "n", "k"} or call.keywords[:1] == ("k",):
        raise NoValue(call)
    return build(*(arg for arg, name in zip(call.args, call.keywords, strict=True) if name != "exact"))


_ARITHMETIC: dict[str, Callable[..., Expr]] = {
    "choose comb combin kombinationen nchoosek ncr": _choose,
    "perm permut variationen npr": lambda n, k: _choose(n, k) * _factorial(k),
    "factorial fact fakultät": _factorial,
    "sqrt wurzel": lambda x: Call("sqrt", (x,)),
    "exp": _exp,
    "ln": lambda x: Call("ln", (x,)),
    "pow power potenz": lambda base, exponent: base**exponent,
    "fraction rational": lambda top, bottom: top / bottom,
    "round runden": _round,
    "sum summe": lambda *args: total(shortened(_members(args))),
    "prod product produkt": lambda *args: product(shortened(_members(args))),
    "float float64 array": lambda value: value,
    "span": span,
}
_CALLS: dict[str, Callable[[Applied], Expr]] = {
    **{name: partial(_in_order, build) for names, build in _ARITHMETIC.items() for name in names.split()},
    **{
        name: partial(_distribution, law, order, kind)
        for law, order, names in _DISTRIBUTIONS
        for kind, name in enumerate(names.split())
    },
}
_MODULES = re.compile(r"^(?:(?:math|numpy|np|scipy|sp|special|stats|st|ss|sympy|fractions|base)\.)+")


def known_call(spelling: str) -> str | None:
    """The table's name for a function, in any letter case and with or without its module."""
    name = _MODULES.sub("", spelling.casefold())
    return name if name in _CALLS else None


def written_out(call: Applied) -> Expr:
    """The arithmetic for a call whose arguments are arithmetic already. Raises NoValue."""
    try:
        return _CALLS[call.name](call)
    except (KeyError, TypeError):  # an argument is missing, or one too many
        raise NoValue(call) from None
