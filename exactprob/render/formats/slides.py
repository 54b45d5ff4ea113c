"""Beamer frames that reveal a derivation line by line. Heights are estimates in points."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from exactprob.core.derivation.blocks import Block, Chain, Figure, Formula, Grid, Note
from exactprob.core.phrase import Words, say
from exactprob.render.formats import latex
from exactprob.render.formats.tex_engine import document
from exactprob.render.layout.rows import Row
from exactprob.render.layout.sheet import Header, Section, Sheet
from exactprob.render.layout.tables import bands
from exactprob.render.layout.writer import grouped, prose
from exactprob.render.math.printer import NOTHING
from exactprob.render.math.style import Box, joined

# Frames are set in \small, so these are the text widths of 16:9 and 4:3 in points of 11 pt type.
_DECK_WIDTH, _FRAGMENT_WIDTH = 458, 334
_HEIGHT = 243  # of the text on a 16:9 frame; 4:3 has more
_LINE, _TITLE_LINE, _TITLE_MARGIN, _GAP = 12, 18, 18, 6
_SQUEEZE = 24
_MOST_ROWS = 11
_SETTINGS = r"""\usefonttheme[onlymath]{serif}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{footline}{\hfill\color{black!60}\insertframenumber\hspace{6mm}\vspace{4pt}}
\setbeamersize{text margin left=6mm,text margin right=6mm}
"""


@dataclass(frozen=True)
class _Piece:
    """What is revealed at once and stays on one frame: finished source, or a step's rows.

    Steps of one `group` share their alignment. `left` is the row that starts a step's chain,
    and `whole` is the height of the chain that a step starts.
    """

    height: float
    source: str = ""
    rows: tuple[Row, ...] = ()
    group: object = None
    left: Row | None = None
    whole: float = 0


class _SlideWriter(latex.LatexWriter):
    stack_over = 0.6

    def frames(self, section: Section) -> Iterator[str]:
        front = f"{section.number}\\quad " if section.number else ""
        title = self.words(section.title or "")
        lines = math.ceil((title.width + 20) * 1.3 / self.width) if title.source else 0
        reserved = _TITLE_MARGIN + _TITLE_LINE * lines
        named = f"\\frametitle{{{front}{title.source}}}\n" if title.source else ""
        for body in self._bodies(section, _HEIGHT - reserved):
            yield f"\\begin{{frame}}[t]\n{named}\\fitframe{{{reserved}pt}}{{%\n{body}\n}}\n\\end{{frame}}\n"

    def _bodies(self, section: Section, room: float) -> Iterator[str]:
        statement = [*map(self._paragraph, section.text), *self._pieces((*section.statement, *section.setup))]
        waiting = statement  # what has nothing to reveal shares frames
        for item in section.items:
            heading = _Piece(self._paragraph(item.words).height + _GAP, self.heading(item) if item.id else "")
            pieces = list(self._pieces((*item.given, *item.blocks)))
            if not pieces:
                waiting = [*waiting, heading]
                continue
            # The data stay in sight where there is room, and a short question tops each of its frames.
            top = sum(piece.height for piece in (*statement, heading))
            if (
                top < (8 if waiting is statement else 5) * _LINE
                or top + sum(piece.height for piece in pieces) <= room
            ):
                waiting = [] if waiting is statement else waiting
                fixed = [*statement, heading]
            elif heading.height < 5 * _LINE:
                fixed = [heading]
            else:
                fixed, pieces = [], [heading, *pieces]
            yield from (self._body(frame, []) for frame in _packed(waiting, room))
            for index, frame in enumerate(_packed(pieces, room - sum(piece.height for piece in fixed))):
                # The question stands alone once; a frame that continues starts with its first step.
                yield self._body([*fixed, *frame[: index > 0]], frame[index > 0 :])
            waiting = []
        yield from (self._body(frame, []) for frame in _packed(waiting, room))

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
            if kind is Chain:
                yield from (step for rows in self.layout.chains(run) for step in self._steps(rows))
            elif kind is Formula:
                first, *rest = self._steps(self.layout.formulas(run))
                yield from (replace(first, whole=first.height + sum(step.height for step in rest)), *rest)
            elif kind is Grid:
                yield from self._tables(run)
            elif kind is Figure:
                pictures = map(self.picture, run)
                yield from (_Piece(height + 3 * _GAP, source) for source, height in pictures if source)
            elif kind is None:
                names = tuple(note.words for note in run)
                yield replace(self._paragraph(names), source=self.legend(names))
            else:
                for column, notes in groupby(run, self._named_column):
                    if column:
                        yield from self._steps([Row(NOTHING, column)])
                    else:
                        yield from map(self._paragraph, prose(list(notes), self.notation))

    def _named_column(self, block: Block) -> Box | None:
        """The note that gives long evidence a name, as F = (a column)."""
        if not isinstance(block, Note) or block.abbreviates is None or len(block.abbreviates[1]) < 4:
            return None
        (name, findings), style = block.abbreviates, self.math.style
        column = style.brackets("(", self.math.column(findings), ")")
        named = joined((self.math.show(name), column), style.sign("="))
        return named if named.width <= self.width else None

    def _tables(self, grids: list[Any]) -> Iterator[_Piece]:
        parts = [part for grid in grids for part in self.table(grid).parts(self.width, _MOST_ROWS)]
        for band in bands(parts, self.width, latex.TABLE_GAP):
            line = _LINE * (
                1.3 if any(cell.tall for table in band for row in table.rows for cell in row) else 1
            )
            height = max(line * len(table.rows) + 5 * bool(table.footer) for table in band)
            yield _Piece(height + 12 + 2 * _GAP, self.band(band))

    def _steps(self, rows: Sequence[Row]) -> list[_Piece]:
        has_column, left = self.layout.has_reason_column(rows), max(row.left.width for row in rows)
        steps: list[_Piece] = []
        group, first = object(), None
        for index, row in enumerate(rows):
            tall = max(row.left.tall, row.body.tall)
            height = 16.5 + (9 + _LINE * (tall - 1) if tall else 0) + _GAP * (row.starts_chain + (index == 0))
            if row.reason.source and not has_column:
                # A tag drops below its line unless there is room beside it.
                spare = self.width - left - row.body.width - (self.width - self.layout.used(rows)) / 2
                height += 15 * math.ceil(row.reason.width / self.width) * (row.reason.width + 10 > spare)
            if row.starts_chain:
                is_whole = row.left.source or not any(
                    later.continues for later in rows[index + 1 : index + 2]
                )
                first = row if is_whole else None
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
                steps[index], rest = replace(step, whole=rest), 0
        return steps

    def _body(self, fixed: Sequence[_Piece], revealed: Sequence[_Piece]) -> str:
        """The source of one frame.

        The fixed pieces are on the first slide, and each revealed one adds a slide.
        """
        numbered = [*((1, piece) for piece in fixed), *enumerate(revealed, 1 + bool(fixed))]
        parts = []
        for group, members in groupby(numbered, lambda member: member[1].group):
            if group is None:
                parts += [_from_slide(number, piece.source) for number, piece in members]
            else:
                numbers, rows = zip(
                    *((number, row) for number, step in members for row in step.rows), strict=True
                )
                parts.append(self.aligned(rows, [partial(_from_slide, number) for number in numbers]))
        return self.stacked(parts)


def _from_slide(number: int, source: str) -> str:
    return f"\\uncover<{number}->{{{source}}}" if number > 1 and source else source


def _is_left_side(step: _Piece) -> bool:
    """Whether the step is so far only the start of a chain that has a line of its own."""
    first, *rest = step.rows
    return first.starts_chain and not first.left.source and all(row.continues for row in rest)


def _packed(pieces: Sequence[_Piece], room: float) -> list[list[_Piece]]:
    """Put pieces on frames, in order. A chain that fits a frame is not split; a split one repeats its left
    side.
    """
    frames: list[list[_Piece]] = []
    used = 0.0
    left = sum(piece.height for piece in pieces)
    for index, piece in enumerate(pieces):
        needed = _kept_together(pieces[index : index + 2], room)
        # Estimates err on the tall side, and a last line should not have a frame to itself.
        is_squeezed = used + left <= room + _SQUEEZE
        is_full = used + needed > room and (used > 2 * _LINE or used + piece.height > room)
        left -= piece.height
        if not frames or (is_full and not is_squeezed):
            frames.append([])
            used = 0
            piece = _resumed(piece)
        frames[-1].append(piece)
        used += piece.height
    return frames


def _kept_together(pieces: Sequence[_Piece], room: float) -> float:
    """The height that the first piece needs: its whole chain, or what its last sentence announces."""
    first, *following = pieces
    if following and first.source.endswith(":"):
        both = first.height + _kept_together(following, room - first.height)
        return both if both <= room else first.height
    return first.whole if 0 < first.whole <= room else first.height


def _resumed(step: _Piece) -> _Piece:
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
    return replace(step, rows=rows, height=step.height + _LINE * extra)


def _frames(sheet: Sheet, width: float) -> str:
    header = sheet.header()
    frames = [_SlideWriter(sheet.notation, width).title_frame(header)] if header else []
    for section in sheet.sections():
        titled = section if section.title else replace(section, title=say(f"documents.{sheet.part}"))
        if sheet.part == "solutions":  # nobody is marked in a lecture
            titled = replace(titled, items=tuple(replace(item, points=None) for item in titled.items))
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
