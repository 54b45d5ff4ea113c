"""The counts of a corpus, and the probabilities that follow from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, compress, islice, repeat, tee
from operator import itemgetter

from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Ask, Expr, Neg, number, product, ratio, total
from exactprob.topics.ngram.corpus import Corpus
from exactprob.topics.ngram.terms import END, SIZE, START, Run, next_word, run, words_of
from exactprob.topics.shared.smoothing import AddAlpha

WORDS_MULTIPLIED = 40  # a longer text has no exact probability here, only a perplexity by logarithms
_BITS = 400


def ngrams(sentences: Sequence[Run], length: int) -> Iterator[Run]:
    """Each word and each </s>, with the `length` − 1 words or marks before it."""
    padding = (START,) * (length - 1)
    stream = list(chain.from_iterable((*padding, *sentence, END) for sentence in sentences))
    shifted = (islice(stream, shift, None) for shift in range(length))
    is_predicted = map(START.__ne__, islice(stream, length - 1, None))
    return compress(zip(*shifted, strict=False), is_predicted)


def length_of(sentences: Sequence[Run]) -> int:
    """The N of a perplexity: the words and each </s>."""
    return sum(map(len, sentences)) + len(sentences)


class Counts:
    """How often each run of words occurs, and how often a word follows it. Each length is counted on demand."""

    def __init__(self, sentences: Sequence[Run]) -> None:
        self._sentences = sentences
        self._by_length: dict[int, tuple[Counter[Run], Counter[Run]]] = {}

    def of_length(self, length: int) -> tuple[Counter[Run], Counter[Run]]:
        """The counts of the n-grams, and those of their histories."""
        if length not in self._by_length:
            grams, histories = Counter(ngrams(self._sentences, length)), Counter[Run]()
            for gram, times in grams.items():
                histories[gram[:-1]] += times
            self._by_length[length] = grams, histories
        return self._by_length[length]

    def share(self, gram: Run) -> tuple[int, int]:
        """The count of the n-gram, and that of its history."""
        grams, histories = self.of_length(len(gram))
        return grams.get(gram, 0), histories.get(gram[:-1], 0)

    def shares_in(self, text: Sequence[Run], length: int) -> Iterator[tuple[int, int]]:
        """The `share` of each n-gram of the text in turn. A loop in Python would take twice as long."""
        (grams, histories), (own, again) = self.of_length(length), tee(ngrams(text, length))
        before = map(itemgetter(slice(-1)), again)
        return zip(map(grams.get, own, repeat(0)), map(histories.get, before, repeat(0)), strict=True)


@dataclass(frozen=True, eq=False)
class LanguageModel(World):
    """A mistake or another convention is this model with a field replaced."""

    corpus: Corpus
    counts: Counts
    order: int
    smoothing: AddAlpha
    vocabulary_size: int
    weights: tuple[Expr, ...]
    _entropies: dict[Expr, Value] = field(default_factory=dict, init=False)

    @staticmethod
    def of(corpus: Corpus) -> LanguageModel:
        counts = Counts(corpus.sentences)
        return LanguageModel(corpus, counts, corpus.order, corpus.smoothing, corpus.size, corpus.weights)

    def _remembered(self, history: Run) -> Run:
        """The words of the history that the next one depends on, filled up with <s> at a sentence's start."""
        kept = self.order - 1
        padded = (START,) * kept + history if history[:1] == (START,) else history
        return padded[-kept:] if kept else ()

    def is_interpolated(self, gram: Run) -> bool:
        return len(gram) == len(self.weights)

    def estimate(self, count: int, seen: int) -> Expr:
        """The smoothed share of one order, in numbers."""
        return self.smoothing.formula(number(count), number(seen), self.vocabulary_size)

    def mixed(self, shares: Sequence[tuple[int, int]]) -> Expr:
        """The weighted estimates, highest order first. One whose history never occurs counts as 0."""
        return total(
            weight * (self.estimate(count, seen) if seen or not self.smoothing.is_off else number(0))
            for weight, (count, seen) in zip(self.weights, shares, strict=True)
        )

    def shares(self, gram: Run) -> tuple[tuple[int, int], ...]:
        """The counts behind an n-gram's probability, for each order that enters it."""
        starts = range(len(gram) if self.is_interpolated(gram) else 1)
        return tuple([self.counts.share(gram[start:]) for start in starts])

    def in_numbers(self, shares: Sequence[tuple[int, int]]) -> Expr:
        return self.mixed(shares) if len(shares) > 1 else self.estimate(*shares[0])

    def gram_of(self, event: Expr, given: Expr | None) -> Run:
        """The n-gram that P(event | given) is estimated from."""
        word, history = words_of(event), words_of(given)
        if len(word) != 1 or word == (START,) or END in history:
            raise NoValue(event)
        return self.corpus.known((*self._remembered(history), *word))

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        return evaluate(self.in_numbers(self.shares(self.gram_of(event, given))))

    def factors(self, sentence: Run) -> list[Expr]:
        return [next_word(gram[-1], gram[:-1]) for gram in ngrams([sentence], self.order)]

    def first_impossible(self, sentences: Sequence[Run]) -> Run | None:
        """The first n-gram of the text that has probability 0."""
        if not self.smoothing.is_off:
            return None
        lowest = max((place for place, weight in enumerate(self.weights) if evaluate(weight)), default=0)
        seen, _ = self.counts.of_length(self.order - lowest)
        return next((gram for gram in ngrams(sentences, self.order) if gram[lowest:] not in seen), None)

    def cross_entropy(self, sentences: Sequence[Run]) -> Value:
        """−(1/N) Σ log₂ P(word | history), between certified bounds. Equal factors share one logarithm."""
        from exactprob.core.exact import intervals

        if self.first_impossible(sentences):
            raise ZeroDivisionError
        lengths = range(self.order, 0, -1) if self.weights else (self.order,)
        orders = (self.counts.shares_in(sentences, length) for length in lengths)
        iv, exponents = intervals.context(_BITS), Counter[int]()
        for shares, times in Counter(zip(*orders, strict=True)).items():
            chance = evaluate(self.in_numbers(shares))
            if not isinstance(chance, Fraction):
                raise InputError("the perplexity of a long text needs numbers. Give smoothing a value.")
            exponents[chance.denominator] += times
            exponents[chance.numerator] -= times
        if exponents.keys() == {1}:
            return Fraction(0)
        nats = sum(times * iv.ln(whole) for whole, times in exponents.items())
        return intervals.enclosed(nats / iv.ln(2) / length_of(sentences))

    def leaf(self, node: Expr) -> Value | Values:
        match node:
            case Ask("ngram_count", (words,)):
                return Fraction(self.counts.share(words_of(words))[0])
            case Ask("followers", (history,)):
                return Fraction(self.counts.share((*words_of(history), END))[1])
            case Ask("own_order", (word, history)):
                count, seen = self.counts.share((*words_of(history), *words_of(word)))
                return (
                    evaluate(self.estimate(count, seen)) if seen or not self.smoothing.is_off else Fraction(0)
                )
            case Ask("sentence", (words,)):
                (sentence,) = self.corpus.text([words])
                return (
                    Fraction(0)
                    if self.first_impossible([sentence])
                    else self.value(product(self.factors(sentence)))
                )
            case Ask("length", args):
                return Fraction(length_of(self.corpus.text(args)))
            case Ask("perplexity", args):
                return self.value(perplexity(self.corpus.text(args), args))
            case Ask("cross_entropy", args):
                if node not in self._entropies:
                    self._entropies[node] = self.cross_entropy(self.corpus.text(args))
                return self._entropies[node]
        return Fraction(self.vocabulary_size) if node == SIZE else super().leaf(node)


def perplexity(text: Sequence[Run], asked: tuple[Expr, ...]) -> Expr:
    """P(text)^(−1/N), or 2^H for a long text."""
    if (length := length_of(text)) > WORDS_MULTIPLIED:
        return number(2) ** Ask("cross_entropy", asked)
    return product(Ask("sentence", (each,)) for each in asked or map(run, text)) ** Neg(ratio(1, length))
