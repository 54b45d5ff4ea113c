"""The queries of [draw]."""

from __future__ import annotations

from exactprob.core.expr.events import OMEGA, both
from exactprob.core.expr.nodes import Ask
from exactprob.core.phrase import Words, say
from exactprob.topics.draws import moments, sets
from exactprob.topics.shared.probability_queries import DISTRIBUTION, EXPECTATION, INDEPENDENT, VARIANCE
from exactprob.topics.shared.query import Query, by_name
from exactprob.topics.shared.wording import Wording


def _ask_for_outcomes(wording: Wording, query: Ask) -> Words | None:
    if query.given or not query.args:
        return None
    if query.args == (OMEGA,):
        return say("draws.question_phrases.sample_space", name=OMEGA)
    return say("draws.question_phrases.outcomes", event=wording.clause(both(*query.args)))


QUERIES = by_name(
    INDEPENDENT,
    DISTRIBUTION.derived_by(moments.distribution),
    EXPECTATION.derived_by(moments.moment),
    VARIANCE.derived_by(moments.moment),
    Query("outcomes", "events", sets.listed, _ask_for_outcomes),
)
