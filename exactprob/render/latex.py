"""LaTeX: a whole article, or a fragment to \\input."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.blocks import Chain, Formula, Grid
from exactprob.core.expr import Expr
from exactprob.core.phrase import Words
from exactprob.core.settings import Notation
from exactprob.core.worked import WorkedProblem
from exactprob.render.breaking import lines
from exactprob.render.latex_style import LatexStyle, escaped, text_width
from exactprob.render.layout import Row, arranged
from exactprob.render.math import NOTHING
from exactprob.render.style import Box
from exactprob.render.words import AuthorMath
from exactprob.render.writer import Writer

PAGE_WIDTH = 465  # A4 with margins of 22 mm, less a little for the estimates
FRAGMENT_WIDTH = 355  # the text of a default article
_PACKAGES = "amsmath,amssymb,booktabs,graphicx,xcolor"
_WHY = r"\providecommand{\why}[1]{\text{\small\color{black!60}#1}}"
_PREAMBLE = rf"""\documentclass[11pt]{{article}}
\usepackage[T1]{{fontenc}}
\usepackage[a4paper,margin=22mm]{{geometry}}
\usepackage{{lmodern,{_PACKAGES}}}
{_WHY}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{4pt}}
\allowdisplaybreaks[1]
\begin{{document}}
\raggedright"""


class LatexWriter(Writer):
    def __init__(self, notation: Notation, width: float = FRAGMENT_WIDTH) -> None:
        super().__init__(LatexStyle(), notation, width)

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, str):
            return Box(escaped(run), text_width(run))
        if isinstance(run, AuthorMath):
            return Box(f"${run.latex}$", 6 * len(run.latex))
        pieces = lines(self.math, run, self.width / 2)
        source = r"\allowbreak ".join(piece.source for piece in pieces)
        return Box(f"${source}$", sum(piece.width for piece in pieces), any(piece.tall for piece in pieces))

    def title(self, words: Words) -> str:
        return f"\\section*{{{self.words(words).source}}}"

    def heading(self, id: str, words: Words) -> str:
        return f"\\pagebreak[2]\\medskip\\textbf{{{escaped(id)})}}\\enspace {self.words(words).source}\\nopagebreak"

    def stacked(self, parts: Sequence[str]) -> str:
        # A blank line before a display would set an empty paragraph above it.
        return super().stacked(parts).replace("\n\n\\begin{align*}", "\n\\begin{align*}")

    def chains(self, chains: Sequence[Chain]) -> str:
        return "\n".join(map(self.aligned, arranged(chains, self.math, self.width)))

    def formulas(self, formulas: Sequence[Formula]) -> str:
        rows = []
        for formula in formulas:
            broken = lines(self.math, formula.expr, self.width - 30)
            reasons = [*[None] * (len(broken) - 1), formula.reason]
            rows += [
                Row(NOTHING, line, reasons[index], continues=index > 0) for index, line in enumerate(broken)
            ]
        return self.aligned(rows)

    def aligned(self, rows: Sequence[Row]) -> str:
        reasons = [self.words(row.reason) if row.reason else NOTHING for row in rows]
        used = max(row.left.width for row in rows) + max(row.body.width + 22 * row.continues for row in rows)
        in_column = used + 20 + 0.92 * max(reason.width for reason in reasons) <= self.width
        shown = [self._row(row, reason, in_column) for row, reason in zip(rows, reasons, strict=True)]
        ends = [r" \\[6pt]" if row.starts_chain else r" \\*" if row.continues else r" \\" for row in rows[1:]]
        body = "\n".join(line + end for line, end in zip(shown, [*ends, ""], strict=True))
        return f"\\begin{{align*}}\n{body}\n\\end{{align*}}"

    def _row(self, row: Row, reason: Box, in_column: bool) -> str:
        indent = r"\qquad {}" if row.continues else ""
        line = f"{row.left.source or ' '} &{indent}{row.body.source.strip()}"
        if not reason.source:
            return line
        if in_column:
            return f"{line} && \\why{{{reason.source}}}"
        # As a tag, a reason stays beside a short line and drops below a long one.
        if reason.width > self.width:
            return f"{line} \\tag*{{\\why{{\\parbox[t]{{0.9\\linewidth}}{{\\raggedleft {reason.source}}}}}}}"
        return f"{line} \\tag*{{\\why{{{reason.source}}}}}"

    def grids(self, grids: Sequence[Grid]) -> str:
        tables = "\\hspace{2em}%\n".join(map(self.tabular, grids))
        return f"\\begin{{center}}\\setlength{{\\lineskip}}{{8pt}}\n{tables}\n\\end{{center}}"

    def tabular(self, grid: Grid) -> str:
        rows = [grid.header, *grid.rows, *([grid.footer] if grid.footer else [])]
        cells = [[self.words(cell) for cell in row] for row in rows]
        shown = [" & ".join(cell.source for cell in row) + r" \\" for row in cells]
        shown[0] += r" \midrule"
        if grid.footer:
            shown[-2] += r" \midrule"
        columns = ("l" * grid.labels).ljust(len(grid.header), "r")
        body = "\n".join(shown)
        table = f"\\begin{{tabular}}[t]{{{columns}}}\\toprule\n{body} \\bottomrule\n\\end{{tabular}}"
        if any(cell.tall for row in cells for cell in row):
            table = f"{{\\renewcommand{{\\arraystretch}}{{1.3}}{table}}}"
        width = sum(12 + max(cell.width for cell in column) for column in zip(*cells, strict=True))
        return f"\\resizebox{{\\linewidth}}{{!}}{{{table}}}" if width > self.width else table


def fragment(body: str) -> str:
    return f"% Needs \\usepackage{{{_PACKAGES}}}\n{_WHY}\n{body}\n"


def article(problems: Sequence[WorkedProblem]) -> str:
    bodies = (LatexWriter(problem.notation, PAGE_WIDTH).problem(problem) for problem in problems)
    return "\n\n".join((_PREAMBLE, *bodies, "\\end{document}\n"))
