"""What a picture shows. Topics describe; `render.pictures` lays out and draws."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.expr import Expr
from exactprob.core.numbers import Value
from exactprob.core.phrase import Words
from exactprob.core.record import record

Point = tuple[Fraction, Fraction]


@record
class Branch:
    """An edge of a probability tree. `used` marks the last edge of a path that the answer adds up."""

    event: Expr
    chance: Expr
    branches: tuple[Branch, ...] = ()
    used: bool = False


@record
class Tree:
    branches: tuple[Branch, ...]


@record
class OutcomeGrid:
    """Cards by suit and value, or two dice. Cells are (row label, column label); `given` is the condition."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    marked: frozenset[tuple[str, str]]
    given: frozenset[tuple[str, str]] | None = None
    row_title: Words = ""
    column_title: Words = ""


@record
class Bars:
    title: Words
    heights: tuple[tuple[Expr, Fraction], ...]


@record
class Densities:
    """One normal curve per class, as (label, mean, variance), and the value being classified."""

    feature: str
    classes: tuple[tuple[str, Fraction, Fraction], ...]
    point: Fraction | None


@record
class Folds:
    """For each row, the fold (from 0) that tests it, and its class."""

    fold_of_row: tuple[int, ...]
    class_of_row: tuple[str, ...]


@record
class Roc:
    """Corners as (false positive rate, true positive rate)."""

    points: tuple[Point, ...]


@record
class Graph:
    """A network's (parent, child) edges, with the variables that are asked for and observed."""

    nodes: tuple[str, ...]
    edges: tuple[tuple[str, str], ...]
    asked: frozenset[str] = frozenset()
    observed: frozenset[str] = frozenset()


@record
class Separation:
    """Points in the plane with the boundary w·x + b = 0. `classes` is (positive, negative)."""

    axes: tuple[str, str]
    classes: tuple[str, str]
    points: tuple[Point, ...]
    positive: tuple[bool, ...]
    support: tuple[bool, ...]
    weights: tuple[Value, Value] | None
    bias: Value | None
    query: Point | None = None


Picture = Tree | OutcomeGrid | Bars | Densities | Folds | Roc | Graph | Separation
