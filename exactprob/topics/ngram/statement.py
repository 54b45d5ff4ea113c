"""What a student is given: the corpus and the model. And the vocabulary, which a solution starts from."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from itertools import chain

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.expr.nodes import number, relation
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.ngram.corpus import Corpus
from exactprob.topics.ngram.terms import END, SIZE, START, Run
from exactprob.topics.shared.tokens import UNKNOWN
from exactprob.topics.shared.topic import ROWS_SHOWN

_WORDS_LISTED = 30
_WIDEST_ROW = 85  # characters


def statement(corpus: Corpus) -> tuple[Block, ...]:
    blocks = [_shown(corpus.sentences, "corpus")]
    if corpus.test:
        blocks.append(_shown(corpus.test, "test"))
    return (*blocks, Note(_model(corpus), once=True))


def _shown(sentences: Sequence[Run], role: str) -> Block:
    in_full = partial(_every_sentence, sentences, role)
    if len(sentences) <= ROWS_SHOWN:
        return in_full()[0]
    words = say(f"ngram.{role}_not_shown", sentences=len(sentences), words=sum(map(len, sentences)))
    return Note(words, once=True, in_full=in_full)


def _every_sentence(sentences: Sequence[Run], role: str) -> tuple[Block]:
    """A sentence to a row, or running text where a row would be wider than the page."""
    lines, title = [" ".join((START, *words, END)) for words in sentences], say(f"ngram.{role}")
    if max(map(len, lines)) > _WIDEST_ROW:
        return (Note(say("ngram.running_text", title=title, text=" ".join(lines)), once=True),)
    return (Grid((title,), tuple((line,) for line in lines), once=True),)


def model_name(order: int) -> Phrase:
    return say(f"ngram.order_{order}") if order <= 3 else say("ngram.order_n", order=order)


def _model(corpus: Corpus) -> Words:
    name, is_smoothed = model_name(corpus.order), not corpus.smoothing.is_off
    sentences = [
        say("ngram.smoothed" if is_smoothed else "ngram.unsmoothed", model=name, alpha=corpus.smoothing.alpha)
    ]
    if corpus.order > 2:
        sentences.append(say("ngram.padded", count=corpus.order - 1))
    if corpus.weights:
        orders = map(model_name, range(corpus.order, 0, -1))
        weights = (
            say("ngram.weight", weight=w, model=m) for w, m in zip(corpus.weights, orders, strict=True)
        )
        sentences.append(say("ngram.interpolated", weights=tuple(weights)))
    if is_smoothed and corpus.size != len(corpus.vocabulary):
        sentences.append(say("ngram.size_given", size=corpus.size))
    elif is_smoothed:
        sentences.append(say("ngram.vocabulary_is", others=(say("ngram.own_words"), *_added_words(corpus))))
    if UNKNOWN in corpus.vocabulary:
        sentences.append(say("ngram.unknown_words", mark=UNKNOWN))
    return reduce(lambda first, second: say("common.sentences", first=first, second=second), sentences)


def _added_words(corpus: Corpus) -> list[Words]:
    seen = set(chain.from_iterable(corpus.sentences))
    added = [word for word in corpus.vocabulary if word not in seen]
    return (
        [*added] if len(added) <= _WORDS_LISTED else [say("ngram.further_words", count=len(added) - 1), END]
    )


def background(corpus: Corpus) -> tuple[Block, ...]:
    """The vocabulary and its size, where smoothing needs them and they are not given."""
    if corpus.smoothing.is_off or corpus.size != len(corpus.vocabulary):
        return ()
    size = Claim(SIZE, relation(SIZE, "=", number(corpus.size)))
    if corpus.size > _WORDS_LISTED:
        return (Note(say("ngram.vocabulary_counted", size=size), once=True),)
    words = (" " if "," in corpus.vocabulary else ", ").join(corpus.vocabulary)
    return (Note(say("ngram.vocabulary_listed", words=words, size=size), once=True),)
