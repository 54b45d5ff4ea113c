"""From saving a problem to its new HTML under `solve --watch`, beside a fresh `solve`. Needs Linux."""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import ROOT, process_cost, report

SAVES = 100


def megabytes(process: subprocess.Popen) -> float:
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def wait_for_output(process: subprocess.Popen) -> None:
    next(line for line in process.stderr if " wrote " in line)


with tempfile.TemporaryDirectory() as folder:
    problem, page = Path(folder, "films.toml"), Path(folder, "films.html")
    shutil.copy(ROOT / "exactprob/examples/films.toml", problem)
    text = problem.read_text("utf-8")
    solve = ("-m", "exactprob", "solve", problem, "-o")
    waits, fresh, memory = [], [], []
    command = [sys.executable, *solve, page, "--watch"]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            wait_for_output(watcher)
            for save in range(SAVES):
                start = time.perf_counter()
                # Other numbers each time, so that no cache holds the answer.
                problem.write_text(text.replace("smoothing = 1", f"smoothing = {save + 2}"), "utf-8")
                wait_for_output(watcher)
                waits.append(time.perf_counter() - start)
                memory.append(megabytes(watcher))
                if save % 10 == 0:  # in turns, so that a slow spell of the machine hits both
                    fresh.append(process_cost(*solve, Path(folder, "fresh.html"), repeats=1).seconds)
                    assert page.read_bytes() == Path(folder, "fresh.html").read_bytes()
        finally:
            watcher.terminate()

ours, peer = statistics.median(waits), statistics.median(fresh)
report(
    "From a save to the new HTML, median",
    f"{ours * 1000:.0f} ms",
    f"a fresh solve: {peer * 1000:.0f} ms",
    f"{ours / peer:.2f}× the time",
    "0.5×",
    ours <= peer / 2,
)
growth = memory[-1] / memory[9]
report(
    f"Memory after {SAVES} saves",
    f"{memory[-1]:.1f} MB",
    f"after 10: {memory[9]:.1f} MB",
    f"{growth:.2f}×",
    "flat, within 1.05×",
    growth <= 1.05,
)
