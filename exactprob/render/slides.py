"""Beamer frames that reveal a derivation line by line. Heights are estimates in points."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from exactprob.core.blocks import Block, Chain, Figure, Formula, Grid
from exactprob.core.phrase import Words, say
from exactprob.render import latex
from exactprob.render.layout import Row
from exactprob.render.scripts import document
from exactprob.render.sheet import Header, Section, Sheet
from exactprob.render.tables import bands
from exactprob.render.writer import grouped, prose

# Frames are set in \small, so these are the text widths of 16:9 and 4:3 in points of 11 pt type.
_DECK_WIDTH, _FRAGMENT_WIDTH = 430, 332
_HEIGHT = 243  # of the text on a 16:9 frame; 4:3 has more
_LINE, _TITLE_LINE, _TITLE_MARGIN, _GAP = 12, 18, 18, 6
_MOST_ROWS = 11
_SETTINGS = r"""\usefonttheme[onlymath]{serif}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{footline}[frame number]
"""


@dataclass(frozen=True)
class _Piece:
    """What is revealed at once and stays on one frame: finished source, or a step's rows.

    Steps of one `group` share their alignment. `before` is the height of a step and the rest of its chain.
    """

    height: float
    source: str = ""
    rows: tuple[Row, ...] = ()
    group: object = None
    left: Row | None = None
    before: float = 0


class _SlideWriter(latex.LatexWriter):
    stack_over = 0.6

    def frames(self, section: Section) -> Iterator[str]:
        front = f"{section.number}\\quad " if section.number else ""
        title = self.words(section.title or "")
        lines = math.ceil((title.width + 20) * 1.3 / self.width) if title.source else 0
        reserved = _TITLE_MARGIN + _TITLE_LINE * lines
        room = _HEIGHT - reserved
        frames = [
            self._body(pieces, reveals=False)
            for pieces in _packed(
                [*map(self._paragraph, section.text), *self._pieces(section.statement)], room
            )
        ]
        listed: list[_Piece] = []  # questions without working share frames
        for item in section.items:
            heading = _Piece(self._paragraph(item.words).height + _LINE / 2, self.heading(item))
            pieces = list(self._pieces(item.blocks))
            if not pieces:
                listed.append(heading)
                continue
            frames += (self._body(frame, reveals=False) for frame in _packed(listed, room))
            listed = []
            # A short question is repeated on each of its frames.
            if heading.height < 4 * _LINE:
                frames += (self._body([heading, *frame]) for frame in _packed(pieces, room - heading.height))
            else:
                frames += map(self._body, _packed([heading, *pieces], room))
        frames += (self._body(frame, reveals=False) for frame in _packed(listed, room))
        named = f"\\frametitle{{{front}{title.source}}}\n" if title.source else ""
        for body in frames:
            yield f"\\begin{{frame}}[t]\n{named}\\fitframe{{{reserved}pt}}{{%\n{body}\n}}\n\\end{{frame}}\n"

    def title_frame(self, header: Header) -> str:
        title = f"{{\\Large\\structure{{{self.words(header.title).source}}}\\par}}" if header.title else ""
        course = self.words(header.course).source if header.course else ""
        details = r" \textperiodcentered{} ".join(self.words(detail).source for detail in header.details)
        body = "\\par\\bigskip\n".join(filter(None, (title, course, details)))
        return f"\\begin{{frame}}\\centering\n{body}\n\\end{{frame}}\n"

    def _paragraph(self, words: Words) -> _Piece:
        box = self.words(words)
        return _Piece(_LINE * math.ceil((box.width + 1) / self.width) + 4 + 2 * box.tall, box.source)

    def _pieces(self, blocks: Sequence[Block]) -> Iterator[_Piece]:
        for kind, run in grouped(blocks):
            if kind is Chain or kind is Formula:
                for rows in self.layout.chains(run) if kind is Chain else [self.layout.formulas(run)]:
                    yield from self._steps(rows)
            elif kind is Grid:
                yield from self._tables(run)
            elif kind is Figure:
                pictures = map(self.picture, run)
                yield from (_Piece(min(height + _GAP, 170), source) for source, height in pictures if source)
            elif kind is None:
                names = tuple(note.words for note in run)
                yield replace(self._paragraph(names), source=self.legend(names))
            else:
                yield from map(self._paragraph, prose(run, self.notation))

    def _tables(self, grids: list[Any]) -> Iterator[_Piece]:
        parts = [part for grid in grids for part in self.table(grid).parts(self.width, _MOST_ROWS)]
        for band in bands(parts, self.width, latex.TABLE_GAP):
            line = _LINE * (
                1.3 if any(cell.tall for table in band for row in table.rows for cell in row) else 1
            )
            height = max(line * len(table.rows) + 5 * bool(table.footer) for table in band)
            yield _Piece(height + 12 + _GAP, self.band(band))

    def _steps(self, rows: Sequence[Row]) -> list[_Piece]:
        has_column, left = self.layout.has_reason_column(rows), max(row.left.width for row in rows)
        steps: list[_Piece] = []
        group, first = object(), None
        for row in rows:
            tall = max(row.left.tall, row.body.tall)
            height = 15.0 + (10 + _LINE * (tall - 1) if tall else 0) + _GAP * row.starts_chain
            if row.reason.source and not has_column:
                # A tag drops below its line unless there is room beside it.
                spare = self.width - left - row.body.width - (self.width - self.layout.used(rows)) / 2
                height += 15 * math.ceil(row.reason.width / self.width) * (row.reason.width + 10 > spare)
            first = row if row.starts_chain else first
            # A left side on its own line is revealed with the first step, and a very long step in parts.
            joins = row.continues or (steps and not row.starts_chain and _is_left_side(steps[-1]))
            if joins and steps[-1].height < _HEIGHT / 2:
                steps[-1] = replace(steps[-1], height=steps[-1].height + height, rows=(*steps[-1].rows, row))
            else:
                steps.append(_Piece(height, rows=(row,), group=group, left=first))
        rest = 0.0
        for index, step in reversed(list(enumerate(steps))):
            rest += step.height
            if step.rows[0].starts_chain:
                steps[index], rest = replace(step, before=rest), 0
        return steps

    def _body(self, pieces: Sequence[_Piece], reveals: bool = True) -> str:
        def shown(number: int, source: str) -> str:
            return f"\\uncover<{number}->{{{source}}}" if reveals and number > 1 and source else source

        parts, index = [], 0
        while index < len(pieces):
            piece = pieces[index]
            if piece.source:
                index += 1
                parts.append(shown(index, piece.source))
                continue
            run = [other for other in pieces[index:] if other.group is piece.group]
            numbers = [index + count for count, step in enumerate(run, 1) for _ in step.rows]
            rows = [row for step in run for row in step.rows]
            parts.append(self.aligned(rows, lambda row, cell, at=numbers: shown(at[row], cell)))  # type: ignore[misc]
            index += len(run)
        return self.stacked(parts)


def _is_left_side(step: _Piece) -> bool:
    """Whether the step is so far only the start of a chain that has a line of its own."""
    first, *rest = step.rows
    return first.starts_chain and not first.left.source and all(row.continues for row in rest)


def _packed(pieces: Sequence[_Piece], room: float) -> list[list[_Piece]]:
    """Frames, filled in order. A chain that fits a frame is not split, and a split one repeats its left side."""
    frames: list[list[_Piece]] = []
    used = 0.0
    for piece in pieces:
        needed = piece.before if 0 < piece.before <= room else piece.height
        if not frames or (used + needed > room and (used > 2 * _LINE or used + piece.height > room)):
            frames.append([])
            used = 0
            piece = _resumed(piece)
        frames[-1].append(piece)
        used += piece.height
    return frames


def _resumed(piece: _Piece) -> _Piece:
    start = piece.left
    if start is None or piece.rows[0].starts_chain or piece.rows[0].continues or not start.left.source:
        return piece
    first, *rest = piece.rows
    return replace(
        piece, rows=(replace(first, left=start.left), *rest), height=piece.height + _LINE * start.left.tall
    )


def _frames(sheet: Sheet, width: float) -> str:
    header = sheet.header()
    frames = [_SlideWriter(sheet.notation, width).title_frame(header)] if header else []
    for section in sheet.sections():
        titled = section if section.title else replace(section, title=say(f"documents.{sheet.part}"))
        frames += _SlideWriter(section.notation, width).frames(titled)
    return "\n".join(frames)


def fragment(sheet: Sheet) -> str:
    """Frames to \\input into a deck of either shape."""
    body = _frames(sheet, _FRAGMENT_WIDTH)
    return latex.needs(body) + body


def deck(sheet: Sheet) -> str:
    body = _frames(sheet, _DECK_WIDTH)
    preamble = f"\\usepackage{{{latex.packages(body)}}}\n{_SETTINGS}{latex.macros(body)}"
    return document(r"\documentclass[aspectratio=169]{beamer}", preamble, body)
