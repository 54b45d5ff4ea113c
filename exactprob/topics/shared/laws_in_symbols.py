"""The laws in symbols, line by line as lectures derive them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from exactprob.core.derivation import laws as rules
from exactprob.core.derivation.answers import Answer, Law
from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, unknown
from exactprob.core.expr.events import Prob, both, negated, prob, variables_in
from exactprob.core.expr.nodes import Ask, Expr, number, product, relation, total
from exactprob.core.phrase import Words, say
from exactprob.core.verification.checker import Checker
from exactprob.core.verification.generic import generic_world
from exactprob.topics.shared.query import Phrasing, Query
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording

_MOST_EVENTS = 40
Way = Callable[[Ask], Derivation]


@dataclass
class LawChecker(Checker):
    """Confirms that a derivation ends in a law about the probability that its query names."""

    about: Prob

    def defines(self, name: Expr) -> bool:
        return False

    def confirms(self, query: Expr, answer: Answer) -> bool:
        return isinstance(answer, Law) and answer.left == self.about != answer.right


def law_query(name: str, ways: Mapping[str, Way], wording: Phrasing) -> Query:
    """A law with its ways to derive it, by method. The first is the default."""
    return Query(name, "law", partial(_derive, ways), wording)


def _derive(ways: Mapping[str, Way], topic: Topic, query: Ask, method: str | None) -> Derivation:
    if method is not None and method not in ways:
        raise unknown("method", method, ways)
    named = [var for event in query.args + query.given for var in variables_in(event)]
    if len(set(named)) < len(named):
        raise InputError(f"{query.name} uses one name twice. Give each event its own.")
    if len(query.args + query.given) > _MOST_EVENTS:
        raise InputError(f"a law takes at most {_MOST_EVENTS} events. Name fewer.")
    derivation = ways[method or next(iter(ways))](query)
    return derivation if derivation.checker else replace(derivation, checker=LawChecker(_subject(query)))


def _subject(query: Ask) -> Prob:
    events = query.args[:1] if query.name == "total_probability" else query.args
    return prob(both(*events), *query.given)


def concluding(chain: Chain, *before: Block, after: Sequence[Block] = ()) -> Derivation:
    """The derivation whose answer is the law that the chain shows."""
    return Derivation((*before, chain, *after), generic_world(), chain.as_law())


def _wording(wording: Wording, query: Ask) -> Words | None:
    if query.name == "total_probability":
        return say("shared.total_probability", what=_subject(query), cases=query.args[1:])
    return say(f"shared.{query.name}", what=_subject(query))


def _conditional(query: Ask) -> tuple[Expr, Expr]:
    if not query.args or not query.given:
        raise InputError(f"{query.name} needs an event and a condition. Write {query.name}(A | B).")
    return both(*query.args), both(*query.given)


def _definition(query: Ask) -> Derivation:
    event, given = _conditional(query)
    rule = rules.definition(Prob(event, given))
    positive = Note(say("laws.needs_positive", condition=relation(Prob(given), ">", number(0))))
    return concluding(Chain(Prob(event, given)).then(rule.expr, rule.reason), after=[positive])


def _chain_rule(query: Ask) -> Derivation:
    events, given = query.args, both(*query.given) if query.given else None
    if len(events) < 2:
        raise InputError("the chain rule needs two or more events. Write chain_rule(A, B, C).")
    chain = Chain(Prob(both(*events), given))
    for done in range(1, len(events)):
        peeled = [Prob(events[index], both(*events[index + 1 :], given)) for index in range(done)]
        chain = chain.then(
            product([*peeled, Prob(both(*events[done:]), given)]),
            say("laws.chain_rule") if done == 1 else None,
        )
    return concluding(chain)


def _bayes_by_definition(query: Ask) -> Derivation:
    cause, evidence = _conditional(query)
    chain = (
        Chain(Prob(cause, evidence))
        .then(Prob(both(evidence, cause)) / Prob(evidence), say("laws.definition"))
        .then(rules.bayes(cause, evidence).expr, say("laws.chain_rule"))
    )
    return concluding(chain)


def _bayes_by_chain_rules(query: Ask) -> Derivation:
    cause, evidence = _conditional(query)
    joint = Prob(both(cause, evidence))
    backward, forward = Prob(cause, evidence) * Prob(evidence), Prob(evidence, cause) * Prob(cause)
    return concluding(
        Chain(Prob(cause, evidence)).then(
            rules.bayes(cause, evidence).expr, say("laws.divide", divisor=Prob(evidence))
        ),
        Chain(joint).then(backward, say("laws.chain_rule")),
        Chain(joint).then(forward, say("laws.other_order")),
        Chain(backward).then(forward, say("laws.equate", joint=joint)),
    )


def _total_probability(query: Ask) -> Derivation:
    if len(query.args) != 2:
        raise InputError(
            "total_probability needs an event and the event to split by. Write total_probability(A, B)."
        )
    (event, case), given = query.args, both(*query.given) if query.given else None
    cases = (case, negated(case))
    chain = (
        Chain(Prob(event, given))
        .then(total(Prob(both(event, each), given) for each in cases), say("laws.disjoint"))
        .then(rules.total_probability(event, cases, given).expr, say("laws.chain_rule"))
    )
    return concluding(chain)


DEFINITION = law_query("definition", {"definition": _definition}, _wording)
CHAIN_RULE = law_query("chain_rule", {"chain-rule": _chain_rule}, _wording)
BAYES = law_query(
    "bayes", {"definition": _bayes_by_definition, "chain-rules": _bayes_by_chain_rules}, _wording
)
TOTAL_PROBABILITY = law_query("total_probability", {"cases": _total_probability}, _wording)
