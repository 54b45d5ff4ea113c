"""Whatever follows from stated probabilities and independences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, SetOf, label, shortened
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.given.checking.checker import FactsChecker, SecondSolution
from exactprob.topics.given.derivations import calculations, independence, random_variables, two_stages
from exactprob.topics.given.derivations.explanation import Explanation
from exactprob.topics.given.derivations.open_answers import open_mean
from exactprob.topics.given.solving.world import SolvedFacts
from exactprob.topics.shared.facts import Facts, Independence
from exactprob.topics.shared.probability_queries import (
    DISTRIBUTION,
    EXPECTATION,
    INDEPENDENT,
    VARIANCE,
)
from exactprob.topics.shared.query import by_name
from exactprob.topics.shared.topic import Topic

_METHODS = {"frequencies": two_stages.frequencies, "bayes-table": two_stages.bayes_table}


class StatedFacts(Topic):
    methods = tuple(_METHODS)
    world: SolvedFacts

    def __init__(self, facts: Facts) -> None:
        self.facts, self.scope = facts, replace(facts.scope, queries=_QUERIES)
        self.numbers = NumberStyle.of(facts.equations)
        self.world = SolvedFacts(facts)
        self._second_solution = SecondSolution(facts, self.world.families[0].valid_values)

    @property
    def checker(self) -> FactsChecker:
        return FactsChecker(self._second_solution)

    def statement(self) -> tuple[Block, ...]:
        sentences = reduce(lambda one, two: say("common.sentences", first=one, second=two), self._sentences())
        return (Note(sentences, once=True),)

    def suppositions(self) -> tuple[Words, ...]:
        clauses = (
            say("given.supposed_independent", parts=fact.parts, given=_given(fact))
            for fact in self.facts.independences
        )
        return (*dict.fromkeys(self.facts.equations), *clauses)

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        return list(map(self.numbers.exact, chances))

    def background(self) -> tuple[Block, ...]:
        return self.statement()

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        if not self.world.is_possible(self.world.space.mask(query.given)):
            return self.impossible(query.given or query.event)
        board = self._explanation()
        if not board.known.is_determined(board.quantity(query)):
            if method:
                raise InputError(
                    f"the facts leave this open, so the method {method} cannot give it. Leave it out."
                )
            return open_mean(board, query)
        chain = _METHODS[method](board, query) if method else board.chain(query)
        return board.ending_in(chain, *two_stages.tree(board))

    def independence(self, query: Ask, method: str | None = None) -> Derivation:
        self.refuse_method(method)
        return independence.derive(self, self._explanation(), query)

    def random_variable(self, query: Ask, method: str | None = None) -> Derivation:
        self.refuse_method(method)
        return random_variables.derive(self, self._explanation(), query)

    def arithmetic(self, query: Expr) -> Derivation | None:
        return calculations.derive(self._explanation(), query)

    def _explanation(self) -> Explanation:
        return Explanation(self.facts, self.world, self.numbers, self.background())

    def _sentences(self) -> Iterator[Phrase]:
        for name, variable in self.scope.variables.items():
            if not variable.is_event:
                values = _as_set(variable.values or ())
                yield say("given.values", variable=self.scope.var(name), values=values)
        if stated := dict.fromkeys(self.facts.equations):
            yield say("given.facts", facts=tuple(stated))
        for fact in self.facts.independences:
            kind = "given.mutually_independent" if len(fact.parts) > 2 else "given.independent"
            yield say(kind, parts=fact.parts, given=_given(fact))


_QUERIES = by_name(
    INDEPENDENT.derived_by(StatedFacts.independence),
    *(query.derived_by(StatedFacts.random_variable) for query in (DISTRIBUTION, EXPECTATION, VARIANCE)),
)


def _given(fact: Independence) -> Words:
    return say("common.given", condition=fact.given) if fact.given else ""


def _as_set(values: tuple[str, ...]) -> Expr:
    """The values in braces. Only a run of whole numbers can be shortened without hiding anything."""
    is_run = all(map(str.isdecimal, values)) and all(int(b) - int(a) == 1 for a, b in pairwise(values))
    return SetOf(shortened(map(label, values)) if is_run else tuple(map(label, values)))
