"""The data and the optimisation problem, and the witness when that has no solution."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Figure, Formula, Grid, Note
from exactprob.core.derivation.number_style import FRACTIONS
from exactprob.core.exact.numbers import as_number
from exactprob.core.expr.nodes import Expr, Known, Neg, Num, Relation, decimal, label, number, ratio, relation
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.svm.certificates import Overlap
from exactprob.topics.svm.derivations import kernel_lines
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.pictures import Separation
from exactprob.topics.svm.sample import Point
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.solving.rational import RationalMachine
from exactprob.topics.svm.terms import CAP, B, Cell, InSpan

_CONSTRAINTS_SHOWN = 12
_POINTS_DRAWN = 300


def given(task: Task, rows: Block) -> Iterator[Block]:
    """What a student is told. `rows` is the data as any topic shows it."""
    yield _numbered(rows) if isinstance(rows, Grid) else rows
    margin = say("svm.hard") if task.C is None else say("svm.soft", C=relation(CAP, "=", decimal(task.C)))
    if task.kernel.is_linear:
        yield Note(say("svm.linear", margin=margin, f=relation(n.f_of(n.X), "=", n.dot(n.W, n.X) + B)))
    else:
        yield Note(say("svm.kernel", margin=margin, kernel=kernel_lines.definition(task.kernel)))
    yield Note(say("svm.points", i=n.ROW, x=n.x_of(n.ROW), y=n.indexed("y", n.ROW)))
    if tuple(map(as_number, task.sample.classes)) != (Fraction(1), Fraction(-1)):
        positive, negative = map(label, task.sample.classes)
        plus, minus = (relation(n.indexed("y", n.ROW), "=", number(sign)) for sign in (1, -1))
        yield Note(say("svm.classes", positive=positive, negative=negative, plus=plus, minus=minus))


def _numbered(data: Grid) -> Grid:
    def cell(row: int, column: Words, shown: Words) -> Words:
        return Claim(Cell(row, str(column)), shown) if isinstance(shown, Num) else shown

    rows = (
        (number(row + 1), *(cell(row, *pair) for pair in zip(data.header, cells, strict=True)))
        for row, cells in enumerate(data.rows)
    )
    return Grid((n.ROW, *data.header), tuple(rows))


def problem(task: Task, has_optimum: bool) -> Iterator[Block]:
    """The optimisation problem: the primal one for the linear kernel, and else the dual."""
    return _primal(task, has_optimum) if task.kernel.is_linear else _dual(task)


def alpha_bounds(task: Task) -> Expr:
    alpha = n.indexed("alpha", n.ROW)
    return relation(alpha, "≥", n.ZERO) if task.C is None else Relation((n.ZERO, alpha, CAP), ("≤", "≤"))


def balance() -> Expr:
    return relation(n.summed(n.indexed("alpha", n.ROW), n.indexed("y", n.ROW)), "=", n.ZERO)


def _primal(task: Task, has_optimum: bool) -> Iterator[Block]:
    sample, is_soft = task.sample, task.C is not None
    constraints = (n.constraint(is_soft), relation(n.indexed("xi", n.ROW), "≥", n.ZERO))[: 1 + is_soft]
    listed = len(sample) <= _CONSTRAINTS_SHOWN
    words = "svm.minimise_listed" if listed else "svm.minimise"
    yield Note(say(words, objective=n.objective(is_soft), constraints=constraints, i=n.ROW))
    for row in range(len(sample) if listed else 0):
        terms = (n.coefficient(x, n.indexed("w", k)) for k, x in enumerate(sample.points.point(row)))
        left = n.signed_sum([*terms, (1, B)])
        right = 1 - n.indexed("xi", row) if is_soft else n.ONE
        claim = relation(left if sample.signs[row] > 0 else Neg(left), "≥", right)
        term = n.margin_of(row) if has_optimum else None  # the line is verified at the optimum
        yield Formula(claim, say("svm.row", row=row + 1), stated=True, term=term)


def _dual(task: Task) -> Iterator[Block]:
    sample, kernel = task.sample, task.kernel
    if kernel_lines.has_small_map(task):
        yield from kernel_lines.feature_map(task)
    if len(sample) <= kernel_lines.GRAM_ROWS:
        yield Note(say("svm.gram"))
        points = sample.points.point(0), sample.points.point(1)
        yield kernel_lines.worked_entry(kernel, (n.x_of(0), n.x_of(1)), *points)
        yield kernel_lines.gram(task, range(len(sample)))
    yield Note(say("svm.dual", constraints=(balance(), alpha_bounds(task))))
    yield Formula(
        n.summed(n.indexed("alpha", n.ROW)) - n.tight(ratio(1, 2), n.over_pairs(kernel)), stated=True
    )
    yield Note(say("svm.decision_function", f=relation(n.f_of(n.X), "=", n.expansion(kernel, n.X))))


def witness(task: Task, overlap: Overlap) -> Iterator[Block]:
    """The same point as a weighted mean in either class."""
    sample, rows = task.sample, list(overlap.weights)
    if len({sample.points.integers[row] for row in rows}) == 1:
        point = Claim(n.x_of(rows[-1]), n.vector(sample.points.point(rows[0])))
        yield Note(say("svm.same_point", rows=tuple(row + 1 for row in rows), point=point))
        return
    sides = [[row for row in rows if sample.signs[row] == sign] for sign in (1, -1)]

    def mean(side: list[int], names: bool) -> Expr:
        weights = ((number(overlap.weights[row]), _image(task, row, rows, names)) for row in side)
        return n.signed_sum(n.scaled(1, weight, point) for weight, point in weights)

    yield Note(
        say(
            "svm.witness" if task.kernel.is_linear else "svm.mapped_witness",
            classes=tuple(map(label, sample.classes)),
        )
    )
    if task.kernel.is_linear:
        yield from (FRACTIONS.closed(Chain(mean(side, True)).then(mean(side, False))) for side in sides)
    else:
        yield Formula(relation(mean(sides[0], True), "=", mean(sides[1], True)))
    yield Note(say("svm.witness_argument"))


def _image(task: Task, row: int, rows: list[int], named: bool) -> Expr:
    points = task.sample.points
    if task.kernel.is_linear:
        return Known(n.x_of(row), n.unpacked(points.point(row))) if named else n.vector(points.point(row))
    dots = task.kernel.sums({row: Fraction(1)}, points, points.take(rows))
    return Known(InSpan("φ", (n.x_of(row),), rows=tuple(rows)), tuple(dots))


def picture(task: Task, machine: Machine | None, query: Point | None) -> Iterator[Block]:
    sample = task.sample
    if len(sample.features) != 2 or len(sample) > _POINTS_DRAWN:
        return
    weights = machine.weights if isinstance(machine, RationalMachine) and task.kernel.is_linear else ()
    support = set(machine.support if machine else ())
    yield Figure(
        Separation(
            (sample.features[0], sample.features[1]),
            sample.classes,
            tuple((x, y) for x, y in map(sample.points.point, range(len(sample)))),
            tuple(sign > 0 for sign in sample.signs),
            tuple(row in support for row in range(len(sample))),
            (weights[0], weights[1]) if any(weights) else None,
            machine.bias if machine and any(weights) else None,
            (query[0], query[1]) if query else None,
        )
    )
