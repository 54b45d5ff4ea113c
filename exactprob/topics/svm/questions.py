"""The queries of [svm]."""

from __future__ import annotations

from functools import partial

from exactprob.core.expr.nodes import Ask, Label, Sym
from exactprob.core.phrase import Words, say
from exactprob.topics.shared.query import Query, by_ask, by_name, phrased
from exactprob.topics.shared.wording import Wording

_PHRASES = "svm.question_phrases"


def _ask_for_weight(wording: Wording, query: Ask) -> Words | None:
    match query:
        case Ask(_, (Label(feature),), ()):
            return say(f"{_PHRASES}.weight", what=Sym(feature))
    return None


def _ask_at_point(id: str, wording: Wording, query: Ask) -> Words | None:
    return say(id, what=query.args) if query.args and not query.given else None


QUERIES = by_name(
    Query("weight", "labels", by_ask, _ask_for_weight),
    Query("weights", "labels", by_ask, phrased(f"{_PHRASES}.weights_alone"), short_names=("w",)),
    Query("bias", "labels", by_ask, phrased(f"{_PHRASES}.bias_alone"), short_names=("b",)),
    Query("margin", "labels", by_ask, phrased(f"{_PHRASES}.margin_alone")),
    Query("objective", "labels", by_ask, phrased(f"{_PHRASES}.objective_alone")),
    Query("support_vectors", "labels", by_ask, phrased(f"{_PHRASES}.support_vectors_alone")),
    Query("alpha", "labels", by_ask, phrased(about=f"{_PHRASES}.alpha")),
    Query("slack", "labels", by_ask, phrased(about=f"{_PHRASES}.slack")),
    Query("decision", "events", by_ask, partial(_ask_at_point, f"{_PHRASES}.decision")),
    Query("classify", "events", by_ask, partial(_ask_at_point, "shared.classify")),
)
