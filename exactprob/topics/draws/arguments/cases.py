"""A few cases, each saying how many draws are of each kind: multinomial and hypergeometric terms."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from operator import neg

from exactprob.core.derivation.blocks import Chain, Grid, Note
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import (
    Aggregate,
    And,
    Is,
    Prob,
    both,
    conjuncts,
    either,
    negated,
    variables_in,
)
from exactprob.core.expr.nodes import Expr, Num, number, product, relation, total
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.draws.arguments.argument import (
    LONGEST_COUNT,
    Argument,
    Case,
    arrangements,
    choose,
    equals,
    power,
    signed,
    taken_in_turn,
    trivial,
    with_formula,
)
from exactprob.topics.draws.engine.plan import at_each_draw
from exactprob.topics.draws.engine.tallies import Bounds, feature_of
from exactprob.topics.draws.game import phrase
from exactprob.topics.draws.traits import Trait, by_its_items, card_name, trait_of
from exactprob.topics.draws.urn import Item, Reading, rational
from exactprob.topics.draws.wording import DrawWording

_MOST_CASES = 12
_MOST_TRIED = 5_000
_MOST_KINDS = 20
_MOST_COLUMNS = 6
_DRAWS_LISTED = 8
_FACTORS_APART = 4

Counts = tuple[int, ...]


@dataclass(frozen=True)
class Kind:
    """Items that the event cannot tell apart. `features` has one entry per aggregate; the rest has no `event`."""

    event: Expr | None
    features: tuple[Reading, ...]
    weight: int


def by_cases(case: Case) -> Argument | None:
    """One formula, or a table with a row for each case. None if there are too many cases or kinds."""
    kinds = kinds_in(case)
    if kinds is None or len(kinds) > _MOST_KINDS:
        return None
    rows, from_one = _shorter_side(case, kinds)
    if rows is None:
        return None
    if not rows:
        return trivial(case, is_certain=from_one)
    can_list = case.times <= _DRAWS_LISTED and all(isinstance(kind.event, Is) for kind in kinds)
    if len(kinds) > _MOST_COLUMNS and can_list:
        return _table(case, kinds, rows, from_one, is_listed=True)
    if len(rows) == 1:
        return _single(case, kinds, rows[0], from_one)
    if len(kinds) > _MOST_COLUMNS:
        return None
    return _table(case, kinds, rows, from_one, is_listed=can_list and len(kinds) > 3)


def _shorter_side(case: Case, kinds: Sequence[Kind]) -> tuple[list[Counts] | None, bool]:
    """The cases within the event or, if they are fewer, those outside it; and whether it is the latter."""
    wanted = _sorted_out(case, kinds, bounded=True)
    if wanted is not None and len(wanted) <= 1:
        return wanted, False
    others = _sorted_out(case, kinds, bounded=False)
    if others is not None and (wanted is None or len(others) < len(wanted)):
        return others, True
    return wanted, False


def kinds_in(case: Case) -> list[Kind] | None:
    """The kinds of item that the event tells apart; None if it sums or compares several attributes."""
    features = [feature_of(aggregate) for aggregate in case.aggregates]
    if all(aggregate.name == "count" for aggregate in case.aggregates):
        classes = sorted(case.urn.split(*features).items(), reverse=True)
        return [Kind(_described(case, key), key, weight) for key, weight in classes]
    named = variables_in(*case.aggregates)
    if len(named) != 1:
        return None
    classes = list(case.urn.split(named[0].name, *features).items())
    if not all(isinstance(part, int | Fraction | str) for key, _ in classes for part in key):
        return None
    return [Kind(Is(named[0], str(key[0])), key[1:], weight) for key, weight in classes]


def _described(case: Case, key: Sequence[Reading]) -> Expr | None:
    """The tests that such items pass, and as many that they fail as it takes to single them out."""
    tests = [aggregate.argument for aggregate in case.aggregates]
    parts = [test for test, passes in zip(tests, key, strict=True) if passes]
    if not parts:
        return None
    for test, passes in zip(tests, key, strict=True):
        if not passes and case.urn.weight(both(*parts, test)):
            parts.append(negated(both(*(each for each in conjuncts(test) if each not in parts))))
    return both(*parts)


def _sorted_out(case: Case, kinds: Sequence[Kind], bounded: bool) -> list[Counts] | None:
    """The cases within the event (`bounded`) or outside it; None if there are too many to list."""
    ranges: list[Sequence[int]] = [
        range(case.times if case.world.replace else min(case.times, kind.weight), -1, -1) for kind in kinds
    ]
    if bounded:
        _narrow(ranges, case, kinds)
    found: list[Counts] = []
    for tried, counts in enumerate(_shares(case.times, ranges)):
        if tried > _MOST_TRIED or len(found) > _MOST_CASES:
            return None
        if counts is not None and case.test(_values(case, kinds, counts)) == bounded:
            found.append(counts)
    return found if len(found) <= _MOST_CASES else None


def every_case(case: Case, kinds: Sequence[Kind]) -> Iterator[tuple[Counts, bool]]:
    """Each way to share out draws that go back, and whether the event occurs in it."""
    for counts in filter(None, _shares(case.times, [range(case.times, -1, -1)] * len(kinds))):
        yield counts, bool(case.test(_values(case, kinds, counts)))


def _narrow(ranges: list[Sequence[int]], case: Case, kinds: Sequence[Kind]) -> None:
    """Leave each kind only the numbers of draws that the event's conditions on counts allow."""
    for index, aggregate in enumerate(case.aggregates):
        if aggregate.name != "count":
            continue
        if (allowed := Bounds.of(aggregate, case.term.event, None, case.times).allowed) is None:
            continue
        counted = [at for at, kind in enumerate(kinds) if kind.features[index]]
        kept = allowed if len(counted) == 1 else range(max(allowed, default=-1) + 1)
        for at in counted:
            ranges[at] = [k for k in ranges[at] if k in kept]


def _shares(draws: int, ranges: Sequence[Sequence[int]]) -> Iterator[Counts | None]:
    """Each way to share out the draws, with None for each dead end, so that a caller can stop."""
    if len(ranges) == 1 or not draws:
        counts = (draws, *[0] * (len(ranges) - 1))
        yield counts if all(_within(each, k, k) for k, each in zip(counts, ranges, strict=True)) else None
        return
    room = sum(each[0] for each in ranges[1:] if each)
    for k in _within(ranges[0], draws - room, draws):
        yield from (rest and (k, *rest) for rest in _shares(draws - k, ranges[1:]))


def _within(descending: Sequence[int], low: int, high: int) -> Sequence[int]:
    return descending[bisect_left(descending, -high, key=neg) : bisect_right(descending, -low, key=neg)]


def _values(case: Case, kinds: Sequence[Kind], counts: Counts) -> list[Reading]:
    drawn = [(kind.features, k) for kind, k in zip(kinds, counts, strict=True) if k]
    return [
        _value(each, [(features[i], k) for features, k in drawn]) for i, each in enumerate(case.aggregates)
    ]


def _value(aggregate: Aggregate, drawn: Sequence[tuple[Reading, int]]) -> Reading:
    if aggregate.name in ("count", "sum"):
        return sum(rational(value) * k for value, k in drawn)
    if aggregate.name in ("min", "max"):
        return (min if aggregate.name == "min" else max)(rational(value) for value, _ in drawn)
    sizes: dict[Reading, int] = {}
    for value, k in drawn:
        sizes[value] = sizes.get(value, 0) + k
    return len(sizes) if aggregate.name == "distinct" else tuple(sorted(sizes.values(), reverse=True))


def _ways(case: Case, kinds: Sequence[Kind], counts: Counts, as_chance: bool) -> Expr:
    drawn = [(kind.weight, k) for kind, k in zip(kinds, counts, strict=True) if k]
    if not case.world.replace:
        return product(power(choose(*pair), times) for pair, times in _gathered(drawn) if pair[0] > 1)
    exponents: Counter[int] = Counter()
    for weight, k in drawn:
        exponents[weight] += k
    chances = [
        power(case.urn.share(weight) if as_chance else number(weight), k)
        for weight, k in (drawn if len(drawn) <= _FACTORS_APART else exponents.items())
        if as_chance or weight > 1
    ]
    return product((*arrangements(counts), *chances))


def _gathered(drawn: Sequence[tuple[int, int]]) -> list[tuple[tuple[int, int], int]]:
    """Equal factors as a power, where there would be many."""
    return [(pair, 1) for pair in drawn] if len(drawn) <= _FACTORS_APART else list(Counter(drawn).items())


def _single(case: Case, kinds: Sequence[Kind], counts: Counts, from_one: bool) -> Argument:
    world, total = case.world, case.urn.total
    drawn = [(kind, k) for kind, k in zip(kinds, counts, strict=True) if k]
    is_counted = case.method == "counting" or (case.method is None and not world.replace)
    if is_counted:
        whole = number(total) ** case.times if world.replace else choose(total, case.times)
        formula, reason = _ways(case, kinds, counts, as_chance=False) / whole, case.over_all
    elif world.replace:
        formula, reason = _ways(case, kinds, counts, as_chance=True), say("draws.multinomial_term")
    else:
        in_turn = taken_in_turn([(kind.weight, k) for kind, k in drawn], total)
        formula, reason = product((*arrangements(counts), in_turn)), say("draws.orders_in_turn")
    if is_counted and not world.replace:
        how = say("draws.choose", choices=tuple(_chosen(case, kind, k) for kind, k in drawn))
    else:
        how = say("draws.multinomial", parts=tuple(_so_many(case, kind, k) for kind, k in drawn))
    if from_one:
        how, reason = _opposite(case, how), say("draws.complement_and", reason=reason)
    return Argument(with_formula(case, Chain(case.term), [formula], from_one, reason), (Note(how),))


def _opposite(case: Case, how: Phrase) -> Phrase:
    """The one case outside the event: in its own words if it is that something is never drawn."""
    count = case.only("count")
    if count and not case.test((0,)) and (none := DrawWording(case.world.game).own_clause(equals(count, 0))):
        return say("draws.opposite_is", event=none)
    return say("draws.opposite", how=how)


def _trait(case: Case, kind: Kind) -> Trait | None:
    game = case.world.game
    if kind.event is None:  # the rest has a name if it is one kind of item, as the men are beside the women
        is_one = len(case.urn.variables) == 1 == len(_items(case, kind))
        return by_its_items(game, _rest(case)) if is_one else None
    is_overlap = isinstance(kind.event, And) and len(variables_in(kind.event)) == 1
    listed = by_its_items(game, kind.event)
    return listed if is_overlap else trait_of(game, kind.event) or listed


def _rest(case: Case) -> Expr:
    return negated(either(each.argument for each in case.aggregates))


def _items(case: Case, kind: Kind) -> list[Item]:
    return list(compress(case.urn.items, case.urn.column(kind.event or _rest(case))))


def _chosen(case: Case, kind: Kind, count: int) -> Words:
    """2 of the 4 aces, or the A♠."""
    trait = _trait(case, kind)
    if kind.event is None and (trait is None or kind.weight == 1):
        return say("draws.from_the_others", count=count, of=kind.weight)
    pool = trait.pool if trait else say("draws.those_with", event=_of_any_draw(kind))
    if kind.weight == 1:
        if trait and kind.event and card_name(case.world.game, kind.event):
            return trait.one
        return say("draws.the_only", what=trait.one if trait else pool)
    return say(
        "draws.all_of_kind" if count == kind.weight else "draws.some_of_kind",
        count=count,
        of=kind.weight,
        pool=pool,
    )


def _so_many(case: Case, kind: Kind, count: int) -> Words:
    """2 rolls are sixes."""
    game, trait = case.world.game, _trait(case, kind)
    if trait:
        return game.says(game.so_many(count), count, trait.one if count == 1 else trait.many)
    if kind.event:
        return say("draws.satisfy", subject=game.so_many(count), n=count, event=_of_any_draw(kind))
    return game.says(game.so_many(count), count, phrase("something_else"))


def _table(
    case: Case, kinds: Sequence[Kind], rows: list[Counts], from_one: bool, is_listed: bool
) -> Argument:
    as_chances = case.world.replace and not (case.urn.is_counted and case.whole < LONGEST_COUNT)
    shown = case.urn.numbers.exact
    unit = 1 if as_chances else case.whole
    terms = [Prob(_as_event(kinds, counts)) * unit for counts in rows]
    formulas = [_ways(case, kinds, counts, as_chances) for counts in rows]
    results = [
        Claim(
            term, formula if isinstance(formula, Num) else relation(formula, "=", shown(as_fraction(formula)))
        )
        for term, formula in zip(terms, formulas, strict=True)
    ]
    added = shown(as_fraction(total(formulas)))
    header = (say("draws.drawn"),) if is_listed else tuple(_heading(case, kind) for kind in kinds)
    names = [(_listing(kinds, counts),) if is_listed else tuple(map(str, counts)) for counts in rows]
    grid = Grid(
        (*header, say("common.probability" if as_chances else "draws.ways")),
        tuple((*name, result) for name, result in zip(names, results, strict=True)),
        ("Σ", *[""] * (len(header) - 1), Claim(total(terms), added)),
        labels=len(header) if is_listed else 0,  # so that numbers of draws are set flush right
    )
    note = say(
        "draws.cases_listed" if is_listed else "draws.cases_counted",
        which=say("draws.without" if from_one else "draws.with", event=case.term.event),
    )
    return Argument(_from_table(case, added, from_one, as_chances), (Note(note), grid))


def _from_table(case: Case, added: Expr, from_one: bool, as_chances: bool) -> Chain:
    reason = say("draws.table_outside" if from_one else "draws.table_inside")
    if as_chances:
        return Chain(case.term).then(signed([added], from_one), reason)
    whole = number(case.urn.total) ** case.times if case.world.replace else choose(case.urn.total, case.times)
    return with_formula(case, Chain(case.term), [added / whole], from_one, reason)


def _heading(case: Case, kind: Kind) -> Words:
    trait, (item, *others) = _trait(case, kind), _items(case, kind)
    if case.world.game.kind == "item" and len(item) > 1 and not others:
        return ", ".join(item.values())  # as in its row of the table of items
    return trait.many if trait else _of_any_draw(kind)


def _of_any_draw(kind: Kind) -> Words:
    return at_each_draw(kind.event) if kind.event else say("draws.other")


def _as_event(kinds: Sequence[Kind], counts: Counts) -> Expr:
    """That so many of each kind are drawn. A kind without draws is named only if that says more."""
    drawn = list(zip(kinds, counts, strict=True))
    has_others = any(k for kind, k in drawn if kind.event is None)
    return both(
        *(equals(Aggregate("count", kind.event), k) for kind, k in drawn if kind.event and (k or has_others))
    )


def _listing(kinds: Sequence[Kind], counts: Counts) -> str:
    drawn = (
        kind.event.value
        for kind, k in zip(kinds, counts, strict=True)
        if isinstance(kind.event, Is)
        for _ in range(k)
    )
    return ", ".join(drawn)
