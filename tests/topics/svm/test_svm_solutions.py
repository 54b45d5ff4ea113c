"""Textbook machines, degenerate data and bad input, as a lecturer meets them."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
import sympy
from support import lines, run

import exactprob as ep
from exactprob.core.derivation.blocks import Figure
from exactprob.render.formats.solution import problem_json
from exactprob.topics.svm import limits
from exactprob.topics.svm.solving import rational

THREE_POINTS = "x1 x2 y\n3 3 1\n4 3 1\n1 1 -1"  # Li Hang, example 7.1
FIVE_POINTS = "x1 x2 y\n1 2 1\n2 3 1\n3 3 1\n2 1 -1\n3 2 -1"  # Li Hang, exercise 7.2
XOR = "x1 x2 y\n-1 -1 -1\n-1 1 1\n1 -1 1\n1 1 -1"  # Haykin
RECTANGLE = "x1 x2 y\n0 0 -1\n0 1 -1\n2 0 1\n2 1 1"


def solved(data, query, **keys):
    solution = ep.SVM(data=data, target="y", **keys).solve(query)
    assert solution.verify()
    return solution


def prose(solution):
    return " ".join(lines(solution))


@pytest.mark.parametrize(
    ("data", "keys", "query", "expected"),
    [
        (THREE_POINTS, {}, "weights", (Fraction(1, 2), Fraction(1, 2))),
        (THREE_POINTS, {}, "bias", -2),
        (THREE_POINTS, {"positive": -1}, "bias", 2),
        (THREE_POINTS, {}, "support_vectors", ("1", "3")),
        (THREE_POINTS, {}, "margin", 2 * sympy.sqrt(2)),
        (THREE_POINTS, {}, "margin / 2", sympy.sqrt(2)),
        (THREE_POINTS, {}, "objective", Fraction(1, 4)),
        (THREE_POINTS, {}, "decision(x2 = 1/3, x1 = -0.5)", Fraction(-25, 12)),
        (THREE_POINTS, {}, "classify(x1 = 2, x2 = 0)", ("-1",)),
        (THREE_POINTS, {}, "classify(x1 = 2, x2 = 2)", ("1", "-1")),
        (FIVE_POINTS, {}, "weights", (-1, 2)),
        (FIVE_POINTS, {}, "bias", -2),
        (FIVE_POINTS, {"C": 1}, "weight(x1)", Fraction(-2, 3)),
        (FIVE_POINTS, {"C": 1}, "slack(5)", Fraction(2, 3)),
        (XOR, {"kernel": "polynomial"}, "alpha(2)", Fraction(1, 8)),
        (XOR, {"kernel": "polynomial"}, "decision(x1 = 2, x2 = 3)", -6),
        (XOR, {"kernel": "polynomial"}, "weights", None),
        (XOR, {"C": 1}, "margin", None),
        ("x y\n0 -1\n1 1", {"kernel": "rbf"}, "alpha(1)", 1 / (1 - sympy.exp(-1))),
        (XOR, {"kernel": "rbf"}, "alpha(1)", 1 / (1 - sympy.exp(-4)) ** 2),
        (XOR, {"kernel": "rbf"}, "classify(x1 = 0, x2 = 0.3)", ("-1", "1")),
    ],
)
def test_textbook_answers(data, keys, query, expected):
    assert solved(data, query, **keys).value == expected


def test_the_working_states_solves_and_checks():
    shown = lines(ep.SVM(data=THREE_POINTS, target="y").solve("bias", method="dual"))
    expected = [
        "4w₁ + 3w₂ + b ≥ 1 point 2",
        "18α₁ − 6α₃ + b = 1 point 1",
        "6α₁ − 2α₃ + b = −1 point 3",
        "Solving gives α₁ = α₃ = 1/4 and b = −2.",
        "2 0 3/2 ≥ 1 beyond the margin",
        "b = −2 from above",
    ]
    assert [line for line in shown if line in expected] == expected


def test_a_small_polynomial_kernel_shows_its_feature_map_and_gram_matrix():
    shown = [line.replace(" × ", " ") for line in lines(solved(XOR, "bias", kernel="polynomial"))]
    assert "φ(x) = (1, √2 x1, √2 x2, x1², √2 x1 x2, x2²)" in shown
    assert "x₂ 1 9 1 1" in shown
    assert any(line.endswith("= −x1 x2") for line in shown)


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_document_solves_the_machine_once(language, tmp_path):
    problem = tmp_path / "svm.toml"
    problem.write_text(
        f'[notation]\nlanguage = "{language}"\n[svm]\ntarget = "y"\ndata = """\n{THREE_POINTS}"""\n'
        '[questions]\na = "weights"\nb = "bias"\nc = "margin"\n'
    )
    assert run("solve", problem).stdout.count("‖x₁ − x₃‖") == 1


def test_the_picture_marks_support_vectors_and_the_new_point():
    blocks = solved(THREE_POINTS, "classify(x1 = 2, x2 = 0)")._worked.derivation.blocks
    (picture,) = (block.picture for block in blocks if isinstance(block, Figure))
    assert (picture.support, picture.bias, picture.query) == ((True, False, True), -2, (2, 0))


@pytest.mark.parametrize(
    "beta", [{1: Fraction(2, 13), 2: Fraction(-2, 13)}, {0: Fraction(1), 2: Fraction(-1)}]
)
def test_a_wrong_solution_does_not_verify(beta, monkeypatch):
    monkeypatch.setattr(rational.Search, "run", lambda self: beta)
    with pytest.raises(ep.VerificationError):
        solved(THREE_POINTS, "bias")


@pytest.mark.parametrize("guess", [0, 1, Fraction(1, 3)])
def test_the_guess_decides_nothing(guess, monkeypatch):
    monkeypatch.setattr(rational.Task, "guess", lambda self: dict.fromkeys(range(5), Fraction(guess)))
    assert solved(FIVE_POINTS, "weights", C=1).value == (Fraction(-2, 3), Fraction(4, 3))


def test_inseparable_data_gets_a_point_of_both_hulls():
    solution = solved(XOR, "weights")
    assert solution.value is None
    assert sum(line.endswith("= (0, 0)") for line in lines(solution)) == 2
    assert "set C" in prose(solution)


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
def test_the_same_point_in_both_classes(kernel):
    data = "x y\n0 -1\n1 1\n1 -1\n2 1"
    assert "Rows 2 and 3 are the same point" in prose(solved(data, "bias", kernel=kernel))
    assert solved(data, "alpha(2)", kernel=kernel, C=1).value == 1


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_duplicates_give_their_weight_to_the_first(kernel):
    solution = solved("x y\n0 -1\n1 1\n0 -1", "support_vectors", kernel=kernel)
    assert solution.value == ("1", "2")
    assert "not unique" in prose(solution)


def test_a_row_on_the_margin_does_not_by_itself_make_alpha_ambiguous():
    assert "not unique" not in prose(solved("x1 x2 y\n0 0 -1\n2 0 1\n2 1 1", "bias"))


def test_an_open_bias_is_the_middle_of_its_range():
    solution = solved(RECTANGLE, "bias", C=0.1)
    assert solution.value == Fraction(-2, 5)
    assert "−1 ≤ b ≤ 1/5" in prose(solution)


def test_mirrored_data_has_a_bias_of_exactly_zero_without_a_closed_form():
    half = [(1.3, 0.7), (2.1, 3.4), (0.4, 5.2), (3.3, 1.1)]
    rows = [{"x1": y * a, "x2": y * b, "y": y} for y in (1, -1) for a, b in half]
    assert solved(rows, "bias", kernel="rbf").value == 0


def test_certified_digits_are_not_called_exact():
    data = "x1 x2 y\n0 0 -1\n0.3 1.7 1\n1.1 0 1\n1 1.3 -1\n2 2.1 1"
    problem = ep.loads(
        f'[svm]\ntarget = "y"\nkernel = "rbf"\ndata = """\n{data}"""\n[questions]\na = "alpha(1)"'
    )
    (question,) = problem_json(problem._file.worked())["questions"]
    assert list(question["answer"]) == ["decimal"]


def test_margin_width_ends_at_two_over_the_norm():
    solution = ep.solve("margin_width()")
    assert solution.verify()
    assert solution.value == "margin = 2 / ‖w‖"
    assert re.search(r"‖w‖² \+ C", prose(solution))


def test_margin_width_is_checked_on_a_real_plane():
    worked = ep.solve("margin_width()")._worked
    chain = next(block for block in worked.derivation.blocks if hasattr(block, "steps"))
    halved = replace(worked.derivation, blocks=(chain.then(chain.last / 2),))
    with pytest.raises(ep.VerificationError):
        ep.Solution(replace(worked, derivation=halved)).verify()


@pytest.mark.parametrize(
    ("data", "keys", "query", "message"),
    [
        ("x y\n0 a\n1 a", {}, "bias", 'only the class "a"'),
        ("x y\n0 a\n1 b\n2 c", {}, "bias", "3 classes"),
        ("x y\n0 a\n1 b", {}, "bias", "Add positive"),
        ("x y\n0 a\n1 b", {"positive": "c"}, "bias", 'no value "c"'),
        ("x y\n0 1\nred -1", {}, "bias", "line 3, column x.*not a number"),
        ("x y\n0 ?\n? -1", {}, "bias", "no row has a value for each of x, y"),
        ("y\n1\n-1", {}, "bias", "no feature"),
        ("x y\n1e-50 1\n1 -1", {}, "bias", "limit"),
        (XOR, {"C": 0}, "bias", "above 0"),
        (XOR, {"gamma": 2}, "bias", "linear kernel has no gamma"),
        (XOR, {"kernel": "poly"}, "bias", "polynomial"),
        (XOR, {"kernel": "polynomial", "coef0": -1}, "bias", "negative"),
        (XOR, {}, "alpha(5)", "from 1 to 4"),
        (XOR, {}, "weight(x3)", "unknown feature"),
        (XOR, {}, "bias(1)", "no arguments"),
        (XOR, {}, "decision(x1 = 1)", "each feature"),
        (XOR, {}, "classify(x1 = 1, x2 = red)", "not a number"),
        (XOR, {}, "P(y = 1)", "no probabilities"),
        ({"x": [0.5] * 201, "y": [1] + [-1] * 200}, {"kernel": "rbf"}, "bias", "limit of 200"),
        ("x y\n10 1\n200 1\n500 -1\n1400 -1", {"kernel": "rbf", "C": 1}, "bias", "cannot be decided"),
    ],
)
def test_bad_input_is_explained(data, keys, query, message):
    with pytest.raises(ep.InputError, match=message):
        solved(data, query, **keys)


@pytest.mark.parametrize("limit", ["STEPS", "FREE_VECTORS"])
def test_too_much_work_is_refused(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(ep.InputError, match="limit"):
        solved(FIVE_POINTS, "bias")


def test_working_in_decimals_ends_in_a_decimal():
    solution = solved("x y\n0 -1\n1 1\n3 1\n1.5 -1", "margin", kernel="rbf", C=0.5)
    assert lines(solution)[-1] == "≈ 2 / √0.43576 ≈ 3.03"


def test_the_positive_class_may_be_written_with_or_without_its_plus():
    assert solved("x y\n0 -1\n2 +1", "bias", positive=1).value == -1
