"""Expectation and variance by linearity, and the formula behind a distribution."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.blocks import FROM_ABOVE, Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.events import Aggregate, Prob, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Div,
    Expr,
    Mul,
    Neg,
    Relation,
    Sym,
    number,
    product,
    relation,
    rewrite,
    total,
    walk,
)
from exactprob.core.expr.reader import require_numbers
from exactprob.core.phrase import Claim, Phrase, say
from exactprob.topics.draws.arguments.argument import Case
from exactprob.topics.draws.arguments.counts import Trials
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.engine.plan import only_draw
from exactprob.topics.draws.engine.tallies import feature_of
from exactprob.topics.draws.mistakes import moment_mistakes
from exactprob.topics.draws.stepwise import moved
from exactprob.topics.draws.world import DrawTopic, DrawWorld
from exactprob.topics.shared import random_variables

_MOST_SIZES = 6
_CASES_OF_A_LAW = 6  # values of k, spread over its range


def distribution(topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    """From the table of the term's values, with a word on where that comes from. Also gives its moments."""
    found = random_variables.derive(topic, query)
    is_undefined_moment = found.result is not None and query.name != "distribution"
    if is_undefined_moment or len(topic.world.draws_in(query)) < 2:
        return found
    source = _law_of_count(topic.world, query) or Note(say("draws.computed_distribution"), once=True)
    return replace(found, blocks=(source, *found.blocks))


def moment(topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    """An expectation or a variance: by linearity or a known formula where one applies, else from the table."""
    require_numbers(query.args[0])
    argued = None if query.given or topic.world.times == 1 else _Moments(topic).argued(query)
    return replace(
        argued or distribution(topic, query), mistakes=partial(moment_mistakes, topic.world, query)
    )


def _law_of_count(world: DrawWorld, query: Ask) -> Formula | None:
    """The binomial or hypergeometric formula, if the query is about a plain count."""
    (term,) = query.args
    if not isinstance(term, Aggregate) or term.name != "count" or query.given or names_a_draw(term):
        return None
    trials, k = Trials.of(world, term), Sym("k")
    if trials is None:
        return None
    sides = Prob(relation(term, "=", k)), trials.general(k)
    # The reason carries the formula's cases unprinted, so that the verifier checks them.
    tried = trials.possible[:: max(1, len(trials.possible) // _CASES_OF_A_LAW)]
    numbers: list[dict[Expr, Expr]] = [{k: number(count)} for count in tried]
    cases = tuple(Claim(rewrite(sides[0], each.get), rewrite(sides[1], each.get)) for each in numbers)
    reason = trials.reason(say(f"draws.{world.urn.kind}"))
    checked = replace(reason, arguments=(*reason.arguments, ("cases", cases)))
    return Formula(Relation(sides, ("=",)), checked, stated=True)


class _Moments:
    """The arguments for a moment without a condition. Each gives None where it does not apply."""

    def __init__(self, topic: DrawTopic) -> None:
        self.topic, self.world = topic, topic.world

    def argued(self, query: Ask) -> Derivation | None:
        (term,) = query.args
        if isinstance(term, Aggregate):
            return None if names_a_draw(term) else self._of_aggregate(query, term)
        if only_draw(term) or not isinstance(term, Add | Mul | Div | Neg):
            return None
        line, reason = (self._mean if query.name == "expectation" else self._spread)(term)
        return None if line is None else self._from_parts(query, line, reason)

    def _mean(self, term: Expr) -> tuple[Expr | None, Phrase]:
        def inside(part: Expr) -> Expr:
            if not _is_random(part):
                return part
            if isinstance(part, Add):
                return Add(tuple(map(inside, part.terms)))
            if isinstance(part, Neg):
                return Neg(inside(part.operand))
            if isinstance(part, Mul) and sum(map(_is_random, part.factors)) == 1:
                return Mul(tuple(map(inside, part.factors)))
            if isinstance(part, Div) and not _is_random(part.bottom):
                return Div(inside(part.top), part.bottom)
            return Ask("expectation", (part,))

        if (
            isinstance(term, Mul)
            and self._are_independent(term.factors)
            and sum(map(_is_random, term.factors)) > 1
        ):
            return Mul(tuple(map(inside, term.factors))), say("laws.independence")
        line = inside(term)
        return None if line == Ask("expectation", (term,)) else line, say("draws.linearity")

    def _spread(self, term: Expr) -> tuple[Expr | None, Phrase]:
        def inside(part: Expr) -> Expr:
            if isinstance(part, Neg):
                return inside(part.operand)
            if isinstance(part, Add) and self._are_independent(part.terms):
                return total(inside(each) for each in part.terms if _is_random(each))
            if isinstance(part, Mul) and sum(map(_is_random, part.factors)) == 1:
                return product(inside(each) if _is_random(each) else each**2 for each in part.factors)
            if isinstance(part, Div) and not _is_random(part.bottom):
                return inside(part.top) / part.bottom**2
            return Ask("variance", (part,))

        line = inside(term) if _is_random(term) else Ask("variance", (term,))
        reason = say("draws.variances_add" if len(_asked(line)) > 1 else "draws.variance_scales")
        return None if line == Ask("variance", (term,)) else line, reason

    def _are_independent(self, parts: tuple[Expr, ...]) -> bool:
        draws = [self.world.draws_in(part) for part in parts if _is_random(part)]
        return len(draws) == 1 or (self.world.replace and sum(map(len, draws)) == len(set().union(*draws)))

    def _from_parts(self, query: Ask, line: Expr, reason: Phrase) -> Derivation:
        """query = line, where the line names simpler moments, which are worked out first."""
        alike = rewrite(line, lambda part: _of_first_draw(part) if isinstance(part, Ask) else None)
        board = self.topic.blackboard()
        for part in _asked(alike):
            board.include(part, moment(self.topic, part))
        why = FROM_ABOVE if alike == line else say("draws.like_the_first")
        return board.answered(Chain(query).then(line, reason).then(rewrite(alike, board.results.get), why))

    def _of_aggregate(self, query: Ask, term: Aggregate) -> Derivation | None:
        if term.name == "sum":
            return self._of_sum(query, term)
        if term.name == "count":
            return self.topic.blackboard().answered(self._of_count(query, term))
        return (
            self._of_distinct(query, term) if (term.name, query.name) == ("distinct", "expectation") else None
        )

    def _correction(self) -> list[Expr]:
        """The factor of a variance for a finite population; none where items go back."""
        size = number(self.world.urn.total)
        return [] if self.world.replace else [(size - self.world.times) / (size - 1)]

    def _of_sum(self, query: Ask, term: Aggregate) -> Derivation:
        line = self.world.times * Ask(query.name, (moved(term.argument, 1),))
        if query.name == "expectation":
            return self._from_parts(query, line, say("draws.linearity_of_sum"))
        why = say("draws.variances_add" if self.world.replace else "draws.corrected")
        return self._from_parts(query, product((line, *self._correction())), why)

    def _of_count(self, query: Ask, term: Aggregate) -> Chain:
        urn, n = self.world.urn, self.world.times
        good = urn.weight(term.argument)
        if query.name == "expectation":
            indicators = n * Prob(moved(term.argument, 1))
            return Chain(query).then(indicators, say("draws.linearity_of_count")).then(n * urn.share(good))
        line = product((number(n), urn.share(good), urn.share(urn.total - good), *self._correction()))
        return Chain(query).then(line, _variance_law(self.world.replace))

    def _of_distinct(self, query: Ask, term: Aggregate) -> Derivation | None:
        urn, case = self.world.urn, Case(self.world, Prob(term))
        sizes = Counter(urn.split(feature_of(term)).values())
        if len(sizes) > _MOST_SIZES:
            return None
        seen = ((count, 1 - case.within(urn.total - weight)) for weight, count in sizes.items())
        line = total(chance if count == 1 else count * chance for count, chance in seen)
        return self.topic.blackboard().answered(Chain(query).then(line, say("draws.linearity_of_distinct")))


def _variance_law(is_binomial: bool) -> Phrase:
    n, p, size = Sym("n"), Sym("p"), Sym("N")
    if is_binomial:
        return say("draws.binomial_variance", law=Mul((n, p, 1 - p), tight=True))
    return say("draws.hypergeometric_variance", law=Mul((n, p, 1 - p, (size - n) / (size - 1)), tight=True))


def _is_random(term: Expr) -> bool:
    return bool(variables_in(term) or aggregates_in(term))


def _asked(line: Expr) -> list[Ask]:
    return list(dict.fromkeys(part for part in walk(line, stop=(Ask,)) if isinstance(part, Ask)))


def _of_first_draw(part: Ask) -> Ask:
    return Ask(part.name, (moved(part.args[0], 1),)) if only_draw(part.args[0]) else part
