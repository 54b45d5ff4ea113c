"""Variables, events and probabilities as printable nodes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import InputError, listed, quoted, suggestion
from exactprob.core.expr import Expr, Relation, spelled_out, walk
from exactprob.core.numbers import as_number
from exactprob.core.record import entity, record

TRUE, FALSE = "true", "false"
_YES_NO = (("yes", "no"), (TRUE, FALSE), ("1", "0"), ("ja", "nein"))


@entity
class Variable:
    """A name and the labels it can take; `values` is None when any number or text will do."""

    name: str
    values: tuple[str, ...] | None
    synonyms: Mapping[str, str] = field(default_factory=dict)
    ranks: Mapping[str, int] = field(default_factory=dict)
    is_event: bool = False

    @staticmethod
    def event(name: str) -> Variable:
        """A name that is true or false, and prints as A or ¬A."""
        return Variable(name, (TRUE, FALSE), is_event=True)

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {**self.synonyms, **{value: value for value in self.values or ()}}

    @cached_property
    def is_numeric(self) -> bool:
        return all(as_number(value) is not None for value in self.values or ())

    @cached_property
    def true_value(self) -> str | None:
        """The value that the name alone stands for, if this is a yes/no variable."""
        if not self.values or len(self.values) > 2:
            return None
        folded = {value.casefold(): value for value in self.values}
        return next((folded.get(pair[0]) for pair in _YES_NO if set(folded) <= set(pair)), None)

    def value(self, text: str) -> str:
        """The label that `text` spells."""
        if self.values is None:
            return text
        if text not in self.spellings:
            raise InputError(
                f"{self.name} has no value {quoted(text)}.{suggestion(text, self.spellings)} "
                f"It has {listed(self.values)}."
            )
        return self.spellings[text]

    def number(self, value: str) -> Fraction:
        if value in self._numbers:
            return self._numbers[value]
        number = Fraction(self.ranks[value]) if value in self.ranks else as_number(value)
        if number is None:
            raise InputError(
                f"{self.name} has the value {quoted(value)}, which is not a number. Use = or in."
            )
        return self._numbers.setdefault(value, number)

    @cached_property
    def _numbers(self) -> dict[str, Fraction]:
        return {}


@record
class Var(Expr):
    """A variable, at draw `index` (from 1) when there are several."""

    name: str
    index: int | None
    domain: Variable = field(compare=False, repr=False)

    @staticmethod
    def of(variable: Variable, index: int | None = None) -> Var:
        return Var(variable.name, index, variable)


@record
class Aggregate(Expr):
    """count(event), or sum, min, max, distinct or pattern of a term, over all draws."""

    name: str
    argument: Expr


@record
class Is(Expr):
    """var = value. `bare` allows the short notation to print the value alone."""

    var: Var
    value: str
    bare: bool = field(default=False, compare=False)


@record
class In(Expr):
    var: Var
    values: tuple[str, ...]


@record
class Has(Expr):
    """A word of a document."""

    word: str


@record
class Not(Expr):
    event: Expr


@record
class And(Expr):
    parts: tuple[Expr, ...]


@record
class Or(Expr):
    parts: tuple[Expr, ...]


@record
class Alias(Expr):
    """An event that prints as its name."""

    name: str
    event: Expr


@record
class Prob(Expr):
    event: Expr
    given: Expr | None = None


@record
class Size(Expr):
    """|E|, the number of outcomes in an event."""

    event: Expr


CERTAIN = And(())
OMEGA = Alias("Omega", CERTAIN)


def is_event(node: Expr) -> bool:
    """As opposed to a variable or another term."""
    return isinstance(node, Is | In | Has | Not | And | Or | Alias | Relation)


def both(*events: Expr | None) -> Expr:
    """The conjunction, flattened and without repeats. None stands for no condition."""
    flat = (part for e in events if e is not None for part in (e.parts if isinstance(e, And) else (e,)))
    parts = tuple(dict.fromkeys(flat))
    return parts[0] if len(parts) == 1 else And(parts)


def either(events: Iterable[Expr]) -> Expr:
    parts = tuple(events)
    return parts[0] if len(parts) == 1 else Or(parts)


def negated(event: Expr) -> Expr:
    return event.event if isinstance(event, Not) else Not(event)


def prob(event: Expr, *given: Expr | None) -> Prob:
    condition = both(*given)
    return Prob(event, None if condition == CERTAIN else condition)


def unnamed(event: Expr) -> Expr:
    while isinstance(event, Alias):
        event = event.event
    return event


def conjuncts(event: Expr | None) -> tuple[Expr, ...]:
    """The parts that must all hold, looking through names and brackets."""
    if event is None:
        return ()
    inner = unnamed(event)
    if isinstance(inner, And):
        return tuple(part for member in spelled_out(inner.parts) for part in conjuncts(member))
    return (inner,)


def variables_in(*nodes: Expr | None) -> tuple[Var, ...]:
    """The variables named, in order of appearance."""
    found = (
        part
        for node in nodes
        if node is not None
        for part in walk(node, stop=(Var,))
        if isinstance(part, Var)
    )
    return tuple(dict.fromkeys(found))
