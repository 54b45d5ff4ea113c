"""What is drawn from: items with attributes and weights."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from exactprob.core import settings
from exactprob.core.errors import InputError, quoted, suggestion
from exactprob.core.events import Variable
from exactprob.files.data import Data

MOST_ITEMS = 100_000
_SUITS = {"♣": ("clubs", "♧"), "♠": ("spades", "♤"), "♦": ("diamonds", "♢"), "♥": ("hearts", "♡")}
_FACES = ("J", "Q", "K", "A")

Item = dict[str, str]


@dataclass(frozen=True)
class Urn:
    """`kind` is cards, faces, sides or items, and chooses the words for it."""

    kind: str
    variables: tuple[Variable, ...]
    items: tuple[tuple[Item, Fraction], ...]

    @cached_property
    def total(self) -> Fraction:
        return sum((weight for _, weight in self.items), Fraction(0))

    @cached_property
    def is_counted(self) -> bool:
        """Whether the weights count things, rather than being probabilities."""
        return all(weight.denominator == 1 for _, weight in self.items)

    def name(self, item: Item) -> str:
        return ("" if self.kind == "cards" else " ").join(item.values())


def from_items(items: object) -> Urn:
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
    variables = tuple(Variable(column.name, column.labels) for column in rows.columns.values())
    items = tuple((dict(zip(rows.columns, map(str, row), strict=True)), w) for row, w in merged.items() if w)
    return Urn("items", variables, items)


def _attribute(name: str, values: object) -> dict[str, Fraction]:
    weights: dict[str, Fraction] = {}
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
        weights = dict.fromkeys(map(str, range(int(span[1]), int(span[2]) + 1)), Fraction(1))
    else:
        for text in settings.texts(name, values):
            weights[text] = weights.get(text, 0) + Fraction(1)
    _check_weights(name, list(weights.values()))
    return weights


def _check_weights(name: str, weights: list[Fraction]) -> None:
    if not any(weights):
        raise InputError(f"{name} has nothing to draw. Give it at least one value.")
    if any(weight.denominator > 1 for weight in weights) and sum(weights) != 1:
        raise InputError(
            f"the probabilities of {name} add up to {sum(weights)}, not to 1. Correct them, or give counts."
        )


def _combined(kind: str, variables: list[Variable], weights: Mapping[str, Mapping[str, Fraction]]) -> Urn:
    _limit(math.prod(len(variable.values or ()) for variable in variables))
    items = []
    for values in product(*(variable.values or () for variable in variables)):
        item = {variable.name: value for variable, value in zip(variables, values, strict=True)}
        items.append((item, math.prod((weights[name][item[name]] for name in weights), start=Fraction(1))))
    return Urn(kind, tuple(variables), tuple((item, weight) for item, weight in items if weight))


def _limit(count: int) -> None:
    if count > MOST_ITEMS:
        raise InputError(
            f"there are over {MOST_ITEMS:,} different items, which is the limit. Use fewer values."
        )
