from contextlib import suppress
from fractions import Fraction
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import quick

import exactprob as ep
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Add, Div, Mul, Neg, Pow, number
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.scope import Scope
from exactprob.core.settings import Notation
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Style

ROWS = ep.Table(
    data="""
Sepal.Length, mx-missile, class, weight, y,  age,   code, hair colour, X, Y
5.1,          yes,        3rd,   1,      -1, <=30,  01,   dark brown,  1, 1
4.9,          no,         1st,   2,      1,  31-40, 1,    red,         2, 3
5.1,          yes,        1st,   3,      1,  <=30,  1,    not red,     3, 3
6.0,          yes,        in,    6,      -1, >40,   1,    red,         4, 2
"""
)


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("P(Sepal.Length > 5)", F(3, 4)),
        ("p(mx-missile)", F(3, 4)),
        ("P(not mx-missile = yes)", F(1, 4)),
        ("P(class = 3rd)", F(1, 4)),
        ("P(3rd)", F(1, 4)),
        ('P(class = "in")', F(1, 4)),
        ("P(y = -1)", F(1, 2)),
        ("P(weight -1 = 0)", F(1, 4)),
        ("P(age = <=30)", F(1, 2)),
        ("P(age in {31-40, >40})", F(1, 2)),
        ("P(age ∉ {31-40})", F(3, 4)),
        ("P(code = 01)", F(1, 4)),
        ('P(code = "1")', F(3, 4)),
        ("P(code < 2)", 1),
        ('P("hair colour" = "dark brown")', F(1, 4)),
        ("P(“hair colour” = “red”)", F(1, 2)),
        ("P(not red)", F(1, 4)),
        ("P(X = Y)", F(1, 2)),
        ("P(2 <= X <= 3)", F(1, 2)),
        ("P(X = 1 or X = 2 and Y = 2)", F(1, 4)),
        ("P(X = 1 or X = 2, Y = 3)", F(1, 4)),
        ("P(¬(X ≥ 2 ∧ Y ≠ 2) ∨ X ≤ 1)", F(1, 2)),
        ("P(X + Y in {2, 5})", F(1, 2)),
        ("P(X = 1) / P(not X = 1)", F(1, 3)),
        ("expectation(weight^2)", F(25, 2)),
        ("expectation(2*X - 1 | y = 1)", 4),
        ("1 - 2^2 * P(X = 1)", 0),
    ],
)
def test_queries_mean_what_they_say(query, value):
    solution = ROWS.solve(query)
    assert solution.value == value
    assert solution.verify()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("P(class = 1ts)", 'class has no value "1ts". Did you mean "1st"'),
        ("P(clas = 1st)", 'nothing is called "clas". Did you mean "class"'),
        ("P(3)", "is a value of weight, X, Y"),
        ("P(class)", "class is a variable, not an event"),
        ("P(class < 3)", "not a number"),
        ("expectation(class)", "not a number"),
        ("P(X = 1", 'ends where "\\)" should follow'),
        ("P(X = 1))", "at character 9"),
        ("P(X[2] = 1)", "there is one X"),
        ("X = 1", "Put it in P"),
        ("varience(X)", 'Did you mean "variance"'),
        ("P(" * 20_000, "nested"),
        ("9^9^9", "limit"),
        ("12^0.123456789", "limit"),
        ("exp(exp(exp(9)))", "limit"),
        ("C(3, sqrt(2))", "whole numbers"),
        ("ln(1 - sqrt(2))", "negative"),
        ("P(" + "not " * 500 + "X = 1)", "nested"),
        ("1" + "/1" * 500, "nested"),
        ("__import__('os')", "unknown query"),
    ],
    ids=lambda text: text[:25],
)
def test_bad_queries_are_explained(query, message):
    with pytest.raises(ep.InputError, match=message):
        str(ROWS.solve(query))


def test_a_subtracted_number_prints_as_typed():
    assert "E[2 × X − 3]" in str(ROWS.solve("expectation(2*X - 3)"))


def test_a_name_that_is_both_value_and_variable_is_refused():
    with pytest.raises(ep.InputError, match="both a variable and a value"):
        ep.Table(data="X Y\nY a\nb a").solve("P(X = Y)")


def test_a_declared_symbol_wins_over_p():
    value = ep.Table(data="X\n1\n2", symbols=["p"]).solve("p(1 - p) * P(X = 1)").value
    assert value.subs("p", 3) == -3


TOKENS = 'P( ) ( | , = < X Y y class 1st 1 0 -1 2.5 + - * / ^ not or in { } [1] sum( expectation( independent( " bayes('


@quick
@given(st.lists(st.lists(st.sampled_from(TOKENS.split()), max_size=6), min_size=10, max_size=10))
def test_any_text_is_answered_or_explained(queries):
    for tokens in queries:
        for start in ("P(", "variance(", "independent(", "("):
            try:
                solution = ROWS.solve(f"{start}{' '.join(tokens)})")
            except ep.InputError as error:
                assert str(error).endswith((".", "?"))
            else:
                assert solution.verify()


DICE = [(first, second) for first in range(1, 4) for second in range(1, 5)]
COMPARISONS = st.builds(
    "{} {} {}".format,
    st.sampled_from(["X", "Y", "X + Y", "X * Y - 2"]),
    st.sampled_from(["<", "<=", ">", ">=", "!="]),
    st.integers(1, 3),
)
EVENTS = st.recursive(
    COMPARISONS,
    lambda inner: (
        st.builds("not ({})".format, inner)
        | st.builds("({}) {} ({})".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=5,
)


@quick
@given(EVENTS)
def test_a_well_formed_event_is_answered_as_python_counts_it(event):
    table = ep.Table(data="X Y\n" + "\n".join(f"{x} {y}" for x, y in DICE))
    solution = table.solve(f"P({event})")
    assert solution.value == Fraction(sum(eval(event, {"X": x, "Y": y}) for x, y in DICE), len(DICE))
    assert solution.verify()


@pytest.mark.parametrize("query", ["P(X = k)", "P(X != k)", "P(X + 1 = 2k)"])
def test_an_event_that_depends_on_a_symbol_is_refused(query):
    with pytest.raises(ep.InputError, match="depends on k"):
        ep.Table(data="X\n1\n2", symbols=["k"]).solve(query)


def test_a_decimal_comma_in_a_query_is_refused_where_it_could_part_two_events():
    table = ep.Table(data="X\n1\n2\n5")
    with pytest.raises(ep.InputError, match="1.5"):
        table.solve("P(X > 1,5)")
    assert table.solve("P(X in {1,2}) * C(10,4)").value == 140


@pytest.mark.parametrize(
    ("query", "cause"), [("0 * log2(0)", "logarithm"), ("ln(1 - 1)", "logarithm"), ("1 / 0", "divides")]
)
def test_an_undefined_calculation_names_its_cause(query, cause):
    solution = ep.solve(query)
    assert solution.value is None
    assert cause in str(solution)
    assert solution.verify()


def test_a_tree_is_solved_like_its_text():
    table = ep.Table(data="X\n1\n2\n5")
    from_text = table.solve("P(X > 1)", "counting")
    assert str(table.solve(from_text._worked.query, "counting")) == str(from_text)


ARITHMETIC = st.recursive(
    st.integers(-9, 9).map(number),
    lambda inner: st.one_of(
        st.tuples(inner, inner).map(Add),
        st.builds(Mul, st.tuples(inner, inner), st.booleans()),
        st.builds(Div, inner, inner),
        st.builds(Neg, inner),
        st.builds(Pow, inner, st.integers(-2, 3).map(number)),
    ),
    max_leaves=8,
)


@quick
@given(st.lists(ARITHMETIC, min_size=5, max_size=5))
def test_printed_arithmetic_reads_back_to_its_value(trees):
    for tree in trees:
        with suppress(ZeroDivisionError):
            value = evaluate(tree)
            assert evaluate(read_query(MathPrinter(Style(), Notation()).show(tree).source, Scope())) == value
