"""Inclusion–exclusion, for several kinds of which each is drawn at least once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.events import Aggregate, Not, Or, Prob, both, conjuncts, unnamed
from exactprob.core.expr.nodes import Expr, Neg, number
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws.arguments.argument import (
    Argument,
    Case,
    equals,
    signed,
    with_formula,
)
from exactprob.topics.draws.arguments.term_values import with_values
from exactprob.topics.draws.engine.compiled import aggregates_in, compiled
from exactprob.topics.draws.urn import Reading

_MOST_EXCLUDED = 12
_MOST_SIEVE_TERMS = 8


def each_at_least_once(case: Case) -> Argument | None:
    """Several things are each drawn at least once, or one of them never is."""
    event = unnamed(case.term.event)
    is_union = isinstance(event, Or)
    parts = [Not(part) for part in event.parts] if isinstance(event, Or) else conjuncts(event)
    counts = [_needed_once(part, case.times) for part in parts]
    if not 2 <= len(counts) <= _MOST_EXCLUDED or None in counts:
        return None
    if len(counts) == 2 and not is_union and (argument := _neither_missing(case, *filter(None, counts))):
        return argument
    classes = case.urn.split(*(count.argument for count in counts if count))
    return sieve(case, classes, is_union, say("draws.sieve_counts"))


def _neither_missing(case: Case, one: Aggregate, other: Aggregate) -> Argument | None:
    missing = [equals(count, 0) for count in (one, other)]
    hit = (one.argument, other.argument, Or((one.argument, other.argument)))
    rests = [case.urn.total - case.urn.weight(each) for each in hit]
    least = 1 if case.world.replace else case.times
    if min(rests[:2]) < least:
        return None
    line = 1 - Prob(missing[0]) - Prob(missing[1])
    formulas, reason = 1 - case.within(rests[0]) - case.within(rests[1]), say("laws.complement")
    if rests[2] >= least:  # both kinds can be missing at once
        line, formulas = line + Prob(both(*missing)), formulas + case.within(rests[2])
        reason = say("draws.inclusion_exclusion")
    chain = Chain(case.term).then(line, reason, by_model=True).then(formulas, say("draws.from_the_rest"))
    return Argument(with_values(case.world, chain))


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
