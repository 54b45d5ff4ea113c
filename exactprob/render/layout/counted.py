"""Which cells of a table a calculation counts.

The events say which cells might be meant. One is marked only if the calculation really prints its count.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain, Grid
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.events import Prob, Size, Var, both, conjuncts, is_event, variables_in
from exactprob.core.expr.nodes import Add, Ask, Div, Expr, Num
from exactprob.core.expr.outcomes import holds
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Claim


class Shade(IntEnum):
    AMONG = 1  # what meets the condition
    COUNTED = 2


Shading = dict[tuple[int, int], Shade]  # by row and column; the footer is the last row


def counted_in(grid: Grid, chain: Chain) -> Shading:
    """The cells that the chain takes its numbers from."""
    lines = [step.expr for step in chain.steps]
    shading = _rows_of_statistic if isinstance(chain.start, Ask) and chain.start.given else _cells_of_terms
    # A chain with ∝ does not work out the probability that it starts with.
    if not any(step.over for step in chain.steps) and (whole := shading(grid, [chain.start], lines)):
        return whole
    parts = [term for line in lines for term in walk(line, stop=(Prob,)) if isinstance(term, Prob)]
    return _cells_of_terms(grid, parts, lines)


def example_in(grid: Grid) -> tuple[Chain, Shading] | None:
    """The first conditional probability in a table of results, as a chain, and its cell."""
    for place, claim in _claims(grid):
        if isinstance(claim.term, Prob) and claim.term.given and isinstance(claim.shown, Expr):
            return Chain(claim.term).then(claim.shown), {place: Shade.COUNTED}
    return None


def only_counts(grid: Grid) -> bool:
    """Whether the table just counts rows, which a reader who sees them marked can do alone."""
    claims = [claim for _, claim in _claims(grid)]
    return bool(claims) and all(_event_of(c.term) is not None and _is_whole(c.shown) for c in claims)


def _cells_of_terms(grid: Grid, terms: Sequence[Expr], lines: Sequence[Expr]) -> Shading:
    shading: Shading = {}
    for term in terms:
        if isinstance(term, Prob):
            found = _rows(grid, term, lines, len(terms) == 1) if grid.outcomes else _counts(grid, term, lines)
            shading |= {place: max(shade, shading.get(place, shade)) for place, shade in found.items()}
    return shading


def _rows(grid: Grid, term: Prob, lines: Sequence[Expr], is_alone: bool) -> Shading:
    """For one probability, whole rows. For a factor of a product, only the cells of its own variables."""
    among, counted = _where(grid, both(term.given)), _where(grid, both(term.event, term.given))
    if (Fraction(len(counted)), Fraction(len(among))) not in _fractions(lines):
        return {}
    return _shaded(grid, among if term.given else [], counted, None if is_alone else term.event)


def _rows_of_statistic(grid: Grid, terms: Sequence[Expr], lines: Sequence[Expr]) -> Shading:
    """The values that a statistic such as a class's mean is worked out from."""
    (term,) = terms
    if not (isinstance(term, Ask) and len(term.args) == 1 and isinstance(var := term.args[0], Var)):
        return {}
    rows = _where(grid, both(*term.given))
    printed = {node.value for line in lines for node in walk(line) if isinstance(node, Num)}
    try:
        is_used = all(var.domain.number(grid.outcomes[row][var.name]) in printed for row in rows)
    except (*REFUSALS, KeyError):
        return {}
    return _shaded(grid, rows, rows, var) if is_used else {}


def _shaded(grid: Grid, among: Sequence[int], counted: Sequence[int], about: Expr | None) -> Shading:
    names = {var.name for var in variables_in(about)}
    columns = [column for column, name in enumerate(grid.header) if about is None or name in names]
    light = {(row, column): Shade.AMONG for row in among for column in range(len(grid.header))}
    return light | {(row, column): Shade.COUNTED for row in counted for column in columns}


def _where(grid: Grid, event: Expr) -> list[int]:
    def occurs(outcome: Mapping[str, str]) -> bool:
        try:
            return holds(event, [outcome])
        except (*REFUSALS, LookupError):  # a gap in the row, or an event that is not about single rows
            return False

    return [row for row, outcome in enumerate(grid.outcomes) if occurs(outcome)]


def _fractions(lines: Sequence[Expr]) -> Iterator[tuple[Fraction, Fraction]]:
    """The counts above and below each bar. A sum there is either a total, or a count and its smoothing."""

    def counts(part: Expr) -> list[Fraction]:
        terms = part.terms if isinstance(part, Add) else (part,)
        numbers = [term.value for term in terms if isinstance(term, Num)]
        total = [sum(numbers, Fraction(0))] if len(numbers) == len(terms) else []
        return numbers[:1] + total if isinstance(terms[0], Num) else []

    for line in lines:
        for node in walk(line, stop=(Div,)):
            if isinstance(node, Div):
                yield from ((top, bottom) for top in counts(node.top) for bottom in counts(node.bottom))


def _counts(grid: Grid, term: Prob, lines: Sequence[Expr]) -> Shading:
    """The cells that hold the probability, the count of its event, or that of its condition."""
    printed = {node for line in lines for node in walk(line)}
    shades = {frozenset(conjuncts(term.given)): Shade.AMONG} if term.given else {}
    shades[frozenset(conjuncts(both(term.event, term.given)))] = Shade.COUNTED
    shading = {}
    for place, claim in _claims(grid):
        shade = Shade.COUNTED if claim.term == term else shades.get(_event_of(claim.term) or frozenset())
        if shade and claim.shown in printed and set(variables_in(claim.term)) <= set(variables_in(term)):
            shading[place] = shade
    return shading


def _event_of(term: Expr) -> frozenset[Expr] | None:
    """The event that a cell counts, in parts. A topic's own name for a count lists them as its arguments."""
    match term:
        case Size(event) | Prob(event, None):
            return frozenset(conjuncts(event))
        case Ask(_, arguments, ()) if events := list(filter(is_event, arguments)):
            return frozenset(conjuncts(both(*events)))
    return None


def _is_whole(shown: object) -> bool:
    return isinstance(shown, int) or (isinstance(shown, Num) and shown.value.denominator == 1)


def _claims(grid: Grid) -> Iterator[tuple[tuple[int, int], Claim]]:
    for row, cells in enumerate((*grid.rows, grid.footer or ())):
        yield from (((row, column), cell) for column, cell in enumerate(cells) if isinstance(cell, Claim))
