"""Words as data. The wording of each id lives in `render.phrases`, in every language."""

from __future__ import annotations

from typing import TypeAlias

from exactprob.core.expr import Expr
from exactprob.core.record import record


@record
class Phrase:
    id: str
    arguments: tuple[tuple[str, Words], ...] = ()


@record
class Prose:
    """The author's own text, in which $…$ is math."""

    text: str


# A str is a user's text and prints literally. A tuple prints as "a, b and c".
Words: TypeAlias = "str | int | Expr | Phrase | Prose | tuple[Words, ...]"


def say(id: str, /, **arguments: Words) -> Phrase:
    """`say("laws.chain_rule")` names the entry "chain_rule" of `render/phrases/laws.py`."""
    return Phrase(id, tuple(arguments.items()))
