"""Seeded random and degenerate problems, against a KKT check that shares no code with the solver, and SVC."""

from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC

import exactprob as ep

KERNELS = {
    "linear": {},
    "quadratic": {"kernel": "polynomial"},
    "homogeneous": {"kernel": "polynomial", "degree": 3, "coef0": 0, "gamma": Fraction(1, 4)},
}


def drawn(seed, most_rows):
    """Small grids make duplicate and collinear points the rule."""
    random = Random(seed)
    size, features = random.randint(2, most_rows), random.randint(1, 3)
    reach, below = random.choice([(1, 1), (2, 1), (3, 2), (30, 10)])
    points = [
        tuple(Fraction(random.randint(-reach, reach), below) for _ in range(features)) for _ in range(size)
    ]
    noise = random.choice([0, 0, 1, 10])
    signs = [1 if sum(x) + noise * random.uniform(-1, 1) > 0 else -1 for x in points]
    if len(set(signs)) == 1:
        signs[0] *= -1
    return points, signs, random.choice([None, None, Fraction(1, 10), Fraction(1), Fraction(10)])


def machine(points, signs, C, **keys):
    columns = {f"x{k + 1}": [str(x[k]) for x in points] for k in range(len(points[0]))}
    return ep.SVM(data={**columns, "y": signs}, target="y", C=C, **keys)


def kernel(x, z, kernel="linear", degree=2, coef0=1, gamma=1):
    dot = sum(a * b for a, b in zip(x, z, strict=True))
    return dot if kernel == "linear" else (gamma * dot + coef0) ** degree


def assert_kkt(gram, signs, C, alphas, bias, slop=0):
    assert abs(sum(a * y for a, y in zip(alphas, signs, strict=True))) <= slop
    margins = []
    for line, y, alpha in zip(gram, signs, alphas, strict=True):
        margins.append(y * (sum(a * s * k for a, s, k in zip(alphas, signs, line, strict=True)) + bias))
        assert alpha >= 0 and (C is None or alpha <= C)
        assert alpha == 0 or margins[-1] <= 1 + slop
        assert alpha == C or margins[-1] >= 1 - slop
    return margins


def assert_like_svc(gram, signs, C, alphas):
    """Σ αy K is unique even where α and b are not."""
    matrix = np.array(gram, dtype=float)
    ours = np.array(alphas, dtype=float) * signs
    cap = float(C or 2 * max(alphas))
    peer = SVC(kernel="precomputed", C=cap, tol=1e-9).fit(matrix, signs)
    theirs = matrix[:, peer.support_] @ peer.dual_coef_[0]
    # libsvm keeps kernel values in single precision.
    assert matrix @ ours == pytest.approx(theirs, abs=1e-6 + 1e-6 * np.abs(matrix).max() * np.abs(ours).sum())


def is_separable(gram, signs):
    rows = -np.array(signs)[:, None] * np.column_stack([np.array(gram, dtype=float), np.ones(len(signs))])
    return linprog(np.zeros(len(signs) + 1), rows, -np.ones(len(signs)), bounds=(None, None)).status == 0


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("seed", range(27))
def test_rational_machines_meet_the_kkt_conditions_exactly(seed, name):
    points, signs, C = drawn(seed, 9 if seed % 3 else 36)
    model = machine(points, signs, C, **KERNELS[name])
    gram = [[kernel(x, z, **KERNELS[name]) for z in points] for x in points]
    objective = model.solve("objective")
    assert objective.verify() and str(objective)
    if objective.value is None:
        assert C is None and not is_separable(gram, signs)
        return
    rows = range(1, len(points) + 1)
    alphas = [model.solve(f"alpha({row})").value for row in rows]
    margins = assert_kkt(gram, signs, C, alphas, model.solve("bias").value)
    slacks = [max(0, 1 - margin) for margin in margins]
    squared = sum(alpha * margin for alpha, margin in zip(alphas, margins, strict=True))
    assert objective.value == squared / 2 + (C or 0) * sum(slacks)
    assert model.solve("slack(2)").value == slacks[1]
    assert model.solve("support_vectors").value == tuple(str(row) for row in rows if alphas[row - 1])
    assert_like_svc(gram, signs, C, alphas)


def precise(value):
    if isinstance(value, Fraction):
        return mpmath.mpf(value.numerator) / value.denominator
    return mpmath.mpf(str(value.evalf(50)))


@pytest.mark.parametrize("seed", range(11))
def test_rbf_machines_meet_the_kkt_conditions_to_25_digits(seed):
    points, signs, C = drawn(seed, 6 if seed % 3 else 18)
    gamma = Fraction(1, 1 + seed % 2)
    model = machine(points, signs, C, kernel="rbf", gamma=gamma)
    bias = model.solve("bias")
    assert bias.verify() and str(bias)
    if bias.value is None:
        assert C is None and len(set(zip(points, signs, strict=True))) > len(set(points))
        return
    with mpmath.workdps(50):
        distances = [[sum((a - b) ** 2 for a, b in zip(x, z, strict=True)) for z in points] for x in points]
        gram = [[mpmath.exp(-precise(gamma * distance)) for distance in line] for line in distances]
        alphas = [precise(model.solve(f"alpha({row + 1})").value) for row in range(len(points))]
        assert_kkt(gram, signs, C and precise(C), alphas, precise(bias.value), slop=mpmath.mpf("1e-25"))
    assert_like_svc(gram, signs, C, alphas)
