"""Short names for a network's variables: B for Burglary, and b for either of its values."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Is, Not, Var
from exactprob.core.expr.nodes import Expr

_MOST_NAMES = 40  # the steps of a larger network are not printed


@dataclass(frozen=True, eq=False)
class Abbreviated(Variable):
    """A variable that is printed as its `letter`."""

    letter: str = ""

    @staticmethod
    def of(variable: Variable, letter: str) -> Abbreviated:
        return Abbreviated(
            variable.name,
            variable.values,
            variable.synonyms,
            variable.ranks,
            variable.is_event,
            letter=letter,
        )


def initials(names: Collection[str]) -> dict[str, str]:
    """The shortest start of each name that no other has. P is left for probabilities."""
    if len(names) > _MOST_NAMES:
        return {name: name for name in names}

    def shortest(name: str) -> str:
        others = [other.casefold() for other in (*names, "P") if other != name]
        starts = (name[:length] for length in range(1, len(name)))
        start = next((s for s in starts if not any(other.startswith(s.casefold()) for other in others)), None)
        return start[0].upper() + start[1:] if start else name

    return {name: shortest(name) for name in names}


def by_letter(node: Expr) -> Expr | None:
    """The printed form of an abbreviated variable, or of an event about one."""
    match node:
        case Var(domain=Abbreviated() as domain):
            return Var.of(Variable(domain.letter, domain.values, is_event=domain.is_event))
        case Is(var, value, bare) if isinstance(short := by_letter(var), Var):
            return Is(short, value, bare)
        case Not(Is() as event) if short := by_letter(event):
            return Not(short)
    return None
