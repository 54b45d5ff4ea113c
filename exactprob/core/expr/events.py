"""Variables, events and probabilities as printable nodes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import as_expr
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.nodes import Expr, Relation, Vector, relation, spelled_out
from exactprob.core.expr.walking import rewrite, walk


@dataclass(frozen=True)
class Var(Expr):
    """A variable, or with an `index` one of a sequence: the third draw, or the state at time 0."""

    name: str
    index: int | None
    domain: Variable = field(compare=False, repr=False)

    @staticmethod
    def of(variable: Variable, index: int | None = None) -> Var:
        return Var(variable.name, index, variable)

    @property
    def place(self) -> int:
        """Where it stands in an outcome, from 0."""
        return 0 if self.index is None else self.index - self.domain.first_index


@dataclass(frozen=True)
class Aggregate(Expr):
    """count(event), or sum, min, max, distinct or pattern of a term, over all values of the index."""

    name: str
    argument: Expr


@dataclass(frozen=True)
class Is(Expr):
    """var = value. `bare` allows the short notation to print the value alone."""

    var: Var
    value: str
    bare: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class In(Expr):
    var: Var
    values: tuple[str, ...]


@dataclass(frozen=True)
class Has(Expr):
    """A word of a document."""

    word: str


@dataclass(frozen=True)
class Not(Expr):
    event: Expr


@dataclass(frozen=True)
class And(Expr):
    parts: tuple[Expr, ...]


@dataclass(frozen=True)
class Or(Expr):
    parts: tuple[Expr, ...]


@dataclass(frozen=True)
class Alias(Expr):
    """An event that prints as its name."""

    name: str
    event: Expr


@dataclass(frozen=True)
class Whether(Expr):
    """An event as a variable with two values. H(Y | x ≤ 5?) averages over both, unlike H(Y | x ≤ 5)."""

    event: Expr


@dataclass(frozen=True)
class Prob(Expr):
    event: Expr
    given: Expr | None = None


@dataclass(frozen=True)
class Size(Expr):
    """|E|, the number of outcomes in an event."""

    event: Expr


EACH_INDEX = -1  # prints as i: whichever draw or time a sum or count is at
CERTAIN = And(())
OMEGA = Alias("Omega", CERTAIN)


def is_event(node: Expr) -> bool:
    """As opposed to a variable or another term."""
    return isinstance(node, Is | In | Has | Not | And | Or | Alias | Relation)


def as_variable(node: Expr) -> Expr:
    return Whether(node) if is_event(node) else node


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


def takes(term: Expr, taken: str | Value | Values) -> Expr:
    """The event that the term takes that value. A label is the value of a plain variable."""
    if isinstance(taken, str):
        assert isinstance(term, Var)
        return Is(term, taken)
    return relation(
        term, "=", Vector(tuple(map(as_expr, taken))) if isinstance(taken, tuple) else as_expr(taken)
    )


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


def at_index(node: Expr, index: int | None) -> Expr:
    """The same event or term about another draw or time, or with None about any."""
    return rewrite(node, lambda part: replace(part, index=index) if isinstance(part, Var) else None)


def sole_index(node: Expr) -> int | None:
    """The draw or time that the event or term is about, if it is about just one."""
    indices = {var.index for var in variables_in(node)}
    return indices.pop() if len(indices) == 1 else None
