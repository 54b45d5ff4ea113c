"""The keys of [naive_bayes]."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from exactprob.core import settings
from exactprob.core.errors import InputError, listed, located, quoted, unknown
from exactprob.files.notices import warn
from exactprob.files.tables.data import Data
from exactprob.files.tables.identifiers import warn_of_identifiers
from exactprob.files.tables.python_data import as_crosstab, by_column, is_list, with_target
from exactprob.files.tables.reading import read_data
from exactprob.files.text import FilePath
from exactprob.topics.naive_bayes.checking.estimates import FromCounts, FromFacts
from exactprob.topics.naive_bayes.checking.recounts import RowRecount, TableRecount
from exactprob.topics.naive_bayes.derivations.queries import labelled
from exactprob.topics.naive_bayes.evidence import one_word
from exactprob.topics.naive_bayes.fitting.counts import Counts, count_rows, count_tables
from exactprob.topics.naive_bayes.fitting.parameters import Fitted
from exactprob.topics.naive_bayes.options import Options, Roles, completed, read_options
from exactprob.topics.naive_bayes.presets import as_r_reads, weka_floors
from exactprob.topics.naive_bayes.topic import NaiveBayesTopic
from exactprob.topics.shared.model import Events, Model, Symbols, read_symbols

_FOR_WORDS = ("word_model", "unknown_words", "lowercase", "punctuation")
_FOR_COUNTS = ("smoothing", "prior_smoothing", "variance_floor", "convention")


class NaiveBayes(Model):
    """A Naive Bayes classifier from rows, tables of counts, or stated probabilities.

    A key that is None takes its default, or the one that `convention` sets.
    """

    _topic: NaiveBayesTopic

    def __init__(
        self,
        *,
        target: object = None,
        data: object = None,
        file: FilePath | None = None,
        encoding: str | None = None,
        counts: Sequence[object] | None = None,
        facts: Sequence[str] | None = None,
        ignore: Sequence[str] = (),
        weight: str | None = None,
        values: Mapping[str, object] | None = None,
        convention: str | None = None,
        smoothing: object = None,
        prior_smoothing: object = None,
        prior: Mapping[Any, object] | None = None,
        gaussian: Sequence[str] | None = None,
        variance: str | None = None,
        variance_floor: object = None,
        words: str | None = None,
        word_model: str | None = None,
        unknown_words: str | None = None,
        lowercase: bool | None = None,
        punctuation: str | None = None,
        log_base: object = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        data, target = with_target(data, target)
        if target is None:
            raise InputError('the class to predict is not named. Add target = "…".')
        if sum(source is not None for source in (data, file, counts, facts)) != 1:
            raise InputError("the model comes from data, file, counts or facts. Give exactly one of them.")
        conventions = {
            "convention": convention,
            "smoothing": smoothing,
            "prior_smoothing": prior_smoothing,
            "prior": prior,
            "variance": variance,
            "variance_floor": variance_floor,
            "word_model": word_model,
            "unknown_words": unknown_words,
            "lowercase": lowercase,
            "punctuation": punctuation,
            "log_base": log_base,
        }
        keys = {key: value for key, value in conventions.items() if value is not None}
        options = read_options(keys, read_symbols(symbols))
        self._reads_like_r = convention == "r"
        roles = _roles(target, gaussian, words, weight, values, options)
        if words is None and (key := next((key for key in _FOR_WORDS if key in keys), None)):
            raise InputError(f'{key} is for documents. Name their column with words = "…".')
        if (counts is not None or facts is not None) and (ignore or weight):
            raise InputError("ignore and weight are for rows. Leave them out.")
        if facts is not None:
            if any(key in keys for key in _FOR_COUNTS) or options.unknown_words != "drop":
                raise InputError("facts are used as they stand. Leave out the keys that say how to estimate.")
            topic = _from_facts(facts, roles, options, read_symbols(symbols))
        elif counts is not None:
            topic = _from_tables(settings.texts("counts", _as_pasted(counts)), roles, options)
        else:
            rows = read_data(data, file, list(filter(None, [roles.words])), encoding)
            rows = rows.without(settings.texts("ignore", ignore))
            if self._reads_like_r:
                rows = as_r_reads(rows, list(filter(None, [roles.words])))
            topic = _from_rows(rows, roles, options, is_weka=convention == "weka", is_open=gaussian is None)
        super().__init__(topic, symbols, events)

    def predict(self, rows: object) -> list[Any]:
        """Each row's class. A tie gives a tuple of classes, and a row where every class scores 0 gives None.

        `rows` is whatever `data` takes, or a path object. A missing value is left out.
        """
        table = self._rows(rows)
        found = [] if table is None else self._topic.predict(table)
        return [winners[0] if len(winners) == 1 else winners or None for winners in found]

    def predict_proba(self, rows: object) -> list[dict[str, Any] | None]:
        """Each row's exact posterior by class, or None where every class scores 0."""
        from exactprob.topics.naive_bayes.predicting.predictions import posteriors

        table = self._rows(rows)
        return [] if table is None else posteriors(self._topic.model, self._topic.checked(table))

    def _rows(self, rows: object) -> Data | None:
        if isinstance(rows, list | tuple) and not rows:
            return None
        data, file = (
            (None, rows) if isinstance(rows, PathLike) else (by_column(rows, self._topic.features), None)
        )
        table = read_data(data, file, self._topic.verbatim)
        return as_r_reads(table, self._topic.verbatim) if self._reads_like_r else table


def _roles(
    target: object, gaussian: object, words: object, weight: object, values: object, options: Options
) -> Roles:
    column, weights = (
        None if name is None else settings.text(key, name)
        for key, name in (("words", words), ("weight", weight))
    )
    declared = {}
    for name, entry in settings.mapping("values", values).items():
        with located(f"values of {name}"):
            labels = settings.texts("values", entry)
            labels = tuple(one_word(word, options) for word in labels) if name == column else labels
            if len(set(labels)) < max(len(labels), 2 - (name == column)):
                raise InputError('two or more different values are needed. Write them like ["low", "high"].')
        declared[name] = labels
    roles = Roles(
        settings.text("target", target), settings.texts("gaussian", gaussian), column, weights, declared
    )
    named = [roles.target, *roles.gaussian, *filter(None, (column, weights))]
    if twice := next((name for name in named if named.count(name) > 1), None):
        raise InputError(f"{twice} is named twice among target, gaussian, words and weight. Keep one.")
    if clash := next((name for name in roles.gaussian if name in declared), None):
        raise InputError(f"{clash} is Gaussian, so any number is a value of it. Take it out of values.")
    return roles


def _as_pasted(counts: Any) -> object:
    return [as_crosstab(table, "X/Y") for table in (counts if is_list(counts) else [counts])]


def _check_names(roles: Roles, columns: Sequence[str]) -> None:
    for name in (roles.target, *roles.gaussian, *filter(None, (roles.words, roles.weight)), *roles.values):
        if name not in columns:
            raise unknown("column", name, columns)


def _from_facts(facts: object, roles: Roles, options: Options, symbols: tuple[str, ...]) -> NaiveBayesTopic:
    from exactprob.topics.naive_bayes.fitting.facts import read_stated

    stated = read_stated(facts, roles, options, symbols)
    return NaiveBayesTopic(stated, FromFacts(stated.facts, stated.variables, roles, options))


def _from_tables(pasted: Sequence[str], roles: Roles, options: Options) -> NaiveBayesTopic:
    from exactprob.files.tables.crosstab import read_crosstab

    if roles.gaussian or not pasted:
        raise InputError("counts is a list of cross tables, one per feature, and none is Gaussian. Check it.")
    tables = [read_crosstab(text, f"counts table {position}") for position, text in enumerate(pasted, 1)]
    counts = count_tables(tables, roles, options)
    _check_names(roles, [*counts.tables, roles.target])
    return NaiveBayesTopic(_fitted(counts, roles, options), FromCounts(TableRecount(tables, roles), options))


def _from_rows(rows: Data, roles: Roles, options: Options, is_weka: bool, is_open: bool) -> NaiveBayesTopic:
    """The model of a table of rows. `is_open` says that the problem does not name its Gaussian features."""
    _check_names(roles, list(rows.columns))
    taken = (roles.target, roles.words, roles.weight, *roles.values)
    numeric = tuple(
        name for name, column in rows.columns.items() if column.kind == "numeric" and name not in taken
    )
    if is_open and is_weka:
        roles = replace(roles, gaussian=numeric)
    elif is_open and numeric:
        warn(
            f"{rows.source}: each number of {listed(numeric)} counts as a category. For normal densities, "
            "list them under gaussian. To keep them as categories, write gaussian = []."
        )
    if is_weka:
        options = replace(options, floors=weka_floors(rows, roles.gaussian))
    others = (roles.target, roles.words, roles.weight, *roles.gaussian)
    warn_of_identifiers(rows, [name for name in rows.columns if name not in others], numeric=roles.gaussian)
    counts = count_rows(labelled(rows, roles.target), roles, options)
    if not any(counts.classes.values()):
        raise InputError("all weights are 0. Give some row a weight.", rows.source)
    return NaiveBayesTopic(
        _fitted(counts, roles, options), FromCounts(RowRecount(rows, roles, options), options), rows
    )


def _fitted(counts: Counts, roles: Roles, options: Options) -> Fitted:
    if empty := next((name for name, table in counts.tables.items() if not table.values), None):
        raise InputError(f"the column {quoted(empty)} has no values. Fill it in, or list it under ignore.")
    if options.prior is not None:
        classes = tuple(counts.classes)
        with located("prior"):
            if stranger := next((name for name in options.prior if name not in classes), None):
                raise unknown("class", stranger, classes)
            prior = completed(options.prior, classes, "the priors")
            if lacking := [name for name in classes if name not in prior]:
                raise InputError(f"the class {lacking[0]} has none. Give each class its prior.")
        options = replace(options, prior=prior)
    return Fitted(counts, roles, options)
