"""Which question an answer in a download belongs to, by the question text beside it.

A platform may sort or shuffle the questions, so their order says nothing. An exported question starts a line
with its label, such as "2b)", which Moodle gives back in capitals.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from exactprob.course.people import folded

_HEADING = re.compile(r"(?:^[ \t]*|[.?!:] *)(?=([^\s()\\][^\n()\\]{0,60})\)(?:\s|$))", re.MULTILINE)
NO_ANSWER = ("", "-", "'-")
_SHORTEST_WORDING = 12  # letters; less may stand in any question
_TITLE, _LABEL, _OWN = 4, 2, 1  # how much each kind of evidence counts


class Asked(NamedTuple):
    """A question of the exam, with the title of its problem and the author's words for it."""

    label: str
    id: str
    title: str
    text: str


class Shown(NamedTuple):
    """One question of a quiz as a student saw it, with their answer to each of its parts."""

    text: str
    answers: tuple[str, ...]


Place = tuple[int, int]  # of a shown question, and of a part in it


def matched(shown: Sequence[Shown], asked: Sequence[Asked]) -> dict[str, Place]:
    """The place of each question that just one answer fits, by its label."""
    claims: dict[str, list[tuple[int, Place]]] = {}
    for number, (text, answers) in enumerate(shown):
        for label, weight, part in _claims(
            text, len(answers), len(answers) == 1 and answers[0] in NO_ANSWER, tuple(asked)
        ):
            claims.setdefault(label, []).append((weight, (number, part)))
    best = {label: max(own) for label, own in claims.items() if [w for w, _ in own].count(max(own)[0]) == 1}
    return {
        label: place
        for label, (weight, place) in best.items()
        if shown[place[0]].answers[place[1]] in NO_ANSWER
        or all(other == label or at != place or rival < weight for other, (rival, at) in best.items())
    }


@lru_cache(maxsize=4096)
def _claims(text: str, parts: int, is_blank: bool, asked: tuple[Asked, ...]) -> list[tuple[str, int, int]]:
    """The questions that this text may ask: each one's label, the weight of the evidence, and its part."""
    ids = {question.id.casefold() for question in asked}
    found = (heading.casefold() for heading in _HEADING.findall(text))
    headings = [heading for heading in found if heading in ids or _unnumbered(heading) in ids]
    title = folded(text.partition("\n")[0])
    if not headings and parts == 1:
        worded = (
            q for q in asked if len(folded(q.text)) >= _SHORTEST_WORDING and folded(q.text) in folded(text)
        )
        return [(question.label, len(question.text), 0) for question in worded]
    claims = []
    # The author's own text may list a) and b) too, but the question's heading comes last. A cloze question
    # without an answer does not show how many parts it has.
    own = headings[-parts:] if len(headings) >= parts else []
    candidates = [(heading, part, _OWN) for part, heading in enumerate(own)]
    candidates += [(heading, 0, 0) for heading in headings if is_blank and heading not in own]
    for heading, part, weight in candidates:
        for question in asked:
            has_title = bool(title) and title == folded(question.title)
            has_label = heading == question.label.casefold()
            if has_label or (has_title and question.id.casefold() in (heading, _unnumbered(heading))):
                claims.append((question.label, weight + _TITLE * has_title + _LABEL * has_label, part))
    return claims


def _unnumbered(heading: str) -> str:
    return re.sub(r"^[0-9]+\.?", "", heading)
