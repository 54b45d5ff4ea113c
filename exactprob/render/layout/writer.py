"""What every format shares: the order of a document, and the grouping of its blocks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from exactprob.core.derivation.blocks import Block, Chain, Decision, Figure, Formula, Grid, Note
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Claim, Phrase, Said, Words, say
from exactprob.core.settings import Notation
from exactprob.render.layout.prose import Emphasised
from exactprob.render.layout.rows import Layout, Row
from exactprob.render.layout.runs import runs, verdict
from exactprob.render.layout.sheet import Header, Item, Section, Sheet
from exactprob.render.layout.tables import Table
from exactprob.render.math.author_math import AuthorMath
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Box, Style, joined


class Writer(ABC):
    """A format. Its methods return paragraphs of source, which `section` and `blocks` put in order."""

    cell_padding = 12.0
    stack_over = float("inf")  # the share of the line from which evidence is set as a column

    def __init__(self, style: Style, notation: Notation, width: float) -> None:
        self.math = MathPrinter(style, notation)
        self.notation, self.width = notation, width
        self.layout = Layout(self.math, width, self.reason, self.stack_over * width)

    @abstractmethod
    def run(self, run: str | Expr | AuthorMath) -> Box: ...

    @abstractmethod
    def header(self, header: Header) -> str: ...

    @abstractmethod
    def title(self, number: int | None, words: Words, points: Words | None) -> str: ...

    @abstractmethod
    def heading(self, item: Item) -> str: ...

    @abstractmethod
    def aligned(self, rows: Sequence[Row]) -> str: ...

    @abstractmethod
    def tables(self, tables: Sequence[Table]) -> str: ...

    def figure(self, figure: Figure) -> str:
        return ""

    def words(self, words: Words) -> Box:
        if isinstance(words, str) and not isinstance(words, Said):
            return self.run(words)
        return joined(map(self._styled, runs(words, self.notation.language)))

    def _styled(self, run: str | Expr | AuthorMath) -> Box:
        box = self.run(run)
        if not (isinstance(run, Emphasised) and run.strip()):
            return box
        source = self.emphasised(box.source, run.is_italic, run.is_bold)
        return box._replace(source=source, width=box.width * (1.15 if source != box.source else 1))

    def emphasised(self, source: str, is_italic: bool, is_bold: bool) -> str:
        return source

    def formula(self, source: str) -> str:
        """Math in running text."""
        return source

    def cell(self, words: Words) -> Box:
        """In a table, 3/8 is easier to read than a small stacked fraction."""
        if isinstance(words, Claim):
            words = words.shown
        if not isinstance(words, Expr):
            return self.words(words)
        source, width, tall = self.math.show(words, inline=True)
        return Box(self.formula(source), width, tall)

    def reason(self, reason: Phrase) -> Box:
        return self.words(reason)

    def paragraph(self, words: Words) -> str:
        return self.words(words).source

    def legend(self, entries: Sequence[Words]) -> str:
        """What the names of events stand for."""
        return self.stacked([self.paragraph(entry) for entry in entries])

    def chains(self, chains: Sequence[Chain]) -> str:
        return self.stacked([self.aligned(rows) for rows in self.layout.chains(chains)])

    def formulas(self, formulas: Sequence[Formula]) -> str:
        return self.aligned(self.layout.formulas(formulas))

    def table(self, grid: Grid) -> Table:
        header, *body = (tuple(map(self.cell, row)) for row in (grid.header, *grid.rows))
        footer = tuple(map(self.cell, grid.footer)) if grid.footer else None
        return Table(header, tuple(body), footer, grid.labels, self.cell_padding)

    def stacked(self, parts: Sequence[str]) -> str:
        return "\n\n".join(filter(None, parts))

    def blocks(self, blocks: Sequence[Block]) -> str:
        return self.stacked([part for kind, run in grouped(blocks) for part in self.group(kind, run)])

    def item(self, item: Item) -> str:
        heading = self.heading(item) if item.id else ""
        return self.stacked([heading, self.blocks(item.given), self.blocks(item.blocks)])

    def section(self, section: Section) -> str:
        parts = [self.title(section.number, section.title, section.points)] if section.title else []
        parts += map(self.paragraph, section.text)
        return self.stacked(
            [*parts, self.blocks((*section.statement, *section.setup)), *map(self.item, section.items)]
        )

    def group(self, kind: type | None, run: list[Any]) -> Iterator[str]:
        if kind is Chain:
            yield self.chains(run)
        elif kind is Formula:
            yield self.formulas(run)
        elif kind is Grid:
            yield self.tables([self.table(grid) for grid in run])
        elif kind is Figure:
            yield from map(self.figure, run)
        elif kind is None:
            yield self.legend([note.words for note in run])
        else:
            yield from map(self.paragraph, prose(run, self.notation))


def grouped(blocks: Sequence[Block]) -> Iterator[tuple[type | None, list[Any]]]:
    """Runs of blocks of one type, or None for the notes that name events."""

    def kind(block: Block) -> type | None:
        is_name = isinstance(block, Note) and getattr(block.words, "id", "").startswith("common.legend")
        return None if is_name else type(block)

    return ((key, list(run)) for key, run in groupby(blocks, kind))


def prose(run: Sequence[Note] | Sequence[Decision], notation: Notation) -> list[Words]:
    """Neighbouring notes make one paragraph, and each decision makes one."""
    notes = [block.words for block in run if isinstance(block, Note)]
    decisions = [verdict(block, notation) for block in run if isinstance(block, Decision)]
    return [sentences_of(notes)] if notes else [*decisions]


def sentences_of(sentences: Sequence[Words]) -> Words:
    """One after the other, with a space between them."""
    half = len(sentences) // 2
    if not half:
        return sentences[0]
    return say(
        "common.sentences", first=sentences_of(sentences[:half]), second=sentences_of(sentences[half:])
    )


def written(sheet: Sheet, writer: Callable[[Notation], Writer]) -> str:
    """The header and each problem in its own notation."""
    header = sheet.header()
    parts = [writer(sheet.notation).header(header)] if header else []
    parts += (writer(section.notation).section(section) for section in sheet.sections())
    return "\n\n".join(parts) + "\n"
