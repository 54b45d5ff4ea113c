"""Confirms a network's probabilities, the factors of an elimination, and what is said about its graph."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.answers import Answer
from exactprob.core.derivation.laws import probabilities_in
from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added
from exactprob.core.expr.boxes import boxes
from exactprob.core.expr.events import Prob, Var, both, conjuncts, is_event, prob
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.outcomes import Taken
from exactprob.core.verification.checker import Checker
from exactprob.topics.networks.checking.graph import GraphChecker
from exactprob.topics.networks.checking.sparse import Allowed, Key, SparseTables
from exactprob.topics.networks.net import Net, names_in
from exactprob.topics.networks.terms import Blocks, FactorName, IsOpen, Separated


class NetChecker(Checker):
    """In a line that holds for all values, such as g₁(a) = Σ …, it takes each variable's first value."""

    def __init__(self, net: Net) -> None:
        self._net = net
        self._graph = GraphChecker({name: node.parents for name, node in net.nodes.items()})
        self._probabilities: dict[frozenset[Expr], Value] = {}
        self._factors: dict[Hashable, dict[Key, Value]] = {}

    def __reduce__(self) -> tuple[type[NetChecker], tuple[Net]]:
        """Pickle it without its caches, since sympy's polynomials cannot be pickled."""
        return NetChecker, (self._net,)

    def probability(self, event: Expr) -> Value:
        key = frozenset(conjuncts(event))
        if key not in self._probabilities:
            self._probabilities[key] = added(map(self._within, _allowed_by(event)))
        return self._probabilities[key]

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        entry = self._table_entry(event, given)
        return super().conditional(event, given) if entry is None else entry

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        self._require_possible(given)
        return super().distribution(term, given)

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, FactorName):
            return self._factor(node)
        if isinstance(node, Prob):
            given = map(self._particular, conjuncts(node.given))
            node = prob(both(*map(self._particular, conjuncts(node.event))), *given)
        return super().leaf(node)

    def defines(self, name: Expr) -> bool:
        return isinstance(name, FactorName) or super().defines(name)

    def answer(self, query: Expr) -> Answer:
        if isinstance(query, Separated | IsOpen | Blocks):
            return self._graph.holds(query)
        if isinstance(query, Ask) and query.name == "independent":
            self._require_possible(both(*filter(is_event, query.given)))
            return self._follows_from_graph(query) or super().answer(query)
        for term in probabilities_in(query):
            self._require_possible(term.given)
        return super().answer(query)

    def symbol_values(self) -> Mapping[str, Fraction]:
        if self._net.valid_point is None:
            raise NotChecked("that probabilities in symbols lie between 0 and 1")
        return self._net.valid_point

    @cached_property
    def _tables(self) -> SparseTables:
        return SparseTables(self._net.nodes)

    @cached_property
    def _first_values(self) -> dict[Expr, Expr]:
        net = self._net
        return {net.running(name): net.event(name, node.values[0]) for name, node in net.nodes.items()}

    def _particular(self, part: Expr) -> Expr:
        """An event as it is, and in place of "any value" of a variable its first."""
        return part if is_event(part) else self._first_values.get(part, part)

    def _within(self, allowed: Allowed) -> Value:
        return self._tables.summed(self._graph.with_ancestors(allowed), allowed).get((), Fraction(0))

    def _require_possible(self, condition: Expr | None) -> None:
        if condition is not None and self.probability(condition) == 0:
            raise ZeroDivisionError

    def _table_entry(self, event: Expr, given: Expr | None) -> Value | None:
        """P(value | parents' values), which a table states even if those never occur together."""
        asked = names_in(event)
        if len(asked) != 1 or set(names_in(given)) != set((node := self._net.nodes[asked[0]]).parents):
            return None
        own, case = _one_case(event), _one_case(both(given))
        if own is None or case is None or len(case) < len(node.parents):
            return None
        return node.row(case).chances[node.values.index(own[asked[0]])]

    def _factor(self, name: FactorName) -> Value:
        case = _one_case(both(*map(self._particular, name.args)))
        if case is None:
            raise NoValue(name)
        key = (name.tables, name.fixed, *case)
        if key not in self._factors:
            allowed = {variable: (value,) for variable, value in name.fixed}
            self._factors[key] = self._tables.summed(name.tables, allowed, list(case))
        return self._factors[key].get(tuple(case.values()), Fraction(0))

    def _follows_from_graph(self, query: Ask) -> bool:
        """Whether the conditions give whole values, and the graph then separates the parts."""
        events = _one_case(both(*filter(is_event, query.given)))
        terms = [part for part in query.given if not is_event(part)]
        if events is None or not all(isinstance(term, Var) for term in terms):
            return False
        return self._graph.holds(Separated.of(map(names_in, query.args), (*events, *names_in(*terms))))


def _allowed_by(event: Expr) -> list[Allowed]:
    return [{names_in(key)[0]: values for key, values in box.items()} for box in boxes(event)]


def _one_case(event: Expr) -> dict[str, str] | None:
    """The value of each variable, if the event allows just one."""
    found = _allowed_by(event)
    if len(found) != 1 or any(len(values) != 1 for values in found[0].values()):
        return None
    return {name: str(*values) for name, values in found[0].items()}
