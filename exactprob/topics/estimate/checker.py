"""The second route: it adds the logarithms of the densities as numbers, and knows no formula for the whole.

A maximum is not searched for again. The one that was found must beat the points around it, near and far.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import Any

import sympy

from exactprob.core.derivation.answers import Answer, Undefined, is_number, same_answer
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.errors import REFUSALS, VerificationError
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.symbolic import from_sympy
from exactprob.core.exact.values import as_expr, at_point, normal, same
from exactprob.core.expr.evaluate import as_fraction, evaluate, is_true
from exactprob.core.expr.nodes import Ask, Expr, Label, Relation, Sym
from exactprob.core.expr.walking import rewrite, with_values
from exactprob.core.verification.checker import Checker
from exactprob.core.verification.quadrature import FINE, as_number, enclosed
from exactprob.topics.estimate.peaks import Peak
from exactprob.topics.estimate.sampling import Point, Sampling
from exactprob.topics.estimate.terms import MEAN, PRODUCT, SIZE, TOTAL
from exactprob.topics.shared.log_densities import log_density_of

_STEP = Fraction(1, 10**13)  # of a difference quotient, as a share of the point
_SLACK = 1e-15
_NOISE = 1e-34  # of a sum in 40 digits
_DISTANCES = [Fraction(2) ** power for power in range(-36, 24, 4)]
# The logarithm of each conjugate density is c + A·first(θ) + B·second(θ). Its parameters follow from A and B.
_FAMILIES: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "beta": (lambda t: (FINE.ln(t), FINE.ln(1 - t)), lambda a, b: (a + 1, b + 1)),
    "gamma": (lambda t: (FINE.ln(t), t), lambda a, b: (a + 1, -b)),
    "normal": (lambda t: (t, t * t), lambda a, b: (-a / (2 * b), -1 / (2 * b))),
}
_FAMILY_OF = {"uniform": "beta", "exponential": "gamma"}
_MOMENTS: dict[str, Callable[..., Any]] = {
    "beta": lambda a, b: (a / (a + b), a * (a + 1) / ((a + b) * (a + b + 1))),
    "gamma": lambda shape, rate: (shape / rate, shape * (shape + 1) / rate**2),
    "normal": lambda mean, variance: (mean, variance + mean**2),
}


def _about(number: Any) -> Value:
    return enclosed(number, _SLACK * (1 + abs(number)))


def _as_nodes(point: Point) -> dict[Expr, Expr]:
    return {Sym(name): as_expr(value) for name, value in point.items()}


def _exp_of(logarithm: Any) -> Value:
    return Fraction(0) if logarithm == -FINE.inf else from_sympy(sympy.exp(_about(logarithm)))


class SampleChecker(Checker):
    """`claimed` gives the peaks of the likelihood, or of the posterior, as the derivation has them."""

    def __init__(self, sampling: Sampling, claimed: Callable[[bool], Sequence[Peak]]) -> None:
        self._sampling, self._claimed = sampling, claimed

    def _point(self, arguments: Sequence[Expr]) -> Point:
        return {
            unknown.name: evaluate(value)
            for unknown, value in zip(self._sampling.unknowns, arguments, strict=True)
        }

    def _log_likelihood(self, point: Point, is_strict: bool = True) -> Any:
        """−∞ where the law does not exist. Unless it `is_strict`, a whole parameter may lie between."""
        law, values = self._sampling.law, _as_nodes(point)
        try:
            for parameter, rule, _ in law.requirements():
                filled = with_values(rule or parameter, values)
                if isinstance(filled, Relation) and not is_true(filled):
                    return -FINE.inf
                if rule is None and is_strict and as_fraction(filled).denominator > 1:
                    return -FINE.inf
            parameters = [as_number(evaluate(with_values(each, values)), FINE) for each in law.parameters]
        except REFUSALS:
            return -FINE.inf
        density = log_density_of(law.name, FINE)
        counts = self._sampling.counts.items()
        return FINE.fsum(times * density(as_number(x, FINE), *parameters) for x, times in counts)

    def _log_prior(self, point: Point) -> Any:
        prior, (value,) = self._sampling.prior, point.values()
        assert prior is not None
        parameters = (as_number(evaluate(each), FINE) for each in prior.parameters)
        return log_density_of(prior.name, FINE)(as_number(value, FINE), *parameters)

    def _height(self, point: Point, of_posterior: bool, is_strict: bool = True) -> Any:
        return self._log_likelihood(point, is_strict) + (self._log_prior(point) if of_posterior else 0)

    def _slope(self, name: str, point: Point, of_posterior: bool) -> Value:
        step = _STEP * point[name] or _STEP
        low, high = (
            self._height({**point, name: normal(point[name] + shift)}, of_posterior, False)
            for shift in (-step, step)
        )
        return _about((high - low) / as_number(normal(2 * step), FINE))

    def _maximum(self, of_posterior: bool) -> Point:
        """The claimed maximum, once it is confirmed. Raises ZeroDivisionError if it is confirmed that none exists."""
        *settled, last = claimed = self._claimed(of_posterior)
        point = {**self._sampling.inside, **{peak.unknown.name: peak.value for peak in settled}}
        if not last.is_reached:
            if not self._lacks_maximum(last, point, of_posterior):
                raise VerificationError("there is a best estimate, where none is claimed")
            raise ZeroDivisionError
        point[last.unknown.name] = last.value
        best = self._height(point, of_posterior)
        rivals = ({**point, peak.unknown.name: other} for peak in claimed for other in _around(peak.value))
        if not FINE.isfinite(best) or any(
            self._height(rival, of_posterior) > best + _NOISE * (1 + abs(best)) for rival in rivals
        ):
            raise VerificationError("the estimate is not where the maximum is")
        return point

    def _lacks_maximum(self, peak: Peak, point: Point, of_posterior: bool) -> bool:
        def height(value: Any) -> Any:
            return self._height({**point, peak.unknown.name: normal(value)}, of_posterior)

        if peak.course == "flat":
            low, high, beyond = peak.span.inf, peak.span.sup, sympy.Rational(1, 10**9)
            is_level = FINE.isfinite(height(low)) and FINE.almosteq(height(low), height(high))
            return bool(is_level and height(low - beyond) == height(high + beyond) == -FINE.inf)
        inward = 1 if peak.course == "falls" else -1
        powers = (sympy.Integer(10) ** power for power in (3, 6, 9))
        nearer = [
            peak.place + inward / power if peak.place.is_finite else -inward * power for power in powers
        ]
        is_rising = all(before < after for before, after in pairwise(map(height, nearer)))
        return is_rising and not (peak.place.is_finite and FINE.isfinite(height(peak.place)))

    def _posterior(self) -> tuple[str, tuple[Any, Any]]:
        """The family and the parameters of the curve through prior × likelihood at three points, tried at a fourth."""
        assert self._sampling.prior is not None
        family, (unknown,) = _FAMILY_OF.get(name := self._sampling.prior.name, name), self._sampling.unknowns
        statistics, parameters = _FAMILIES[family]
        places = [Fraction(share, 9) for share in (1, 4, 7, 8)]
        *rows, spare = [(1, *statistics(as_number(place, FINE))) for place in places]
        *heights, last = [self._height({unknown.name: place}, True) for place in places]
        weights = FINE.lu_solve(FINE.matrix(rows), FINE.matrix(heights))
        if not same(_about(FINE.fdot(spare, weights)), _about(last)):
            raise VerificationError("the posterior is not of the prior's family")
        return family, parameters(weights[1], weights[2])

    def leaf(self, node: Expr) -> Value | Values:
        sample = [as_fraction(each) for each in self._sampling.sample] if isinstance(node, Ask) else []
        match node:
            case Ask("likelihood", args):
                return _exp_of(self._log_likelihood(self._point(args)))
            case Ask("log_likelihood", args):
                if not FINE.isfinite(logarithm := self._log_likelihood(self._point(args))):
                    raise ZeroDivisionError
                return _about(logarithm)
            case Ask("slope" | "posterior_slope" as kind, (Label(name), *args)):
                return self._slope(name, self._point(args), kind != "slope")
            case Ask("mle" | "map" as kind, (term,)):
                return at_point(evaluate(term), self._maximum(kind == "map"))
            case Ask("prior_density", args):
                return _exp_of(self._log_prior(self._point(args)))
            case Ask("posterior_density", (value,)):
                family, parameters = self._posterior()
                return _exp_of(log_density_of(family, FINE)(as_number(evaluate(value), FINE), *parameters))
            case Ask("posterior_parameter", (place,)):
                return _about(self._posterior()[1][int(as_fraction(place))])
            case Ask("expectation" | "variance" as kind):
                family, parameters = self._posterior()
                mean, square = _MOMENTS[family](*parameters)
                return _about(mean if kind == "expectation" else square - mean**2)
            case Ask("sample_squares", (centre,)):
                middle = self.value(centre)
                return normal(sum(x * x for x in sample) - 2 * middle * sum(sample) + len(sample) * middle**2)
            case Ask() if node in (SIZE, TOTAL, MEAN, PRODUCT):
                if node == PRODUCT:
                    return normal(prod(sample))
                return Fraction(len(sample) if node == SIZE else sum(sample)) / (
                    len(sample) if node == MEAN else 1
                )
        return super().leaf(node)

    def confirms(self, query: Expr, answer: Answer) -> bool:
        inside = self._sampling.inside
        values = _as_nodes(inside)
        if isinstance(query, Ask) and query.name == "posterior":
            return isinstance(answer, Piecewise) and self._is_posterior(answer, inside, values)
        if isinstance(answer, Undefined) and answer.bounds:
            span = self._claimed(False)[-1].span
            is_range = same_answer(
                answer, Undefined(answer.reason, (from_sympy(span.inf), from_sympy(span.sup)))
            )
            return is_range and super().confirms(query, Undefined(answer.reason))
        filled = rewrite(query, lambda node: node if _is_estimate(node) else values.get(node))
        return super().confirms(filled, at_point(answer, inside) if is_number(answer) else answer)

    def _is_posterior(self, answer: Piecewise, inside: Point, values: dict[Expr, Expr]) -> bool:
        (piece,), (_, parameters) = answer.pieces, self._posterior()
        stated = map(evaluate, answer.law.sign.args) if answer.law else ()
        is_named = all(map(same, stated, map(_about, parameters)))
        return is_named and same(
            at_point(evaluate(piece.formula), inside), self.value(with_values(answer.head, values))
        )


def _is_estimate(node: Expr) -> bool:
    """Whether the unknown in it says what is estimated, and stands for no value."""
    return isinstance(node, Ask) and node.name in ("mle", "map", "expectation", "variance")


def _around(value: Value) -> Iterator[Value]:
    """Points on both sides: at shares of the value, and at the same distances as they are, which may be whole."""
    for distance in _DISTANCES:
        for shift in {distance, normal(distance * value)} - {0}:
            yield from (normal(value - shift), normal(value + shift))
