"""Marks as SVG to place in HTML."""

from __future__ import annotations

from html import escape

from exactprob.core.derivation.pictures import Picture
from exactprob.core.settings import Notation
from exactprob.render.math.latex_style import stem_and_index, text_width
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import SUBSCRIPTS, Box, Style, joined, printable
from exactprob.render.phrases import template
from exactprob.render.pictures.canvas import BLACK, Circle, Label, Mark
from exactprob.render.pictures.geometry import drawn

_SCALE = 0.9  # labels are 9 pt in a font that may be wider than TeX's
_PIXELS = 1.55  # to the point
_FONT = "font-family=\"'Latin Modern Roman','Times New Roman',serif\" font-size=\"9\""


class _LabelStyle(Style):
    """Names as the formulas beside a picture have them: x₁ and pips₂."""

    def letter(self, name: str, bold: bool = False) -> Box:
        stem, index = stem_and_index(name)
        return self.subscript(super().letter(stem), self.word(index)) if index else super().letter(name)

    def position(self, base: Box, draw: int) -> Box:
        return joined((base, self.word(str(draw).translate(SUBSCRIPTS))))


def svg(picture: Picture, notation: Notation) -> str:
    def text(source: str) -> Box:
        return Box(escape(printable(source)), _SCALE * text_width(source))

    canvas = drawn(picture, MathPrinter(_LabelStyle(), notation), text, lambda math: text(math.source))
    if not canvas.marks:
        return ""
    left, bottom, right, top = canvas.bounds()
    width, height = right - left + 8, top - bottom
    name = template(picture.title.id, notation.language)
    # The white ground keeps the greys apart in a dark notebook.
    size = f"width:{width * _PIXELS:.0f}px;max-width:100%;min-width:{width * 0.9:.0f}px;background:#fff"
    body = "\n".join(map(_element, canvas.marks))
    return (
        f'<svg viewBox="{left - 4:.1f} {-top:.1f} {width:.1f} {height:.1f}" style="{size}" role="img" '
        f'aria-label="{name}" stroke-linejoin="round" {_FONT}>\n{body}\n</svg>'
    )


def _element(mark: Mark) -> str:
    if isinstance(mark, Label):
        (x, y), anchor = mark.anchor, ("end", "middle", "start")[mark.side[0] + 1]
        return f'<text x="{x:z.1f}" y="{3 - y:z.1f}" text-anchor="{anchor}">{mark.source}</text>'
    paint = f'fill="{_grey(mark.fill)}" stroke-width="{mark.weight}"'
    if isinstance(mark, Circle):
        x, y = mark.centre
        return f'<circle cx="{x:z.1f}" cy="{-y:z.1f}" r="{mark.radius:.1f}" {paint} stroke="{_grey(BLACK)}"/>'
    dashes = f' stroke-dasharray="{" ".join(map(str, mark.dashes))}"' if mark.dashes else ""
    points = " ".join(f"{x:z.1f},{-y:z.1f}" for x, y in mark.spots)
    shape = "polyline" if mark.fill is None else "polygon"
    return f'<{shape} points="{points}" {paint} stroke="{_grey(mark.ink)}"{dashes}/>'


def _grey(ink: int | None) -> str:
    return "none" if ink is None else "#" + f"{round(255 - 2.55 * ink):02x}" * 3
