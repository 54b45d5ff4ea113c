"""Several problems as one exam: where their files are, and what their questions are called."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path


def question_label(number: int | None, id: str) -> str:
    """2b for question b of problem 2, and 2.1 for its question 1. A problem on its own has no number."""
    if number is None:
        return id
    return f"{number}.{id}" if id[:1].isdigit() else f"{number}{id}"


def numbers_for(count: int) -> Sequence[int | None]:
    return range(1, count + 1) if count > 1 else [None]


def problem_folder(folder: Path, number: int | None) -> Path:
    """Where the variants of one problem are kept."""
    return folder if number is None else folder / f"problem-{number}"


def problem_folders(folder: Path) -> list[Path]:
    """The folders of an exam's problems, in order. Empty if it holds no exam."""
    found = (re.fullmatch(r"problem-([1-9][0-9]{0,2})", path.parent.name) for path in folder.glob("*/*.toml"))
    last = max((int(name[1]) for name in found if name), default=0)
    return [problem_folder(folder, number) for number in range(1, last + 1)]


def problems_in(sources: Sequence[Path]) -> list[Path]:
    """A file or a folder of variants for each problem. An exam's folder stands for all of its problems."""
    return [problem for source in sources for problem in problem_folders(source) or [source]]
