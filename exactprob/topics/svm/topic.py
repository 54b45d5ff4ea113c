"""The topic of [svm]: its statement, the working that its questions share, and its predictions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.blocks import Block, Decision, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Prob
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Phrase, say
from exactprob.files.tables.data import Data
from exactprob.topics.shared.classifier import Classifier, Folds, Winners
from exactprob.topics.shared.topic import rows_block
from exactprob.topics.svm.certificates import Overlap
from exactprob.topics.svm.checking.checker import SvmChecker
from exactprob.topics.svm.checking.training_rows import TrainingRows
from exactprob.topics.svm.derivations import optimum, statement
from exactprob.topics.svm.questions import QUERIES
from exactprob.topics.svm.sample import Point, read_points
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.solving.training import Training


class SvmTopic(Classifier):
    rows: Data
    scores_by = "decision"

    def __init__(self, rows: Data, target: str, task: Task, left_out: Phrase | None = None) -> None:
        self.required, self.left_out = task.sample.features, left_out
        self.rows, self.target, self.task = rows, target, task
        self._training = Training(task)
        self.labels = tuple(name for name in rows.column(target).labels if name in task.sample.classes)
        variables = [*(Variable(name, None) for name in task.sample.features), Variable(target, self.labels)]
        self.scope = Scope(Scope.by_name(variables), QUERIES)

    @cached_property
    def checker(self) -> SvmChecker:
        task = self.task
        rows = TrainingRows(
            self.rows, self.target, task.sample.classes[0], task.kernel, task.C, self._training
        )
        return SvmChecker(rows, self.labels)

    def statement(self) -> tuple[Block, ...]:
        return (*self.background(), *_once(statement.given(self.task, rows_block(self.rows))))

    def background(self) -> tuple[Block, ...]:
        return _once((Note(self.left_out), Note(say("svm.renumbered")))) if self.left_out else ()

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        raise InputError("an SVM gives no probabilities. Ask for decision(…) or classify(…).")

    def answered(self, answer: Callable[[Machine], Derivation], new_point: Point | None = None) -> Derivation:
        """The shared working, then a question's own lines. A picture with a `new_point` comes last."""
        machine = self._training.whole
        if isinstance(machine, Overlap):
            reason = say("svm.not_separable" if self.task.kernel.is_linear else "svm.not_separable_by_kernel")
            return undefined(reason, *self._shared, *statement.picture(self.task, None, None))
        own, picture = answer(machine), statement.picture(self.task, machine, new_point)
        rest = (*own.blocks, *picture) if new_point else (*picture, *own.blocks)
        return replace(own, blocks=(*self._shared, *rest))

    def predict(self, rows: Data) -> list[Winners]:
        return list(map(self._winners, self._decisions(rows)))

    def predict_held_out(self, folds: Folds) -> list[Winners]:
        values, signs = self._training.held_out(folds), self.task.sample.signs
        for fold in folds:
            if fold and fold[0] not in values:  # only one class is left to train on, and it wins
                remaining = min(set(range(len(signs))) - set(fold))
                values.update(dict.fromkeys(fold, Fraction(signs[remaining])))
        return [self._winners(values[row]) for row in range(len(signs))]

    def confidence(self, label: str, rows: Data, folds: Folds | None = None) -> list[Value]:
        """Each row's decision value, with the sign that favours `label`."""
        values = self._decisions(rows) if folds is None else self._held_out_decisions(folds)
        return values if label == self.task.sample.classes[0] else [-value for value in values]

    def _decisions(self, rows: Data) -> list[Value]:
        return self._training.decisions(read_points(rows, self.task.sample.features))

    def _held_out_decisions(self, folds: Folds) -> list[Value]:
        values = self._training.held_out(folds)
        if len(values) < len(self.rows):
            raise InputError(
                "a fold leaves only one class to train on, so its rows have no scores. Set stratified = true."
            )
        return [values[row] for row in range(len(values))]

    def _winners(self, decision: Value) -> Winners:
        return self.task.sample.winners(compare(decision, Fraction(0)), self.labels)

    @cached_property
    def _shared(self) -> tuple[Block, ...]:
        task, machine = self.task, self._training.whole
        rest = statement.witness(task, machine) if isinstance(machine, Overlap) else optimum.solution(machine)
        return _once((*self.statement(), *statement.problem(task, isinstance(machine, Machine)), *rest))


def _once(blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(block if isinstance(block, Decision) else replace(block, once=True) for block in blocks)
