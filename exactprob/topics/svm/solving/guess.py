"""A guess at α in floats, by Mehrotra's interior-point method. It saves exact steps and decides nothing."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.sample import Sample

_ROUNDS = 60
_GAP = 1e-9
_HARD_MARGIN_CAP = 1e7  # in units of the largest kernel value
Array = Any
Solver = Callable[[Array], Array]


def guess_alphas(sample: Sample, kernel: Kernel, C: Fraction | None) -> dict[int, Fraction]:
    """The α that seem to be positive, each at most C. Empty where floats give no usable guess."""
    try:
        with np.errstate(all="raise", under="ignore"):
            matrix = _Matrix(sample, kernel)
            cap = _HARD_MARGIN_CAP if C is None else float(C) * matrix.scale
            alpha, is_zero, is_capped = _interior_point(matrix, cap)
            alpha = alpha / matrix.scale
    except (ArithmeticError, np.linalg.LinAlgError):
        return {}
    rows = np.flatnonzero(~is_zero).tolist()
    if C is None:
        return {} if is_capped.any() else {row: Fraction(alpha[row]) for row in rows}
    return {row: C if is_capped[row] else min(C, Fraction(alpha[row])) for row in rows}


class _Matrix:
    """Q = yyᵀK / scale. With a short feature map it is kept as `factor` times its transpose."""

    def __init__(self, sample: Sample, kernel: Kernel) -> None:
        points = np.array(sample.points.integers, dtype=float) / float(sample.points.denominator)
        self.y, self.factor, self.full = np.array(sample.signs, dtype=float), None, None
        if kernel.name != "polynomial":
            points -= points.mean(axis=0)  # moves b only
        dimension = kernel.dimension(points.shape[1])
        if dimension is not None and dimension < len(points) / 2:
            terms = kernel.monomials(points.shape[1])
            mapped = np.column_stack(
                [float(c) ** 0.5 * points[:, [*powers.elements()]].prod(axis=1) for c, powers in terms]
            )
            mapped -= mapped.mean(axis=0)  # moves b only
            self.scale = float((mapped * mapped).sum(axis=1).max()) or 1.0
            self.factor = mapped * self.y[:, None] / self.scale**0.5
            return
        squares = (points * points).sum(axis=1)
        dots, gamma = points @ points.T, float(kernel.gamma)
        if kernel.name == "rbf":
            values = np.exp(-gamma * np.maximum(squares[:, None] + squares - 2 * dots, 0))
        else:
            values = (gamma * dots + float(kernel.coef0)) ** kernel.degree
        self.scale = float(values.max()) or 1.0
        self.full = values * np.outer(self.y, self.y) / self.scale

    def times(self, vector: Array) -> Array:
        return self.full @ vector if self.factor is None else self.factor @ (vector @ self.factor)

    def solver(self, diagonal: Array) -> Solver:
        """Solves (Q + diagonal) x = r."""
        if self.factor is None:
            shifted = self.full + np.diag(diagonal)
            return lambda right: np.linalg.solve(shifted, right)
        factor, divided = self.factor, self.factor / diagonal[:, None]
        core = np.eye(factor.shape[1]) + factor.T @ divided  # Woodbury's identity
        return lambda right: right / diagonal[:, None] - divided @ np.linalg.solve(core, divided.T @ right)


def _interior_point(matrix: _Matrix, cap: float) -> tuple[Array, Array, Array]:
    """α, and which are 0 and which are at the cap. `room` holds α and cap − α, `price` their multipliers."""
    y, bias = matrix.y, 0.0
    start = np.full(len(y), min(cap / 2, float(len(y))))
    room = np.array([start, cap - start])
    price = start / room
    at_bound = np.zeros(room.shape, dtype=bool)
    for _ in range(_ROUNDS):
        products = room * price
        if products.sum() < _GAP * room[0].sum():
            break
        residual = 1 - matrix.times(room[0]) - bias * y
        try:
            solve = matrix.solver((price / room).sum(axis=0))
            move, reprice, _ = _newton(solve, y, residual, room, price, np.zeros(room.shape))
            length = _longest(room, move, price, reprice)
            gain = ((room + length * move) * (price + length * reprice)).sum() / products.sum()
            target = gain**3 * products.mean() - move * reprice
            move, reprice, shift = _newton(solve, y, residual, room, price, target)
        except (ArithmeticError, np.linalg.LinAlgError):
            break  # floats go no further, and the last round is as good a guess as any
        length = 0.995 * _longest(room, move, price, reprice)
        at_bound = move / room < reprice / price  # of each pair, the one that shrinks faster ends at 0
        room, price, bias = room + length * move, price + length * reprice, bias + length * shift
    is_low = room[0] < room[1]
    return room[0], at_bound[0] & is_low, at_bound[1] & ~is_low


def _newton(
    solve: Solver, y: Array, residual: Array, room: Array, price: Array, target: Array
) -> tuple[Array, Array, float]:
    """The step towards room × price = target: the changes of room, price and b."""
    pull = target / room
    plain, per_bias = solve(np.column_stack([residual + pull[0] - pull[1], y])).T
    shift = (y @ (plain + room[0])) / (y @ per_bias)
    change = plain - shift * per_bias
    move = np.array([change, -change])
    return move, pull - price - price * move / room, shift


def _longest(room: Array, move: Array, price: Array, reprice: Array) -> float:
    return 1 / max(1.0, -float((move / room).min()), -float((reprice / price).min()))
