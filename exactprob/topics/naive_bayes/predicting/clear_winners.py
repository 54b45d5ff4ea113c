"""Finds the rows whose winner is beyond doubt, from log scores in floating point with a bound on their error.

A row's log score is a sum of m terms. Each is computed to within 32 u × its `size`, where u = 2⁻⁵³ and
a size is at least |term| + 1; adding them up costs at most m u × the sum of the sizes. So the score is off by
less than (m + 32) u × that sum. A class wins here only if it leads by four times that. Factors that are 0
are counted, not logged. Held-out counts are the whole table's minus the fold's, so nothing is refitted.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, repeat

import numpy as np

from exactprob.files.progress import with_progress
from exactprob.topics.naive_bayes.fitting.arrays import Array, as_integers, indices, power_sums
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.predicting.cases import Cases
from exactprob.topics.shared.classifier import Folds, Winners
from exactprob.topics.shared.tokens import UNKNOWN

_UNIT = 2.0**-53
_RANGE = 10**60  # numbers within this factor of 1 neither overflow nor underflow here


class _BeyondFloats(Exception):
    """The model has a number that floats cannot stand in for, or one that exact scoring will refuse."""


def clear_winners(model: Parameters, cases: Cases, folds: Folds | None) -> list[Winners | None]:
    """For each row its single winner, () where every class scores 0, or None where that is in doubt."""
    try:
        if isinstance(model, Fitted):
            return _LogScores(model, cases, folds).winners()
    except _BeyondFloats:
        pass
    return [None] * len(cases.rows)


def _real(value: object) -> float:
    if not isinstance(value, Fraction | int) or (
        value and not Fraction(1, _RANGE) < abs(Fraction(value)) < _RANGE
    ):
        raise _BeyondFloats
    return float(value)


def _whole(counts: object) -> Array:
    array = np.array(counts)
    if array.size and (array.dtype.kind != "i" or array.max() >= 2**52):
        raise _BeyondFloats
    return array.astype(np.int64)


def _logs(amounts: Array) -> Array:
    """The logarithms, with 0 for anything that has none."""
    return np.log(np.where(amounts > 0, amounts, 1.0))


class _LogScores:
    """Every row's log scores, in arrays with one line per class.

    Without folds, all rows are in one fold that holds nothing out.
    """

    def __init__(self, model: Fitted, cases: Cases, folds: Folds | None) -> None:
        self.model, self.cases = model, cases
        self.labels, self.rows = tuple(model.counts.classes), len(cases.rows)
        self.folds, self.fold_of_row = len(folds) if folds else 1, np.zeros(self.rows, np.intp)
        self.class_of_row: Array = None
        if folds:
            members = np.fromiter(chain.from_iterable(folds), np.intp, self.rows)
            self.fold_of_row[members] = np.repeat(np.arange(self.folds), list(map(len, folds)))
            target = cases.rows.column(model.roles.target)
            self.class_of_row = indices(list(map(self.labels.index, target.labels)))[indices(target.codes)]
        self.scores = np.zeros((len(self.labels), self.rows))
        self.is_zero = np.zeros(self.scores.shape, bool)
        self.terms: Array = 0
        self.sizes: Array = 0.0
        self.class_sizes = self._trained([model.counts.classes[label] for label in self.labels])

    def winners(self) -> list[Winners | None]:
        if not self.class_sizes.any(axis=0).all():
            raise _BeyondFloats
        self._add_priors()
        for name in self.cases.categories:
            self._add_category(name)
        for name in self.cases.gaussian:
            self._add_gaussian(name)
        if self.cases.words:
            self._add_words()
        self.scores[self.is_zero] = -np.inf
        doubt = 4 * _UNIT * (self.terms + 32) * self.sizes
        top = self.scores.max(axis=0)
        verdicts = self.scores.argmax(axis=0)
        verdicts[(self.scores >= top - doubt).sum(axis=0) != 1] = -1
        verdicts[self.is_zero.all(axis=0)] = -2
        outcomes: list[Winners | None] = [*((label,) for label in self.labels), (), None]
        return list(map(outcomes.__getitem__, verdicts.tolist()))

    def _held_out(self, groups: Array, count: int, rows: Array = slice(None), weights: Array = None) -> Array:
        """By class, how much of each group belongs to the fold and so is not trained on."""
        if self.class_of_row is None:
            return np.zeros((len(self.labels), 1), np.int64)
        keys = self.class_of_row[rows] * count + groups
        return np.bincount(keys, weights, len(self.labels) * count).astype(np.int64).reshape(-1, count)

    def _trained(self, totals: object, weights: Array = None) -> Array:
        """Each class's total in each fold's training rows."""
        return _whole(totals)[:, None] - self._held_out(self.fold_of_row, self.folds, weights=weights)

    def _groups(self, folds: Array, values: Array, width: int) -> tuple[Array, Array, Array]:
        """Each item's group of equal fold and value, and each group's fold and value."""
        keys = values if self.folds == 1 else folds * width + values
        if self.folds * width <= max(len(values), width):
            return keys, *np.divmod(np.arange(self.folds * width), width)
        distinct, groups = np.unique(keys, return_inverse=True)
        return groups, *np.divmod(distinct, width)

    def _add(self, logs: Array, is_zero: Array, group_of_row: Array) -> None:
        for line in range(len(self.labels)):
            self.scores[line] += logs[line].take(group_of_row)
            if is_zero[line].any():
                self.is_zero[line] |= is_zero[line].take(group_of_row)

    def _bound(self, terms: Array, *logs: Array) -> None:
        self.terms = self.terms + terms * len(logs)
        self.sizes = self.sizes + terms * sum(np.abs(table).max(initial=0) + 1 for table in logs)

    def _add_priors(self) -> None:
        model, sizes = self.model, self.class_sizes
        if model.options.prior is None:
            shares = sizes + _real(model.options.prior_smoothing.pseudo_counts(len(self.labels))[0])
        else:
            shares = np.array([[_real(model.prior(label))] for label in self.labels]) * np.ones(sizes.shape)
        self._add(_logs(shares), (shares == 0) | (sizes == 0), self.fold_of_row)
        self._bound(1, _logs(shares))

    def _table(self, name: str) -> Array:
        """Counts by class and value, with a last column for what is missing or unknown."""
        cells, values = self.model.counts.tables[name].cells, self.model.domains[name]
        return _whole([[*map(cells[label].get, values, repeat(0)), 0] for label in self.labels])

    def _totals(self, name: str, of_row: Array) -> Array:
        """The unsmoothed denominators by class and fold."""
        totals = self._trained([self.model.counts.tables[name].totals[c] for c in self.labels], of_row)
        if not self.model.pseudo_counts[name][1] and ((totals == 0) & (self.class_sizes > 0)).any():
            raise _BeyondFloats
        return totals

    def _add_category(self, name: str) -> None:
        table = self._table(name)
        missing = table.shape[1] - 1
        each, together = map(_real, self.model.pseudo_counts[name])
        values = indices([*self.cases.categories[name], missing])[
            indices(self.cases.rows.columns[name].codes)
        ]
        totals = self._totals(name, None if self.class_of_row is None else values != missing)
        groups, fold, value = self._groups(self.fold_of_row, values, missing + 1)
        counts = table[:, value] - self._held_out(groups, len(value)) + each
        above, below, is_known = _logs(counts), _logs(totals + together), value != missing
        self._add((above - below[:, fold]) * is_known, (counts == 0) & is_known, groups)
        self._bound(1, above, below)

    def _add_gaussian(self, name: str) -> None:
        (integers, denominator), missing = self.cases.rows.scaled(name), self.cases.rows.columns[name].missing
        numbers = as_integers(integers)
        _real(denominator * (int(np.abs(numbers).max()) + 1))
        points = numbers.astype(float) / float(denominator)
        means, variances = self._normals(name, integers, denominator, missing)
        weights, offsets = -0.5 / variances, -0.5 * np.log(variances)
        fold = 0 if self.folds == 1 else self.fold_of_row
        for line in range(len(self.labels)):
            terms = points - means[line, fold]
            terms *= terms
            terms *= weights[line, fold]
            terms += offsets[line, fold]
            terms[indices(missing)] = 0
            self.scores[line] += terms
        self._bound(2, offsets)
        self.sizes = self.sizes + (np.abs(points) + np.abs(means).max()) ** 2 / variances.min()

    def _normals(self, name: str, integers: Sequence[int], denominator: int, missing: Sequence[int]) -> Array:
        """Means and variances by class and fold, rounded from their exact values."""
        options, moments = self.model.options, self.model.counts.moments[name]
        _whole([own.size for own in moments.values()])
        # A training table and a test table have different denominators, so the sums stay fractions there.
        if self.class_of_row is None:
            size, total, squares = np.array([moments[c] for c in self.labels], dtype=object).T[:, :, None]
            denominator = 1
        else:
            keys, shape = self.class_of_row * self.folds + self.fold_of_row, (3, len(self.labels), self.folds)
            held = power_sums(integers, missing, keys, shape[1] * shape[2]).reshape(shape)
            size, total, squares = held.sum(axis=2, keepdims=True) - held
        is_trained, divisor = self.class_sizes > 0, size - (options.variance == "sample")
        if ((size == 0) & is_trained).any():
            raise _BeyondFloats
        size, divisor = np.maximum(size, 1), np.maximum(divisor, 1)
        exact_means, deviations = total / (size * denominator), squares * size - total * total
        if np.abs(exact_means).max() > _RANGE or deviations.max() > _RANGE**3:
            raise _BeyondFloats
        variances = (deviations / (size * divisor * denominator**2)).astype(float)
        variances = np.where(is_trained, np.maximum(variances, _real(options.floor(name) or 0)), 1.0)
        if variances.min() < 1 / _RANGE:
            raise _BeyondFloats
        return exact_means.astype(float), variances

    def _tokens(self) -> tuple[Array, Array]:
        """The row and the place in the vocabulary of each word that counts. A kept unknown word comes last."""
        column, vocabulary, options = self.cases.words, self.model.vocabulary, self.model.options
        assert column
        unknown = {"drop": -1, "keep": len(vocabulary), "token": vocabulary.get(UNKNOWN, -1)}[
            options.unknown_words
        ]
        documents = []
        for text in with_progress(column.labels, f"Reading the words of {column.name}", len(column.labels)):
            tokens = options.tokeniser(text)
            if options.word_model != "multinomial":
                if options.unknown_words == "token":
                    tokens = [word if word in vocabulary else UNKNOWN for word in tokens]
                tokens = list(set(tokens))
            documents.append(np.fromiter(map(vocabulary.get, tokens, repeat(unknown)), np.int32, len(tokens)))
        documents.append(np.zeros(0, np.int32))
        by_row = [documents[code] for code in column.codes]
        rows, words = np.repeat(np.arange(self.rows), list(map(len, by_row))), np.concatenate(by_row)
        return (rows[words >= 0], words[words >= 0]) if words.min(initial=0) < 0 else (rows, words)

    def _add_words(self) -> None:
        model, column = self.model, self.cases.words
        assert column
        table, (rows, words) = self._table(column.name), self._tokens()
        pseudo = model.pseudo_counts[column.name]
        each, together, rest = map(_real, (*pseudo, pseudo[1] - pseudo[0]))
        is_declared = column.name in model.roles.values
        if self.class_of_row is not None and is_declared and model.options.unknown_words != "drop":
            raise _BeyondFloats  # words outside the vocabulary are in no count, so a fold has none to take away
        lengths, has_text = np.bincount(rows, minlength=self.rows), indices(column.codes) >= 0
        totals = self._totals(column.name, has_text if model.options.is_bernoulli else lengths)
        folds = self.fold_of_row[rows] if self.folds > 1 else None
        groups, fold, word = self._groups(folds, words, table.shape[1])
        counts = table[:, word] - self._held_out(groups, len(word), rows)
        above, below = _logs(counts + each), _logs(totals + together)
        self._bound(lengths, above, below)
        logs, zeros = above - below[:, fold], (counts + each == 0).astype(float)
        absent_zeros = np.zeros(totals.shape)
        if model.options.is_bernoulli:
            # Start from a document without any word, then trade each present word's factor for the right one.
            in_vocabulary = word < table.shape[1] - 1
            lacking = totals[:, fold] - counts + rest
            absent, absent_zeros = self._all_absent(table, totals, rest, fold, word, lacking)
            absent -= below * (table.shape[1] - 1)
            self.scores += absent[:, self.fold_of_row] * has_text
            logs -= (_logs(lacking) - below[:, fold]) * in_vocabulary
            zeros -= (lacking == 0) & in_vocabulary
            self._bound(
                3 * table.shape[1] + lengths, _logs(np.array([rest, table.max() + 1.0])), below, below
            )
        for line in range(len(self.labels)):
            self.scores[line] += np.bincount(rows, logs[line].take(groups), self.rows)
            if zeros[line].any() or absent_zeros[line].any():
                found = np.bincount(rows, zeros[line].take(groups), self.rows)
                self.is_zero[line] |= (found + absent_zeros[line, self.fold_of_row] > 0) & has_text

    def _all_absent(
        self, table: Array, totals: Array, rest: float, fold: Array, word: Array, lacking: Array
    ) -> tuple[Array, Array]:
        """By class and fold: the sum of the logs of all absent words' numerators, and how many are 0."""
        logs, zeros = np.zeros(totals.shape), np.zeros(totals.shape)
        in_vocabulary = word < table.shape[1] - 1
        for line in range(len(self.labels)):
            # First as if the fold held no words, which depends only on its size; then its own words.
            counts, sharing = np.unique(table[line, :-1], return_counts=True)
            sizes, size_of_fold = np.unique(totals[line], return_inverse=True)
            plain, assumed = sizes[:, None] - counts, totals[line, fold] - table[line, word]
            for sums, term in ((logs, _logs), (zeros, lambda amounts: (amounts == 0) * 1.0)):
                before = term(assumed + rest) * (assumed >= 0)
                sums[line] = ((term(plain + rest) * (plain >= 0)) @ sharing)[size_of_fold]
                sums[line] += np.bincount(fold, (term(lacking[line]) - before) * in_vocabulary, self.folds)
        return logs, zeros
