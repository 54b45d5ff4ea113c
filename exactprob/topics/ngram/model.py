"""The keys of [ngram]."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from exactprob.core import settings
from exactprob.core.errors import InputError, located
from exactprob.core.exact.rounding import readable_text
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import Expr, as_written, total
from exactprob.files.text import FilePath, read_text
from exactprob.topics.ngram.corpus import Corpus, read_sentences, split
from exactprob.topics.ngram.terms import END, Run
from exactprob.topics.ngram.topic import NGramTopic
from exactprob.topics.shared.model import Events, Model, Symbols, read_symbols
from exactprob.topics.shared.smoothing import AddAlpha, read_amount
from exactprob.topics.shared.tokens import Tokeniser, read_tokeniser

HIGHEST_ORDER = 5
LARGEST_VOCABULARY = 10**12


class NGram(Model):
    """A language model in which each word depends on the `order` − 1 words before it."""

    def __init__(
        self,
        *,
        sentences: Sequence[str] | str | None = None,
        file: FilePath | None = None,
        test: FilePath | None = None,
        encoding: str | None = None,
        order: int = 2,
        smoothing: object = 0,
        vocabulary: Sequence[str] | int | None = None,
        interpolation: Sequence[object] | None = None,
        lowercase: bool = False,
        punctuation: str = "keep",
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if (sentences is None) == (file is None):
            raise InputError('the corpus comes from one place. Write sentences = ["…", "…"] or file = "…".')
        tokeniser = read_tokeniser(lowercase, punctuation)
        texts = settings.texts("sentences", sentences) if file is None else [read_text(file, encoding)]
        read = _sentences(texts, tokeniser, "the corpus")
        order = settings.whole("order", order, 1, HIGHEST_ORDER)
        corpus = Corpus(
            read,
            None,
            order,
            AddAlpha(read_amount("smoothing", smoothing, read_symbols(symbols))),
            () if interpolation is None else _weights(interpolation, order),
            *_vocabulary(vocabulary, read, tokeniser),
        )
        if test is not None:
            with located("test"):
                held_out = _sentences([read_text(test, encoding)], tokeniser, "the file")
                corpus = replace(corpus, test=list(map(corpus.known, held_out)))
        super().__init__(NGramTopic(corpus, tokeniser), symbols, events)


def _sentences(texts: Sequence[str], tokeniser: Tokeniser, what: str) -> list[Run]:
    found = read_sentences((line for text in texts for line in text.splitlines()), tokeniser)
    if not found:
        raise InputError(f"{what} has no words. Give at least one sentence.")
    return found


def _weights(value: object, order: int) -> tuple[Expr, ...]:
    texts = settings.texts("interpolation", value)
    if len(texts) != order or order == 1:
        raise InputError(
            f"interpolation needs one weight for each order from {order} down to 1, and at least two. "
            "Write it like interpolation = [0.7, 0.3] for bigrams."
        )
    for text in texts:
        settings.amount("interpolation", text)
    weights = tuple(map(as_written, texts))
    if (whole := as_fraction(total(weights))) != 1:
        raise InputError(
            f"the weights of interpolation add up to {readable_text(whole)}, not 1. Correct them."
        )
    return weights


def _vocabulary(value: object, sentences: list[Run], tokeniser: Tokeniser) -> tuple[dict[str, None], int]:
    """The words that the model knows, and |V|. A list adds to the words of the corpus."""
    words = dict.fromkeys(chain.from_iterable(sentences))
    if value is not None and not isinstance(value, list | tuple | set):
        return words | {END: None}, settings.whole("vocabulary", value, len(words), LARGEST_VOCABULARY)
    listed = (word for text in settings.texts("vocabulary", value) for word in split(text, tokeniser))
    words |= dict.fromkeys((*listed, END))
    return words, len(words)
