"""Markdown with $math$, as Jupyter, GitHub and pandoc read it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from exactprob.core.blocks import Chain, Formula, Grid
from exactprob.core.expr import Expr
from exactprob.core.phrase import Phrase, Words
from exactprob.core.settings import Notation
from exactprob.render.latex_style import LatexStyle, text_width
from exactprob.render.layout import arranged
from exactprob.render.style import Box, joined
from exactprob.render.words import AuthorMath, runs
from exactprob.render.writer import Writer

_WIDTH = 520
# MathJax and KaTeX agree on these characters only outside \text.
_OUTSIDE_TEXT = {
    **{character: f"\\{character}" for character in "%&_#${}"},
    **{"\\": r"\backslash ", "<": r"{\lt}", ">": r"{\gt}", "|": r"{\vert}", "^": r"{\wedge}", "~": r"{\sim}"},
}


class WebStyle(LatexStyle):
    """LaTeX math for a browser, which reads Unicode and knows few text commands."""

    def word(self, text: str) -> Box:
        printable = "".join(character if character.isprintable() else " " for character in text)
        pieces = filter(None, re.split(r"([%&_#${}\\<>|^~])", printable))
        return Box(
            "".join(_OUTSIDE_TEXT.get(piece, f"\\text{{{piece}}}") for piece in pieces), text_width(text)
        )

    def mark(self, mark: str) -> Box:
        # A plain bar would end a table cell.
        return Box(r"\vert " if mark == "|" else r"\Vert ", 4) if mark in "|‖" else super().mark(mark)


class MarkdownWriter(Writer):
    def __init__(self, notation: Notation) -> None:
        super().__init__(WebStyle(), notation, _WIDTH)

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, str):
            return Box(re.sub(r"([\\`*_\[\]<>|#$&~])", r"\\\1", " ".join(re.split(r"\s", run))), 0)
        return Box(
            f"${(run.latex if isinstance(run, AuthorMath) else self.math.show(run).source).strip()}$", 0
        )

    def title(self, words: Words) -> str:
        return f"## {self.words(words).source}"

    def heading(self, id: str, words: Words) -> str:
        return f"**{self.run(id).source})** {self.words(words).source}"

    def chains(self, chains: Sequence[Chain]) -> str:
        groups = arranged(chains, self.math, self.width)
        indent = r"\qquad {}"
        return self.stacked(
            [
                self._aligned(
                    [(f"{r.left.source} &{indent * r.continues}{r.body.source}", r.reason) for r in rows]
                )
                for rows in groups
            ]
        )

    def formulas(self, formulas: Sequence[Formula]) -> str:
        return self._aligned(
            [(f"&{self.math.show(formula.expr).source}", formula.reason) for formula in formulas]
        )

    def _aligned(self, rows: Sequence[tuple[str, Phrase | None]]) -> str:
        body = " \\\\\n".join(
            line.strip() + (f" && {self._in_math(why)}" if why else "") for line, why in rows
        )
        return f"$$\n\\begin{{aligned}}\n{body}\n\\end{{aligned}}\n$$"

    def _in_math(self, reason: Phrase) -> str:
        return joined(
            self.math.show(run) if isinstance(run, Expr) else self.math.style.word(str(run))
            for run in runs(reason, self.notation.language)
        ).source

    def grids(self, grids: Sequence[Grid]) -> str:
        return self.stacked([self._grid(grid) for grid in grids])

    def _grid(self, grid: Grid) -> str:
        rows = [grid.header, *grid.rows, *([grid.footer] if grid.footer else [])]
        cells = [[self.words(cell).source for cell in row] for row in rows]
        cells.insert(1, [":--" if index < grid.labels else "--:" for index in range(len(grid.header))])
        return "\n".join(f"| {' | '.join(row)} |" for row in cells)
