"""What students get wrong with n-grams, and where books differ. Most are the same query in another model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from exactprob.core.derivation.mistakes import Alternative, computing
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Neg, product, ratio
from exactprob.core.phrase import say
from exactprob.topics.ngram.terms import END, SIZE, START, Run, count, followers, next_word
from exactprob.topics.ngram.world import WORDS_MULTIPLIED, LanguageModel, length_of
from exactprob.topics.shared.smoothing import NO_SMOOTHING


def conventions(model: LanguageModel, query: Expr) -> Iterator[Alternative]:
    vocabulary = model.corpus.vocabulary
    if model.vocabulary_size == len(vocabulary) and START not in vocabulary:
        with_start = replace(model, vocabulary_size=model.vocabulary_size + 1)
        yield from computing(with_start, "other-convention", query, say("ngram.with_start", mark=START))


def mistakes(model: LanguageModel, query: Expr) -> Iterator[Alternative]:
    for id, words, other in _other_models(model):
        yield from computing(other, id, query, say(f"ngram.{words}", mark=END))
    for id, words, computed in _other_formulas(model, query):
        yield from computing(model, id, computed, say(f"ngram.{words}", mark=END))


def _other_models(model: LanguageModel) -> Iterator[tuple[str, str, LanguageModel]]:
    if not model.smoothing.is_off:
        yield "smoothing-omitted", "smoothing_omitted", replace(model, smoothing=NO_SMOOTHING)
        sizes = {"adds_nothing": 0, "adds_once": 1, "adds_tokens": length_of(model.corpus.sentences)}
        for words, size in {**sizes, "end_not_in_vocabulary": model.vocabulary_size - 1}.items():
            yield "smoothing-denominator", words, replace(model, vocabulary_size=size)
    if model.weights:
        yield "weights-reversed", "weights_reversed", replace(model, weights=model.weights[::-1])
        yield "interpolation-omitted", "interpolation_omitted", replace(model, weights=())
    if model.order > 1:
        yield "history-too-short", "history_too_short", replace(model, order=model.order - 1, weights=())


def _other_formulas(model: LanguageModel, query: Expr) -> Iterator[tuple[str, str, Expr]]:
    if isinstance(query, Prob) and query.given is not None:
        gram = model.gram_of(query.event, query.given)
        yield (
            "swapped-conditional",
            "divided_by_word",
            model.smoothing.formula(count(gram), count(gram[-1:]), SIZE),
        )
        yield (
            "joint-for-conditional",
            "divided_by_all",
            model.smoothing.formula(count(gram), followers(()), SIZE),
        )
    if not isinstance(query, Ask):
        return
    text = model.corpus.text(query.args)
    if (length := length_of(text)) > WORDS_MULTIPLIED:
        return
    without_end, without_start = _product(model, text, slice(-1)), _product(model, text, slice(1, None))
    if query.name == "sentence":
        yield "end-omitted", "end_omitted", without_end
        yield "start-omitted", "start_omitted", without_start
        yield "start-omitted", "first_word_alone", next_word(text[0][0], ()) * without_start
        yield "end-omitted", "marks_omitted", _product(model, text, slice(1, -1))
        return
    whole = _product(model, text, slice(None))
    yield "end-omitted", "end_omitted", without_end ** Neg(ratio(1, length - len(text)))
    yield "wrong-length", "length_without_end", whole ** Neg(ratio(1, length - len(text)))
    yield "wrong-length", "length_with_start", whole ** Neg(ratio(1, length + len(text)))
    yield "root-omitted", "root_omitted", 1 / whole
    yield "inverse-omitted", "inverse_omitted", whole ** ratio(1, length)


def _product(model: LanguageModel, text: Sequence[Run], kept: slice) -> Expr:
    return product(factor for words in text for factor in model.factors(words)[kept])


def is_shorthand(model: LanguageModel, query: Expr, term: Expr) -> bool:
    """Whether a probability may be meant before interpolation, or as that of a sentence's first word."""
    if not isinstance(term, Prob):
        return False
    return bool(model.weights) or (term.given is None and isinstance(query, Ask) and model.order > 1)
