"""What verification adds to the whole-process time of each worked example."""

from pathlib import Path

from harness import process_cost, report

SOLVE = """
import sys
from exactprob.core.verification import verify

if sys.argv[2] == "unverified":  # before any other module has imported these
    verify.verify = verify.verify_blocks = lambda *_: ()

from exactprob.documents import document_source
from exactprob.problem import read_problem
from exactprob.render.layout.sheet import Sheet

document_source(Sheet([read_problem(sys.argv[1]).worked()]), "text")
"""

ratios = {}
for path in sorted(Path("worked_examples").glob("*.toml")):
    verified, bare = (process_cost("-c", SOLVE, path, how, repeats=2) for how in ("verified", "unverified"))
    ratios[path.stem] = verified.seconds / bare.seconds
worst = max(ratios, key=ratios.get)
report(
    f"Verify each of {len(ratios)} worked examples, whole process",
    f"at worst {worst}",
    "the same without verification",
    f"{ratios[worst]:.2f}× the time",
    "at most 2×",
    ratios[worst] <= 2,
)
