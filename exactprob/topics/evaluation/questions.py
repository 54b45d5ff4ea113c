"""The queries of [evaluation], and how each is worded."""

from __future__ import annotations

from exactprob.core.expr.nodes import Ask, Expr, Label
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.evaluation.derivations.queries import (
    derive_confusion,
    derive_curve,
    derive_fold,
    derive_metric,
)
from exactprob.topics.evaluation.names import AVERAGES, COUNTED, OVERALL, PER_CLASS, RANKING
from exactprob.topics.evaluation.question_phrases import PHRASES
from exactprob.topics.shared.query import Derive, Query, by_name
from exactprob.topics.shared.wording import Wording

_SHORT_NAMES = {
    "f1": ("f1-score", "f_1"),
    "kappa": ("κ",),
    "precision": ("ppv", "präzision"),
    "recall": ("sensitivity", "tpr"),
    "sensitivity": ("recall", "tpr", "sensitivität"),
}


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"evaluation.question_phrases.{name}", **arguments)


def _ask(wording: Wording, query: Ask) -> Words | None:
    name, args = query.name, query.args
    if query.given:
        return None
    if name == "fbeta" and args:
        return _say("fbeta" if len(args) > 1 else "fbeta_alone", what=args[0], beta=args[-1])
    if not args:
        return _say(f"{name}_alone") if f"{name}_alone" in PHRASES else None
    if len(args) > 1 or name not in PHRASES:
        return None
    return _say(name, what=_metric(args[0]) if name in (*AVERAGES, "fold_mean") else args[0])


def _metric(metric: Expr) -> Words:
    match metric:
        case Label(name) | Ask(name, ()) if f"metric_{name}" in PHRASES:
            return _say(f"metric_{name}")
        case Ask("fbeta", (*which, beta)):
            score = _say("metric_fbeta", beta=beta)
            return _say("metric_for", metric=score, name=tuple(which)) if which else score
        case Ask(name, (which,)) if f"metric_{name}" in PHRASES:
            return _say("metric_for", metric=_say(f"metric_{name}"), name=which)
    return _say("metric", name=metric)


def _query(name: str, derive: Derive) -> Query:
    bounds = (
        (0, None) if name in (*COUNTED, "confusion", "fold", "roc") else (-1 if name == "kappa" else 0, 1)
    )
    return Query(name, "labels", derive, _ask, short_names=_SHORT_NAMES.get(name, ()), bounds=bounds)


QUERIES = by_name(
    *(_query(name, derive_metric) for name in (*OVERALL, *COUNTED, *PER_CLASS, *AVERAGES)),
    *(_query(name, derive_curve) for name in RANKING),
    _query("confusion", derive_confusion),
    _query("fold", derive_fold),
    _query("fold_mean", derive_metric),
)
