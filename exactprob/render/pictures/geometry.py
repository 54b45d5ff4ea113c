"""From a picture's description to its marks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from exactprob.core import figures
from exactprob.core.expr import Expr
from exactprob.core.phrase import Words
from exactprob.render.math import MathPrinter
from exactprob.render.pictures import diagrams, network, plots
from exactprob.render.pictures.canvas import Canvas
from exactprob.render.style import Box, joined
from exactprob.render.words import runs

_DRAW: dict[type, Callable[[Canvas, Any], None]] = {
    figures.Tree: diagrams.tree,
    figures.OutcomeGrid: diagrams.outcome_grid,
    figures.Folds: diagrams.folds,
    figures.Bars: plots.bars,
    figures.Densities: plots.densities,
    figures.Roc: plots.roc,
    figures.Separation: plots.separation,
    figures.Graph: network.graph,
}


def drawn(
    picture: figures.Picture, printer: MathPrinter, text: Callable[[str], Box], math: Callable[[Box], Box]
) -> Canvas:
    """`text` and `math` finish the runs of a label. A picture that is too large to help gets no marks."""

    def typeset(words: Words) -> Box:
        return joined(
            math(printer.show(run, inline=True)) if isinstance(run, Expr) else text(str(run))
            for run in runs(words, printer.notation.language)
        )

    canvas = Canvas(typeset)
    _DRAW[type(picture)](canvas, picture)
    return canvas
