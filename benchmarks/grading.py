"""Grading 100,000 answers beside 10,000, as whole commands that write all their files."""

from __future__ import annotations

import csv
import tempfile
from pathlib import Path
from random import Random

from harness import ROOT, Cost, process_cost, report

QUESTIONS = """
d = "P(Type = Comedy | Liked = No)"
e = "score(Liked = No | Type = Comedy, Length = Long)"
"""
USUAL = {
    "a": ["1/8", "0.125", "12,5 %", "0", "(0 + 1)/(5 + 3) = 1/8", "1/7", ""],
    "b": ["75/187", "0.401", "0.40", "15/448", "0.6", "(15/448)/(15/448 + 1/20) = 0.401", "20-Mar"],
    "c": ["No", "no", "Yes", "NO.", "-"],
    "d": ["2/5", "0.4", "40%", "1/3", "0.33"],
    "e": ["1/20", "0.05", "2/5 * 2/6 * 3/8 = 0.05", "1/24", "0.6"],
}


def answer(question: str, random: Random) -> str:
    """One answer in five is a number that hardly anyone else typed, so that no cache can serve it."""
    if question == "c" or random.randrange(5):
        return random.choice(USUAL[question])
    top = random.randrange(1, 10_000)
    return random.choice([f"0.{top:05}", f"{top}/{top + random.randrange(1, 10_000)}"])


def cost(folder: Path, answers: int, repeats: int) -> Cost:
    random = Random(answers)
    rows = ([f"s{n:06}", *(answer(id, random) for id in USUAL)] for n in range(answers // len(USUAL)))
    with (folder / "answers.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["student", *USUAL], *rows])
    files = folder / "films.toml", folder / "answers.csv", "-o", folder / f"marks{answers}.csv"
    return process_cost("-m", "exactprob", "grade", *files, repeats=repeats)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        films = (ROOT / "exactprob/examples/films.toml").read_text("utf-8")
        (folder / "films.toml").write_text(films + QUESTIONS, "utf-8")
        small, large = cost(folder, 10_000, 2), cost(folder, 100_000, 1)
    ratio = large.seconds / small.seconds
    peer = f"10,000 answers: {small.seconds:.1f} s"
    report(
        "Grading 100,000 answers",
        f"{large.seconds:.1f} s",
        peer,
        f"{ratio:.1f} × the time",
        "at most 12 ×",
        ratio <= 12,
    )
    memory = f"{large.megabytes:.0f} MB"
    report(
        "The same, peak memory",
        memory,
        f"{small.megabytes:.0f} MB",
        memory,
        "under 300 MB",
        large.megabytes < 300,
    )


if __name__ == "__main__":
    main()
