"""The worked solutions of [evaluation]. What is not a metric goes on to the model beside it."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Known, number, relation, rewrite, shortened, total, walk
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import say
from exactprob.topics.evaluation import metrics, mistakes, questions, roc
from exactprob.topics.evaluation.confusion import Confusion
from exactprob.topics.evaluation.queries import QUERIES, RANKING, normalised, text_of
from exactprob.topics.evaluation.trial import StatedRows, Trial
from exactprob.topics.evaluation.world import Metrics
from exactprob.topics.shared import solver
from exactprob.topics.shared.probability_queries import PROBABILITY_QUERIES
from exactprob.topics.shared.topic import ROWS_SHOWN, Topic


class EvaluationTopic(Topic):
    world: Metrics

    def __init__(self, trial: Trial, positive: str | None, focus: Expr | None = None) -> None:
        self.trial, self.positive, self.focus = trial, positive, focus
        scope = (
            Scope(Scope.by_name(trial.variables), PROBABILITY_QUERIES)
            if trial.variables
            else trial.beside.scope
        )
        self.scope = replace(
            scope,
            queries={**scope.queries, **questions.QUERIES},
            labels=(*scope.labels, *(trial.classes.values or ())),
        )
        self.wording = self.wording if trial.variables else trial.beside.wording
        self.world = Metrics(trial, positive, lambda: self.beside.world)

    @cached_property
    def beside(self) -> Topic:
        return self.trial.beside if self.focus is None else self.trial.beside.focused(self.focus)

    def statement(self) -> tuple[Block, ...]:
        if self.positive is None:
            return self.trial.statement()
        return (*self.trial.statement(), Note(say("evaluation.positive", label=self.positive), once=True))

    def focused(self, query: Expr) -> Topic:
        if any(isinstance(node, Ask) and node.name in QUERIES for node in walk(query)):
            return self if self.focus else EvaluationTopic(self.trial, self.positive, query)
        return self.beside.focused(query)

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        return self.beside.probability(query, method)

    def ask(self, query: Ask, method: str | None = None) -> Derivation:
        if query.name not in QUERIES:
            return solver.derive(self.beside, query, method)
        trial, asked, query = self.trial, query, normalised(query, self.trial.classes, self.positive)
        if query.name == "fold":
            return trial.fold(text_of(query.args[0]))
        if query.name in RANKING:
            return roc.derive(trial, asked, text_of(query.args[0]), self.world)
        if (
            query.name == "baseline"
            and isinstance(trial, StatedRows)
            and not (trial.predicted or trial.threshold)
        ):
            return trial.baseline()
        matrix = trial.confusion
        if query.name == "confusion":
            way = say("evaluation.predicted_down" if matrix.predicted_down else "evaluation.actual_down")
            blocks = (*trial.up_to_matrix(), *[Note(way)] * matrix.is_shown)
            return Derivation(blocks, self.world, matrix.matrix(), broke_tie=trial.broke_tie)
        if query.name == "fold_mean":
            working = self._fold_mean(query)
            lead = (*trial.background(), *working.lead)
        else:
            working = metrics.worked(matrix, query)
            lead = (*trial.up_to_matrix(), *working.lead)
        if working.gap:
            derivation = undefined(working.gap, *lead, world=self.world)
        else:
            derivation = Derivation((*lead, metrics.finished(working.chain).answer()), self.world)
        return replace(
            derivation,
            mistakes=lambda: mistakes.mistakes(self.world, query),
            conventions=lambda: mistakes.conventions(self.world, query),
            broke_tie=trial.broke_tie and Ask("baseline") not in (query, *query.args),
        )

    def _fold_mean(self, query: Ask) -> metrics.Working:
        metric, folds = query.args[0], self.trial.by_fold
        assert isinstance(metric, Ask)
        chains: dict[Confusion, Chain] = {}
        for index, fold in enumerate(folds, 1):
            if fold not in chains:
                working = metrics.worked(fold, metric)
                if working.gap:
                    gap = say("evaluation.in_fold", fold=index, reason=working.gap)
                    return metrics.Working((), Chain(query), gap)
                chains[fold] = working.chain
        is_accuracy = metric.name == "accuracy"  # which the table of folds already gives, as counted
        values = {
            fold: metrics.finished(chain).last if is_accuracy else number(evaluate(chain.last))
            for fold, chain in chains.items()
        }
        mean = total(shortened((values[fold] for fold in folds), 10)) / len(folds)
        is_listed = not is_accuracy and len(folds) <= ROWS_SHOWN
        lead = _fold_by_fold(metric, [chains[fold] for fold in folds]) if is_listed else ()
        return metrics.Working(lead, Chain(query).then(mean, say("evaluation.fold_mean")))


def _fold_by_fold(metric: Ask, chains: list[Chain]) -> tuple[Block, ...]:
    formulas = dict.fromkeys(
        rewrite(chain.steps[0].expr, lambda node: node.shown if isinstance(node, Known) else None)
        for chain in chains
        if len(chain.steps) > 1
    )
    rows = []
    for index, chain in enumerate(chains, 1):
        value = number(evaluate(chain.last))
        rows.append((number(index), value if value == chain.last else relation(chain.last, "=", value)))
    return (
        *(Formula(relation(metric, "=", formula), stated=True) for formula in formulas),
        Grid((say("evaluation.fold"), metric), tuple(rows), checked=True),
    )
