"""The queries that every model with probabilities answers. `Query.derived_by` swaps in a topic's own way."""

from exactprob.topics.shared import independence, random_variables
from exactprob.topics.shared.query import Query, about_a_term, by_name

INDEPENDENT = Query("independent", "parts", independence.derive, independence.wording)
DISTRIBUTION = Query("distribution", "term", random_variables.derive, about_a_term("shared.distribution"))
EXPECTATION = Query("expectation", "term", random_variables.derive, about_a_term("shared.expectation"))
VARIANCE = Query(
    "variance", "term", random_variables.derive, about_a_term("shared.variance"), short_names=("var",)
)

PROBABILITY_QUERIES = by_name(INDEPENDENT, DISTRIBUTION, EXPECTATION, VARIANCE)
