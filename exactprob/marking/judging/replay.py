"""A derivation as lines whose parts have values, and what comes of them when a student rounds on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.rounding import round_significant, rounded
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.evaluate import value_or_vector
from exactprob.core.expr.events import Prob, both
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.walking import children, walk
from exactprob.marking.judging.usual_ways import usual_ways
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
    return list(ex.spelled_out(children(node))) if isinstance(node, _ARITHMETIC) else []


def _apply(node: Expr, values: Sequence[Value | Values]) -> Value | Values:
    known = tuple(ex.Known(node, value) for value in values)
    if isinstance(node, ex.Call):
        return value_or_vector(ex.Call(node.name, known))
    build: Callable[..., Expr] = type(node)
    return value_or_vector(build(known) if isinstance(node, ex.Add | ex.Mul | ex.Vector) else build(*known))


@dataclass(frozen=True, eq=False)
class Route:
    """The lines of one chain that equal its result, and the `name` of that result."""

    lines: tuple[Part, ...]
    is_answer: bool
    name: Expr


class _Rounding:
    """One student's habit of rounding: how much she keeps of a number, and `where` she shortens it."""

    def __init__(self, kept: int, as_places: bool, cut: bool, where: str) -> None:
        self._kept, self._as_places, self._cut, self._where = kept, as_places, cut, where
        self._results: dict[Fraction | None, Fraction] = {}
        self.is_coarse = False  # some number was left with one digit

    def shorten(self, value: Fraction) -> Fraction:
        if not value or value.denominator == 1:
            return value
        if self._as_places:
            digits = rounded(value, -self._kept, cut=self._cut)
        else:
            digits = round_significant(value, self._kept, cut=self._cut)
        self.is_coarse |= 0 < abs(digits.mantissa) < 10 and not digits.exact
        return digits.value or value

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

    def parts(self, nodes: Iterable[Expr]) -> Iterator[Part]:
        for node in nodes:
            try:
                yield self._part(node)
            except REFUSALS:  # A model may refuse a term that its own solution never asks for.
                continue

    @cached_property
    def routes(self) -> list[Route]:
        routes, room = [], _MOST_PARTS
        for chain in reversed([block for block in self._derivation.blocks if isinstance(block, Chain)]):
            start = max((number for number, step in enumerate(chain.steps, 1) if step.over), default=0)
            lines, name = [chain.start, *(step.expr for step in chain.steps)][start:], chain.start
            room -= sum(1 for line in lines for _ in walk(line, stop=(Prob, ex.Known, ex.Ask)))
            if room < 0:
                break
            if start and isinstance(name, Prob):
                name = Prob(both(name.event, name.given))  # what is left after ∝
            if parts := tuple(self.parts(lines)):
                routes.append(Route(parts, chain.is_answer, name))
        return routes[::-1]

    @cached_property
    def by_the_laws(self) -> Route:
        """Ways to the answer that the solution may not have taken, but a student who has their terms might."""
        lines, size = tuple(self.parts(usual_ways(self._query))), stand_in(self._derivation.answer)
        return Route(tuple(line for line in lines if size is None or line.size == size), True, self._query)

    @property
    def compared(self) -> tuple[Part, ...]:
        """P(A, B) and P(A) P(B), where the question is whether two events are independent."""
        lines = self.by_the_laws.lines if isinstance(self._derivation.answer, bool) else ()
        return lines if len(lines) == 2 else ()

    @cached_property
    def products(self) -> list[Part]:
        lines = (line for route in self.routes for line in route.lines)
        return [part for line in lines for part in line.all() if isinstance(part.expr, ex.Mul)]

    @cached_property
    def quantities(self) -> frozenset[Fraction]:
        """Every value that is met on the way."""
        lines = (line for route in (*self.routes, self.by_the_laws) for line in route.lines)
        return frozenset(part.size for line in lines for part in line.all() if part.size is not None)

    @cached_property
    def rounded_early(self) -> list[tuple[Fraction, bool]]:
        """What comes out when earlier steps are kept to a few digits or places, and whether one kept a single digit."""
        key = near(self._derivation.answer)
        if not key:
            return []
        found: set[tuple[Fraction, bool]] = set()
        for kept, as_places, cut, where in product(_DIGITS_KEPT, (False, True), (False, True), _ROUNDED):
            if not (cut and kept > 3):
                rounding = _Rounding(kept, as_places, cut, where)
                found.update((value, rounding.is_coarse) for value in self._rounded(rounding))
        return [each for each in found if abs(each[0] - key) <= _FARTHEST * abs(key)]

    def _rounded(self, rounding: _Rounding) -> Iterator[Fraction]:
        for route in self.routes:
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
