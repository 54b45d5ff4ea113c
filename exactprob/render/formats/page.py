"""A sheet as one HTML page that loads nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from typing import Any

from exactprob.core.derivation.blocks import Chain, Formula, Grid
from exactprob.core.phrase import Prose, Words, say
from exactprob.core.settings import Notation
from exactprob.render.formats.html import STYLES, WIDTH, HtmlWriter
from exactprob.render.formats.solution import plain
from exactprob.render.layout.sheet import Item, Sheet
from exactprob.render.layout.writer import written

_PHONE_WIDTH = 235


class PageWriter(HtmlWriter):
    """Sets what can be wide twice, for a desk and for a phone. The style sheet shows one of them."""

    def __init__(self, notation: Notation, unfolds: bool, width: float = WIDTH) -> None:
        super().__init__(notation, width)
        self.unfolds = unfolds
        self.phone = PageWriter(notation, unfolds, _PHONE_WIDTH) if width > _PHONE_WIDTH else None

    def element(self, tag: str, looks: str, content: str, attributes: str = "") -> str:
        return f'<{tag} class="{looks}"{attributes}>{content}</{tag}>'

    def step(self, rows: str) -> str:
        return f'<tbody class="step">{rows}</tbody>'

    def group(self, kind: type | None, run: list[Any]) -> Iterator[str]:
        for index, wide in enumerate(super().group(kind, run)):
            narrow = wide
            if self.phone and kind in (Chain, Formula, Grid):
                narrow = list(HtmlWriter.group(self.phone, kind, run))[index]
            shown = (
                wide
                if narrow == wide
                else f'<div class="wide">{wide}</div><div class="narrow">{narrow}</div>'
            )
            yield shown if kind in (Chain, Formula) or not shown else f'<div class="step">{shown}</div>'

    def item(self, item: Item) -> str:
        if not (self.unfolds and item.blocks):
            return f"<section>{super().item(item)}</section>"
        buttons = " ".join(
            f'<button class="{name}">{self.words(say(f"documents.{name}_{noun}")).source}</button>'
            for name, noun in (("next", "step"), ("all", "steps"))
        )
        return f'<section class="solution">{super().item(item)}\n<p class="controls" hidden>{buttons}</p></section>'


def style_sheet() -> str:
    """What the classes of a PageWriter look like."""
    looks = "".join(f".{name} {{{style}}}\n" for name, style in STYLES.items())
    return looks + files(__package__).joinpath("page.css").read_text("utf-8")


def page(sheet: Sheet) -> str:
    named = sheet.title or sheet.course or (sheet.part != "derivation" and sheet.problems[0].title)
    title: Words = Prose(named) if named else say(f"documents.{sheet.part}")
    script = files(__package__).joinpath("page.js").read_text("utf-8")
    body = written(sheet, lambda notation: PageWriter(notation, sheet.has_working))
    return f"""<!DOCTYPE html>
<html lang="{sheet.notation.language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(plain(title, sheet.notation))}</title>
<style>
{style_sheet()}</style>
</head>
<body>
{body}<script>
{script}</script>
</body>
</html>
"""
