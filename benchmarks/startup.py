"""A whole `exactprob solve` process beside a one-line sympy.stats script."""

from harness import process_cost, report

SYMPY = "from sympy.stats import Die, P; print(P(Die('X') > 3))"

ours = process_cost("-m", "exactprob", "solve", "exactprob/examples/films.toml", repeats=10)
peer = process_cost("-c", SYMPY, repeats=10)
ratio = peer.seconds / ours.seconds
report(
    "Solve the film problem, whole process",
    f"{ours.seconds:.3f} s, {ours.megabytes:.0f} MB",
    f"sympy.stats: {peer.seconds:.3f} s, {peer.megabytes:.0f} MB",
    f"{ratio:.1f}× faster",
    "4× faster, under 50 MB",
    ratio >= 4 and ours.megabytes < 50,
)
