"""From a question to its derivation: the one place where queries are sent to topics."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.answers import Undefined, is_number
from exactprob.core.derivation.blocks import FROM_ABOVE, Chain
from exactprob.core.derivation.derivation import Derivation, without_repeats
from exactprob.core.derivation.mistakes import Alternative, Alternatives
from exactprob.core.derivation.names import Names
from exactprob.core.derivation.worked import Question, Worked
from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, UndefinedValue, quoted, unknown
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Known
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.symbols import Least
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import Prose, Words, say
from exactprob.core.settings import Notation
from exactprob.topics import LAWS, loaded
from exactprob.topics.shared.arithmetic import spelled_out
from exactprob.topics.shared.mistakes import probability_mistakes
from exactprob.topics.shared.query import Query
from exactprob.topics.shared.topic import Topic


def work(topic: Topic, question: Question, query: Expr | None = None, names: Names | None = None) -> Worked:
    """The question, derived but not yet verified.

    `query` is its tree, where that is already at hand. `names` are those of the whole problem.
    """
    if query is None:
        query = read_query(question.ask, topic.scope)
    focused = topic.focused(query)
    derivation = derive(focused, query, question.method)
    derivation = replace(
        derivation,
        blocks=without_repeats(derivation.blocks),
        checker=derivation.checker or focused.checker,
    )
    words = Prose(question.text) if question.text else worded(topic, query)
    names = (names or Names(topic.scope)).also_for(topic.proposes_names, derivation.blocks)
    return Worked(
        question, query, derivation, topic.scope, words, Notation(names=names), rests_on=focused.rests_on
    )


def derive(topic: Topic, query: Expr, method: str | None = None) -> Derivation:
    """The derivation of a query, or of a part of one."""
    has_own_methods = isinstance(query, Ask) and query.name in LAWS
    if method is not None and method not in topic.methods and not has_own_methods:
        if not topic.methods:
            raise InputError(f"this model has no method {quoted(method)}, nor any other. Leave the key out.")
        raise unknown("method", method, topic.methods)
    if isinstance(query, Prob):
        own = topic.probability(query, method)
        return replace(own, mistakes=partial(with_usual_mistakes, own.mistakes, own.world, query))
    if isinstance(query, Ask) and query.name == "distribution" and len(query.args) == 2:
        from exactprob.topics.shared import joint

        return joint.derive(topic, query, method)
    if isinstance(query, Ask):
        return _declared(topic, query.name).derive(topic, query, method)
    return (topic.arithmetic(query) if method is None else None) or _arithmetic(topic, query, method)


def _declared(topic: Topic, name: str) -> Query:
    declared = loaded(LAWS[name]) if name in LAWS else topic.scope.queries.get(name)
    if not isinstance(declared, Query):
        raise unknown("query", name, ["P", *topic.scope.queries])
    return declared


def worded(topic: Topic, query: Expr) -> Words:
    """The query as a student reads it."""
    wording = topic.wording.within(topic.scope)
    if isinstance(query, Prob):
        return wording.probability(query)
    words = _declared(topic, query.name).wording(wording, query) if isinstance(query, Ask) else None
    return words or say("shared.calculate", query=query)


def with_usual_mistakes(own: Alternatives, world: World, query: Prob) -> Iterator[Alternative]:
    yield from own()
    yield from probability_mistakes(world, query)


def _arithmetic(topic: Topic, query: Expr, method: str | None) -> Derivation:
    """P(A) / P(not A): work out each quantity, then put the values in."""
    board = topic.blackboard()
    parts = dict.fromkeys(node for node in walk(query, stop=(Prob, Ask)) if isinstance(node, Prob | Ask))
    if any(isinstance(part, Least) for part in parts):
        raise InputError("smallest cannot be part of a calculation. Ask for it on its own.")
    if not parts:
        topic.refuse_method(method)
    known: dict[Expr, Known] = {}
    inner: list[Derivation] = []
    for part in parts:
        inner.append(derive(topic.focused(part), part, method))
        answer = inner[-1].answer
        if isinstance(answer, Undefined):
            return Derivation((*board.blocks, *inner[-1].blocks), inner[-1].world, Undefined(answer.reason))
        if not is_number(answer):
            raise InputError(
                "only numbers can be added, multiplied or divided. Ask for each part on its own."
            )
        board.include(part, inner[-1])
        known[part] = Known(part, answer)
    chain = Chain(rewrite(query, known.get)).then(rewrite(query, board.results.get), FROM_ABOVE)
    try:
        derivation = board.answered(spelled_out(chain))
    except ZeroDivisionError as error:
        return board.undefined(say(f"common.{UndefinedValue.cause_of(error)}"))
    return replace(
        derivation,
        unchecked=tuple(reason for each in inner for reason in each.unchecked),
        broke_tie=any(each.broke_tie for each in inner),
    )
