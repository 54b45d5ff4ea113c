"""What a step may assume, beyond the laws that hold for every distribution."""

from __future__ import annotations

from dataclasses import dataclass

from exactprob.core.expr.events import Var
from exactprob.core.expr.nodes import Expr


@dataclass(frozen=True)
class Independent:
    """The variables of each part are independent of those of the other parts.

    `given` holds events (it is assumed where they occur) and variables (for each of their values).
    """

    parts: tuple[Expr, ...]
    given: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Factorised:
    """Each variable depends on its parents alone. Parents are listed before their children."""

    parents: tuple[tuple[Var, tuple[Var, ...]], ...]


Assumption = Independent | Factorised
