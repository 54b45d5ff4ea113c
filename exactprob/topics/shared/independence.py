"""independent(…) in any model: compare each joint probability with the product."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from itertools import product as every_choice
from math import prod

from exactprob.core import limits
from exactprob.core.derivation.blocks import Block, Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.values import same
from exactprob.core.expr.events import Prob, both, is_event, negated, prob
from exactprob.core.expr.nodes import Ask, Expr, product, relation
from exactprob.core.phrase import Claim, Phrase, Words, YesOrNo, say
from exactprob.topics.shared.random_variables import value_events
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording

_CASES_SHOWN = 16


@dataclass(frozen=True)
class _Case:
    events: tuple[Expr, ...]
    given: Expr | None

    @property
    def joint(self) -> Prob:
        return prob(both(*self.events), self.given)

    @property
    def factors(self) -> list[Prob]:
        return [prob(event, self.given) for event in self.events]


def conclusion(id: str, query: Ask, truth: bool, **more: Words) -> Phrase:
    """A sentence that ends in "A and B are independent given C", or its denial."""
    given = say("common.given", condition=query.given) if query.given else ""
    verdict = Claim(query, YesOrNo(truth, say("common.is_independent"), say("common.is_dependent")))
    return say(id, parts=query.args, verdict=verdict, given=given, **more)


def wording(wording: Wording, query: Ask) -> Words:
    given = say("shared.given_values", condition=query.given) if query.given else ""
    form = "shared.mutually_independent" if len(query.args) > 2 else "shared.independent"
    return say(form, parts=query.args, given=given)


def derive(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    if len(query.args) < 2:
        raise InputError("independent needs two or more events or variables. Write independent(A, B).")
    world = topic.world
    stated = both(*filter(is_event, query.given))
    if query.given and world.probability(stated) == 0:
        return topic.impossible(stated)
    cases = []
    for case in _cases(topic, query):
        cases.append(case)
        joint, apart = world.value(case.joint), world.value(product(case.factors))
        if not same(joint, apart):
            difference = relation(topic.numbers.exact(joint), "≠", topic.numbers.exact(apart))
            closing = conclusion("common.dependent", query, False, difference=difference)
            return Derivation((*_worked(topic, case, method), Note(closing)), world, False)
    if len(cases) == 1:
        return Derivation(
            (*_worked(topic, cases[0], method), Note(conclusion("common.independent", query, True))),
            world,
            True,
        )
    closing = conclusion("common.all_independent", query, True)
    example = tuple(_worked(topic, cases[0], method)) if method else ()
    return Derivation((*topic.background(), *example, _overview(topic, cases), Note(closing)), world, True)


def _cases(topic: Topic, query: Ask) -> Iterator[_Case]:
    conditions = [[part] if is_event(part) else value_events(topic, part) for part in query.given]
    parts = [[part, negated(part)] if is_event(part) else value_events(topic, part) for part in query.args]
    if prod(map(len, [*conditions, *parts])) > limits.EVENT_CASES:
        raise InputError(
            f"this compares over {limits.EVENT_CASES:,} cases, the limit. Ask about fewer variables."
        )
    if all(map(is_event, query.args)):
        groups = [group for size in range(2, len(query.args) + 1) for group in combinations(query.args, size)]
    else:
        groups = list(every_choice(*parts))
    for condition in every_choice(*conditions):
        if not condition or topic.world.probability(both(*condition)) != 0:
            yield from (_Case(group, both(*condition) if condition else None) for group in groups)


def _worked(topic: Topic, case: _Case, method: str | None) -> Iterator[Block]:
    for term in dict.fromkeys((*case.factors, case.joint)):
        worked = topic.probability(term, method) if method else topic.compared(term)
        yield from worked.as_working(None if method else term)
    yield topic.numbers.closed(Chain(product(case.factors)).then(_multiplied(topic, case)))


def _multiplied(topic: Topic, case: _Case) -> Expr:
    return product(topic.numbers.exact(topic.world.value(factor)) for factor in case.factors)


def _overview(topic: Topic, cases: list[_Case]) -> Block:
    if len(cases) > _CASES_SHOWN:
        return Note(say("common.cases_checked", count=len(cases)))
    rows = []
    for case in cases:
        joint = topic.numbers.exact(topic.world.value(case.joint))
        apart = relation(_multiplied(topic, case), "=", joint)
        rows.append((case.joint, Claim(case.joint, joint), Claim(product(case.factors), apart)))
    return Grid((say("common.case"), say("common.joint"), say("common.product")), tuple(rows))
