"""The one table of functions. To add one, add a row: it is then read, evaluated, certified and printed.

sympy and mpmath are handed in by their callers, so that this module loads neither.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, Literal

from exactprob.core import limits
from exactprob.core.errors import InputError, UndefinedValue

NEGATIVE_ARGUMENT = "this takes a root or logarithm of a negative number. Check the signs."
_LARGEST_EXPONENT = 10**1000
_MOST_MULTIPLIED_OUT = 12  # factors of a binomial in symbols

_GUARD_BITS = 40

# f(x), |x|, ‖x‖, ⌊x⌋, √x, x!, x mod y, n over k, x · y, xᵀy, eˣ, x̄, θ̂, df/dx, and Iₓ(a, b).
Form = Literal[
    "named", "bars", "double_bars", "floor", "root", "postfix", "between", "stacked", "dot", "transposed",
    "raised", "barred", "hatted", "leibniz", "indexed",
]  # fmt: skip


@dataclass(frozen=True)
class Function:
    """One row of the table."""

    spellings: tuple[str, ...] = ()  # how a query may call it
    arity: int | None = 1  # None for two or more
    form: Form = "named"
    subscripted: tuple[str, str] | None = None  # its printed name in two parts, such as log and 2
    # Its value on fractions, or None where that is no fraction.
    rational: Callable[..., Fraction | None] = lambda *arguments: None
    # Its value otherwise, given sympy and the arguments. Without this it takes whole numbers only.
    symbolic: Callable[..., Any] | None = None
    # The class that sympy keeps it as, and its value on an interval, given mpmath's interval context.
    sympy_class: str | None = None
    enclosure: Callable[..., Any] | None = None
    # Its value for the verifier's quadrature, given a context of mpmath.
    approximate: Callable[..., Any] | None = None
    letter: str | None = None  # the letter that it is printed as
    is_inverse: bool = False  # its letter is printed with ⁻¹
    is_tabulated: bool = False  # a reader knows it by its digits alone, so no result is printed with it


def _rational_root(square: Fraction) -> Fraction | None:
    if square < 0:
        return None
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root * root == square else None


def _rational_logarithm(argument: Fraction) -> Fraction | None:
    if argument == 0:
        raise UndefinedValue("logarithm_of_zero")
    return Fraction(0) if argument == 1 else None


def _whole_numbers(name: str, *arguments: Fraction) -> list[int]:
    if any(argument.denominator != 1 or argument < 0 for argument in arguments):
        raise InputError(f"a {name} needs whole numbers that are not negative. Check its arguments.")
    return list(map(int, arguments))


def _limit_factors(name: str, count: int, largest: int) -> None:
    if count > limits.FACTORIAL or count * largest.bit_length() > limits.RESULT_BITS:
        raise InputError(
            f"a {name} of over {limits.FACTORIAL:,} factors is past the limit. Use smaller numbers."
        )


def _binomial(*arguments: Fraction) -> Fraction:
    n, k = _whole_numbers("binomial", *arguments)
    _limit_factors("binomial", min(k, abs(n - k)), n)
    return Fraction(math.comb(n, k))


def _multinomial(*arguments: Fraction) -> Fraction:
    """n! / (k₁! k₂! …), which without any k is the factorial."""
    name = "multinomial" if len(arguments) > 1 else "factorial"
    n, *parts = _whole_numbers(name, *arguments)
    _limit_factors(name, n, n)
    return Fraction(math.factorial(n) // math.prod(map(math.factorial, parts)))


def _require_symbols(name: str, *arguments: Any) -> None:
    if not all(argument.free_symbols or argument.is_Integer for argument in arguments):
        raise InputError(f"a {name} needs whole numbers. Check its arguments.")


def _binomial_in_symbols(sympy: Any, n: Any, k: Any) -> Any:
    """C(n, 2) is n(n − 1)/2, so that it can cancel. C(n, k) stays."""
    _require_symbols("binomial", n, k)
    is_short = k.is_Integer and k <= _MOST_MULTIPLIED_OUT
    return sympy.expand_func(sympy.binomial(n, k)) if is_short else sympy.binomial(n, k)


def _factorial_in_symbols(sympy: Any, n: Any) -> Any:
    _require_symbols("factorial", n)
    return sympy.factorial(n)


def _remainder(dividend: Fraction, divisor: Fraction) -> Fraction:
    if dividend.denominator != 1 or divisor.denominator != 1 or divisor < 1:
        raise InputError("mod takes a whole number and a divisor of 1 or more. Check both of its sides.")
    return dividend % divisor


def exp_enclosure(iv: Any, interval: Any) -> Any:
    if abs(interval).a > _LARGEST_EXPONENT:
        raise InputError("an exponent is beyond ±10^1000, which is the limit. Use smaller numbers.")
    return iv.exp(interval) if abs(interval).b < 10 * _LARGEST_EXPONENT else iv.mpf([0, iv.inf])


def ln_enclosure(iv: Any, interval: Any) -> Any:
    if interval.b < 0:
        raise InputError(NEGATIVE_ARGUMENT)
    return iv.ln(interval) if interval.a >= 0 else iv.mpf([-iv.inf, iv.inf])


def _rising_enclosure(name: str, iv: Any, *intervals: Any, **options: bool) -> Any:
    """For a monotone function that mpmath has for numbers only: its values at the ends, moved outward."""
    import mpmath

    with mpmath.workprec(iv.prec + 2 * _GUARD_BITS):
        corners = product(*({mpmath.mpf(end) for end in interval._mpi_} for interval in intervals))
        values = [getattr(mpmath, name)(*corner, **options) for corner in corners]
        low, high, slack = min(values), max(values), mpmath.ldexp(1, -iv.prec - _GUARD_BITS)
        return iv.mpf([low - abs(low) * slack, high + abs(high) * slack])


def _within(iv: Any, interval: Any, low: int, high: Any) -> Any:
    """The interval without what rounding has pushed out of a function's range."""
    return iv.mpf([min(max(end, low), high) for end in (interval.a, interval.b)])


def _erfinv_enclosure(iv: Any, interval: Any) -> Any:
    if abs(interval).a >= 1:
        raise InputError("Φ⁻¹ takes a probability strictly between 0 and 1. Check its argument.")
    return _rising_enclosure("erfinv", iv, interval) if abs(interval).b < 1 else iv.mpf([-iv.inf, iv.inf])


def _rational_gamma(x: Fraction) -> Fraction | None:
    return _multinomial(x - 1) if x.denominator == 1 and x > 0 else None


def _floor_enclosure(iv: Any, interval: Any) -> Any:
    from mpmath.libmp import to_int

    return iv.mpf([to_int(end, "f") for end in interval._mpi_])


def _whole_logarithm(base: int, argument: Fraction) -> Fraction | None:
    """The exponent, if the argument is a whole power of the base."""
    if argument <= 0:
        return _rational_logarithm(argument)
    larger = max(argument.numerator, argument.denominator)
    guess = round(math.log(larger, base)) * (1 if argument >= 1 else -1)
    return Fraction(guess) if Fraction(base) ** guess == argument else None


def _logarithm(base: int) -> Function:
    return Function(
        (f"log{base}",),
        subscripted=("log", str(base)),
        rational=partial(_whole_logarithm, base),
        symbolic=lambda sympy, x: sympy.log(x, base),
        approximate=lambda ctx, x: ctx.log(x, base),
    )


def _angular(spelling: str, name: str, enclosure: Callable[..., Any]) -> Function:
    """A function of trigonometry, which sympy and mpmath both know by that `name`."""
    return Function(
        (spelling,),
        symbolic=lambda sympy, x: getattr(sympy, name)(x),
        sympy_class=name,
        enclosure=enclosure,
        approximate=lambda ctx, x: getattr(ctx, name)(x),
    )


_EXP = Function(
    ("exp",),
    symbolic=lambda sympy, x: sympy.exp(x),
    sympy_class="exp",
    enclosure=exp_enclosure,
    approximate=lambda ctx, x: ctx.exp(x if abs(x) < 1e300 else x * ctx.inf),  # or e^(e^x) never ends
)

FUNCTIONS: dict[str, Function] = {
    "sqrt": Function(
        ("sqrt",),
        form="root",
        rational=_rational_root,
        symbolic=lambda sympy, x: sympy.sqrt(x),
        approximate=lambda ctx, x: ctx.sqrt(x),
    ),
    "exp": _EXP,
    "e_to": replace(_EXP, spellings=(), form="raised"),  # only ever printed, in place of "exp"
    "ln": Function(
        ("ln",),
        rational=_rational_logarithm,
        symbolic=lambda sympy, x: sympy.log(x),
        sympy_class="log",
        enclosure=ln_enclosure,
        approximate=lambda ctx, x: ctx.log(x),
    ),
    "log2": _logarithm(2),
    "log10": _logarithm(10),
    "abs": Function(
        ("abs",),
        form="bars",
        rational=abs,
        symbolic=lambda sympy, x: sympy.Abs(x),
        sympy_class="Abs",
        enclosure=lambda iv, x: abs(x),
        approximate=lambda ctx, x: abs(x),
    ),
    "min": Function(
        ("min",),
        None,
        rational=lambda *xs: min(xs),
        symbolic=lambda sympy, *xs: sympy.Min(*xs),
        sympy_class="Min",
        approximate=lambda ctx, *xs: min(xs),
    ),
    "max": Function(
        ("max",),
        None,
        rational=lambda *xs: max(xs),
        symbolic=lambda sympy, *xs: sympy.Max(*xs),
        sympy_class="Max",
        approximate=lambda ctx, *xs: max(xs),
    ),
    "floor": Function(
        form="floor",
        rational=lambda x: Fraction(math.floor(x)),
        symbolic=lambda sympy, x: sympy.floor(x),
        sympy_class="floor",
        enclosure=_floor_enclosure,
        approximate=lambda ctx, x: ctx.floor(x),
    ),
    "Phi": Function(
        ("Phi", "Φ"),
        letter="Phi",
        symbolic=lambda sympy, z: (1 + sympy.erf(z / sympy.sqrt(2))) / 2,
        approximate=lambda ctx, z: ctx.ncdf(min(max(z, -1e100), 1e100)),  # mpmath overflows further out
    ),
    "Phi_inverse": Function(
        ("Phi_inverse",),
        letter="Phi",
        is_inverse=True,
        symbolic=lambda sympy, q: sympy.sqrt(2) * sympy.erfinv(2 * q - 1),
    ),
    "erf": Function(
        symbolic=lambda sympy, x: sympy.erf(x),
        sympy_class="erf",
        enclosure=partial(_rising_enclosure, "erf"),
        approximate=lambda ctx, x: ctx.erf(x),
        is_tabulated=True,
    ),
    "erfinv": Function(
        symbolic=lambda sympy, x: sympy.erfinv(x),
        sympy_class="erfinv",
        enclosure=_erfinv_enclosure,
        is_tabulated=True,
    ),
    "Gamma": Function(
        ("Γ",),
        letter="Gamma",
        rational=_rational_gamma,
        symbolic=lambda sympy, x: sympy.gamma(x),
        sympy_class="gamma",
        enclosure=lambda iv, x: iv.gamma(x),
        approximate=lambda ctx, x: ctx.gamma(x),
    ),
    "lower_gamma": Function(
        arity=2,
        letter="gamma",
        symbolic=lambda sympy, a, x: sympy.lowergamma(a, x),
        sympy_class="lowergamma",
        enclosure=lambda iv, a, x: _rising_enclosure("gammainc", iv, a, iv.mpf(0), _within(iv, x, 0, iv.inf)),
        approximate=lambda ctx, a, x: ctx.gammainc(a, 0, x),
        is_tabulated=True,
    ),
    # Its arguments are a, b, 0 and x, as in sympy.
    "incomplete_beta": Function(
        arity=4,
        form="indexed",
        letter="I",
        symbolic=lambda sympy, *arguments: sympy.betainc_regularized(*arguments),
        sympy_class="betainc_regularized",
        enclosure=lambda iv, a, b, zero, x: _rising_enclosure(
            "betainc", iv, a, b, zero, _within(iv, x, 0, 1), regularized=True
        ),
        approximate=lambda ctx, *arguments: ctx.betainc(*arguments, regularized=True),
        is_tabulated=True,
    ),
    "sin": _angular("sin", "sin", lambda iv, x: iv.sin(x)),
    "cos": _angular("cos", "cos", lambda iv, x: iv.cos(x)),
    "arctan": _angular("arctan", "atan", partial(_rising_enclosure, "atan")),
    # Formulas are compared at points that are not whole, where the gamma function continues these two.
    "factorial": Function(
        ("factorial",),
        form="postfix",
        rational=_multinomial,
        symbolic=_factorial_in_symbols,
        sympy_class="factorial",
        enclosure=lambda iv, n: iv.gamma(n + 1),
        approximate=lambda ctx, n: ctx.factorial(n),
    ),
    "binomial": Function(
        ("C", "binomial"),
        2,
        "stacked",
        rational=_binomial,
        symbolic=_binomial_in_symbols,
        sympy_class="binomial",
        enclosure=lambda iv, n, k: iv.gamma(n + 1) * iv.rgamma(k + 1) * iv.rgamma(n - k + 1),
        approximate=lambda ctx, n, k: ctx.binomial(n, k),
    ),
    "mod": Function(("mod",), 2, "between", rational=_remainder, approximate=lambda ctx, x, y: x % y),
    "barred": Function(form="barred"),  # only ever printed, as the mean of a sample
    "hatted": Function(form="hatted"),  # only ever printed, as an estimate
    "derivative": Function((), 2, "leibniz", letter="d"),  # these two are only ever printed
    "partial_derivative": Function((), 2, "leibniz", letter="∂"),
    "multinomial": Function((), None, "stacked", rational=_multinomial),
    "Bin": Function((), 2),  # only ever printed, as in X ∼ Bin(n, p)
    # These take vectors, so `evaluate` works them out from sums, products and roots.
    "norm": Function(form="double_bars"),
    "dot": Function((), 2, "dot"),
    "transposed_dot": Function((), 2, "transposed"),  # only ever printed, in place of "dot"
}


def spelled(text: str) -> str | None:
    """The name of the function that a query calls so."""
    return next((name for name, function in FUNCTIONS.items() if text in function.spellings), None)


def spellings() -> list[str]:
    return [spelling for function in FUNCTIONS.values() for spelling in function.spellings]


def of_sympy_class(sympy_class: str) -> str | None:
    """The name of the function that sympy keeps as that class."""
    return next((name for name, function in FUNCTIONS.items() if function.sympy_class == sympy_class), None)
