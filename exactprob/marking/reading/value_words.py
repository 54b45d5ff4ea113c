"""Answers that give a value by a word of the trade: "aperiodic" is the period 1."""

from __future__ import annotations

import re

from exactprob.core.derivation.answers import Answer, Undefined
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr

# For each query: the words, and the plain answer that they stand for.
_WORDS = {
    "P": ("impossible|unmöglich", "0"),
    "period": ("aperiodic|aperiodisch", "1"),
    "viterbi": ("impossible|unmöglich|none|no (?:such |possible )?(?:path|sequence)|kein Pfad", "undefined"),
    "best_split": (
        "leaf|pure|none|no (?:further )?(?:split|attribute|test)|Blatt|rein|keine?s|keine Aufteilung",
        "undefined",
    ),
}
_LEAD_IN = (
    r"(?:(?:the|this|that|it|there|state(?: \w+(?= is))?|chain|node|event|is|an?|already|it['’]s"
    r"|der|die|das|es|Zustand|Kette|Knoten|ist|ein|gibt) )*"
)
_REASON = r"(?: (?:node|needed))?(?:[.!]?|(?:[,:;]| \(| (?:since|because|as|da|weil)\b).*)"
_HEDGE = re.compile(
    r"\b(?:(?:or|oder)(?! \d+ \w)|but|maybe|aber|vielleicht|period\w*|split on)\b|\?", re.IGNORECASE
)


def plain_answer(text: str, query: Expr, key: Answer) -> str | None:
    """What the text says, if it is such a word, perhaps with its reason."""
    name = "P" if isinstance(query, Prob) else query.name if isinstance(query, Ask) else ""
    if name not in _WORDS or _HEDGE.search(text):
        return None
    words, meant = _WORDS[name]
    if meant == "0" and isinstance(key, Undefined):
        return None  # it may be said of the condition
    return meant if re.fullmatch(f"{_LEAD_IN}(?:{words}){_REASON}", text, re.IGNORECASE) else None
