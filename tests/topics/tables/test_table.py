from fractions import Fraction as F

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import lines, quick

import exactprob as ep

HAIR = ep.Table(crosstab="W/H brown red Σ\nearly 20 10 30\nlate 30 5 35\nΣ 50 15 65")


def test_a_conditional_follows_the_definition():
    assert lines(HAIR.solve("P(late | brown)"))[-3:] == [
        "P(W = late | H = brown) = P(W = late, H = brown) / P(H = brown) definition",
        "= (30/65)/(50/65) counts from the table",
        "= 30/50 = 3/5 = 0.6",
    ]


def test_a_conditional_by_counting():
    assert "= 30/50 = 3/5 = 0.6" in lines(HAIR.solve("P(late | brown)", method="counting"))[-1]


def test_the_table_divided_by_its_total_has_margins():
    assert "Σ 50/65 15/65 65/65" in lines(HAIR.solve("P(late)", method="probabilities"))


def test_a_table_of_probabilities_is_read_off():
    table = ep.Table(crosstab="X/Y 0 1\n0 0.1 0.2\n1 0.3 40%")
    assert table.solve("P(X = 1 | Y = 1)").value == F(2, 3)
    assert "= 0.4/0.6" in str(table.solve("P(X = 1 | Y = 1)"))


def test_results_keep_the_form_of_the_tables_probabilities():
    in_decimals = ep.Table(crosstab="X/Y 0 1\n0 0.1 0.2\n1 0.3 0.4")
    assert lines(in_decimals.solve("P(X = 0 or Y = 0)"))[-1] == "= 0.6"
    assert "0.3/0.7 = 3/7" in str(in_decimals.solve("distribution(Y | X = 1)"))
    in_fractions = ep.Table(data="X p\n0 1/6\n1 1/3\n2 1/2", weight="p")
    assert "0 × 1/6 + 1 × 1/3 + 2 × 1/2 = 1/3 + 3/3 = 4/3" in str(in_fractions.solve("expectation(X)"))


def test_an_impossible_condition_is_undefined():
    solution = HAIR.solve("P(late | brown, red)")
    assert solution.value is None
    assert "has probability 0" in str(solution)


def test_rows_that_lack_a_named_variable_are_left_out_and_counted():
    table = ep.Table(data="A,B\nx,u\nx,?\ny,\ny,v\nx,v")
    assert table.solve("P(A = x)").value == F(3, 5)
    assert table.solve("P(A = x, B = v)").value == F(1, 3)
    assert "2 rows lack a value for B" in str(table.solve("P(A = x, B = v)"))


def test_independence_of_three_is_mutual():
    table = ep.Table(data="A B C\n0 0 0\n0 1 1\n1 0 1\n1 1 0")
    answers = {
        "A, B": True,
        "A, B, C": False,
        "A = 1, B = 1, C = 1": False,
        "A, B | C": False,
        "A = 1, C": True,
    }
    for parts, truth in answers.items():
        solution = table.solve(f"independent({parts})")
        assert solution.value is truth
        assert solution.verify()


def test_a_distribution_is_in_numeric_order():
    rows = ep.Table(data="X n\n10 1\n-9 3", weight="n").solve("distribution(X)").value
    assert rows[1:] == (("-9", F(3, 4)), ("10", F(1, 4)))


@pytest.mark.parametrize(
    "data", [[{"X": 0.1}, {"X": 0.2}], {"X": [0.1, 0.2]}, pandas.DataFrame({"X": [0.1, 0.2, None]})]
)
def test_python_floats_are_read_as_written(data):
    assert ep.Table(data=data).solve("expectation(X)").value == F(3, 20)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"data": "A B\nx"}, "line 2"),
        ({"data": "A n\nx -1", "weight": "n"}, "negative"),
        ({"crosstab": "A/B u v\nx 1 -2"}, "negative"),
        ({"crosstab": "A/B u v sum\nx 1 2 4"}, "add up to 3"),
        ({"crosstab": "A/B u v\nx 0.5 0.4"}, "add up to 0.9"),
        ({"crosstab": "A u v\nx 1 2"}, "ROWS/COLUMNS"),
        ({}, "data or file"),
    ],
)
def test_bad_tables_are_explained(keys, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Table(**keys)


def combined(word, function):
    return lambda pair: (
        f"({pair[0][0]} {word} {pair[1][0]})",
        lambda row: function(part[1](row) for part in pair),
    )


ATOMS = st.sampled_from(
    [
        ("A = 0", lambda row: row[0] == 0),
        ("B != 1", lambda row: row[1] != 1),
        ("C in {0, 2}", lambda row: row[2] in (0, 2)),
        ("A < B", lambda row: row[0] < row[1]),
        ("C >= 1", lambda row: row[2] >= 1),
        ("A + C = 2", lambda row: row[0] + row[2] == 2),
    ]
)
EVENTS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.tuples(inner, inner).map(combined("and", all)),
        st.tuples(inner, inner).map(combined("or", any)),
        inner.map(lambda event: (f"not {event[0]}", lambda row: not event[1](row))),
    ),
    max_leaves=4,
)
VALUES = st.integers(0, 2)
TABLES = st.lists(st.tuples(VALUES, VALUES, VALUES), max_size=15).map(
    lambda rows: [*rows, (0, 1, 2), (1, 0, 0)]
)


@quick
@given(TABLES, EVENTS, EVENTS)
def test_random_queries_agree_with_counting_rows(rows, event, condition):
    table = ep.Table(data=[dict(zip("ABC", row, strict=True)) for row in rows])
    kept = [row for row in rows if condition[1](row)]
    both, alone = sum(map(event[1], kept)), sum(map(event[1], rows))
    mean = F(sum(row[0] * row[1] for row in kept), len(kept) or 1)
    expected = {
        f"P({event[0]})": F(alone, len(rows)),
        f"P({event[0]} | {condition[0]})": F(both, len(kept)) if kept else None,
        f"independent({event[0]}, {condition[0]})": both * len(rows) == alone * len(kept),
        f"variance(A * B | {condition[0]})": sum((r[0] * r[1] - mean) ** 2 for r in kept) / len(kept)
        if kept
        else None,
    }
    for query, value in expected.items():
        for method in (None, "counting"):
            solution = table.solve(query, method=method)
            assert solution.value == value
            assert solution.verify()


def test_the_moments_of_many_different_values_come_from_sums_over_the_rows():
    table = ep.Table(data={"x": range(1, 3001)})
    mean, variance = table.solve("expectation(x)"), table.solve("variance(x)")
    assert (mean.value, variance.value) == (F(3001, 2), F(3000**2 - 1, 12))
    assert mean.verify() and variance.verify()
    assert "4501500" in str(mean) and len(str(variance).splitlines()) < 20
