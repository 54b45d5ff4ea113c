"""The worked solutions of an estimate: the likelihood and its logarithm, and the posterior with its moments."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.derivation import Derivation, ending_in
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Ask, Big, Expr, Known, Rounded, Running, Sub, Sym, number, relation
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.estimate import conjugates, mistakes, terms
from exactprob.topics.estimate.checker import SampleChecker
from exactprob.topics.estimate.kernel import one_factor
from exactprob.topics.estimate.maximising import at, maximised, span_of
from exactprob.topics.estimate.reader import UnknownsReader, UnknownsScope
from exactprob.topics.estimate.sampling import Sampling
from exactprob.topics.estimate.statement import statement
from exactprob.topics.estimate.world import Fit
from exactprob.topics.shared import named_answers
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.shared.query import Query, by_name
from exactprob.topics.shared.smoothing import AddAlpha
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording


class EstimateTopic(Topic):
    world: Fit

    def __init__(self, sampling: Sampling) -> None:
        prior = sampling.prior.parameters if sampling.prior else ()
        self.sampling = sampling
        self.numbers = NumberStyle.of((*set(sampling.sample), *sampling.law.parameters, *prior))
        self.world = Fit(sampling, self.numbers)
        self.scope = UnknownsScope(
            queries=QUERIES, reader=UnknownsReader, printed_as=terms.printed_as, sampling=sampling
        )

    @property
    def checker(self) -> SampleChecker:
        return SampleChecker(self.sampling, self.world.peaks)

    def statement(self) -> tuple[Block, ...]:
        return statement(self.sampling)

    def _chain(self, name: str) -> Chain:
        """The start of a chain for a function of the unknowns."""
        return Chain(Ask(name, self.sampling.unknowns), at=at(self.sampling.inside))

    def _likelihood(self) -> Chain:
        sampling, shown, chain = self.sampling, self.world.likelihood.shown, self._chain("likelihood")
        if sampling.size == 1:
            return chain.then(
                shown, say("estimate.at_observation", value=relation(terms.X, "=", sampling.sample[0]))
            )
        each = one_factor(sampling.law, self.numbers)
        running = (Running(terms.EACH, sampling.sample),)
        whole = Big("product", relation(terms.INDEX, "=", ONE), each, shown, number(sampling.size), running)
        return chain.then(whole, say("laws.independence")).then(shown, self._statistics())

    def _statistics(self) -> Phrase | None:
        """What the likelihood keeps of the sample."""
        law = self.sampling.law
        used: tuple[Expr, ...] = (terms.SIZE, terms.PRODUCT if law.name == "beta" else terms.TOTAL)
        if law.name == "normal":
            is_known = not holds_a(law.mean, Sym)
            used = (
                (terms.squares_about(law.mean),)
                if is_known
                else (terms.MEAN, terms.squares_about(terms.MEAN))
            )
        if "uniform" in law.name:
            return None
        claims = (
            Claim(term, relation(term, "=", self.numbers.carried(self.world.value(term)))) for term in used
        )
        return say("estimate.with", values=tuple(claims))

    def _where_it_holds(self) -> tuple[Note, ...]:
        """Where the unknowns bound the support, the range outside which the likelihood is 0."""
        sampling = self.sampling
        if not any(end and holds_a(end, Sym) for end in sampling.law.support):
            return ()
        spans = tuple(span_of(self.world, each, sampling.ranges[each.name]) for each in sampling.unknowns)
        return (Note(say("estimate.support", spans=spans), once=True),)

    def _board_with_likelihood(self, needed_for: str | None = None) -> Blackboard:
        """A later question leaves the likelihood out, if it can cite the function that it is `needed_for`."""
        board = self.blackboard()
        serves = (Ask(needed_for, self.sampling.unknowns),) if needed_for else ()
        board.keep(replace(self._likelihood(), serves=serves), recall_as="likelihood")
        if isinstance(constant := self.world.likelihood.constant, Known):
            size = relation(constant.shown, "=", Rounded(evaluate(constant)))
            board.write(Note(say("estimate.constant", size=size, unknowns=self.sampling.unknowns), once=True))
        board.write(*self._where_it_holds())
        return board

    def _board_with_logarithm(self) -> Blackboard:
        board, chain = self._board_with_likelihood("log_likelihood"), self._chain("log_likelihood")
        board.keep(chain.then(self.world.likelihood.logarithm, say("estimate.logarithm")), "log_likelihood")
        return board

    def likelihood(self, query: Ask) -> Derivation:
        """The likelihood or its logarithm: as a function, or at a point."""
        board = self._board_with_likelihood() if query.name == "likelihood" else self._board_with_logarithm()
        unknowns = self.sampling.unknowns
        function = replace(query, args=unknowns)
        if query == function:
            blocks = (b.boxed() if isinstance(b, Chain) and b.start == query else b for b in board.blocks)
            # The range is part of this answer, even if an earlier one has given it.
            ranges = {note: replace(note, once=False) for note in self._where_it_holds()}
            shown = tuple(ranges.get(b, b) if isinstance(b, Note) else b for b in blocks)
            return Derivation(shown, self.world, stands_for=tuple(ranges))
        if query.name == "log_likelihood" and self.world.value(Ask("likelihood", query.args)) == 0:
            return board.undefined(say("common.logarithm_of_zero"))
        if not self.sampling.covers(query.args):
            return board.answered(Chain(query).then(ZERO, say("estimate.outside")))
        (filled,) = self.sampling.filled((board.results[function],), query.args)
        return board.answered(Chain(query).then(filled))

    def mle(self, query: Ask) -> Derivation:
        return maximised(self.world, self._board_with_logarithm(), query)

    def _board_with_posterior(self) -> Blackboard:
        fit, (unknown,) = self.world, self.sampling.unknowns[:1]
        prior, board = fit.prior, self._board_with_likelihood("posterior_density")
        both = Ask("likelihood", (unknown,)) * Ask("prior_density", (unknown,))
        kernels = fit.likelihood.bare.shown * fit.kernel_of(prior).shown
        chain = self._chain("posterior_density").then(both, say("laws.bayes"), over=unknown)
        chain = chain.then(kernels, say("estimate.without_constants"), over=unknown)
        square = say("estimate.square_completed") if prior.name == "normal" else None
        board.keep(
            chain.then(fit.kernel_of(fit.posterior).shown, square, over=unknown), recall_as="posterior"
        )
        if prior.name == "normal":
            self._write_normal_update(board)
            return board
        results = zip(fit.update, fit.posterior.parameters, strict=True)
        first, second = (
            Claim(terms.posterior_parameter(i), relation(line, "=", result))
            for i, (line, result) in enumerate(results)
        )
        board.write(Note(say(f"estimate.is_{prior.name}", first=first, second=second), once=True))
        return board

    def _write_normal_update(self, board: Blackboard) -> None:
        fit, mean, variance = self.world, terms.posterior_parameter(0), terms.posterior_parameter(1)
        before = Known(Sub(Sym("mu"), (ZERO,)), evaluate(fit.prior.mean))
        spread = Known(Sub(Sym("sigma"), (ZERO,)) ** 2, evaluate(fit.prior.variance))
        noise = Known(Sym("sigma") ** 2, evaluate(self.sampling.law.variance))
        board.write(
            Note(
                say(
                    "estimate.is_normal",
                    mean=mean,
                    variance=variance,
                    before=before,
                    spread=spread,
                    noise=noise,
                ),
                once=True,
            )
        )
        board.work_out(
            Chain(variance).then(1 / (1 / spread + terms.SIZE / noise)).then(fit.update[1]), variance
        )
        board.work_out(
            Chain(mean).then(variance * (before / spread + terms.TOTAL / noise)).then(fit.update[0]), mean
        )

    def posterior(self, query: Ask) -> Derivation:
        blocks, unknown = self._board_with_posterior().blocks, self.sampling.unknowns[0]
        found = ending_in(conjugates.as_answer(self.world.posterior, unknown), self.world, *blocks)
        return replace(found, law_named=partial(named_answers.readings, self.world, query, unknown))

    def map(self, query: Ask) -> Derivation:
        board = self._board_with_posterior()
        if self.world.prior.name == "normal":
            return board.answered(Chain(query).then(terms.posterior_parameter(0), say("estimate.symmetric")))
        return maximised(self.world, board, query)

    def moment(self, query: Ask) -> Derivation:
        board, law = self._board_with_posterior(), self.world.posterior
        formula = law.mean if query.name == "expectation" else law.variance
        chain = Chain(query).then(formula, say(f"estimate.{query.name}_of", law=law.sign))
        return board.answered(chain, *self._add_one(query))

    def _add_one(self, query: Ask) -> tuple[Block, ...]:
        """Under a uniform prior, the posterior mean of a share is its count with add-one smoothing."""
        fit, sampling = self.world, self.sampling
        is_uniform = fit.prior.name == "beta" and list(map(evaluate, fit.prior.parameters)) == [1, 1]
        if query.name != "expectation" or not is_uniform:
            return ()
        successes, failures = (
            fit.likelihood.exponent_of(base) for base in (sampling.unknowns[0], 1 - sampling.unknowns[0])
        )
        count, trials = self.numbers.exact(successes), self.numbers.exact(successes + failures)
        smoothed = Claim(query, AddAlpha(ONE).formula(count, trials, 2))
        return (Note(say("estimate.add_one", frequency=count / trials, smoothed=smoothed)),)


def _with_others(
    derive: Callable[[EstimateTopic, Ask], Derivation], topic: EstimateTopic, query: Ask, method: str | None
) -> Derivation:
    return replace(
        derive(topic, query),
        mistakes=partial(mistakes.mistakes, topic.world, query),
        conventions=partial(mistakes.conventions, topic.world, query),
    )


def _ask(wording: Wording, query: Ask) -> Words:
    is_value = query.name.endswith("likelihood") and not holds_a(query, Sym)
    return say(f"estimate.ask_{query.name}{'_at' if is_value else ''}", query=query, term=query.args[0])


def _query(name: str, derive: Callable[[EstimateTopic, Ask], Derivation], *short_names: str) -> Query:
    return Query(name, "terms", partial(_with_others, derive), _ask, short_names=short_names)


QUERIES = by_name(
    _query("likelihood", EstimateTopic.likelihood),
    _query("log_likelihood", EstimateTopic.likelihood, "log-likelihood"),
    _query("mle", EstimateTopic.mle, "ml", "maximum likelihood estimate"),
    _query("map", EstimateTopic.map, "mode", "posterior mode", "map estimate"),
    _query("posterior", EstimateTopic.posterior),
    _query("expectation", EstimateTopic.moment, "posterior mean"),
    _query("variance", EstimateTopic.moment, "posterior variance"),
)
