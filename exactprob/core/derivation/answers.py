"""The kinds of answer that a question can have."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias, TypeGuard

from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.exact.numbers import Value, Values, as_number
from exactprob.core.exact.values import exact_text, has_symbols, is_symbolic, same
from exactprob.core.expr.events import Aggregate, Var
from exactprob.core.expr.nodes import Expr, Sym
from exactprob.core.expr.outcomes import Taken
from exactprob.core.phrase import Phrase, Prose


@dataclass(frozen=True)
class Labels:
    """Every tied winner, out of the `choices`."""

    winners: tuple[str, ...]
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Items:
    """A set of labels, row numbers or groups, or, when `ordered`, a vector of values or a sequence of labels.

    `ties` are further sequences that are just as right.
    """

    items: tuple[str | Value, ...]
    ordered: bool = False
    ties: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Matrix:
    """A distribution or a matrix, the header first. Cells are labels or values."""

    rows: tuple[tuple[str | Value, ...], ...]


@dataclass(frozen=True)
class Law:
    """left `sign` right: where a derivation in symbols ends."""

    left: Expr
    right: Expr
    sign: str = "="


@dataclass(frozen=True)
class Equation(Law):
    """A line or curve: the points where `left`, a polynomial in the `unknowns`, equals `right`.

    Any multiple of it is the same answer. So is one whose `left` is changed by a constant within `leeway`.
    """

    unknowns: tuple[Sym, ...] = ()
    leeway: tuple[Fraction, Fraction] = (Fraction(0), Fraction(0))


@dataclass(frozen=True)
class Undefined:
    """No single value, for this `reason`. `bounds` are the least and the greatest that it could be."""

    reason: Phrase
    bounds: tuple[Value, Value] | None = None
    is_infinite: bool = field(default=False, kw_only=True)  # so that "∞" is a right answer too
    diverges: bool = field(default=False, kw_only=True)  # perhaps in both directions


# Prose is the author's model answer to a question that has no query.
Answer: TypeAlias = Value | bool | Labels | Items | Matrix | Law | Piecewise | Undefined | Prose
# What a student may state: a number, a vector, or the members of a set.
Stated: TypeAlias = Value | Values | tuple[str, ...]


def is_number(answer: object) -> TypeGuard[Value]:
    """Whether the answer is a fraction, a closed form or a formula."""
    return isinstance(answer, Fraction) or is_symbolic(answer)


def as_answer(value: Value | Values) -> Value | Items:
    """A computed value as an answer: a vector as its items, a formula in its tidiest form."""
    if isinstance(value, tuple):
        return Items(value, ordered=True)
    if has_symbols(value):
        from exactprob.core.exact import symbolic

        return symbolic.tidied(value)
    return value


def same_answer(one: Answer, other: Answer) -> bool:
    """Whether two answers say the same. The order of a set or of tied winners is free, and so is a reason."""
    match one, other:
        case Labels(), Labels():
            return sorted(one.winners) == sorted(other.winners)
        case Items(ordered=False), Items(ordered=False):
            return sorted(map(cell_text, one.items)) == sorted(map(cell_text, other.items))
        case Items(ordered=True), Items(ordered=True):
            return _same_cells(one.items, other.items)
        case Matrix(), Matrix():
            return len(one.rows) == len(other.rows) and all(map(_same_cells, one.rows, other.rows))
        case Undefined(), Undefined():
            return _same_cells(one.bounds or (), other.bounds or ())
    if is_number(one) and is_number(other):
        return same(one, other)
    return type(one) is type(other) and one == other


def _same_cells(one: tuple[str | Value, ...], other: tuple[str | Value, ...]) -> bool:
    return len(one) == len(other) and all(
        left == right if isinstance(left, str) or isinstance(right, str) else same(left, right)
        for left, right in zip(one, other, strict=True)
    )


def cell_text(cell: str | Value) -> str:
    return cell if isinstance(cell, str) else exact_text(cell)


def group_name(members: Iterable[str]) -> str:
    """How a set of sets names one of its members: {2, 3}."""
    return f"{{{', '.join(members)}}}"


def value_name(term: Expr, taken: Taken) -> str:
    """How a distribution's answer names a value of its term: red, 7/2, (3, 2), or K for a highest card."""
    if isinstance(taken, tuple):
        return f"({', '.join(map(exact_text, taken))})"
    return rank_name(term, taken) or cell_text(taken)


def rank_name(term: Expr, taken: Taken) -> str | None:
    """The word for a value of min or max over an ordered variable, if it has one."""
    if isinstance(term, Aggregate) and term.name in ("min", "max") and isinstance(term.argument, Var):
        ranks = term.argument.domain.ranks.items()
        return next((text for text, rank in ranks if rank == taken and as_number(text) is None), None)
    return None
