"""From a picture's description to its marks."""

from __future__ import annotations

from collections.abc import Callable

from exactprob.core.derivation.pictures import Picture
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Words
from exactprob.render.layout.runs import runs
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Box, joined
from exactprob.render.pictures.canvas import Canvas


def drawn(
    picture: Picture, printer: MathPrinter, text: Callable[[str], Box], math: Callable[[Box], Box]
) -> Canvas:
    """Draw a picture on a new canvas.

    `text` and `math` finish the runs of a label. A picture that is too large to help gets no marks.
    """

    def typeset(words: Words) -> Box:
        return joined(
            math(printer.show(run, inline=True)) if isinstance(run, Expr) else text(str(run))
            for run in runs(words, printer.notation.language)
        )

    canvas = Canvas(typeset)
    picture.draw(canvas)
    return canvas
