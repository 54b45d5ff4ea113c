"""300 fair variants of the film problem: their LaTeX beside pdflatex on ten, and their PDFs beside a run for each."""

from __future__ import annotations

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, Cost, best_time, process_cost, report

from exactprob.course.variants.pool import cores

COUNT, TYPESET = 300, 10


def issue(folder: Path, *options: str) -> Cost:
    """Once only: a second run would find the variants and keep them."""
    problem = ROOT / "exactprob/examples/films.toml"
    return process_cost(
        "-m",
        "exactprob",
        "variants",
        problem,
        "-n",
        COUNT,
        "--seed",
        "bench",
        "-o",
        folder,
        *options,
        repeats=1,
    )


def pdflatex(path: Path) -> None:
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", path.name]
    subprocess.run(command, cwd=path.parent, check=True, stdout=subprocess.DEVNULL)


def with_pdf(folder: Path) -> None:
    """The whole command, beside TeX alone on as many cores."""
    ours, documents = issue(folder, "--pdf"), sorted(folder.rglob("*.tex"))
    assert len(documents) == len(list(folder.rglob("*.pdf"))) == 2 * COUNT + 2
    with ThreadPoolExecutor(os.cpu_count()) as workers:
        peer = best_time(lambda: list(workers.map(pdflatex, documents)), 1)
    ratio = ours.seconds / peer
    work, beside = f"The same with --pdf, on {os.cpu_count()} cores", f"a run per document: {peer:.0f} s"
    report(work, f"{ours.seconds:.1f} s", beside, f"{ratio:.2f} × the time", "at most 0.2 ×", ratio <= 0.2)


def in_latex(folder: Path) -> None:
    ours, solutions = issue(folder), sorted((folder / "solutions").glob("*.tex"))
    assert len(solutions) == COUNT
    peer = best_time(lambda: list(map(pdflatex, solutions[:TYPESET])), 2)
    ratio = ours.seconds / peer
    work, beside = (
        f"{COUNT} fair film variants with their LaTeX, on {cores()} cores",
        f"pdflatex on ten: {peer:.1f} s",
    )
    report(work, f"{ours.seconds:.1f} s", beside, f"{ratio:.1f} × the time", "under 1 ×", ratio < 1)
    # GNU time gives the peak of the largest process, so this is an upper bound.
    processes = cores() + (cores() > 1)
    megabytes = processes * ours.megabytes
    memory = f"{processes} processes of at most {ours.megabytes:.0f} MB"
    report("The same, peak memory", memory, "", f"{megabytes:.0f} MB", "under 200 MB", megabytes < 200)


def main() -> None:
    for measure in (in_latex, with_pdf):
        with tempfile.TemporaryDirectory() as name:
            measure(Path(name))


if __name__ == "__main__":
    main()
