"""Blocks as HTML that needs no style sheet: for notebooks, learning platforms and our own page."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from exactprob.core.derivation.blocks import Figure
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Words
from exactprob.core.settings import Notation
from exactprob.render.layout.rows import Row
from exactprob.render.layout.sheet import Header, Item
from exactprob.render.layout.tables import Table
from exactprob.render.layout.writer import Writer
from exactprob.render.math.author_math import AuthorMath
from exactprob.render.math.breaking import pieces
from exactprob.render.math.latex_style import WebStyle, text_width
from exactprob.render.math.mathml import MathmlStyle, from_author
from exactprob.render.math.style import Box, Style, printable

WIDTH = 520  # in points of 11 pt type, as all estimates are
_INLINE_PIECE = 190  # fits a phone
_CELL = "border:0;background:none;vertical-align:baseline;padding:.2em 0;"
STYLES = {
    "block": "overflow-x:auto;overflow-y:hidden;margin:.7em 0",
    "lines": "border-collapse:collapse;border:0;width:auto;table-layout:auto;margin:0 0 0 .8em",
    "line": "background:none;border:0",  # Jupyter stripes the rows of any table
    "left": f"{_CELL}text-align:right;white-space:nowrap",
    "right": f"{_CELL}text-align:left;white-space:nowrap",
    "cell": f"{_CELL}text-align:left",
    "why": "font-size:.88em;opacity:.7;white-space:normal;padding-left:1.6em;margin-left:auto",
    "wraps": "display:flex;flex-wrap:wrap;align-items:baseline",
    "apart": "padding-top:.8em",
    "continued": "padding-left:1.5em",
    "counts": "display:inline-table;vertical-align:top;border-collapse:collapse;width:auto;margin:.3em .8em;"
    "border-top:2px solid;border-bottom:2px solid",
    "name": "text-align:left;padding:.15em .5em;font-weight:normal",
    "count": "text-align:right;padding:.15em .5em;font-weight:normal",
    "head": "border-bottom:1px solid",
    "foot": "border-top:1px solid",
    "entry": "display:inline-block;margin-right:2em",
    "worth": "float:right;margin-left:1em;font-size:.85rem;font-weight:normal;opacity:.7",
}


class HtmlWriter(Writer):
    """Writes HTML, with math as MathML and pictures as SVG."""

    style: type[Style] = MathmlStyle
    stack_over = 1.0

    def __init__(self, notation: Notation, width: float = WIDTH) -> None:
        super().__init__(self.style(), notation, width)

    def element(self, tag: str, looks: str, content: str, attributes: str = "") -> str:
        """An HTML element with its styles. `looks` names entries of STYLES."""
        return (
            f'<{tag} style="{";".join(STYLES[look] for look in looks.split())}"{attributes}>{content}</{tag}>'
        )

    def formula(self, source: str, display: bool = False) -> str:
        return f"""<math{' displaystyle="true"' * display}>{source}</math>""" if source else ""

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, str):
            return Box(escape(printable(run), quote=False), text_width(run))
        if isinstance(run, AuthorMath):
            return Box(from_author(run), text_width(run.as_text()))
        source = "<wbr>".join(self.formula(piece.source) for piece in pieces(self.math, run, _INLINE_PIECE))
        return self.math.show(run)._replace(source=source)

    def emphasised(self, source: str, is_italic: bool, is_bold: bool) -> str:
        source = f"<em>{source}</em>" if is_italic else source
        return f"<strong>{source}</strong>" if is_bold else source

    def paragraph(self, words: Words) -> str:
        return f"<p>{self.words(words).source}</p>"

    def legend(self, entries: Sequence[Words]) -> str:
        return (
            f"<p>{' '.join(self.element('span', 'entry', self.words(entry).source) for entry in entries)}</p>"
        )

    def stacked(self, parts: Sequence[str]) -> str:
        return "\n".join(filter(None, parts))

    def header(self, header: Header) -> str:
        course = self.paragraph(header.course) if header.course else ""
        title = f"<h1>{self.words(header.title).source}</h1>" if header.title else ""
        details = " · ".join(self.words(detail).source for detail in header.details)
        return f"<header>{course}{title}<p>{details}</p></header>"

    def title(self, number: int | None, words: Words, points: Words | None) -> str:
        return (
            f"<h2>{self._worth(points)}{f'{number}&#8195;' if number else ''}{self.words(words).source}</h2>"
        )

    def heading(self, item: Item) -> str:
        return f"<p>{self._worth(item.points)}<b>{self.run(item.id).source})</b> {self.words(item.words).source}</p>"

    def _worth(self, points: Words | None) -> str:
        return self.element("span", "worth", f"({self.words(points).source})") if points else ""

    def aligned(self, rows: Sequence[Row]) -> str:
        # A browser wraps a long reason in its column, so the column need not hold all of it.
        longest = min(max(row.reason.width for row in rows), 0.3 * self.width)
        in_column = self.layout.used(rows) + self.layout.indent + longest <= self.width
        steps: list[str] = []
        for index, row in enumerate(rows):
            shown = self._row(row, in_column, " apart" if index > 0 and row.starts_chain else "")
            steps.append(steps.pop() + shown if row.continues else shown)
        lines = self.element("table", "lines", "\n".join(map(self.step, steps)), ' role="presentation"')
        return self.element("div", "block", lines)

    def step(self, rows: str) -> str:
        return rows

    def _row(self, row: Row, in_column: bool, apart: str) -> str:
        left = self.element("td", f"left{apart}", self.formula(row.left.source, display=True))
        body, why = self.formula(row.body.source, display=True), ""
        if row.reason.source and in_column:
            why = self.element("td", f"cell why{apart}", row.reason.source)
        elif row.reason.source:
            # The reason stays beside a short line and drops below a long one.
            body = self.element(
                "div", "wraps", f"<span>{body}</span>" + self.element("span", "why", row.reason.source)
            )
        right = self.element("td", "right" + apart + " continued" * row.continues, body)
        return self.element("tr", "line", left + right + why)

    def tables(self, tables: Sequence[Table]) -> str:
        parts = [part for table in tables for part in table.parts(self.width, len(table.body) + 1)]
        return self.element("div", "block", "\n".join(map(self._table, parts)))

    def _table(self, table: Table) -> str:
        rows = []
        for index, row in enumerate(table.rows):
            rule = {0: " head", len(table.body) + 1: " foot"}.get(index, "")
            cells = (
                self.element(
                    "td" if index else "th", ("name" if i < table.labels else "count") + rule, cell.source
                )
                for i, cell in enumerate(row)
            )
            rows.append(f"<tr>{''.join(cells)}</tr>")
        return self.element("table", "counts", "\n".join(rows))

    def figure(self, figure: Figure) -> str:
        from exactprob.render.pictures.svg import svg

        source = svg(figure.picture, self.notation)
        return self.element("div", "block", source) if source else ""


class TexHtmlWriter(HtmlWriter):
    """Math as \\( \\), which Moodle and Canvas typeset. Both may strip SVG, so pictures are left out."""

    style = WebStyle

    def formula(self, source: str, display: bool = False) -> str:
        opening = r"\(\displaystyle {}" if display else r"\("
        return f"{opening}{escape(source.strip(), quote=False)}\\)" if source else ""

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, AuthorMath):
            return Box(self.formula(run.latex + " "), text_width(run.as_text()))
        box = super().run(run)
        if isinstance(run, Expr):
            return box._replace(source=box.source.replace("\\)<wbr>\\(", "\\)\u200b\\({}"))
        # MathJax finds no delimiter that an element cuts in two.
        return box._replace(source=re.sub(r"[\\$]", r"<span>\g<0></span>", box.source))

    def figure(self, figure: Figure) -> str:
        return ""
