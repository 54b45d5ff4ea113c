import re
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import pytest
from lxml import etree
from support import needs

from exactprob.core.derivation.blocks import Figure
from exactprob.core.expr.nodes import Label, Sym, number, ratio
from exactprob.core.settings import Notation
from exactprob.render.formats import latex, pdf
from exactprob.render.formats.tex_engine import document
from exactprob.render.math.latex_style import text_width
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Box, Style
from exactprob.render.pictures import canvas as c
from exactprob.render.pictures.geometry import drawn
from exactprob.render.pictures.svg import svg
from exactprob.topics.draws.outcome_grid import OutcomeGrid
from exactprob.topics.evaluation.pictures import Folds, Roc
from exactprob.topics.naive_bayes.pictures import Densities
from exactprob.topics.networks.pictures import Graph
from exactprob.topics.shared.bars import Bars
from exactprob.topics.shared.tree import Branch, Tree
from exactprob.topics.svm.pictures import Separation


def pictures(seed):
    """One of each kind, of a random size and scale."""
    random = Random(seed)
    pick, scale = random.randint, Fraction(10) ** random.choice((-7, -1, 0, 0, 3, 12))

    def names(count):
        return tuple(f"{random.choice(('a', 'Name', 'a <long> & 5%_name'))}{index}" for index in range(count))

    def branches(depth):
        count = pick(2, 3) if depth else 0
        return tuple(
            Branch(
                Label(name),
                ratio(pick(1, 99), pick(100, 9999)),
                branches(pick(0, depth - 1)),
                name[-1] == "0",
            )
            for name in names(count)
        )

    rows, columns, nodes, count = names(pick(1, 6)), names(pick(2, 8)), names(pick(3, 8)), pick(4, 150)
    cells = [(row, column) for row in rows for column in columns]
    points = tuple((pick(-3, 5) * scale, pick(0, 4) * scale) for _ in range(pick(2, 12)))
    flags = [tuple(random.random() < 0.5 for _ in points) for _ in range(2)]
    curves = tuple((name, pick(-9, 9) * scale, pick(1, 30) * scale**2) for name in names(pick(1, 4)))
    edges = (nodes[:2], *(edge for edge in list(combinations(nodes, 2))[1:] if random.random() < 0.3))
    folds = pick(2, count)
    return [
        Tree(branches(2)),
        OutcomeGrid(rows, columns, frozenset(cells[::3]), frozenset(cells[::2]), "suit", "value"),
        Bars(Sym("X"), tuple((number(k - 3), Fraction(pick(1, 9), 1000)) for k in range(count))),
        Densities("Rating", curves, pick(-40, 40) * scale),
        Folds(tuple(row % folds for row in range(count)), tuple(random.choices(rows, k=count))),
        Roc(tuple((Fraction(k // 2, count), Fraction((k + 1) // 2, count)) for k in range(2 * count + 1))),
        Graph(nodes, edges, frozenset(nodes[:1]), frozenset(nodes[-1:])),
        Separation(
            ("x1", "x2"), ("+1", "-1"), points, *flags, (1 / scale, 2 / scale), Fraction(-4), points[0]
        ),
    ]


def marks(picture, kind):
    def text(source):
        return Box(source, 0.9 * text_width(source))

    canvas = drawn(picture, MathPrinter(Style(), Notation()), text, lambda math: text(math.source))
    return [mark for mark in canvas.marks if isinstance(mark, kind)]


@pytest.mark.parametrize("seed", range(25))
def test_labels_do_not_collide(seed):
    for picture in pictures(seed):
        labels = marks(picture, c.Label)
        assert labels, picture
        assert [(a.source, b.source) for a, b in combinations(labels, 2) if a.frame.meets(b.frame)] == []


def test_no_edge_of_a_graph_crosses_a_name():
    for seed in range(25):
        graph = pictures(seed)[6]
        segments = [s for path in marks(graph, c.Path) if path.fill is None for s in pairwise(path.spots)]
        assert len(segments) >= len(graph.edges)
        assert not any(label.frame.clipped(*s) for label in marks(graph, c.Label) for s in segments)


def test_svg_is_well_formed_and_grey():
    for picture in pictures(0):
        source = svg(picture, Notation())
        assert etree.fromstring(source).get("aria-label")
        assert all(len(set(colour)) == 1 for colour in re.findall(r'"#(..)(..)(..)"', source))


def test_only_the_used_paths_of_a_tree_are_thick():
    def branch(*branches, used=False):
        return Branch(Sym("A"), ratio(1, 2), branches, used)

    tree = Tree((branch(branch(used=True), branch()), branch(branch(), branch())))
    edges = [path for path in marks(tree, c.Path) if path.fill is None]
    highest = {
        round(path.spots[0][0]): max(e.spots[1][1] for e in edges if e.spots[0][0] == path.spots[0][0])
        for path in edges
    }
    assert sorted(path.spots[1][1] for path in edges if path.weight == c.THICK) == sorted(highest.values())


def test_margins_pass_through_the_support_vectors_and_the_boundary_between_them():
    points, half = ((Fraction(3), Fraction(3)), (Fraction(1), Fraction(1))), Fraction(1, 2)
    plane = Separation(
        ("x", "y"), ("p", "n"), points, (True, False), (True, True), (half, half), Fraction(-2)
    )
    positive, negative = [ring.centre for ring in marks(plane, c.Circle) if ring.fill is None][:2]
    boundary, lower, upper = [p for p in marks(plane, c.Path) if len(p.spots) == 2 and p.weight > c.THIN][:3]
    for line, (x, y) in ((upper, positive), (lower, negative), (boundary, c.along(positive, negative, 0.5))):
        assert [sum(spot) for spot in line.spots] == pytest.approx([x + y, x + y])


def test_a_picture_too_large_to_help_is_left_out():
    crowded = Tree(tuple(Branch(Sym("A"), ratio(1, 99)) for _ in range(99)))
    assert svg(crowded, Notation()) == latex.LatexWriter(Notation()).figure(Figure(crowded)) == ""


@needs("pdflatex")
def test_every_picture_compiles_and_fits_the_page():
    body = latex.LatexWriter(Notation(language="de")).blocks([Figure(p) for p in pictures(1) + pictures(2)])
    assert body.count("\\begin{tikzpicture}") == 16
    preamble = f"\\usepackage{{{latex.packages(body)}}}{latex.macros(body)}"
    assert "Overfull" not in pdf.typeset(document("\\documentclass{article}", preamble, body))[1]
