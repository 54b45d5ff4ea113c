"""Typeset tables, cut into parts that fit a page or a slide."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from exactprob.render.math.style import Box

Cells = tuple[Box, ...]


@dataclass(frozen=True)
class Table:
    """`padding` is the space that each column adds to its widest cell."""

    header: Cells
    body: tuple[Cells, ...]
    footer: Cells | None
    labels: int
    padding: float

    @property
    def rows(self) -> tuple[Cells, ...]:
        return (self.header, *self.body, *([self.footer] if self.footer else []))

    @cached_property
    def widths(self) -> list[float]:
        return [max(cell.width for cell in column) for column in zip(*self.rows, strict=True)]

    @property
    def width(self) -> float:
        return sum(self.widths) + self.padding * len(self.header)

    def parts(self, width: float, most_rows: int) -> list[Table]:
        if self.width <= width and len(self.body) <= most_rows:
            return [self]
        return [part for narrow in self._narrowed(width) for part in narrow._shortened(most_rows)]

    def _narrowed(self, width: float) -> Iterator[Table]:
        """Each part repeats the columns that name the rows. A table of data rows has none, and stays whole."""
        count, widths = len(self.header) - self.labels, [w + self.padding for w in self.widths]
        room = width - sum(widths[: self.labels])
        if self.width <= width or count < 2 or room < max(widths[self.labels :]):
            yield self
            return
        for parts in range(2, count + 1):
            spans = [range(self.labels + s.start, self.labels + s.stop) for s in _spans(count, parts)]
            if all(sum(widths[span.start : span.stop]) <= room for span in spans):
                break
        for span in spans:
            header, *rest = (row[: self.labels] + row[span.start : span.stop] for row in self.rows)
            footer = rest.pop() if self.footer else None
            yield replace(self, header=header, body=tuple(rest), footer=footer)

    def _shortened(self, most_rows: int) -> Iterator[Table]:
        count = len(self.body)
        for span in _spans(count, -(-count // most_rows)) if count > most_rows else [range(count)]:
            footer = self.footer if span.stop == count else None
            yield replace(self, body=self.body[span.start : span.stop], footer=footer)


def _spans(count: int, parts: int) -> list[range]:
    size = -(-count // parts)
    return [range(start, min(start + size, count)) for start in range(0, count, size)]


def bands(tables: Sequence[Table], width: float, gap: float) -> list[list[Table]]:
    """Neighbours that stand side by side."""
    found: list[list[Table]] = []
    for table in tables:
        if found and sum(other.width + gap for other in found[-1]) + table.width <= width:
            found[-1].append(table)
        else:
            found.append([table])
    return found
