"""Repeats among the draws: birthdays, coupons, poker hands and suit patterns."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from exactprob.core.derivation.blocks import Note
from exactprob.core.expr.events import Aggregate, Var, unnamed
from exactprob.core.expr.nodes import Expr, Sym, number, product, ratio, shortened, total
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.draws.arguments.argument import (
    TERMS_WRITTEN_OUT,
    Argument,
    Case,
    Term,
    alternating,
    arrangements,
    by_terms,
    choose,
    equals,
    how_often,
    in_turn,
    power,
    summation,
    taken_in_turn,
    trivial,
)
from exactprob.topics.draws.arguments.sieves import sieve
from exactprob.topics.draws.engine.tallies import GROUPINGS, Sizes, feature_of, shape_of
from exactprob.topics.draws.game import phrase
from exactprob.topics.draws.likeness import likeness
from exactprob.topics.draws.nouns import Noun
from exactprob.topics.draws.urn import Reading

_MOST_PATTERNS_TRIED = 22  # draws
_MOST_BY_PATTERNS = 6  # draws; a small hand is better told by its patterns than by a sieve
_MOST_UNEQUAL = 6
_SUMMED_BY_TERM = 24


@dataclass(frozen=True)
class Groups:
    """`count` values of one attribute, each with `size` items."""

    case: Case
    attribute: Expr
    count: int
    size: int

    def pattern(self, sizes: Sizes) -> Term:
        case, left = self.case, self.count
        event = equals(Aggregate("pattern", self.attribute), sizes)
        if sizes[0] == 1 and (case.method == "laws" or (case.world.replace and case.method is None)):
            return self.all_different(event)
        if len(sizes) == 1 and case.method == "laws":
            return self.all_alike(event)
        case.require_counting()
        factors: list[Expr] = []
        choices: list[Phrase] = []
        for size, times in Counter(sizes).items():
            factors += [choose(left, times)] if times < left else []
            which = self._which(times, left)
            if case.world.replace:
                choices.append(say("draws.values_repeated", which=which, times=times, often=how_often(size)))
            elif size == self.size == 1:
                choices.append(which)
            else:
                factors.append(power(choose(self.size, size), times))
                cards: dict[str, Words] = {"size": size, "of": self.size, "things": case.things}
                choices.append(say("draws.values_with", which=which, times=times, **cards))
            left -= times
        if case.world.replace:
            orders = arrangements(sizes)
            formula = product((*factors, *orders)) / number(self.count) ** case.times
            choices += [say("draws.their_order") for _ in orders]
        else:
            formula = product(factors) / choose(case.urn.total, case.times)
        how = Note(say("draws.choose", choices=in_turn(choices)))
        return Term(event, formula, case.over_all, (how,))

    def _which(self, times: int, left: int) -> Phrase:
        game, noun = self.case.world.game, _noun(self.case, self.attribute)
        part = "some" if times < left else "all" if left == self.count else "rest"
        values = phrase("faces") if game.kind == "die" else noun.many
        other = "" if left == self.count else say("draws.others")
        return say(f"draws.{part}_of_values", times=times, left=left, values=values, other=other)

    def all_different(self, event: Expr) -> Term:
        total, step = (self.count, 1) if self.case.world.replace else (self.case.urn.total, self.size)
        gone = 0 if self.case.world.replace else 1
        factors = (ratio(total - step * draw, total - gone * draw) for draw in range(self.case.times))
        return Term(event, product(shortened(factors, 6)), say("draws.all_different"))

    def all_alike(self, event: Expr) -> Term:
        later = self.case.times - 1
        if self.case.world.replace:
            return Term(event, power(ratio(1, self.count), later), say("draws.all_match"))
        return Term(
            event, taken_in_turn([(self.size - 1, later)], self.case.urn.total - 1), say("draws.all_match")
        )

    def distinct(self, k: int) -> Term:
        n = self.case.times
        event = equals(Aggregate("distinct", self.attribute), k)
        if k == 1 or k >= n - 1:
            single = self.pattern((n,) if k == 1 else (n - k + 1, *[1] * (k - 1)))
            return replace(single, event=event)
        formula = self._exactly(k)
        reason = say(
            "draws.all_values" if k == self.count else "draws.some_values", chosen=k, values=self.count
        )
        return Term(event, formula, reason)

    def _exactly(self, k: int) -> Expr:
        """Choose k values, and sieve out the draws that miss j of them."""
        n, replace = self.case.times, self.case.world.replace
        last = k - (1 if replace else math.ceil(Fraction(n, self.size)))
        whole = number(self.count) ** n if replace else choose(self.case.urn.total, n)
        if last < TERMS_WRITTEN_OUT:
            first, *rest = (
                number(k - j) ** n if replace else choose(self.size * (k - j), n) for j in range(last + 1)
            )
            onto = alternating([first, *(choose(k, j) * term for j, term in enumerate(rest, 1))])
            return (onto if k == self.count else choose(self.count, k) * onto) / whole
        return (1 if k == self.count else choose(self.count, k)) / whole * self._long_sieve(k, last)

    def _long_sieve(self, k: int, last: int) -> Expr:
        n, replace = self.case.times, self.case.world.replace

        def body(j: Expr) -> Expr:
            inside = (k - j) ** n if replace else choose(self.size * (k - j), n)
            return number(-1) ** j * choose(k, j) * inside

        value = None
        if last > _SUMMED_BY_TERM:
            ways = ((k - j) ** n if replace else math.comb(self.size * (k - j), n) for j in range(last + 1))
            value = sum((-1) ** j * math.comb(k, j) * each for j, each in enumerate(ways))
        return summation(Sym("j"), range(last + 1), body, value)


def _noun(case: Case, attribute: Expr) -> Noun:
    return case.world.game.attribute(attribute.domain) if isinstance(attribute, Var) else Noun("value")


def _weights(case: Case) -> list[int]:
    return sorted(case.urn.split(feature_of(case.aggregates[0])).values(), reverse=True)


def by_distinct(case: Case) -> Argument | None:
    """The argument for how many different values come up: the birthday product, or inclusion–exclusion."""
    distinct = case.only("distinct")
    if distinct is None:
        return None
    weights, n = _weights(case), case.times
    fewest = 1 if case.world.replace else 1 + sum(held < n for held in accumulate(weights))
    possible = range(fewest, min(n, len(weights)) + 1)
    wanted = [k for k in possible if case.test((k,))]
    others = sorted(set(possible) - set(wanted))
    if not wanted or not others:
        is_pigeonhole = n > len(weights) and case.test((n,)) != bool(wanted)
        return trivial(
            case, bool(wanted), say("draws.pigeonhole", values=len(weights)) if is_pigeonhole else None
        )
    from_one = len(others) < len(wanted)
    values = others if from_one else wanted
    if weights[0] != weights[-1]:
        return _unequal(case, distinct, weights, wanted, others)
    if len(values) > TERMS_WRITTEN_OUT:
        return None
    if n <= _MOST_BY_PATTERNS and any(1 < k < n - 1 for k in values) and (argument := by_pattern(case)):
        return argument
    groups = Groups(case, distinct.argument, len(weights), weights[0])
    return _by_values(case, [groups.distinct(k) for k in values], from_one)


def _by_values(case: Case, terms: list[Term], from_one: bool) -> Argument:
    """An event with a name, such as "two birthdays are equal", needs no count of the different values."""
    event = case.term.event
    if len(terms) == 1 and not from_one and likeness(case.world.game, unnamed(event)):
        terms = [replace(terms[0], event=event)]
    return by_terms(case, terms, from_one)


def _unequal(
    case: Case, distinct: Aggregate, weights: list[int], wanted: list[int], others: list[int]
) -> Argument | None:
    count = len(weights)
    if count > _MOST_UNEQUAL:
        return None
    if [1] in (wanted, others):
        own = case.urn.split(feature_of(distinct)).values()
        added = total(case.within(weight) for weight in own if case.world.replace or weight >= case.times)
        reason = say("draws.all_alike", noun=_noun(case, distinct.argument).one)
        term = Term(equals(distinct, 1), added, reason)
        return _by_values(case, [term], wanted != [1])
    if [count] in (wanted, others) and case.times > count:
        classes: dict[tuple[Reading, ...], int] = {
            tuple(i == j for j in range(count)): weight for i, weight in enumerate(weights)
        }
        return sieve(case, classes, wanted != [count], say("draws.sieve_values"))
    return None


def by_pattern(case: Case) -> Argument | None:
    """Choose the values, then their cards or their order, for each pattern of repeats in the event."""
    attributes = {aggregate.argument for aggregate in case.aggregates}
    if len(attributes) != 1 or any(aggregate.name not in GROUPINGS for aggregate in case.aggregates):
        return None
    weights, n = _weights(case), case.times
    if weights[0] != weights[-1]:
        return None
    groups = Groups(case, attributes.pop(), len(weights), weights[0])
    largest = n if case.world.replace else groups.size
    if shape := shape_of(unnamed(case.term.event)):
        is_possible = len(shape) <= groups.count and shape[0] <= largest
        return by_terms(case, [groups.pattern(shape)], False) if is_possible else trivial(case, False)
    if n > _MOST_PATTERNS_TRIED:
        return None
    sides: dict[bool, list[Sizes]] = {True: [], False: []}
    for sizes in partitions(n, largest, groups.count):
        quantities = [sizes if each.name == "pattern" else len(sizes) for each in case.aggregates]
        sides[bool(case.test(quantities))].append(sizes)
    if not all(sides.values()):
        return trivial(case, bool(sides[True]))
    from_one = len(sides[False]) < len(sides[True])
    patterns = sides[not from_one]
    return (
        by_terms(case, [*map(groups.pattern, patterns)], from_one)
        if len(patterns) <= TERMS_WRITTEN_OUT
        else None
    )


def partitions(whole: int, largest: int, parts: int) -> Iterator[Sizes]:
    if not whole:
        yield ()
    elif whole <= largest * parts:
        for first in range(min(whole, largest), 0, -1):
            yield from ((first, *rest) for rest in partitions(whole - first, first, parts - 1))
