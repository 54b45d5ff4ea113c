"""A derivation computed again as a student would: rounding on the way, or going on from a wrong value."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import product

from exactprob.core.derivation import laws
from exactprob.core.derivation.answers import Answer, Items, Labels
from exactprob.core.derivation.blocks import Chain, Decision
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.rounding import round_significant, rounded
from exactprob.core.exact.values import same
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.evaluate import equal, evaluate, value_or_vector
from exactprob.core.expr.events import And, Or, Prob, both, is_event, unnamed
from exactprob.core.expr.nodes import Expr
from exactprob.marking.reading.typed_numbers import near, stand_in

_ARITHMETIC = (ex.Add, ex.Neg, ex.Mul, ex.Div, ex.Pow, ex.Call, ex.Vector)
_MOST_PARTS = 1_500  # a longer derivation is replayed in its last chains only
_DIGITS_KEPT = (2, 3, 4, 5)
# What is rounded besides the result of each chain. Only the first two also round a result that is an exact decimal.
_ROUNDED = ("all results", "rational results", "results", "operands", "fractions", "everything")
_ALSO_DECIMALS = _ROUNDED[:2]
_FARTHEST = Fraction(1, 4)  # rounding that moves the answer by more of itself explains nothing


@dataclass(frozen=True, eq=False)
class Part:
    """A node of a line with its value. `size` stands for the value in comparisons."""

    expr: Expr
    value: Value | Values
    size: Fraction | None
    parts: tuple[Part, ...] = ()

    def all(self) -> Iterator[Part]:
        yield self
        for part in self.parts:
            yield from part.all()

    def computed(self, values: Sequence[Value | Values]) -> Value | Values:
        if all(value is part.value for value, part in zip(values, self.parts, strict=True)):
            return self.value
        return _apply(self.expr, values)


def _operands(node: Expr) -> list[Expr]:
    return list(ex.spelled_out(ex.children(node))) if isinstance(node, _ARITHMETIC) else []


def _apply(node: Expr, values: Sequence[Value | Values]) -> Value | Values:
    known = tuple(ex.Known(node, value) for value in values)
    if isinstance(node, ex.Call):
        return value_or_vector(ex.Call(node.name, known))
    build: Callable[..., Expr] = type(node)
    return value_or_vector(build(known) if isinstance(node, ex.Add | ex.Mul | ex.Vector) else build(*known))


@dataclass(frozen=True, eq=False)
class _Route:
    """The lines of one chain that equal its result."""

    lines: tuple[Part, ...]
    is_answer: bool


class _Rounding:
    """One student's habit of rounding: how she shortens a number, and `where` she does."""

    def __init__(self, shorten: Callable[[Fraction], Fraction], where: str) -> None:
        self.shorten, self._where = shorten, where
        self._results: dict[Fraction | None, Fraction] = {}

    def note_result(self, line: Part, value: Fraction) -> None:
        is_kept = self._where == "rational results" and not isinstance(line.value, Fraction)
        self._results[line.size] = value if is_kept else self.shorten(value)

    def number(self, line: Part) -> Fraction:
        return near(self._value(line, 0)) or Fraction(0)

    def _value(self, part: Part, depth: int) -> Value | Values:
        if part.size is None or near(part.value) is None:
            return part.value
        is_typed = isinstance(part.expr, ex.Num)
        if is_typed and part.size.denominator == 1:
            return part.value
        if depth and part.size in self._results and (self._where in _ALSO_DECIMALS or not is_typed):
            return self._results[part.size]
        value = part.size
        if part.parts:
            inner = [self._value(operand, depth + 1) for operand in part.parts]
            value = near(part.computed(inner)) or Fraction(0)
        return self.shorten(value) if depth and not is_typed and self._rounds(part, depth) else value

    def _rounds(self, part: Part, depth: int) -> bool:
        if self._where == "fractions":
            return all(isinstance(operand.expr, ex.Num) for operand in part.parts)
        return self._where == "everything" or (self._where == "operands" and depth == 1)


class Replay:
    def __init__(self, derivation: Derivation, query: Expr) -> None:
        self._derivation, self._query = derivation, query
        self._leaves: dict[Expr, Value | Values] = {}

    def _part(self, node: Expr) -> Part:
        if isinstance(node, ex.Big) and node.meaning is not None:
            return self._part(node.meaning)
        if parts := tuple(map(self._part, _operands(node))):
            value = _apply(node, [part.value for part in parts])
        elif isinstance(node, ex.Num | ex.Known | ex.Rounded):
            value = node.value
        else:
            if node not in self._leaves:
                self._leaves[node] = self._derivation.world.value_or_vector(node)
            value = self._leaves[node]
        return Part(node, value, stand_in(value), parts)

    def _parts(self, nodes: Sequence[Expr]) -> Iterator[Part]:
        for node in nodes:
            try:
                yield self._part(node)
            except REFUSALS:  # A model may refuse a term that its own solution never asks for.
                continue

    @cached_property
    def _routes(self) -> list[_Route]:
        routes, room = [], _MOST_PARTS
        for chain in reversed([block for block in self._derivation.blocks if isinstance(block, Chain)]):
            start = max((number for number, step in enumerate(chain.steps, 1) if step.over), default=0)
            lines = [chain.start, *(step.expr for step in chain.steps)][start:]
            room -= sum(1 for line in lines for _ in ex.walk(line, stop=(Prob, ex.Known, ex.Ask)))
            if room < 0:
                break
            if parts := tuple(self._parts(lines)):
                routes.append(_Route(parts, chain.is_answer))
        return routes[::-1]

    @cached_property
    def _by_the_laws(self) -> _Route:
        """Ways to the answer that the solution did not take, but a student who has their terms might."""
        return _Route(tuple(self._parts(list(_laws(self._query)))), True)

    @property
    def compared(self) -> tuple[Part, ...]:
        """P(A, B) and P(A) P(B), where the question is whether two events are independent."""
        lines = self._by_the_laws.lines if isinstance(self._derivation.answer, bool) else ()
        return lines if len(lines) == 2 else ()

    @property
    def chains(self) -> list[tuple[Part, ...]]:
        return [route.lines for route in self._routes]

    @cached_property
    def quantities(self) -> frozenset[Fraction]:
        """Every value that is met on the way."""
        lines = (line for route in (*self._routes, self._by_the_laws) for line in route.lines)
        return frozenset(part.size for line in lines for part in line.all() if part.size is not None)

    def is_coincidence(self, query: Expr, size: Fraction) -> bool:
        """Whether the value of an earlier question is met here only as the probability of something else."""
        lines = (line for route in (*self._routes, self._by_the_laws) for line in route.lines)
        named = {part.expr for line in lines for part in line.all() if part.size == size}
        terms = [expr for expr in named if isinstance(expr, Prob)]
        return (
            isinstance(query, Prob) and bool(terms) and not any(self._is_same(query, term) for term in terms)
        )

    def _is_same(self, one: Prob, other: Prob) -> bool:
        """Whether two terms of equal value speak of the same outcomes, however they are worded."""
        world = self._derivation.world
        events = [both(term.event, term.given) for term in (one, other)]
        try:
            return all(same(world.value(Prob(both(*events))), world.value(Prob(event))) for event in events)
        except REFUSALS:  # A model may refuse a term that its own solution never asks for.
            return True

    @cached_property
    def rounded_early(self) -> list[Fraction]:
        """What comes out when earlier steps are kept to a few digits or decimal places."""
        key = near(self._derivation.answer)
        if not key:
            return []
        found: set[Fraction] = set()
        for kept, as_places, cut, where in product(_DIGITS_KEPT, (False, True), (False, True), _ROUNDED):
            if not (cut and kept > 3):
                found.update(self._rounded(_Rounding(partial(_shortened, kept, as_places, cut), where)))
        return [value for value in found if abs(value - key) <= _FARTHEST * abs(key)]

    def _rounded(self, rounding: _Rounding) -> Iterator[Fraction]:
        for route in self._routes:
            worked = [line for line in route.lines if line.parts and near(line.value) is not None]
            try:
                values = [rounding.number(line) for line in (worked if route.is_answer else worked[:1])]
            except REFUSALS:
                continue
            if route.is_answer:
                yield from values
                yield rounding.shorten(route.lines[-1].size or Fraction(0))
            elif values:
                rounding.note_result(worked[0], values[0])

    def carried_on(self, carried: Mapping[Fraction, Value]) -> Iterator[Answer]:
        """The answers that follow when each of these values is replaced by the student's own."""
        own: dict[Fraction | None, Value | Values] = dict(carried.items())
        for route in (*self._routes, self._by_the_laws):
            values = [value for line in route.lines for value in _replaced(line, own)]
            if route.is_answer:
                yield from (Items(value, True) if isinstance(value, tuple) else value for value in values)
            elif (
                values
                and (size := route.lines[-1].size) is not None
                and (size not in carried or len(carried) == 1)
            ):
                own[size] = values[0]
        decision = next((b for b in reversed(self._derivation.blocks) if isinstance(b, Decision)), None)
        if decision and isinstance(answer := self._derivation.answer, Labels):
            scores = tuple(
                (name, score if decision.words and isinstance(score, ex.Num) else _own_score(score, own))
                for name, score in decision.scores
            )
            yield Labels(Decision(scores).winners, answer.choices)
        if self.compared:
            joint, apart = self.compared
            yield equal(own.get(joint.size, joint.value), next(_replaced(apart, own), apart.value))


def _own_score(score: Expr, own: Mapping[Fraction | None, Value | Values]) -> Expr:
    value = evaluate(score)
    return ex.Known(score, own.get(near(value), value))


def _replaced(line: Part, own: Mapping[Fraction | None, Value | Values]) -> Iterator[Value | Values]:
    """The line with the student's values in every place, in the innermost ones, and in each one alone,
    because equal values may be a coincidence."""
    places = [part for inner in line.parts for part in inner.all() if part.size in own]
    innermost = [
        part for part in places if not any(p.size in own for inner in part.parts for p in inner.all())
    ]
    choices = [places, *([innermost] if len(innermost) < len(places) else [])]
    choices += [[part] for part in places] if 1 < len(places) <= 4 else []

    def value_of(part: Part, chosen: set[Part]) -> Value | Values:
        return own[part.size] if part in chosen else part.computed([value_of(p, chosen) for p in part.parts])

    for chosen in choices if places else ():
        try:
            yield value_of(line, set(chosen))
        except REFUSALS:
            continue


def _shortened(kept: int, as_places: bool, cut: bool, value: Fraction) -> Fraction:
    if not value or value.denominator == 1:
        return value
    digits = rounded(value, -kept, cut=cut) if as_places else round_significant(value, kept, cut=cut)
    return digits.value or value


def _laws(query: Expr) -> Iterator[Expr]:
    """The right side of each law that applies to the query. For an independence, its two sides."""
    match query:
        case ex.Ask("independent", (one, other), ()) if is_event(one) and is_event(other):
            yield from (Prob(both(one, other)), laws.product_rule((one, other)).expr)
    if not isinstance(query, Prob):
        return
    event, given = unnamed(query.event), query.given
    yield laws.complement(Prob(event, given)).expr
    if given is not None:
        yield laws.definition(Prob(event, given)).expr
        yield laws.bayes(event, given).expr
    if isinstance(event, And) and len(event.parts) == 2:
        yield from (laws.chain_rule(order, given).expr for order in (event.parts[::-1], event.parts))
    if isinstance(event, Or) and len(event.parts) == 2:
        yield laws.inclusion_exclusion(event.parts, given).expr
