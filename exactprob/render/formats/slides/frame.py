"""One frame as source: its columns, the slide that reveals each piece, and the cells that it marks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from exactprob.core.derivation.blocks import Block, Chain, Grid
from exactprob.render.formats.slides.pieces import Piece, PieceWriter, resumed
from exactprob.render.formats.slides.planning import GUTTER, Frame, pieces_of
from exactprob.render.layout.counted import Shade, Shading, counted_in, example_in
from exactprob.render.layout.tables import Table

Timeline = list[tuple[int, Piece]]  # each piece with the slide that reveals it


def frame_source(frame: Frame) -> str:
    notation = frame.section.notation
    marks = _Marks(frame, _timeline(frame, PieceWriter(notation, frame.body_width, frame.is_dense)))
    writer = PieceWriter(notation, frame.body_width, frame.is_dense, marks.shaded)
    body = _column(_timeline(frame, writer), writer)
    if frame.side:
        writer = PieceWriter(notation, frame.side_width, frame.is_dense, marks.shaded)
        # A picture may give the answer away, so it comes last. Data and evidence are there from the start.
        slide = marks.last_slide if frame.side.item and frame.side.is_figure else 1
        side = _column([(slide, piece) for piece in pieces_of([frame.side], writer)], writer)
        body = (
            f"\\framecolumn{{{frame.share:.2f}}}{{%\n{side}\n}}\\hfill\n"
            f"\\framecolumn{{{1 - frame.share - GUTTER:.2f}}}{{%\n{body}\n}}"
        )
    if frame.is_dense:
        body = f"\\denseframe{{%\n{body}\n}}"
    title = f"\\frametitle{{{frame.title}}}\n" if frame.title else ""
    return f"\\begin{{frame}}\n{title}\\fitframe{{{frame.title_height}pt}}{{%\n{body}\n}}\n\\end{{frame}}\n"


def _timeline(frame: Frame, writer: PieceWriter) -> Timeline:
    """The statement and the first question are on the first slide, and every other piece adds one."""
    timeline = [(1, piece) for piece in pieces_of(frame.repeated, writer)]
    slide, is_fresh = 1, True
    for _, run in groupby(frame.body, lambda unit: id(unit.item)):
        units = list(run)
        pieces, item = pieces_of(units, writer), units[0].item
        if pieces and units[0] is frame.body[0]:
            pieces[0] = resumed(pieces[0])
        for piece in pieces:
            if item and item.blocks:
                slide, is_fresh = slide + (not is_fresh), False
            timeline.append((slide, piece))
    return timeline


def _column(timeline: Timeline, writer: PieceWriter) -> str:
    parts = []
    for group, members in groupby(timeline, lambda member: member[1].group):
        if group is None:
            parts += [_from_slide(slide, piece.source) for slide, piece in members]
        else:
            slides, rows = zip(*((slide, row) for slide, step in members for row in step.rows), strict=True)
            parts.append(writer.aligned(rows, [partial(_from_slide, slide) for slide in slides]))
    return writer.stacked(parts)


def _from_slide(slide: int, source: str) -> str:
    return f"\\uncover<{slide}->{{{source}}}" if slide > 1 and source else source


class _Marks:
    """The slides on which each cell of the frame's tables is shaded: those of the chain that counts it."""

    def __init__(self, frame: Frame, timeline: Timeline) -> None:
        units = (*frame.repeated, *frame.body, *([frame.side] if frame.side else []))
        grids = [grid for unit in units for grid in unit.grids]
        in_full = {id(unit.brief): unit.blocks[0] for unit in frame.body if unit.brief}
        self.last_slide = timeline[-1][0] if timeline else 1
        self._slides: dict[tuple[int, int, int, Shade], list[int]] = defaultdict(list)
        current: list[tuple[Grid, Shading]] = []
        for slide, members in groupby(timeline, lambda member: member[0]):
            piece = list(members)[-1][1]
            if not piece.rows or piece.starts:
                current = list(_shadings(in_full.get(id(piece.starts), piece.starts), grids))
            for grid, shading in current:
                for (row, column), shade in shading.items():
                    self._slides[id(grid), row, column, shade].append(slide)

    def shaded(self, grid: Grid, table: Table) -> Table:
        rows = [list(row) for row in table.rows[1:]]
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                dark, light = (self._slides[id(grid), row, column, s] for s in (Shade.COUNTED, Shade.AMONG))
                if dark or light:
                    when = f"{{{self._overlay(dark)}}}{{{self._overlay(light)}}}"
                    side = "l" if column < table.labels else "r"
                    cells[column] = cell._replace(source=f"\\shadecell{when}{side}{{{cell.source}}}")
        body = tuple(map(tuple, rows))
        return replace(table, body=body[: len(table.body)], footer=body[-1] if table.footer else None)

    def _overlay(self, slides: Sequence[int]) -> str:
        """A handout shows what the last slide does."""
        return f"{','.join(map(str, slides)) or 0}|handout:{int(self.last_slide in slides)}"


def _shadings(shown: Block | None, grids: Sequence[Grid]) -> Iterator[tuple[Grid, Shading]]:
    if isinstance(shown, Chain):
        yield from ((grid, counted_in(grid, shown)) for grid in grids)
    elif isinstance(shown, Grid) and (example := example_in(shown)):
        chain, cell = example
        sources = [(grid, counted_in(grid, chain)) for grid in grids if grid is not shown]
        if any(shading for _, shading in sources):
            yield from (*sources, (shown, cell))
