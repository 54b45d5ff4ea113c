"""The argument by geometry, the boundary's equation, and the choice of notation."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import lines, printed, quick

import exactprob as ep
from exactprob.core.verification.verify import verify

SEEDS = "x1 x2 y\n2 4 1\n4 3 1\n5 5 1\n1 1 -1\n0 1 -1"
# The second point lies on the margin, but the first and the fourth fix it alone.
IDLE = "x1 x2 y\n1 1 -1\n2 0 -1\n0 0 -1\n3 3 1\n4 4 1"


def machine(data, **keys):
    return ep.SVM(data=data, target="y", **keys)


@quick
@given(
    st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=2, max_size=7), st.integers(-2, 2)
)
def test_geometry_and_the_dual_give_one_verified_answer(points, slope):
    signs = [1 if x2 > slope * x1 else -1 for x1, x2 in points]
    assume(len(set(signs)) == 2)
    model = machine([{"x1": x1, "x2": x2, "y": y} for (x1, x2), y in zip(points, signs, strict=True)])
    for query in ("weights", "boundary", "support_vectors", "alpha(1)"):
        solution = model.solve(query)
        assert solution.verify()
        assert "KKT" not in str(solution)
        assert solution.value == model.solve(query, method="dual").value


def test_geometry_is_refused_where_it_proves_nothing():
    with pytest.raises(ep.InputError, match="hard margin"):
        machine(SEEDS, C=1).solve("bias", method="geometry")


@pytest.mark.parametrize("method", ["geometry", "dual"])
def test_a_point_on_the_margin_that_is_no_support_vector_is_named(method):
    solution = machine(IDLE).solve("support_vectors", method=method)
    assert solution.value == ("1", "4")
    assert "x₂ lies on the margin too, but with α₂ = 0" in " ".join(lines(solution))


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("2x1 + 4x2 = 13", "correct"),
        ("2/7 x₁ + 4/7 x₂ - 13/7 = 0", "correct"),
        ("y = -0.5x + 3.25", "correct"),
        ("w·x + b = 0, so x_{1} + 2x_{2} = 6.5", "correct"),
        ("0.286x1 + 0.571x2 - 1.857 = 0", "review"),
        ("2x1 + 4x2 = 12 or 2x1 + 4x2 = 13", "review"),
        ("0 = 0", "review"),
        ("x1^99999999 = 2", "review"),
        ("2x1 + 4x2 = 6", "wrong"),
        ("x1 = x2", "wrong"),
    ],
)
def test_a_boundary_is_marked_as_a_line(typed, verdict):
    assert machine(SEEDS).solve("boundary").check(typed).verdict == verdict


def test_any_optimal_bias_gives_a_right_boundary():
    # w = (0.4, 0), and −1 ≤ b ≤ 0.2.
    solution = machine("x1 x2 y\n0 0 -1\n0 1 -1\n2 0 1\n2 1 1", C=0.1).solve("boundary")
    verdicts = [solution.check(f"x1 = {at}").verdict for at in (1, "5/2", "-1/2", 3, -1)]
    assert verdicts == ["correct", "correct", "correct", "wrong", "wrong"]


def test_a_shifted_boundary_fails_verification():
    worked = machine(SEEDS).solve("boundary")._worked
    answer = worked.derivation.answer
    with pytest.raises(ep.VerificationError):
        verify(worked.query, replace(worked.derivation, result=replace(answer, right=answer.right + 1)))


def test_one_feature_has_a_point_as_its_boundary_and_a_number_as_its_weight():
    model = machine("x y\n1 -1\n4 1")
    assert model.solve("boundary").value == "x = 5/2"
    weights = model.solve("weights")
    assert (weights.value, weights.verify(), weights.check("2/3").verdict) == (
        (Fraction(2, 3),),
        True,
        "correct",
    )


def test_an_rbf_boundary_is_refused():
    with pytest.raises(ep.InputError, match="no short equation"):
        machine(SEEDS, kernel="rbf").solve("boundary")


def test_the_bias_can_be_written_as_w0_and_a_class_has_its_meaning():
    text = printed(
        f'[svm]\ntarget = "y"\nnotation = "w0"\ndata = """\n{IDLE}"""\n[meanings]\n"y = 1" = "the part is sound"\n'
        '[questions]\na = "weights"\nb = "bias"\nc = "classify(x1 = 4, x2 = 1)"'
    )
    assert "f(x) = wᵀx + w₀" in text
    assert "w₀ = −2   from a)" in text
    assert "the prediction is 1 (the part is sound)" in text
