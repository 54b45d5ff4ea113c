"""[given]: whatever follows from stated probabilities and independences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, SetOf, Sym, label, shortened
from exactprob.core.phrase import Phrase, say
from exactprob.topics.given import stages
from exactprob.topics.given.openness import open_mean
from exactprob.topics.given.solutions import contradiction, solutions
from exactprob.topics.given.space import Space
from exactprob.topics.given.working import Working
from exactprob.topics.given.world import FactsWorld
from exactprob.topics.given.writing import Numerals
from exactprob.topics.shared.facts import Facts, Independence, read_facts
from exactprob.topics.shared.model import Events, Model, Symbols
from exactprob.topics.shared.topic import Topic

_METHODS = {"frequencies": stages.frequencies, "bayes-table": stages.bayes_table}


class Given(Model):
    """Facts such as "P(T | D) = 0.8" and "independent(A, B)". Nothing else is assumed."""

    def __init__(
        self,
        *,
        facts: Sequence[str] | str = (),
        values: Mapping[str, object] | None = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        super().__init__(_Facts(read_facts(facts, values, symbols, events, links=True)), symbols, events)


class _Facts(Topic):
    methods = tuple(_METHODS)
    world: FactsWorld

    def __init__(self, facts: Facts) -> None:
        self.facts, self.scope = facts, facts.scope
        self.numbers = NumberStyle(Numerals.of(facts).decimals)
        space = Space(facts.scope.variables.values())
        families = solutions(space, facts.every)
        if not families:
            raise contradiction(space, facts.every)
        self.world = FactsWorld(space, families)

    def statement(self) -> tuple[Block, ...]:
        sentences = reduce(lambda one, two: say("common.sentences", first=one, second=two), self._sentences())
        return (Note(sentences, once=True),)

    def _sentences(self) -> Iterator[Phrase]:
        for name, variable in self.scope.variables.items():
            if not variable.is_event:
                values = _as_set(variable.values or ())
                yield say("given.values", variable=self.scope.var(name), values=values)
        if stated := dict.fromkeys(f.shown for f in self.facts.every if not isinstance(f, Independence)):
            yield say("given.facts", facts=tuple(stated))
        for fact in self.facts.independences:
            given = say("common.given", condition=fact.given) if fact.given else ""
            kind = "given.mutually_independent" if len(fact.parts) > 2 else "given.independent"
            yield say(kind, parts=fact.parts, given=given)

    def background(self) -> tuple[Block, ...]:
        return self.statement()

    def _working(self) -> Working:
        working = Working(self.facts, self.world)
        working.blocks[:0] = self.background()
        return working

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        if not self.world.is_possible(self.world.space.mask(query.given)):
            return self.impossible(query.given or query.event)
        working = self._working()
        if not working.known.is_determined(working.quantity(query)):
            return open_mean(working, query)
        chain = _METHODS[method](working, query) if method else working.chain(query)
        return Derivation(
            (*working.blocks, replace(chain, is_answer=True), *stages.tree(working)), working.world
        )

    def ask(self, query: Ask, method: str | None = None) -> Derivation:
        from exactprob.topics.given import independent, variables

        derive = independent.derive if query.name == "independent" else variables.derive
        return derive(self, self._working(), query)

    def arithmetic(self, query: Expr) -> Derivation | None:
        from exactprob.topics.given import calculation

        return self._symbol(query) if isinstance(query, Sym) else calculation.derive(self._working(), query)

    def _symbol(self, symbol: Sym) -> Derivation | None:
        """The value of a symbol, where the facts allow only one."""
        if symbol.name not in self.world.symbols:
            return None
        working = self._working()
        last = working.blocks[-1]
        if isinstance(last, Chain):
            return Derivation((*working.blocks[:-1], replace(last, is_answer=True)), self.world)
        return Derivation((*working.blocks, Chain(symbol).answer(self.world)), self.world)


def _as_set(values: tuple[str, ...]) -> Expr:
    """Only a run of whole numbers can be shortened without hiding anything."""
    is_run = all(map(str.isdecimal, values)) and all(int(b) - int(a) == 1 for a, b in pairwise(values))
    return SetOf(shortened(map(label, values)) if is_run else tuple(map(label, values)))
