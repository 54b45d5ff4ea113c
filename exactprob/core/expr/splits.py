"""The query for the best split of a decision tree's node."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from exactprob.core.errors import InputError
from exactprob.core.expr.events import Is, Var, as_variable, both, conjuncts, is_event, variables_in
from exactprob.core.expr.grammar import Word
from exactprob.core.expr.nodes import Ask, Expr

if TYPE_CHECKING:
    from exactprob.core.expr.reader import Reader

_MOST_CATEGORIES = 4  # a column with more different numbers holds measurements


@dataclass(frozen=True)
class BestSplit(Ask):
    """Its arguments are the class and then each candidate, also where the author has listed none."""

    by_gini: bool = False

    @property
    def candidates(self) -> tuple[Expr, ...]:
        return self.args[1:]

    def worth(self, split: Expr) -> Expr:
        """What the best split has most of."""
        target = self.args[0]
        if self.by_gini:
            return Ask("gini", (target,), self.given) - Ask(
                "gini", (target,), (as_variable(split), *self.given)
            )
        return Ask("information_gain", (target, split), self.given)


def is_cut_in_two(candidate: Expr) -> bool:
    """Whether a candidate is split at a threshold, rather than into one branch for each value."""
    if not isinstance(candidate, Var):
        return False
    return candidate.domain.is_numeric and len(candidate.domain.values or ()) > _MOST_CATEGORIES


def read_best_split(reader: Reader, raw: Ask) -> BestSplit:
    """best_split(Y), best_split(Y, A, B) with its candidates, or either with a last argument `gini`."""
    scope, last = reader.scope, raw.args[-1] if raw.args else None
    by_gini = isinstance(last, Word) and last.text == "gini" and last.text not in scope.names
    terms = tuple(dict.fromkeys(map(reader.random, raw.args[:-1] if by_gini else raw.args)))
    given = tuple(map(reader.random, raw.given))
    if not terms:
        raise InputError("best_split needs the variable that is to be predicted. Write best_split(Y).")
    if not all(map(is_event, given)):
        raise InputError(
            "a node is reached by values, and behind the bar stands a variable. Write best_split(Y | X = a)."
        )
    if len(terms) == 1:
        if scope.index and scope.index.count != 1:
            raise InputError("best_split needs its candidates here. Write best_split(Y, A, B).")
        fixed = (part for part in conjuncts(both(*given)) if isinstance(part, Is))
        used = {var.name for var in variables_in(terms[0], *fixed)}
        others = (each for each in scope.variables.values() if each.name not in used and not each.names_rows)
        terms += tuple(map(Var.of, others))
    return BestSplit(raw.name, terms, given, by_gini=by_gini)
