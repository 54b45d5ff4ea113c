"""Aligned Unicode text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Words
from exactprob.core.settings import Notation
from exactprob.render.layout.rows import Row
from exactprob.render.layout.runs import runs
from exactprob.render.layout.sheet import Header, Item
from exactprob.render.layout.tables import Table, bands
from exactprob.render.layout.writer import Writer
from exactprob.render.math.author_math import AuthorMath
from exactprob.render.math.breaking import pieces
from exactprob.render.math.style import Box, Style, columns

WIDTH = 100
_MARGIN = "  "
_GAP = 3
_BOLD, _DIM = "\x1b[1m", "\x1b[2m"
_TIE = "\0"  # a space that no line ends at


class TextWriter(Writer):
    cell_padding = 2.0

    def __init__(self, notation: Notation, width: int = WIDTH, colour: bool = False) -> None:
        super().__init__(Style(), notation, width - len(_MARGIN))
        self.line_width, self.colour = width, colour

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, Expr):
            return self.math.show(run)
        return self.math.style.word(run if isinstance(run, str) else run.as_text())

    def paragraph(self, words: Words) -> str:
        return self._wrapped(self._tied(words))

    def legend(self, entries: Sequence[Words]) -> str:
        return "\n".join(self._wrapped(self._tied(entry), _MARGIN, 3 * _MARGIN) for entry in entries)

    def header(self, header: Header) -> str:
        names = [self._in(_BOLD, self.paragraph(words)) for words in (header.course, header.title) if words]
        return "\n".join((*names, self._wrapped(" · ".join(map(self._tied, header.details)))))

    def title(self, number: int | None, words: Words, points: Words | None) -> str:
        title = self._wrapped((f"{number}  " if number else "") + self._tied(words) + self._worth(points))
        return f"{self._in(_BOLD, title)}\n{'═' * max(map(columns, title.splitlines() or ['']))}"

    def heading(self, item: Item) -> str:
        line = f"{self.run(item.id).source}) {self._tied(item.words)}{self._worth(item.points)}".rstrip()
        return self._in(_BOLD, self._wrapped(line, "", "   "))

    def chains(self, chains: Sequence[Chain]) -> str:
        shown = [line for rows in self.layout.chains(chains) for line in (("", ""), *self._lines(rows))]
        return self._with_reasons(shown[1:])

    def aligned(self, rows: Sequence[Row]) -> str:
        return self._with_reasons(self._lines(rows))

    def tables(self, tables: Sequence[Table]) -> str:
        parts = [part for table in tables for part in table.parts(self.line_width, len(table.body) + 1)]
        shown = []
        for band in bands(parts, self.line_width, 2):
            rows = zip_longest(*map(_table_lines, band), fillvalue="")
            widths = [int(table.width) + 2 for table in band]
            shown.append("\n".join("".join(map(_padded, row, widths)).rstrip() for row in rows))
        return self.stacked(shown)

    def _lines(self, rows: Sequence[Row]) -> list[tuple[str, str]]:
        left = int(max(row.left.width for row in rows))
        shown = []
        for index, row in enumerate(rows):
            if index and row.starts_chain and not (rows[index - 1].starts_chain and _is_alone(rows, index)):
                shown.append(("", ""))
            lead = _MARGIN + " " * (left - int(row.left.width) + _GAP * row.continues)
            shown.append(((lead + row.left.source + row.body.source).rstrip(), row.reason.source))
        return shown

    def _with_reasons(self, rows: Sequence[tuple[str, str]]) -> str:
        """Set each reason beside its line.

        Reasons start in the column that suits most of them. One with no room beside its line goes below.
        """
        spans = [(columns(line) + _GAP, self.line_width - columns(why)) for line, why in rows if why]
        column = max(
            sorted({start for start, _ in spans}),
            key=lambda column: sum(start <= column <= latest for start, latest in spans),
            default=0,
        )
        shown = []
        for line, why in rows:
            start, latest = columns(line) + _GAP, self.line_width - columns(why)
            if not why:
                shown.append(line)
            elif start - 1 <= latest:
                shown.append(_padded(line, min(max(start, column), latest)) + self._in(_DIM, why))
            else:
                indent = " " * max(min(column, latest - 1) - 1, self.line_width // 3)
                shown += [line, self._in(_DIM, self._wrapped(f"({why})", indent, f"{indent} "))]
        return "\n".join(shown)

    def _worth(self, points: Words | None) -> str:
        return f" ({self.words(points).source})".replace(" ", _TIE) if points else ""

    def _tied(self, words: Words) -> str:
        """The words, with breaks in math only where it is too long to move to the next line."""
        tied = []
        for run in runs(words, self.notation.language):
            boxes = pieces(self.math, run, 0.6 * self.width) if isinstance(run, Expr) else [self.run(run)]
            for box in boxes:
                is_tied = not isinstance(run, str) and box.width <= self.width
                inner = box.source.strip()
                tied.append(box.source.replace(inner, inner.replace(" ", _TIE)) if is_tied else box.source)
        return "".join(tied)

    def _wrapped(self, text: str, first: str = "", later: str = "") -> str:
        start, *words = text.split(" ")
        lines = [first + start]
        for word in words:
            if columns(lines[-1]) + 1 + columns(word) <= self.line_width:
                lines[-1] += f" {word}"
            else:
                lines.append(later + word)
        return "\n".join(lines).replace(_TIE, " ")

    def _in(self, effect: str, text: str) -> str:
        return f"{effect}{text}\x1b[0m" if self.colour else text


def _table_lines(table: Table) -> list[str]:
    widths = [int(width) for width in table.widths]
    shown = [
        "".join(_MARGIN + _padded(cell.source, widths[i], i < table.labels) for i, cell in enumerate(row))
        for row in table.rows
    ]
    rule = _MARGIN + "─" * (int(table.width) - 2)
    return [shown[0], rule, *shown[1:-1], *([rule] if table.footer else []), *shown[1:][-1:]]


def _is_alone(rows: Sequence[Row], index: int) -> bool:
    return index + 1 == len(rows) or rows[index + 1].starts_chain


def _padded(text: str, width: int, left: bool = True) -> str:
    padding = " " * (width - columns(text))
    return text + padding if left else padding + text
