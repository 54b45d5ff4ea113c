"""Chains as aligned rows that fit a width, for any style."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from exactprob.core.blocks import Chain
from exactprob.core.errors import NoValue
from exactprob.core.evaluate import evaluate
from exactprob.core.events import Prob
from exactprob.core.expr import Boxed, Expr, Known, Num, Rounded, walk
from exactprob.core.phrase import Phrase
from exactprob.core.values import has_symbols
from exactprob.render.breaking import lines
from exactprob.render.math import NOTHING, MathPrinter, shown_digits
from exactprob.render.style import Box, joined

_WIDEST_LEFT_SIDE = 0.42  # of the line; a wider one gets a line of its own


@dataclass(frozen=True)
class Row:
    """`body` starts at the alignment point. A row that `continues` is the rest of a broken line."""

    left: Box
    body: Box
    reason: Phrase | None = None
    starts_chain: bool = False
    continues: bool = False


def arranged(chains: Sequence[Chain], printer: MathPrinter, width: float) -> list[list[Row]]:
    """Groups of rows, each aligned on its own."""
    groups = []
    for beside, run in groupby(chains, lambda chain: _fits_beside(chain, printer, width)):
        members = list(run)
        left = max(printer.show(chain.start).width for chain in members) if beside else 0
        groups.append([row for chain in members for row in _rows(chain, printer, width - left, beside)])
    return groups


def _fits_beside(chain: Chain, printer: MathPrinter, width: float) -> bool:
    return printer.show(chain.start).width <= _WIDEST_LEFT_SIDE * width


def _rows(chain: Chain, printer: MathPrinter, room: float, beside: bool) -> list[Row]:
    style = printer.style
    rows: list[Row] = []
    if not beside:
        start = lines(printer, chain.start, room - 2 * style.indent)
        rows = [Row(NOTHING, line, continues=index > 0) for index, line in enumerate(start)]
    takes_more = False
    for sign, expr, reason in _links(chain, printer):
        relation = style.sign(sign)
        first, *rest = lines(printer, expr, room - relation.width - 2 * style.indent)
        body = joined((relation, first))
        if (
            takes_more
            and not reason
            and not rest
            and rows[-1].body.width + body.width <= _share(rows[-1]) * room
        ):
            rows[-1] = replace(rows[-1], body=joined((rows[-1].body, body)))
            continue
        rows += [Row(NOTHING, body), *(Row(NOTHING, line, continues=True) for line in rest)]
        rows[-1] = replace(rows[-1], reason=reason)
        # Arithmetic runs on in one line. It starts a new one after a reason, unless that is the only line.
        takes_more = not rest and _is_arithmetic(expr) and (not reason or len(rows) == 1)
    if not rows:
        rows = [Row(NOTHING, NOTHING)]
    rows[0] = replace(rows[0], left=printer.show(chain.start) if beside else NOTHING, starts_chain=True)
    return rows


def _share(row: Row) -> float:
    return 0.7 if row.reason else 0.95


def _is_arithmetic(expr: Expr) -> bool:
    return not any(isinstance(node, Prob | Known) for node in walk(expr))


def _links(chain: Chain, printer: MathPrinter) -> Iterator[tuple[str, Expr, Phrase | None]]:
    """Each step with its sign, the answer boxed, and then its decimal."""

    def is_cut(expr: Expr) -> bool:
        return any(isinstance(n, Rounded) and not shown_digits(n, printer.notation).exact for n in walk(expr))

    before = chain.start
    for number, step in enumerate(chain.steps, 1):
        sign = "∝" if step.over else "≈" if is_cut(before) or is_cut(step.expr) else "="
        boxed = chain.is_answer and number == len(chain.steps)
        yield sign, Boxed(step.expr) if boxed else step.expr, step.reason
        before = step.expr
    if chain.with_decimal and (closing := _decimal(chain.last)):
        yield "≈" if is_cut(closing) else "=", closing, None


def _decimal(last: Expr) -> Rounded | None:
    if isinstance(last, Rounded) or (isinstance(last, Num) and last.written and "%" not in last.written):
        return None
    try:
        value = evaluate(last)
    except NoValue:
        return None
    if isinstance(value, tuple) or has_symbols(value):
        return None
    is_short_integer = isinstance(value, Fraction) and value.denominator == 1 and abs(value) < 10**15
    return None if is_short_integer else Rounded(value)
