"""disjoint(…) in any model: events are disjoint if no two of them can occur together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from exactprob.core.derivation.answers import Undefined, is_number
from exactprob.core.derivation.blocks import Block, Figure, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.events import both, prob
from exactprob.core.expr.nodes import Ask
from exactprob.core.phrase import Claim, Words, YesOrNo, say
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording

_MOST_EVENTS = 8


def wording(wording: Wording, query: Ask) -> Words:
    return say("shared.are_disjoint", events=query.args)


def derive(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    if not 2 <= len(query.args) <= _MOST_EVENTS or query.given:
        raise InputError(f"disjoint takes 2 to {_MOST_EVENTS} events and no condition. Write disjoint(A, B).")
    blocks: list[Block] = []
    is_open = False
    for pair in combinations(query.args, 2):
        term = prob(both(*pair))
        overlap = topic.probability(term, method)
        working = [block for block in overlap.as_working(term) if not isinstance(block, Figure)]
        answer = overlap.answer
        if is_number(answer) and has_symbols(answer):
            raise InputError("whether they are disjoint depends on the symbols. Ask for P(A and B).")
        is_left_open = isinstance(answer, Undefined) and not (answer.bounds and answer.bounds[0] != 0)
        if answer != 0 and not is_left_open:
            return _concluded(topic, query, working, say("shared.can_both_occur"), False)
        blocks += working
        is_open |= is_left_open
    if is_open:
        reason = say("shared.overlap_open")
        return Derivation((*blocks, Note(say("shared.may_be_disjoint"))), topic.world, Undefined(reason))
    why = say("shared.never_together" if len(query.args) == 2 else "shared.no_two_together")
    return _concluded(topic, query, blocks, why, True)


def _concluded(topic: Topic, query: Ask, blocks: Sequence[Block], why: Words, truth: bool) -> Derivation:
    verdict = Claim(query, YesOrNo(truth, say("shared.is_disjoint"), say("shared.is_not_disjoint")))
    closing = Note(say("shared.disjoint_because", why=why, verdict=verdict))
    return Derivation((*blocks, closing), topic.world, truth)
