"""The queries of [draw]."""

from __future__ import annotations

from functools import partial

from exactprob.core.expr.events import OMEGA, Alias, both
from exactprob.core.expr.nodes import Ask
from exactprob.core.phrase import Words
from exactprob.topics.draws import covariances, distributions, moments, sets
from exactprob.topics.draws.counting import derivation as counting
from exactprob.topics.draws.game import phrase
from exactprob.topics.draws.wording import DrawWording
from exactprob.topics.shared.probability_queries import (
    CDF,
    COVARIANCE,
    DISTRIBUTION,
    EXPECTATION,
    INDEPENDENT,
    MEDIAN,
    QUANTILE,
    VARIANCE,
)
from exactprob.topics.shared.query import Query, by_name
from exactprob.topics.shared.wording import Wording


def _ask_for_outcomes(wording: Wording, query: Ask) -> Words | None:
    if query.given or not query.args:
        return None
    is_coin = isinstance(wording, DrawWording) and wording.game.kind == "coin"
    hint = phrase("sides_typed") if is_coin else ""
    if query.args == (OMEGA,):
        return phrase("sample_space", name=OMEGA, hint=hint)
    if isinstance(event := both(*query.args), Alias):
        return phrase("as_a_set", name=event, hint=hint)
    return phrase("outcomes", event=wording.clause(event), hint=hint)


QUERIES = by_name(
    INDEPENDENT,
    DISTRIBUTION.derived_by(distributions.derive),
    EXPECTATION.derived_by(moments.moment),
    VARIANCE.derived_by(moments.moment),
    COVARIANCE.derived_by(covariances.covariance),
    *(query.derived_by(partial(distributions.cumulated, query.derive)) for query in (CDF, QUANTILE, MEDIAN)),
    Query("outcomes", "events", sets.listed, _ask_for_outcomes),
    *(Query(name, "events", counting.derive, counting.wording) for name in ("selections", "arrangements")),
)
