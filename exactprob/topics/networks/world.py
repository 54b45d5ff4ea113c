"""The network's probabilities, by variable elimination, for derivations and the marker."""

from __future__ import annotations

from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added
from exactprob.core.expr.boxes import Box, boxes
from exactprob.core.expr.nodes import Expr
from exactprob.topics.networks.elimination import Elimination
from exactprob.topics.networks.net import Net, fixed_by, names_in


class NetWorld(World):
    def __init__(self, net: Net) -> None:
        self.net = net
        self._known: dict[Expr, Value] = {}

    def probability(self, event: Expr) -> Value:
        if event not in self._known:
            self._known[event] = added(map(self._within, boxes(event)))
        return self._known[event]

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        try:
            return super().conditional(event, given)
        except ZeroDivisionError:
            # A table has a row even for parents' values that never occur together.
            (own, others), (case, more) = fixed_by(event), fixed_by(given)
            if len(own) == 1 and not others and not more:
                ((name, value),) = own.items()
                node = self.net.nodes[name]
                if set(case) == set(node.parents):
                    return node.row(case).chances[node.values.index(value)]
            raise

    def is_possible(self, event: Expr) -> bool:
        """Whether the event has a positive probability. Without zeros in the tables, any one case has."""
        may_have_zero = any(self.net.nodes[name].may_have_zero for name in self.net.ancestry(names_in(event)))
        is_one_case = not fixed_by(event)[1]
        return (is_one_case and not may_have_zero) or self.probability(event) != 0

    def _within(self, box: Box) -> Value:
        allowed = {names_in(key)[0]: values for key, values in box.items()}
        fixed = {name: str(*values) for name, values in allowed.items() if len(values) == 1}
        limited = {name: values for name, values in allowed.items() if name not in fixed}
        return Elimination(self.net, fixed, limited=limited).result.values()[0]
