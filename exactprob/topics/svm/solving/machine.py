"""The problem that is to be solved, and a solved machine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactprob.core.exact.numbers import Value
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.sample import Points, Sample
from exactprob.topics.svm.solving.optima import Optima

_ROWS_WITHOUT_GUESS = 12  # the exact method alone is quicker here than loading numpy


@dataclass(frozen=True)
class Task:
    """`C` is None for a hard margin."""

    sample: Sample
    kernel: Kernel
    C: Fraction | None

    def guess(self) -> dict[int, Fraction]:
        if len(self.sample) <= _ROWS_WITHOUT_GUESS:
            return {}
        from exactprob.topics.svm.solving.guess import guess_alphas

        return guess_alphas(self.sample, self.kernel, self.C)


class Machine(ABC):
    """Rows count from 0. `margins` holds each row's y f(x), and `bias` is the middle of `bias_range`."""

    task: Task
    optima: Optima
    bias: Value
    bias_range: tuple[Value, Value]
    margins: Sequence[Value]
    norm_squared: Value
    objective: Value

    @abstractmethod
    def decisions(self, points: Points) -> list[Value]: ...

    @abstractmethod
    def slack(self, row: int) -> Value: ...

    @cached_property
    def alphas(self) -> list[Value]:
        return [self.optima.shown.get(row, Fraction(0)) for row in range(len(self.task.sample))]

    @cached_property
    def support(self) -> list[int]:
        return sorted(self.optima.shown)

    @cached_property
    def capped(self) -> list[int]:
        """The rows with α = C."""
        return [row for row in self.support if self.alphas[row] == self.task.C]

    @cached_property
    def free(self) -> list[int]:
        """The rows with 0 < α < C."""
        return [row for row in self.support if self.alphas[row] != self.task.C]

    @property
    def has_one_bias(self) -> bool:
        return bool(self.bias_range[0] == self.bias_range[1])

    def limits_bias_below(self, row: int) -> bool:
        """Whether the condition of a row with α = 0 or α = C is a lower bound on b."""
        return (self.task.sample.signs[row] > 0) != (row in self.optima.shown)
