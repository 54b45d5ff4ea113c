"""Symbols beside draws: a formula where there is one, and a refusal where the event depends on their value."""

from fractions import Fraction as F
from itertools import product
from math import comb, prod

import pytest
import sympy
from support import lines

import exactprob as ep
from exactprob.core.verification.verify import verify


def dice(times):
    return ep.Draw(items="d6", times=times, symbols=["k"])


@pytest.mark.parametrize("times", [1, 2, 3, 30])
@pytest.mark.parametrize("sign", ["=", "!=", "<="])
@pytest.mark.parametrize(
    "query",
    [
        "P(pips[1] ? k)",
        "P(k ? pips[1] + 1)",
        "P(count(pips = 6) ? k)",
        "P(count(pips ? k) >= 1)",
        "P(sum(pips) ? k)",
        "P(sum(pips) - k ? 3)",
        "P(max(pips) ? k)",
        "P(distinct(pips) ? k)",
        "P(pips[1] = 1 | sum(pips) ? k)",
        "P(pips[1] = 1, count(pips = 6) ? k)",
        "expectation(count(pips ? k))",
        "distribution(sum(pips) | pips[1] ? k)",
        "independent(pips[1] ? k, pips[1] = 2)",
    ],
)
def test_an_event_that_depends_on_a_symbol_is_refused(query, sign, times):
    if (query, sign) == ("P(count(pips = 6) ? k)", "="):
        query = "P(count(pips = 6) = k + 1)"  # with k alone it is a formula
    with pytest.raises(ep.InputError, match="depends on k"):
        dice(times).solve(query.replace("?", sign))


def test_outcomes_that_depend_on_a_symbol_are_refused():
    with pytest.raises(ep.InputError, match="depends on k"):
        dice(1).solve("outcomes(pips = k)")


@pytest.mark.parametrize(
    ("query", "formula"),
    [
        ("expectation(k * sum(pips))", "7*k"),
        ("variance(k * sum(pips) + 1)", "35*k**2/6"),
        ("expectation(pips[1] - k)", "7/2 - k"),
        ("expectation(k * max(pips) | pips[1] = 5)", "31*k/6"),
        ("P(pips[1] + k = 3 + k)", "1/6"),
    ],
)
def test_a_symbol_in_a_term_gives_a_verified_formula(query, formula):
    solution = dice(2).solve(query)
    assert verify(solution._worked.query, solution._worked.derivation) == ()
    assert sympy.simplify(sympy.sympify(str(solution.value)) - sympy.sympify(formula)) == 0


def verified(solution):
    assert verify(solution._worked.query, solution._worked.derivation) == ()
    return solution


def at(solution, **point):
    """The formula's value, by sympy."""
    numbers = {sympy.Symbol(name): sympy.Rational(value) for name, value in point.items()}
    return F(str(sympy.sympify(solution.value).subs(numbers)))


def brute_force(weights, times, replace):
    """Each sequence of colours with its probability."""
    total = sum(weights.values())
    for drawn in product(weights, repeat=times):
        left = (
            F(weights[c] - (not replace) * drawn[:i].count(c), total - (not replace) * i)
            for i, c in enumerate(drawn)
        )
        yield drawn, prod(left)


EVENTS = {
    "count(red) = 1": lambda c: c.count("red") == 1,
    "count(red) >= 1": lambda c: "red" in c,
    "count(green) >= 2": lambda c: c.count("green") >= 2,
    "count(colour != blue) < 2": lambda c: len(c) - c.count("blue") < 2,
    "count(red) > count(blue)": lambda c: c.count("red") > c.count("blue"),
    "distinct(colour) = 2": lambda c: len(set(c)) == 2,
    "colour[2] = red": lambda c: c[1] == "red",
    "colour[1] = red, colour[2] != red": lambda c: c[0] == "red" != c[1],
    "colour[1] != red, colour[2] != blue": lambda c: c[0] != "red" and c[1] != "blue",
    "colour[1] = red or colour[2] = blue": lambda c: c[0] == "red" or c[1] == "blue",
    "colour[1] = colour[2]": lambda c: c[0] == c[1],
    "colour[1] = blue, count(red) = 1": lambda c: c[0] == "blue" and c.count("red") == 1,
}


@pytest.mark.parametrize("times", [2, 4])
@pytest.mark.parametrize(
    ("written", "replace", "point", "weights"),
    [
        (("r", "b + 1", 2), False, {"r": 3, "b": 4}, (3, 5, 2)),
        (("r", "10 - r", 1), False, {"r": 1}, (1, 9, 1)),
        (("r", "2r", 3), True, {"r": 2}, (2, 4, 3)),
        (("r", "b", "1 - r - b"), True, {"r": "1/7", "b": "2/7"}, (1, 2, 4)),
    ],
)
def test_formulas_in_the_weights_agree_with_brute_force(written, replace, point, weights, times):
    colours = ("red", "blue", "green")
    items = {"colour": dict(zip(colours, written, strict=True))}
    model = ep.Draw(items=items, times=times, replace=replace, symbols=["r", "b"])
    outcomes = list(brute_force(dict(zip(colours, weights, strict=True)), times, replace))
    for event, test in EVENTS.items():
        assert at(verified(model.solve(f"P({event})")), **point) == sum(p for c, p in outcomes if test(c)), (
            event
        )
        among = [(c, p) for c, p in outcomes if c[0] == "blue"]
        solution = verified(model.solve(f"P({event} | colour[1] = blue)"))
        assert at(solution, **point) == sum(p for c, p in among if test(c)) / sum(p for _, p in among), event
    mean, square = (sum(c.count("red") ** order * p for c, p in outcomes) for order in (1, 2))
    assert at(verified(model.solve("expectation(count(red))")), **point) == mean
    assert at(verified(model.solve("variance(count(red))")), **point) == square - mean**2
    for query in ("distribution(count(red))", "sd(count(red))", "distribution(colour[1], colour[2])"):
        verified(model.solve(query))


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("times", [5, "n"])
def test_a_count_is_a_formula_in_k(replace, times):
    model = ep.Draw(items={"colour": {"red": 3, "blue": 4}}, times=times, replace=replace, symbols=["k", "n"])
    solution, outcomes = (
        verified(model.solve("P(count(red) = k)")),
        list(brute_force({"red": 3, "blue": 4}, 5, replace)),
    )
    for k in range(6):
        assert at(solution, k=k, n=5) == sum(p for c, p in outcomes if c.count("red") == k)


def test_the_steps_of_a_cdf_in_symbols_end_in_one():
    coin = ep.Draw(items={"side": {"heads": "p", "tails": "1 - p"}}, times=3, replace=True, symbols=["p"])
    assert "1 for k ≥ 3" in " ".join(lines(verified(coin.solve("cdf(count(heads))"))))


def test_a_formula_in_k_states_its_range():
    model = ep.Draw(items={"colour": {"red": 3, "blue": 4}}, times=5, replace=False, symbols=["k"])
    assert "For each whole number k from 1 to 3:" in " ".join(lines(model.solve("P(count(red) = k)")))


@pytest.mark.parametrize(
    ("event", "chance"),
    [
        ("count(pips = 6) >= 2", lambda n: 1 - F(5**n + n * 5 ** (n - 1), 6**n)),
        ("count(pips = 6) = 3", lambda n: F(comb(n, 3) * 5 ** (n - 3), 6**n)),
        ("count(pips > 4) = n", lambda n: F(1, 3**n)),
        ("min(pips) <= 2", lambda n: 1 - F(4, 6) ** n),
        ("distinct(pips) = n", lambda n: F(prod(range(6, 6 - n, -1)), 6**n)),
    ],
)
def test_formulas_in_the_number_of_draws(event, chance):
    solution = verified(ep.Draw(items="d6", times="n", symbols=["n"]).solve(f"P({event})"))
    assert [at(solution, n=n) for n in (4, 6)] == [chance(4), chance(6)]


@pytest.mark.parametrize(
    ("typed", "verdict", "mistakes"),
    [
        ("C(5,k) p^k (1-p)^(5-k)", "correct", ()),
        ("P(X = k) = 5!/(k! (5-k)!) * p^k * (1-p)^(5-k)", "correct", ()),
        (r"\binom{5}{k} p^{k} (1-p)^{5-k}", "correct", ()),
        ("p^k (1-p)^(5-k)", "wrong", ("order-ignored",)),
    ],
)
def test_a_formula_in_k_is_marked(typed, verdict, mistakes):
    coin = ep.Draw(
        items={"side": {"heads": "p", "tails": "1 - p"}}, times=5, replace=True, symbols=["p", "k"]
    )
    mark = coin.solve("P(count(heads) = k)").check(typed)
    assert (mark.verdict, mark.mistakes) == (verdict, mistakes)


@pytest.mark.parametrize(
    ("weights", "times", "query", "message"),
    [
        ({"heads": "p", "tails": "q"}, 2, "P(heads[1])", "do not add up to 1"),
        ({"a": "p", "b": 0.5}, 2, "P(a[1])", "do not add up to 1"),
        ({"a": "p", "b": "1 - z"}, 2, "P(a[1])", '"z" is not a number or a symbol'),
        ({"a": "p", "b": "-p - 2"}, 2, "P(a[1])", "no values of p were found"),
        ({"a": "p", "b": "1 - p"}, 500, "P(count(a) > 7)", "limit of 100 draws"),
        ({"a": "p", "b": "1 - p"}, 2, "independent(a[1], count(a) = 1)", "may depend on the symbols"),
        ({"a": "p", "b": 3}, 2, "selections(Ω)", "needs numbers"),
        ({"1": 2, "2": 3}, "q", "P(sum(x) = 9)", "no formula in q"),
        ({"1": 2, "2": 3}, "n", "P(sum(x) = 9)", 'Add symbols = \\["n"\\]'),
    ],
)
def test_bad_symbols_are_refused(weights, times, query, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Draw(items={"x": weights}, times=times, replace=True, symbols=["p", "q"]).solve(query)
