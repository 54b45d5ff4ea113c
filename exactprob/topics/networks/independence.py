"""Derives independent(…) in a network: by d-separation where the graph decides, else by the numbers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from itertools import product as every_choice

from exactprob.core.derivation.blocks import Block, Chain, Figure, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.values import same
from exactprob.core.expr.events import Prob, both, is_event, prob
from exactprob.core.expr.nodes import Ask, Expr, product, relation
from exactprob.core.phrase import say
from exactprob.topics.networks import separation, tables
from exactprob.topics.networks.net import Net, names_in
from exactprob.topics.networks.separation import verdict
from exactprob.topics.networks.terms import Blocks, IsOpen, Path, Separated
from exactprob.topics.networks.world import NetWorld
from exactprob.topics.shared import independence
from exactprob.topics.shared.random_variables import value_events
from exactprob.topics.shared.topic import Topic

_PATHS_LISTED = 4
_CASES_TRIED = 16


class ByTheGraph:
    """The argument for one query."""

    def __init__(self, topic: Topic, world: NetWorld, net: Net, query: Ask) -> None:
        self._topic, self._world, self._net, self._query = topic, world, net, query
        self._known = tuple(separation.known_by(query.given) or ())

    def derivation(self) -> Derivation:
        parts, given = self._query.args, self._query.given
        if len(parts) < 2 or not separation.is_about_the_graph(parts, given):
            return independence.derive(self._topic, self._query)
        stated = both(*filter(is_event, given))
        if not self._world.is_possible(stated):
            return self._topic.impossible(stated)
        path = separation.connection(self._net, parts, self._known)
        found = self._connected(path) if path else self._separated()
        return replace(found, blocks=(*tables.graph(self._net, self._net.nodes), *found.blocks))

    def _connected(self, path: Path) -> Derivation:
        found = self._dependence() or independence.derive(self._topic, self._query)
        state = verdict(IsOpen(path, self._known), "networks.is_open", "networks.is_blocked")
        note = Note(say("networks.open_path", path=separation.drawn(self._net, path), state=state))
        numbers = (block for block in dict.fromkeys(found.blocks) if not isinstance(block, Figure))
        return replace(found, blocks=(note, *numbers))

    def _separated(self) -> Derivation:
        statement = Separated.of(map(names_in, self._query.args), self._known)
        paths = verdict(statement, "networks.not_any_path", "networks.some_path")
        closing = Note(independence.conclusion("networks.separated", self._query, True, paths=paths))
        return Derivation((*self._blocked_paths(), closing, self._example()), self._world, True)

    def _dependence(self) -> Derivation | None:
        """Show that learning one part changes the probability of the other, if one of the first cases does."""
        query, world = self._query, self._world
        if len(query.args) != 2:
            return None
        order = list(self._net.nodes)
        parts = sorted(query.args, key=lambda part: max(map(order.index, names_in(part))))
        cases = every_choice(*map(self._events, (*query.given, *parts)))
        for *given, learnt, event in islice(cases, _CASES_TRIED):
            before, after = prob(event, *given), prob(event, learnt, *given)
            if world.is_possible(both(learnt, *given)) and not same(world.value(before), world.value(after)):
                difference = relation(after, "≠", before)
                closing = independence.conclusion("common.dependent", query, False, difference=difference)
                return Derivation((*self._worked(before), *self._worked(after), Note(closing)), world, False)
        return None

    def _worked(self, term: Prob) -> Iterator[Block]:
        *leading, last = self._topic.probability(term).as_working()
        # What an earlier question has shown on the way is not even recalled.
        yield from (
            replace(block, recalled=False) if isinstance(block, Chain) else block for block in leading
        )
        yield last

    def _blocked_paths(self) -> Iterator[Block]:
        net = self._net
        paths = separation.all_paths(net, self._query.args, _PATHS_LISTED)
        if not paths:
            yield Note(say("networks.all_blocked" if paths is None else "networks.no_path"))
        for path in paths or ():
            name, arrows_meet = separation.blocker(net, path, self._known)
            statement = Blocks(name, arrows_meet, path, self._known)
            state = verdict(statement, "networks.is_blocked", "networks.is_open")
            id = "networks.blocked_by_collider" if arrows_meet else "networks.blocked_by_condition"
            yield Note(say(id, path=separation.drawn(net, path), state=state, name=net.vars[name]))

    def _example(self) -> Chain:
        """The numbers of one case, which bear the graph out."""
        given: list[Expr] = [part for part in self._query.given if is_event(part)]
        for part in self._query.given:
            if not is_event(part):
                given.append(next(e for e in self._events(part) if self._world.is_possible(both(*given, e))))
        events = [self._events(part)[0] for part in self._query.args]
        joint, factors = prob(both(*events), *given), [prob(event, *given) for event in events]
        chain = separation.by_the_graph(
            self._net, Chain(joint), product(factors), say("networks.d_separation")
        )
        chain = chain.then(product(map(self._result, factors)), say("networks.by_computer"))
        return chain.then(self._result(joint))

    def _events(self, part: Expr) -> list[Expr]:
        """An event itself, or that a variable takes each of its values."""
        return [part] if is_event(part) else value_events(self._topic, part)

    def _result(self, term: Prob) -> Expr:
        return self._net.carried(self._world.value(term))
