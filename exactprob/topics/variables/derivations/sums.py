"""The sum or integral over an event, with its limits and antiderivative, where there is no better argument."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

import sympy

from exactprob.core.derivation.blocks import Chain
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import (
    INFINITY,
    Add,
    Big,
    Bracket,
    Expr,
    Integral,
    Mul,
    Neg,
    Num,
    Rounded,
    node_count,
    relation,
    rewrite,
    total,
    with_values,
)
from exactprob.core.phrase import Phrase
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.variables.derivations.solver import Solver, places_for, step, to_places, why
from exactprob.topics.variables.engine import calculus, regions
from exactprob.topics.variables.engine.regions import Axis, Body, Cell
from exactprob.topics.variables.engine.trees import Formula, formula_of, plainest, tree_of, without_trivia
from exactprob.topics.variables.engine.witness import Stretch, Witness
from exactprob.topics.variables.limits import Beyond

TERMS_LISTED = 6
_LONG_DENOMINATOR = 10**6


class Region:
    """The cells of an event. `places` has what stands for a variable that is not summed over."""

    def __init__(
        self, s: Solver, event: Expr, term: Expr = ONE, places: Mapping[Expr, Expr] | None = None, also: Expr = ONE
    ) -> None:
        fixed = places or {}
        event, term = (s.setting.written_out(node, 2) for node in (event, term))
        self.variables = s.setting.needed_for(event, term, also, *fixed)
        regions.require_few(self.variables, event, term)
        axes: dict[Expr, Axis] = {}
        for var in (var for var in self.variables if var not in fixed):
            is_whole = s.setting.is_discrete(var)
            axes[var] = Axis(s.letter_for(var, *(a.letter for a in axes.values()), is_whole=is_whole), is_whole)
        letters: dict[Expr, Expr] = {var: axis.letter for var, axis in axes.items()}
        letters |= {var: with_values(place, letters) for var, place in fixed.items()}
        self.s, self.letters, self.axes = s, letters, list(axes.values())
        factors = regions.weights(s.setting, letters)
        self._body = partial(regions.body_at, factors, with_values(event, letters), with_values(term, letters))
        self.cells = self._fewest_cells()

    def _fewest_cells(self) -> list[Cell]:
        """In the other order, if the first has several cells or none that can be found."""
        try:
            first = regions.cells(self.axes, self._body, self.s.witness)
        except Beyond:
            if len(self.axes) < 2:
                raise
            self.axes.reverse()
            return regions.cells(self.axes, self._body, self.s.witness)
        if len(self.axes) == 2 and len(first) > 1 and not self.s.witness.values:
            try:
                other = regions.cells(self.axes[::-1], self._body, self.s.witness)
            except Beyond:
                return first
            if len(other) < len(first):
                self.axes.reverse()
                return other
        return first

    def worked(self, chain: Chain, reason: Phrase | None = None, within: Callable[[Expr], Expr] = lambda line: line) -> Chain:
        """The chain with the lines of the sum or integral, each set `within` more arithmetic."""
        if not self.cells:
            return step(chain, ZERO, why("outside_support"))
        if (points := self._few_points()) is not None:
            return added(self.s, step(chain, within(total(points)), reason), points)
        columns = [list(self._lines(cell, self.axes, self.s.witness)) for cell in self.cells]
        for row in range(max(map(len, columns))):
            lines = [column[min(row, len(column) - 1)] for column in columns]
            own = next((why for _, why in lines if why), None)
            chain = step(chain, within(_signed([line for line, _ in lines])), own if row else reason)
        return chain

    def _few_points(self) -> list[Expr] | None:
        """The terms themselves, if this is a short sum."""
        terms = []
        for cell in self.cells:
            points: list[dict[Expr, Expr]] = [{}]
            for axis, stretch in zip(self.axes, cell.ranges, strict=True):
                if not axis.is_whole or stretch.low is None or stretch.high is None:
                    return None
                longer = []
                for point in points:
                    low, high = (formula_of(with_values(tree_of(end), point)) for end in stretch[:2])
                    if not (high - low).is_Integer or high - low >= TERMS_LISTED:
                        return None
                    longer += [{**point, axis.letter: tree_of(low + k)} for k in range(high - low + 1)]
                points = longer
            terms += [without_trivia(with_values(_body_tree(cell.body), point)) for point in points]
        return terms if len(terms) <= TERMS_LISTED else None

    def _lines(self, cell: Cell, axes: Sequence[Axis], outer: Witness) -> Iterator[tuple[Expr, Phrase | None]]:
        """The sum or integral over one cell, then its inner part worked out, and so on to its value."""
        body, formula = _body_tree(cell.body), cell.body.formula
        if len(axes) == 2:
            outside, inside = cell.ranges
            inner = _Range(axes[1], inside, formula, outside.witness)
            last = _Range(axes[0], outside, inner.value, outer)
            yield last.around(inner.around(body, False)), None
            if (bracket := inner.bracket(False)) and len(self.cells) == 1:
                yield last.around(bracket), None
            yield last.around(plainest(inner.value)), inner.reason
        else:
            last = _Range(axes[0], cell.ranges[0], formula, outer)
            yield last.around(body), None
            if cell.body.term != ONE and node_count(plain := plainest(formula)) < node_count(body) and last.reason:
                yield last.around(plain), None
        if closed := last.bracket() or last.series():
            yield closed, last.reason
        if len(self.cells) > 1:
            yield self.s.shown(last.value), None
        elif isinstance(closed, Bracket) and all(last.ends) and not any(map(has_symbols, last.ends)):
            yield _signed([self.s.shown(last.ends[0]), Neg(self.s.shown(last.ends[1]))]), None


class _Range:
    """One sum or integral of a formula over a stretch."""

    def __init__(self, axis: Axis, stretch: Stretch, formula: Formula, outer: Witness) -> None:
        self.letter, self.is_whole, self.stretch, self.formula = axis.letter, axis.is_whole, stretch, formula
        x, low, high = formula_of(axis.letter), stretch.low, stretch.high
        self.low = Neg(INFINITY) if low is None else plainest(low)
        self.high = INFINITY if high is None else plainest(high)
        self.ratio = calculus.geometric_ratio(formula, x) if axis.is_whole and high is None and low is not None else None
        if axis.is_whole:
            self.value = calculus.summed(formula, x, low, high, outer)
        else:
            self.found = calculus.antiderivative(formula, x, stretch.witness)
            self.ends = calculus.between(self.found, x, low, high, outer)
            self.value = self.ends[0] - self.ends[1]
        if not self.value.free_symbols or self.value.is_polynomial():
            self.value = sympy.expand(self.value)
        self.reason = why("geometric_series") if self.ratio is not None else None

    def around(self, body: Expr, has_value: bool = True) -> Expr:
        value = tree_of(self.value) if has_value else None
        if not self.is_whole:
            return Integral(body, self.letter, self.low, self.high, value)
        if self.low == self.high:
            return without_trivia(with_values(body, {self.letter: self.low}))
        return Big("sum", relation(self.letter, "=", self.low), body, value, self.high)

    def bracket(self, has_value: bool = True) -> Expr | None:
        if self.is_whole:
            return None
        try:
            found = plainest(self.found) if self.found.is_Add and not self.found.is_polynomial() else tree_of(self.found)
        except Beyond:  # such as arcsin, whose values at the limits are plain all the same
            return None
        return Bracket(found, self.letter, self.low, self.high, tree_of(self.value) if has_value else None)

    def series(self) -> Expr | None:
        if self.ratio is None:
            return None
        first = self.formula.xreplace({formula_of(self.letter): self.stretch.low})
        return plainest(first) / (1 - plainest(self.ratio))


def _body_tree(body: Body) -> Expr:
    weight = without_trivia(body.weight)
    if body.term == ONE or weight == ONE:
        return weight if body.term == ONE else body.term
    return Mul((body.term, weight))


def _signed(terms: Sequence[Expr]) -> Expr:
    """A sum without a sign twice over, or brackets around a sum."""

    def plain(term: Expr) -> Expr:
        return term.operand.operand if isinstance(term, Neg) and isinstance(term.operand, Neg) else term

    members = (inner for term in map(plain, terms) for inner in (term.terms if isinstance(term, Add) else (term,)))
    return total(members)


def added(s: Solver, chain: Chain, terms: Sequence[Expr]) -> Chain:
    """The chain with the value of each of these terms of its last line. They are rounded if the result will be."""
    line, result = chain.last, evaluate(chain.last)
    if line in terms or has_symbols(result) or all(isinstance(term, Num) for term in terms):
        return chain
    values = list(map(evaluate, terms))
    if isinstance(result, Fraction) and all(isinstance(v, Fraction) and v.denominator < _LONG_DENOMINATOR for v in values):
        shown = s.board.numbers.alike(values)
    elif isinstance(result, Fraction) and result.denominator < _LONG_DENOMINATOR:
        return chain
    else:
        places = places_for(result)
        shown = [ZERO if value == 0 else to_places(value, places) for value in values]
    replacements = dict(zip(terms, shown, strict=True))
    chain = step(chain, rewrite(line, replacements.get))
    return chain.then(Rounded(result)) if any(isinstance(term, Rounded) for term in shown) else chain
