"""300 fair variants of the film problem, with their LaTeX, beside pdflatex on ten of their solutions."""

from __future__ import annotations

import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, best_time, process_cost, report

from exactprob.course.variants.pool import cores

COUNT, TYPESET = 300, 10


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        problem = ROOT / "exactprob/examples/films.toml"
        # Once only: a second run would find the variants and keep them.
        ours = process_cost(
            "-m", "exactprob", "variants", problem, "-n", COUNT, "--seed", "bench", "-o", folder, repeats=1
        )
        solutions = sorted((folder / "solutions").glob("*.tex"))
        assert len(solutions) == COUNT

        def typeset() -> None:
            for path in solutions[:TYPESET]:
                command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", path.name]
                subprocess.run(command, cwd=path.parent, check=True, stdout=subprocess.DEVNULL)

        peer = best_time(typeset, 2)
    work = f"{COUNT} fair variants of the film problem, with sheets, solutions and key in LaTeX"
    ratio = ours.seconds / peer
    report(
        work,
        f"{ours.seconds:.1f} s",
        f"pdflatex on ten: {peer:.1f} s",
        f"{ratio:.1f} × the time",
        "under 1 ×",
        ratio < 1,
    )
    # GNU time gives the peak of the largest process, so this is an upper bound.
    processes = cores() + (cores() > 1)
    megabytes = processes * ours.megabytes
    memory = f"{processes} processes of at most {ours.megabytes:.0f} MB"
    report("The same, peak memory", memory, "", f"{megabytes:.0f} MB", "under 200 MB", megabytes < 200)


if __name__ == "__main__":
    main()
