"""What a decision was made for: the question, its key and its points. It holds only while they do.

Review lists store a basis, so the way it is computed cannot change.
"""

from __future__ import annotations

import json
from typing import NamedTuple

from exactprob.core.derivation.worked import Worked
from exactprob.course.digest import digest
from exactprob.problem import ProblemFile
from exactprob.render.formats.solution import answer_json
from exactprob.topics import SECTIONS

_WORDED = ("law", "undefined", "text")  # kinds of answer whose words may change with no change of meaning


class Basis(NamedTuple):
    """Short digests of the three things."""

    question: str
    key: str
    points: str

    def change_from(self, earlier: Basis) -> str:
        """What is no longer as it was, as a clause."""
        if self.key != earlier.key:
            return (
                "the key has changed"
                if self.question == earlier.question
                else "the question and its key have changed"
            )
        return "the question has changed" if self.question != earlier.question else "the points have changed"


def basis_of(problem: ProblemFile, worked: Worked) -> Basis:
    """The wording of a computed question is left out, so that a corrected typing error costs no decision."""
    question, entry = worked.question, problem.keys["questions"][worked.question.id]
    model = {name: problem.keys[name] for name in SECTIONS if name in problem.keys}
    changes = entry.get("with") if isinstance(entry, dict) else None
    asked = [problem.keys.get("title"), model, changes, "".join(question.ask.split()) or question.text]
    answer = answer_json(worked.derivation.answer, worked.notation)
    key = answer.get("decimal") or [kind if kind in _WORDED else answer[kind] for kind in answer]
    parts = (json.dumps(part, sort_keys=True, default=str) for part in (asked, key, question.points))
    return Basis(*(digest(part)[:6] for part in parts))
