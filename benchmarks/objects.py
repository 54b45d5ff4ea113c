"""A query on objects beside the same query as text. Building the objects is counted."""

import subprocess
import sys
from functools import partial

from harness import best_time, report

import exactprob as ep

cards = ep.Draw(items="deck32", times=2, replace=False)
dice = ep.Draw(items="d6", times=10)
hair = ep.Table(crosstab="W/H brown red\nearly 20 10\nlate 30 5")
QUERIES = [
    (
        cards,
        "P(suit[1] = ♥ and suit[2] = ♥)",
        lambda: ep.P((cards["suit"][1] == "♥") & (cards["suit"][2] == "♥")),
    ),
    (dice, "P(count(pips = 6) >= 2)", lambda: ep.P((dice["pips"] == 6).count() >= 2)),
    (hair, "P(W = late | H = brown)", lambda: ep.P(hair["W"] == "late", given=hair["H"] == "brown")),
]

for model, text, ask in QUERIES:
    assert str(ask()) == str(model.solve(text))
    # In turns, so that a slow spell of the machine hits both.
    turns = [(best_time(ask, 20), best_time(partial(model.solve, text), 20)) for _ in range(50)]
    ours, as_text = map(min, zip(*turns, strict=True))
    ratio = ours / as_text
    work = text.replace("|", "given")
    report(
        work,
        f"{ours * 1e6:.0f} µs",
        f"as text: {as_text * 1e6:.0f} µs",
        f"{ratio:.2f}× the time",
        "1×",
        ratio <= 1,
    )

LOADED = "import sys, exactprob; print(*{'sympy', 'numpy'} & set(sys.modules))"
heavy = subprocess.run(
    [sys.executable, "-c", LOADED], capture_output=True, text=True, check=True
).stdout.strip()
report("import exactprob", heavy or "neither", "", "", "loads neither sympy nor numpy", not heavy)
