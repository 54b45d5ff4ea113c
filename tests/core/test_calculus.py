"""Integrals, series, and the functions that laws need."""

from fractions import Fraction as F

import pytest

import exactprob as ep
from exactprob.core.derivation.blocks import Chain
from exactprob.core.exact.values import digits
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import (
    INFINITY,
    Big,
    Bracket,
    Call,
    Integral,
    Mul,
    Sym,
    number,
    ratio,
    relation,
)
from exactprob.core.settings import Notation
from exactprob.core.verification.checker import Checker
from exactprob.core.verification.verify import verify_blocks
from exactprob.render.math.latex_style import LatexStyle
from exactprob.render.math.printer import MathPrinter

X, ZERO, ONE = Sym("x"), number(0), number(1)
FALLING = Call("exp", (-X,))


@pytest.mark.parametrize(
    ("call", "first_digits"),  # Abramowitz and Stegun, tables 26.1, 26.7 and 6.1
    [
        (Call("Phi", (ONE,)), "0.841344746068543"),
        (Call("Phi", (number(-10),)), "7.61985302416053e-24"),
        (Call("Phi_inverse", (ratio(975, 1000),)), "1.95996398454005"),
        (Call("Gamma", (ratio(1, 3),)), "2.67893853470775"),
    ],
)
def test_tabulated_functions_have_certified_digits(call, first_digits):
    assert digits(evaluate(call), 15).plain() == first_digits


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        (lambda value: Integral(X**2 * FALLING, X, ZERO, INFINITY, value), 2),
        (lambda value: Bracket(-X * FALLING - FALLING, X, ZERO, INFINITY, value), 1),
        (lambda value: Bracket(X * Call("ln", (X,)) - X, X, ZERO, ONE, value), -1),
        (lambda value: Integral(Integral(X, Sym("y"), ZERO, X), X, ZERO, ONE, value), F(1, 3)),
        (lambda value: Big("sum", relation(X, "=", ONE), X / number(2) ** X, value, INFINITY), 2),
        (lambda value: Big("sum", relation(X, "=", ONE), 1 / (X * (X + 1)), value, INFINITY), 1),
    ],
)
def test_what_is_printed_of_an_integral_or_series_is_checked(printed, value):
    def blocks(stated):
        return [Chain(printed(number(stated))).then(number(stated))]

    assert verify_blocks(blocks(value), Checker()) == ()
    with pytest.raises(ep.VerificationError):
        verify_blocks(blocks(value + F(1, 10**6)), Checker())


def test_an_integral_is_typeset_with_its_limits():
    shown = MathPrinter(LatexStyle(), Notation()).show(Integral(X + 1, X, ZERO, INFINITY))
    assert shown.source == r"\int_{0}^{\infty } (x + 1)\,dx"


def test_a_fraction_before_a_letter_cannot_be_read_as_its_denominator():
    printer = MathPrinter(LatexStyle(), Notation())
    half_x = Mul((ratio(1, 2), X), tight=True)
    assert printer.show(half_x).source == r"\frac{1}{2}\,x"
    assert printer.show(half_x / 3).source == r"\frac{(1/2)\,x}{3}"
