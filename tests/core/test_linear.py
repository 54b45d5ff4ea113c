"""Solutions are put back into their equations, and ranks come from sympy."""

from fractions import Fraction as F
from random import Random

import pytest
import sympy

from exactprob.core.exact.linear import (
    Elimination,
    Singular,
    Span,
    combined,
    null_space,
    reduced_echelon,
    solve,
)


def random_matrix(random, height, width):
    return [[F(random.randint(-9, 9), random.randint(1, 9)) for _ in range(width)] for _ in range(height)]


def of_low_rank(seed):
    """Few different entries, so that rows and columns repeat and vanish."""
    random = Random(seed)
    height, width = random.randint(1, 6), random.randint(1, 6)
    return [[F(random.choice([0, 0, 0, 1, -1, 3]), 2) for _ in range(width)] for _ in range(height)]


def times(matrix, vector):
    return [sum(a * x for a, x in zip(row, vector, strict=True)) for row in matrix]


def sparse(row):
    return {column: entry for column, entry in enumerate(row) if entry}


def test_fifty_equations_are_solved_exactly():
    *matrix, solution = random_matrix(Random(1), 51, 50)
    assert solve(matrix, times(matrix, solution)) == solution


def test_a_chain_of_fifty_states_has_its_stationary_distribution():
    """On a graph with weighted edges, a random walk is at each node in proportion to that node's weight."""
    random, states = Random(2), range(50)
    weight = {frozenset((i, j)): random.randint(1, 9) for i in states for j in states}
    totals = [sum(weight[frozenset((i, j))] for j in states) for i in states]
    balance = [[F(weight[frozenset((i, j))], totals[j]) - (i == j) for j in states] for i in states]
    assert null_space(balance) == [[F(total, totals[-1]) for total in totals]]
    stationary = solve([*balance[1:], [F(1)] * 50], [F(0)] * 49 + [F(1)])
    assert stationary == [F(total, sum(totals)) for total in totals]


def test_a_singular_system_names_a_vector_that_it_sends_to_zero():
    matrix = [[F(1), F(2), F(0)], [F(2), F(4), F(1)], [F(3), F(6), F(5)]]
    with pytest.raises(Singular) as error:
        solve(matrix, [F(1)] * 3)
    assert error.value.vector == [-2, 1, 0]


@pytest.mark.parametrize("seed", range(40))
def test_the_null_space_is_sympys(seed):
    matrix = of_low_rank(seed)
    assert null_space(matrix) == [list(vector) for vector in sympy.Matrix(matrix).nullspace()]


@pytest.mark.parametrize("seed", range(40))
def test_the_reduced_echelon_form_is_sympys(seed):
    matrix = [[int(2 * entry) for entry in row] for row in of_low_rank(seed)]
    form, pivots = sympy.Matrix(matrix).rref()
    assert reduced_echelon(matrix) == (form.tolist()[: len(pivots)], list(pivots))


@pytest.mark.parametrize("seed", range(40))
def test_sparse_equations_have_the_rank_and_the_solutions_of_their_matrix(seed):
    matrix = of_low_rank(seed)
    rows, columns = list(map(sparse, matrix)), range(len(matrix[0]))
    span, elimination = Span(rows), Elimination()
    for row in rows:
        elimination.require(row)
    assert len(span.pivots) == len(elimination.solved) == sympy.Matrix(matrix).rank()
    assert not any(map(elimination.reduce, rows))
    solution = span.solution({column: F(column + 1) for column in columns if column not in span.pivots})
    assert not any(times(matrix, [solution.get(column, 0) for column in columns]))


@pytest.mark.parametrize("seed", range(40))
def test_a_span_finds_multipliers_just_for_the_rows_that_follow(seed):
    *matrix, target = [*of_low_rank(seed)[:1], *of_low_rank(seed)]
    span = Span(map(sparse, matrix))
    multipliers = span.multipliers(sparse(target))
    if sympy.Matrix([*matrix, target]).rank() > sympy.Matrix(matrix).rank():
        assert multipliers is None
    else:
        assert combined(*((share, span.rows[row]) for row, share in multipliers.items())) == sparse(target)
