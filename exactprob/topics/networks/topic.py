"""The topic of [network]: its statement, its probabilities and its queries."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob, Var, both, prob
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.phrase import Phrase, say
from exactprob.topics.networks import joints, tables
from exactprob.topics.networks.checking.checker import NetChecker
from exactprob.topics.networks.independence import ByTheGraph
from exactprob.topics.networks.net import DIGITS_CARRIED, Net, fixed_by, names_in
from exactprob.topics.networks.reduction import Reduction, remembered
from exactprob.topics.networks.world import NetWorld
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.probability_queries import DISTRIBUTION, EXPECTATION, INDEPENDENT, VARIANCE
from exactprob.topics.shared.query import by_name
from exactprob.topics.shared.topic import Topic

_VALUES_WORKED = 4


class Networks(Topic):
    world: NetWorld

    def __init__(self, net: Net) -> None:
        self.net, self.world, self.numbers = net, NetWorld(net), net.numbers
        self.scope = replace(net.scope, queries=_QUERIES)

    @cached_property
    def checker(self) -> NetChecker:
        return NetChecker(self.net)

    def statement(self) -> tuple[Block, ...]:
        net = self.net
        return (*tables.graph(net, net.nodes), *tables.tables(net), *tables.normalised(net, net.nodes))

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        reduction = Reduction(self.net, self.blackboard())
        try:
            chain = reduction.probability(query)
            derivation = reduction.board.answered(remembered(chain))
        except ZeroDivisionError:
            return self.impossible(both(query.given))
        # A normalisation has found the condition possible. Anything shorter may not have looked at all of it.
        parts = reduction.board.results
        is_divided = parts and all(isinstance(term, Prob) and term.given is None for term in parts)
        is_weighed = is_divided and set(names_in(query.given)) <= reduction.named
        if query.given is not None and not is_weighed and not self.world.is_possible(query.given):
            return self.impossible(query.given)
        return replace(derivation, blocks=(*self._opening(reduction, query), *derivation.blocks))

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        return [self.numbers.carried(chance, DIGITS_CARRIED) for chance in chances]

    def independent(self, query: Ask, method: str | None = None) -> Derivation:
        return ByTheGraph(self, self.world, query).derivation()

    def random_variable(self, query: Ask, method: str | None = None) -> Derivation:
        """A distribution, mean or variance, after the working for its probabilities."""
        found = random_variables.derive(self, query)
        if isinstance(found.result, Undefined):
            return found
        reduction = Reduction(self.net, self.blackboard())
        source = Note(self._work_out_values(reduction, query))
        blocks = (*self._opening(reduction, query), *reduction.board.blocks, source, *found.blocks)
        return replace(found, blocks=blocks)

    def _work_out_values(self, reduction: Reduction, query: Ask) -> Phrase:
        """Work out the probability of each value where that helps, and say how they give the distribution."""
        (term,), (known, partly) = query.args, fixed_by(both(*query.given))
        if not isinstance(term, Var) or partly or term.name in known:
            return say("networks.computed")
        if set(self.net.nodes[term.name].parents) == set(known):
            return say("networks.a_row")
        rows = [prob(event, *query.given) for event in random_variables.value_events(self, term)]
        if known and len(rows) <= _VALUES_WORKED and all(map(reduction.is_downstream, rows)):
            for row in rows:
                reduction.work_out(row)
            return say("networks.collected")
        reduction.each_value(term.name, known)
        return say("networks.divided" if known else "networks.collected")

    def _opening(self, reduction: Reduction, query: Expr) -> list[Block]:
        """What comes before the sums: the factorisation, and the variables that drop out."""
        net = self.net
        blocks = tables.normalised(net, net.ancestry(names_in(query)))
        if reduction.named:
            blocks += (*tables.factorisation(net), *joints.left_out(net, reduction.named))
        return blocks


_QUERIES = by_name(
    INDEPENDENT.derived_by(Networks.independent),
    *(query.derived_by(Networks.random_variable) for query in (DISTRIBUTION, EXPECTATION, VARIANCE)),
)
