"""A Naive Bayes model as a topic: its statement, its second route, and its predictions."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.errors import InputError, quoted, suggestion
from exactprob.core.exact.numbers import Value
from exactprob.core.phrase import say
from exactprob.files.tables.data import Data
from exactprob.topics.naive_bayes.checker import BayesChecker
from exactprob.topics.naive_bayes.checking.estimates import Estimates
from exactprob.topics.naive_bayes.derivations.background import MOST_WORDS, some
from exactprob.topics.naive_bayes.derivations.factors import MOST_FACTORS
from exactprob.topics.naive_bayes.derivations.queries import Derivations
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.notation import textbook_form
from exactprob.topics.naive_bayes.questions import QUERIES, DocumentWording
from exactprob.topics.shared.classifier import Classifier, Folds, RowScore, Winners
from exactprob.topics.shared.topic import rows_block

if TYPE_CHECKING:
    from exactprob.topics.naive_bayes.fitting.facts import Stated

_CLASSES_SCORED = 4  # in a table of tested rows


class NaiveBayesTopic(Derivations, Classifier):
    def __init__(self, model: Parameters, estimates: Estimates, table: Data | None = None) -> None:
        """`estimates` finds the numbers of the `model` a second time, for the checker."""
        super().__init__(model, table)
        printed_as = partial(textbook_form, model.roles, self.classes, model.options.log_base)
        self.scope = replace(self.scope, queries=QUERIES, printed_as=printed_as)
        self.wording = DocumentWording(self.classes[0].var)
        self.verbatim = (model.roles.words,) if model.roles.words else ()
        self.weight = model.roles.weight
        self._checker = BayesChecker(estimates)

    @property
    def checker(self) -> BayesChecker:
        return self._checker

    @cached_property
    def rows(self) -> Data | None:  # type: ignore[override]
        return self.counted.repeated(self.weight) if self.counted and self.weight else self.counted

    @cached_property
    def _unweighted(self) -> Parameters:
        """The same model, for `rows`."""
        assert isinstance(self.model, Fitted)
        return replace(self.model, roles=replace(self.model.roles, weight=None))

    def statement(self) -> tuple[Block, ...]:
        model = self.model
        given: list[Block]
        if not isinstance(model, Fitted):
            from exactprob.topics.naive_bayes.derivations.likelihood_table import stated

            given = stated(cast("Stated", model).facts, self.scope, self.classes)
        elif self.table is None:
            given = [self.context.table(name, self.classes) for name in model.domains]
        else:
            given = [rows_block(self.table)]
        for name, values in model.roles.values.items():
            if self.table is not None and name != self.target:
                given.append(Note(say("naive_bayes.declared", feature=name, values=some(values, MOST_WORDS))))
        if model.roles.weight:
            given.append(Note(say("shared.weighted_rows", column=model.roles.weight)))
        if model.options.log_base != "e":
            given.append(Note(say("naive_bayes.base", base=model.options.log_base)))
        given.append(Note(say("naive_bayes.model", target=self.classes[0].var), once=True))
        return (*given, *self.background())

    def predict(self, rows: Data) -> list[Winners]:
        from exactprob.topics.naive_bayes.predicting import predictions

        return predictions.predict(self.model, self.checked(rows))

    def predict_held_out(self, folds: Folds) -> list[Winners]:
        from exactprob.topics.naive_bayes.predicting import predictions

        assert self.rows is not None
        return predictions.predict(self._unweighted, self.rows, folds)

    def worked_scores(self, rows: Data, folds: Folds | None) -> list[list[RowScore]] | None:
        from exactprob.topics.naive_bayes.derivations.tested_rows import worked_scores

        if len(self.classes) > _CLASSES_SCORED or len(self.features) > MOST_FACTORS:
            return None
        return worked_scores(self, self._unweighted if folds else self.model, self.checked(rows), folds)

    def confidence(self, label: str, rows: Data, folds: Folds | None = None) -> list[Value]:
        """Each row's exact posterior of one class."""
        from exactprob.topics.naive_bayes.predicting import predictions

        found = predictions.posteriors(self._unweighted if folds else self.model, self.checked(rows), folds)
        if None in found:
            place = f"{rows.source} line {rows.lines[found.index(None)]}"
            raise InputError("every class scores 0 here, so there is no posterior. Set smoothing = 1.", place)
        return [posterior.get(label, Fraction(0)) for posterior in found if posterior]

    def checked(self, rows: Data) -> Data:
        """The rows, unless a feature that they lack looks like a slip. Any other that they lack is left out."""
        lacking = [name for name in self.features if name not in rows.columns]
        strangers = [name for name in rows.columns if name not in self.scope.variables]
        for name in lacking:
            if near := suggestion(name, strangers):
                raise InputError(f"there is no column {quoted(name)}.{near} Rename it.", rows.source)
        if lacking and len(lacking) == len(self.features):
            raise InputError(f"no column is a feature. Add one such as {quoted(lacking[0])}.", rows.source)
        return rows
