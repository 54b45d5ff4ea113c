"""Classifying many rows without derivations."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar, cast

from exactprob.core.errors import located
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, normal
from exactprob.files.progress import with_progress
from exactprob.files.tables.data import Data
from exactprob.topics.naive_bayes.fitting import scoring
from exactprob.topics.naive_bayes.fitting.counts import count_rows
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.predicting.cases import Cases
from exactprob.topics.shared.classifier import Folds, Winners

Verdict = TypeVar("Verdict")


def predict(model: Parameters, rows: Data, folds: Folds | None = None) -> list[Winners]:
    """Each row's winners. With `folds`, the rows are the model's own, and each is classified without its fold.

    Floats only rule out classes that provably lose. Every row that they leave open is settled exactly.
    """
    from exactprob.topics.naive_bayes.predicting.clear_winners import clear_winners  # loads numpy

    cases = Cases(model.roles, model.domains, rows)
    found = clear_winners(model, cases, folds)
    open_rows = [row for row, winners in enumerate(found) if winners is None]
    settled = exact_winners(model, cases, open_rows, folds)
    for row, winners in with_progress(settled, "Classifying", len(open_rows)):
        found[row] = winners
    return cast(list[Winners], found)


def exact_winners(
    model: Parameters, cases: Cases, rows: Iterable[int], folds: Folds | None = None
) -> Iterator[tuple[int, Winners]]:
    return _judged(model, cases, rows, folds, scoring.winners)


def posteriors(model: Parameters, rows: Data, folds: Folds | None = None) -> list[dict[str, Value] | None]:
    """Each row's posterior by class, or None where every class scores 0."""

    def normalised(scores: Mapping[str, scoring.Score]) -> dict[str, Value] | None:
        values = {label: scores[label].value if label in scores else Fraction(0) for label in model.classes}
        together = added(values.values())
        return {label: normal(own / together) for label, own in values.items()} if together else None

    found: list[dict[str, Value] | None] = [None] * len(rows)
    judged = _judged(model, Cases(model.roles, model.domains, rows), range(len(rows)), folds, normalised)
    for row, posterior in with_progress(judged, "Computing posteriors", len(rows)):
        found[row] = posterior and dict(posterior)
    return found


def _judged(
    whole: Parameters,
    cases: Cases,
    rows: Iterable[int],
    folds: Folds | None,
    judge: Callable[[Mapping[str, scoring.Score]], Verdict],
) -> Iterator[tuple[int, Verdict]]:
    """What `judge` makes of each row's exact scores. Equal rows of one fold are scored once."""
    for place, model, chosen in trained(whole, cases, rows, folds):
        labels = contenders(model) if folds or judge is scoring.winners else model.classes
        known: dict[Hashable, Verdict] = {}
        for row in chosen:
            observed = cases.observed(row)
            key = tuple(observed.items())
            if key not in known:
                with located(place) if place else nullcontext():
                    known[key] = judge({label: scoring.score(model, observed, label) for label in labels})
            yield row, known[key]


def trained(
    model: Parameters, cases: Cases, rows: Iterable[int], folds: Folds | None
) -> Iterator[tuple[str, Parameters, Iterable[int]]]:
    if folds is None:
        yield "", model, rows
        return
    assert isinstance(model, Fitted)
    wanted = set(rows)
    for number, fold in enumerate(folds if wanted else (), 1):
        if chosen := [row for row in fold if row in wanted]:
            held_out = count_rows(cases.rows.take(fold), model.roles, model.options)
            yield f"without fold {number}", replace(model, counts=model.counts - held_out), chosen


def contenders(model: Parameters) -> list[str]:
    """The classes that can win: those with training rows, where rows were counted."""
    sizes = model.counts.classes if isinstance(model, Fitted) else {}
    is_counted = any(sizes.values()) or (isinstance(model, Fitted) and model.options.prior is None)
    return [label for label in model.classes if not is_counted or sizes[label]]
