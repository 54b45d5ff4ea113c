"""Expectation and variance, by linearity and the known formulas."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exactprob.core.derivation.blocks import FROM_ABOVE, Block, Chain
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.events import Aggregate, Prob, variables_in
from exactprob.core.expr.nodes import Add, Ask, Div, Expr, Mul, Neg, Sym, number, product, total
from exactprob.core.expr.numeric import require_numbers
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws import distributions
from exactprob.topics.draws.arguments.argument import Argument, Case
from exactprob.topics.draws.arguments.counts import law_of
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.engine.plan import only_draw
from exactprob.topics.draws.engine.tallies import feature_of
from exactprob.topics.draws.mistakes import moment_mistakes
from exactprob.topics.draws.turns import moved
from exactprob.topics.draws.world import DrawTopic, DrawWorld
from exactprob.topics.shared.solver import derive

_MOST_SIZES = 6


def moment(topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    """An expectation or a variance: by linearity or a known formula where one applies, else from the table."""
    require_numbers(query.args[0])
    can_argue = not query.given and topic.world.times > 1 and method != "counting"
    argued = _Moments(topic, method).argued(query) if can_argue else None
    found = argued or distributions.derive(topic, query, method)
    blocks = found.blocks if method else tuple(_recalled(block, query) for block in found.blocks)
    return replace(found, blocks=blocks, mistakes=partial(moment_mistakes, topic.world, query))


def _recalled(block: Block, query: Ask) -> Block:
    """The closing chain, marked so that it is worked out only once, however many later ones need it."""
    if isinstance(block, Chain) and block.is_answer:
        return replace(block, once=(query, block.last), recalled=True)
    return block


def from_parts(topic: DrawTopic, chain: Chain) -> Derivation:
    """The chain's last line names simpler moments. They are worked out first, and put in."""
    alike = rewrite(chain.last, lambda part: _of_first_draw(part) if isinstance(part, Ask) else None)
    board = topic.blackboard()
    for part in _asked(alike):
        board.include(part, derive(topic, part))
    why = FROM_ABOVE if alike == chain.last else say("draws.like_the_first")
    return board.answered(chain.then(rewrite(alike, board.results.get), why))


def correction(world: DrawWorld) -> list[Expr]:
    """The factor of a variance for a finite population; none where items go back."""
    size = number(world.urn.total)
    return [] if world.replace else [(size - world.times) / (size - 1)]


class _Moments:
    """The arguments for a moment without a condition. Each gives None where it does not apply."""

    def __init__(self, topic: DrawTopic, method: str | None) -> None:
        self.topic, self.world, self.method = topic, topic.world, method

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
            if not is_random(part):
                return part
            if isinstance(part, Add):
                return Add(tuple(map(inside, part.terms)))
            if isinstance(part, Neg):
                return Neg(inside(part.operand))
            if isinstance(part, Mul) and sum(map(is_random, part.factors)) == 1:
                return Mul(tuple(map(inside, part.factors)))
            if isinstance(part, Div) and not is_random(part.bottom):
                return Div(inside(part.top), part.bottom)
            return Ask("expectation", (part,))

        if (
            isinstance(term, Mul)
            and self._are_independent(term.factors)
            and sum(map(is_random, term.factors)) > 1
        ):
            return Mul(tuple(map(inside, term.factors))), say("laws.independence")
        line = inside(term)
        return None if line == Ask("expectation", (term,)) else line, say("draws.linearity")

    def _spread(self, term: Expr) -> tuple[Expr | None, Phrase]:
        def inside(part: Expr) -> Expr:
            if isinstance(part, Neg):
                return inside(part.operand)
            if isinstance(part, Add) and self._are_independent(part.terms):
                return total(inside(each) for each in part.terms if is_random(each))
            if isinstance(part, Mul) and sum(map(is_random, part.factors)) == 1:
                return product(inside(each) if is_random(each) else each**2 for each in part.factors)
            if isinstance(part, Div) and not is_random(part.bottom):
                return inside(part.top) / part.bottom**2
            return Ask("variance", (part,))

        line = inside(term) if is_random(term) else Ask("variance", (term,))
        reason = say("draws.variances_add" if len(_asked(line)) > 1 else "draws.variance_scales")
        return None if line == Ask("variance", (term,)) else line, reason

    def _are_independent(self, parts: tuple[Expr, ...]) -> bool:
        draws = [self.world.draws_in(part) for part in parts if is_random(part)]
        return len(draws) == 1 or (self.world.replace and sum(map(len, draws)) == len(set().union(*draws)))

    def _from_parts(self, query: Ask, line: Expr, reason: Phrase) -> Derivation:
        return from_parts(self.topic, Chain(query).then(line, reason))

    def _of_aggregate(self, query: Ask, term: Aggregate) -> Derivation | None:
        if term.name == "sum":
            return self._of_sum(query, term)
        if term.name == "count":
            return self._of_count(query, term).answered(self.topic.blackboard())
        return (
            self._of_distinct(query, term) if (term.name, query.name) == ("distinct", "expectation") else None
        )

    def _of_sum(self, query: Ask, term: Aggregate) -> Derivation:
        line = self.world.times * Ask(query.name, (moved(term.argument, 1),))
        if query.name == "expectation":
            return self._from_parts(query, line, say("draws.linearity_of_sum"))
        why = say("draws.variances_add" if self.world.replace else "draws.corrected")
        return self._from_parts(query, product((line, *correction(self.world))), why)

    def _of_count(self, query: Ask, term: Aggregate) -> Argument:
        world, urn, n = self.world, self.world.urn, self.world.times
        good = urn.weight(term.argument)
        hit, miss = (
            urn.numbers.exact(Fraction(weight, urn.total)) if world.replace else urn.share(weight)
            for weight in (good, urn.total - good)
        )
        if query.name == "expectation" and self.method == "laws":
            indicators = n * Prob(moved(term.argument, 1))
            return Argument(Chain(query).then(indicators, say("draws.linearity_of_count")).then(n * hit))
        line = (
            n * hit
            if query.name == "expectation"
            else product((number(n), hit, miss, *correction(self.world)))
        )
        return Argument(
            Chain(query).then(line, known_formula(query.name, world.replace)), (law_of(world, term),)
        )

    def _of_distinct(self, query: Ask, term: Aggregate) -> Derivation | None:
        urn, case = self.world.urn, Case(self.world, Prob(term))
        sizes = Counter(urn.split(feature_of(term)).values())
        if len(sizes) > _MOST_SIZES:
            return None
        seen = ((count, 1 - case.within(urn.total - weight)) for weight, count in sizes.items())
        line = total(chance if count == 1 else count * chance for count, chance in seen)
        return self.topic.blackboard().answered(Chain(query).then(line, say("draws.linearity_of_distinct")))


def known_formula(moment: str, is_binomial: bool) -> Phrase:
    n, p, size = Sym("n"), Sym("p"), Sym("N")
    factors = (n, p, 1 - p, (size - n) / (size - 1))[
        : 2 if moment == "expectation" else 3 if is_binomial else 4
    ]
    return say(
        f"draws.{'binomial' if is_binomial else 'hypergeometric'}_formula", law=Mul(factors, tight=True)
    )


def is_random(term: Expr) -> bool:
    return bool(variables_in(term) or aggregates_in(term))


def _asked(line: Expr) -> list[Ask]:
    return list(dict.fromkeys(part for part in walk(line, stop=(Ask,)) if isinstance(part, Ask)))


def _of_first_draw(part: Ask) -> Ask:
    return Ask(part.name, tuple(moved(term, 1) for term in part.args)) if only_draw(part) else part
