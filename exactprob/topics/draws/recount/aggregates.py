"""Counting the draws that an event does not name, of which only its aggregates speak."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.evaluate import no_model, occurs, value_or_vector
from exactprob.core.expr.events import Aggregate, Alias, And, Not, Or, conjuncts
from exactprob.core.expr.nodes import Expr, Label, Num, Relation, Vector, spelled_out
from exactprob.core.expr.outcomes import Taken, as_quantity
from exactprob.core.expr.walking import node_count
from exactprob.topics.draws.recount.experiment import Experiment, Kind, Steps, aggregates_of, read_off
from exactprob.topics.draws.recount.series import (
    GeneratingFunction,
    Group,
    Joint,
    Mark,
    Marks,
    Measure,
    Number,
    Portion,
)
from exactprob.topics.draws.recount.single import of_one_aggregate

Joints = dict[Hashable, Joint]  # those that have been worked out, by all that they depend on
_GROUPINGS = ("distinct", "pattern")


class OtherDraws:
    """An event and a term that name no draw any more, and how the remaining draws meet them."""

    def __init__(
        self, experiment: Experiment, kinds: Sequence[Kind], event: Expr, term: Expr, steps: Steps
    ) -> None:
        self._experiment, self._kinds, self._steps = experiment, kinds, steps
        self._event, self._term = event, term
        self._aggregates = aggregates_of(event, term)
        steps.spend(2 * len(kinds) * len(self._aggregates))
        self._columns = [_column(aggregate, kinds) for aggregate in self._aggregates]
        groupings = [at for at, each in enumerate(self._aggregates) if each.name in _GROUPINGS]
        self._parted_by = max(groupings, key=lambda at: len(set(self._columns[at])), default=None)
        self._size = node_count(event) + node_count(term)
        self._results: dict[Marks, Taken | None] = {}

    def ways(self, taken: Sequence[int], draws: int, known: Joints) -> Counter[Taken]:
        """The selections within the event by the term's value, once the named draws have `taken` these kinds."""
        found: Counter[Taken] = Counter()
        joint = self._joint(taken, draws, known)
        self._steps.spend(len(joint))
        for values, ways in joint.items():
            if (result := self._result(values)) is not None:
                found[result] += ways
        return found

    def _result(self, values: Marks) -> Taken | None:
        """The term's value when the aggregates have these, or None outside the event."""
        if values not in self._results:
            self._steps.spend(self._size)
            exact: dict[Expr, Value | Values] = dict(zip(self._aggregates, map(_exact, values), strict=True))
            self._results[values] = _taken(self._term, exact) if _occurs(self._event, exact) else None
        return self._results[values]

    def _joint(self, taken: Sequence[int], draws: int, known: Joints) -> Joint:
        experiment = self._experiment
        if not self._aggregates:
            gone = 0 if experiment.replace else len(taken)
            return {(): experiment.selections(sum(experiment.urn.weights) - gone, draws)}
        groups = self._groups(taken)
        names = tuple(aggregate.name for aggregate in self._aggregates)
        urn_left = frozenset(groups.items())
        if len(names) == 1:
            alone = (names, urn_left, draws)
            joint = known.get(alone) or of_one_aggregate(experiment, draws, names[0], groups, self._steps)
            if joint is not None:
                return known.setdefault(alone, joint)
        # What the named draws add is not known part by part, so nothing is ruled out beside them.
        measures = tuple(
            self._measure(each, () if taken else conjuncts(self._event)) for each in self._aggregates
        )
        if (key := (measures, urn_left, draws)) not in known:
            known[key] = GeneratingFunction(experiment, draws, measures, groups, self._steps).joint()
        return known[key]

    def _counts_groups(self, aggregate: Aggregate) -> bool:
        if self._parted_by is None or aggregate.name not in _GROUPINGS:
            return False
        return aggregate.argument == self._aggregates[self._parted_by].argument

    def _groups(self, taken: Sequence[int]) -> Counter[Group]:
        """The parts of the urn. Like groups are equal, since they leave out the value that they share."""
        self._steps.spend(3 * len(self._kinds))
        nameless = [0] * len(self._kinds)
        pairs = zip(self._aggregates, self._columns, strict=True)
        rows = list(zip(*(nameless if self._counts_groups(each) else c for each, c in pairs), strict=True))
        names = rows if self._parted_by is None else self._columns[self._parted_by]
        parts: dict[Hashable, dict[tuple[Number, ...], Portion]] = defaultdict(dict)
        for place, (name, values) in enumerate(zip(names, rows, strict=True)):
            _, weight, forced = parts[name].get(values, (values, 0, 0))
            own = taken.count(place)
            left = self._kinds[place].weight - (0 if self._experiment.replace else own)
            parts[name][values] = Portion(values, weight + left, forced + own)
        return Counter(frozenset(part.values()) for part in parts.values())

    def _measure(self, aggregate: Aggregate, conditions: Sequence[Expr]) -> Measure:
        name, counts_groups = aggregate.name, self._counts_groups(aggregate)
        own = tuple(part for part in conditions if aggregates_of(part) == (aggregate,))
        match own:
            case (Relation((Aggregate("pattern"), Vector(items)), ("=",)), *_) if counts_groups:
                sizes = tuple(int(size.value) for size in items if isinstance(size, Num))
                return Measure(name, counts_groups, sizes=sizes)
        if not own or name not in ("count", "distinct"):
            return Measure(name, counts_groups)
        possible = range(self._experiment.times + 1)
        self._steps.spend(5 * len(possible))
        allowed = [k for k in possible if _occurs(And(own), {aggregate: Fraction(k)})]
        return Measure(name, counts_groups, min(allowed, default=0), max(allowed, default=0))


def _column(aggregate: Aggregate, kinds: Sequence[Kind]) -> list[Number]:
    """What each kind gives the aggregate. Values that are only told apart are numbered."""
    values = [read_off(aggregate.argument, kind.item) for kind in kinds]
    if aggregate.name in _GROUPINGS:
        numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
        return [numbers[value] for value in values]
    return [_number(aggregate.argument, value) for value in values]


def _number(argument: Expr, value: Taken | bool) -> Number:
    number = value if isinstance(value, bool) else as_quantity(argument, value)
    if not isinstance(number, bool | Fraction):
        raise NotChecked("an aggregate of roots or symbols")
    return number.numerator if number.denominator == 1 else number


def _exact(value: Mark) -> Value | Values:
    return tuple(map(Fraction, value)) if isinstance(value, tuple | frozenset) else Fraction(value)


def _value(term: Expr, aggregates: Mapping[Expr, Value | Values]) -> Value | Values:
    return value_or_vector(
        term, lambda node: aggregates[node] if isinstance(node, Aggregate) else no_model(node)
    )


def _taken(term: Expr, aggregates: Mapping[Expr, Value | Values]) -> Taken:
    return term.text if isinstance(term, Label) else _value(term, aggregates)


def _occurs(event: Expr, aggregates: Mapping[Expr, Value | Values]) -> bool:
    match event:
        case Alias(_, inner):
            return _occurs(inner, aggregates)
        case Not(inner):
            return not _occurs(inner, aggregates)
        case And(parts):
            return all(_occurs(part, aggregates) for part in spelled_out(parts))
        case Or(parts):
            return any(_occurs(part, aggregates) for part in spelled_out(parts))
        case Relation(terms, signs):
            sides = pairwise(_value(term, aggregates) for term in terms)
            return all(occurs(left, sign, right) for sign, (left, right) in zip(signs, sides, strict=True))
    raise NoValue(event)
