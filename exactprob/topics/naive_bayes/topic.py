"""The worked solutions of a Naive Bayes model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from exactprob.core.blocks import Block, Chain, Decision, Grid, Note
from exactprob.core.derivation import Derivation, undefined
from exactprob.core.errors import InputError
from exactprob.core.evaluate import evaluate
from exactprob.core.events import Is, Prob, Variable, both, conjuncts, variables_in
from exactprob.core.expr import Ask, Div, Expr, Sym, decimal, label, number, product, total
from exactprob.core.generic import Independent
from exactprob.core.phrase import Phrase, say
from exactprob.core.scope import PROBABILITY_QUERIES, Scope
from exactprob.topics import rules
from exactprob.topics.naive_bayes.counts import Counts
from exactprob.topics.naive_bayes.world import Estimates
from exactprob.topics.topic import Topic


class NaiveBayesTopic(Topic):
    world: Estimates

    def __init__(
        self, target: str, counts: Counts, alpha: Expr, prior_alpha: Expr, shown: Block | None
    ) -> None:
        variables = [Variable(name, table.values) for name, table in counts.features.items()]
        queries = {**PROBABILITY_QUERIES, "score": "events", "classify": "events"}
        self.scope = Scope(Scope.by_name([*variables, Variable(target, tuple(counts.classes))]), queries)
        self.world = Estimates(self.scope.var(target), counts, alpha, prior_alpha)
        self.counts, self.shown = counts, shown
        self.classes = [self.scope.equals(self.world.target, name) for name in counts.classes]

    def statement(self) -> tuple[Block, ...]:
        return (self.shown,) if self.shown else tuple(map(self._table, self.counts.features))

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        chosen, features = self._split(query.event)
        if (
            len(chosen) == 1
            and features == []
            and (evidence := self._split(query.given))
            and not evidence[0]
            and evidence[1]
        ):
            return self._posterior(chosen[0], evidence[1])
        if query.given is not None and not self.world.probability(query.given):
            return self.impossible(query.given)
        chain = rules.unfolded(Chain(query), self._rule)
        return Derivation((*self._tables(query), self._with_numbers(chain).answer()), self.world)

    def ask(self, query: Ask, method: str | None = None) -> Derivation | None:
        if query.name == "classify":
            return self._classify(self._evidence((*query.args, *query.given)))
        if query.name != "score":
            return None
        chosen, features = self._split(both(*query.args))
        if len(chosen) != 1 or features != []:
            raise InputError(
                f"score needs one class before the bar, as in score({self.world.target.name} = … | …)."
            )
        evidence = self._evidence(query.given)
        chain = self._score(chosen[0], evidence, proportional=False, explained=True)
        return Derivation((*self._tables(query), *self._zeros(evidence, chosen), chain.answer()), self.world)

    def _split(self, event: Expr | None) -> tuple[list[Is], list[Is] | None]:
        """The classes and the feature values that an event fixes; None unless it is just that, once each."""
        parts = conjuncts(event)
        fixed = [part for part in parts if isinstance(part, Is)]
        features = [part for part in fixed if part.var != self.world.target]
        is_plain = len({part.var for part in fixed}) == len(parts)
        return [part for part in fixed if part.var == self.world.target], features if is_plain else None

    def _evidence(self, events: Sequence[Expr]) -> list[Is]:
        chosen, features = self._split(both(*events))
        if chosen or features is None:
            raise InputError(
                "the evidence gives each feature one value, and no class. Write feature = value, …."
            )
        return features

    def _rule(self, term: Prob) -> rules.Rewrite | None:
        chosen, features = self._split(term.event)
        if term.given in self.classes and features and not chosen:
            return rules.product_rule(features, term.given) if len(features) > 1 else None
        if term.given is not None:
            return None if term.given in self.classes else rules.definition(term)
        if chosen and features:
            return rules.Rewrite(Prob(both(*features), chosen[0]) * Prob(chosen[0]), say("laws.chain_rule"))
        if self.world.target not in variables_in(term.event):
            return rules.total_probability(term.event, self.classes)
        return None

    def _number(self, term: Prob) -> Expr:
        if isinstance(term.event, Is) and term.given is None:
            return self.world.prior(term.event.value)
        if isinstance(term.event, Is) and isinstance(term.given, Is) and term.event.var != term.given.var:
            return self.world.likelihood(term.event.var.name, term.event.value, term.given.value)
        return number(self.world.value(term))

    def _with_numbers(self, chain: Chain, explained: bool = True) -> Chain:
        numbers = {term: self._number(term) for term in rules.probabilities_in(chain.last)}
        added = {
            term: decimal(evaluate(n.top)) / decimal(evaluate(n.bottom)) if isinstance(n, Div) else n
            for term, n in numbers.items()
        }
        counted = chain.then(rules.substituted(chain.last, numbers), self._smoothing() if explained else None)
        return counted.then(rules.substituted(chain.last, added))

    def _smoothing(self) -> Phrase:
        alpha = self.world.alpha
        return say("table.counts") if alpha == number(0) else say("naive_bayes.add", alpha=alpha)

    def _score(self, chosen: Is, evidence: list[Is], proportional: bool, explained: bool) -> Chain:
        factors = product([*(Prob(feature, chosen) for feature in evidence), Prob(chosen)])
        reason = say("naive_bayes.naive" if proportional else "naive_bayes.score") if explained else None
        if proportional:
            assumption = Independent(tuple(evidence), (chosen.var,))
            chain = Chain(Prob(chosen, both(*evidence))).then(
                factors, reason, assumes=assumption, over=chosen.var
            )
        else:
            chain = Chain(Ask("score", (chosen,), tuple(evidence))).then(factors, reason)
        return self._with_numbers(chain, explained).evaluated()

    def _scores(self, evidence: list[Is]) -> tuple[list[Block], list[Expr] | None]:
        possible = bool(self.world.probability(both(*evidence)))
        chains = [
            self._score(chosen, evidence, proportional=possible and bool(evidence), explained=index == 0)
            for index, chosen in enumerate(self.classes)
        ]
        blocks = [*self._tables(both(*evidence)), *self._zeros(evidence, self.classes), *chains]
        return blocks, [chain.last for chain in chains] if possible else None

    def _posterior(self, chosen: Is, evidence: list[Is]) -> Derivation:
        blocks, scores = self._scores(evidence)
        if scores is None:
            return undefined(say("naive_bayes.all_zero"), *blocks, world=self.world)
        share = scores[self.classes.index(chosen)] / total(scores)
        closing = Chain(Prob(chosen, both(*evidence))).then(share, say("naive_bayes.normalise")).answer()
        return Derivation((*blocks, closing), self.world)

    def _classify(self, evidence: list[Is]) -> Derivation:
        blocks, scores = self._scores(evidence)
        if scores is None:
            return undefined(say("naive_bayes.all_zero"), *blocks, world=self.world)
        return Derivation(
            (*blocks, Decision(tuple(zip(self.counts.classes, scores, strict=True)))), self.world
        )

    def _tables(self, query: Expr) -> Iterator[Block]:
        yield from (self._table(var.name) for var in variables_in(query) if var != self.world.target)
        alpha, prior_alpha = self.world.alpha, self.world.prior_alpha
        counts = (
            say("naive_bayes.unsmoothed") if alpha == number(0) else say("naive_bayes.smoothed", alpha=alpha)
        )
        prior = (
            say("naive_bayes.prior_plain")
            if prior_alpha == number(0)
            else say("naive_bayes.prior_smoothed", alpha=prior_alpha)
        )
        yield Note(say("naive_bayes.conventions", counts=counts, prior=prior), once=True)

    def _table(self, feature: str) -> Grid:
        table, classes = self.counts.features[feature], self.counts.classes
        rows = tuple((label(v), *(decimal(table.count(v, name)) for name in classes)) for v in table.values)
        footer = (Sym("Sigma"), *(decimal(table.total(name)) for name in classes))
        return Grid((feature, *map(label, classes)), rows, footer, once=True)

    def _zeros(self, evidence: list[Is], classes: Sequence[Is]) -> Iterator[Note]:
        effect = "naive_bayes.zero" if self.world.alpha == number(0) else "naive_bayes.zero_avoided"
        for chosen in classes:
            unseen = tuple(
                f for f in evidence if not self.counts.features[f.var.name].count(f.value, chosen.value)
            )
            if unseen:
                yield Note(say(effect, chosen=chosen, unseen=unseen), once=True)
