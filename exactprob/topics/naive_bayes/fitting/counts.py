"""Counting, apart from smoothing: all that a model keeps of its rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from exactprob.core.errors import InputError, quoted
from exactprob.core.expr.nodes import Expr, decimal
from exactprob.files.progress import with_progress
from exactprob.files.tables.data import Column, Data
from exactprob.topics.naive_bayes.options import Options, Roles

if TYPE_CHECKING:
    from exactprob.files.tables.crosstab import CrossTable

MANY_ROWS = 5_000  # from here on, counting with numpy repays its import

Count = int | Fraction  # a fraction where rows have weights


class Tally(dict[str, Count]):
    """Counts by value. A value that was never seen has the count 0."""

    def __missing__(self, value: str) -> int:
        return 0

    def total(self) -> Count:
        return sum(self.values())

    def __sub__(self, other: Tally) -> Tally:
        rest = Tally(self)
        for value, count in other.items():
            rest[value] -= count
        return rest


def shown_count(count: Count) -> Expr:
    return decimal(Fraction(count))


@dataclass(frozen=True)
class Frequencies:
    """One feature's counts, by class and then by value. A row that lacks the feature is in none of them.

    For words, a total counts the words of a class, or its documents in the Bernoulli model.
    """

    values: tuple[str, ...]
    cells: Mapping[str, Tally]
    totals: Mapping[str, Count]

    def __sub__(self, other: Frequencies) -> Frequencies:
        cells = {label: counted - other.cells[label] for label, counted in self.cells.items()}
        return Frequencies(
            self.values, cells, {label: n - other.totals[label] for label, n in self.totals.items()}
        )


class Moments(NamedTuple):
    """How many numbers a class has, their sum, and the sum of their squares."""

    size: Count
    total: Fraction
    squares: Fraction

    def __sub__(self, other: Moments) -> Moments:
        return Moments(self.size - other.size, self.total - other.total, self.squares - other.squares)


@dataclass(frozen=True)
class Counts:
    classes: Mapping[str, Count]
    tables: Mapping[str, Frequencies]
    moments: Mapping[str, Mapping[str, Moments]]

    def __sub__(self, other: Counts) -> Counts:
        return Counts(
            {label: size - other.classes[label] for label, size in self.classes.items()},
            {name: table - other.tables[name] for name, table in self.tables.items()},
            {
                name: {label: own - other.moments[name][label] for label, own in by_class.items()}
                for name, by_class in self.moments.items()
            },
        )


def count_rows(rows: Data, roles: Roles, options: Options) -> Counts:
    """Count each feature by class. Every row must have a class."""
    target = rows.column(roles.target)
    weights = rows.weights(roles.weight) if roles.weight else None
    labels = roles.domain(roles.target, target.labels)
    sizes = _pairs(target, target, weights)
    tables, moments = {}, {}
    for name, column in rows.without([roles.target, *filter(None, [roles.weight])]).columns.items():
        if name in roles.gaussian:
            found = _moments(rows, name, target, weights)
            moments[name] = {
                label: found.get(label, Moments(0, Fraction(0), Fraction(0))) for label in labels
            }
            continue
        pairs = _pairs(column, target, weights)
        cells = {label: pairs.get(label, Tally()) for label in labels}
        if name == roles.words:
            tables[name] = _words(column, cells, roles.values.get(name), options)
        else:
            totals = {label: counted.total() for label, counted in cells.items()}
            tables[name] = Frequencies(roles.domain(name, column.labels), cells, totals)
    return Counts({label: sizes[label].total() if label in sizes else 0 for label in labels}, tables, moments)


def _pairs(column: Column, target: Column, weights: Sequence[Count] | None) -> dict[str, Tally]:
    if weights is None and len(target.codes) >= MANY_ROWS:
        from exactprob.topics.naive_bayes.fitting.arrays import pair_counts

        table = pair_counts(column, target)
        return {
            label: Tally({value: n for value, n in zip(column.labels, row, strict=True) if n})
            for label, row in zip(target.labels, table, strict=True)
        }
    found = {label: Tally() for label in target.labels}
    each: Sequence[Count] = weights or [1] * len(target.codes)
    for code, class_code, weight in zip(column.codes, target.codes, each, strict=True):
        if code >= 0:
            found[target.labels[class_code]][column.labels[code]] += weight
    return found


def _moments(rows: Data, name: str, target: Column, weights: Sequence[Count] | None) -> dict[str, Moments]:
    (integers, denominator), missing = rows.scaled(name), rows.column(name).missing
    sums: list[list[Count]]
    if weights is None and len(rows) >= MANY_ROWS:
        from exactprob.topics.naive_bayes.fitting.arrays import power_sums

        sums = power_sums(integers, missing, target.codes, len(target.labels)).T.tolist()
    else:
        sums, skipped = [[0, 0, 0] for _ in target.labels], set(missing)
        for row, (integer, code) in enumerate(zip(integers, target.codes, strict=True)):
            for power in () if row in skipped else range(3):
                sums[code][power] += integer**power * (weights[row] if weights else 1)
    return {
        label: Moments(size, Fraction(total) / denominator, Fraction(squares) / denominator**2)
        for label, (size, total, squares) in zip(target.labels, sums, strict=True)
    }


def _words(
    column: Column, texts: Mapping[str, Tally], declared: tuple[str, ...] | None, options: Options
) -> Frequencies:
    cells = {label: Tally() for label in texts}
    once = {label: Counter[str]() for label in texts}  # Counter is far quicker, but knows only whole numbers
    documents = [(label, *entry) for label, counted in texts.items() for entry in counted.items()]
    for label, text, copies in with_progress(
        documents, f"Counting the words of {column.name}", len(documents)
    ):
        tokens = options.tokeniser(text)
        counted = tokens if options.word_model == "multinomial" else dict.fromkeys(tokens).keys()
        if copies == 1:
            once[label].update(counted)
        else:
            for word, times in Counter(counted).items():
                once[label][word] += 0  # the vocabulary is in order of first appearance
                cells[label][word] += times * copies
    cells = {
        label: Tally({word: times + cells[label][word] for word, times in found.items()})
        for label, found in once.items()
    }
    if declared is not None:
        cells = {label: Tally({w: found[w] for w in declared if found[w]}) for label, found in cells.items()}
    vocabulary = declared or tuple(dict.fromkeys(word for found in cells.values() for word in found))
    counted_in = texts if options.is_bernoulli else cells
    return Frequencies(vocabulary, cells, {label: found.total() for label, found in counted_in.items()})


def count_tables(pasted: Sequence[CrossTable], roles: Roles, options: Options) -> Counts:
    """The counts that cross tables give. With only a table of words, every class has the size 0."""
    classes: dict[str, Count] = {}
    tables: dict[str, Frequencies] = {}
    for position, table in enumerate(pasted, 1):
        source, name = f"counts table {position}", table.row_name
        if table.column_name != roles.target or name in tables:
            raise InputError(
                f"each table needs a feature of its own, with the corner FEATURE/{roles.target}.", source
            )
        labels = roles.domain(roles.target, table.columns)
        if classes and set(labels) != set(classes):
            raise InputError("its classes differ from those of the first table. Correct one of them.", source)
        classes = classes or dict.fromkeys(labels, 0)
        cells = {label: Tally() for label in classes}
        for (value, label), count in table.counts.items():
            cells[label][value] = int(count) if count.denominator == 1 else count
        totals = {label: counted.total() for label, counted in cells.items()}
        if not any(totals.values()):
            raise InputError("all its counts are 0. Fill them in.", source)
        tables[name] = Frequencies(roles.domain(name, table.rows), cells, totals)
        if name != roles.words:
            if any(classes.values()) and totals != classes:
                raise InputError(
                    "its class totals differ from those of the table before it. Correct one of them.", source
                )
            classes = totals
    if roles.words in tables:
        _check_word_table(tables[roles.words], classes, options)
    return Counts(classes, tables, {})


def _check_word_table(table: Frequencies, classes: Mapping[str, Count], options: Options) -> None:
    if options.is_bernoulli:
        raise InputError(
            "a table of words does not say how many documents lack each. For the Bernoulli model, "
            "give the documents, or one table per word with the rows 1 and 0."
        )
    if not any(classes.values()) and options.prior is None:
        raise InputError("word counts give no prior. Add one, as in prior = { spam = 0.4, ham = 0.6 }.")
    if odd := [word for word in table.values if options.tokeniser(word) != [word]]:
        raise InputError(f"no document can contain {quoted(odd[0])} as one word. Respell it in the table.")
