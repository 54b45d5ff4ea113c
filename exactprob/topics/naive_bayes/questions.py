"""The queries of [naive_bayes], and how words and documents are worded."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.expr.events import And, Has, Is, Not, Prob, Var
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.phrase import Phrase, Words, say
from exactprob.render.math.events import is_document
from exactprob.topics.naive_bayes.derivations.queries import Derivations
from exactprob.topics.shared.probability_queries import DISTRIBUTION, EXPECTATION, INDEPENDENT, VARIANCE
from exactprob.topics.shared.query import Query, about_a_term, by_name, phrased
from exactprob.topics.shared.wording import Wording

_PHRASES = "naive_bayes.question_phrases"


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"{_PHRASES}.{name}", **arguments)


class DocumentWording(Wording):
    def __init__(self, target: Var) -> None:
        self.target = target

    def probability(self, query: Prob) -> Words:
        if not isinstance(query.event, Has):
            return super().probability(query)
        given = self.given(() if query.given is None else (query.given,))
        return _say("word_probability", word=query.event, given=given)

    def clause(self, event: Expr) -> Words:
        match event:
            case And(parts) if parts and all(isinstance(part, Has) for part in parts):
                return _say("contains", words=parts)
            case Has():
                return _say("contains", words=event)
            case Not(Has() as word):
                return _say("lacks", word=word)
            case Is(_, text) if is_document(event):
                return _say("is_document", words=text)
        return super().clause(event)

    def is_equation(self, event: Expr) -> bool:
        return super().is_equation(event) and not is_document(event)


def _features(parts: Sequence[Expr]) -> Words:
    """The evidence as a list, in which all words together are one document."""
    texts = {part: part.value for part in parts if isinstance(part, Is) and is_document(part)}
    words = " ".join([*texts.values(), *(part.word for part in parts if isinstance(part, Has))])
    others = tuple(part for part in parts if not isinstance(part, Has) and part not in texts)
    return (_say("document", words=words), *others) if words else others


def _ask_about_features(wording: Wording, query: Ask) -> Words | None:
    if not query.args:
        return None
    has_words = any(isinstance(part, Has) or is_document(part) for part in query.given)
    given = _say("given_document", what=_features(query.given)) if has_words else wording.given(query.given)
    return _say(query.name, what=_features(query.args), given=given)


def _ask_for_class(wording: Wording, query: Ask) -> Words | None:
    if query.given:
        return None
    if query.args and isinstance(wording, DocumentWording) and wording.target.domain.is_event:
        return _say("is_predicted", event=wording.target, what=_features(query.args))
    return say("shared.which_class", what=_features(query.args)) if query.args else _say("classify_alone")


QUERIES = by_name(
    INDEPENDENT.derived_by(Derivations.independent),
    DISTRIBUTION.derived_by(Derivations.distribution),
    EXPECTATION.derived_by(Derivations.expectation),
    VARIANCE.derived_by(Derivations.moment),
    Query("score", "events", Derivations.score, _ask_about_features, bounds=(0, None)),
    Query("log_score", "events", Derivations.score, _ask_about_features),
    Query("classify", "events", Derivations.classify, _ask_for_class),
    Query("density", "events", Derivations.density, _ask_about_features, bounds=(0, None)),
    Query("parameters", "events", Derivations.parameters, phrased(f"{_PHRASES}.parameters_alone")),
    Query("likelihoods", "events", Derivations.likelihoods, phrased(f"{_PHRASES}.likelihoods_alone")),
    Query("mean", "term", Derivations.moment, about_a_term(f"{_PHRASES}.mean"), short_names=("μ",)),
    Query(
        "sd",
        "term",
        Derivations.moment,
        about_a_term(f"{_PHRASES}.sd"),
        short_names=("σ", "standard deviation", "std", "std dev"),
        bounds=(0, None),
    ),
)
