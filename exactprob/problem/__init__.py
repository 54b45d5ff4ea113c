"""Problem files: reading one, and working its questions."""

from __future__ import annotations

from pathlib import Path

from exactprob.files.text import FilePath
from exactprob.files.toml import parse_toml
from exactprob.problem.file import ProblemFile
from exactprob.problem.reading import FORMAT, build_problem, read_problem
from exactprob.problem.sections import PATH_KEYS
from exactprob.solution import Solution

__all__ = ["FORMAT", "PATH_KEYS", "Problem", "ProblemFile", "build_problem", "load", "loads", "read_problem"]


class Problem:
    """A problem file, read and checked. Get one from `load` or `loads`."""

    def __init__(self, file: ProblemFile) -> None:
        self._file = file

    def solve(self) -> dict[str, Solution]:
        """The solution of each question by its id, in file order."""
        solved = self._file.work_all(self._file.questions, verified=False)
        return {worked.question.id: Solution(worked) for worked in solved}


def load(path: FilePath) -> Problem:
    """Read a problem file. Paths in it are relative to the file."""
    return Problem(read_problem(path))


def loads(text: str) -> Problem:
    """Read a problem from TOML text. Paths in it are relative to the working directory."""
    return Problem(build_problem(parse_toml(text), Path()))
