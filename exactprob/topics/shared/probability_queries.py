"""The queries that every model with probabilities answers.

A topic that lists one of them gets the rest too. `Query.derived_by` swaps in its own way.
"""

from __future__ import annotations

from exactprob.core.expr.nodes import Ask
from exactprob.core.phrase import Words, say
from exactprob.topics.shared import disjoint, independence, random_variables, summaries
from exactprob.topics.shared.information import questions as information
from exactprob.topics.shared.query import Query, about_a_term, by_name
from exactprob.topics.shared.wording import Wording


def _ask_for_distribution(wording: Wording, query: Ask) -> Words | None:
    if len(query.args) == 1:
        return about_a_term("shared.distribution")(wording, query)
    return say("shared.joint_distribution", terms=query.args, given=wording.given(query.given))


def _ask_about_pair(wording: Wording, query: Ask) -> Words:
    return say(f"shared.{query.name}", terms=query.args, given=wording.given(query.given))


def _ask_for_quantile(wording: Wording, query: Ask) -> Words:
    return say("shared.quantile", term=query.args[0], level=query.args[-1], given=wording.given(query.given))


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

SD = Query(
    "sd",
    "term",
    summaries.sd,
    about_a_term("shared.sd"),
    short_names=("σ", "standard deviation"),
    bounds=(0, None),
)
COVARIANCE = Query("covariance", "terms", summaries.covariance, _ask_about_pair, short_names=("cov",))
CORRELATION = Query(
    "correlation", "terms", summaries.correlation, _ask_about_pair, short_names=("corr", "ρ"), bounds=(-1, 1)
)
CDF = Query("cdf", "term", summaries.cdf, about_a_term("shared.cdf"))
QUANTILE = Query("quantile", "terms", summaries.quantile, _ask_for_quantile)
MEDIAN = Query("median", "term", summaries.quantile, about_a_term("shared.median"))

SUMMARY_QUERIES = by_name(SD, COVARIANCE, CORRELATION, CDF, QUANTILE, MEDIAN, *information.QUERIES)
PROBABILITY_QUERIES = by_name(DISJOINT, INDEPENDENT, DISTRIBUTION, EXPECTATION, VARIANCE) | SUMMARY_QUERIES
