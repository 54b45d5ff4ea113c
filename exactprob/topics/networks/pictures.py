"""A network's graph in layers, with parents above their children."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from statistics import fmean

from exactprob.core.derivation.pictures import Picture
from exactprob.core.expr.nodes import Sym
from exactprob.core.phrase import say
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.canvas import Canvas, Path

_MOST_NODES, _WIDEST = 30, 560
_HEIGHT, _LAYER_GAP, _NODE_GAP = 16, 40, 14
_SWEEPS = 8

# A variable, or the point where a long edge (parent, child) passes a layer.
Node = str | tuple[str, str, int]
Links = Sequence[tuple[Node, Node]]


@dataclass(frozen=True)
class Graph(Picture):
    """A network's (parent, child) edges, with the variables that are asked for and observed."""

    nodes: tuple[str, ...]
    edges: tuple[tuple[str, str], ...]
    asked: frozenset[str] = frozenset()
    observed: frozenset[str] = frozenset()

    title = say("networks.picture")

    def draw(self, canvas: Canvas) -> None:
        _draw_graph(canvas, self)


def _draw_graph(canvas: Canvas, picture: Graph) -> None:
    if not picture.edges or len(picture.nodes) > _MOST_NODES:
        return
    depth = _depths(picture)
    routes: list[list[Node]] = [
        [parent, *((parent, child, layer) for layer in range(depth[parent] + 1, depth[child])), child]
        for parent, child in picture.edges
    ]
    layer_of: dict[Node, int] = {name: depth[name] for name in picture.nodes}
    layer_of |= {node: node[2] for route in routes for node in route if isinstance(node, tuple)}
    links = [link for route in routes for link in pairwise(route)]
    layers = [[node for node in layer_of if layer_of[node] == n] for n in range(max(depth.values()) + 1)]
    widths = {
        node: max(canvas.width(Sym(node)) + 10, 20) if isinstance(node, str) else 0 for node in layer_of
    }
    x = _spread(_untangled(layers, links), links, widths)
    if max(x.values()) - min(x.values()) > _WIDEST:
        return
    for route in routes:
        spots = []
        # Edges slant only between the layers, where no node can be in their way.
        for upper, lower in pairwise(route):
            lean = (x[lower] - x[upper]) / 4
            for node, side in ((upper, -1), (lower, 1)):
                shift = max(-0.3 * widths[node], min(-side * lean, 0.3 * widths[node]))
                spots.append((x[node] + shift, -layer_of[node] * _LAYER_GAP + side * _HEIGHT / 2))
        canvas.add(Path(tuple(spots)), c.arrowhead(*spots[-2:]))
    for name in picture.nodes:
        centre = (x[name], -depth[name] * _LAYER_GAP)
        fill = c.LIGHT + 5 if name in picture.observed else c.WHITE
        canvas.rectangle(
            c.around(centre, widths[name], _HEIGHT), fill, c.THICK if name in picture.asked else c.PLAIN
        )
        canvas.label(Sym(name), centre)
    entries = (
        (picture.asked, canvas.box_sample(c.WHITE, c.THICK), "networks.picture_asked"),
        (picture.observed, canvas.box_sample(c.LIGHT + 5), "networks.picture_observed"),
    )
    canvas.legend([(sample, say(name)) for nodes, sample, name in entries if nodes], _HEIGHT / 2)


def _depths(picture: Graph) -> dict[str, int]:
    parents = {name: [parent for parent, child in picture.edges if child == name] for name in picture.nodes}
    depth: dict[str, int] = {}
    for name in TopologicalSorter(parents).static_order():
        depth[name] = max((depth[parent] + 1 for parent in parents[name]), default=0)
    for name in picture.nodes:
        if not parents[name]:  # a root moves down to its nearest child
            depth[name] = min(
                (depth[child] - 1 for parent, child in picture.edges if parent == name), default=0
            )
    return depth


def _neighbours(node: Node, links: Links, above: bool) -> list[Node]:
    return [link[not above] for link in links if link[above] == node]


def _untangled(layers: list[list[Node]], links: Links) -> list[list[Node]]:
    """Sort each layer by its neighbours' places, downwards and upwards, and keep the fewest crossings."""
    place = {node: index / len(layer) for layer in layers for index, node in enumerate(layer)}
    layer_of = {node: number for number, layer in enumerate(layers) for node in layer}
    tried = []
    for sweep in range(_SWEEPS):
        downwards = sweep % 2 == 0
        for layer in layers if downwards else reversed(layers):
            wanted = {
                n: fmean([place[m] for m in _neighbours(n, links, downwards)] or [place[n]]) for n in layer
            }
            layer.sort(key=wanted.__getitem__)
            place |= {node: (index + 0.5) / len(layer) for index, node in enumerate(layer)}
        crossings = sum(
            layer_of[a] == layer_of[p] and (place[a] - place[p]) * (place[b] - place[q]) < 0
            for (a, b), (p, q) in combinations(links, 2)
        )
        tried.append((crossings, [list(layer) for layer in layers]))
    return min(tried, key=lambda entry: entry[0])[1]


def _spread(
    layers: Sequence[Sequence[Node]], links: Links, widths: Mapping[Node, float]
) -> dict[Node, float]:
    """Move each node towards its neighbours, as far as the others of its layer allow."""
    x = dict.fromkeys(widths, 0.0)
    near = {node: _neighbours(node, links, True) + _neighbours(node, links, False) for node in widths}
    for _ in range(3 * _SWEEPS):
        for layer in layers:
            wanted = [fmean([x[other] for other in near[node]] or [0]) for node in layer]
            gaps = [(widths[one] + widths[other]) / 2 + _NODE_GAP for one, other in pairwise(layer)]
            rightwards, leftwards = list(wanted), list(wanted)
            for index, gap in enumerate(gaps):
                rightwards[index + 1] = max(rightwards[index + 1], rightwards[index] + gap)
            for index, gap in reversed(list(enumerate(gaps))):
                leftwards[index] = min(leftwards[index], leftwards[index + 1] - gap)
            x |= {node: (a + b) / 2 for node, a, b in zip(layer, rightwards, leftwards, strict=True)}
    return x
