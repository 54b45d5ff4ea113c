"""Answers that give a value by a word of the trade: "aperiodic" is the period 1."""

from __future__ import annotations

import re

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.worked import Worked
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask

_OF_A_PROBABILITY = ("impossible|unmöglich", "0")
_LEAD_IN = (
    r"(?:(?:the|this|that|it|there|state(?: \w+(?= is))?|chain|node|event|is|an?|already|it['’]s"
    r"|der|die|das|es|Zustand|Kette|Knoten|ist|ein|gibt) )*"
)
_REASON = r"(?: (?:node|needed))?(?:[.!]?|(?:,| ?\(| )(?: ?(?:since|because|as|da|weil)\b.*)|[,:;] [^\d=]*)"
# The "or" of "in 2 or 3 steps" offers no second answer.
_HEDGE = re.compile(r"\b(?:(?:or|oder)(?! \d+ \w)|but|maybe|aber|vielleicht|split on)\b|\?", re.IGNORECASE)


def plain_answer(text: str, worked: Worked) -> str | None:
    """What the text says, if it is such a word, perhaps with its reason."""
    query, known = worked.query, None
    if isinstance(query, Ask) and query.name in worked.scope.queries:
        known = worked.scope.queries[query.name].answer_in_words
    # Where the key is undefined, "impossible" may be said of the condition.
    elif isinstance(query, Prob) and not isinstance(worked.derivation.answer, Undefined):
        known = _OF_A_PROBABILITY
    if known is None or _HEDGE.search(text):
        return None
    words, meant = known
    return meant if re.fullmatch(f"{_LEAD_IN}(?:{words}){_REASON}", text, re.IGNORECASE) else None
