"""The keys of [svm]."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from os import PathLike
from typing import Any

from exactprob.core import settings
from exactprob.core.errors import InputError
from exactprob.core.phrase import say
from exactprob.files.tables.identifiers import warn_of_identifiers
from exactprob.files.tables.python_data import by_column, with_target
from exactprob.files.tables.reading import read_data
from exactprob.files.text import FilePath
from exactprob.topics.shared.model import Events, Model, Symbols
from exactprob.topics.svm import limits
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.sample import read_sample
from exactprob.topics.svm.solving.machine import Task
from exactprob.topics.svm.topic import SvmTopic

_KERNEL_KEYS = {"linear": (), "polynomial": ("degree", "coef0", "gamma"), "rbf": ("gamma",)}


class SVM(Model):
    """A support vector machine for two classes. Without `C` the margin is hard."""

    _topic: SvmTopic

    def __init__(
        self,
        *,
        target: object = None,
        data: object = None,
        file: FilePath | None = None,
        encoding: str | None = None,
        ignore: Sequence[str] = (),
        positive: object = None,
        C: object = None,
        kernel: str = "linear",
        degree: object = None,
        coef0: object = None,
        gamma: object = None,
        notation: str = "b",
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        data, target = with_target(data, target)
        if target is None:
            raise InputError('the class to predict is not named. Add target = "…".')
        name, chosen = (
            settings.text("target", target),
            _kernel(kernel, degree=degree, coef0=coef0, gamma=gamma),
        )
        rows = read_data(data, file, encoding=encoding).without(settings.texts("ignore", ignore))
        if len(rows) > (most := limits.ROWS[chosen.name]):
            raise InputError(
                f"{len(rows):,} rows are past the limit of {most:,} for the {chosen.name} kernel. Use fewer."
            )
        size, (rows, _, lacking) = len(rows), rows.complete(rows.columns)
        left_out = say("common.rows_left_out", count=size - len(rows), variables=lacking) if lacking else None
        sample = read_sample(rows, name, None if positive is None else settings.text("positive", positive))
        warn_of_identifiers(rows, (), numeric=sample.features)
        task = Task(sample, chosen, None if C is None else _above_zero("C", C))
        has_w0 = settings.choice("notation", notation, ("b", "w0")) == "w0"
        super().__init__(SvmTopic(rows, name, task, left_out, has_w0), symbols, events)

    def predict(self, rows: object) -> list[Any]:
        """Each row's class. A point on the boundary gives a tuple of both classes.

        `rows` is whatever `data` takes, or a path object.
        """
        if isinstance(rows, list | tuple) and not rows:
            return []
        features = [name for name in self._topic.rows.columns if name != self._topic.target]
        table = read_data(file=rows) if isinstance(rows, PathLike) else read_data(by_column(rows, features))
        return [winners[0] if len(winners) == 1 else winners for winners in self._topic.predict(table)]


def _kernel(name: object, **keys: object) -> Kernel:
    chosen = settings.choice("kernel", name, _KERNEL_KEYS)
    given = {key: value for key, value in keys.items() if value is not None}
    if unused := next((key for key in given if key not in _KERNEL_KEYS[chosen]), None):
        raise InputError(f'the {chosen} kernel has no {unused}. Leave it out, or set kernel = "polynomial".')
    gamma = _above_zero("gamma", given.get("gamma", 1))
    if chosen != "polynomial":
        return Kernel(chosen, gamma)
    degree = settings.whole("degree", given.get("degree", 2), 1, limits.DEGREE)
    return Kernel(chosen, gamma, _short("coef0", given.get("coef0", 1)), degree)


def _above_zero(key: str, value: object) -> Fraction:
    if not (number := _short(key, value)):
        raise InputError(f"{key} is 0, which leaves nothing to learn. Write a number above 0.")
    return number


def _short(key: str, value: object) -> Fraction:
    number = settings.amount(key, value)
    if max(number.numerator, number.denominator) >= 10**limits.DIGITS:
        raise InputError(
            f"{key} has more than {limits.DIGITS} digits, which is the limit. Write a shorter number."
        )
    return number
