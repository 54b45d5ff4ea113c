"""An event as a union of disjoint boxes, each allowing a set of values per variable."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import product

from exactprob.core import limits
from exactprob.core.errors import InputError
from exactprob.core.expr.events import Aggregate, Alias, And, In, Is, Not, Or, Var, variables_in
from exactprob.core.expr.nodes import Expr, spelled_out
from exactprob.core.expr.outcomes import holds
from exactprob.core.expr.walking import holds_a

# Keys are variables, or, when atoms are kept opaque, whole events with the values True and False.
Box = dict[Expr, frozenset[Hashable]]


def atoms(event: Expr) -> Iterator[Expr]:
    """The events that and, or and not are applied to."""
    if isinstance(event, And | Or):
        for part in spelled_out(event.parts):
            yield from atoms(part)
    elif isinstance(event, Not | Alias):
        yield from atoms(event.event)
    else:
        yield event


def values_of(key: Expr) -> tuple[Hashable, ...]:
    """Everything that a key of a box can be."""
    return key.domain.values if isinstance(key, Var) and key.domain.values else (True, False)


def key_of(atom: Expr) -> Expr:
    """The one listed variable that an atom speaks of, else the atom itself."""
    if isinstance(atom, Is | In) and atom.var.domain.values:
        return atom.var
    named = variables_in(atom)
    if len(named) == 1 and named[0].domain.values and not holds_a(atom, Aggregate):
        return named[0]
    return atom


def boxes(event: Expr, *, opaque: bool = False, truth: bool = True) -> list[Box]:
    """Disjoint boxes where the event has that truth. An atom on several variables is listed case by
    case, or with `opaque` treated as a true-or-false variable of its own."""
    if isinstance(event, Alias | Not):
        return boxes(event.event, opaque=opaque, truth=truth != isinstance(event, Not))
    if not isinstance(event, And | Or):
        return _atom(event, opaque, truth)
    # An "and" goes on while its parts are true, an "or" while they are false.
    goes_on = isinstance(event, And)
    undecided: list[Box] = [{}]
    decided: list[Box] = []
    for part in spelled_out(event.parts):
        if truth != goes_on:
            decided += intersection(undecided, boxes(part, opaque=opaque, truth=not goes_on))
        undecided = intersection(undecided, boxes(part, opaque=opaque, truth=goes_on))
    return undecided if truth == goes_on else decided


def intersection(first: list[Box], second: list[Box]) -> list[Box]:
    _limit(len(first) * len(second))
    merged = (
        {**one, **{key: values & one.get(key, values) for key, values in other.items()}}
        for one, other in product(first, second)
    )
    return [box for box in merged if all(box.values())]


def _atom(atom: Expr, opaque: bool, truth: bool) -> list[Box]:
    key = key_of(atom)
    if isinstance(key, Var):
        if isinstance(atom, Is | In):
            named = frozenset((atom.value,) if isinstance(atom, Is) else atom.values)
            allowed = named if truth else frozenset(key.domain.values or ()) - named
        else:
            allowed = frozenset(v for v in key.domain.values or () if holds_for(atom, {key: v}) == truth)
        return [{key: allowed}] if allowed else []
    if opaque:
        return [{atom: frozenset((truth,))}]
    return [
        {var: frozenset((value,)) for var, value in case.items()}
        for case in cases(variables_in(atom))
        if holds_for(atom, case) == truth
    ]


def cases(variables: tuple[Var, ...]) -> list[dict[Var, str]]:
    """Every way to give the variables values."""
    count = 1
    for var in variables:
        if var.domain.values is None:
            raise InputError(f"{var.name} has no list of values. Ask about one value, as in {var.name} = ….")
        count *= len(var.domain.values)
    _limit(count)
    choices = product(*(var.domain.values or () for var in variables))
    return [dict(zip(variables, choice, strict=True)) for choice in choices]


def as_outcome(case: dict[Var, str]) -> list[dict[str, str]]:
    outcome: list[dict[str, str]] = [{} for _ in range(max((var.place for var in case), default=0) + 1)]
    for var, value in case.items():
        outcome[var.place][var.name] = value
    return outcome


def holds_for(event: Expr, case: dict[Var, str]) -> bool:
    return holds(event, as_outcome(case))


def _limit(count: int) -> None:
    if count > limits.EVENT_CASES:
        raise InputError(
            f"the event splits into over {limits.EVENT_CASES:,} cases, which is the limit. Ask about a simpler one."
        )
