"""What many tests need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import exactprob
from exactprob.documents import document_source
from exactprob.files.toml import parse_toml
from exactprob.problem import build_problem
from exactprob.render.layout.sheet import Sheet

ROOT = Path(__file__).parent.parent
quick = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def needs(program):
    """Skip where a program is missing, but never in CI."""
    missing = shutil.which(program) is None and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{program} is not on PATH")


def solved(text):
    """The verified solutions of a problem, by question id."""
    solutions = exactprob.loads(text).solve()
    assert all(solution.verify() for solution in solutions.values())
    return solutions


def printed(text, part="solutions", form="text"):
    """A problem's text, solved and printed as a sheet."""
    return document_source(Sheet([build_problem(parse_toml(text), Path()).worked()], part), form)


def lines(solution):
    """The lines of a derivation, without the padding that aligns them."""
    return [" ".join(line.split()) for line in str(solution).splitlines() if line.strip()]


def run(*arguments, cwd=None, env=None):
    """The command line, in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "exactprob", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8", **(env or {})},
        capture_output=True,
        encoding="utf-8",
    )
