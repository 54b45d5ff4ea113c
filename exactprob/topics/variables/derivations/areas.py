"""For a point that is uniform on a region with straight sides, a probability is an area."""

from __future__ import annotations

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import Not
from exactprob.core.expr.nodes import Expr, Mul, ratio, total
from exactprob.topics.variables.derivations.solver import step, why
from exactprob.topics.variables.derivations.sums import Region
from exactprob.topics.variables.engine.trees import Formula, formula_of


def by_areas(region: Region, chain: Chain, event: Expr) -> Chain | None:
    """The density times the area of the event, or of its complement where that has fewer parts."""
    s, height, shapes = region.s, _height(region), _shapes(region)
    if height is None or shapes is None:
        return None
    is_complement = False
    if len(shapes) > 1:
        outside = Region(s, Not(event))
        others = _shapes(outside)
        if others and len(others) < len(shapes) and _height(outside) == height:
            shapes, is_complement = others, True
    area = total(shapes)
    line = area if height == 1 else area / s.shown(1 / height)
    return s.closed(
        step(chain, 1 - line if is_complement else line, why("area_outside" if is_complement else "area"))
    )


def _height(region: Region) -> Formula | None:
    """The density, if it is the same on all cells."""
    heights = {cell.body.formula for cell in region.cells}
    letters = {formula_of(axis.letter) for axis in region.axes}
    if len(heights) != 1 or len(letters) != 2 or any(axis.is_whole for axis in region.axes):
        return None
    return None if letters & (height := heights.pop()).free_symbols else height


def _shapes(region: Region) -> list[Expr] | None:
    """The area of each cell, if all are rectangles, triangles or trapezoids."""
    if _height(region) is None:
        return None
    x, shown, shapes = formula_of(region.axes[0].letter), region.s.shown, list[Expr]()
    for (left, right, *_), (bottom, top, *_) in (cell.ranges for cell in region.cells):
        if left is None or right is None or bottom is None or top is None or (top - bottom).diff(x).has(x):
            return None
        sides = [side for end in (left, right) if (side := (top - bottom).xreplace({x: end}).expand()) != 0]
        width = shown(right - left)
        if len(sides) == 2 and sides[0] == sides[1]:
            shapes.append(width * shown(sides[0]))
        else:
            shapes.append(Mul((ratio(1, 2), width, total(map(shown, sides)))))
    return shapes
