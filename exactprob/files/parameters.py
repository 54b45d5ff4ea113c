"""Parameters of a problem file: {{name}} in any text, with its values under [variants.parameters]."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactprob.core import settings
from exactprob.core.errors import InputError, NoValue, located, quoted, suggestion, unknown
from exactprob.core.exact.numbers import as_number, fraction_text, read_number
from exactprob.core.exact.rounding import Digits, readable_text, terminating
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Expr, Sym
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.scope import Scope

RANGE_VALUES = 10**9
_PLACE = re.compile(r"\{\{([^{}\\]{1,200})\}\}")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


@dataclass(frozen=True)
class Steps:
    """low, low + step, …, each written in the manner of `like`: 0.80, 15% or 3/20."""

    low: Fraction
    step: Fraction
    count: int
    like: str

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> str:
        return _written(self.low + index * self.step, self.like)


@dataclass(frozen=True)
class Parameter:
    """A value that changes from variant to variant.

    `original` is the value in the problem itself, and `choices` are those of its variants.
    """

    original: str
    choices: Sequence[str] | Steps


def read_parameters(keys: Mapping[str, Any]) -> dict[str, Parameter]:
    parameters = {}
    section = settings.mapping("variants", keys.get("variants"))
    for name, entry in settings.mapping("parameters", section.get("parameters")).items():
        with located(f"[variants.parameters] {name}"):
            if not _NAME.fullmatch(name):
                raise InputError("this cannot name a parameter. Use a plain name such as n or base_rate.")
            parameters[name] = _parameter(entry if isinstance(entry, Mapping) else {"range": entry})
    return parameters


def _parameter(entry: Mapping[str, Any]) -> Parameter:
    settings.check_keys(entry, ("value", "range", "step"))
    values = entry.get("range")
    choices: Sequence[str] | Steps
    if isinstance(values, list) and values and "step" not in entry:
        choices = tuple(dict.fromkeys(settings.texts("range", values)))
    elif isinstance(values, str) and ".." in values:
        choices = _steps(values, entry.get("step"))
    else:
        raise InputError('it needs a range such as "5%..20%", which may have a step, or a list of values.')
    return Parameter(settings.text("value", entry["value"]) if "value" in entry else choices[0], choices)


def _steps(written: str, step: object) -> Steps:
    first, _, last = (part.strip() for part in written.partition(".."))
    low, high = read_number(first), read_number(last)
    size = min(last_digit(first), last_digit(last)) if step is None else settings.amount("step", step)
    if high < low or not size:
        raise InputError(f"{quoted(written)} holds no values. Put the lower end first, and a step above 0.")
    count = (high - low) // size + 1
    if count > RANGE_VALUES:
        raise InputError(f"the range has over {RANGE_VALUES:,} values, which is the limit. Narrow it.")
    return Steps(low, size, count, max(first, last, key=lambda end: ("%" in end, "/" in end)))


def last_digit(number: str) -> Fraction:
    """What a number is counted in: 1/100 for 0.80 and for 15%, 1/20 for 3/20."""
    top, _, bottom = number.partition("/")
    digits, _, exponent = top.strip("% ").lower().partition("e")
    unit = Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))
    if bottom:
        return unit / read_number(bottom)
    return unit / 100 if "%" in top else unit


def fixed(value: Fraction, places: int) -> str:
    """A value that ends within so many decimal places, written with all of them."""
    return Digits(int(value * 10**places), -places, True).positional()


def _written(value: Fraction, like: str) -> str:
    if "%" in like and (percent := terminating(100 * value)):
        return f"{percent}%"
    return fraction_text(value) if "/" in like else readable_text(value)


def filled(keys: Mapping[str, Any], values: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The problem with each {{…}} replaced. Without `values`, each parameter has its original one."""
    if values is None:
        values = {name: parameter.original for name, parameter in read_parameters(keys).items()}
    return {key: entry if key == "variants" else fill(entry, values) for key, entry in keys.items()}


def fill(entry: Any, values: Mapping[str, str]) -> Any:
    if not values:
        return entry
    if isinstance(entry, Mapping):
        return {key: fill(member, values) for key, member in entry.items()}
    if isinstance(entry, list):
        return [fill(member, values) for member in entry]
    return _PLACE.sub(lambda place: _value(place, values), entry) if isinstance(entry, str) else entry


def _value(place: re.Match[str], values: Mapping[str, str]) -> str:
    inside = place[1].strip()
    if inside in values:
        return values[inside]
    used = [name for name in _NAME.findall(inside) if name in values]
    with located(place[0]):
        if used:
            like = max((values[name] for name in used), key=lambda text: ("%" in text, "/" in text))
            return _written(_computed(inside, values), like)
        if place.string.count("$", 0, place.start()) % 2 and not suggestion(inside, values):
            return place[0]  # LaTeX's own double braces
        raise unknown("parameter", inside, values)


def _computed(formula: str, values: Mapping[str, str]) -> Fraction:
    def leaf(node: Expr) -> Fraction:
        if isinstance(node, Sym) and (number := as_number(values.get(node.name, ""))) is not None:
            return number
        raise NoValue(node)

    try:
        value = evaluate(read_query(formula, Scope(symbols=tuple(values))), leaf)
    except (NoValue, ZeroDivisionError):
        value = None
    if not isinstance(value, Fraction):
        raise InputError("this gives no fraction. Use + - * / on parameters that are numbers.")
    return value
