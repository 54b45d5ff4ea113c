"""Markdown with $math$, as Jupyter, GitHub and pandoc read it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from exactprob.core.expr.nodes import Expr, Label, Num
from exactprob.core.phrase import Phrase, Words
from exactprob.core.settings import Notation
from exactprob.render.formats.markdown_math import display_math, inline_math
from exactprob.render.layout.rows import Row
from exactprob.render.layout.runs import runs
from exactprob.render.layout.sheet import Header, Item
from exactprob.render.layout.tables import Table
from exactprob.render.layout.writer import Writer
from exactprob.render.math.author_math import AuthorMath
from exactprob.render.math.latex_style import WebStyle
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Box, Style, joined, printable

_WIDTH = 520


class MarkdownWriter(Writer):
    def __init__(self, notation: Notation) -> None:
        super().__init__(WebStyle(), notation, _WIDTH)
        self._plain = MathPrinter(Style(), notation)

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, str):
            return Box(re.sub(r"([\\`*_\[\]<>|#$&~])", r"\\\1", printable(run)), 0)
        if isinstance(run, Label):
            return self.run(run.text)
        if isinstance(run, Num):
            return Box(self._plain.show(run).source, 0)
        if isinstance(run, Expr):
            return Box(self.formula(self.math.show(run).source), 0)
        return Box(self.formula(run.latex), 0)

    def emphasised(self, source: str, is_italic: bool, is_bold: bool) -> str:
        # Stars beside a space or a sign may not count as emphasis, so they go around the words alone.
        stars = "*" * (is_italic + 2 * is_bold)
        return re.sub(r"[^\W_](.*[^\W_])?", lambda words: f"{stars}{words[0]}{stars}", source)

    def cell(self, words: Words) -> Box:
        return self.run(words) if isinstance(words, Label | Num) else super().cell(words)

    def formula(self, source: str) -> str:
        return inline_math(source)

    def paragraph(self, words: Words) -> str:
        return re.sub(
            r"^(\d*)([-+=]|(?<=\d)[.)](?= ))", r"\1\\\2", self.words(words).source.strip()
        )  # no list

    def reason(self, reason: Phrase) -> Box:
        return joined(
            self.math.style.word(run) if isinstance(run, str) else self.math.show(run)
            for run in runs(reason, self.notation.language)
            if not isinstance(run, AuthorMath)
        )

    def header(self, header: Header) -> str:
        names = " · ".join(self.words(words).source for words in (header.course, header.title) if words)
        details = " · ".join(map(self.paragraph, header.details))
        return self.stacked([f"# {names}" if names else "", details])

    def title(self, number: int | None, words: Words, points: Words | None) -> str:
        return f"## {f'{number}. ' if number else ''}{self.words(words).source}{self._worth(points)}"

    def heading(self, item: Item) -> str:
        return f"**{self.run(item.id).source})** {self.words(item.words).source}{self._worth(item.points)}".rstrip()

    def aligned(self, rows: Sequence[Row]) -> str:
        indent = r"\qquad {}"
        body = r" \\ ".join(
            f"{row.left.source} &{indent * row.continues}{row.body.source}".strip()
            + (f" && {row.reason.source}" if row.reason.source else "")
            for row in rows
        )
        return display_math(f"\\begin{{aligned}} {body} \\end{{aligned}}")

    def tables(self, tables: Sequence[Table]) -> str:
        return self.stacked([_table(table) for table in tables])

    def _worth(self, points: Words | None) -> str:
        return f" ({self.words(points).source})" if points else ""


def _table(table: Table) -> str:
    cells = [[cell.source for cell in row] for row in table.rows]
    cells.insert(1, [":--" if index < table.labels else "--:" for index in range(len(table.header))])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
