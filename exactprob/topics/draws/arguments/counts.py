"""How often something is drawn: binomial and hypergeometric terms."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.events import Aggregate, Prob, Var, both, unnamed, variables_in
from exactprob.core.expr.nodes import Call, Expr, Relation, Sym, number, product, relation
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.draws.arguments.argument import (
    TERMS_WRITTEN_OUT,
    Argument,
    Case,
    Term,
    arrangements,
    by_terms,
    choose,
    equals,
    power,
    signed,
    summation,
    taken_in_turn,
    trivial,
)
from exactprob.topics.draws.arguments.term_values import with_values
from exactprob.topics.draws.engine.compiled import names_a_draw
from exactprob.topics.draws.nouns import Noun
from exactprob.topics.draws.traits import trait_of
from exactprob.topics.draws.turns import by_draw, moved
from exactprob.topics.draws.urn import Urn
from exactprob.topics.draws.world import DrawWorld

_DRAWN_IN_TURN = 3  # so few draws read better as 24/32 × 23/31
_SUMMED_BY_TERM = 24
_VALUES_LISTED = 9


@dataclass(frozen=True)
class Trials:
    """`draws` draws from `good` and `bad` items, after `hits` good ones that are known already."""

    urn: Urn
    replace: bool
    draws: int
    good: int
    bad: int
    hits: int = 0
    method: str | None = None

    @staticmethod
    def of(
        world: DrawWorld, count: Aggregate, given: Expr | None = None, method: str | None = None
    ) -> Trials | None:
        """None unless the condition settles, for some draws, whether each one counts."""
        good = world.urn.weight(count.argument)
        known = {} if given is None else by_draw(given)
        if known is None:
            return None
        hits = 0
        for event in known.values():
            shared, own = world.overlap(event, count.argument), world.weight(event)
            if 0 < shared < own:
                return None
            if shared:
                hits += 1
        gone = (0, 0) if world.replace else (hits, len(known) - hits)
        bad = world.urn.total - good
        return Trials(
            world.urn, world.replace, world.times - len(known), good - gone[0], bad - gone[1], hits, method
        )

    @property
    def possible(self) -> range:
        good, bad = self.good, self.bad
        if self.replace:  # a side that has an item can then come up every time
            good, bad = (self.draws if side else 0 for side in (good, bad))
        return range(self.hits + max(0, self.draws - bad), self.hits + min(self.draws, good) + 1)

    def share(self, weight: int) -> Expr:
        """The chance of that much weight in a draw that is put back, in lowest terms."""
        return self.urn.numbers.exact(Fraction(weight, self.urn.total))

    def exactly(self, total: int) -> Expr:
        k, n, whole = total - self.hits, self.draws, self.good + self.bad
        if not self.replace and self._is_in_turn(k):
            in_turn = taken_in_turn([(self.good, k), (self.bad, n - k)], whole)
            return product((*arrangements((k, n - k)), in_turn))
        if k not in (0, n):
            return self.formula(number(k), number(n - k), k, n - k)
        side = self.good if k else self.bad
        if not self.replace:
            return choose(side, n) / choose(whole, n)
        if self.method == "counting":
            return power(number(side), n) / power(number(whole), n)
        return power(self.share(side), n)

    def _is_in_turn(self, k: int) -> bool:
        is_short = k in (0, self.draws) and self.draws <= _DRAWN_IN_TURN
        return self.method == "laws" or (self.method is None and is_short)

    def general(self, k: Expr) -> Expr:
        """The chance of k good ones among the open draws."""
        return self.formula(k, self.draws - k, k, self.draws - k)

    def formula(self, k: Expr, rest: Expr, up: int | Expr, down: int | Expr) -> Expr:
        n, whole = self.draws, self.good + self.bad
        if not self.replace:
            return choose(self.good, k) * choose(self.bad, rest) / choose(whole, n)
        if self.method == "counting":
            choices = (
                power(number(side), times) for side, times in ((self.good, up), (self.bad, down)) if side > 1
            )
            return product((choose(n, k), *choices)) / number(whole) ** n
        if self.good == self.bad:
            return choose(n, k) * power(self.share(self.good), n)
        return choose(n, k) * power(self.share(self.good), up) * power(self.share(self.bad), down)

    def chance(self, counts: Sequence[int]) -> Fraction:
        """The sum of `general` over the counts, each term from the one before."""
        n, good, bad, wanted = self.draws, self.good, self.bad, set(counts)
        k, found = counts[0], 0
        if self.replace:
            ways, whole = math.comb(n, k) * good**k * bad ** (n - k), (good + bad) ** n
        else:
            ways, whole = math.comb(good, k) * math.comb(bad, n - k), math.comb(good + bad, n)
        for k in range(counts[0], counts[-1] + 1):
            if k in wanted:
                found += ways
            up, down = (good, bad) if self.replace else (good - k, bad - n + k + 1)
            ways = ways * (n - k) * up // ((k + 1) * down)
        return Fraction(found, whole)

    def reason(self, things: Words, totals: Sequence[int] = ()) -> Phrase:
        n, whole = self.draws, self.good + self.bad
        side = {self.hits: self.bad, self.hits + n: self.good}.get(totals[0]) if len(totals) == 1 else None
        if self.replace and self.method == "counting":
            return say("draws.from_table", unit=say("draws.sequences"))
        if self.replace:
            return say("draws.binomial" if side is None else "laws.independence")
        if 0 < len(totals) <= TERMS_WRITTEN_OUT and all(self._is_in_turn(k - self.hits) for k in totals):
            return say("draws.orders_in_turn" if side is None else "draws.in_turn", things=things)
        if side is None:
            return say("draws.hypergeometric")
        return say("draws.all_among", times=n, part=side, total=whole, things=things)


def law_of(world: DrawWorld, count: Aggregate) -> Note:
    """The sentence that a count is binomial or hypergeometric."""
    urn, game, n = world.urn, world.game, world.times
    good, each = urn.weight(count.argument), Prob(moved(count.argument, 1))
    if world.replace:
        chance = urn.numbers.exact(Fraction(good, urn.total))
        law = relation(count, "∼", Call("Bin", (number(n), chance)))
        # The claim is not printed. It is there for the verifier.
        return Note(
            say("draws.is_binomial", draws=game.draws, law=law, checked=Claim(each, chance)), once=True
        )
    trait = trait_of(game, count.argument)
    words = say(
        "draws.is_hypergeometric" if trait else "draws.is_hypergeometric_count",
        count=count,
        total=urn.total,
        things=(game.drawn if game.kind != "number" else Noun("number")).many,
        good=Claim(each * urn.total, good),
        what=""
        if trait is None
        else trait.pool
        if game.kind == "item"
        else trait.one
        if good == 1
        else trait.many,
        times=n,
    )
    return Note(words, once=True)


def one_count(case: Case) -> Argument | None:
    """Binomial or hypergeometric terms, for an event about a single count."""
    count, given = case.only("count"), case.term.given
    if count is None or not (trials := Trials.of(case.world, count, given, case.method)):
        return None
    if given is None:
        return by_trials(case, trials, law_of(case.world, count))
    return after_known_draws(case, trials)


def after_known_draws(case: Case, trials: Trials) -> Argument:
    return by_trials(case, trials, Note(_open_draws(case, trials, "draws.other_draws")))


def given_all_different(case: Case) -> Argument | None:
    """Dice that are known to differ are like draws without replacement."""
    count, urn = case.only("count"), case.urn
    different = equals(Aggregate("distinct", Var.of(urn.variables[0])), case.times)
    if not count or names_a_draw(case.term) or case.world.game.kind not in ("die", "number"):
        return None
    if unnamed(both(case.term.given)) != different:
        return None
    good = urn.weight(count.argument)
    trials = Trials(urn, False, case.times, good, urn.total - good, method=case.method)
    return by_trials(case, trials, Note(say("draws.as_if_different", draws=case.world.game.draws)))


def by_trials(case: Case, trials: Trials, how: Note) -> Argument:
    """The terms for the values of the event's one count, or for the other values if those are fewer."""
    (count,) = case.aggregates
    wanted = [k for k in trials.possible if case.test((k,))]
    others = sorted(set(trials.possible) - set(wanted))
    if not wanted or not others:
        return trivial(case, bool(wanted))
    from_one = _length(others) < _length(wanted)
    totals = others if from_one else wanted
    reason = trials.reason(case.things, totals)
    is_by_law = reason.id == "draws.hypergeometric" or (trials.replace and case.method != "counting")
    before = (how,) if is_by_law or trials.draws < case.times or case.term.given else ()
    if len(totals) <= TERMS_WRITTEN_OUT:
        terms = [Term(equals(count, k), trials.exactly(k), reason, before) for k in totals]
        return by_terms(case, terms, from_one)
    counts = [k - trials.hits for k in totals]
    value = trials.chance(counts) if len(counts) > _SUMMED_BY_TERM else None
    if len(counts) > _VALUES_LISTED:
        reason = say("draws.summed_by_computer", reason=reason)
    if from_one:
        reason = say("draws.complement_and", reason=reason)
    chain = Chain(case.term).then(
        signed([summation(Sym("k"), counts, trials.general, value)], from_one), reason
    )
    each = signed([*map(trials.exactly, totals)], from_one) if len(counts) <= _VALUES_LISTED else None
    return Argument(with_values(case.world, chain, each), before)


def _open_draws(case: Case, trials: Trials, id: str) -> Phrase:
    whole = trials.good + trials.bad
    how = "draws.each_counts" if trials.replace else "draws.left_to_count"
    chance = say(how, chance=trials.share(trials.good), good=trials.good, total=whole, things=case.things)
    return say(id, hits=trials.hits, times=trials.draws, count=case.aggregates[0], chance=chance)


def like_one_draw(case: Case) -> Argument | None:
    """count(day = day[1]), when all days are equally common, is as likely whichever day came first."""
    world, term = case.world, case.term
    match case.aggregates, [var for var in variables_in(term) if var.index]:
        case (Aggregate("count", Relation((Var() as one, Var() as other), ("=",))) as count,), [named]:
            sizes, gone = set(world.urn.split(named.name).values()), not world.replace
            outside = variables_in(rewrite(term.event, lambda node: number(0) if node == count else None))
            if len(sizes) > 1 or {one, other} != {named, Var.of(named.domain)} or term.given or outside:
                return None
            size, total = sizes.pop(), world.urn.total
            trials = Trials(
                world.urn, world.replace, world.times - 1, size - gone, total - size, 1, case.method
            )
            return by_trials(case, trials, Note(_open_draws(case, trials, "draws.matches_itself")))
    return None


def _length(values: Sequence[int]) -> int:
    """How long the sum over these values is on the page. A Σ over a range is as long as any other."""
    has_gaps = values[-1] - values[0] >= len(values)
    if len(values) <= TERMS_WRITTEN_OUT:
        return len(values)
    return TERMS_WRITTEN_OUT + (2 if has_gaps else 1)
