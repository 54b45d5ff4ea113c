"""A problem as a list of units, between which a frame may end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note, Step
from exactprob.core.expr.events import Prob
from exactprob.core.expr.walking import holds_a
from exactprob.render.formats.slides.pieces import Piece, PieceWriter, is_column
from exactprob.render.layout.sheet import Item, Section
from exactprob.render.layout.writer import grouped

# What it costs to end a frame in each place. One more frame costs 1.
_AFTER_A_QUESTION = 9.0
_AFTER_A_SENTENCE = 3.5  # which leads up to what follows
_IN_A_CHAIN = _BETWEEN_COMPARED = _BEFORE_A_CONCLUSION = 2.4
_IN_A_SOLUTION = 1.6
_BETWEEN_ALIKE = 0.8


@dataclass(frozen=True, eq=False)
class Unit:
    """Blocks of an `item` or of the statement. Without blocks, it is the item's question.

    A `piece` is a part of blocks that are too tall for a frame. `cut` is the cost of starting a frame here.
    `brief` is shown in place of its chain: the formula alone, or the numbers alone where the formula is known.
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
    def is_evidence(self) -> bool:
        return any(map(is_column, self.blocks))

    @property
    def is_picture(self) -> bool:
        """Whether it is a figure or a column of evidence, either of which may stand beside the working."""
        return self.is_figure or self.is_evidence

    @property
    def shown(self) -> tuple[Block, ...]:
        return (self.brief,) if self.brief else self.blocks


def units_of(section: Section, writer: PieceWriter, room: float) -> list[Unit]:
    """The statement, and then each question with its solution. No unit is taller than `room`, if it can be cut."""
    units = [Unit(None, (Note(paragraph),)) for paragraph in section.text]
    units += (Unit(None, run) for run in _runs((*section.statement, *section.setup)))
    earlier = None
    for item in section.items:
        units.append(Unit(item, cut=_BETWEEN_ALIKE if earlier and _are_alike(earlier, item) else 0))
        runs = list(_runs((*item.given, *item.blocks)))
        for run in runs:
            unit = _following(units[-1], Unit(item, run), is_last=run is runs[-1])
            units += _formula_apart(unit) if units[-1].is_evidence else [unit]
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
        return replace(unit, cut=_BETWEEN_COMPARED, brief=None if first.steps[0].reason else _numbers(first))
    return replace(unit, cut=_BEFORE_A_CONCLUSION if is_last and not unit.is_figure else _IN_A_SOLUTION)


def _is_parallel(first: Chain, second: Chain) -> bool:
    """Whether the two work out the same thing for two cases."""
    if not (first.steps and second.steps and type(first.start) is type(second.start)):
        return False
    one, other = first.steps[0], second.steps[0]
    return (
        type(one.expr) is type(other.expr) and one.over == other.over and other.reason in (None, one.reason)
    )


def _formula_apart(unit: Unit) -> list[Unit]:
    """A tall product and its numbers as two units, so that the numbers can join those of the other classes."""
    chain = unit.blocks[0]
    if not (isinstance(chain, Chain) and (numbers := _numbers(chain))):
        return [unit]
    return [replace(unit, brief=Chain(chain.start, chain.steps[:1])), replace(unit, cut=0, brief=numbers)]


def _numbers(chain: Chain) -> Chain | None:
    """The chain without its first step, if that is a formula and the next puts the numbers in."""
    if len(chain.steps) < 2:
        return None
    formula, numbers, *rest = chain.steps
    if not holds_a(formula.expr, Prob) or holds_a(numbers.expr, Prob):
        return None
    return replace(chain, steps=(Step(numbers.expr, numbers.reason, over=formula.over), *rest))


def _are_alike(first: Item, second: Item) -> bool:
    """Whether two solutions have the same form, so that their results will be compared."""

    def form(item: Item) -> list[object]:
        firsts = (block.steps[0].expr for block in item.blocks if isinstance(block, Chain) and block.steps)
        return [(type(line), holds_a(line, Prob)) for line in firsts]

    return form(first) == form(second) != []


def _cut_to_size(unit: Unit, writer: PieceWriter, room: float) -> Iterator[Unit]:
    pieces = list(writer.pieces(unit.shown))
    if len(pieces) > 1 and sum(piece.height for piece in pieces) > room:
        for index, piece in enumerate(pieces):
            yield replace(unit, piece=piece, cut=_IN_A_CHAIN if index else unit.cut)
    elif pieces or unit.is_question:
        yield unit
