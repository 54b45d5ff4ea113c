"""The second route: it reads the corpus word by word, lists what follows each history, and multiplies."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod

from exactprob.core.derivation.answers import Answer, Matrix
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import normal
from exactprob.core.expr.evaluate import evaluate, power
from exactprob.core.expr.nodes import Ask, Call, Expr, Sym
from exactprob.core.verification.checker import Checker
from exactprob.topics.ngram.corpus import Corpus
from exactprob.topics.ngram.terms import END, SIZE, START, Run, words_of

_WORDS_MULTIPLIED = 100  # past this, the product is kept between bounds
_BITS = 160
Tally = tuple[tuple[int, int], ...]


def _steps(sentences: Sequence[Run], memory: int) -> Iterator[tuple[Run, str]]:
    """Each word, after what a reader who remembers that many words has in mind."""
    for sentence in sentences:
        history = (START,) * memory
        for word in (*sentence, END):
            yield history, word
            history = (*history, word)[1:]


def _multiplied(factors: Sequence[tuple[Value, int]]) -> Value:
    return normal(prod((chance**times for chance, times in factors), start=Fraction(1)))


class CorpusChecker(Checker):
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._lists: dict[int, dict[Run, list[str]]] = {}
        self._tallies: dict[Run, Counter[str]] = {}
        self._alpha, self._weights = evaluate(corpus.smoothing.alpha), list(map(evaluate, corpus.weights))
        self._perplexities: dict[tuple[Expr, ...], Value] = {}

    def _after(self, history: Run, word: str) -> tuple[int, int]:
        """How often the word follows the history, and how often any does."""
        if (memory := len(history)) not in self._lists:
            lists = self._lists[memory] = defaultdict(list)
            for before, following in _steps(self._corpus.sentences, memory):
                lists[before].append(following)
        followers = self._lists[memory].get(history, [])
        if len(followers) < _WORDS_MULTIPLIED:
            return followers.count(word), len(followers)
        if history not in self._tallies:
            self._tallies[history] = Counter(followers)
        return self._tallies[history].get(word, 0), len(followers)

    def _tally(self, history: Run, word: str) -> Tally:
        if len(history) + 1 != len(self._weights):
            return (self._after(history, word),)
        return tuple([self._after(history[forgotten:], word) for forgotten in range(len(self._weights))])

    def _share(self, count: int, seen: int) -> Value:
        whole = seen + self._alpha * self._corpus.size
        return normal((count + self._alpha) / whole) if whole else Fraction(0)

    def _chance(self, tally: Tally) -> Value:
        weights = self._weights if len(tally) > 1 else [Fraction(1)]
        return normal(sum(weight * self._share(*pair) for weight, pair in zip(weights, tally, strict=True)))

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        (word,), history = (self._corpus.known(words_of(side)) for side in (event, given))
        memory = self._corpus.order - 1
        while len(history) < memory and START in history:
            history = (START, *history)
        tally = self._tally(history[max(0, len(history) - memory) :], word)
        if tally == ((0, 0),) and not self._alpha:
            raise ZeroDivisionError
        return self._chance(tally)

    def _factors(self, sentences: Sequence[Run]) -> list[tuple[Value, int]]:
        """Each probability in the product, with how often it occurs."""
        tallies = Counter(self._tally(*step) for step in _steps(sentences, self._corpus.order - 1))
        return [(self._chance(tally), times) for tally, times in tallies.items()]

    def _perplexity(self, sentences: Sequence[Run]) -> Value:
        factors = self._factors(sentences)
        length = sum(times for _, times in factors)
        if any(chance == 0 for chance, _ in factors):
            raise ZeroDivisionError
        if length <= _WORDS_MULTIPLIED:
            return power(_multiplied(factors), Fraction(-1, length))
        from exactprob.core.exact import intervals

        iv = intervals.context(_BITS)
        whole = prod(intervals.enclosure(chance, iv) ** times for chance, times in factors)
        return intervals.enclosed(iv.exp(-iv.ln(whole) / length))

    def leaf(self, node: Expr) -> Value | Values:
        match node:
            case Ask("ngram_count", (words,)):
                return Fraction(self._after(words_of(words)[:-1], words_of(words)[-1])[0])
            case Ask("followers", (history,)):
                return Fraction(self._after(words_of(history), END)[1])
            case Ask("own_order", (word, history)):
                return self._share(*self._after(words_of(history), *words_of(word)))
            case Ask("sentence", (words,)):
                return _multiplied(self._factors(self._corpus.text([words])))
            case Ask("length", args):
                return Fraction(sum(1 for _ in _steps(self._corpus.text(args), 0)))
            case Ask("perplexity", args):
                if args not in self._perplexities:
                    self._perplexities[args] = self._perplexity(self._corpus.text(args))
                return self._perplexities[args]
            case Ask("cross_entropy", args):
                return self.value(Call("log2", (Ask("perplexity", args),)))
        return Fraction(self._corpus.size) if node == SIZE else super().leaf(node)

    def confirms(self, query: Expr, answer: Answer) -> bool:
        if not (isinstance(query, Ask) and query.name == "counts"):
            return super().confirms(query, answer)
        if not isinstance(answer, Matrix):
            return False
        chosen, memory = [word for arg in query.args for word in words_of(arg)], self._corpus.order - 1
        found = Counter(_steps(self._corpus.sentences, memory))
        expected = {
            (" ".join(history), word): times
            for (history, word), times in found.items()
            if not chosen or {*history, word} <= set(chosen)
        }
        header, *rows = answer.rows
        cells = ((row[0], *pair) for row in rows for pair in zip(header[1:], row[1:], strict=True))
        stated = {(left, top) if memory else ("", left): times for left, top, times in cells if times}
        return stated == expected

    def symbol_values(self) -> Mapping[str, Fraction]:
        alpha = self._corpus.smoothing.alpha
        return {alpha.name: Fraction(1, 2)} if isinstance(alpha, Sym) else {}
