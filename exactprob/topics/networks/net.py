"""A network's variables, parents and tables."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from exactprob.core.derivation.assumptions import Factorised
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.boxes import boxes
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import Is, Not, Var, conjuncts, variables_in
from exactprob.core.expr.nodes import Expr, Rounded, Sym
from exactprob.core.expr.scope import Scope
from exactprob.topics.networks import weights
from exactprob.topics.networks.letters import Abbreviated, initials

Case = Mapping[str, str]  # a value for each of some variables
DIGITS_CARRIED = 6  # of an intermediate result that is too long to print in full


@dataclass(frozen=True)
class Row:
    """One entry for each of the variable's values. `written` prints as the author gave it."""

    chances: tuple[Value, ...]
    written: tuple[Expr, ...]
    was_normalised: bool = False


class Node:
    """A variable with its table. `rows` are in the order of the parents' values, the last changing fastest.

    `chances` has all their entries in one list, and `formulas` those that are no fractions.
    """

    def __init__(
        self, variable: Variable, parents: tuple[str, ...], rows: Mapping[tuple[str, ...], Row]
    ) -> None:
        self.variable, self.parents, self.rows = variable, parents, rows
        self.values = variable.values or ()
        self.chances = [chance for row in rows.values() for chance in row.chances]
        self.formulas = [chance for chance in self.chances if not isinstance(chance, Fraction)]
        # A formula may be 0 in disguise, as 1 − (p + (1 − p)² + p (1 − p)) is.
        self.may_have_zero = bool(self.formulas) or not all(self.chances)
        self.was_normalised = any(row.was_normalised for row in rows.values())

    def row(self, case: Case) -> Row:
        return self.rows[tuple(case[parent] for parent in self.parents)]

    def written(self, case: Case) -> Expr:
        return self.row(case).written[self.values.index(case[self.variable.name])]


class Net:
    """A network. `nodes` has parents before their children, and is otherwise in the author's order.

    The variables of one that `is_brief` are printed by their `letters`.
    """

    def __init__(self, nodes: Mapping[str, Node], scope: Scope, is_brief: bool = False) -> None:
        self.nodes = {name: nodes[name] for name in _parents_first(nodes)}
        self.scope = scope
        self.children: dict[str, list[str]] = {name: [] for name in self.nodes}
        for name, node in self.nodes.items():
            for parent in node.parents:
                self.children[parent].append(name)
        self.sizes = {name: len(node.values) for name, node in self.nodes.items()}
        self.is_brief, self.letters = is_brief, initials(nodes)
        self._small = Counter(name.lower() for name in (*self.letters.values(), "pi"))
        self.vars = {
            name: Var.of(Abbreviated.of(node.variable, self.letters[name]) if is_brief else node.variable)
            for name, node in self.nodes.items()
        }
        self.has_formulas = any(node.formulas for node in nodes.values())
        self.valid_point = self._valid_point()
        self.weights = weights.scaled({name: node.chances for name, node in nodes.items()})
        self.strides = {
            name: strides_of((*node.parents, name), self.sizes)[0] for name, node in nodes.items()
        }

    def __reduce__(self) -> tuple[type[Net], tuple[Mapping[str, Node], Scope, bool]]:
        """Pickle only what it is built from, since sympy's polynomials cannot be pickled."""
        return Net, (self.nodes, self.scope, self.is_brief)

    @cached_property
    def numbers(self) -> NumberStyle:
        """The style of the entries as the author wrote them."""
        rows = (row for node in self.nodes.values() for row in node.rows.values() if not row.was_normalised)
        return NumberStyle.of({id(entry): entry for row in rows for entry in row.written}.values())

    def carried(self, value: Value) -> Expr:
        """A result on the way to an answer: exact if that is short, else with the same number of digits as all."""
        if isinstance(value, Fraction) and value.denominator >= 10**DIGITS_CARRIED:
            return Rounded(value, DIGITS_CARRIED)
        return self.numbers.carried(value, DIGITS_CARRIED)

    def _valid_point(self) -> Mapping[str, Fraction] | None:
        """Values of the symbols at which all entries are probabilities; None if none were found."""
        entries = [entry for node in self.nodes.values() for entry in node.formulas if has_symbols(entry)]
        if not entries:
            return {}
        from exactprob.topics.shared.valid_point import valid_point

        return valid_point(list(dict.fromkeys(entries)))

    def ancestry(self, names: Iterable[str], stop: Collection[str] = ()) -> list[str]:
        """The variables with all their ancestors. Nothing else bears on their joint distribution.
        The search goes neither to nor through the variables of `stop`."""
        found = set(names)
        for name in reversed(self.nodes):
            if name in found and name not in stop:
                found.update(self.nodes[name].parents)
        return [name for name in self.nodes if name in found and name not in stop]

    def size(self, names: Iterable[str]) -> int:
        return math.prod(self.sizes[name] for name in names)

    def cases(self, names: Sequence[str]) -> list[dict[str, str]]:
        choices = product(*(self.nodes[name].values for name in names))
        return [dict(zip(names, choice, strict=True)) for choice in choices]

    def event(self, name: str, value: str) -> Expr:
        """name = value, as the query reader would build it."""
        var = self.vars[name]
        return Not(Is(var, TRUE)) if var.domain.is_event and value != TRUE else self.scope.equals(var, value)

    def events(self, case: Case) -> tuple[Expr, ...]:
        return tuple(self.event(name, value) for name, value in case.items())

    def printed_name(self, name: str) -> str:
        return self.letters[name] if self.is_brief else name

    def running(self, name: str) -> Expr:
        """Any value of the variable: a for the event A, as in textbooks, so that it is not taken for A itself."""
        small, variable = self.letters[name].lower(), self.nodes[name].variable
        is_event = variable.is_event or variable.is_true_or_false
        is_free = is_event and small not in self.scope.names and self._small[small] == 1
        return Sym(small) if is_free else self.vars[name]

    def assumption(self, names: Iterable[str]) -> Factorised:
        families = ((name, self.nodes[name].parents) for name in self.ancestry(names))
        return Factorised(
            tuple((self.vars[n], tuple(self.vars[p] for p in parents)) for n, parents in families)
        )


def strides_of(names: Sequence[str], sizes: Mapping[str, int]) -> tuple[dict[str, int], int]:
    """How far apart each variable's values lie in a list of all cases, and that list's length."""
    length = stride = math.prod(map(sizes.__getitem__, names))
    strides = {}
    for name in names:
        strides[name] = stride = stride // sizes[name]
    return strides, length


def fixed_by(event: Expr | None) -> tuple[dict[str, str], list[Expr]]:
    """The variables that the event sets to one value, and its other parts."""
    fixed: dict[str, str] = {}
    others = []
    for part in conjuncts(event):
        allowed: list[object] = []
        if isinstance(part, Is):
            var, allowed = part.var, [part.value]
        elif len(named := variables_in(part)) == 1:
            var = named[0]
            allowed = [value for box in boxes(part) for value in box[var]]
        if len(allowed) != 1 or fixed.setdefault(var.name, str(allowed[0])) != allowed[0]:
            others.append(part)
    return fixed, others


def names_in(*nodes: Expr | None) -> list[str]:
    return [var.name for var in variables_in(*nodes)]


def _parents_first(nodes: Mapping[str, Node]) -> list[str]:
    placed: dict[str, None] = {}
    for start in nodes:
        path = [] if start in placed else [start]
        while path:
            parent = next((name for name in nodes[path[-1]].parents if name not in placed), None)
            if parent is None:
                placed[path.pop()] = None
            elif parent in path:
                cycle = " → ".join(reversed([*path[path.index(parent) :], parent]))
                raise InputError(f"the network has a cycle: {cycle}. Remove one of these conditions.")
            else:
                path.append(parent)
    return list(placed)
