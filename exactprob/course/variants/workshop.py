"""The costly work on each variant, which several processes can share."""

from __future__ import annotations

from collections.abc import Hashable

from exactprob.core.verification.verify import verify
from exactprob.course.variants.folder import Issued
from exactprob.course.variants.handouts import Handout, handout
from exactprob.course.variants.judge import Judge, Variant, answers_of
from exactprob.course.variants.plan import Draw
from exactprob.problem import read_problem


class Workshop:
    """There is no `judge` where nothing is to be drawn."""

    def __init__(self, judge: Judge | None, course: str | None) -> None:
        self.judge, self.course = judge, course
        self._fair: dict[str, Variant] = {}

    def verdict(self, draw: Draw) -> Hashable:
        """A fair draw's answers, or as a str the requirement that it fails."""
        assert self.judge is not None
        judged = "it must differ from the other variants" if draw.is_repeat else self.judge.judged(draw)
        if isinstance(judged, str):
            return judged
        self._fair[draw.code] = judged
        return answers_of(judged.questions)

    def new_handout(self, file: Issued) -> Handout:
        """For a draw that this workshop found fair."""
        variant = self._fair.pop(file.record["code"])
        for worked in variant.questions:
            verify(worked.query, worked.derivation)
        return handout(file, variant.problem.assembled(variant.questions), self.course)

    def kept_handout(self, file: Issued) -> Handout:
        return handout(file, read_problem(file.path).worked(), self.course)
