"""Marks as TikZ, with no library beyond the package itself."""

from __future__ import annotations

from exactprob.core.derivation.pictures import Picture
from exactprob.render.math.latex_style import escaped, text_width
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Box
from exactprob.render.pictures.canvas import Circle, Label, Mark, Spot
from exactprob.render.pictures.geometry import drawn

_SCALE = 0.85  # labels are 9 pt, and widths are estimated for 11 pt
_OPTIONS = (
    r"x=1pt,y=1pt,line join=round,"
    r"every node/.style={inner sep=0pt,font=\fontsize{9}{10}\selectfont,text height=7pt,text depth=2pt}"
)


def tikz(picture: Picture, printer: MathPrinter) -> tuple[str, float, float]:
    """A picture's TikZ source, width and height, or nothing if it has no marks."""
    canvas = drawn(
        picture,
        printer,
        lambda text: Box(escaped(text), _SCALE * text_width(text)),
        lambda math: Box(f"${math.source}$", _SCALE * math.width),
    )
    if not canvas.marks:
        return "", 0, 0
    body, frame = "\n".join(map(_command, canvas.marks)), canvas.bounds()
    source = f"\\begin{{tikzpicture}}[{_OPTIONS}]\n{body}\n\\end{{tikzpicture}}"
    return source, frame.right - frame.left, frame.top - frame.bottom


def _command(mark: Mark) -> str:
    if isinstance(mark, Label):
        anchor = ("east", "center", "west")[mark.side[0] + 1]
        return f"\\node[anchor={anchor}] at {_spot(mark.anchor)} {{{mark.source}}};"
    options = [] if mark.fill is None else [f"fill=black!{mark.fill}"]
    if isinstance(mark, Circle):
        options += ["draw=black", f"line width={mark.weight}pt"]
        return f"\\path[{','.join(options)}] {_spot(mark.centre)} circle[radius={mark.radius:.1f}];"
    if mark.weight:
        options += [f"draw=black!{mark.ink}", f"line width={mark.weight}pt"]
    if mark.dashes:
        pattern = " ".join(
            f"{('on', 'off')[index % 2]} {length}pt" for index, length in enumerate(mark.dashes)
        )
        options.append(f"dash pattern={pattern}")
    return f"\\path[{','.join(options)}] {'--'.join(map(_spot, mark.spots))}{'' if mark.fill is None else '--cycle'};"


def _spot(spot: Spot) -> str:
    return f"({spot[0]:z.1f},{spot[1]:z.1f})"
