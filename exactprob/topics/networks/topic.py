"""The queries of [network]."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from itertools import product as every_choice

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Chain, Figure, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, Var, both, is_event, prob
from exactprob.core.expr.nodes import Ask, Expr, Num, product, relation
from exactprob.core.phrase import say
from exactprob.topics.networks import joints, separation, tables
from exactprob.topics.networks.net import Net, fixed_by, names_in
from exactprob.topics.networks.queries import Impossible, Working, remembered
from exactprob.topics.networks.world import NetWorld
from exactprob.topics.shared import independence, random_variables
from exactprob.topics.shared.topic import Topic

_PATHS_LISTED = 4
_VALUES_WORKED = 4
_CASES_TRIED = 16


class Networks(Topic):
    def __init__(self, net: Net) -> None:
        self.net, self.scope, self.world = net, net.scope, NetWorld(net)
        self.numbers = NumberStyle(isinstance(net.shown(Fraction(1, 2)), Num))

    def statement(self) -> tuple[Block, ...]:
        net = self.net
        return (*tables.graph(net, net.nodes), *tables.tables(net), *tables.normalised(net, net.nodes))

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        working = Working(self.net)
        try:
            chain = working.probability(query)
        except Impossible:
            return self.impossible(both(query.given))
        # A normalisation has found the condition possible. Anything shorter may not have looked at all of it.
        is_divided = working.values and all(term.given is None for term in working.values)
        is_weighed = is_divided and set(names_in(query.given)) <= working.named
        if query.given is not None and not is_weighed and not self._is_possible(query.given):
            return self.impossible(query.given)
        value = evaluate(chain.last)
        if not isinstance(chain.last, Num) and isinstance(short := self.net.shown(value), Num):
            chain = chain.then(short)
        return Derivation((*self._lead_up(working, query), remembered(chain.answer())), self.world)

    def _is_possible(self, event: Expr) -> bool:
        has_zero = any(self.net.nodes[name].has_zero for name in self.net.ancestry(names_in(event)))
        return not (has_zero or fixed_by(event)[1]) or self.world.probability(event) != 0

    def _lead_up(self, working: Working, query: Expr) -> list[Block]:
        net = self.net
        blocks = tables.normalised(net, net.ancestry(names_in(query)))
        if working.named:
            blocks += (*tables.factorisation(net), *joints.left_out(net, working.named))
        return blocks + working.blocks

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        return [self.net.shown(chance) for chance in chances]

    def ask(self, query: Ask, method: str | None = None) -> Derivation | None:
        if query.name == "independent":
            return self._independent(query)
        found, (term,) = random_variables.derive(self, query), query.args
        if isinstance(found.result, Undefined):
            return found
        working, (known, partly) = Working(self.net), fixed_by(both(*query.given))
        source = "networks.computed"
        if isinstance(term, Var) and not partly and term.name not in known:
            rows = [prob(event, *query.given) for event in random_variables.value_events(self, term)]
            if set(self.net.nodes[term.name].parents) == set(known):
                source = "networks.a_row"
            elif known and len(rows) <= _VALUES_WORKED and all(map(working.is_downstream, rows)):
                for row in rows:
                    working.work_out(row)
                source = "networks.collected"
            else:
                working.each_value(term.name, known)
                source = "networks.divided" if known else "networks.collected"
        return replace(found, blocks=(*self._lead_up(working, query), Note(say(source)), *found.blocks))

    def _independent(self, query: Ask) -> Derivation | None:
        net, parts = self.net, query.args
        if len(parts) < 2 or not separation.is_about_the_graph(parts, query.given):
            return None
        stated = both(*filter(is_event, query.given))
        if not self._is_possible(stated):
            return self.impossible(stated)
        known = separation.known_by(query.given) or []
        figure = tables.graph(net, net.nodes)
        if path := separation.connection(net, parts, known):
            found = self._dependence(query) or independence.derive(self, query)
            note = Note(say("networks.open_path", path=separation.drawn(net, path)))
            numbers = (block for block in dict.fromkeys(found.blocks) if not isinstance(block, Figure))
            return replace(found, blocks=(*figure, note, *numbers))
        closing = Note(independence.conclusion("networks.separated", query, True))
        return Derivation(
            (*figure, *self._blocked(parts, known), closing, *self._example(query)), self.world, True
        )

    def _dependence(self, query: Ask) -> Derivation | None:
        """Show that learning one part changes the probability of the other, if one of the first cases does."""
        if len(query.args) != 2:
            return None
        order = list(self.net.nodes)
        parts = sorted(query.args, key=lambda part: max(map(order.index, names_in(part))))
        choices = (
            [part] if is_event(part) else random_variables.value_events(self, part)
            for part in (*query.given, *parts)
        )
        for *given, learnt, event in islice(every_choice(*choices), _CASES_TRIED):
            before, after = prob(event, *given), prob(event, learnt, *given)
            if self._is_possible(both(learnt, *given)) and not same(*map(self.world.value, (before, after))):
                blocks: list[Block] = []
                for term in (before, after):
                    *leading, last = self.probability(term).as_working()
                    # What an earlier question has shown on the way to these two is not even recalled.
                    blocks += (replace(b, recalled=False) if isinstance(b, Chain) else b for b in leading)
                    blocks.append(last)
                difference = relation(after, "≠", before)
                closing = independence.conclusion("common.dependent", query, False, difference=difference)
                return Derivation((*blocks, Note(closing)), self.world, False)
        return None

    def _blocked(self, parts: Sequence[Expr], known: Sequence[str]) -> Iterator[Block]:
        paths = separation.all_paths(self.net, parts, _PATHS_LISTED)
        if not paths:
            yield Note(say("networks.all_blocked" if paths is None else "networks.no_path"))
        for path in paths or ():
            name, arrows_meet = separation.blocker(self.net, path, known)
            id = "networks.blocked_by_collider" if arrows_meet else "networks.blocked_by_condition"
            yield Note(say(id, path=separation.drawn(self.net, path), name=self.net.vars[name]))

    def _example(self, query: Ask) -> list[Block]:
        """The numbers of one case, which bear the graph out."""
        given: list[Expr] = [part for part in query.given if is_event(part)]
        for part in query.given:
            if not is_event(part):
                choices = random_variables.value_events(self, part)
                given.append(next(event for event in choices if self._is_possible(both(*given, event))))
        events = [
            part if is_event(part) else random_variables.value_events(self, part)[0] for part in query.args
        ]
        factors = [prob(event, *given) for event in events]
        chain = separation.by_the_graph(
            self.net, Chain(prob(both(*events), *given)), product(factors), say("networks.d_separation")
        )
        values = product(self.net.shown(self.world.value(factor)) for factor in factors)
        chain = chain.then(values, say("networks.by_computer"))
        return [chain.then(self.net.shown(self.world.value(chain.start)))]
