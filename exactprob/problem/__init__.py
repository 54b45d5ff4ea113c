"""Problem files: reading one, and working its questions."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast, get_args

from exactprob.core import settings
from exactprob.core.errors import listed, quoted
from exactprob.files.text import FilePath, as_path
from exactprob.files.toml import parse_toml
from exactprob.problem.file import ProblemFile
from exactprob.problem.reading import FORMAT, build_problem, read_problem
from exactprob.problem.sections import PATH_KEYS
from exactprob.solution import Solution

if TYPE_CHECKING:
    from exactprob.render.layout.sheet import Sheet

__all__ = ["FORMAT", "PATH_KEYS", "Problem", "ProblemFile", "build_problem", "load", "loads", "read_problem"]


class Problem:
    """A problem file, read and checked. Get one from `load` or `loads`."""

    def __init__(self, file: ProblemFile) -> None:
        self._file = file

    def solve(self) -> dict[str, Solution]:
        """The solution of each question by its id, in file order."""
        solved = self._file.work_all(self._file.questions, verified=False)
        return {worked.question.id: Solution(worked) for worked in solved}

    def with_notation(self, **keys: object) -> Problem:
        """The same problem, with these keys of [notation], such as language="de"."""
        notation = self._file.notation.changed(keys)
        digits = max(notation.digits, self._file.marking.digits)
        return Problem(replace(self._file, notation=replace(notation, digits=digits)))

    def save(self, path: FilePath, to: str | None = None, show: str = "solutions") -> None:
        """Solve, verify and write the problem. `to` and `show` are as on the command line."""
        from exactprob.documents import save

        save(self._sheet(show), as_path(path), to, self._file.inputs)

    def _sheet(self, show: str) -> Sheet:
        from exactprob.render.layout.sheet import Part, Sheet

        return Sheet([self._file.worked()], cast(Part, settings.choice("part", show, get_args(Part))))

    def __repr__(self) -> str:
        name, ids = (
            self._file.title or self._file.name,
            listed(question.id for question in self._file.questions),
        )
        front = f"Problem {quoted(name)}" if name else "Problem"
        return f"<{front} with the questions {ids}>" if ids else f"<{front}>"

    def _repr_html_(self) -> str | None:
        from exactprob.render.formats.html import HtmlWriter
        from exactprob.render.layout.writer import written

        return written(self._sheet("solutions"), HtmlWriter) if self._file.questions else None


def load(path: FilePath) -> Problem:
    """Read a problem file. Paths in it are relative to the file."""
    return Problem(read_problem(path))


def loads(text: str) -> Problem:
    """Read a problem from TOML text. Paths in it are relative to the working directory."""
    return Problem(build_problem(parse_toml(settings.text("the problem", text)), Path()))
