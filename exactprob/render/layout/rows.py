"""Chains as aligned rows that fit a width, for any style."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from exactprob.core.derivation.blocks import Chain, Formula, Step
from exactprob.core.derivation.number_style import FRACTIONS
from exactprob.core.errors import NoValue
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import value_or_vector
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Boxed, Expr, Known, Mul, Neg, Num, Rounded
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Phrase
from exactprob.render.math.breaking import lines
from exactprob.render.math.digits import is_unwieldy, prefers_decimal
from exactprob.render.math.printer import NOTHING, MathPrinter
from exactprob.render.math.style import Box, joined

# Shares of the line. A wider left side gets a line of its own, and a narrower one never does.
_WIDEST_LEFT_SIDE, _NARROW_LEFT_SIDE = 0.62, 0.16
_STACKED_FACTORS = range(5, 11)


class Row(NamedTuple):
    """`body` starts at the alignment point. A row that `continues` is the rest of a broken line."""

    left: Box
    body: Box
    reason: Box = NOTHING
    starts_chain: bool = False
    continues: bool = False


@dataclass(frozen=True)
class Layout:
    """`reason` typesets a step's reason. Evidence that is wider than `stack_over` is set as a column.

    With `stacks_products`, so is a long product of probabilities. `is_dense` lets arithmetic run on after a reason.
    """

    printer: MathPrinter
    width: float
    reason: Callable[[Phrase], Box]
    stack_over: float
    stacks_products: bool = False
    is_dense: bool = False

    @property
    def indent(self) -> float:
        return 1.5 * self.printer.style.indent

    def chains(self, chains: Sequence[Chain]) -> list[list[Row]]:
        """Groups of rows, each aligned on its own."""
        drafts = [_Draft(chain, self) for chain in chains]
        # The same calculation for two classes must look the same.
        too_wide = [draft for draft in drafts if not draft.fits_beside()]
        groups: list[tuple[float | None, list[_Draft]]] = []
        for draft in drafts:
            own = None if any(map(draft.resembles, too_wide)) else draft.start.width
            if groups and own is None and groups[-1][0] is None:
                groups[-1][1].append(draft)
            elif groups and own is not None and (shared := _shared_left(*groups[-1], draft)) is not None:
                groups[-1] = (shared, [*groups[-1][1], draft])
            else:
                groups.append((own, [draft]))
        return [[row for draft in members for row in draft.rows(left)] for left, members in groups]

    def formulas(self, formulas: Sequence[Formula]) -> list[Row]:
        rows = []
        for formula in formulas:
            first, *rest = lines(self.printer, formula.expr, self.width - self.indent)
            rows += _broken(first, rest, self.reason(formula.reason) if formula.reason else NOTHING)
        return rows

    def used(self, rows: Sequence[Row]) -> float:
        """The width of the rows without their reasons."""
        bodies = (row.body.width + self.indent * row.continues for row in rows)
        return max(row.left.width for row in rows) + max(bodies)

    def has_reason_column(self, rows: Sequence[Row]) -> bool:
        return self.used(rows) + self.indent + max(row.reason.width for row in rows) <= self.width


def _shared_left(left: float | None, members: Sequence[_Draft], new: _Draft) -> float | None:
    """One width for all the left sides, unless that would break a line or push a reason down."""
    if left is None:
        return None
    shared = max(left, new.start.width)
    affected = [(new, new.start.width)] if shared == left else [(member, left) for member in members]
    return shared if all(draft.cost(shared) < draft.cost(own) + 1.1 for draft, own in affected) else None


class _Link(NamedTuple):
    sign: Box
    expr: Expr
    reason: Box
    is_arithmetic: bool


class _Draft:
    """One chain, set beside a left side of some width, or below its left side (None)."""

    def __init__(self, chain: Chain, layout: Layout) -> None:
        self.chain, self.layout, printer = chain, layout, layout.printer
        self.start = printer.show(chain.start)
        if self.start.width > layout.stack_over:
            self.start = printer.with_column(chain.start, layout.width - layout.indent) or self.start
        self.links = list(_links(chain, layout))
        self._set: dict[float | None, list[Row]] = {}

    def fits_beside(self) -> bool:
        share = self.start.width / self.layout.width
        if share <= _NARROW_LEFT_SIDE or share > _WIDEST_LEFT_SIDE:
            return share <= _NARROW_LEFT_SIDE
        beside = self.cost(self.start.width)
        return beside == len(self.rows(self.start.width)) <= 3 or beside <= self.cost(None)

    def resembles(self, other: _Draft) -> bool:
        narrow, wide = sorted((self.start.width, other.start.width))
        return len(self.chain.steps) == len(other.chain.steps) and narrow >= 0.8 * wide

    def cost(self, left: float | None) -> float:
        """Lines used. A broken line counts for more, and a reason that drops below its line for less."""
        layout, total = self.layout, 0.0
        for row in self.rows(left):
            spare = layout.width - (left or 0) - row.body.width - layout.indent * row.continues
            drops = bool(row.reason.source) and row.reason.width + layout.indent > spare
            piled = max(row.left.tall, row.body.tall, 1) - 1  # lines broken inside a fraction
            total += 1 + 1.6 * piled + 0.6 * row.continues + 0.7 * drops + 9 * (spare < 0)
        return total

    def rows(self, left: float | None) -> list[Row]:
        if left not in self._set:
            rows = self._steps(self.layout.width - (left or 0))
            if left is None:
                rows = self._own_lines() + rows
            else:
                rows = rows or [Row(NOTHING, NOTHING)]
                rows[0] = rows[0]._replace(left=self.start)
            self._set[left] = [rows[0]._replace(starts_chain=True), *rows[1:]]
        return self._set[left]

    def _own_lines(self) -> list[Row]:
        layout = self.layout
        fits = self.start.width <= layout.width
        broken = [self.start] if fits else lines(layout.printer, self.chain.start, layout.width)
        return [Row(NOTHING, line, continues=index > 0) for index, line in enumerate(broken)]

    def _steps(self, room: float) -> list[Row]:
        rows: list[Row] = []
        takes_more = False
        for position, (relation, expr, reason, is_arithmetic) in enumerate(self.links):
            first, *rest = lines(self.layout.printer, expr, room - relation.width)
            if rest and self.layout.stacks_products and reason.source and _is_long_product(expr):
                first, rest = _stacked(self.layout.printer, expr), []
            body = joined((relation, first))
            if takes_more and not reason.source and not rest:
                longer = joined((rows[-1].body, body))
                # Beside a reason, arithmetic runs on only if none of it is left over for a line of its own.
                following = self._width_after(position) if rows[-1].reason.source else 0
                if longer.width + following <= _share(rows[-1], expr) * room:
                    rows[-1] = rows[-1]._replace(body=longer)
                    continue
            rows += _broken(body, rest, reason)
            # Arithmetic runs on in one line. It starts a new one after a reason, unless that is the only line.
            is_result = isinstance(expr, Boxed)
            may_follow = self.layout.is_dense or not reason.source or len(rows) == 1 or is_result
            takes_more = not rest and is_arithmetic and may_follow
        return rows

    def _width_after(self, position: int) -> float:
        """The width of the arithmetic that follows this step, without a closing decimal."""
        following = takewhile(lambda link: not link.reason.source, self.links[position + 1 :])
        shown = (link for link in following if not isinstance(link.expr, Rounded))
        return sum(link.sign.width + self.layout.printer.show(link.expr).width for link in shown)


def _is_long_product(expr: Expr) -> bool:
    """Whether it has enough probabilities as factors for a column, and few enough for a frame."""
    factors = expr.factors if isinstance(expr, Mul) else ()
    return len(factors) in _STACKED_FACTORS and all(isinstance(factor, Prob | Ask) for factor in factors)


def _stacked(printer: MathPrinter, product: Expr) -> Box:
    parts = printer.parts(product) or []
    signs = [*(sign for sign, _, _ in parts[1:]), NOTHING]
    factors = (printer.show(factor, needs) for _, factor, needs in parts)
    thin = printer.style.mark("thin")  # a sign with nothing after it loses its own space
    return printer.style.column([joined(line, thin) for line in zip(factors, signs, strict=True)])


def _broken(first: Box, rest: Sequence[Box], reason: Box) -> list[Row]:
    """One step, with its reason on the last line."""
    return [
        Row(NOTHING, line, reason if index == len(rest) else NOTHING, continues=index > 0)
        for index, line in enumerate((first, *rest))
    ]


def _share(row: Row, following: Expr) -> float:
    """How much of the line arithmetic may fill. A decimal should not stand alone."""
    if isinstance(following, Rounded):
        return 1
    return 0.7 if row.reason.source else 0.95


def _links(chain: Chain, layout: Layout) -> Iterator[_Link]:
    """Each step with its sign, the answer boxed, and then its decimal."""
    printer = layout.printer
    steps, closing = _ending(chain, printer)
    boxed = len(steps) if chain.is_answer else 0
    was_rounded = printer.is_rounded(chain.start)
    for number, step in enumerate([*steps, Step(closing)] if closing else steps, 1):
        is_rounded = printer.is_rounded(step.expr)
        equals = "≈" if was_rounded or is_rounded else "="
        yield _Link(
            printer.style.sign("∝" if step.over else equals),
            Boxed(step.expr) if number == boxed else step.expr,
            layout.reason(step.reason) if step.reason else NOTHING,
            not holds_a(step.expr, Prob, Known),
        )
        was_rounded = is_rounded


def _ending(chain: Chain, printer: MathPrinter) -> tuple[list[Step], Rounded | None]:
    """The steps up to the result, and the decimal that follows the result, if any does."""
    steps = list(chain.steps)
    result = chain.last.operand if isinstance(chain.last, Neg) else chain.last
    closing = _decimal(chain.last, printer.printed(result)) if chain.with_decimal else None
    if closing is None or not steps:
        return steps, closing
    is_long = isinstance(closing.value, Fraction) and prefers_decimal(closing.value, printer.notation)
    only_reduces = is_long and len(steps) > 1 and steps[-1] == Step(FRACTIONS.exact(closing.value))
    # A fraction with its middle digits left out tells a reader nothing.
    if is_unwieldy(chain.last) or only_reduces:
        return [*steps[:-1], replace(steps[-1], expr=closing)], None
    if is_long or printer.notation.numbers == "decimals":
        return [*steps, Step(closing)], None
    return steps, closing


def _decimal(last: Expr, shown: Expr) -> Rounded | None:
    """The last line's value as a decimal, unless it is `shown` as one or has none."""
    if isinstance(shown, Rounded) or (isinstance(shown, Num) and shown.written and "%" not in shown.written):
        return None
    try:
        value = value_or_vector(last)
    except NoValue:
        return None
    if isinstance(value, tuple) or has_symbols(value):
        return None
    is_short_integer = isinstance(value, Fraction) and value.denominator == 1 and abs(value) < 10**15
    return None if is_short_integer else Rounded(value)
