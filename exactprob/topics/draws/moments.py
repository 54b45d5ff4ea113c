"""Expectation and variance by linearity, and the formula behind a distribution."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from exactprob.core.derivation.blocks import Block, Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.values import as_expr
from exactprob.core.expr.events import Aggregate, Prob, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Div,
    Expr,
    Mul,
    Neg,
    Sym,
    number,
    product,
    relation,
    rewrite,
    total,
    walk,
)
from exactprob.core.expr.reader import require_numbers
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws.arguments.counts import Trials
from exactprob.topics.draws.arguments.working import Case, Working
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.engine.plan import only_draw
from exactprob.topics.draws.engine.tallies import feature_of
from exactprob.topics.draws.mistakes import moment_mistakes
from exactprob.topics.draws.stepwise import moved
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.topic import Topic

_MOST_SIZES = 6


class Moments:
    def __init__(self, topic: Topic, world: DrawWorld) -> None:
        self.topic, self.world = topic, world

    def derive(self, query: Ask) -> Derivation:
        if query.name == "distribution":
            return self._tabulated(query)
        require_numbers(query.args[0])
        blocks = None if query.given or self.world.times == 1 else self._argued(query)
        found = self._tabulated(query) if blocks is None else Derivation(tuple(blocks), self.world)
        return replace(found, mistakes=lambda: moment_mistakes(self.topic, self.world, query))

    def _tabulated(self, query: Ask) -> Derivation:
        """From the table of the term's values, with a word on where that comes from."""
        found, (term,) = random_variables.derive(self.topic, query), query.args
        if found.result is not None and query.name != "distribution" or len(self.world.draws_in(query)) < 2:
            return found
        source: Block = Note(say("draws.computed_distribution"), once=True)
        if (
            isinstance(term, Aggregate)
            and term.name == "count"
            and not query.given
            and not names_a_draw(term)
        ):
            trials, k = Trials.of(self.world, term), Sym("k")
            if trials:
                law = relation(Prob(relation(term, "=", k)), "=", trials.general(k))
                source = Formula(law, trials.reason(say(f"draws.{self.world.urn.kind}")), stated=True)
        return replace(found, blocks=(source, *found.blocks))

    def _argued(self, query: Ask) -> list[Block] | None:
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

    def _from_parts(self, query: Ask, line: Expr, reason: Phrase) -> list[Block]:
        """query = line, where the line names simpler moments, which are worked out first."""
        chain = Chain(query).then(line, reason)
        alike = rewrite(line, lambda part: _of_first_draw(part) if isinstance(part, Ask) else None)
        blocks: list[Block] = []
        values: dict[Expr, Expr] = {}
        for part in _asked(alike):
            inner = self.derive(part)
            blocks += inner.as_working()
            values[part] = as_expr(inner.answer)
        why = say("common.from_above" if alike == line else "draws.like_the_first")
        return [*blocks, chain.then(rewrite(alike, values.get), why).answer()]

    def _of_aggregate(self, query: Ask, term: Aggregate) -> list[Block] | None:
        world, n, is_mean = self.world, self.world.times, query.name == "expectation"
        kept = (
            []
            if world.replace or is_mean
            else [(number(world.urn.total) - n) / (number(world.urn.total) - 1)]
        )
        if term.name == "sum":
            line = product((number(n), Ask(query.name, (moved(term.argument, 1),)), *kept))
            why = "linearity_of_sum" if is_mean else "corrected" if kept else "variances_add"
            return self._from_parts(query, line, say(f"draws.{why}"))
        if term.name == "count":
            good = world.urn.weight(term.argument)
            chance, chain = world.urn.share(good), Chain(query)
            if is_mean:
                chain = chain.then(n * Prob(moved(term.argument, 1)), say("draws.linearity_of_count"))
                return [*Working(chain.then(n * chance)).finished()]
            line = product((number(n), chance, world.urn.share(world.urn.total - good), *kept))
            return [*Working(chain.then(line, _variance_law(bool(kept)))).finished()]
        return self._of_distinct(query, term) if term.name == "distinct" and is_mean else None

    def _of_distinct(self, query: Ask, term: Aggregate) -> list[Block] | None:
        urn, case = self.world.urn, Case(self.world, Prob(term))
        sizes = Counter(urn.split(feature_of(term)).values())
        if len(sizes) > _MOST_SIZES:
            return None
        seen = ((count, 1 - case.within(urn.total - weight)) for weight, count in sizes.items())
        line = total(chance if count == 1 else count * chance for count, chance in seen)
        return [Chain(query).then(line, say("draws.linearity_of_distinct")).answer()]


def _variance_law(is_hypergeometric: bool) -> Phrase:
    n, p, size = Sym("n"), Sym("p"), Sym("N")
    factors = (n, p, 1 - p, *[(size - n) / (size - 1)] * is_hypergeometric)
    return say(
        f"draws.{'hypergeometric' if is_hypergeometric else 'binomial'}_variance",
        law=Mul(factors, tight=True),
    )


def _is_random(term: Expr) -> bool:
    return bool(variables_in(term) or aggregates_in(term))


def _asked(line: Expr) -> list[Ask]:
    return list(dict.fromkeys(part for part in walk(line, stop=(Ask,)) if isinstance(part, Ask)))


def _of_first_draw(part: Ask) -> Ask:
    return Ask(part.name, (moved(part.args[0], 1),)) if only_draw(part.args[0]) else part
