"""A certified SVM beside scikit-learn's SVC. Ours reads the rows, solves, derives and verifies; SVC only fits."""

from __future__ import annotations

import tempfile
from pathlib import Path

import numpy as np
from harness import best_time, process_cost, report
from sklearn.datasets import load_iris
from sklearn.svm import SVC
from sympy.core.cache import clear_cache

import exactprob as ep


def as_text(points: np.ndarray, signs: np.ndarray) -> str:
    header = [*(f"x{k + 1}" for k in range(points.shape[1])), "y"]
    rows = ([*map(str, point), str(sign)] for point, sign in zip(points, signs, strict=True))
    return "\n".join(",".join(row) for row in (header, *rows))


def clouds(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    """Two overlapping normal clouds, to two decimals."""
    random = np.random.default_rng(0)
    signs = random.choice([-1, 1], rows)
    return (random.normal(size=(rows, features)) + 0.3 * signs[:, None]).round(2), signs


def compare(work: str, points: np.ndarray, signs: np.ndarray, target: int, repeats: int) -> None:
    text = as_text(points, signs)

    def certified() -> tuple[object, ...]:
        clear_cache()
        solution = ep.SVM(data=text, target="y", C=1).solve("weights")
        solution.verify()
        return solution.value

    peer = SVC(kernel="linear", C=1, tol=1e-8).fit(points, signs)
    assert np.allclose(np.array(certified(), dtype=float), peer.coef_[0], atol=1e-3)
    ours = best_time(certified, repeats)
    theirs = best_time(lambda: SVC(kernel="linear", C=1).fit(points, signs), repeats)
    ratio = ours / theirs
    report(
        work,
        f"{ours * 1e3:.1f} ms",
        f"SVC {theirs * 1e3:.1f} ms",
        f"{ratio:.1f}×",
        f"{target}×",
        ratio <= target,
    )


def memory(points: np.ndarray, signs: np.ndarray) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows, problem = Path(folder, "rows.csv"), Path(folder, "svm.toml")
        rows.write_text(as_text(points, signs))
        problem.write_text('[svm]\nfile = "rows.csv"\ntarget = "y"\nC = 1\n[questions]\na = "margin"\n')
        ours = process_cost("-m", "exactprob", "solve", problem).megabytes
        fit = (
            "import sys, numpy; from sklearn.svm import SVC; "
            "t = numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1); SVC(kernel='linear').fit(t[:, :-1], t[:, -1])"
        )
        theirs = process_cost("-c", fit, rows, repeats=1).megabytes
    work = "SVM, 1,000 rows × 10 features: peak memory of the command"
    report(work, f"{ours:.0f} MB", f"SVC {theirs:.0f} MB", f"{ours / theirs:.2f}×", "300 MB", ours < 300)


def main() -> None:
    iris = load_iris()
    compare("SVM, iris versicolor against virginica, C = 1", iris.data[50:], 2 * iris.target[50:] - 3, 15, 30)
    compare("SVM, 1,000 rows × 10 features, C = 1", *clouds(1000, 10), 150, 5)
    memory(*clouds(1000, 10))


if __name__ == "__main__":
    main()
