"""Sharing a problem's units out among frames, as a line breaker shares words out among lines.

Each possible frame has a cost, and so has each place to end one. The cheapest sequence is taken.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from exactprob.core.derivation.blocks import Block, Chain, Grid
from exactprob.core.phrase import Words
from exactprob.render.formats.slides.pieces import HEIGHT, LINE, Piece, PieceWriter
from exactprob.render.formats.slides.units import Unit, units_of
from exactprob.render.layout.counted import counted_in, example_in, only_counts
from exactprob.render.layout.sheet import Item, Section
from exactprob.render.layout.writer import grouped

DENSE = 0.91  # the size of type and gaps on a dense frame
GUTTER = 0.03  # between two columns, as a share of the width
_TITLE_LINE, _TITLE_MARGIN = 18, 18
_WIDEST_SIDE, _WIDEST_PICTURE = 0.44, 0.54
_LEAST_PICTURE = 0.88  # how far a picture may shrink to stand beside the working
_SQUEEZE = 1.04  # estimates err on the tall side
_MOST_UNITS = 24  # on a frame

# What each flaw of a frame costs. One more frame costs 1.
_PROSE_ALONE = 4.0
_EVIDENCE_NOT_BESIDE = 2.0
_EMPTINESS = 1.6  # times the square of what is missing to a well filled frame
_COUNTED_DATA_OUT_OF_SIGHT = 0.55
_LONE_RESULT = 0.8
_NO_QUESTION = 0.5
_DENSE_TYPE = 0.45
_DATA_OUT_OF_SIGHT = 0.1
_BROKEN_LINE = 0.04
_OVERFLOW = 9.0


@dataclass(frozen=True)
class Frame:
    """The `side` stands left of the `body`, in its `share` of the width. `repeated` is known from earlier frames."""

    section: Section
    title: str
    title_height: int
    width: float
    is_dense: bool
    side: Unit | None
    share: float
    repeated: tuple[Unit, ...]
    body: tuple[Unit, ...]

    @property
    def scale(self) -> float:
        return DENSE if self.is_dense else 1

    @property
    def room(self) -> float:
        return (HEIGHT - self.title_height) / self.scale

    @property
    def side_width(self) -> float:
        return self.share * self.width / self.scale

    @property
    def body_width(self) -> float:
        return (1 - self.share - GUTTER if self.side else 1) * self.width / self.scale


class _Size(NamedTuple):
    height: float
    width: float
    broken_lines: int


class Planner:
    def __init__(self, section: Section, width: float) -> None:
        self.section, self.width = section, width
        self._size, self._counts = cache(self._measured), cache(_counts_in)
        self._tables_alone = cache(partial(Unit, None))
        self._writer = PieceWriter(section.notation, width)
        self.units = units_of(section, self._writer, HEIGHT - _TITLE_MARGIN - _TITLE_LINE - 2 * LINE)
        self._statement = [unit for unit in self.units if unit.item is None]
        self._tables = [unit for unit in self.units if unit.is_table]
        self._data = next((unit for unit in self._statement if unit.is_table), None)

    def frames(self) -> list[Frame]:
        # best[n] is the cheapest way to show the first n units.
        best: list[tuple[float, tuple[Frame, ...]]] = [(0, ())]
        for end in range(1, len(self.units) + 1):
            options = []
            for start in reversed(range(max(0, end - _MOST_UNITS), end)):
                priced = [(self._cost(frame), frame) for frame in self._layouts(start, end)]
                cost, frame = min(priced, key=lambda option: option[0])
                if cost == math.inf:
                    if self._is_hopeless(start, end):
                        break
                    continue
                options.append((best[start][0] + self.units[start].cut + cost, (*best[start][1], frame)))
                if self._starts_frame(start):
                    break
            best.append(min(options, key=lambda option: option[0]))
        return [self._with_reminder(frame) for frame in best[-1][1]]

    def _is_hopeless(self, start: int, end: int) -> bool:
        units = (unit for unit in self.units[start:end] if not (unit.is_table or unit.is_picture))
        height = sum(self._size(unit, self.width / DENSE, True).height for unit in units)
        return self._starts_frame(start) or height > _SQUEEZE * HEIGHT / DENSE

    def _starts_frame(self, index: int) -> bool:
        """Whether this is a question with a new title. The first one may follow the statement."""
        unit, earlier = self.units[index], self.units[index - 1].item if index else None
        return bool(
            unit.is_question and unit.item and earlier and unit.item.title not in (None, earlier.title)
        )

    def _layouts(self, start: int, end: int) -> Iterator[Frame]:
        units = self.units[start:end]
        item = next((unit.item for unit in units if unit.item), None)
        title, title_height = self._title(item.title if item and item.title else self.section.title)
        repeated = () if units[0].is_question else self._question_again(units[0].item)
        # Beside the working of two questions, it would not be clear which of them a picture shows.
        is_one_question = all(unit.item is None or unit.item is item for unit in units)
        picture = next((u for u in units if u.is_picture and (is_one_question or not u.item)), None)
        tables = [
            table for table in self._tables if self.units.index(table) < end and self._helps(table, units)
        ]
        if self._data and self._data not in units:
            tables += self._excerpt(self._data, units)
        for is_dense in (False, True):
            plain = Frame(
                self.section, title, title_height, self.width, is_dense, None, 0, repeated, (*units,)
            )
            yield plain
            for side in filter(None, (*tables, picture)):
                yield from self._beside(plain, side)

    def _excerpt(self, data: Unit, units: Sequence[Unit]) -> list[Unit]:
        """Of several tables of data, those that these units count in."""
        used = tuple(grid for grid in data.grids if self._is_used(grid, units))
        return [self._tables_alone(used)] if 0 < len(used) < len(data.grids) else []

    def _is_used(self, grid: Grid, units: Sequence[Unit]) -> bool:
        return any(self._counts(unit, self._tables_alone((grid,))) for unit in units)

    def _helps(self, table: Unit, units: Sequence[Unit]) -> bool:
        """Whether a table may stand beside these units from the first click on, without being their answer."""
        if table is self._data:
            return True
        if table in units:
            before = self.units[self.units.index(table) - 1]
            is_announced = before.is_prose and not before.is_question
            return not is_announced and all(grid.once for grid in table.grids)
        return any(self._counts(unit, table) for unit in units)

    def _beside(self, frame: Frame, side: Unit) -> Iterator[Frame]:
        needed = self._size(side, self.width, False).width * frame.scale / self.width + 0.01
        widest, least = (_WIDEST_PICTURE, _LEAST_PICTURE) if side.is_figure else (_WIDEST_SIDE, 1)
        body = [unit for unit in frame.body if unit is not side]
        if side is self._data:
            body = [unit for unit in body if not self._is_recount(unit, side)]
        has_working = any(not unit.is_prose for unit in body) or (bool(body) and side.item is None)
        if has_working and needed * least <= widest:
            yield replace(
                frame, side=side, share=math.ceil(100 * min(needed, widest)) / 100, body=tuple(body)
            )

    def _is_recount(self, unit: Unit, data: Unit) -> bool:
        """Whether these are tables of the counts that the marked rows of the data show."""
        if not (unit.is_table and unit.item and all(grid.outcomes for grid in data.grids)):
            return False
        is_aid = all(grid.once and only_counts(grid) for grid in unit.grids)
        return is_aid and any(self._counts(other, data) for other in self.units if other.item is unit.item)

    def _question_again(self, item: Item | None) -> tuple[Unit, ...]:
        question = next(unit for unit in self.units if unit.item is item)
        is_short = item is not None and self._size(question, self.width, False).height < 4 * LINE
        return (question,) if is_short else ()

    def _title(self, words: Words | None) -> tuple[str, int]:
        if not words:
            return "", _TITLE_MARGIN
        box = self._writer.words(words)
        front = f"{self.section.number}\\quad " if self.section.number else ""
        return front + box.source, _TITLE_MARGIN + _TITLE_LINE * math.ceil(
            (box.width + 20) * 1.3 / self.width
        )

    def _measured(self, unit: Unit, width: float, is_dense: bool) -> _Size:
        pieces = pieces_of([unit], PieceWriter(self.section.notation, width, is_dense))
        broken = sum(row.continues for piece in pieces for row in piece.rows)
        return _Size(sum(p.height for p in pieces), max((p.width for p in pieces), default=0), broken)

    def _sizes(self, frame: Frame) -> list[_Size]:
        return [self._size(unit, frame.body_width, frame.is_dense) for unit in (*frame.repeated, *frame.body)]

    def _cost(self, frame: Frame) -> float:
        sizes = self._sizes(frame)
        fill = sum(size.height for size in sizes) / frame.room
        cost = 1 + _DENSE_TYPE * frame.is_dense + _BROKEN_LINE * sum(size.broken_lines for size in sizes)
        cost += _EMPTINESS * max(0, 0.8 - fill) ** 2
        cost += _EVIDENCE_NOT_BESIDE * any(unit.is_evidence for unit in frame.body)
        if not any(unit.item for unit in frame.body):
            cost += _NO_QUESTION
        elif fill < 0.4 and frame.body[0].item:
            cost += _LONE_RESULT
        if frame.side:
            side = self._size(frame.side, frame.side_width, frame.is_dense)
            shrunk = min(1, frame.side_width / side.width) if side.width else 1
            is_too_wide = any(size.width > frame.body_width for size in sizes)
            if is_too_wide or max(fill, side.height * shrunk / frame.room) > _SQUEEZE:
                return math.inf
            cost += 1 - shrunk
        elif fill > _SQUEEZE:
            # What cannot be cut any further gets a frame even so, and TeX shrinks it.
            is_whole = len(frame.body) == 1 or (len(frame.body) == 2 and frame.body[0].is_question)
            cost += _OVERFLOW * (fill - _SQUEEZE) if is_whole else math.inf
        elif all(unit.is_prose and unit.item is None for unit in frame.body):
            cost += _PROSE_ALONE
        in_sight = [unit for unit in (frame.side, *frame.body) if unit and unit.is_table]
        earlier = [
            table for table in self._tables if self.units.index(table) < self.units.index(frame.body[-1])
        ]
        if any(
            self._is_counted(unit, earlier) and not self._is_counted(unit, in_sight) for unit in frame.body
        ):
            cost += _COUNTED_DATA_OUT_OF_SIGHT
        return cost + _DATA_OUT_OF_SIGHT * bool(self._data and self._data is not frame.side)

    def _is_counted(self, unit: Unit, tables: Sequence[Unit]) -> bool:
        return any(self._counts(unit, table) for table in tables)

    def _with_reminder(self, frame: Frame) -> Frame:
        """The frame with as much of the statement as there is room for: its tables, facts and names."""
        if any(unit.item is None for unit in frame.body):
            return frame
        names = [unit for unit in self._statement if next(grouped(unit.blocks))[0] is None]
        data = [u for u in self._statement if not (u.is_prose or u.piece or u.is_picture or u is frame.side)]
        choices = [sorted((*data, *names), key=self.units.index), names]
        if frame.side and frame.side.is_table:
            choices = [names]
        for reminder in choices if self._data else [self._statement, *choices]:
            wider = replace(frame, repeated=(*(u for u in reminder if u is not frame.side), *frame.repeated))
            sizes = self._sizes(wider)
            if sum(size.height for size in sizes) <= frame.room and all(
                s.width <= frame.body_width for s in sizes
            ):
                return wider
        return frame


def _counts_in(unit: Unit, table: Unit) -> bool:
    """Whether the unit's working takes numbers from the table."""
    chains = [block for block in unit.blocks if isinstance(block, Chain)]
    chains += [example[0] for example in map(example_in, unit.grids) if example and unit is not table]
    return any(counted_in(grid, chain) for chain in chains for grid in table.grids)


def pieces_of(units: Sequence[Unit], writer: PieceWriter) -> list[Piece]:
    """The pieces of neighbouring units. Their chains are aligned together."""
    pieces: list[Piece] = []
    waiting: list[Block] = []
    for unit in units:
        if unit.piece or unit.is_question or (unit.item is None and unit.is_prose):
            pieces += writer.pieces(waiting)
            waiting = []
            if unit.piece:
                pieces.append(unit.piece)
            elif unit.item and unit.item.id:
                pieces.append(writer.question(unit.item))
            pieces += writer.pieces(() if unit.piece else unit.blocks)
        else:
            waiting += unit.shown
    return [*pieces, *writer.pieces(waiting)]
