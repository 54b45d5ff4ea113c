"""Machines with the RBF kernel.

A search in long decimals proposes the active set. Interval arithmetic then solves its equations and proves
every KKT inequality. A small machine is also solved in closed form, which settles what intervals cannot:
that something is exactly 0.
"""

from __future__ import annotations

import decimal
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any

from exactprob.core.errors import InputError
from exactprob.core.exact import intervals, symbolic
from exactprob.core.exact.linear import Singular, solve_pivoted
from exactprob.core.exact.numbers import Value
from exactprob.topics.svm import limits
from exactprob.topics.svm.sample import Points
from exactprob.topics.svm.solving import exponentials
from exactprob.topics.svm.solving.active_set import Arithmetic, Search, Unbounded, bordered
from exactprob.topics.svm.solving.exponentials import Terms
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.solving.optima import Optima

_DIGITS = (80, 320, 1280)
_DIGITS_CERTIFIED = 30
_SMALLEST_EXPONENT = -100_000  # of 2; the ends of an enclosure are fractions, which must fit into memory
CLOSED_FORM_ROWS = 40
_FEW_VECTORS = 4
_TERMS_IF_FEW, _TERMS = 80, 12  # the longest closed forms kept; checking many long ones is slow


class _Undecided(Exception):
    """The intervals are too wide, or the proposed active set is wrong."""


def train(task: Task) -> Machine:
    """Distinct points are always separable under this kernel."""
    guess, budget = task.guess(), limits.Budget()
    for digits in _DIGITS:
        kernel = _Kernel(task, digits)
        try:
            with decimal.localcontext(prec=digits):
                search = Search(_Decimals(kernel, budget), task, guess)
                beta = search.run()
                capped = {row for row, value in beta.items() if abs(value) == search.cap}
            budget.spend_on_system(len(beta) - len(capped), 40 * digits)
            return RbfMachine(task, kernel, sorted(beta.keys() - capped), sorted(capped))
        except (_Undecided, Singular, Unbounded):
            continue
    raise _cannot_decide("which rows are support vectors, or whether b is 0,")


def _cannot_decide(what: str) -> InputError:
    return InputError(
        f"{what} cannot be decided with {_DIGITS[-1]:,} digits or a closed form. "
        "If the points lie far apart, lower gamma; otherwise change C or a point a little."
    )


class _Kernel:
    """K = exp(−unit × e), where e is the squared distance in the sample's integer coordinates."""

    def __init__(self, task: Task, digits: int) -> None:
        self.points, self.digits, self.iv = task.sample.points, digits, intervals.context(digits * 10 // 3)
        self.unit = task.kernel.gamma / self.points.denominator**2
        self.exponents = [self.distances(point, 1) for point in self.points.integers]
        self.power = cache(lambda exponent: self.iv.exp(self.enclosed(-self.unit * exponent)))

    def distances(self, point: Sequence[int], scale: Fraction | int) -> list[Any]:
        scaled = [entry * scale for entry in point]
        return [
            sum((a - b) ** 2 for a, b in zip(scaled, other, strict=True)) for other in self.points.integers
        ]

    def enclosed(self, value: Fraction | int) -> Any:
        return self.iv.mpf(value.numerator) / value.denominator

    def total(self, terms: Terms) -> Any:
        return sum((self.enclosed(c) * self.power(e) for e, c in terms.items()), self.enclosed(0))


class _Decimals(Arithmetic):
    def __init__(self, kernel: _Kernel, budget: limits.Budget) -> None:
        self.budget, self.digits = budget, kernel.digits
        self.negligible = Decimal(10) ** (-kernel.digits * 3 // 4)

        @cache
        def power(exponent: int) -> Decimal:
            if kernel.unit * exponent > 3 * kernel.digits:
                return Decimal(0)
            budget.spend(500 + kernel.digits**2 // 50)
            return self.number(intervals.ends(kernel.power(exponent))[0])

        self.line = cache(lambda row: list(map(power, kernel.exponents[row])))

    def number(self, value: Fraction) -> Decimal:
        return Decimal(value.numerator) / value.denominator

    def sums(self, beta: Mapping[int, Decimal], rows: Sequence[int]) -> list[Decimal]:
        self.budget.spend(len(beta) * len(rows) * (4 + self.digits**2 // 4000))
        lines, factors = list(map(self.line, beta)), list(beta.values())
        return [sum(map(mul, factors, (line[row] for line in lines)), Decimal(0)) for row in rows]

    def step(self, basis: Sequence[int], errors: Sequence[Decimal]) -> list[Decimal]:
        self.budget.spend_on_system(len(basis), 6 * self.digits)
        matrix = bordered([[self.line(row)[other] for other in basis] for row in basis], Decimal(1))
        system = [[*row, entry] for row, entry in zip(matrix, [*errors, Decimal(0)], strict=True)]
        return solve_pivoted(system, abs, self.negligible)


@dataclass(frozen=True)
class _Amount:
    """An enclosure; in a small machine also the numerator of the closed form, over the machine's denominator."""

    interval: Any
    top: Terms | None

    def sign(self) -> int:
        if 0 not in self.interval:
            return 1 if self.interval.a > 0 else -1
        if self.top == {}:
            return 0
        raise _Undecided


class RbfMachine(Machine):
    def __init__(self, task: Task, kernel: _Kernel, free: Sequence[int], capped: Sequence[int]) -> None:
        self.task, self._kernel, self._cap = task, kernel, task.C or Fraction(0)
        self._active_set = free, capped
        self._bottom: Terms | None = {0: 1} if len(task.sample) <= CLOSED_FORM_ROWS else None
        signs, points = task.sample.signs, task.sample.points.integers
        solution = self._solved(free, capped) if free else []
        self._beta = {row: self._constant(self._cap * signs[row]) for row in capped}
        self._beta.update(zip(free, solution, strict=False))
        low, high = (solution[-1], solution[-1]) if free else self._bounds(capped)
        self._bias = self._sum([(Fraction(1, 2), 0, low), (Fraction(1, 2), 0, high)])
        if 0 in self._bias.interval and _classes_mirror(kernel.exponents, signs):
            self._bias = self._constant(0)
            low, high = (self._bias, self._bias) if low is high else (low, high)
        held = {points[row]: signs[row] for row in free}
        self._slacks = [
            self._constant(1 - sign * held[point])
            if point in held
            else self._sum([(1, 0, self._constant(1)), (-sign, 0, self._decision(kernel.exponents[row]))])
            for row, (point, sign) in enumerate(zip(points, signs, strict=True))
        ]
        on_margin = self._certified(
            free, capped, {row for row, x in enumerate(points) if held.get(x) == signs[row]}
        )
        self._publish(low, high, on_margin, capped)

    def __reduce__(self) -> tuple[Callable[..., RbfMachine], tuple[object, ...]]:
        """Pickle only the active set, since intervals cannot be pickled."""
        return _rebuilt, (self.task, self._kernel.digits, *self._active_set)

    def decisions(self, points: Points) -> list[Value]:
        scale = Fraction(self.task.sample.points.denominator, points.denominator)
        found = []
        for point in points.integers:
            exponents = self._kernel.distances(point, scale.numerator if scale.denominator == 1 else scale)
            try:
                found.append(self._value(self._decision(exponents)))
            except _Undecided:
                raise _cannot_decide("whether the point lies on the boundary") from None
        return found

    def slack(self, row: int) -> Value:
        return self._value(self._slacks[row]) if self.alphas[row] == self.task.C else Fraction(0)

    def _solved(self, free: Sequence[int], capped: Sequence[int]) -> list[_Amount]:
        """The β of the free rows and then b, from f(x) = y for each of them and Σβ = 0."""
        kernel, signs = self._kernel, self.task.sample.signs
        exponents = [[kernel.exponents[row][other] for other in free] for row in free]
        rights = [
            exponentials.added(
                [{0: signs[row]}, *({kernel.exponents[row][k]: -self._cap * signs[k]} for k in capped)]
            )
            for row in free
        ]
        rights.append(exponentials.added([{0: -self._cap * sum(signs[row] for row in capped)}]))
        matrix = bordered([list(map(kernel.power, row)) for row in exponents], kernel.enclosed(1))
        system = [[*row, kernel.total(right)] for row, right in zip(matrix, rights, strict=True)]
        enclosures = solve_pivoted(system, lambda entry: abs(entry).a, 0)
        inverse = exponentials.inverse(exponents) if self._bottom else None
        if inverse is None:
            self._bottom = None
            return [_Amount(enclosure, None) for enclosure in enclosures]
        lines, self._bottom = inverse
        tops = (exponentials.added(map(exponentials.multiplied, line, rights)) for line in lines)
        return list(map(_Amount, enclosures, tops))

    def _bounds(self, capped: Sequence[int]) -> tuple[_Amount, _Amount]:
        """The least and the greatest b, when no row is free."""
        signs = self.task.sample.signs
        if sum(signs[row] for row in capped):
            raise _Undecided
        bounds: dict[bool, list[_Amount]] = {True: [], False: []}
        for sign, (row, exponents) in zip(signs, enumerate(self._kernel.exponents), strict=True):
            parts = [(-1, exponents[other], beta) for other, beta in self._beta.items()]
            bounds[(sign > 0) != (row in capped)].append(self._sum([(1, 0, self._constant(sign)), *parts]))
        low, high = self._extreme(bounds[True], 1), self._extreme(bounds[False], -1)
        return low, low if self._order(low, high) == 0 else high

    def _extreme(self, amounts: Sequence[_Amount], way: int) -> _Amount:
        if self._bottom is None:
            pick, enclosures = max if way > 0 else min, [amount.interval for amount in amounts]
            ends = [pick(each.a for each in enclosures), pick(each.b for each in enclosures)]
            return _Amount(self._kernel.iv.mpf(ends), None)
        best = amounts[0]
        for amount in amounts[1:]:
            best = amount if self._order(amount, best) == way else best
        return best

    def _certified(self, free: Sequence[int], capped: Sequence[int], held: set[int]) -> list[int]:
        """Prove the KKT inequalities, and return the rows on the margin. The `held` ones are by construction."""
        for row in free:
            alpha = self._sum([(self.task.sample.signs[row], 0, self._beta[row])])
            if alpha.sign() <= 0 or (self._cap and self._order(alpha, self._constant(self._cap)) >= 0):
                raise _Undecided
        sides = [0 if row in held else slack.sign() for row, slack in enumerate(self._slacks)]
        if any(side == (-1 if row in capped else 1) for row, side in enumerate(sides)):
            raise _Undecided
        return [row for row, side in enumerate(sides) if side == 0]

    def _publish(self, low: _Amount, high: _Amount, on_margin: Sequence[int], capped: Sequence[int]) -> None:
        signs, points, one = self.task.sample.signs, self.task.sample.points.integers, self._constant(1)
        alphas = {row: self._value(self._sum([(signs[row], 0, beta)])) for row, beta in self._beta.items()}

        def coordinates(rows: Sequence[int]) -> list[list[int]]:
            return [
                [int(points[row] == x) for row in rows] for x in dict.fromkeys(points[row] for row in rows)
            ]

        self.optima = Optima(alphas, on_margin, signs, self.task.C, coordinates)
        self.bias, self.bias_range = self._value(self._bias), (self._value(low), self._value(high))
        self.margins = [self._value(self._sum([(1, 0, one), (-1, 0, slack)])) for slack in self._slacks]
        all_alphas = self._sum((signs[row], 0, beta) for row, beta in self._beta.items())
        squared = self._sum([(1, 0, all_alphas), *((-self._cap, 0, self._slacks[row]) for row in capped)])
        self.norm_squared = self._value(squared)
        self.objective = self._value(self._sum([(1, 0, all_alphas), (Fraction(-1, 2), 0, squared)]))

    def _constant(self, value: Fraction | int) -> _Amount:
        top = None if self._bottom is None else exponentials.times(self._bottom, value)
        return _Amount(self._kernel.enclosed(value), top)

    def _sum(self, parts: Iterable[tuple[Fraction | int, Any, _Amount]]) -> _Amount:
        """Σ factor × t^exponent × amount."""
        kernel, interval, tops = self._kernel, self._kernel.enclosed(0), []
        for factor, exponent, amount in parts:
            term = amount.interval if factor == 1 else amount.interval * kernel.enclosed(factor)
            interval += term * kernel.power(exponent) if exponent else term
            tops.append(exponentials.times(amount.top or {}, factor, exponent))
        if self._bottom is None:
            return _Amount(interval, None)
        top = exponentials.added(tops)
        if top and 0 in interval:  # the closed form has cancelled what swamped the interval
            interval = kernel.total(top) / kernel.total(self._bottom)
        return _Amount(interval, top)

    def _order(self, left: _Amount, right: _Amount) -> int:
        return self._sum([(1, 0, left), (-1, 0, right)]).sign()

    def _decision(self, exponents: Sequence[Any]) -> _Amount:
        return self._sum(
            [(1, 0, self._bias), *((1, exponents[row], beta) for row, beta in self._beta.items())]
        )

    def _value(self, amount: _Amount) -> Value:
        """A fraction, a closed form, or else certified digits."""
        if amount.top is not None and self._bottom is not None:
            most = _TERMS_IF_FEW if len(self._beta) <= _FEW_VECTORS else _TERMS
            closed = exponentials.closed_form(amount.top, self._bottom, self._kernel.unit, most)
            if closed is not None:
                return closed
        interval = amount.interval
        if interval.a == interval.b == 0:
            return Fraction(0)
        if 0 in interval or abs(interval).a < self._kernel.iv.mpf(2) ** _SMALLEST_EXPONENT:
            raise _Undecided
        low, high = intervals.ends(interval)
        if (high - low) * 10**_DIGITS_CERTIFIED > abs(low):
            raise _Undecided
        return low if low == high else symbolic.Enclosed(low, high)


def _rebuilt(task: Task, digits: int, free: Sequence[int], capped: Sequence[int]) -> RbfMachine:
    return RbfMachine(task, _Kernel(task, digits), free, capped)


def _classes_mirror(exponents: Sequence[Sequence[int]], signs: Sequence[int]) -> bool:
    """A proof that b = 0, for symmetric data too large for a closed form.

    Colour refinement groups the rows that the matrix yyᵀK cannot tell apart. The best α without a bias can be
    averaged within each group, and if every group has as many rows of each class, it then has Σ αy = 0.
    """
    colours = [0] * len(signs)
    while True:
        views = [
            (colour, *sorted(zip(line, (sign * other for other in signs), colours, strict=True)))
            for line, sign, colour in zip(exponents, signs, colours, strict=True)
        ]
        names = {view: index for index, view in enumerate(dict.fromkeys(views))}
        if len(names) == len(set(colours)):
            break
        colours = [names[view] for view in views]
    members = Counter(zip(colours, signs, strict=True))
    return all(members[colour, 1] == members[colour, -1] for colour in colours)
