"""The costly work on each variant, which several processes can share."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from exactprob.course.variants.folder import Issued
from exactprob.course.variants.handouts import Handout, handout
from exactprob.course.variants.judge import Judge, answers_of
from exactprob.course.variants.plan import Draw
from exactprob.problem import build_problem, read_problem


@dataclass(frozen=True)
class Tasks:
    """The work that a process does on variants. It has no `judge` where nothing is to be drawn."""

    judge: Judge | None
    folder: Path  # of the original problem
    course: str | None

    def verdict(self, draw: Draw) -> Hashable:
        """A fair draw's answers, or as a str the requirement that it fails."""
        assert self.judge is not None
        judged = "it must differ from the other variants" if draw.is_repeat else self.judge.judged(draw)
        return judged if isinstance(judged, str) else answers_of(judged.questions)

    def new_handout(self, new: tuple[Issued, Draw]) -> Handout:
        file, draw = new
        return handout(file, build_problem(draw.keys, self.folder).worked(), self.course)

    def kept_handout(self, file: Issued) -> Handout:
        return handout(file, read_problem(file.path).worked(), self.course)
