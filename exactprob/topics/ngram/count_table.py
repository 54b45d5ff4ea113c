"""The table of counts: a row for each history, and a column for each word that may follow it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from exactprob.core.derivation.answers import Matrix
from exactprob.core.derivation.blocks import Grid
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.nodes import Ask
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.ngram.terms import END, START, Run, count, words_of
from exactprob.topics.ngram.world import LanguageModel
from exactprob.topics.shared.topic import ROWS_SHOWN

if TYPE_CHECKING:
    from exactprob.topics.ngram.topic import NGramTopic

WORDS_TABULATED = 16


def count_table(topic: NGramTopic, query: Ask, method: str | None) -> Derivation:
    """With words as arguments, only the n-grams that are made of them."""
    model, chosen = topic.world, [words_of(arg)[0] for arg in query.args]
    words = [word for word in chosen or topic.corpus.vocabulary if word != START]
    header: tuple[Words, ...]
    rows: dict[str, list[Run]]
    if model.order == 1:
        _require_a_page(len(words), 1)
        header, columns = (say("ngram.word"), say("common.count")), ["count"]
        rows = {word: [(word,)] for word in words}
    else:
        histories = _histories(model, chosen)
        _require_a_page(len(histories), len(words))
        header, columns = (say("ngram.corner"), *words), words
        rows = {" ".join(history): [(*history, word) for word in words] for history in histories}
    counts, _ = model.counts.of_length(model.order)
    shown: list[tuple[Words, ...]] = []
    values: list[tuple[str | Fraction, ...]] = [("", *columns)]
    for name, grams in rows.items():
        shown.append((name, *(Claim(count(gram), counts[gram]) for gram in grams)))
        values.append((name, *(Fraction(counts[gram]) for gram in grams)))
    return Derivation((Grid(header, tuple(shown)),), model, Matrix(tuple(values)))


def _histories(model: LanguageModel, chosen: Sequence[str]) -> list[Run]:
    if chosen and model.order == 2:
        return [(word,) for word in chosen if word != END]
    _, seen = model.counts.of_length(model.order)
    return [history for history in seen if not chosen or set(history) <= set(chosen)]


def _require_a_page(rows: int, columns: int) -> None:
    if not (0 < rows <= ROWS_SHOWN and 0 < columns <= WORDS_TABULATED):
        raise InputError(
            f"a table of counts has 1 to {ROWS_SHOWN} rows and 1 to {WORDS_TABULATED} columns. "
            'Name the words that it is to show, as in counts("we", "like", "tea").'
        )
