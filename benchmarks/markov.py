"""A stationary distribution beside sympy.stats, and Viterbi's time by the length of the outputs.

Ours reads the table, and gives the value and the derivation; printing and verifying are timed apart.
"""

from __future__ import annotations

import tempfile
from fractions import Fraction
from pathlib import Path
from random import Random

import sympy
from harness import best_time, process_cost, report
from sympy.core.cache import clear_cache
from sympy.stats import DiscreteMarkovChain

import exactprob

STATES, MOST_MEGABYTES = 50, 300
SHORT, LONG = 500, 2000
HIDDEN = {
    "transitions": "from/to a b c\na 0.5 0.3 0.2\nb 0.1 0.7 0.2\nc 0.3 0.3 0.4",
    "emissions": "state/output u v w\na 0.6 0.3 0.1\nb 0.2 0.5 0.3\nc 0.1 0.2 0.7",
    "start": "a",
}


def megabytes(keys: dict[str, str], query: str) -> float:
    """The peak memory of the command that solves, verifies and prints."""
    section = "".join(f'{key} = """{text}"""\n' for key, text in keys.items())
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "chain.toml")
        path.write_text(f"[markov]\n{section}[questions]\na = '{query}'\n", "utf-8")
        return process_cost("-m", "exactprob", "solve", path, repeats=1).megabytes


def stationary() -> None:
    random = Random(1)
    weights = [[random.randint(1, 9) for _ in range(STATES)] for _ in range(STATES)]
    rows = [[Fraction(weight, sum(row)) for weight in row] for row in weights]
    lines = [["from/to", *range(STATES)], *([state, *row] for state, row in enumerate(rows))]
    keys = {"transitions": "\n".join(" ".join(map(str, line)) for line in lines)}
    found = []

    def peer() -> None:
        clear_cache()
        found.append(DiscreteMarkovChain("X", [*range(STATES)], sympy.Matrix(rows)).stationary_distribution())

    def solved() -> exactprob.Solution:
        return exactprob.Markov(**keys).solve("stationary")

    theirs, ours = best_time(peer, 3), best_time(solved, 5)
    verified = best_time(lambda: solved().verify(), 1)
    assert list(solved().as_dict().values()) == list(found[0])
    memory = megabytes(keys, "stationary")
    report(
        f"Stationary distribution, {STATES} states, no entry 0",
        f"{ours:.2f} s (verified {verified:.2f}), {memory:.0f} MB",
        f"sympy.stats {sympy.__version__}, {theirs:.1f} s",
        f"{theirs / ours:.0f}× as fast",
        f"10×, under {MOST_MEGABYTES} MB",
        theirs >= 10 * ours and memory < MOST_MEGABYTES,
    )


def viterbi() -> None:
    outputs = "".join(Random(1).choices("uvw", k=LONG))
    queries = [f'viterbi("{outputs[:length]}")' for length in (SHORT, LONG)]
    short, long = (best_time(lambda q=query: exactprob.Markov(**HIDDEN).solve(q)) for query in queries)
    growth, memory = (long / LONG) / (short / SHORT), megabytes(HIDDEN, queries[1])
    report(
        f"Viterbi, 3 states, {LONG:,} outputs",
        f"{long * 1000:.0f} ms, {memory:.0f} MB",
        f"{SHORT} outputs, {short * 1000:.0f} ms",
        f"{growth:.2f}× the time per output",
        f"linear apart from the digits (1.5×), under {MOST_MEGABYTES} MB",
        growth <= 1.5 and memory < MOST_MEGABYTES,
    )


if __name__ == "__main__":
    viterbi()
    stationary()
