"""A problem as a list of units, between which a frame may end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note, Step
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import holds_a
from exactprob.render.formats.slides.pieces import Piece, PieceWriter, is_column
from exactprob.render.layout.rows import is_long_product
from exactprob.render.layout.sheet import Item, Section
from exactprob.render.layout.writer import grouped

# What it costs to end a frame in each place. One more frame costs 1.
_AFTER_A_QUESTION = 9.0
_AFTER_A_SENTENCE = 3.5  # which leads up to what follows
_IN_A_CHAIN = _BETWEEN_COMPARED = _BEFORE_A_CONCLUSION = 2.4
_IN_A_SOLUTION = 1.6
_BETWEEN_ALIKE = 0.45


@dataclass(frozen=True, eq=False)
class Unit:
    """Blocks of an `item` or of the statement. Without blocks, it is the item's question.

    A `piece` is a part of blocks that are too tall for a frame. `cut` is the cost of starting a frame here.
    `brief` is a chain without the formula that the one before it has just shown for another class.
    """

    item: Item | None
    blocks: tuple[Block, ...] = ()
    cut: float = 0
    piece: Piece | None = None
    brief: Chain | None = None

    @property
    def is_question(self) -> bool:
        return not self.blocks

    @property
    def is_prose(self) -> bool:
        return all(isinstance(block, Note) and not is_column(block) for block in self.blocks)

    @property
    def grids(self) -> list[Grid]:
        return [block for block in self.blocks if isinstance(block, Grid)]

    @property
    def is_table(self) -> bool:
        return bool(self.grids) and not self.piece

    @property
    def is_figure(self) -> bool:
        return any(isinstance(block, Figure) for block in self.blocks)

    @property
    def is_picture(self) -> bool:
        """Whether it is a figure or a column of evidence, either of which may stand beside the working."""
        return self.is_figure or any(map(is_column, self.blocks))

    def shown(self, is_dense: bool) -> tuple[Block, ...]:
        chain = self.blocks[0] if self.brief else None
        if self.brief and isinstance(chain, Chain) and (is_dense or is_long_product(chain.steps[0].expr)):
            return (self.brief,)
        return self.blocks


def units_of(section: Section, writer: PieceWriter, room: float) -> list[Unit]:
    """The statement, and then each question with its solution. No unit is taller than `room`, if it can be cut."""
    units = [Unit(None, (Note(paragraph),)) for paragraph in section.text]
    units += (Unit(None, run) for run in _runs((*section.statement, *section.setup)))
    earlier = None
    for item in section.items:
        units.append(Unit(item, cut=_BETWEEN_ALIKE if earlier and _are_alike(earlier, item) else 0))
        runs = list(_runs((*item.given, *item.blocks)))
        for run in runs:
            units.append(_following(units[-1], Unit(item, run), is_last=run is runs[-1]))
        earlier = item
    return [part for unit in units for part in _cut_to_size(unit, writer, room)]


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[Block, ...]]:
    for kind, run in grouped(blocks):
        if kind in (Chain, Figure):
            yield from ((block,) for block in run)
        else:
            yield from (tuple(part) for _, part in groupby(run, is_column))


def _following(before: Unit, unit: Unit, is_last: bool) -> Unit:
    if before.is_question:
        return replace(unit, cut=_AFTER_A_QUESTION)
    last, first = before.blocks[-1], unit.blocks[0]
    if isinstance(last, Note):
        return replace(unit, cut=_AFTER_A_SENTENCE)
    if isinstance(first, Chain) and isinstance(last, Chain) and _is_parallel(last, first):
        return replace(unit, cut=_BETWEEN_COMPARED, brief=_in_brief(first))
    return replace(unit, cut=_BEFORE_A_CONCLUSION if is_last and not unit.is_figure else _IN_A_SOLUTION)


def _is_parallel(first: Chain, second: Chain) -> bool:
    """Whether the two work out the same thing for two cases."""
    if not (first.steps and second.steps and type(first.start) is type(second.start)):
        return False
    one, other = first.steps[0], second.steps[0]
    return (
        type(one.expr) is type(other.expr) and one.over == other.over and other.reason in (None, one.reason)
    )


def _in_brief(chain: Chain) -> Chain | None:
    formula, *numbers = chain.steps
    if formula.reason or not numbers or not holds_a(formula.expr, Prob) or holds_a(numbers[0].expr, Prob):
        return None
    return replace(chain, steps=(Step(numbers[0].expr, numbers[0].reason, over=formula.over), *numbers[1:]))


def _are_alike(first: Item, second: Item) -> bool:
    """Whether two solutions have the same form, so that their results will be compared."""

    def form(item: Item) -> list[object]:
        return [[type(step.expr) for step in b.steps[:1]] for b in item.blocks if isinstance(b, Chain)]

    return form(first) == form(second) != []


def _cut_to_size(unit: Unit, writer: PieceWriter, room: float) -> Iterator[Unit]:
    pieces = list(writer.pieces(unit.blocks))
    if len(pieces) > 1 and sum(piece.height for piece in pieces) > room:
        for index, piece in enumerate(pieces):
            yield replace(unit, piece=piece, cut=_IN_A_CHAIN if index else unit.cut, brief=None)
    elif pieces or unit.is_question:
        yield unit
