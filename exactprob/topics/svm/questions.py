"""The queries of [svm]. Each checks its arguments before anything is solved."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, unknown
from exactprob.core.exact.numbers import read_number
from exactprob.core.expr.events import Is, both, conjuncts
from exactprob.core.expr.nodes import Ask, Label, Sym
from exactprob.core.phrase import Words, say
from exactprob.core.settings import whole
from exactprob.topics.shared.query import Derive, Query, by_name, phrased
from exactprob.topics.shared.wording import Wording
from exactprob.topics.svm.derivations import answers
from exactprob.topics.svm.sample import Point
from exactprob.topics.svm.solving.machine import Machine

if TYPE_CHECKING:
    from exactprob.topics.svm.topic import SvmTopic

_PHRASES = "svm.question_phrases"


def _of_machine(
    answer: Callable[[Machine], Derivation], topic: SvmTopic, query: Ask, method: str | None
) -> Derivation:
    if query.args or query.given:
        raise InputError(f"{query.name} takes no arguments. Write {query.name} alone.")
    needs_alphas = answers.has_doubtful_support if query.name == "support_vectors" else None
    return topic.answered(answer, method, needs_alphas=needs_alphas)


def _of_row(
    answer: Callable[[Machine, int], Derivation], topic: SvmTopic, query: Ask, method: str | None
) -> Derivation:
    row = whole("the row", _argument(query, "1"), 1, len(topic.rows)) - 1
    return topic.answered(
        lambda machine: answer(machine, row), method, needs_alphas=lambda _: query.name == "alpha"
    )


def _weight(topic: SvmTopic, query: Ask, method: str | None) -> Derivation:
    features = topic.task.sample.features
    if (name := _argument(query, features[0])) not in features:
        raise unknown("feature", name, features)
    return topic.answered(partial(answers.weight, feature=features.index(name)), method)


def _boundary(topic: SvmTopic, query: Ask, method: str | None) -> Derivation:
    from exactprob.topics.svm.derivations import boundary

    boundary.require_polynomial(topic.task)
    return _of_machine(boundary.derive, topic, query, method)


def _decision(topic: SvmTopic, query: Ask, method: str | None) -> Derivation:
    return topic.answered(partial(answers.decision, point=_point(topic, query)), method)


def _classify(topic: SvmTopic, query: Ask, method: str | None) -> Derivation:
    point = _point(topic, query)
    answer = partial(answers.classify, point=point, labels=topic.labels)
    return topic.answered(answer, method, point)


def _argument(query: Ask, example: str) -> str:
    if len(query.args) != 1 or query.given or not isinstance(query.args[0], Label):
        raise InputError(f"{query.name} takes one argument. Write it like {query.name}({example}).")
    return query.args[0].text


def _point(topic: SvmTopic, query: Ask) -> Point:
    features, parts = topic.task.sample.features, conjuncts(both(*query.args, *query.given))
    values = {part.var.name: part.value for part in parts if isinstance(part, Is)}
    if len(values) != len(parts) or set(values) != set(features):
        example = ", ".join(f"{name} = …" for name in features)
        raise InputError(f"{query.name} needs one number for each feature. Write {query.name}({example}).")
    return tuple(read_number(values[name]) for name in features)


def _ask_for_weight(wording: Wording, query: Ask) -> Words | None:
    match query:
        case Ask(_, (Label(feature),), ()):
            return say(f"{_PHRASES}.weight", what=Sym(feature))
    return None


def _ask_at_point(id: str, wording: Wording, query: Ask) -> Words | None:
    return say(id, what=query.args) if query.args and not query.given else None


def _about_machine(name: str, answer: Callable[[Machine], Derivation], *short_names: str) -> Query:
    wording = phrased(f"{_PHRASES}.{name}_alone")
    bounds = (0, None) if name in ("margin", "objective") else (None, None)
    return Query(
        name, "labels", partial(_of_machine, answer), wording, short_names=short_names, bounds=bounds
    )


def _followed(derive: Derive, topic: SvmTopic, query: Ask, method: str | None) -> Derivation:
    return topic.with_follow_through(derive(topic, query, method), query)


_QUERIES = (
    Query("weight", "labels", _weight, _ask_for_weight),
    _about_machine("weights", answers.weights, "w", "weight"),
    _about_machine("bias", answers.bias, "b", "w0", "w_0"),
    Query("boundary", "labels", _boundary, phrased(f"{_PHRASES}.boundary_alone")),
    _about_machine("margin", answers.margin),
    _about_machine("objective", answers.objective),
    _about_machine("support_vectors", answers.support_vectors),
    Query(
        "alpha",
        "labels",
        partial(_of_row, answers.alpha),
        phrased(about=f"{_PHRASES}.alpha"),
        bounds=(0, None),
    ),
    Query(
        "slack",
        "labels",
        partial(_of_row, answers.slack),
        phrased(about=f"{_PHRASES}.slack"),
        bounds=(0, None),
    ),
    Query("decision", "events", _decision, partial(_ask_at_point, f"{_PHRASES}.decision")),
    Query("classify", "events", _classify, partial(_ask_at_point, "shared.which_class")),
)
QUERIES = by_name(*(query.derived_by(partial(_followed, query.derive)) for query in _QUERIES))
