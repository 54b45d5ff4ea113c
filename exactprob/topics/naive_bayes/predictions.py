"""Classifying many rows without derivations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from exactprob.core.errors import InputError, listed, located, quoted, suggestion
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.files.data import Column, Data
from exactprob.files.progress import with_progress
from exactprob.topics.naive_bayes import scoring
from exactprob.topics.naive_bayes.counts import count_rows
from exactprob.topics.naive_bayes.parameters import Fitted, Parameters
from exactprob.topics.shared.classifier import Winners

Folds = Sequence[Sequence[int]] | None
Verdict = TypeVar("Verdict")


class Cases:
    """Rows to classify: the features that they have, with categories coded as the model codes them."""

    def __init__(self, model: Parameters, rows: Data) -> None:
        self.model, self.rows = model, rows
        self.gaussian = [name for name in model.roles.gaussian if name in rows.columns]
        self.words = rows.columns.get(model.roles.words or "")
        self.categories = {
            name: self._positions(rows.columns[name], values)
            for name, values in model.domains.items()
            if name in rows.columns and name != model.roles.words
        }

    def _positions(self, column: Column, values: tuple[str, ...]) -> list[int]:
        """For each of the column's labels, its place among the model's values."""
        places = {value: place for place, value in enumerate(values)}
        # Each table unifies yes and YES on its own, so two tables may have chosen different spellings.
        folded = {value.casefold(): place for value, place in places.items()}
        folded = folded if len(folded) == len(places) else {}
        folded = {**{f"{value}.0": place for value, place in places.items()}, **folded}  # as pandas has them
        positions = [places.get(text, folded.get(text.casefold(), -1)) for text in column.labels]
        for code in (code for code, position in enumerate(positions) if position < 0):
            row = next((row for row, found in enumerate(column.codes) if found == code), None)
            if row is not None:
                text = column.labels[code]
                raise InputError(
                    f"{column.name} has no value {quoted(text)}.{suggestion(text, values)} "
                    f"It has {listed(values)}. To allow another, declare it under values.",
                    self.rows.place(row, column.name),
                )
        return positions

    @cached_property
    def _numbers(self) -> dict[str, tuple[Sequence[int], int, set[int]]]:
        rows = self.rows
        return {name: (*rows.scaled(name), set(rows.columns[name].missing)) for name in self.gaussian}

    def observed(self, row: int) -> scoring.Observed:
        found: dict[str, Value] = {}
        for name, positions in self.categories.items():
            if (code := self.rows.columns[name].codes[row]) >= 0:
                found[name] = self.model.domains[name][positions[code]]
        for name, (integers, denominator, missing) in self._numbers.items():
            if row not in missing:
                found[name] = Fraction(int(integers[row]), denominator)
        if self.words and (code := self.words.codes[row]) >= 0:
            found[self.words.name] = self.words.labels[code]
        return found


def predict(model: Parameters, rows: Data, folds: Folds = None) -> list[Winners]:
    """With `folds`, the rows are the model's own, and each is classified without its fold.

    Floats only rule out classes that provably lose. Every row that they leave open is settled exactly.
    """
    from exactprob.topics.naive_bayes.screening import clear_winners

    cases = Cases(model, rows)
    found = clear_winners(cases, folds)
    open_rows = [row for row, winners in enumerate(found) if winners is None]
    settled = exact_winners(cases, open_rows, folds)
    for row, winners in with_progress(settled, "Classifying", len(open_rows)):
        found[row] = winners
    return found  # type: ignore[return-value]


def exact_winners(cases: Cases, rows: Iterable[int], folds: Folds = None) -> Iterator[tuple[int, Winners]]:
    return _judged(cases, rows, folds, scoring.winners)


def posteriors(model: Parameters, rows: Data, folds: Folds = None) -> list[dict[str, Value] | None]:
    """Each row's posterior by class, or None where every class scores 0."""

    def normalised(scores: Mapping[str, scoring.Score]) -> dict[str, Value] | None:
        values = {label: scores[label].value if label in scores else Fraction(0) for label in model.classes}
        together = sum(values.values())
        return {label: normal(own / together) for label, own in values.items()} if together else None

    found: list[dict[str, Value] | None] = [None] * len(rows)
    judged = _judged(Cases(model, rows), range(len(rows)), folds, normalised)
    for row, posterior in with_progress(judged, "Computing posteriors", len(rows)):
        found[row] = posterior and dict(posterior)
    return found


def _judged(
    cases: Cases, rows: Iterable[int], folds: Folds, judge: Callable[[Mapping[str, scoring.Score]], Verdict]
) -> Iterator[tuple[int, Verdict]]:
    """What `judge` makes of each row's exact scores. Equal rows of one fold are scored once."""
    for place, model, chosen in _trained(cases, rows, folds):
        labels = contenders(model) if folds or judge is scoring.winners else model.classes
        known: dict[tuple[tuple[str, Value], ...], Verdict] = {}
        for row in chosen:
            observed = cases.observed(row)
            key = tuple(observed.items())
            if key not in known:
                with located(place) if place else nullcontext():
                    known[key] = judge({label: scoring.score(model, observed, label) for label in labels})
            yield row, known[key]


def _trained(
    cases: Cases, rows: Iterable[int], folds: Folds
) -> Iterator[tuple[str, Parameters, Iterable[int]]]:
    model = cases.model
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
    """A class without training rows cannot win."""
    sizes = model.counts.classes if isinstance(model, Fitted) else {}
    is_counted = any(sizes.values()) or (isinstance(model, Fitted) and model.options.prior is None)
    return [label for label in model.classes if not is_counted or sizes[label]]
