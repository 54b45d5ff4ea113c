"""The topic of [network]: its statement, its probabilities and its queries."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar, cast

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob, Var, both, prob
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import Phrase, say
from exactprob.topics.networks import joints, tables
from exactprob.topics.networks.checking.checker import NetChecker
from exactprob.topics.networks.letters import by_letter
from exactprob.topics.networks.net import Net, fixed_by, names_in
from exactprob.topics.networks.reduction import Reduction, remembered
from exactprob.topics.networks.world import NetWorld
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.probability_queries import DISTRIBUTION, EXPECTATION, INDEPENDENT, VARIANCE
from exactprob.topics.shared.query import by_name
from exactprob.topics.shared.topic import Topic

_VALUES_WORKED = 4
Asked = TypeVar("Asked", Prob, Ask)


class Networks(Topic):
    world: NetWorld
    methods = ("elimination",)

    def __init__(self, net: Net) -> None:
        self.net, self.world, self.numbers = net, NetWorld(net), net.numbers
        self.scope = replace(net.scope, queries=_QUERIES, printed_as=by_letter)

    @cached_property
    def checker(self) -> NetChecker:
        return NetChecker(self.net)

    def statement(self) -> tuple[Block, ...]:
        net = self.net
        return (*tables.graph(net, net.nodes), *tables.tables(net), *tables.normalised(net, net.nodes))

    @cached_property
    def _working_net(self) -> Net:
        """The network as solutions print it: by short names, if they are needed and mean nothing else."""
        net = self.net
        is_free = all(
            letter == name or letter not in self.scope.names for name, letter in net.letters.items()
        )
        is_free = is_free and set(net.letters.values()).isdisjoint(self.scope.symbols)
        return Net(net.nodes, net.scope, is_brief=True) if is_free and tables.is_long_winded(net) else net

    def _in_letters(self, query: Asked) -> Asked:
        known = self._working_net.vars
        return cast(
            Asked, rewrite(query, lambda node: known.get(node.name) if isinstance(node, Var) else None)
        )

    def _with_letters(self, derivation: Derivation) -> Derivation:
        return replace(derivation, blocks=(*tables.letters(self._working_net), *derivation.blocks))

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        return self._with_letters(self._probability(self._in_letters(query), method))

    def _probability(self, query: Prob, method: str | None) -> Derivation:
        reduction = Reduction(self._working_net, self.blackboard(), method == "elimination")
        try:
            chain = reduction.probability(query)
            derivation = reduction.board.answered(remembered(chain))
        except ZeroDivisionError:
            return self.impossible(both(query.given))
        reduction.require_method()
        # A normalisation has found the condition possible. Anything shorter may not have looked at all of it.
        parts = reduction.board.results
        is_divided = parts and all(isinstance(term, Prob) and term.given is None for term in parts)
        is_weighed = is_divided and set(names_in(query.given)) <= reduction.named
        if query.given is not None and not is_weighed and not self.world.is_possible(query.given):
            return self.impossible(query.given)
        return replace(derivation, blocks=(*self._opening(reduction, query), *derivation.blocks))

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        return list(map(self.net.carried, chances))

    def independent(self, query: Ask, method: str | None = None) -> Derivation:
        from exactprob.topics.networks.independence import ByTheGraph

        if method is not None:
            raise InputError("independence has no method. Leave the key out.")
        argument = ByTheGraph(self, self.world, self._working_net, self._in_letters(query))
        return self._with_letters(argument.derivation())

    def random_variable(self, query: Ask, method: str | None = None) -> Derivation:
        """A distribution, mean or variance, after the working for its probabilities."""
        return self._with_letters(self._random_variable(self._in_letters(query), method))

    def _random_variable(self, query: Ask, method: str | None) -> Derivation:
        found = random_variables.derive(self, query)
        if isinstance(found.result, Undefined):
            return found
        reduction = Reduction(self._working_net, self.blackboard(), method == "elimination")
        source = Note(self._work_out_values(reduction, query))
        reduction.require_method()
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
        if known:
            reduction.divided(term.name, known)
        else:
            reduction.each_value(term.name, known)
        return say("networks.divided" if known and len(rows) > _VALUES_WORKED else "networks.collected")

    def _opening(self, reduction: Reduction, query: Expr) -> list[Block]:
        """What comes before the sums: the factorisation, and the variables that drop out."""
        net = self._working_net
        blocks = tables.normalised(net, net.ancestry(names_in(query)))
        if reduction.named:
            blocks += (*tables.factorisation(net), *joints.left_out(net, reduction.named))
        return blocks


_QUERIES = by_name(
    INDEPENDENT.derived_by(Networks.independent),
    *(query.derived_by(Networks.random_variable) for query in (DISTRIBUTION, EXPECTATION, VARIANCE)),
)
