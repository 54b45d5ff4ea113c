"""The sum or integral over an event, with its limits and antiderivative, where there is no better argument."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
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
    relation,
    total,
)
from exactprob.core.expr.walking import holds_a, node_count, rewrite, with_values
from exactprob.core.phrase import Phrase
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.variables.derivations.solver import Solver, step, why, with_digits
from exactprob.topics.variables.engine import calculus, regions
from exactprob.topics.variables.engine.regions import Axis, Body, Cell
from exactprob.topics.variables.engine.trees import (
    Formula,
    formula_of,
    in_phi,
    plainest,
    tree_of,
    without_trivia,
)
from exactprob.topics.variables.engine.witness import Stretch, Witness
from exactprob.topics.variables.limits import Beyond, Diverges, NoAnswer

TERMS_LISTED = 6
_LONG_DENOMINATOR = 10**6
_SHORT_DENOMINATOR = 10**5
_LONGEST_BRACKET = 70  # nodes, which fill a line


class Region:
    """The cells of an event. `places` has what stands for a variable that is not summed over."""

    def __init__(
        self,
        s: Solver,
        event: Expr,
        term: Expr = ONE,
        places: Mapping[Expr, Expr] | None = None,
        also: Expr = ONE,
    ) -> None:
        fixed = places or {}
        event, term = (s.setting.written_out(node, 2) for node in (event, term))
        self.variables = s.setting.needed_for(event, term, also, *fixed)
        regions.require_few(self.variables, event, term)
        axes: dict[Expr, Axis] = {}
        for var in (var for var in self.variables if var not in fixed):
            is_whole = s.setting.is_discrete(var)
            axes[var] = Axis(
                s.letter_for(var, *(a.letter for a in axes.values()), is_whole=is_whole), is_whole
            )
        letters: dict[Expr, Expr] = {var: axis.letter for var, axis in axes.items()}
        letters |= {var: with_values(place, letters) for var, place in fixed.items()}
        self.s, self.letters, self.axes = s, letters, list(axes.values())
        factors = regions.weights(s.setting, letters)
        self._body = partial(
            regions.body_at, factors, with_values(event, letters), with_values(term, letters)
        )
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
        is_hard = len(self.axes) == 2 and any(_divides_an_exponent(self.axes[1], cell) for cell in first)
        if is_hard or (len(self.axes) == 2 and len(first) > 1 and not self.s.witness.values):
            try:
                other = regions.cells(self.axes[::-1], self._body, self.s.witness)
            except Beyond:
                return first
            if is_hard or _effort(other) < _effort(first):
                self.axes.reverse()
                return other
        return first

    def worked(self, chain: Chain, reason: Phrase | None = None, divisor: Expr = ONE) -> Chain:
        """The chain with the lines of the sum or integral. A `divisor` that is a probability has been worked out."""
        if not self.cells:
            return step(chain, ZERO, why("outside_support"))
        size = self.s.board.results.get(divisor, divisor)
        factor = self.s.shown(1 / value) if isinstance(value := evaluate(size), Fraction) else 1 / size

        def scaled(line: Expr, factor: Expr = factor) -> Expr:
            return line if divisor == ONE else Mul((factor, line))

        if (points := self._few_points()) is not None:
            return added(
                self.s,
                step(
                    chain,
                    scaled(total(points), 1 / divisor),
                    reason or why("outcomes") if points[1:] else reason,
                ).then(scaled(total(points)), by_model=True),
                points,
            )
        columns = self._columns()
        for row in range(max(map(len, columns))):
            lines = [column[min(row, len(column) - 1)] for column in columns]
            line, own = _signed([line for line, _ in lines]), next((why for _, why in lines if why), None)
            chain = step(chain, scaled(line), own) if row else step(chain, scaled(line, 1 / divisor), reason)
        return chain

    def _columns(self) -> list[list[tuple[Expr, Phrase | None]]]:
        """The lines for each cell: in the other order, if the first has no closed form."""
        try:
            return list(map(self._column, self.cells))
        except Beyond:
            if len(self.axes) < 2:
                raise
        self.axes.reverse()
        self.cells = regions.cells(self.axes, self._body, self.s.witness)
        return list(map(self._column, self.cells))

    def _column(self, cell: Cell) -> list[tuple[Expr, Phrase | None]]:
        """The lines for one cell. An axis on which it has one value only gets that put in."""
        axes, witness = list(self.axes), self.s.witness
        for place in (1, 0) if len(axes) == 2 else ():
            low, high = cell.ranges[min(place, len(axes) - 1)][:2]
            if len(axes) == 2 and axes[place].is_whole and self._is_one_value(low, high):
                letter, other = axes.pop(place).letter, cell.ranges[1 - place]
                ends = (end if end is None else end.xreplace({formula_of(letter): low}) for end in other[:2])
                term, weight = (with_values(tree, {letter: tree_of(low)}) for tree in cell.body[:2])
                body = Body(term, weight, ())
                cell = Cell((Stretch(next(ends), next(ends), None, other.witness),), body)
        try:
            return list(self._lines(cell, axes, witness))
        except NoAnswer:
            line = _body_tree(cell.body)
            for axis, (low, high, *_) in reversed(list(zip(axes, cell.ranges, strict=True))):
                line = _over(axis, line, low, high)
            raise Diverges(why("diverges", line=line)) from None

    def _is_one_value(self, low: Formula, high: Formula) -> bool:
        """Also for 0 to k, where k is 0."""
        if low is None or high is None or low == high:
            return low is not None and low == high
        witness = self.s.witness
        is_known = (high - low).free_symbols <= witness.values.keys()
        return is_known and witness.peek(high - low) == 0 == witness.sign(high - low)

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

    def _lines(
        self, cell: Cell, axes: Sequence[Axis], outer: Witness
    ) -> Iterator[tuple[Expr, Phrase | None]]:
        """The sum or integral over one cell, then its inner part worked out, and so on to its value."""
        body, formula = _body_tree(cell.body), cell.body.formula
        if len(axes) == 2:
            outside, inside = cell.ranges
            inner = _Range(axes[1], inside, formula, outside.witness)
            last = _Range(axes[0], outside, inner.value, outer)
            yield last.around(inner.around(body, False)), None
            if (bracket := inner.bracket(False)) and len(self.cells) == 1:
                yield last.around(bracket), None
            yield last.around(in_phi(inner.value, plainest)), inner.reason
        else:
            last = _Range(axes[0], cell.ranges[0], formula, outer)
            yield last.around(body), None
        if last.formula != 0 and (closed := last.known or last.bracket()):
            yield closed, last.reason
        elif axes[0].is_whole and last.stretch.high is None:
            yield self.s.shown(last.value), why("known_series")
        if len(self.cells) > 1:
            yield in_phi(last.value, self.s.shown), None
        elif all(last.ends) and not any(map(has_symbols, last.ends)) and last.bracket():
            upper, lower = (in_phi(end, self.s.shown) for end in last.ends)
            yield _signed([upper, Neg(lower)]), None


def _over(axis: Axis, body: Expr, low: Formula, high: Formula, value: Expr | None = None) -> Expr:
    first, last = (
        Neg(INFINITY) if low is None else plainest(low),
        INFINITY if high is None else plainest(high),
    )
    if not axis.is_whole:
        return Integral(body, axis.letter, first, last, value)
    if first == last:
        return without_trivia(with_values(body, {axis.letter: first}))
    return Big("sum", relation(axis.letter, "=", first), body, value, last)


class _Range:
    """One sum or integral of a formula over a stretch. `known` is its value by a standard result."""

    def __init__(self, axis: Axis, stretch: Stretch, formula: Formula, outer: Witness) -> None:
        self.axis, self.stretch, self.formula = axis, stretch, formula
        x, low, high = formula_of(axis.letter), stretch.low, stretch.high
        standard = (calculus.standard_series if axis.is_whole else calculus.standard_integral)(
            formula, x, low, high, outer
        )
        self.known = standard[0] if standard else None
        self.reason = why(standard[1]) if standard else None
        self.found: Formula = None
        self.ends: tuple[Formula, Formula] = (0, 0)
        if self.known:
            self.value = formula_of(self.known)
        elif axis.is_whole:
            self.value = calculus.summed(formula, x, low, high, outer)
        else:
            self.found = calculus.antiderivative(formula, x, stretch.witness)
            self.ends = calculus.between(self.found, x, low, high, outer)
            self.value = self.ends[0] - self.ends[1]
            self.value = sympy.expand(self.value) if self.value.is_polynomial() else self.value

    def around(self, body: Expr, has_value: bool = True) -> Expr:
        return _over(
            self.axis, body, self.stretch.low, self.stretch.high, tree_of(self.value) if has_value else None
        )

    def bracket(self, has_value: bool = True) -> Expr | None:
        if self.found is None:
            return None
        try:
            found = in_phi(self.found)
        except Beyond:  # such as arcsin, whose values at the limits are plain all the same
            return None
        if node_count(found) > _LONGEST_BRACKET:
            return None
        whole = self.around(found, has_value)
        assert isinstance(whole, Integral)
        return Bracket(found, whole.letter, whole.low, whole.high, whole.meaning)


def _divides_an_exponent(axis: Axis, cell: Cell) -> bool:
    """As y does in e^(−x/y), which has no antiderivative in y."""
    y = formula_of(axis.letter)
    return any(not power.args[0].is_polynomial(y) for power in cell.body.formula.atoms(sympy.exp))


def _effort(cells: Sequence[Cell]) -> int:
    """A limit with a root or a logarithm in it costs more than one more cell."""
    ends = (end for cell in cells for end in cell.ranges[1][:2] if end is not None)
    return len(cells) + 2 * sum(not end.is_polynomial() for end in ends if end.free_symbols)


def _body_tree(body: Body) -> Expr:
    weight = without_trivia(body.weight)
    if body.term == ONE or weight == ONE:
        return weight if body.term == ONE else body.term
    return Mul((body.term, weight))


def _signed(terms: Sequence[Expr]) -> Expr:
    """A sum without a sign twice over, or brackets around a sum."""

    def plain(term: Expr) -> list[Expr]:
        if isinstance(term, Neg):
            return [each.operand if isinstance(each, Neg) else Neg(each) for each in plain(term.operand)]
        return list(term.terms) if isinstance(term, Add) else [term]

    return total(member for term in terms for member in plain(term))


def added(s: Solver, chain: Chain, terms: Sequence[Expr]) -> Chain:
    """The chain with the value of each of these terms of its last line. They are rounded if the result will be."""
    line, result = chain.last, evaluate(chain.last)
    if (
        line in terms
        or has_symbols(result)
        or holds_a(line, Rounded)
        or all(isinstance(term, Num) for term in terms)
    ):
        return chain
    values = list(map(evaluate, terms))
    if isinstance(result, Fraction) and all(
        isinstance(v, Fraction) and v.denominator <= _SHORT_DENOMINATOR for v in values
    ):
        return step(chain, rewrite(line, dict(zip(terms, s.board.numbers.alike(values), strict=True)).get))
    is_short = isinstance(result, Fraction) and result.denominator < _LONG_DENOMINATOR
    rounded = None if is_short else with_digits(line, terms)
    return step(chain, rounded).then(Rounded(result)) if rounded else chain
