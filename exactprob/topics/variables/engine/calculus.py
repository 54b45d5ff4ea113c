"""Definite integrals and sums in closed form. sympy finds antiderivatives and series; the limits are put in here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import sympy
from sympy.integrals.manualintegrate import manualintegrate

from exactprob.core.expr.nodes import Call, Expr, Mul, total
from exactprob.core.phrase import say
from exactprob.topics.variables import limits
from exactprob.topics.variables.engine.trees import Formula, limited_effort, plainest, tree_of, without_trivia
from exactprob.topics.variables.engine.witness import Witness
from exactprob.topics.variables.limits import Beyond, NoAnswer

_HIGHEST_POWER = 200


def derivative(formula: Formula, x: Formula) -> Formula:
    """With n (x/t)ⁿ⁻¹/t, where sympy has n (x/t)ⁿ/x."""
    powers = (power for power in formula.atoms(sympy.Pow) if power.base.is_Mul and power.exp.free_symbols)
    lowered = {power: power.base ** (power.exp - 1) * power.base for power in powers if not power.exp.has(x)}
    return formula.diff(x).xreplace(lowered)


def antiderivative(body: Formula, x: Formula, inside: Witness) -> Formula:
    """An antiderivative that is real on the range where `inside` lies."""
    if any(power.exp.is_Integer and abs(power.exp) > _HIGHEST_POWER for power in body.atoms(sympy.Pow)):
        raise Beyond(f"an integrand has a power above {_HIGHEST_POWER}, the limit. Use smaller parameters.")
    if body.is_polynomial(x):
        return sympy.Poly(body, x).integrate().as_expr()
    products = (power for power in body.atoms(sympy.Pow) if power.base.is_Mul and power.exp.free_symbols)
    apart = {  # (x/t)ⁿ as xⁿ/tⁿ
        power: sympy.Mul(*(base ** (own * power.exp) for base, own in power.base.as_powers_dict().items()))
        for power in products
        if all(inside.peek(factor) > 0 for factor in power.base.as_powers_dict())
    }
    terms: list[Formula] = []
    for term in sympy.Add.make_args(sympy.expand_mul(sympy.expand_multinomial(body.xreplace(apart)))):
        factor, rest = sympy.powsimp(term).as_independent(x, as_Add=False)
        terms += (sympy.powsimp(factor * part) for part in _terms_of(_of_one_term(rest, x, inside)))
    found = sympy.Add(*(term for term in terms if term.has(x)))
    sizes = (found.coeff(erf) for erf in found.atoms(sympy.erf) if erf.has(x))
    found += sum(size for size in sizes if not size.has(x))  # erf + 1 is printed as 2Φ
    negative = (log for log in found.atoms(sympy.log) if log.has(x) and inside.peek(log.args[0]) < 0)
    return found.xreplace({log: sympy.log(-log.args[0]) for log in negative})


def _terms_of(formula: Formula) -> list[Formula]:
    """The terms with the numerator multiplied out. A denominator such as (y + 1)² stays."""
    if formula.is_Add:
        return [term for part in formula.args for term in _terms_of(part)]
    below = [f for f in sympy.Mul.make_args(formula) if f.is_Pow and f.base.is_Add and f.exp.is_negative]
    above = sympy.expand_mul(formula / sympy.Mul(*below))
    return [sympy.Mul(term, *below) for term in sympy.Add.make_args(above)]


def _of_one_term(term: Formula, x: Formula, inside: Witness) -> Formula:
    base, raised = term.as_base_exp()
    if base == x and not raised.has(x) and inside.sign(raised + 1):
        return x ** (raised + 1) / (raised + 1)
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
    return _branch(found, inside).replace(sympy.erfc, lambda z: 1 - sympy.erf(z))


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


def _branch(formula: Formula, witness: Witness, meanings: Mapping[Formula, Formula] | None = None) -> Formula:
    """The case of sympy's answer that holds here. `meanings` has what its own letters stand for."""

    def chosen(*cases: Formula) -> Formula:
        return next(
            value
            for value, condition in cases
            if condition.xreplace(meanings or {}).xreplace(witness.values) == sympy.true
        )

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
    if end is None:
        lines = (
            erf for erf in found.atoms(sympy.erf) if (slope := erf.args[0].diff(x)) != 0 and not slope.has(x)
        )
        found = found.xreplace({erf: sympy.Integer(side * outer.sign(erf.args[0].diff(x))) for erf in lines})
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
        elif end is None and factor.has(x) and factor.is_polynomial(x):
            power += sympy.degree(factor, x)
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
    """The normal, gamma or beta integral and its name, where an antiderivative is long or there is none."""
    if low is None and high is None:
        is_even = body.xreplace({x: -x}) == body
        return _normal_integral(body, x, outer) or (_gamma_integral(2 * body, x, outer) if is_even else None)
    if low != 0 or high not in (1, None):
        return None
    return _gamma_integral(body, x, outer) if high is None else _beta_integral(body, x, outer)


def _gamma(argument: Formula, outer: Witness) -> Expr:
    if (
        argument.is_Integer
        or argument.as_coeff_Add()[1] in outer.whole
        and argument.as_coeff_Add()[0].is_Integer
    ):
        return Call("factorial", (tree_of(argument - 1),))
    return Call("Gamma", (tree_of(argument),))


def _powers_of(
    bases: Sequence[Formula], product: Formula, x: Formula
) -> tuple[Formula, list[Formula]] | None:
    """The constant factor and the exponent of each base. None if anything else depends on x."""
    constant, exponents = sympy.S.One, dict.fromkeys(bases, sympy.S.Zero)
    for factor in sympy.Mul.make_args(product):
        base, exponent = factor.as_base_exp()
        if not factor.has(x):
            constant *= factor
        elif base in exponents and not exponent.has(x):
            exponents[base] += exponent
        else:
            return None
    return constant, list(exponents.values())


def _gamma_integral(body: Formula, x: Formula, outer: Witness) -> tuple[Expr, str] | None:
    """∫₀^∞ xᵃ e^(−λxᶜ) dx = Γ(s) / (c λˢ), with s = (a + 1)/c."""
    exponent, rest = _split(body)
    shift, exponent = exponent.as_independent(x, as_Add=True)
    outside, inside = _powers_of((x,), rest, x), _powers_of((x,), sympy.factor_terms(-exponent), x)
    if outside is None or inside is None or exponent == 0:
        return None
    (constant, (a,)), (rate, (c,)) = outside, inside
    size = (a + 1) / c
    if (size.is_Integer and size < 3) or any(outer.sign(part) <= 0 for part in (rate, c, size)):
        return None
    factor, power = tree_of(constant * sympy.exp(shift) / c), tree_of(rate) ** tree_of(size)
    return without_trivia(Mul((factor, _gamma(size, outer) / power))), "gamma_integral"


def _beta_integral(body: Formula, x: Formula, outer: Witness) -> tuple[Expr, str] | None:
    """∫₀¹ xᵃ(1 − x)ᵇ dx."""
    if (found := _powers_of((x, 1 - x), body, x)) is None:
        return None
    constant, (a, b) = found
    if (b.is_Integer and b < 4) or outer.sign(a + 1) <= 0 or outer.sign(b + 1) <= 0:
        return None
    quotient = _gamma(a + 1, outer) * _gamma(b + 1, outer) / _gamma(a + b + 2, outer)
    return without_trivia(Mul((tree_of(constant), quotient))), "beta_integral"


def standard_series(
    body: Formula, k: Formula, low: Formula, high: Formula, outer: Witness
) -> tuple[Expr, str] | None:
    """The binomial theorem, the exponential series, or for each geometric one its first term over 1 − its ratio."""
    if low == 0 and high is not None and body.has(choose := sympy.binomial(high, k)):
        step, (last, power) = geometric_ratio(body / choose, k), body.xreplace({k: low}).as_base_exp()
        if step is not None and power == high:
            return tree_of(last * step + last) ** tree_of(high), "binomial_theorem"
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
    if high is None and low.is_Integer and (found := _like_the_exponential(body, k, int(low))) is not None:
        return found
    if high is None and body.is_rational_function(k):
        top, bottom = (sympy.degree(part, k) for part in sympy.fraction(sympy.cancel(body)))
        if bottom - top < 2:
            raise NoAnswer(say("variables.series_diverges"))
    # sympy must know what is whole and what is positive, such as the 1 − p of (1 − p)ᵏ, or it prints (−1)ⁿ.
    bases = {power.base for power in body.atoms(sympy.Pow) if power.exp.has(k) and not power.base.has(k)}
    known = {base: sympy.Dummy(positive=True) for base in bases if base.free_symbols and outer.peek(base) > 0}
    known |= {
        s: sympy.Dummy(integer=True, nonnegative=s != k and outer.peek(s) >= 0 or None)
        for s in (*outer.whole, k)
    }
    ends = (sympy.oo if end is None else end.xreplace(known) for end in (low, high))
    with limited_effort("a sum"):
        found = sympy.summation(body.xreplace(known), (known[k], *ends))
        back = {new: old for old, new in known.items()}
        found = _branch(found, outer, back)
        if found.free_symbols and not found.has(sympy.Sum):
            found = sympy.simplify(found)
            ones = {part: sympy.S.One for part in found.atoms(sympy.Add) if part.xreplace(back) == 1}  # p + q
            found = sympy.powsimp(sympy.factor(found.xreplace(ones))) if ones else found
        found = found.xreplace(back).rewrite((sympy.cosh, sympy.sinh), sympy.exp)
    if found.has(sympy.oo, -sympy.oo, sympy.zoo) and not found.has(sympy.Sum):
        raise NoAnswer(say("variables.series_diverges"))
    if found.has(sympy.Sum, sympy.nan, sympy.hyper):
        raise Beyond(
            "a sum here has no closed form. Put numbers in for its symbols, or ask for single values."
        )
    return found


def _like_the_exponential(body: Formula, k: Formula, low: int) -> Formula | None:
    """Σ of a polynomial times rᵏ/k!, where sympy gives up. Σ kʲrᵏ/k! is eʳ times a Bell polynomial."""
    factors = sympy.Mul.make_args(body * sympy.factorial(k))
    polynomial = sympy.Mul(*(factor for factor in factors if factor.is_polynomial(k)))
    rest = sympy.Mul(*(factor for factor in factors if not factor.is_polynomial(k)))
    if not 0 <= low <= limits.CASES or (ratio := geometric_ratio(rest, k)) is None:
        return None
    moments = sum(size * sympy.bell(j, ratio) for (j,), size in sympy.Poly(polynomial, k).terms())
    skipped = sympy.Add(*(body.xreplace({k: sympy.Integer(step)}) for step in range(low)))
    return rest.xreplace({k: sympy.S.Zero}) * sympy.exp(ratio) * moments - skipped


def too_many_terms() -> Beyond:
    return Beyond(
        f"this sum is past the limit of {limits.TERMS_ADDED:,} terms, or fewer with thousands of trials, and of "
        f"{limits.TRIALS_ADDED:,} trials. Ask for normal_approx(…) or poisson_approx(…) instead."
    )
