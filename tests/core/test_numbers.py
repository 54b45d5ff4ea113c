from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support import quick

from exactprob import InputError
from exactprob.core.exact import values
from exactprob.core.exact.numbers import as_number, fraction_text, read_number
from exactprob.core.exact.rounding import round_significant


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("0.1", F(1, 10)),
        (0.1, F(1, 10)),
        ("1/3", F(1, 3)),
        ("15%", F(3, 20)),
        ("-2.5e-3", F(-1, 400)),
        (7, 7),
    ],
)
def test_numbers_are_read_as_written(written, value):
    assert read_number(written) == value


@pytest.mark.parametrize("text", ["", "abc", "1/0", "1.2.3", "nan", "inf", "٣"])
def test_other_text_is_no_number(text):
    assert as_number(text) is None


@pytest.mark.parametrize("text", ["1e-999999999", "1e99999", "9" * 5000])
def test_huge_numbers_are_refused(text):
    with pytest.raises(InputError, match="limit|digits"):
        read_number(text)


@pytest.mark.parametrize(
    ("value", "digits", "shown"),
    [
        (F(5, 8), 2, "0.63"),
        (F(57, 200), 2, "0.29"),
        (F(9995, 10000), 3, "1.00"),
        (F(-1, 1024), 3, "-0.000977"),
    ],
)
def test_a_final_five_rounds_up(value, digits, shown):
    assert round_significant(value, digits).positional() == shown


@quick
@given(st.integers(-(10**12), 10**12), st.integers(1, 10**9), st.integers(1, 12))
def test_rounding_agrees_with_decimal(top, bottom, digits):
    expected = Context(prec=digits, rounding=ROUND_HALF_UP).divide(Decimal(top), Decimal(bottom))
    assert F(round_significant(F(top, bottom), digits).positional()) == expected


def test_integers_past_pythons_limit_are_written_whole():
    assert fraction_text(F(1, 10**5000)) == "1/1" + "0" * 5000


def test_digits_of_closed_forms_are_certified_far_below_floats():
    assert values.digits(sympy.sqrt(2), 15).positional() == "1.41421356237310"
    assert values.digits(sympy.exp(-(10**6)), 5).plain() == "3.2968e-434295"


def test_nearly_equal_closed_forms_are_ordered():
    assert values.compare(sympy.sqrt(2) + sympy.exp(-500), sympy.sqrt(2)) == 1
    assert values.compare(sympy.sqrt(3 + 2 * sympy.sqrt(2)), 1 + sympy.sqrt(2)) == 0
