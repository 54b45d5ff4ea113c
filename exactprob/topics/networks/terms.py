"""The network's own terms. A derivation says what it prints in these, and the checker gives them values."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from exactprob.core.expr.nodes import Ask, Expr

Path = tuple[str, ...]


@dataclass(frozen=True)
class FactorName(Ask):
    """g₁(a, b): the product of the `tables` at the `fixed` values, summed over all but the arguments."""

    tables: tuple[str, ...] = ()
    fixed: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Separated(Expr):
    """No path is open between any two of the groups of variables, once the `known` ones are given."""

    groups: tuple[tuple[str, ...], ...]
    known: tuple[str, ...]

    @staticmethod
    def of(groups: Iterable[Iterable[str]], known: Iterable[str]) -> Separated:
        return Separated(tuple(map(tuple, groups)), tuple(known))


@dataclass(frozen=True)
class IsOpen(Expr):
    """The graph has this path, and none of its variables blocks it."""

    path: Path
    known: tuple[str, ...]


@dataclass(frozen=True)
class Blocks(Expr):
    """The variable `name` blocks the path: as one in which the arrows meet, or else as one that is given."""

    name: str
    arrows_meet: bool
    path: Path
    known: tuple[str, ...]
