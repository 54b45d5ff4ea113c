"""Timing beside a peer, in one run. Each benchmark script prints rows of a Markdown table."""

from __future__ import annotations

import compileall
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    """The least wall-clock time of several calls. `work` must build its model anew, so that no cache helps."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process_cost(*arguments: object, repeats: int = 3) -> Cost:
    """The least time and the peak memory of `python ARGUMENTS`, with exactprob's bytecode compiled.

    GNU time measures the memory: a child's own figure would start from this process's size.
    """
    compileall.compile_dir(ROOT / "exactprob", quiet=1)
    with tempfile.NamedTemporaryFile("r") as peak:
        command = ["time", "-f", "%M", "-o", peak.name, sys.executable, *map(str, arguments)]
        seconds = best_time(
            lambda: subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL), repeats
        )
        return Cost(seconds, int(peak.read().split()[-1]) / 1024)


def report(work: str, ours: str, peer: str, result: str, target: str, met: bool) -> None:
    print(f"| {work} | {ours} | {peer} | {result} | {target} | {'met' if met else 'missed'} |", flush=True)
