"""The worked solutions of [evaluation]. What is not a metric goes on to the model beside it."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import say
from exactprob.topics.evaluation.arguments import normalised
from exactprob.topics.evaluation.checker import MetricChecker
from exactprob.topics.evaluation.checking.tested_rows import tested_rows
from exactprob.topics.evaluation.names import names_in
from exactprob.topics.evaluation.notation import class_words, textbook_form
from exactprob.topics.evaluation.questions import QUERIES
from exactprob.topics.evaluation.trials.trial import Trial
from exactprob.topics.evaluation.world import MetricWorld
from exactprob.topics.shared.probability_queries import PROBABILITY_QUERIES
from exactprob.topics.shared.topic import Topic


class EvaluationTopic(Topic):
    world: MetricWorld

    def __init__(self, trial: Trial, positive: str | None) -> None:
        self.trial, self.positive = trial, positive
        if trial.variables:
            scope = Scope(Scope.by_name(trial.variables), PROBABILITY_QUERIES)
        else:
            scope, self.wording = trial.beside.scope, trial.beside.wording
        labels = (*scope.labels, *(trial.classes.values or ()))
        queries, printed_as = {**scope.queries, **QUERIES}, partial(textbook_form, scope.printed_as)
        self.scope = replace(scope, queries=queries, labels=labels, printed_as=printed_as)
        self.world = MetricWorld(trial, positive, None)
        self._tested = tested_rows(
            trial
        )  # shared by all questions, so that the rows are classified again once

    @property
    def checker(self) -> MetricChecker:
        return MetricChecker(self._tested, self.positive, self.world.focus)

    def statement(self) -> tuple[Block, ...]:
        if self.positive is None:
            return self.trial.statement()
        return (
            *self.trial.statement(),
            Note(say("evaluation.positive", label=class_words(self.positive)), once=True),
        )

    def focused(self, query: Expr) -> Topic:
        if not names_in(query):
            return self.world.beside.focused(query)
        if self.world.focus is not None:
            return self
        topic = copy(self)
        topic.world = MetricWorld(self.trial, self.positive, query)
        return topic

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        return self.world.beside.probability(query, method)

    def normalised(self, query: Ask) -> Ask:
        """The query with its arguments checked, and with the positive class where it names none."""
        return normalised(query, self.trial.classes, self.positive)
