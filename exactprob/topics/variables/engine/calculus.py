"""Definite integrals and sums in closed form. sympy finds antiderivatives and series; the limits are put in here."""

from __future__ import annotations

import sympy
from sympy.integrals.manualintegrate import manualintegrate

from exactprob.core.expr.nodes import Call, Expr, Mul, total
from exactprob.core.phrase import say
from exactprob.topics.variables import limits
from exactprob.topics.variables.engine.trees import Formula, limited_effort, plainest, tree_of, without_trivia
from exactprob.topics.variables.engine.witness import Witness
from exactprob.topics.variables.limits import Beyond, NoAnswer

_HIGHEST_POWER = 200


def antiderivative(body: Formula, x: Formula, inside: Witness) -> Formula:
    """An antiderivative that is real on the range where `inside` lies."""
    if any(power.exp.is_Integer and abs(power.exp) > _HIGHEST_POWER for power in body.atoms(sympy.Pow)):
        raise Beyond(f"an integrand has a power above {_HIGHEST_POWER}, the limit. Use smaller parameters.")
    if body.is_polynomial(x):
        return sympy.Poly(body, x).integrate().as_expr()
    terms = []
    for term in sympy.Add.make_args(sympy.expand_mul(sympy.expand_multinomial(body))):
        factor, rest = sympy.powsimp(term).as_independent(x, as_Add=False)
        terms.append(sympy.powsimp(sympy.expand_mul(factor * _of_one_term(rest, x, inside))))
    found = sympy.Add(*terms)
    negative = (log for log in found.atoms(sympy.log) if log.has(x) and inside.peek(log.args[0]) < 0)
    return found.xreplace({log: sympy.log(-log.args[0]) for log in negative})


def _of_one_term(term: Formula, x: Formula, inside: Witness) -> Formula:
    exponent, rest = _split(term)
    if exponent != 0 and not (rate := exponent.diff(x)).has(x) and rest.is_polynomial(x):
        # By parts, in one go: sympy's search takes a second for x⁵eˣ, and gives up soon after.
        steps = range(sympy.degree(rest, x) + 1)
        return sympy.Add(*((-1) ** k * rest.diff(x, k) / rate ** (k + 1) for k in steps)) * sympy.exp(
            exponent
        )
    if exponent.is_polynomial(x) and sympy.degree(exponent, x) == 2:
        square, slope, constant = sympy.Poly(exponent, x).all_coeffs()
        if slope != 0 or constant != 0:  # complete the square
            centre = -slope / (2 * square)
            centred = rest.xreplace({x: x + centre}) * sympy.exp(square * x**2)
            found = antiderivative(centred, x, inside).xreplace({x: x - centre})
            return found * sympy.exp(constant - square * centre**2)
        factor, power = rest.as_coeff_exponent(x)
        if not factor.has(x) and power == 0 and inside.sign(square) < 0:
            return factor * sympy.sqrt(sympy.pi / -square) * sympy.erf(sympy.sqrt(-square) * x) / 2
        if not factor.has(x) and power == 1:
            return factor * sympy.exp(exponent) / (2 * square)
        if not factor.has(x) and power.is_Integer and power > 1:  # by parts, which lowers the power by 2
            lower = _of_one_term(x ** (power - 2) * sympy.exp(exponent), x, inside)
            return factor * (x ** (power - 1) * sympy.exp(exponent) - (power - 1) * lower) / (2 * square)
    positive = {s: sympy.Symbol(s.name, positive=True) for s in term.free_symbols - {x} if inside.peek(s) > 0}
    with limited_effort("an integral"):
        found = manualintegrate(term.xreplace(positive), x).xreplace(
            {new: old for old, new in positive.items()}
        )
    if found.has(sympy.Integral, sympy.I):
        raise Beyond("an integral here has no antiderivative in closed form. Simplify the formulas.")
    return _branch(found, inside)


def _split(term: Formula) -> tuple[Formula, Formula]:
    """The exponent of e in a product, and its other factors."""
    factors = sympy.Mul.make_args(term)
    exponent = sympy.Add(*(factor.args[0] for factor in factors if isinstance(factor, sympy.exp)))
    return exponent, sympy.Mul(*(factor for factor in factors if not isinstance(factor, sympy.exp)))


def _normal_integral(body: Formula, x: Formula, outer: Witness) -> tuple[Expr, str] | None:
    """∫ e^(−ax² + bx + c) dx over the line."""
    exponent, rest = _split(body)
    if rest.has(x) or not exponent.is_polynomial(x) or sympy.degree(exponent, x) != 2:
        return None
    square, slope, constant = sympy.Poly(exponent, x).all_coeffs()
    if outer.sign(square) >= 0:
        return None
    area = outer.simplified(rest * sympy.sqrt(sympy.pi / -square))
    peak = Call("exp", (plainest(constant - slope**2 / (4 * square)),))
    return without_trivia(Mul((plainest(area), peak), True)), "normal_integral"


def _branch(formula: Formula, witness: Witness) -> Formula:
    """The case of sympy's answer that holds here."""

    def chosen(*cases: Formula) -> Formula:
        return next(value for value, condition in cases if condition.xreplace(witness.values) == sympy.true)

    return formula.replace(sympy.Piecewise, chosen) if formula.has(sympy.Piecewise) else formula


def between(
    found: Formula, x: Formula, low: Formula | None, high: Formula | None, outer: Witness
) -> tuple[Formula, Formula]:
    """The antiderivative at the upper and at the lower end. An end of None is infinite."""
    return _at_end(found, x, high, 1, outer), _at_end(found, x, low, -1, outer)


def _at_end(found: Formula, x: Formula, end: Formula | None, side: int, outer: Witness) -> Formula:
    terms = sympy.Add.make_args(found)
    if end is None or end == 0:
        found = sympy.Add(*(term for term in terms if not _vanishes(term, x, end, side, outer)))
    value = found.xreplace({x: side * sympy.oo if end is None else end})
    if value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.AccumBounds):
        positive = {
            s: sympy.Symbol(s.name, positive=True) for s in found.free_symbols - {x} if outer.sign(s) > 0
        }
        point = side * sympy.oo if end is None else end.xreplace(positive)
        with limited_effort("a limit"):
            value = sympy.limit(found.xreplace(positive), x, point, "-" if side > 0 else "+")
        value = value.xreplace({new: old for old, new in positive.items()})
    if value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.AccumBounds):
        raise NoAnswer(say("variables.integral_diverges"))
    return outer.simplified(value)


def _vanishes(term: Formula, x: Formula, end: Formula | None, side: int, outer: Witness) -> bool:
    """Whether c xᵖ e^(…) tends to 0, at infinity or at 0. Raises where it grows."""
    power, exponent = sympy.S.Zero, sympy.S.Zero
    for factor in sympy.Mul.make_args(term):
        base, raised = factor.as_base_exp()
        if base == x and not raised.has(x):
            power += raised
        elif not base.has(x):
            exponent += raised * sympy.log(base) if raised.has(x) else 0
        else:
            return False
    if not exponent.is_polynomial(x):
        return False
    if end is None and exponent.has(x):
        leading = sympy.Poly(exponent, x)
        growth = outer.sign(leading.LC()) * side ** leading.degree()
    else:
        growth = outer.sign(power) * (1 if end is None else -1)
    if growth > 0 and power.free_symbols | (exponent.free_symbols - {x}):
        raise NoAnswer(say("variables.integral_diverges"))
    return bool(growth < 0)


def standard_integral(
    body: Formula, x: Formula, low: Formula, high: Formula, outer: Witness
) -> tuple[Expr, str] | None:
    """∫₀¹ xᵃ(1 − x)ᵇ dx and ∫₀^∞ xᵃ e^(−λx) dx, where an antiderivative is long or there is none."""
    if low is None and high is None:
        return _normal_integral(body, x, outer)
    if low != 0 or high not in (1, None):
        return None
    constant, rest = body.as_independent(x, as_Add=False)
    a = b = rate = sympy.S.Zero
    for base, power in (factor.as_base_exp() for factor in sympy.Mul.make_args(rest)):
        if base == sympy.E and not power.diff(x).has(x) and high is None:
            rate, constant = rate - power.diff(x), constant * sympy.exp(power.xreplace({x: 0}))
        elif power.has(x) or base not in ((x,) if high is None else (x, 1 - x)):
            return None
        else:
            a, b = (a + power, b) if base == x else (a, b + power)
    hard = a if high is None else b
    if (hard.is_Integer and hard < (2 if high is None else 4)) or (high is None and outer.sign(rate) <= 0):
        return None
    if outer.sign(a + 1) <= 0 or outer.sign(b + 1) <= 0:
        return None

    def gamma(argument: Formula) -> Expr:
        return (
            Call("factorial", (tree_of(argument - 1),))
            if argument.is_Integer
            else Call("Gamma", (tree_of(argument),))
        )

    top = gamma(a + 1) if high is None else gamma(a + 1) * gamma(b + 1)
    bottom = tree_of(rate) ** tree_of(a + 1) if high is None else gamma(a + b + 2)
    return without_trivia(
        Mul((tree_of(constant), top / bottom))
    ), "gamma_integral" if high is None else "beta_integral"


def standard_series(
    body: Formula, k: Formula, low: Formula, high: Formula, outer: Witness
) -> tuple[Expr, str] | None:
    """The exponential series; or for each geometric series, its first term over 1 − its ratio."""
    if (
        low == 0
        and high is None
        and body.has(sympy.factorial(k))
        and (base := geometric_ratio(body * sympy.factorial(k), k))
    ):
        first, series = plainest(body.xreplace({k: low})), Call("exp", (plainest(base),))
        return without_trivia(Mul((first, series), True)), "exponential_series"
    parts = sympy.Add.make_args(sympy.expand_mul(body)) if geometric_ratio(body, k) is None else (body,)
    ratios: list[Formula] = [geometric_ratio(part, k) for part in parts]
    if low is None or high is not None or None in ratios:
        return None
    terms = []
    for part, ratio in zip(parts, ratios, strict=True):
        if not outer.sign(1 - ratio) > 0 < outer.sign(1 + ratio):
            raise NoAnswer(say("variables.series_diverges"))
        is_negative = (first := part.xreplace({k: low})).could_extract_minus_sign()
        size = plainest(-first if is_negative else first) / (1 - plainest(ratio))
        terms.append(-size if is_negative else size)
    return total(terms), "geometric_series"


def geometric_ratio(body: Formula, k: Formula) -> Formula | None:
    """The factor from each term to the next, if that is always the same."""
    ratio = sympy.S.One
    for factor in sympy.Mul.make_args(body):
        base, exponent = factor.as_base_exp()
        if base.has(k) or exponent.diff(k).has(k):
            return None
        ratio *= base ** exponent.diff(k)
    return None if ratio == 1 else ratio


def summed(body: Formula, k: Formula, low: Formula | None, high: Formula | None, outer: Witness) -> Formula:
    """The sum over the whole numbers from low to high."""
    if low is None:
        if high is None:
            return summed(body, k, None, -sympy.S.One, outer) + summed(body, k, sympy.S.Zero, None, outer)
        return summed(body.xreplace({k: -k}), k, -high, None, outer)
    if high is not None and (width := sympy.expand(high - low)).is_Integer:
        if width < limits.TERMS_ADDED:
            return sympy.Add(*(body.xreplace({k: low + step}) for step in range(width + 1)))
        if not body.is_polynomial(k):
            raise too_many_terms()
    if (ratio := geometric_ratio(body, k)) is not None:
        first = sympy.powsimp(body.xreplace({k: low}))
        if high is None and not (outer.sign(1 - ratio) > 0 < outer.sign(1 + ratio)):
            raise NoAnswer(say("variables.series_diverges"))
        return first * (1 - (0 if high is None else ratio ** (high - low + 1))) / (1 - ratio)
    if high is None and body.is_rational_function(k):
        top, bottom = (sympy.degree(part, k) for part in sympy.fraction(sympy.cancel(body)))
        if bottom - top < 2:
            raise NoAnswer(say("variables.series_diverges"))
    whole = {s: sympy.Symbol(s.name, integer=True) for s in (*outer.whole, k)}
    ends = (sympy.oo if end is None else end.xreplace(whole) for end in (low, high))
    with limited_effort("a sum"):
        found = sympy.summation(body.xreplace(whole), (whole[k], *ends))
        found = _branch(found.xreplace({new: old for old, new in whole.items()}), outer)
    if found.has(sympy.oo, -sympy.oo, sympy.zoo) and not found.has(sympy.Sum):
        raise NoAnswer(say("variables.series_diverges"))
    if found.has(sympy.Sum, sympy.nan, sympy.hyper):
        raise Beyond(
            "a sum here has no closed form. Put numbers in for its symbols, or ask for single values."
        )
    return found


def too_many_terms() -> Beyond:
    return Beyond(
        f"this sum is past the limit of {limits.TERMS_ADDED:,} terms, or fewer with thousands of trials, and of "
        f"{limits.TRIALS_ADDED:,} trials. Ask for normal_approx(…) or poisson_approx(…) instead."
    )
