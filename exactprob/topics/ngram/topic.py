"""The worked solutions of an n-gram model."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, partial

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Expr,
    FunctionOf,
    Neg,
    Rounded,
    Sub,
    Sym,
    number,
    product,
    relation,
    shortened,
    total,
)
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.ngram import mistakes, statement
from exactprob.topics.ngram.checker import CorpusChecker
from exactprob.topics.ngram.corpus import Corpus
from exactprob.topics.ngram.count_table import count_table
from exactprob.topics.ngram.reader import WordReader, WordScope
from exactprob.topics.ngram.terms import (
    END,
    SIZE,
    START,
    Run,
    count,
    followers,
    next_word,
    own_order,
    printed_as,
    words_of,
)
from exactprob.topics.ngram.world import WORDS_MULTIPLIED, LanguageModel, length_of, ngrams, perplexity
from exactprob.topics.shared.query import Query, by_name
from exactprob.topics.shared.tokens import UNKNOWN, Tokeniser
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording

_FACTORS_IN_FULL = 4  # of the chain rule, whose histories grow
_ENTROPY_DIGITS = 6


class _Wording(Wording):
    def probability(self, query: Prob) -> Words:
        return say("shared.find", query=query)


class NGramTopic(Topic):
    world: LanguageModel
    wording = _Wording()

    def __init__(self, corpus: Corpus, tokeniser: Tokeniser) -> None:
        self.corpus, self.world = corpus, LanguageModel.of(corpus)
        self.numbers = replace(NumberStyle.of(corpus.weights), closed_forms=False)
        self.scope = WordScope(
            queries=_QUERIES,
            labels=(START, END),
            reader=WordReader,
            printed_as=printed_as,
            corpus=corpus,
            tokeniser=tokeniser,
        )

    @cached_property
    def checker(self) -> CorpusChecker:
        return CorpusChecker(self.corpus)

    def statement(self) -> tuple[Block, ...]:
        return statement.statement(self.corpus)

    def blackboard(self) -> Blackboard:
        board = super().blackboard()
        board.write(*statement.background(self.corpus))
        return board

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        gram = self.world.gram_of(query.event, query.given)
        board = self.blackboard()
        if self._is_undefined(gram):
            return board.undefined(say("ngram.history_unseen", history=" ".join(gram[:-1])))
        reason = say("ngram.unknown_word") if UNKNOWN in gram else None
        if len(gram) <= len(words_of(query.given)):
            reason = self._assumption()
        chain = Chain(query).then(next_word(gram[-1], gram[:-1]), reason, by_model=True)
        return self._with_others(board.answered(self._estimated(chain, gram, board)), query)

    def _is_undefined(self, gram: Run) -> bool:
        return self.world.smoothing.is_off and self.world.shares(gram) == ((0, 0),)

    def _assumption(self) -> Phrase:
        if (memory := self.corpus.order - 1) == 0:
            return say("laws.independence")
        return say("ngram.markov_1") if memory == 1 else say("ngram.markov_n", count=memory)

    def _estimated(self, chain: Chain, gram: Run, board: Blackboard) -> Chain:
        """The chain, taken from the probability of an n-gram's last word to the counts behind it."""
        world = self.world
        shares = world.shares(gram)
        if world.is_interpolated(gram):
            board.write(Note(say("ngram.own_order", estimate=Sub(Sym("P"), (Sym("k"),))), once=True))
            if world.smoothing.is_off and (0, 0) in shares:
                board.write(Note(say("ngram.counts_as_zero"), once=True))
            orders = (
                weight * own_order(gram[-1], gram[start:-1]) for start, weight in enumerate(world.weights)
            )
            chain = chain.then(total(orders), say("ngram.interpolation"))
            return chain.then(world.mixed(shares), self._source())
        if len(gram) == 1:
            board.write(Note(say("ngram.tokens", total=self._claim(followers(()))), once=True))
        chain = chain.then(
            world.smoothing.formula(count(gram), followers(gram[:-1]), SIZE), self._smoothing()
        )
        return chain.then(world.in_numbers(shares), say("ngram.counted"))

    def _smoothing(self) -> Phrase:
        smoothing = self.world.smoothing
        return say("ngram.frequency") if smoothing.is_off else say("ngram.add", alpha=smoothing.alpha)

    def _source(self) -> Phrase:
        smoothing = self.world.smoothing
        return (
            say("ngram.counted")
            if smoothing.is_off
            else say("ngram.counted_and_added", alpha=smoothing.alpha)
        )

    def _claim(self, term: Ask, letter: str | None = None) -> Claim:
        return Claim(
            term, relation(Sym(letter) if letter else term, "=", self.numbers.exact(self.world.value(term)))
        )

    def _with_others(self, derivation: Derivation, query: Expr) -> Derivation:
        return replace(
            derivation,
            mistakes=partial(mistakes.mistakes, self.world, query),
            conventions=partial(mistakes.conventions, self.world, query),
            is_shorthand=partial(mistakes.is_shorthand, self.world, query),
        )

    def sentence(self, query: Ask, method: str | None = None) -> Derivation:
        (words,), world, board = self.corpus.text(query.args), self.world, self.blackboard()
        grams = list(ngrams([words], world.order))
        if any(map(self._is_undefined, grams)) and (impossible := world.first_impossible([words])):
            self._work_out(impossible, board)
            return self._with_others(
                board.answered(Chain(query).then(number(0), say("ngram.zero_factor"))), query
            )
        marked = (START, *words, END)
        each = (next_word(word, marked[:place]) for place, word in enumerate(marked) if place)
        chain = Chain(query).then(product(shortened(each, _FACTORS_IN_FULL, 2)), say("laws.chain_rule"))
        chain = chain.then(product(world.factors(words)), self._assumption(), by_model=True)
        if not world.weights:
            chain = chain.then(
                product(world.in_numbers(world.shares(gram)) for gram in grams), self._source()
            )
            return self._with_others(board.answered(chain), query)
        first, *others = dict.fromkeys(grams)
        self._work_out(first, board)
        for gram in others:
            self._work_out(gram, board, in_numbers=True)
        return self._with_others(board.answered(board.put_in(chain)), query)

    def _work_out(self, gram: Run, board: Blackboard, in_numbers: bool = False) -> None:
        """One factor of a sentence. After the first, the reader needs it only `in_numbers`."""
        factor = next_word(gram[-1], gram[:-1])
        chain = self._estimated(Chain(factor), gram, board)
        board.work_out(Chain(factor).then(chain.last) if in_numbers else chain, recall_as=factor)

    def perplexity(self, query: Ask, method: str | None = None) -> Derivation:
        text, board = self.corpus.text(query.args), self.blackboard()
        if impossible := self.world.first_impossible(text):
            self._work_out(impossible, board)
            reason = say("ngram.infinite")
            return replace(board.undefined(reason), result=Undefined(reason, is_infinite=True))
        formula, length = perplexity(text, query.args), self._claim(Ask("length", query.args), "N")
        if length_of(text) <= WORDS_MULTIPLIED:
            for sentence in dict.fromkeys(node for node in walk(formula) if isinstance(node, Ask)):
                board.include(sentence, self.sentence(sentence))
        else:
            entropy = Ask("cross_entropy", query.args)
            board.write(_cross_entropy_formula(self.corpus.order))
            board.keep(
                Chain(entropy).then(Rounded(self.world.value(entropy), _ENTROPY_DIGITS), self._source())
            )
        board.write(Note(say("ngram.length", length=length)))
        chain = board.put_in(Chain(query).then(formula, say("laws.definition")))
        if has_symbols(self.world.value(query)):  # a root of a formula gets no plainer
            return self._with_others(Derivation((*board.blocks, chain.boxed()), self.world), query)
        return self._with_others(board.answered(chain), query)


def _cross_entropy_formula(order: int) -> Formula:
    """H = −(1/N) Σ log₂ P(wᵢ | wᵢ₋₁)."""
    i, n = Sym("i"), Sym("N")
    history = tuple(Sub(Sym("w"), (i - back,)) for back in range(order - 1, 0, -1))
    logarithm = Call("log2", (FunctionOf(Sym("P"), (Sub(Sym("w"), (i,)),), history),))
    mean = Neg(1 / n * Big("sum", relation(i, "=", number(1)), logarithm, above=n))
    return Formula(relation(Sym("H"), "=", mean), say("ngram.cross_entropy"), stated=True, once=True)


def _ask(wording: Wording, query: Ask) -> Words:
    texts = tuple(say("shared.quoted", words=" ".join(words_of(arg))) for arg in query.args)
    assert isinstance(wording.scope, WordScope)
    corpus = wording.scope.corpus
    whole = "_of_test" if query.name == "perplexity" and corpus.test else "_of_corpus"
    return say(
        f"ngram.ask_{query.name}{'' if texts else whole}",
        texts=texts,
        model=statement.model_name(corpus.order),
    )


_QUERIES = by_name(
    Query("sentence", "labels", NGramTopic.sentence, _ask, bounds=(0, 1)),
    Query(
        "perplexity",
        "labels",
        NGramTopic.perplexity,
        _ask,
        short_names=("pp", "ppl", "perplexität"),
        bounds=(1, None),
    ),
    Query("counts", "labels", count_table, _ask),
)
