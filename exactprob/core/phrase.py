"""Words as data, so that one derivation prints in any language and format."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from exactprob.core.expr.nodes import Expr


@dataclass(frozen=True)
class Phrase:
    """A sentence, or part of one, by its id. `render.phrases` says where its wording is."""

    id: str
    arguments: tuple[tuple[str, Words], ...] = ()


@dataclass(frozen=True)
class Prose:
    """The author's own text, in which $…$ is math."""

    text: str


@dataclass(frozen=True)
class YesOrNo:
    """A verdict. It prints as one of two phrases, so that the words cannot differ from the truth value."""

    truth: bool
    yes: Phrase
    no: Phrase

    @property
    def words(self) -> Phrase:
        return self.yes if self.truth else self.no


@dataclass(frozen=True)
class Claim:
    """A result in a table cell or a sentence. It prints as `shown`, which must be the value of `term`.

    `shown` is a number or arithmetic, an equation such as 6/8 = 3/4, a label, a set, or a verdict. It may end
    in a bound, as in 6/5 ≥ 1, which must hold too. Two bounds, as in 0.3 ≤ P(A) < 1, must be the tightest.
    """

    term: Expr
    shown: Expr | int | str | YesOrNo


class Said(str):
    """Plain text that remembers its `words`, so that another format can still typeset them."""

    words: Words


def said_as(text: str, words: Words) -> Said:
    said = Said(text)
    said.words = words
    return said


# A str is a user's text and prints literally. A tuple prints as "a, b and c".
Words: TypeAlias = "str | int | Expr | Phrase | Prose | YesOrNo | Claim | tuple[Words, ...]"


def say(id: str, /, **arguments: Words) -> Phrase:
    """The phrase of that id, such as "laws.chain_rule", with what goes into its gaps."""
    return Phrase(id, tuple(arguments.items()))


def pieces(words: Words | None) -> Iterator[Words]:
    """Everything that is put into the words, however deeply their phrases are nested."""
    if isinstance(words, Phrase):
        for _, argument in words.arguments:
            yield from pieces(argument)
    elif isinstance(words, tuple):
        for member in words:
            yield from pieces(member)
    elif words is not None:
        yield words
