"""The practice site in chromium: a verdict beside native Python, and what a first and a second visit download."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import ROOT, report

from exactprob.course.practice import in_browser

sys.path.insert(0, str(ROOT / "tests"))
from browsing import Server, Student, chromium  # noqa: E402

# Each holds a number that changes from one try to the next, since the marker remembers its answers.
ANSWERS = {
    "exactprob/examples/films.toml": ("b", "(5/11 * 3/7 * 1/8) / (5/11 * 3/7 * 1/8 + {n}/211) = 0.{n}"),
    "worked_examples/screening_test.toml": (
        "b",
        "P(D | T) = P(T | D) P(D) / P(T)\n= 0.9 * 0.02 / 0.0{n} = 0.{n}",
    ),
    "worked_examples/random_variables.toml": ("a", "1 - exp(-{n}/50) = 0.{n}"),
}
TRIES = range(101, 161)
# Timed by the page, so the way to the worker and back counts too.
TIMED = """async ([key, id, texts]) => {
  const times = [];
  for (const text of texts) {
    const started = performance.now();
    await marker.mark(() => ({ key, id, answers: { [id]: text } }));
    times.push(performance.now() - started);
  }
  return times;
}"""


def native_milliseconds(key: Path, id: str, text: str) -> float:
    started = time.perf_counter()
    in_browser.respond(str(key), json.dumps({"id": id, "answers": {id: text}}))
    return 1000 * (time.perf_counter() - started)


def visit(browser: object, file: str, folder: Path) -> None:
    command = [sys.executable, "-m", "exactprob", "practice", file, "-o", folder]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    (id, pattern), name, started = ANSWERS[file], Path(file).stem, time.perf_counter()
    texts = [pattern.format(n=n) for n in TRIES]
    with Server(folder) as server, Student(browser, server.url) as student:
        student.answers(id, "0.5")
        waited, key = time.perf_counter() - started, student.page.evaluate("settings.problems[0][0].key")
        ours = statistics.median(student.page.evaluate(TIMED, [key, id, texts]))
        native = statistics.median(native_milliseconds(folder / key, id, text) for text in texts)
        ratio = ours / native
        times = f"{ours:.1f} ms", f"native: {native:.1f} ms", f"{ratio:.1f} × the time"
        report(f"A verdict on working, {name}", *times, "at most 5 ×", ratio <= 5)

        megabytes = sum(path.stat().st_size for path in server.sent) / 1e6
        has_sympy = any("sympy" in path.name for path in server.sent)
        work = f"First visit, {'with' if has_sympy else 'without'} sympy"
        target = "" if has_sympy else "at most 16 MB"
        report(
            work,
            f"{waited:.1f} s to a verdict",
            "",
            f"{megabytes:.1f} MB",
            target,
            has_sympy or megabytes <= 16,
        )

        server.sent.clear()
        student.page.reload()
        student.answers(id, "0.25")
        report("Second visit", "", "", f"{len(server.sent)} files", "none", not server.sent)


def main() -> None:
    with chromium() as browser:
        for file in ANSWERS:
            with tempfile.TemporaryDirectory() as folder:
                visit(browser, file, Path(folder))


if __name__ == "__main__":
    main()
