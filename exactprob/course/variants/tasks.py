"""The costly work on each variant, which several processes can share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from exactprob.core.derivation.worked import WorkedProblem
from exactprob.course.variants.folder import Issued
from exactprob.course.variants.handouts import Cover, Handout, handout
from exactprob.course.variants.judge import Answers, Judge, answers_of, warnings_held
from exactprob.course.variants.plan import Draw
from exactprob.problem import build_problem, read_problem

_REMEMBERED = 32  # versions that several students may share


class Variant(NamedTuple):
    """A file of the folder. A new one has its `draw`, whose paths start from the `origin`."""

    file: Issued
    draw: Draw | None = None
    origin: Path = Path()


@dataclass(frozen=True)
class Tasks:
    """The work that a process does on variants. A problem has no judge where nothing is to be drawn."""

    judges: Sequence[Judge | None]
    cover: Cover
    _worked: dict[tuple[Path, str], WorkedProblem] = field(default_factory=dict)

    def verdict(self, task: tuple[int, Draw]) -> Answers | str:
        """A fair draw's answers, or the requirement that it fails."""
        judge, draw = self.judges[task[0]], task[1]
        assert judge is not None
        judged = "it must differ from the other variants" if draw.is_repeat else judge.judged(draw)
        return judged if isinstance(judged, str) else answers_of(judged.questions)

    def handout(self, paper: Sequence[Variant]) -> Handout:
        """The pages of one student, who has a variant of each problem."""
        return handout(paper[0].file, list(map(self._solved, paper)), self.cover)

    def _solved(self, variant: Variant) -> WorkedProblem:
        file, draw, origin = variant
        name = file.path.parent, file.content
        if (solved := self._worked.pop(name, None)) is None:
            with warnings_held():
                solved = (build_problem(draw.keys, origin) if draw else read_problem(file.path)).worked()
        self._worked[name] = solved
        if len(self._worked) > _REMEMBERED:
            del self._worked[next(iter(self._worked))]
        return solved
