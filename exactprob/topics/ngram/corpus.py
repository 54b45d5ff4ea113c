"""The sentences of a problem as words, and the settings of its model."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from exactprob.core.errors import InputError, quoted, suggestion
from exactprob.core.expr.nodes import Expr
from exactprob.files.text import plain_text
from exactprob.topics.ngram.terms import END, START, Run, words_of
from exactprob.topics.shared.smoothing import AddAlpha
from exactprob.topics.shared.tokens import UNKNOWN, Tokeniser

_MARKS = (START, END, UNKNOWN)


def split(text: str, tokeniser: Tokeniser) -> Run:
    """The words of a text. A mark such as <s> stays whole, however signs are treated."""
    text = plain_text(text)
    if "<" not in text:
        return tuple(map(sys.intern, tokeniser(text)))
    for mark in _MARKS:
        text = text.replace(mark, f" {mark} ")
    return tuple(chain.from_iterable([part] if part in _MARKS else tokeniser(part) for part in text.split()))


def read_sentences(texts: Iterable[str], tokeniser: Tokeniser) -> list[Run]:
    """The sentences without the marks around them. Marks inside a text part it into several."""
    parts = (part for text in texts for part in text.replace(START, END).split(END))
    return [words for part in parts if (words := split(part, tokeniser))]


@dataclass(frozen=True, eq=False)
class Corpus:
    """The problem as it was read. `vocabulary` holds </s>, and `size` is what smoothing takes for |V|.

    `weights` are those of interpolation, highest order first, or none.
    """

    sentences: Sequence[Run]
    test: Sequence[Run] | None
    order: int
    smoothing: AddAlpha
    weights: tuple[Expr, ...]
    vocabulary: dict[str, None]
    size: int

    def known(self, words: Run) -> Run:
        """The words as the model sees them. Raises InputError for one that it has no place for."""
        if all(map(self.vocabulary.__contains__, words)):
            return words
        strangers = [word for word in words if word not in self.vocabulary and word != START]
        if strangers and UNKNOWN in self.vocabulary:
            return tuple(UNKNOWN if word in strangers else word for word in words)
        if strangers and self.size <= len(self.vocabulary):
            raise InputError(
                f"{quoted(strangers[0])} is not in the vocabulary.{suggestion(strangers[0], self.vocabulary)} "
                f'For a word that the corpus lacks, list it or "{UNKNOWN}" in vocabulary, or give a larger size there.'
            )
        return words

    def text(self, asked: Sequence[Expr]) -> Sequence[Run]:
        """What a query is about: the sentences that it names, or else the test file, or else the corpus."""
        return [self.known(words_of(sentence)) for sentence in asked] or self.test or self.sentences
