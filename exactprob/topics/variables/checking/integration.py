"""E[term · 1(event)] as nested sums and integrals, with the event and the densities evaluated at every node.

The cuts between smooth stretches only guide the quadrature: with one missing, its value comes out wrong and
the derivation is rejected.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Any

import sympy

from exactprob.core.errors import REFUSALS, NotChecked
from exactprob.core.expr.events import CERTAIN, Var
from exactprob.core.expr.nodes import INFINITY, Call, Div, Expr, Num, Relation, Sym, Vector, number
from exactprob.core.expr.walking import walk, with_values
from exactprob.core.verification import quadrature
from exactprob.core.verification.quadrature import COARSE, FINE, Compiled, Point
from exactprob.core.verification.rules import Divergent, Rule
from exactprob.topics.shared.log_densities import TAILS, density_of
from exactprob.topics.shared.named_laws import NamedLaw
from exactprob.topics.variables.engine.trees import Formula, formula_of, replaced, tree_of
from exactprob.topics.variables.engine.witness import zeros
from exactprob.topics.variables.setting import Listed, Moments, Setting, pieces_of

_FEW = 40  # whole numbers, which are added without looking for cuts
_FLATTEST_POLE = 0.45  # with a smaller b, 40 digits do not reach near enough to the pole of (1 − x)^(b − 1)
_PROBES = (1e-9, 0.03, 0.27, 0.5, 0.73, 0.97, 1 - 1e-9)  # shares of a stretch


@dataclass
class Axis:
    """`weights` are the factors that are known once this letter has its value."""

    letter: Sym
    is_whole: bool = False
    atoms: Sequence[Any] | None = None
    law: NamedLaw | None = None
    parameters: Sequence[Compiled] = ()
    extent: Sequence[Compiled] = ()  # of a named law: its ends, its mean and its sd
    weights: list[Compiled] = field(default_factory=list)


class Integration:
    """One integrand over some variables. The `pins` are not integrated over, but their densities count.

    A call may give values to further symbols. With `rounds`, the event is smooth between half-integers only.
    One that `is_inner` is called at each node of another, and so takes a law's tails where it can.
    """

    def __init__(
        self,
        rule: Rule,
        setting: Setting,
        term: Expr,
        event: Expr,
        pins: Mapping[Expr, Expr],
        rounds: bool = False,
        is_inner: bool = False,
    ) -> None:
        named = setting.needed_for(term, event, *pins)
        free = [var for var in named if var not in pins]
        if len(setting.independent_groups(free)) == len(free):
            free.sort(key=lambda var: var not in walk(term))
        places: dict[Expr, Expr] = {var: Sym(f"_v{place}") for place, var in enumerate(free)}
        self.rule, self.ctx, self._rounds = rule, rule.ctx, rounds
        self._snap = (1e-30 if self.ctx is FINE else 1e-12) if all(map(setting.is_discrete, free)) else 0
        self.axes = [Axis(Sym(f"_v{place}"), setting.is_discrete(var)) for place, var in enumerate(free)]
        self._takes_tails = (is_inner or len(free) > 1) and not any(var in walk(term) for var in free[-1:])
        places |= pins
        term, event = with_values(term, places), with_values(event, places)
        self._term, self._event = self._compiled(term), self._compiled(event)
        moduli = (
            node.args[1]
            for node in walk(Vector((term, event)))
            if isinstance(node, Call) and node.name == "mod"
        )
        self._period = math.lcm(*(int(size.value) for size in moduli if isinstance(size, Num)))
        self._event_is_certain = event == CERTAIN and not pins
        self._switches, self._outer_weights = [term, event], list[Compiled]()
        for var in named:
            self._add_law(setting, var, places, self.axes[free.index(var)] if var in free else None)
        self._cuts: dict[int, list[Compiled]] = {}

    def _compiled(self, node: Expr) -> Compiled:
        return quadrature.compiled(node, self.ctx, self._snap)

    def _add_law(self, setting: Setting, var: Var, places: Mapping[Expr, Expr], axis: Axis | None) -> None:
        law, partners = setting.laws[var.name], setting.partners(var)
        if isinstance(law, Moments):
            raise Divergent  # its moments leave this open
        own = [places[partner] for partner in partners]
        if isinstance(law, NamedLaw):
            law = NamedLaw(law.name, tuple(with_values(value, places) for value in law.parameters))
            weight, needs = self._named_weight(law, own[0]), [*own, *law.parameters]
            self._switches += (event for event, _ in pieces_of(law, *own))
            if axis:
                ends = (INFINITY if end is None else end for end in law.support)
                sd = Call("sqrt", (Call("abs", (law.variance,)),))
                axis.law, axis.parameters = law, list(map(self._compiled, law.parameters))
                axis.extent = list(map(self._compiled, (*ends, law.mean, sd)))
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
        with suppress(KeyError):  # a shape that is a variable
            if law.name == "beta" and arguments[-1]({}) < _FLATTEST_POLE:
                raise NotChecked("an integral of a density with so strong a pole")
        return lambda point: density(*[argument(point) for argument in arguments])

    def __call__(self, point: Point) -> Any:
        weight = math.prod(weight(point) for weight in self._outer_weights)
        return weight and weight * self._from(0, point)

    def _from(self, level: int, outer: Point) -> Any:
        if level == len(self.axes):
            return self._term(outer) if self._event(outer) else 0
        axis, ctx, is_last = self.axes[level], self.ctx, level + 1 == len(self.axes)

        def at(x: Any) -> Any:
            point = {**outer, axis.letter: x}
            weight = axis.weights[0](point) if axis.weights else 1
            for other in axis.weights[1:]:
                weight = weight and weight * other(point)
            return weight and weight * self._from(level + 1, point)

        if axis.atoms is not None:
            return sum(map(at, axis.atoms))
        low, high, mean, sd = self._extent(level, outer)
        if axis.is_whole and high - low < _FEW:
            return self.rule.series(at, low, high)
        cuts, total = self.cuts(level, outer), 0
        is_bell = axis.law is not None and axis.law.name == "normal" and not cuts and len(axis.weights) == 1
        if is_bell and len(self.axes) > 1 and self._event_is_certain:
            return self.rule.over_a_bell(at, mean, sd)
        if axis.is_whole:
            cuts = [start for cut in cuts for start in (ctx.ceil(cut - 1e-9), ctx.floor(cut + 1e-9) + 1)]
            high += 1
        elif self._rounds:
            cuts = [ctx.floor(cut) + shift for cut in cuts for shift in (-0.5, 0.5, 1.5)]
        elif not (axis.law and axis.law.name in ("uniform", "exponential")):
            cuts += [mean] if sd or not cuts else []
        for first, after in pairwise((low, *sorted({cut for cut in cuts if low < cut < high}), high)):
            if is_last and (known := self._by_tails(outer, first, after, sd)) is not None:
                total += known
            elif axis.is_whole:
                total += self.rule.series(at, first, after - 1, mean, self._period)
            else:
                total += self.rule.integral(at, (first, after), sd or 1)
        return total

    def _by_tails(self, outer: Point, first: Any, after: Any, sd: Any) -> Any:
        """The last axis from `first` to just before `after`, if the event is the same all along. Else None."""
        axis, ctx = self.axes[-1], self.ctx
        if not (self._takes_tails and axis.law and axis.law.name in TAILS):
            return None
        if self._period > 1 or len(axis.weights) > 1:
            return None
        start = first if first > -ctx.inf else after - 40 * sd
        width = (after if after < ctx.inf else first + 40 * sd) - start
        probes = (start + share * width for share in _PROBES)
        truths = {self._event({**outer, axis.letter: ctx.floor(x) if axis.is_whole else x}) for x in probes}
        if truths != {True}:
            return None if True in truths else 0
        parameters = [parameter(outer) for parameter in axis.parameters]
        above = (
            int(end < 0) if ctx.isinf(end) else TAILS[axis.law.name](ctx, end - axis.is_whole, *parameters)
            for end in (first, after)
        )
        return (next(above) - next(above)) * self._term(outer)

    def _extent(self, level: int, outer: Point) -> tuple[Any, Any, Any, Any]:
        """The ends of the support, and about where and how wide its bulk is."""
        ctx = self.ctx
        if not (extent := self.axes[level].extent):
            return -ctx.inf, ctx.inf, ctx.mpf(0), 0
        low, high, mean, sd = (part(outer) for part in extent)
        return -low if low == ctx.inf else low, high, mean, sd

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


def is_nested(setting: Setting, term: Expr, event: Expr, pins: Mapping[Expr, Expr]) -> bool:
    """Whether it takes two long sums or integrals. Raises NotChecked for more."""
    long = sum(
        not _is_short(setting, var) for var in setting.needed_for(term, event, *pins) if var not in pins
    )
    if long > 2:
        raise NotChecked("a sum or integral over more than two variables")
    return long == 2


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
