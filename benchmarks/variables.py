"""Value and derivation of textbook questions on random variables, beside the value alone from sympy.stats.

Each round has fresh numbers, so that sympy's cache helps neither side.
"""

from __future__ import annotations

import signal
import statistics
import time
from collections.abc import Callable
from random import SystemRandom

import sympy
from harness import process_cost, report
from sympy import Interval, Rational, stats

import exactprob as ep

ROUNDS, PATIENCE = 5, 5  # the peer is stopped after so many seconds
X = sympy.Symbol("x")
Question = tuple[dict[str, object], str, Callable[[], object]]


def questions(n: int, m: int) -> dict[str, Question]:
    """For each, our variables, our query and the peer's call. n is about 20, and m about 50."""
    p, rate = Rational(m, 101), Rational(n, m)

    def own() -> object:
        return stats.ContinuousRV(X, 3 * X**2 / m**3, Interval(0, m))

    def uniforms() -> list[object]:
        return [stats.Uniform(name, 0, m) for name in "XY"]

    def race() -> object:
        return stats.P(stats.Exponential("X", rate) < stats.Exponential("Y", p))

    def split() -> object:
        one, other = stats.Poisson("X", rate), stats.Poisson("Y", p)
        return stats.P(sympy.Eq(one, 2), sympy.Eq(one + other, 5))

    binomial, normal = {"X": f"Binomial({n}, {p})"}, {"X": f"Normal(mean = {m}, sd = {n})"}
    waits = {"X": f"Exponential(rate = {rate})", "Y": f"Exponential(rate = {p})"}
    density = {"X": {"density": {f"0 <= x <= {m}": f"3 * x^2 / {m**3}"}}}
    square = {"X": f"Uniform(0, {m})", "Y": f"Uniform(0, {m})"}
    counts = {"X": f"Poisson({rate})", "Y": f"Poisson({p})"}
    return {
        "binomial tail": (binomial, "P(X >= 3)", lambda: stats.P(stats.Binomial("X", n, p) >= 3)),
        "binomial variance": (binomial, "variance(X)", lambda: stats.variance(stats.Binomial("X", n, p))),
        "Poisson tail": (counts, "P(X <= 2)", lambda: stats.P(stats.Poisson("X", rate) <= 2)),
        "geometric mean": (
            {"X": f"Geometric({p})"},
            "expectation(X)",
            lambda: stats.E(stats.Geometric("X", p)),
        ),
        "normal tail": (normal, "P(X > 70)", lambda: stats.P(stats.Normal("X", m, n) > 70)),
        "normal quantile": (
            normal,
            "quantile(X, 0.9)",
            lambda: stats.quantile(stats.Normal("X", m, n))(Rational(9, 10)),
        ),
        "exponential tail": (waits, "P(X > 2)", lambda: stats.P(stats.Exponential("X", rate) > 2)),
        "own density, variance": (density, "variance(X)", lambda: stats.variance(own())),
        "own density, tail": (density, f"P(X > {n})", lambda: stats.P(own() > n)),
        "two exponentials": (waits, "P(X < Y)", race),
        "two normals": (
            {**normal, "Y": f"Normal(mean = {n}, sd = 30)"},
            "P(X > Y)",
            lambda: stats.P(stats.Normal("X", m, n) > stats.Normal("Y", n, 30)),
        ),
        "meeting problem": (
            square,
            f"P(abs(X - Y) < {n})",
            lambda: stats.P(abs(sympy.Add(*map(sympy.Mul, (1, -1), uniforms()))) < n),
        ),
        "sum of two uniforms": (square, f"P(X + Y < {m + n})", lambda: stats.P(sum(uniforms()) < m + n)),
        "Poisson given a sum": (counts, "P(X = 2 | X + Y = 5)", split),
    }


def stop(*_: object) -> None:
    raise TimeoutError


def timed(work: Callable[[], object]) -> tuple[object, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def peer_time(call: Callable[[], object], expected: object) -> float | None:
    """None if the peer fails, is wrong, leaves an integral or a sum, or is stopped."""
    signal.alarm(PATIENCE)
    try:
        value, seconds = timed(call)
        value = next(iter(value)) if isinstance(value, sympy.FiniteSet) else sympy.sympify(value)
        is_right = not value.has(sympy.Integral, sympy.Sum) and abs(float(value) - float(expected)) < 1e-9
    except Exception:  # it has no one way to give up
        return None
    finally:
        signal.alarm(0)
    return seconds if is_right else None


def main() -> None:
    signal.signal(signal.SIGALRM, stop)
    random, ours, checks, peers = SystemRandom(), {}, {}, {}
    for turn, (n, m) in enumerate(
        zip(random.sample(range(15, 30), ROUNDS + 1), random.sample(range(40, 70), ROUNDS + 1), strict=True)
    ):
        for name, (variables, query, call) in questions(n, m).items():
            solution, seconds = timed(lambda v=variables, q=query: ep.Variables(**v).solve(q))
            checked = timed(solution.verify)[1]
            peer = None if None in peers.get(name, ()) else peer_time(call, solution.value)
            if turn or peer is None:  # the first round loads the code of both
                peers.setdefault(name, []).append(peer)
            if turn:
                ours.setdefault(name, []).append(seconds)
                checks.setdefault(name, []).append(checked)
    for name, times in ours.items():
        own = statistics.median(times)
        shown = f"{1000 * own:.1f} ms, and {1000 * statistics.median(checks[name]):.0f} ms to verify"
        if None in peers[name]:
            report(name, shown, "sympy.stats: no right answer", "", "under 1 s", own < 1)
        else:
            peer = statistics.median(peers[name])
            report(
                name,
                shown,
                f"sympy.stats: {1000 * peer:.0f} ms",
                f"{peer / own:.1f}×",
                "10×",
                peer >= 10 * own,
            )
    cost = process_cost("-m", "exactprob", "solve", "worked_examples/random_variables.toml")
    shown = f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"
    report("The worked example, verified, whole process", shown, "", "", "under 150 MB", cost.megabytes < 150)


if __name__ == "__main__":
    main()
