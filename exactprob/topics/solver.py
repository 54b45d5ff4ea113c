"""From a question to its derivation: the one place where queries are sent to topics."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from exactprob.core.blocks import Block, Chain
from exactprob.core.derivation import (
    Alternative,
    Derivation,
    Undefined,
    is_number,
    undefined,
    without_repeats,
)
from exactprob.core.errors import InputError, quoted, unknown
from exactprob.core.events import Prob
from exactprob.core.expr import Ask, Expr, Known, rewrite, walk
from exactprob.core.phrase import say
from exactprob.core.query import read_query
from exactprob.core.scope import LAWS
from exactprob.core.worked import Question, Worked
from exactprob.topics.topic import Topic


def work(topic: Topic, question: Question) -> Worked:
    query = read_query(question.ask, topic.scope)
    derivation = derive(topic.focused(query), query, question.method)
    tidy = replace(derivation, blocks=without_repeats(derivation.blocks, set(), recall=False))
    return Worked(question, query, tidy, topic.scope)


def derive(topic: Topic, query: Expr, method: str | None = None) -> Derivation:
    if isinstance(query, Ask) and query.name in LAWS:
        from exactprob.topics import laws

        return laws.derive(query, method)
    if method is not None and method not in topic.methods:
        if not topic.methods:
            raise InputError(f"this model has no method {quoted(method)}, nor any other. Leave the key out.")
        raise unknown("method", method, topic.methods)
    if isinstance(query, Prob):
        own = topic.probability(query, method)
        return replace(own, mistakes=lambda: _mistakes(own, query))
    if isinstance(query, Ask):
        return topic.ask(query, method) or _shared(topic, query)
    return topic.arithmetic(query) or _arithmetic(topic, query, method)


def _mistakes(own: Derivation, query: Prob) -> Iterator[Alternative]:
    from exactprob.topics.mistakes import probability_mistakes

    yield from own.mistakes()
    yield from probability_mistakes(own.world, query)


def _shared(topic: Topic, query: Ask) -> Derivation:
    from exactprob.topics import independence, random_variables

    if query.name == "independent":
        return independence.derive(topic, query)
    return random_variables.derive(topic, query)


def _arithmetic(topic: Topic, query: Expr, method: str | None) -> Derivation:
    """P(A) / P(not A): work out each quantity, then put the values in."""
    blocks: list[Block] = []
    known: dict[Expr, Known] = {}
    shown: dict[Expr, Expr] = {}
    for part in dict.fromkeys(node for node in walk(query, stop=(Prob, Ask)) if isinstance(node, Prob | Ask)):
        inner = derive(topic, part, method)
        if isinstance(inner.answer, Undefined):
            return Derivation((*blocks, *inner.blocks), inner.world, Undefined(inner.answer.reason))
        if not is_number(inner.answer):
            raise InputError(
                "only numbers can be added, multiplied or divided. Ask for each part on its own."
            )
        blocks += inner.as_working()
        known[part] = Known(part, inner.answer)
        shown[part] = next(b.last for b in reversed(inner.blocks) if isinstance(b, Chain) and b.is_answer)
    numbers = rewrite(query, shown.get)
    try:
        closing = Chain(rewrite(query, known.get)).then(numbers, say("common.from_above"))
        closing = topic.closed(closing).answer()
    except ZeroDivisionError:
        return undefined(say("common.division_by_zero"), *blocks, world=topic.world)
    return Derivation((*blocks, closing), topic.world)
