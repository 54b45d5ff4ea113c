"""E[term · 1(event)] as nested sums and integrals, with the event and the densities evaluated at every node.

The cuts between smooth stretches only guide the quadrature: with one missing, its value comes out wrong and
the derivation is rejected.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, pairwise
from typing import Any

import sympy

from exactprob.core.errors import REFUSALS, NotChecked
from exactprob.core.expr.events import Var
from exactprob.core.expr.nodes import (
    INFINITY,
    Call,
    Div,
    Expr,
    Num,
    Relation,
    Sym,
    Vector,
    number,
    relation,
    walk,
    with_values,
)
from exactprob.core.verification import quadrature
from exactprob.core.verification.quadrature import COARSE, FINE, Compiled, Point
from exactprob.topics.shared.log_densities import density_of
from exactprob.topics.shared.named_laws import NamedLaw
from exactprob.topics.variables.engine.trees import Formula, formula_of, replaced, tree_of
from exactprob.topics.variables.engine.witness import zeros
from exactprob.topics.variables.setting import Listed, Moments, Setting, pieces_of

_SPREADS = (-16, -8, -3, 0, 3, 8, 16)  # standard deviations from the mean at which a range is cut
_FEW = 40  # whole numbers, which are added without looking for cuts
_FLATTEST_POLE = 0.45  # a density like x^(a − 1) with a smaller a defeats the quadrature


@dataclass
class Axis:
    """`weights` are the factors that are known once this letter has its value."""

    letter: Sym
    is_whole: bool = False
    atoms: Sequence[Any] | None = None
    law: NamedLaw | None = None
    weights: list[Compiled] = field(default_factory=list)


class Integration:
    """One integrand over some variables. The `pins` are not integrated over, but their densities count.

    A call may give values to further symbols. With `rounds`, the event is smooth between half-integers only.
    """

    def __init__(
        self,
        setting: Setting,
        term: Expr,
        event: Expr,
        pins: Mapping[Expr, Expr],
        ctx: Any = None,
        rounds: bool = False,
    ) -> None:
        named = setting.needed_for(term, event, *pins)
        free = [var for var in named if var not in pins]
        places: dict[Expr, Expr] = {var: Sym(f"_v{place}") for place, var in enumerate(free)}
        long = [var for var in free if not _is_short(setting, var)]
        if len(long) > 2:
            raise NotChecked("a sum or integral over more than two variables")
        self.ctx, self._rounds = ctx or (COARSE if len(long) > 1 else FINE), rounds
        self._snap = 1e-12 if all(map(setting.is_discrete, free)) else 0
        self.axes = [Axis(Sym(f"_v{place}"), setting.is_discrete(var)) for place, var in enumerate(free)]
        places |= pins
        term, event = with_values(term, places), with_values(event, places)
        self._term, self._event = self._compiled(term), self._compiled(event)
        moduli = (
            node.args[1]
            for node in walk(Vector((term, event)))
            if isinstance(node, Call) and node.name == "mod"
        )
        self._period = math.lcm(*(int(size.value) for size in moduli if isinstance(size, Num)))
        self._switches, self._outer_weights = [term, event], list[Compiled]()
        for var in named:
            self._add_law(setting, var, places, self.axes[free.index(var)] if var in free else None)
        self._cuts: dict[int, list[Compiled]] = {}

    def _compiled(self, node: Expr) -> Compiled:
        return quadrature.compiled(node, self.ctx, self._snap)

    def _add_law(self, setting: Setting, var: Var, places: Mapping[Expr, Expr], axis: Axis | None) -> None:
        law, partners = setting.laws[var.name], setting.partners(var)
        if isinstance(law, Moments):
            raise quadrature.Divergent  # its moments leave this open
        own = [places[partner] for partner in partners]
        if isinstance(law, NamedLaw):
            law = NamedLaw(law.name, tuple(with_values(value, places) for value in law.parameters))
            weight, needs = self._named_weight(law, own[0]), [*own, *law.parameters]
            self._switches += (event for event, _ in pieces_of(law, *own))
            if axis:
                axis.law = law
        else:
            if isinstance(law, Listed) and axis:
                column = {values[partners.index(var)] for values, _ in law.rows}
                axis.atoms = [quadrature.as_number(value, self.ctx) for value in column]
            if var != partners[-1]:
                return
            pieces, needs = pieces_of(law, *own), own
            self._switches += () if isinstance(law, Listed) else (tree for piece in pieces for tree in piece)
            weight = _first_holding(
                [(self._compiled(event), self._compiled(formula)) for event, formula in pieces]
            )
        letters = {node for tree in needs for node in walk(tree)}
        last = next((axis for axis in reversed(self.axes) if axis.letter in letters), None)
        (last.weights if last else self._outer_weights).append(weight)

    def _named_weight(self, law: NamedLaw, x: Expr) -> Compiled:
        density, arguments = (
            density_of(law.name, self.ctx),
            [self._compiled(tree) for tree in (x, *law.parameters)],
        )
        shapes = {"beta": arguments[1:], "gamma": arguments[1:2]}.get(law.name, ())
        with suppress(KeyError):  # a shape that is a variable
            if any(shape({}) < _FLATTEST_POLE for shape in shapes):
                raise NotChecked("an integral of a density with so strong a pole")
        return lambda point: density(*[argument(point) for argument in arguments])

    def __call__(self, point: Point) -> Any:
        weight = math.prod(weight(point) for weight in self._outer_weights)
        return weight and weight * self._from(0, point)

    def _from(self, level: int, outer: Point) -> Any:
        if level == len(self.axes):
            return self._term(outer) if self._event(outer) else 0
        axis, ctx = self.axes[level], self.ctx

        def at(x: Any) -> Any:
            point = {**outer, axis.letter: x}
            weight = math.prod([weight(point) for weight in axis.weights])
            return weight and weight * self._from(level + 1, point)

        if axis.atoms is not None:
            return sum(map(at, axis.atoms))
        low, high, mean, sd = self._extent(level, outer)
        if axis.is_whole and high - low < _FEW:
            return quadrature.series(at, low, high, ctx)
        cuts = self.cuts(level, outer)
        if axis.is_whole:
            starts = {start for cut in cuts for start in (math.ceil(cut - 1e-9), math.floor(cut + 1e-9) + 1)}
            ends = [low, *sorted(start for start in starts if low < start <= high), high + 1]
            return sum(
                quadrature.series(at, first, after - 1, ctx, mean, self._period)
                for first, after in pairwise(ends)
            )
        if self._rounds:
            cuts = [ctx.floor(cut) + shift for cut in cuts for shift in (-0.5, 0.5, 1.5)]
        spread = _SPREADS if ctx is FINE else _SPREADS[1::2] if high - low == ctx.inf else ()
        cuts += [mean + count * sd for count in spread] if sd else [0] if high - low == ctx.inf else []
        return quadrature.integral(at, [low, *sorted({cut for cut in cuts if low < cut < high}), high], ctx)

    def _extent(self, level: int, outer: Point) -> tuple[Any, Any, Any, Any]:
        """The ends of the support, and about where and how wide its bulk is."""
        law, ctx = self.axes[level].law, self.ctx
        if law is None:
            return -ctx.inf, ctx.inf, 0, 0
        if (key := -1 - level) not in self._cuts:
            ends = (INFINITY if end is None else end for end in law.support)
            self._cuts[key] = [self._compiled(tree) for tree in (*ends, law.mean, law.variance)]
        low, high, mean, variance = (part(outer) for part in self._cuts[key])
        return -low if low == ctx.inf else low, high, mean, ctx.sqrt(abs(variance))

    def cuts(self, level: int, outer: Point) -> list[Any]:
        if level not in self._cuts:
            self._cuts[level] = list(self._formulas_for_cuts(level))
        found = []
        for cut in self._cuts[level]:
            with suppress(ValueError, ZeroDivisionError, OverflowError, KeyError):
                if not (value := cut(outer)).imag:
                    found.append(value.real)
        return found

    def _formulas_for_cuts(self, level: int) -> Iterator[Compiled]:
        """Where a switch flips; and where two such places for the next axis meet, or stop being real."""
        x, *later = (formula_of(axis.letter) for axis in self.axes[level:])
        switches = set(_switches(self._switches))
        if later:
            inner = set(_zeros(switches, later[0]))
            roots = {power.base for cut in inner for power in cut.atoms(sympy.Pow, sympy.log) if power.is_Pow}
            switches |= {one - other for one, other in combinations(inner, 2)} | roots
        for cut in set(_zeros((each for each in switches if each.free_symbols.isdisjoint(later)), x)):
            with suppress(*REFUSALS):
                yield self._compiled(tree_of(cut))


def _is_short(setting: Setting, var: Var) -> bool:
    law = setting.laws[var.name]
    if isinstance(law, NamedLaw) and law.is_discrete and law.support[1] is not None:
        with suppress(KeyError):
            low, high = (quadrature.compiled(end or number(0), COARSE)({}) for end in law.support)
            return bool(high - low < _FEW)
        return all(_is_short(setting, parent) for parent in setting.parents(var.name))
    return isinstance(law, Listed)


def _first_holding(pieces: Sequence[tuple[Compiled, Compiled]]) -> Compiled:
    return lambda point: next((formula(point) for holds, formula in pieces if holds(point)), 0)


def _zeros(formulas: Iterable[Formula], x: Formula) -> Iterator[Formula]:
    for formula in formulas:
        with suppress(*REFUSALS):
            yield from zeros(formula, x, None)


def _switches(trees: Iterable[Expr]) -> Iterator[Formula]:
    """The formulas at whose zeros an event, an absolute value, a minimum or a quotient may change."""
    for node in {node for tree in trees for node in walk(tree)}:
        differences: list[Expr] = []
        if isinstance(node, Relation):
            differences = [left - right for left, right in pairwise(node.terms)]
        elif isinstance(node, Call) and node.name in ("min", "max"):
            differences = [left - right for left, right in combinations(node.args, 2)]
        elif isinstance(node, Div) or (isinstance(node, Call) and node.name in ("abs", "sqrt", "ln")):
            differences = [node.bottom if isinstance(node, Div) else node.args[0]]
        for branch in (branch for difference in differences for branch in _branches(difference)):
            with suppress(*REFUSALS):
                yield formula_of(branch)


def _branches(tree: Expr) -> Iterator[Expr]:
    calls = (
        node for node in walk(tree) if isinstance(node, Call) and node.name in ("abs", "min", "max", "floor")
    )
    if (call := next(calls, None)) is None:
        yield tree
        return
    for option in (call.args[0], -call.args[0]) if call.name == "abs" else call.args:
        yield from _branches(replaced(tree, call, option))


def of_extreme(
    setting: Setting, members: Sequence[tuple[Var, int]], is_least: bool, term: Expr, event: Expr, own: Var
) -> Any:
    """The same for the least or greatest of independent variables, each with its number of copies.

    `term` and `event` are in `own`, which stands for the extreme.
    """
    x, is_discrete = Sym("_x"), setting.is_discrete(members[0][0])
    weak, strict = (
        [Integration(setting, number(1), relation(var, sign, x), {}, COARSE) for var, _ in members]
        for sign in ("≥>" if is_least else "≤<")
    )

    def is_first(place: int, letter: Sym, point: Point) -> Any:
        """The chance that no earlier copy or member reaches this value, and that no later one passes it."""
        at: Point = {x: point[letter]}
        later = [each(at) for each in weak]
        earlier = [each(at) for each in strict] if is_discrete else later
        counts = [count for _, count in members]
        own = sum(earlier[place] ** k * later[place] ** (counts[place] - 1 - k) for k in range(counts[place]))
        others = (
            chance**count
            for chance, count in zip((*earlier[:place], 1, *later[place + 1 :]), counts, strict=True)
        )
        return own * math.prod(others)

    total = 0
    for place, (var, _) in enumerate(members):
        whole = Integration(
            setting, with_values(term, {own: var}), with_values(event, {own: var}), {}, COARSE
        )
        whole.axes[-1].weights.append(partial(is_first, place, whole.axes[-1].letter))
        total += whole({})
    return total
