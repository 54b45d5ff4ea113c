"""The queries of [draw], and the forms that only its events have."""

from __future__ import annotations

from exactprob.core.errors import InputError
from exactprob.core.expr.events import Aggregate, both
from exactprob.core.expr.nodes import Ask, Expr, Num, Vector, relation
from exactprob.core.expr.reader import AGGREGATES, Reader
from exactprob.core.phrase import Words, say
from exactprob.topics.draws import moments, sets
from exactprob.topics.shared.probability_queries import DISTRIBUTION, EXPECTATION, INDEPENDENT, VARIANCE
from exactprob.topics.shared.query import Query, by_name
from exactprob.topics.shared.wording import Wording


class DrawReader(Reader):
    """Also reads pattern(value) = (3, 2)."""

    aggregates = (*AGGREGATES, "pattern")

    def compared(self, terms: list[Expr], signs: tuple[str, ...]) -> Expr:
        if not any(isinstance(term, Aggregate) and term.name == "pattern" for term in terms):
            return super().compared(terms, signs)
        pattern, sizes = terms[:2] if isinstance(terms[0], Aggregate) else terms[1::-1]
        items = sizes.items if isinstance(sizes, Vector) else (sizes,)
        counts = [
            item.value for item in items if isinstance(item, Num) and not item.written and item.value > 0
        ]
        draws = self.scope.index.count if self.scope.index else 1
        if signs not in (("=",), ("≠",)) or len(counts) < len(items) or sum(counts) != draws:
            raise InputError(
                f"a pattern equals group sizes that add up to the {draws} draws. "
                "Write it like pattern(value) = (3, 2), with a 1 for each single item."
            )
        return relation(pattern, signs[0], Vector(tuple(map(Num, sorted(counts, reverse=True)))))


def _ask_for_outcomes(wording: Wording, query: Ask) -> Words | None:
    if query.given or not query.args:
        return None
    return say("draws.question_phrases.outcomes", event=wording.clause(both(*query.args)))


QUERIES = by_name(
    INDEPENDENT,
    DISTRIBUTION.derived_by(moments.distribution),
    EXPECTATION.derived_by(moments.moment),
    VARIANCE.derived_by(moments.moment),
    Query("outcomes", "events", sets.listed, _ask_for_outcomes),
)
