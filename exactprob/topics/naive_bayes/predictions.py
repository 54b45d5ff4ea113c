"""Classifying many rows without derivations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import InputError, listed, located, quoted, suggestion
from exactprob.core.numbers import Value
from exactprob.core.values import normal
from exactprob.files.data import Column, Data
from exactprob.files.progress import with_progress
from exactprob.topics.classifier import Winners
from exactprob.topics.naive_bayes import scoring
from exactprob.topics.naive_bayes.counts import count_rows
from exactprob.topics.naive_bayes.parameters import Fitted, Parameters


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


def predict(model: Parameters, rows: Data, folds: Sequence[Sequence[int]] | None = None) -> list[Winners]:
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


def exact_winners(
    cases: Cases, rows: Iterable[int], folds: Sequence[Sequence[int]] | None = None
) -> Iterator[tuple[int, Winners]]:
    model = cases.model
    if folds is None:
        yield from _settled(model, cases, rows)
        return
    assert isinstance(model, Fitted)
    wanted = set(rows)
    for number, fold in enumerate(folds if wanted else (), 1):
        if chosen := [row for row in fold if row in wanted]:
            held_out = count_rows(cases.rows.take(fold), model.roles, model.options)
            with located(f"without fold {number}") if len(folds) > 1 else nullcontext():
                yield from _settled(replace(model, counts=model.counts - held_out), cases, chosen)


def _settled(model: Parameters, cases: Cases, rows: Iterable[int]) -> Iterator[tuple[int, Winners]]:
    labels = contenders(model)
    known: dict[tuple[tuple[str, Value], ...], Winners] = {}
    for row in rows:
        observed = cases.observed(row)
        key = tuple(observed.items())
        if key not in known:
            known[key] = scoring.winners({label: scoring.score(model, observed, label) for label in labels})
        yield row, known[key]


def contenders(model: Parameters) -> list[str]:
    """A class without training rows cannot win."""
    sizes = model.counts.classes if isinstance(model, Fitted) else {}
    is_counted = any(sizes.values()) or (isinstance(model, Fitted) and model.options.prior is None)
    return [label for label in model.classes if not is_counted or sizes[label]]


def posteriors(model: Parameters, rows: Data) -> list[dict[str, Value] | None]:
    cases = Cases(model, rows)
    known: dict[tuple[tuple[str, Value], ...], dict[str, Value] | None] = {}
    found = []
    for row in with_progress(range(len(rows)), "Computing posteriors", len(rows)):
        observed = cases.observed(row)
        key = tuple(observed.items())
        if key not in known:
            scores = {label: scoring.score(model, observed, label).value for label in model.classes}
            together = sum(scores.values())
            known[key] = (
                {label: normal(own / together) for label, own in scores.items()} if together else None
            )
        posterior = known[key]
        found.append(posterior and dict(posterior))
    return found
