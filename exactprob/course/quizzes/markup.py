"""HTML for a platform that limits the length of a text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from exactprob.render.formats.html import TexHtmlWriter
from exactprob.render.layout.rows import Row
from exactprob.render.layout.tables import Table

_PLAIN_NUMBER = re.compile(r"\\\(([0-9.]+)\\\)")


class LeanWriter(TexHtmlWriter):
    """Writes tables and lines of working without a style on each cell."""

    def aligned(self, rows: Sequence[Row]) -> str:
        lines = []
        for row in rows:
            left, body = (self.formula(box.source, display=True) for box in (row.left, row.body))
            why = f"<td><small>{row.reason.source}</small></td>" if row.reason.source else ""
            first = f'<td align="right">{left}</td>' if left else "<td></td>"
            lines.append(f"<tr>{first}<td>{'&emsp;' * row.continues}{body}</td>{why}</tr>")
        return f'<table cellpadding="3">{"".join(lines)}</table>'

    def tables(self, tables: Sequence[Table]) -> str:
        return "<p></p>".join(map(self._table, tables))

    def _table(self, table: Table) -> str:
        rows = (
            "".join(f"<{tag}>{_as_text(cell.source)}</{tag}>" for cell in row)
            for row, tag in zip(table.rows, ("th", *["td"] * len(table.rows)), strict=False)
        )
        return f'<table border="1" cellpadding="4"><tr>{"</tr><tr>".join(rows)}</tr></table>'


def _as_text(cell: str) -> str:
    """A plain number needs no typesetting."""
    return found[1] if (found := _PLAIN_NUMBER.fullmatch(cell)) else cell
