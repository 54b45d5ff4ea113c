"""Blocks as the pieces that a click reveals. Heights are estimates in points."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from exactprob.core.derivation.blocks import Block, Chain, Figure, Formula, Grid, Note
from exactprob.core.phrase import Words
from exactprob.core.settings import Notation
from exactprob.render.formats import latex
from exactprob.render.layout.rows import Row
from exactprob.render.layout.sheet import Item
from exactprob.render.layout.tables import Table, bands
from exactprob.render.layout.writer import grouped, prose
from exactprob.render.math.style import joined

HEIGHT = 243  # of the text on a 16:9 frame; 4:3 has more
LINE, GAP = 12, 6
_MOST_ROWS = 13
_FEWEST_IN_A_COLUMN = 4
_POINTS_AS_WIDTH = 1.1  # pictures are measured in real points


@dataclass(frozen=True)
class Piece:
    """What is revealed at once: finished source, or a step's rows. `width` is the least that it needs.

    Steps of one `group` share their alignment, and `left` is the row that starts a step's chain.
    `starts` is the chain or table that begins with this piece.
    """

    height: float
    source: str = ""
    width: float = 0
    rows: tuple[Row, ...] = ()
    group: object = None
    left: Row | None = None
    starts: Block | None = None


def is_column(block: Block) -> bool:
    """Whether it is a note that names long evidence, which a frame shows as x = (a column)."""
    return isinstance(block, Note) and len((block.abbreviates or (0, ()))[1]) >= _FEWEST_IN_A_COLUMN


class PieceWriter(latex.LatexWriter):
    """`shade` may mark the cells of a typeset table."""

    stack_over = 0.6

    def __init__(
        self,
        notation: Notation,
        width: float,
        is_dense: bool = False,
        shade: Callable[[Grid, Table], Table] | None = None,
    ) -> None:
        super().__init__(notation, width)
        self.layout, self._shade = replace(self.layout, stacks_products=True, is_dense=is_dense), shade

    def table(self, grid: Grid) -> Table:
        table = super().table(grid)
        return self._shade(grid, table) if self._shade else table

    def question(self, item: Item) -> Piece:
        return Piece(self.text((item.id, item.words)).height + 1.5 * GAP, self.heading(item))

    def text(self, words: Words) -> Piece:
        box = self.words(words)
        return Piece(LINE * math.ceil((0.97 * box.width + 1) / self.width) + 4 + 2 * box.tall, box.source)

    def pieces(self, blocks: Sequence[Block]) -> Iterator[Piece]:
        for kind, run in grouped(blocks):
            if kind is Chain:
                chains = iter(run)
                for step in (step for rows in self.layout.chains(run) for step in self._steps(rows)):
                    yield replace(step, starts=next(chains)) if step.rows[0].starts_chain else step
            elif kind is Formula:
                yield from self._steps(self.layout.formulas(run))
            elif kind is Grid:
                yield from self._tables(run)
            elif kind is Figure:
                for source, width, height in map(self.picture, run):
                    yield from [Piece(height + 2 * GAP, source, width * _POINTS_AS_WIDTH)] * bool(source)
            elif kind is None:
                yield self._legend([note.words for note in run])
            else:
                for are_columns, notes in groupby(run, is_column):
                    if are_columns:
                        yield from map(self._column, notes)
                    else:
                        yield from map(self.text, prose(list(notes), self.notation))

    def _legend(self, entries: Sequence[Words]) -> Piece:
        lines, used = 0, math.inf
        for width in (self.words(entry).width for entry in entries):
            fits = used + width <= self.width
            lines += 0 if fits else math.ceil(width / self.width)
            used = (used if fits else 0) + width + latex.TABLE_GAP
        return Piece(LINE * lines + 4, self.legend(entries))

    def _column(self, note: Note) -> Piece:
        assert note.abbreviates
        (name, findings), style = note.abbreviates, self.math.style
        column = style.brackets("(", self.math.column(findings), ")")
        named = joined((self.math.show(name), column), style.sign("="))
        if named.width > self.width:
            return self.text(note.words)
        return Piece(LINE * (named.tall + 1) + 2 * GAP, latex.centred(f"${named.source}$"), named.width)

    def _tables(self, grids: Sequence[Grid]) -> Iterator[Piece]:
        parts = [part for grid in grids for part in self.table(grid).parts(self.width, _MOST_ROWS)]
        for index, band in enumerate(bands(parts, self.width, latex.TABLE_GAP)):
            is_tall = any(cell.tall for table in band for row in table.rows for cell in row)
            line = LINE * (1.3 if is_tall else 1)
            height = max(line * len(table.rows) + 5 * bool(table.footer) for table in band) + 12 + 2 * GAP
            width = max(table.width for table in band)
            yield Piece(height, self.band(band), width, starts=None if index else grids[0])

    def _steps(self, rows: Sequence[Row]) -> list[Piece]:
        has_column, left = self.layout.has_reason_column(rows), max(row.left.width for row in rows)
        steps: list[Piece] = []
        group, first, used = object(), None, self.layout.used(rows)
        for index, row in enumerate(rows):
            tall = max(row.left.tall, row.body.tall)
            height = 16.5 + (9 + LINE * (tall - 1) if tall else 0) + GAP * (index == 0) + 3 * row.starts_chain
            if row.reason.source and not has_column:
                # A tag drops below its line unless there is room beside it.
                spare = self.width - left - row.body.width - (self.width - used) / 2
                height += 15 * math.ceil(row.reason.width / self.width) * (row.reason.width + 10 > spare)
            if row.starts_chain:
                is_whole = row.left.source or not any(
                    later.continues for later in rows[index + 1 : index + 2]
                )
                first = row if is_whole else None
            # A left side on its own line is revealed with the first step, and a very long step in parts.
            joins = row.continues or (steps and not row.starts_chain and _is_left_side(steps[-1]))
            if joins and steps[-1].height < HEIGHT / 2:
                steps[-1] = replace(steps[-1], height=steps[-1].height + height, rows=(*steps[-1].rows, row))
            else:
                steps.append(Piece(height, width=used, rows=(row,), group=group, left=first))
        return steps


def _is_left_side(step: Piece) -> bool:
    """Whether the step is so far only the start of a chain that has a line of its own."""
    first, *rest = step.rows
    return first.starts_chain and not first.left.source and all(row.continues for row in rest)


def resumed(step: Piece) -> Piece:
    """A step at the top of a frame, with the left side of its chain said again."""
    start = step.left
    if start is None or step.rows[0].starts_chain or step.rows[0].continues:
        return step
    first, *rest = step.rows
    if start.left.source:
        rows, extra = (first._replace(left=start.left), *rest), start.left.tall
    elif not start.body.tall:
        rows, extra = (start, *step.rows), 1
    else:
        return step
    return replace(step, rows=rows, height=step.height + LINE * extra)
