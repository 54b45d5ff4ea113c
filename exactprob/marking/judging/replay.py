"""A derivation computed again as a student would: rounding on the way, or going on from a wrong value."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import product
from math import floor

from exactprob.core.derivation.answers import Answer, Items, Labels
from exactprob.core.derivation.blocks import Chain, Decision
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.rounding import magnitude
from exactprob.core.exact.values import has_symbols, same
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Alias, And, In, Is, Not, Or, Prob, both, negated, unnamed
from exactprob.core.expr.nodes import Expr
from exactprob.marking.reading.typed_numbers import near, stand_in

_ARITHMETIC = (ex.Add, ex.Neg, ex.Mul, ex.Div, ex.Pow, ex.Call, ex.Vector)
_EVENTS = (Alias, And, Or, Not, Is, In, ex.Relation)
_MOST_PARTS = 1_500  # a longer derivation is replayed in its last chains only
_DIGITS_KEPT = (2, 3, 4, 5)
# What is rounded besides the result of each chain. Only the first two also round a result that is an exact decimal.
_ROUNDED = ("all results", "rational results", "results", "operands", "fractions", "everything")
_ALSO_DECIMALS = _ROUNDED[:2]
_FARTHEST = Fraction(1, 4)  # rounding that moves the answer by more of itself explains nothing
_FAILURES = (ZeroDivisionError, InputError, NoValue)


@dataclass(frozen=True, eq=False)
class Part:
    """A node of a line with its value. `size` stands for the value in comparisons."""

    expr: Expr
    value: Value
    size: Fraction | None
    parts: tuple[Part, ...] = ()

    def all(self) -> Iterator[Part]:
        yield self
        for part in self.parts:
            yield from part.all()

    def computed(self, values: Sequence[Value]) -> Value:
        if all(value is part.value for value, part in zip(values, self.parts, strict=True)):
            return self.value
        return _apply(self.expr, values)


def _operands(node: Expr) -> list[Expr]:
    return list(ex.spelled_out(ex.children(node))) if isinstance(node, _ARITHMETIC) else []


def _apply(node: Expr, values: Sequence[Value]) -> Value:
    known = tuple(ex.Known(node, value) for value in values)
    if isinstance(node, ex.Call):
        return evaluate(ex.Call(node.name, known))
    build: Callable[..., Expr] = type(node)
    return evaluate(build(known) if isinstance(node, ex.Add | ex.Mul | ex.Vector) else build(*known))


@dataclass(frozen=True, eq=False)
class _Route:
    """The lines of one chain that equal its result."""

    lines: tuple[Part, ...]
    is_answer: bool


class Replay:
    def __init__(self, derivation: Derivation, query: Expr) -> None:
        self._derivation, self._query = derivation, query
        self._leaves: dict[Expr, Value] = {}

    def _part(self, node: Expr) -> Part:
        if isinstance(node, ex.Big) and node.meaning is not None:
            return self._part(node.meaning)
        if parts := tuple(map(self._part, _operands(node))):
            value = _apply(node, [part.value for part in parts])
        elif isinstance(node, ex.Num | ex.Known | ex.Rounded):
            value = node.value
        else:
            if node not in self._leaves:
                self._leaves[node] = self._derivation.world.value(node)
            value = self._leaves[node]
        return Part(node, value, stand_in(value), parts)

    def _parts(self, nodes: Sequence[Expr]) -> Iterator[Part]:
        for node in nodes:
            try:
                yield self._part(node)
            except Exception:  # A model may refuse a term that its own solution never asks for.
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
        except Exception:  # A model may refuse a term that its own solution never asks for.
            return True

    @cached_property
    def rounded_early(self) -> list[Fraction]:
        """What comes out when earlier steps are kept to a few digits or decimal places."""
        key = near(self._derivation.answer)
        if not key:
            return []
        found: set[Fraction] = set()
        for kept, as_places, cut, rounded in product(_DIGITS_KEPT, (False, True), (False, True), _ROUNDED):
            if not (cut and kept > 3):
                found.update(self._rounded(partial(_shortened, kept, as_places, cut), rounded))
        return [value for value in found if abs(value - key) <= _FARTHEST * abs(key)]

    def _rounded(self, shorten: Callable[[Fraction], Fraction], rounded: str) -> Iterator[Fraction]:
        results: dict[Fraction | None, Fraction] = {}

        def value_of(part: Part, level: int) -> Value:
            is_count = isinstance(part.expr, ex.Num) and part.value.denominator == 1
            if part.size is None or is_count or has_symbols(part.value):
                return part.value
            if (
                level
                and part.size in results
                and (rounded in _ALSO_DECIMALS or not isinstance(part.expr, ex.Num))
            ):
                return results[part.size]
            if not part.parts:
                value = part.size
            else:
                value = near(part.computed([value_of(inner, level + 1) for inner in part.parts])) or Fraction(
                    0
                )
            is_plain = all(isinstance(inner.expr, ex.Num) for inner in part.parts)
            is_rounded = {"operands": level == 1, "fractions": is_plain, "everything": True}.get(
                rounded, False
            )
            return shorten(value) if level and is_rounded and not isinstance(part.expr, ex.Num) else value

        for route in self._routes:
            try:
                worked = [line for line in route.lines if line.parts and near(line.value) is not None]
                values = [value_of(line, 0) for line in (worked if route.is_answer else worked[:1])]
            except _FAILURES:
                continue
            if route.is_answer:
                yield from values
                yield shorten(route.lines[-1].size or Fraction(0))
            elif values:
                is_kept = rounded == "rational results" and not isinstance(worked[0].value, Fraction)
                results[worked[0].size] = values[0] if is_kept else shorten(values[0])

    def carried_on(self, carried: Mapping[Fraction, Value]) -> Iterator[Answer]:
        """The answers that follow when each of these values is replaced by the student's own."""
        own: dict[Fraction | None, Value] = dict(carried.items())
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
            yield same(own.get(joint.size, joint.value), next(_replaced(apart, own), apart.value))


def _own_score(score: Expr, own: Mapping[Fraction | None, Value]) -> Expr:
    value = evaluate(score)
    return ex.Known(score, own.get(near(value), value))


def _replaced(line: Part, own: Mapping[Fraction | None, Value]) -> Iterator[Value]:
    """The line with the student's values in every place, in the innermost ones, and in each one alone,
    because equal values may be a coincidence."""
    places = [part for inner in line.parts for part in inner.all() if part.size in own]
    innermost = [
        part for part in places if not any(p.size in own for inner in part.parts for p in inner.all())
    ]
    choices = [places, *([innermost] if len(innermost) < len(places) else [])]
    choices += [[part] for part in places] if 1 < len(places) <= 4 else []

    def value_of(part: Part, chosen: set[Part]) -> Value:
        return own[part.size] if part in chosen else part.computed([value_of(p, chosen) for p in part.parts])

    for chosen in choices if places else ():
        try:
            yield value_of(line, set(chosen))
        except _FAILURES:
            continue


def _shortened(kept: int, as_places: bool, cut: bool, value: Fraction) -> Fraction:
    if not value or value.denominator == 1:
        return value
    unit = Fraction(10) ** (-kept if as_places else magnitude(value) - kept + 1)
    units = floor(abs(value) / unit + (0 if cut else Fraction(1, 2)))
    return units * unit * (1 if value > 0 else -1) or value


def _laws(query: Expr) -> Iterator[Expr]:
    match query:
        case ex.Ask("independent", (one, other), ()) if all(isinstance(e, _EVENTS) for e in (one, other)):
            yield from (Prob(both(one, other)), Prob(one) * Prob(other))
    if not isinstance(query, Prob):
        return
    event, given = unnamed(query.event), query.given
    yield 1 - Prob(negated(event), given)
    if given is not None:
        yield Prob(both(event, given)) / Prob(given)
        yield Prob(given, event) * Prob(event) / Prob(given)
    if isinstance(event, And) and len(event.parts) == 2:
        for one, other in (event.parts, event.parts[::-1]):
            yield Prob(one, both(other, given)) * Prob(other, given)
    if isinstance(event, Or) and len(event.parts) == 2:
        one, other = event.parts
        yield Prob(one, given) + Prob(other, given) - Prob(both(one, other), given)
