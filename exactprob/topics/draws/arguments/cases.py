"""A few cases, each saying how many draws are of each kind: multinomial and hypergeometric terms."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import neg

from exactprob.core.derivation.blocks import Chain, Grid, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, And, Is, both, conjuncts, negated, variables_in
from exactprob.core.expr.nodes import Expr, Num, Sub, Sym, decimal, number, product, relation
from exactprob.core.phrase import Words, say
from exactprob.topics.draws.arguments.working import (
    LONGEST_COUNT,
    Case,
    Working,
    arrangements,
    choose,
    power,
    signed,
    trivial,
    with_formula,
)
from exactprob.topics.draws.engine.tallies import Bounds, feature_of

_MOST_CASES = 12
_MOST_TRIED = 5_000
_MOST_KINDS = 20
_MOST_COLUMNS = 6
_DRAWS_LISTED = 8
_FACTORS_APART = 4

Counts = tuple[int, ...]


@dataclass(frozen=True)
class _Kind:
    """Items that the event cannot tell apart. `features` has one entry per aggregate; the rest has no `event`."""

    event: Expr | None
    features: tuple[Value, ...]
    weight: int


def by_cases(case: Case) -> Working | None:
    kinds = _kinds(case)
    if kinds is None or len(kinds) > _MOST_KINDS:
        return None
    wanted, others = _sorted_out(case, kinds, bounded=True), None
    if wanted is None or len(wanted) > 1:
        others = _sorted_out(case, kinds, bounded=False)
    if wanted == [] or others == []:
        return trivial(case, wanted != [])
    from_one = others is not None and (wanted is None or len(others) < len(wanted))
    rows = others if from_one else wanted
    if rows is None:
        return None
    if len(rows) == 1 and len(kinds) <= _MOST_COLUMNS:
        return _single(case, kinds, rows[0], from_one)
    is_listed = case.times <= _DRAWS_LISTED and all(isinstance(kind.event, Is) for kind in kinds)
    if len(kinds) > _MOST_COLUMNS and not is_listed:
        return _single(case, kinds, rows[0], from_one) if len(rows) == 1 else None
    return _table(case, kinds, rows, from_one, is_listed and len(kinds) > 3)


def _kinds(case: Case) -> list[_Kind] | None:
    features = [feature_of(aggregate) for aggregate in case.aggregates]
    if all(aggregate.name == "count" for aggregate in case.aggregates):
        classes = sorted(case.urn.split(*features).items(), reverse=True)
        return [_Kind(_described(case, key), key, weight) for key, weight in classes]
    named = variables_in(*case.aggregates)
    if len(named) != 1:
        return None
    classes = list(case.urn.split(named[0].name, *features).items())
    if not all(isinstance(part, int | Fraction | str) for key, _ in classes for part in key):
        return None
    return [_Kind(Is(named[0], key[0]), key[1:], weight) for key, weight in classes]


def _described(case: Case, key: Sequence[bool]) -> Expr | None:
    """The tests that such items pass, and as many that they fail as it takes to single them out."""
    tests = [aggregate.argument for aggregate in case.aggregates]
    parts = [test for test, passes in zip(tests, key, strict=True) if passes]
    if not parts:
        return None
    for test, passes in zip(tests, key, strict=True):
        if not passes and case.urn.weight(both(*parts, test)):
            parts.append(negated(both(*(each for each in conjuncts(test) if each not in parts))))
    return both(*parts)


def _sorted_out(case: Case, kinds: Sequence[_Kind], bounded: bool) -> list[Counts] | None:
    """The cases within the event (`bounded`) or outside it; None if there are too many to list."""
    ranges: list[Sequence[int]] = [
        range(case.times if case.world.replace else min(case.times, kind.weight), -1, -1) for kind in kinds
    ]
    for index, aggregate in enumerate(case.aggregates):
        if bounded and aggregate.name == "count":
            allowed = Bounds.of(aggregate, case.term.event, None, case.times).allowed
            own = [number for number, kind in enumerate(kinds) if kind.features[index]]
            for at in own if allowed is not None else ():
                most = max(allowed or [-1])
                ranges[at] = [k for k in ranges[at] if (k in (allowed or ()) if len(own) == 1 else k <= most)]
    found: list[Counts] = []
    for tried, counts in enumerate(_shares(case.times, ranges)):
        if tried > _MOST_TRIED or len(found) > _MOST_CASES:
            return None
        if counts is not None and case.test(_values(case, kinds, counts)) == bounded:
            found.append(counts)
    return found if len(found) <= _MOST_CASES else None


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


def _values(case: Case, kinds: Sequence[_Kind], counts: Counts) -> list[Value]:
    drawn = [(kind.features, k) for kind, k in zip(kinds, counts, strict=True) if k]
    return [
        _value(each, [(features[i], k) for features, k in drawn]) for i, each in enumerate(case.aggregates)
    ]


def _value(aggregate: Aggregate, drawn: Sequence[tuple[Value, int]]) -> Value:
    if aggregate.name in ("count", "sum"):
        return sum(value * k for value, k in drawn)
    if aggregate.name in ("min", "max"):
        return (min if aggregate.name == "min" else max)(value for value, _ in drawn)
    sizes: dict[Value, int] = {}
    for value, k in drawn:
        sizes[value] = sizes.get(value, 0) + k
    return len(sizes) if aggregate.name == "distinct" else tuple(sorted(sizes.values(), reverse=True))


def _ways(case: Case, kinds: Sequence[_Kind], counts: Counts, as_chance: bool) -> Expr:
    drawn = [(kind.weight, k) for kind, k in zip(kinds, counts, strict=True) if k]
    if not case.world.replace:
        return product(power(choose(*pair), times) for pair, times in _gathered(drawn))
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


def _single(case: Case, kinds: Sequence[_Kind], counts: Counts, from_one: bool) -> Working:
    formula = _ways(case, kinds, counts, as_chance=True)
    if not case.world.replace:
        formula /= choose(case.urn.total, case.times)
    name = "draws.multinomial" if case.world.replace else "draws.from_each"
    parts = tuple(
        say(f"{name}_{'part' if kind.event else 'rest'}", count=k, of=kind.weight, event=kind.event or "")
        for kind, k in zip(kinds, counts, strict=True)
        if k
    )
    reason = say("draws.multinomial_term") if case.world.replace else case.over_all
    how = Note(say("draws.opposite", how=say(name, parts=parts)) if from_one else say(name, parts=parts))
    if from_one:
        reason = say("draws.complement_and", reason=reason)
    return Working(with_formula(case, Chain(case.term), [formula], from_one, reason), (how,))


def _table(
    case: Case, kinds: Sequence[_Kind], rows: list[Counts], from_one: bool, is_listed: bool
) -> Working:
    as_chances = case.world.replace and not (case.urn.is_counted and case.whole < LONGEST_COUNT)
    formulas = [_ways(case, kinds, counts, as_chances) for counts in rows]
    values = [evaluate(formula) for formula in formulas]
    shown = decimal if as_chances else number
    last = [
        formula if isinstance(formula, Num) else relation(formula, "=", shown(value))
        for formula, value in zip(formulas, values, strict=True)
    ]
    header: tuple[Words, ...]
    legend: list[Note] = []
    cells: list[tuple[Words, ...]]
    if is_listed:
        (var,) = variables_in(*case.aggregates)
        header, cells = (var,), [(_listing(kinds, counts),) for counts in rows]
    else:
        header = tuple(kind.event or say("draws.other") for kind in kinds)
        cells = [tuple(map(number, counts)) for counts in rows]
        if any(isinstance(kind.event, And) for kind in kinds):
            header = tuple(Sub(Sym("n"), (number(index),)) for index in range(1, len(kinds) + 1))
            meanings = tuple(
                say("draws.kind" if kind.event else "draws.kind_rest", name=name, event=kind.event or "")
                for name, kind in zip(header, kinds, strict=True)
            )
            legend = [Note(say("draws.kinds", kinds=meanings))]
    added = shown(sum(values, Fraction(0)))
    grid = Grid(
        (*header, say("common.probability" if as_chances else "draws.ways")),
        tuple((*row, cell) for row, cell in zip(cells, last, strict=True)),
        ("Σ", *[""] * (len(header) - 1), added),
        labels=len(header) if is_listed else 0,
        checked=True,
    )
    whole = number(case.urn.total) ** case.times if case.world.replace else choose(case.urn.total, case.times)
    reason = say("draws.table_outside" if from_one else "draws.table_inside")
    chain = Chain(case.term)
    if as_chances:
        chain = chain.then(signed([added], from_one), reason)
    else:
        chain = with_formula(case, chain, [added / whole], from_one, reason)
    note = say(
        f"draws.cases_{'listed' if is_listed else 'counted'}",
        which=say("draws.without" if from_one else "draws.with", event=case.term.event),
    )
    return Working(chain, (Note(note), *legend, grid))


def _listing(kinds: Sequence[_Kind], counts: Counts) -> str:
    drawn = (
        kind.event.value
        for kind, k in zip(kinds, counts, strict=True)
        if isinstance(kind.event, Is)
        for _ in range(k)
    )
    return ", ".join(drawn)
