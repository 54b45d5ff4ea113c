"""How often something is drawn: binomial and hypergeometric terms, and inclusion–exclusion."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.events import Aggregate, Not, Or, conjuncts, unnamed
from exactprob.core.expr.nodes import Expr, Neg, Sym, number, product, ratio
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws.arguments.argument import (
    TERMS_WRITTEN_OUT,
    Argument,
    Case,
    Term,
    by_terms,
    choose,
    equals,
    power,
    signed,
    summation,
    trivial,
    with_formula,
)
from exactprob.topics.draws.engine.compiled import aggregates_in, compiled
from exactprob.topics.draws.stepwise import by_draw
from exactprob.topics.draws.urn import Reading, Urn
from exactprob.topics.draws.world import DrawWorld

_DRAWN_IN_TURN = 3  # so few draws read better as 24/32 × 23/31
_SUMMED_BY_TERM = 24
_MOST_EXCLUDED = 12
_MOST_SIEVE_TERMS = 8


@dataclass(frozen=True)
class Trials:
    """`draws` draws from `good` and `bad` items, after `hits` good ones that are known already."""

    urn: Urn
    replace: bool
    draws: int
    good: int
    bad: int
    hits: int = 0

    @staticmethod
    def of(world: DrawWorld, count: Aggregate, given: Expr | None = None) -> Trials | None:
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
        return Trials(world.urn, world.replace, world.times - len(known), good - gone[0], bad - gone[1], hits)

    @property
    def possible(self) -> range:
        good, bad = self.good, self.bad
        if self.replace:  # a side that has an item can then come up every time
            good, bad = (self.draws if side else 0 for side in (good, bad))
        return range(self.hits + max(0, self.draws - bad), self.hits + min(self.draws, good) + 1)

    def exactly(self, total: int) -> Expr:
        k, n = total - self.hits, self.draws
        if k not in (0, n):
            return self.formula(number(k), number(n - k), k, n - k)
        side, whole = self.good if k else self.bad, self.good + self.bad
        if self.replace:
            return power(self.urn.share(side), n)
        if n <= _DRAWN_IN_TURN:
            return product(ratio(side - gone, whole - gone) for gone in range(n))
        return choose(side, n) / choose(whole, n)

    def general(self, k: Expr) -> Expr:
        """The chance of k good ones among the open draws."""
        return self.formula(k, self.draws - k, k, self.draws - k)

    def formula(self, k: Expr, rest: Expr, up: int | Expr, down: int | Expr) -> Expr:
        if not self.replace:
            return choose(self.good, k) * choose(self.bad, rest) / choose(self.good + self.bad, self.draws)
        if self.good == self.bad:
            return choose(self.draws, k) * power(self.urn.share(self.good), self.draws)
        good, bad = self.urn.share(self.good), self.urn.share(self.bad)
        return choose(self.draws, k) * power(good, up) * power(bad, down)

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

    def reason(self, things: Phrase, totals: Sequence[int] = ()) -> Phrase:
        n, whole = self.draws, self.good + self.bad
        side = {self.hits: self.bad, self.hits + n: self.good}.get(totals[0]) if len(totals) == 1 else None
        if side is not None and self.replace:
            return say("draws.each_time", times=n, chance=self.urn.share(side))
        if side is not None:
            return say("draws.all_among", times=n, part=side, total=whole, things=things)
        if self.replace:
            return say("draws.binomial", times=n, chance=self.urn.share(self.good))
        return say("draws.hypergeometric", times=n, good=self.good, total=whole)


def one_count(case: Case) -> Argument | None:
    """Binomial or hypergeometric terms, for an event about a single count."""
    count = case.only("count")
    trials = count and Trials.of(case.world, count, case.term.given)
    if count is None or not trials:
        return None
    wanted = [k for k in trials.possible if case.test((k,))]
    others = sorted(set(trials.possible) - set(wanted))
    if not wanted or not others:
        return trivial(case, bool(wanted))
    from_one = _length(others) < _length(wanted)
    totals = others if from_one else wanted
    reason = trials.reason(case.things, totals)
    before: tuple[Note, ...] = ()
    if case.term.given is not None:
        before = (Note(say("draws.other_draws", hits=trials.hits, times=trials.draws, count=count)),)
    if len(totals) <= TERMS_WRITTEN_OUT:
        return by_terms(
            case, [Term(equals(count, k), trials.exactly(k), reason, before) for k in totals], from_one
        )
    counts = [k - trials.hits for k in totals]
    value = trials.chance(counts) if len(counts) > _SUMMED_BY_TERM else None
    added = summation(Sym("k"), counts, trials.general, value)
    if from_one:
        reason = say("draws.complement_and", reason=reason)
    return Argument(with_formula(case, Chain(case.term), [added], from_one, reason), before)


def _length(values: Sequence[int]) -> int:
    """How long the sum over these values is on the page. A Σ over a range is as long as any other."""
    has_gaps = values[-1] - values[0] >= len(values)
    if len(values) <= TERMS_WRITTEN_OUT:
        return len(values)
    return TERMS_WRITTEN_OUT + (2 if has_gaps else 1)


def each_at_least_once(case: Case) -> Argument | None:
    """Several things are each drawn at least once, or one of them never is."""
    event = unnamed(case.term.event)
    is_union = isinstance(event, Or)
    parts = [Not(part) for part in event.parts] if isinstance(event, Or) else conjuncts(event)
    counts = [_needed_once(part, case.times) for part in parts]
    if not 2 <= len(counts) <= _MOST_EXCLUDED or None in counts:
        return None
    classes = case.urn.split(*(count.argument for count in counts if count))
    return sieve(case, classes, is_union, say("draws.sieve_counts"))


def _needed_once(event: Expr, times: int) -> Aggregate | None:
    aggregates = aggregates_in(event)
    if len(aggregates) != 1 or aggregates[0].name != "count":
        return None
    test = compiled(event, {aggregates[0]: 0})
    return aggregates[0] if all(test((k,)) == (k > 0) for k in range(times + 1)) else None


def sieve(
    case: Case, classes: Mapping[tuple[Reading, ...], int], is_union: bool, note: Phrase
) -> Argument | None:
    """Inclusion–exclusion over which of several kinds is never drawn. `classes` says which kinds items are."""
    kinds = range(len(next(iter(classes))))
    alike: Counter[tuple[int, int]] = Counter()
    for size in range(1, len(kinds) + 1):
        for missing in combinations(kinds, size):
            rest = sum(weight for key, weight in classes.items() if not any(key[kind] for kind in missing))
            if rest >= (1 if case.world.replace else case.times):
                alike[size, rest] += 1
    if not alike or len(alike) > _MOST_SIEVE_TERMS:
        return None
    terms: list[Expr] = [] if is_union else [number(1)]
    for (size, rest), times in alike.items():
        term = case.within(rest) if times == 1 else times * case.within(rest)
        terms.append(term if (size % 2 == 1) == is_union else Neg(term))
    line = signed(terms, False)
    chain = with_formula(case, Chain(case.term), [line], False, say("draws.inclusion_exclusion"))
    return Argument(chain, (Note(note),))
