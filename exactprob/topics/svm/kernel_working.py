"""Kernels on the page: their formula, their values, and the feature map of a small polynomial one."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import (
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
from exactprob.core.phrase import say
from exactprob.topics.svm import notation as n
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.machine import Machine, Task
from exactprob.topics.svm.sample import Point, Points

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
    kernel, points = task.kernel, [task.sample.points.point(row) for row in rows]
    lines = (
        (n.x_of(row), *(entry(kernel, x, z) for z in points)) for row, x in zip(rows, points, strict=True)
    )
    return Grid((n.kernel_of(kernel, n.x_of(n.ROW), n.x_of(n.OTHER_ROW)), *map(n.x_of, rows)), tuple(lines))


def has_small_map(task: Task) -> bool:
    dimension = task.kernel.dimension(len(task.sample.features))
    return task.kernel.degree > 1 and dimension is not None and dimension <= _LONGEST_MAP


def feature_map(task: Task) -> Iterator[Block]:
    """K(x, z) multiplied out into φ(x)·φ(z). The symbols carry unremarkable values, for the verifier."""
    kernel, size = task.kernel, len(task.sample.features)
    terms = list(kernel.monomials(size))
    at_x, at_z = (tuple(Fraction(seed**k % 10_007, 101) for k in range(3, size + 3)) for seed in (37, 59))
    x, z = _coordinates("x", at_x), _coordinates("z", at_z)

    def mapped(symbols: Sequence[Expr]) -> Expr:
        return Vector(tuple(n.scaled(1, _root(c), *_powers(symbols, powers))[1] for c, powers in terms))

    out = n.signed_sum(n.coefficient(c, *_powers(x, powers), *_powers(z, powers)) for c, powers in terms)
    dots = n.dot(Known(n.phi_of(n.X), evaluate(mapped(x))), Known(n.phi_of(n.Z), evaluate(mapped(z))))
    yield Note(say("svm.map_intro"))
    yield (
        Chain(Known(n.kernel_of(kernel, n.X, n.Z), evaluate(entry(kernel, at_x, at_z))))
        .then(formula(kernel, total(map(n.tight, x, z))))
        .then(out, say("svm.multiply_out"))
        .then(dots)
    )
    yield Note(say("svm.map"))
    yield Formula(relation(n.phi_of(n.X), "=", mapped(x)), stated=True)


def explicit(machine: Machine) -> Iterator[Block]:
    """w in the feature space, and f as a polynomial."""
    task = machine.task
    points, signs = task.sample.points, task.sample.signs
    terms = list(task.kernel.monomials(len(task.sample.features)))

    def monomials(row: int) -> list[Fraction]:
        point = points.point(row)
        return [Fraction(math.prod(point[k] ** power for k, power in powers.items())) for _, powers in terms]

    parts = [[machine.alphas[row] * signs[row] * m for m in monomials(row)] for row in machine.support]
    moments = [sum(column) for column in zip(*parts, strict=True)]
    w: Value = tuple(
        normal(evaluate(_root(c)) * moment) for (c, _), moment in zip(terms, moments, strict=True)
    )
    if n.is_rounded(n.shown(w)):
        return
    at = tuple(Fraction(41**k % 10_007, 103) for k in range(3, len(task.sample.features) + 3))
    x = _coordinates("x", at)
    pairs = zip(terms, moments, strict=True)
    polynomial = [n.scaled(*n.signed(c * moment), *_powers(x, powers)) for (c, powers), moment in pairs]
    value = machine.decisions(Points.of(at))[0]
    combination = n.summed(n.indexed("alpha", n.ROW), n.indexed("y", n.ROW), n.phi_of(n.x_of(n.ROW)))
    yield Chain(Known(n.W, w)).then(Known(combination, w)).then(n.shown(w))
    yield (
        Chain(Known(n.f_of(n.X), value))
        .then(n.dot(Known(n.W, w), Known(n.phi_of(n.X), _mapped_value(terms, x))) + Known(n.B, machine.bias))
        .then(n.signed_sum([*polynomial, n.signed(machine.bias)]))
    )


def _mapped_value(terms: Sequence[tuple[Fraction, Counter[int]]], symbols: Sequence[Expr]) -> Value:
    return tuple(evaluate(product([_root(c), *_powers(symbols, powers)])) for c, powers in terms)


def _coordinates(letter: str, values: Point) -> list[Expr]:
    names = [letter] if len(values) == 1 else [f"{letter}{k}" for k in range(1, len(values) + 1)]
    return [Known(Sym(name), value) for name, value in zip(names, values, strict=True)]


def _powers(symbols: Sequence[Expr], powers: Counter[int]) -> list[Expr]:
    return [symbols[k] if power == 1 else symbols[k] ** power for k, power in powers.items()]


def _root(value: Fraction) -> Expr:
    return as_expr(evaluate(Call("sqrt", (number(value),))))
