"""The queries that every model with probabilities answers.

A topic that lists one of them gets the rest too. `Query.derived_by` swaps in its own way.
"""

from __future__ import annotations

from exactprob.core.expr.nodes import Ask
from exactprob.core.phrase import Words, say
from exactprob.topics.shared import disjoint, independence, random_variables
from exactprob.topics.shared.query import Query, about_a_term, by_name
from exactprob.topics.shared.wording import Wording


def _ask_for_distribution(wording: Wording, query: Ask) -> Words | None:
    if len(query.args) == 1:
        return about_a_term("shared.distribution")(wording, query)
    return say("shared.joint_distribution", terms=query.args, given=wording.given(query.given))


DISJOINT = Query("disjoint", "events", disjoint.derive, disjoint.wording)
INDEPENDENT = Query("independent", "parts", independence.derive, independence.wording)
DISTRIBUTION = Query("distribution", "terms", random_variables.derive, _ask_for_distribution)
EXPECTATION = Query(
    "expectation",
    "term",
    random_variables.derive,
    about_a_term("shared.expectation"),
    short_names=("mean", "expected", "μ", "erwartungswert"),
)
VARIANCE = Query(
    "variance",
    "term",
    random_variables.derive,
    about_a_term("shared.variance"),
    short_names=("var",),
    bounds=(0, None),
)

PROBABILITY_QUERIES = by_name(DISJOINT, INDEPENDENT, DISTRIBUTION, EXPECTATION, VARIANCE)
