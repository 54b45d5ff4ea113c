"""What is drawn from: items with attributes and weights."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias, cast

from exactprob.core import settings
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.errors import InputError, quoted, suggestion
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import normal
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Alias, And, In, Is, Not, Or, Var, variables_in
from exactprob.core.expr.nodes import Expr, Num, Relation, decimal, ratio
from exactprob.core.expr.outcomes import holds, term_value
from exactprob.files.tables.data import Data
from exactprob.files.tables.python_data import is_list

MOST_ITEMS = 100_000
MOST_DRAWS = 10_000
_SUITS = {"♣": ("clubs", "♧"), "♠": ("spades", "♤"), "♦": ("diamonds", "♢"), "♥": ("hearts", "♡")}
_FACES = ("J", "Q", "K", "A")

Item = dict[str, str]
# Something that each item has: the label of a named attribute, or the value of an event or term on one draw.
Feature = str | Expr
Rational: TypeAlias = int | Fraction
# What a feature or an aggregate can be: a truth value, a number, a label, or the sizes of groups.
Reading: TypeAlias = int | Value | str | tuple[int | Value, ...]


@dataclass(frozen=True, eq=False)
class Urn:
    """The items that can be drawn. `kind` is cards, faces, sides or items, and chooses the words for them.

    Weights are whole numbers: counts of things when `is_counted`, else probabilities over one denominator.
    Where the author has `written` symbols for some, the numbers only stand in for them.
    """

    kind: str
    variables: tuple[Variable, ...]
    items: tuple[Item, ...]
    weights: tuple[int, ...]
    is_counted: bool
    written: tuple[Expr, ...] = ()
    _columns: dict[Feature, list[Reading]] = field(default_factory=dict)

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    @cached_property
    def numbers(self) -> NumberStyle:
        """Decimals if the items have probabilities and each of them is a short decimal, else fractions."""
        if self.written:
            return NumberStyle.of(self.written)
        chances = (Fraction(weight, self.total) for weight in set(self.weights))
        return NumberStyle(not self.is_counted and all(isinstance(decimal(each), Num) for each in chances))

    def name(self, item: Item) -> str:
        return ("" if self.kind == "cards" else " ").join(item.values())

    def column(self, feature: Feature) -> list[Reading]:
        """The feature of each item."""
        if feature not in self._columns:
            self._columns[feature] = self._column(feature)
        return self._columns[feature]

    def _column(self, feature: Feature) -> list[Reading]:
        if isinstance(feature, str):
            return [item[feature] for item in self.items]
        if isinstance(feature, Is):
            return [item[feature.var.name] == feature.value for item in self.items]
        if isinstance(feature, Var):
            labels = [item[feature.name] for item in self.items]
            numbers = {label: plain(feature.domain.number(label)) for label in dict.fromkeys(labels)}
            return [numbers[label] for label in labels]
        keys = rows_of([self.column(var.name) for var in variables_in(feature)], len(self.items))
        examples = dict(zip(keys, self.items, strict=True))
        values = {key: reading(feature, (item,)) for key, item in examples.items()}
        return [values[key] for key in keys]

    def weight(self, event: Expr) -> int:
        return sum(weight for weight, meets in zip(self.weights, self.column(event), strict=True) if meets)

    def split(self, *features: Feature) -> dict[tuple[Reading, ...], int]:
        """The weight of each combination of the features that occurs."""
        found: dict[tuple[Reading, ...], int] = {}
        keys = rows_of([self.column(feature) for feature in features], len(self.items))
        for key, weight in zip(keys, self.weights, strict=True):
            found[key] = found.get(key, 0) + weight
        return found

    def rational_weights(self, term: Expr) -> dict[Rational, int] | None:
        """The weight of each value that a term on one draw takes; None if one is a root or has a symbol."""
        weights = self.split(term)
        found = {value: weight for (value,), weight in weights.items() if isinstance(value, int | Fraction)}
        return found if len(found) == len(weights) else None

    def share(self, weight: int) -> Expr:
        """The chance of that much weight in one draw: as counted, or written like the items' probabilities."""
        return (
            ratio(weight, self.total) if self.is_counted else self.numbers.exact(Fraction(weight, self.total))
        )


def rows_of(columns: Sequence[Sequence[Reading]], length: int) -> list[tuple[Reading, ...]]:
    return list(zip(*columns, strict=True)) if columns else [()] * length


def reading(node: Expr, outcome: Sequence[Mapping[str, str]], draw: int = 0) -> Reading:
    """The truth of an event or the value of a term. Whole numbers come as int, which is much faster."""
    if isinstance(node, Is | In | Not | And | Or | Alias | Relation):
        return holds(node, outcome, draw)
    return plain(term_value(node, outcome, draw))


def rational(value: Reading) -> Rational:
    """A reading that is known to be a whole number or a fraction."""
    return cast(Rational, value)


def exact(value: Reading) -> Value | Values:
    """A reading that is no label, as the core takes it."""
    if isinstance(value, tuple):
        return tuple(map(normal, value))
    return normal(cast(Value, value))


def plain(value: Value | Values) -> Reading:
    """The value, as an int if it is whole."""
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def from_items(items: object) -> Urn:
    """The urn for the key `items`: a deck, a coin, a die, or every combination of some attributes."""
    if is_list(items):
        items = {"item": items}
    if isinstance(items, Mapping) and items:
        attributes = {
            name: _attribute(name, values) for name, values in settings.mapping("items", items).items()
        }
        return _combined(
            "items", [Variable(name, tuple(weights)) for name, weights in attributes.items()], attributes
        )
    name = str(items)
    if name in ("deck32", "deck52"):
        lowest = 7 if name == "deck32" else 2
        values = (*map(str, range(lowest, 11)), *_FACES)
        value = Variable("value", values, ranks={text: rank for rank, text in enumerate(values, lowest)})
        suit = Variable(
            "suit", tuple(_SUITS), {word: sign for sign, words in _SUITS.items() for word in words}
        )
        return _combined("cards", [value, suit], {})
    if name == "coin":
        return _combined("sides", [Variable("side", ("heads", "tails"))], {})
    if re.fullmatch(r"d[1-9][0-9]*", name):
        return _combined("faces", [Variable("pips", tuple(_attribute("pips", f"1..{name[1:]}")))], {})
    raise InputError(
        f"unknown items {quoted(name)}.{suggestion(name, ('deck32', 'deck52', 'coin', 'd6'))} Write deck32, deck52, "
        "coin, a die such as d6, or attributes such as { colour = { red = 9, blue = 6 } }."
    )


def from_rows(rows: Data, weight: str | None) -> Urn:
    """The urn with an item for each row. `weight` names a column of counts or probabilities."""
    weights = [Fraction(1)] * len(rows) if weight is None else rows.weights(weight)
    rows = rows.without([] if weight is None else [weight])
    if not rows.columns:
        raise InputError("no column is left to describe the items. Add one, or ignore fewer.")
    merged: dict[tuple[str | None, ...], Fraction] = {}
    for index, (row, amount) in enumerate(zip(rows.rows(), weights, strict=True)):
        if None in row:
            place = rows.place(index, list(rows.columns)[row.index(None)])
            raise InputError("an item that can be drawn needs every attribute. Fill the cell.", place)
        merged[row] = merged.get(row, 0) + amount
    _check_weights("the rows", list(merged.values()))
    variables = tuple(
        Variable(column.name, column.labels, column.synonyms) for column in rows.columns.values()
    )
    items = tuple(dict(zip(rows.columns, map(str, row), strict=True)) for row, w in merged.items() if w)
    whole, is_counted = whole_weights([weight for weight in merged.values() if weight])
    return Urn("items", variables, items, tuple(whole), is_counted)


def _attribute(name: str, values: object) -> Mapping[str, Fraction | int]:
    weights: dict[str, Fraction | int] = {}
    if getattr(values, "name", None) in ("count", "proportion"):  # pandas' value_counts()
        values = dict(values.items())  # type: ignore[attr-defined]
    if isinstance(values, Mapping):
        weights = {
            text: settings.amount(f"{name} {text}", w) for text, w in settings.mapping(name, values).items()
        }
    elif isinstance(values, str):
        span = re.fullmatch(r"\s*(-?[0-9]{1,30})\s*\.\.\s*(-?[0-9]{1,30})\s*", values)
        if not span:
            raise InputError(
                f'{name} is {quoted(values)}. Write a list, a range such as "1..365", or weights.'
            )
        _limit(int(span[2]) - int(span[1]) + 1)
        weights = dict.fromkeys(map(str, range(int(span[1]), int(span[2]) + 1)), 1)
    else:
        for text in settings.texts(name, values):
            weights[text] = weights.get(text, 0) + 1
    _check_weights(name, list(weights.values()))
    return weights


def _check_weights(name: str, weights: Sequence[Fraction | int]) -> None:
    if not any(weights):
        raise InputError(f"{name} has nothing to draw. Give it at least one value.")
    if any(weight.denominator > 1 for weight in weights) and sum(weights) != 1:
        raise InputError(
            f"the probabilities of {name} add up to {sum(weights)}, not to 1. Correct them, or give counts."
        )


def whole_weights(weights: Sequence[Fraction | int]) -> tuple[list[int], bool]:
    """The weights over their common denominator, and whether they were counts."""
    scale = math.lcm(*(weight.denominator for weight in weights))
    return [int(weight * scale) for weight in weights], scale == 1


def _combined(kind: str, variables: list[Variable], given: Mapping[str, Mapping[str, Fraction | int]]) -> Urn:
    _limit(math.prod(len(variable.values or ()) for variable in variables))
    items: list[Item] = [{}]
    weights, is_counted = [1], True
    for variable in variables:
        name = variable.name
        own = given.get(name) or dict.fromkeys(variable.values or (), 1)
        values = [value for value, weight in own.items() if weight]
        whole, counts = whole_weights([own[value] for value in values])
        items = [{**item, name: value} for item in items for value in values]
        weights = [so_far * weight for so_far in weights for weight in whole]
        is_counted &= counts
    return Urn(kind, tuple(variables), tuple(items), tuple(weights), is_counted)


def _limit(count: int) -> None:
    if count > MOST_ITEMS:
        raise InputError(
            f"there are over {MOST_ITEMS:,} different items, which is the limit. Use fewer values."
        )
