"""A whole `exactprob solve` process beside a one-line sympy.stats script."""

import sys
from pathlib import Path

from harness import process_cost, report

SYMPY = "from sympy.stats import Die, P; print(P(Die('X') > 3))"

SOLVE = (Path(sys.executable).with_name("exactprob"), "solve", "exactprob/examples/films.toml")

# In turns, so that a slow spell of the machine hits both.
turns = [(process_cost(*SOLVE, repeats=1), process_cost("-c", SYMPY, repeats=1)) for _ in range(12)]
ours, peer = map(min, zip(*turns, strict=True))
ratio = peer.seconds / ours.seconds
report(
    "Solve the film problem, whole process",
    f"{ours.seconds:.3f} s, {ours.megabytes:.0f} MB",
    f"sympy.stats: {peer.seconds:.3f} s, {peer.megabytes:.0f} MB",
    f"{ratio:.1f}× faster",
    "2.5× faster, under 50 MB",
    ratio >= 2.5 and ours.megabytes < 50,
)
