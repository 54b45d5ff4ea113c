"""A small hard-margin machine on a line or in the plane, argued from where the two classes come closest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.expr.nodes import Call, Expr, Known, decimal, number, product, relation, total
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.svm.derivations import conditions, optimum, statement
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.solving.rational import RationalMachine
from exactprob.topics.svm.terms import OPTIMAL_W, B

MOST_POINTS = 12


def suits(task: Task) -> bool:
    sample = task.sample
    return (
        task.kernel.is_linear and task.C is None and len(sample.features) <= 2 and len(sample) <= MOST_POINTS
    )


def solution(machine: Machine) -> Iterator[Block]:
    """No margin is wider than the gap between the convex hulls, and the check shows that this one fills it."""
    assert isinstance(machine, RationalMachine)
    signs = machine.task.sample.signs
    sides = [[row for row in machine.support if signs[row] == sign] for sign in (1, -1)]
    if len(machine.support) == 2:
        yield from _between_two_points(machine, *sides[0], *sides[1])
    else:
        (alone,), (first, second) = sorted(sides, key=len)
        yield from _between_point_and_segment(machine, alone, first, second)
    yield _bias(machine, sides[0][0])
    yield Note(say("svm.check_points", need=relation(n.margin_of(n.ROW), "≥", n.ONE)))
    yield _checked(machine)


def multipliers(machine: Machine) -> Iterator[Block]:
    """The α of the points that hold the margin, from w."""
    assert isinstance(machine, RationalMachine)
    sample, w = machine.task.sample, relation(n.W, "=", n.weighted(n.x_of(n.ROW)))
    is_all = len(machine.support) == len(sample)
    zero = "" if is_all else say("svm.others_zero", zero=relation(n.indexed("alpha", n.ROW), "=", n.ZERO))
    yield Note(say("svm.multipliers", w=w, balance=statement.balance(), zero=zero))
    equations: dict[Expr, int] = {}
    for place, weight in enumerate(machine.weights):
        sizes = {row: sample.signs[row] * sample.points.point(row)[place] for row in machine.support}
        if any(sizes.values()):
            left = n.signed_sum(
                n.coefficient(size, optimum.alpha(machine, row)) for row, size in sizes.items()
            )
            equations.setdefault(relation(left, "=", number(weight)), place)
    for equation, place in equations.items():
        yield Formula(equation, say("svm.math", math=n.indexed("w", place)))
    yield optimum.balanced(machine)
    yield Note(say("svm.solved", values=optimum.free_alphas(machine)))
    yield from optimum.other_alphas(machine)


def _point(machine: Machine, row: int) -> Expr:
    return Known(n.x_of(row), n.unpacked(machine.task.sample.points.point(row)))


def _difference(machine: Machine, row: int, other: int) -> list[Fraction]:
    points = machine.task.sample.points
    return [a - b for a, b in zip(points.point(row), points.point(other), strict=True)]


def _between_two_points(machine: RationalMachine, plus: int, minus: int) -> Iterator[Block]:
    across, sizes = _point(machine, plus) - _point(machine, minus), _difference(machine, plus, minus)
    words = "svm.closest_pair" if len(sizes) > 1 else "svm.closest_on_line"
    yield Note(say(words, plus=n.x_of(plus), minus=n.x_of(minus), w=n.W, f=n.f_of(n.X)))
    w = n.unpacked(machine.weights)
    chain = Chain(Known(OPTIMAL_W, w))
    if len(sizes) == 1:
        chain = chain.then(2 / across).then(2 / decimal(sizes[0]))
    else:
        chain = chain.then(n.tight(number(2), across) / Call("norm", (across,)) ** 2)
        chain = chain.then(2 * n.vector(sizes) / total(decimal(size) ** 2 for size in sizes))
    yield chain.then(n.shown(w))


def _between_point_and_segment(
    machine: RationalMachine, alone: int, first: int, second: int
) -> Iterator[Block]:
    sample = machine.task.sample
    yield Note(say("svm.closest_segment", point=n.x_of(alone), first=n.x_of(first), second=n.x_of(second)))

    def weighted(sizes: Sequence[Fraction]) -> list[tuple[int, Expr]]:
        names = (Known(n.indexed("w", place), weight) for place, weight in enumerate(machine.weights))
        return list(map(n.coefficient, sizes, names))

    for row in (first, second, alone):
        left = n.signed_sum([*weighted(sample.points.point(row)), (1, Known(B, machine.bias))])
        yield Formula(relation(left, "=", number(sample.signs[row])), say("svm.row", row=row + 1))
    yield Note(say("svm.eliminate", b=B))
    for other in (second, alone):
        left = n.signed_sum(weighted(_difference(machine, first, other)))
        right = number(sample.signs[first] - sample.signs[other])
        yield Formula(relation(left, "=", right), say("svm.row_minus_row", row=first + 1, other=other + 1))
    yield Chain(Known(OPTIMAL_W, machine.weights)).then(n.shown(machine.weights), say("svm.from_equations"))


def _bias(machine: RationalMachine, row: int) -> Chain:
    w, point = n.unpacked(machine.weights), machine.task.sample.points.point(row)
    times = n.dot if len(point) > 1 else lambda *factors: product(factors)
    on_margin = say("svm.since", fact=relation(n.f_of(n.x_of(row)), "=", n.ONE))
    return (
        Chain(Known(B, machine.bias))
        .then(1 - times(Known(OPTIMAL_W, w), _point(machine, row)), on_margin)
        .then(1 - times(n.shown(w), n.vector(point)))
        .then(n.shown(machine.bias))
    )


def _checked(machine: RationalMachine) -> Grid:
    sample = machine.task.sample
    lines: list[tuple[Words, ...]] = []
    for row, margin in enumerate(machine.margins):
        added, value = (
            n.products_added(machine.weights, sample.points.point(row), machine.bias),
            n.shown(sample.signs[row] * margin),
        )
        f = Claim(n.f_of(n.x_of(row)), value if added == value else relation(added, "=", value))
        lines.append(
            (number(row + 1), f, Claim(n.margin_of(row), n.shown(margin)), conditions.position(row, margin))
        )
    return Grid((n.ROW, n.f_of(n.x_of(n.ROW)), n.margin_of(n.ROW), say("svm.head_position")), tuple(lines))
