"""Aligned Unicode text."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from exactprob.core.blocks import Chain, Formula, Grid
from exactprob.core.expr import Expr
from exactprob.core.phrase import Phrase, Words
from exactprob.core.settings import Notation
from exactprob.render.breaking import lines
from exactprob.render.layout import Row, arranged
from exactprob.render.style import Box, Style, columns
from exactprob.render.words import AuthorMath
from exactprob.render.writer import Writer

WIDTH = 100
_BOLD, _DIM = "\x1b[1m", "\x1b[2m"


class TextWriter(Writer):
    def __init__(self, notation: Notation, width: int = WIDTH, colour: bool = False) -> None:
        super().__init__(Style(), notation, width)
        self.colour = colour

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, Expr):
            return self.math.show(run)
        return self.math.style.word(run if isinstance(run, str) else run.latex)

    def paragraph(self, words: Words) -> str:
        return self._wrapped(self.words(words).source)

    def title(self, words: Words) -> str:
        title = self.paragraph(words)
        return f"{self._in(_BOLD, title)}\n{'═' * min(columns(title), int(self.width))}"

    def heading(self, id: str, words: Words) -> str:
        return self._in(_BOLD, self._wrapped(f"{self.run(id).source}) {self.words(words).source}"))

    def chains(self, chains: Sequence[Chain]) -> str:
        groups = []
        for rows in arranged(chains, self.math, self.width - 2):
            left = int(max(row.left.width for row in rows))
            shown: list[tuple[str, Phrase | None]] = []
            for index, row in enumerate(rows):
                if (
                    index
                    and row.starts_chain
                    and not (rows[index - 1].starts_chain and _is_alone(rows, index))
                ):
                    shown.append(("", None))
                lead = " " * (2 + left - int(row.left.width) + 3 * row.continues)
                shown.append(((lead + row.left.source + row.body.source).rstrip(), row.reason))
            groups.append(self._with_reasons(shown))
        return self.stacked(groups)

    def formulas(self, formulas: Sequence[Formula]) -> str:
        shown: list[tuple[str, Phrase | None]] = []
        for formula in formulas:
            broken = lines(self.math, formula.expr, self.width - 6)
            shown += [(" " * (5 if index else 2) + line.source, None) for index, line in enumerate(broken)]
            shown[-1] = (shown[-1][0], formula.reason)
        return self._with_reasons(shown)

    def grids(self, grids: Sequence[Grid]) -> str:
        bands: list[list[str]] = []
        for table in map(self._grid, grids):
            used = max(map(columns, bands[-1])) if bands else self.width
            if used + 4 + columns(table[1]) <= self.width:
                pairs = zip_longest(bands[-1], table, fillvalue="")
                bands[-1] = [_padded(one, int(used) + 2, left=True) + other for one, other in pairs]
            else:
                bands.append(table)
        return self.stacked(["\n".join(line.rstrip() for line in band) for band in bands])

    def _grid(self, grid: Grid) -> list[str]:
        rows = [grid.header, *grid.rows, *([grid.footer] if grid.footer else [])]
        cells = [[self.words(cell).source for cell in row] for row in rows]
        widths = [max(map(columns, column)) for column in zip(*cells, strict=True)]
        shown = [
            "  " + "  ".join(_padded(cell, widths[i], left=i < grid.labels) for i, cell in enumerate(row))
            for row in cells
        ]
        rule = "  " + "─" * (sum(widths) + 2 * len(widths) - 2)
        return [shown[0], rule, *shown[1:-1], *([rule] if grid.footer else []), *shown[1:][-1:]]

    def _with_reasons(self, rows: Sequence[tuple[str, Phrase | None]]) -> str:
        reasons = [self.words(reason).source if reason else "" for _, reason in rows]
        beside = [
            (columns(line), columns(reason))
            for (line, _), reason in zip(rows, reasons, strict=True)
            if reason and columns(line) + 3 + columns(reason) <= self.width
        ]
        column = max((line for line, _ in beside), default=0) + 3
        shown = []
        for (line, _), reason in zip(rows, reasons, strict=True):
            start = max(min(column, int(self.width) - columns(reason)), 0)
            if not reason:
                shown.append(line)
            elif columns(line) + 3 <= start:
                shown.append(_padded(line, start, left=True) + self._in(_DIM, reason))
            else:
                indent = " " * (len(line) - len(line.lstrip()) + 4)
                shown += [line, self._in(_DIM, self._wrapped(f"({reason})", indent))]
        return "\n".join(shown)

    def _wrapped(self, text: str, indent: str = "") -> str:
        return textwrap.fill(
            text,
            int(self.width),
            initial_indent=indent,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )

    def _in(self, effect: str, text: str) -> str:
        return f"{effect}{text}\x1b[0m" if self.colour else text


def _is_alone(rows: Sequence[Row], index: int) -> bool:
    return index + 1 == len(rows) or rows[index + 1].starts_chain


def _padded(text: str, width: int, left: bool) -> str:
    padding = " " * (width - columns(text))
    return text + padding if left else padding + text
