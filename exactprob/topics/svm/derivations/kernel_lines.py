"""Kernels on the page: their formula, their values, and the feature map of a small polynomial one."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, as_expr, normal
from exactprob.core.expr.evaluate import evaluate, value_or_vector
from exactprob.core.expr.nodes import (
    Ask,
    Call,
    Expr,
    Known,
    Neg,
    Sym,
    Vector,
    decimal,
    number,
    product,
    relation,
    total,
)
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.sample import Point, Points
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.terms import OPTIMAL_W, B

GRAM_ROWS = 8
_LONGEST_MAP = 10


def formula(kernel: Kernel, inner: Expr) -> Expr:
    """The kernel of a dot product, or for RBF of a squared distance."""
    if kernel.gamma != 1:
        inner = n.tight(decimal(kernel.gamma), inner)
    if kernel.name == "rbf":
        return Call("exp", (Neg(inner),))
    inner = inner + decimal(kernel.coef0) if kernel.coef0 else inner
    return inner if kernel.degree == 1 else inner**kernel.degree


def definition(kernel: Kernel) -> Expr:
    inner = Call("norm", (n.X - n.Z,)) ** 2 if kernel.name == "rbf" else n.dot(n.X, n.Z)
    return relation(n.kernel_of(kernel, n.X, n.Z), "=", formula(kernel, inner))


def entry(kernel: Kernel, x: Point, z: Point) -> Expr:
    if kernel.name == "rbf":
        exponent = kernel.gamma * sum((a - b) ** 2 for a, b in zip(x, z, strict=True))
        return Call("exp", (Neg(decimal(exponent)),)) if exponent else n.ONE
    return decimal(kernel.sums({0: Fraction(1)}, Points.of(x), Points.of(z))[0])


def worked_entry(kernel: Kernel, names: tuple[Expr, Expr], x: Point, z: Point) -> Chain:
    pairs = [(decimal(a), decimal(b)) for a, b in zip(x, z, strict=True)]
    if kernel.name == "rbf":
        inner = total((a - b) ** 2 for a, b in pairs)
    else:
        inner = n.dot(n.vector(x), n.vector(z)) if len(x) > 1 else product(pairs[0])
    value = entry(kernel, x, z)
    return Chain(Known(n.kernel_of(kernel, *names), evaluate(value))).then(formula(kernel, inner)).then(value)


def gram(task: Task, rows: Sequence[int]) -> Grid:
    kernel, points = task.kernel, {row: task.sample.points.point(row) for row in rows}

    def cell(row: int, other: int) -> Claim:
        return Claim(Ask("K", (n.x_of(row), n.x_of(other))), entry(kernel, points[row], points[other]))

    lines: tuple[tuple[Words, ...], ...] = tuple(
        (n.x_of(row), *(cell(row, other) for other in rows)) for row in rows
    )
    return Grid((n.kernel_of(kernel, n.x_of(n.ROW), n.x_of(n.OTHER_ROW)), *map(n.x_of, rows)), lines)


def has_small_map(task: Task) -> bool:
    dimension = task.kernel.dimension(len(task.sample.features))
    return task.kernel.degree > 1 and dimension is not None and dimension <= _LONGEST_MAP


def feature_map(task: Task) -> Iterator[Block]:
    """K(x, z) multiplied out into φ(x)·φ(z). The symbols carry unremarkable values, for the verifier."""
    kernel, size = task.kernel, len(task.sample.features)
    at_x, at_z = n.any_point(size, 37), n.any_point(size, 59)
    x, z = _coordinates("x", at_x), _coordinates("z", at_z)
    name = n.kernel_of(kernel, n.at(n.X, at_x), n.at(n.Z, at_z))
    terms = (
        n.coefficient(c, *powers_of(x, powers), *powers_of(z, powers)) for c, powers in kernel.monomials(size)
    )
    yield Note(say("svm.map_intro"))
    yield (
        Chain(Known(name, evaluate(entry(kernel, at_x, at_z))))
        .then(formula(kernel, total(map(n.tight, x, z))))
        .then(n.signed_sum(terms), say("svm.multiply_out"))
        .then(n.dot(_image(kernel, n.X, at_x), _image(kernel, n.Z, at_z)))
    )
    yield Note(say("svm.map"))
    image = n.phi_of(n.at(n.X, at_x))
    yield Formula(relation(image, "=", _mapped(kernel, x)), stated=True, term=image)


def explicit(machine: Machine) -> Iterator[Block]:
    """w in the feature space, and f as a polynomial."""
    kernel, size = machine.task.kernel, len(machine.task.sample.features)
    terms = [(c, powers, moment(machine, powers)) for c, powers in kernel.monomials(size)]
    w: Values = tuple(normal(evaluate(_root(c)) * size) for c, _, size in terms)
    if n.is_rounded(n.shown(w)):
        return
    point = n.any_point(size, 41)
    x = _coordinates("x", point)
    polynomial = [n.scaled(*n.signed(c * size), *powers_of(x, powers)) for c, powers, size in terms]
    combination = n.weighted(n.phi_of(n.x_of(n.ROW)), machine.support)
    yield Chain(Known(OPTIMAL_W, w)).then(Known(combination, w)).then(n.shown(w))
    yield (
        Chain(Known(n.f_of(n.at(n.X, point)), machine.decisions(Points.of(point))[0]))
        .then(n.dot(Known(OPTIMAL_W, w), _image(kernel, n.X, point)) + Known(B, machine.bias))
        .then(n.signed_sum([*polynomial, n.signed(machine.bias)]))
    )


def moment(machine: Machine, powers: Counter[int]) -> Value:
    """Σ α y times the monomial of the point."""
    sample = machine.task.sample

    def monomial(point: Point) -> Fraction:
        return Fraction(math.prod(point[k] ** power for k, power in powers.items()))

    rows = machine.support
    return added(machine.alphas[row] * sample.signs[row] * monomial(sample.points.point(row)) for row in rows)


def _mapped(kernel: Kernel, symbols: Sequence[Expr]) -> Expr:
    terms = kernel.monomials(len(symbols))
    return Vector(tuple(n.scaled(1, _root(c), *powers_of(symbols, powers))[1] for c, powers in terms))


def _image(kernel: Kernel, name: Expr, point: Point) -> Expr:
    """φ(name), with its value at the point."""
    value = value_or_vector(_mapped(kernel, list(map(number, point))))
    return Known(n.phi_of(n.at(name, point)), value)


def _coordinates(letter: str, values: Point) -> list[Expr]:
    names = [letter] if len(values) == 1 else [f"{letter}{k}" for k in range(1, len(values) + 1)]
    return [Known(Sym(name), value) for name, value in zip(names, values, strict=True)]


def powers_of(symbols: Sequence[Expr], powers: Counter[int]) -> list[Expr]:
    return [symbols[k] if power == 1 else symbols[k] ** power for k, power in powers.items()]


def _root(value: Fraction) -> Expr:
    return as_expr(evaluate(Call("sqrt", (number(value),))))
