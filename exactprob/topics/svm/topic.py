"""The queries of an SVM. Each answer is the shared working and then a few lines of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.blocks import Block, Decision, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.errors import InputError, unknown
from exactprob.core.exact.numbers import Value, read_number
from exactprob.core.exact.values import compare
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Is, Prob, both, conjuncts
from exactprob.core.expr.nodes import Ask, Label
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Phrase, say
from exactprob.core.settings import whole
from exactprob.files.data import Data
from exactprob.topics.shared.classifier import Classifier, Winners
from exactprob.topics.shared.topic import rows_block
from exactprob.topics.svm import answers, statement, training, working
from exactprob.topics.svm.machine import Machine, Overlap, Task
from exactprob.topics.svm.notation import W
from exactprob.topics.svm.questions import QUERIES
from exactprob.topics.svm.rational import RationalMachine
from exactprob.topics.svm.sample import Point, read_points

_PLAIN = {
    "bias": answers.bias,
    "margin": answers.margin,
    "objective": answers.objective,
    "support_vectors": answers.support_vectors,
}
_OF_ROW = {"alpha": answers.alpha, "slack": answers.slack}


class SvmTopic(Classifier):
    rows: Data
    scores_by = "decision"

    def __init__(self, rows: Data, target: str, task: Task, left_out: Phrase | None = None) -> None:
        self.required, self.left_out = task.sample.features, left_out
        self.rows, self.target, self.task = rows, target, task
        self.labels = tuple(name for name in rows.column(target).labels if name in task.sample.classes)
        variables = [*(Variable(name, None) for name in task.sample.features), Variable(target, self.labels)]
        self.scope = Scope(Scope.by_name(variables), QUERIES)

    @cached_property
    def trained(self) -> Machine | Overlap:
        return training.train(self.task)

    def statement(self) -> tuple[Block, ...]:
        return (*self._gaps(), *_once(statement.given(self.task, rows_block(self.rows))))

    def background(self) -> tuple[Block, ...]:
        return self._gaps()

    def _gaps(self) -> tuple[Block, ...]:
        return _once((Note(self.left_out), Note(say("svm.renumbered")))) if self.left_out else ()

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        raise InputError("an SVM gives no probabilities. Ask for decision(…) or classify(…).")

    def ask(self, query: Ask, method: str | None = None) -> Derivation:
        answer = self._reader(query)
        machine = self.trained
        if isinstance(machine, Overlap):
            reason = say("svm.not_separable" if self.task.kernel.is_linear else "svm.not_separable_by_kernel")
            return undefined(reason, *self._shared, *statement.picture(self.task, None, None))
        own = answer(machine)
        if query.name == "classify":
            rest = (*own.blocks, *statement.picture(self.task, machine, self._point(query)))
        else:
            rest = (*statement.picture(self.task, machine, None), *own.blocks)
        return replace(own, blocks=(*self._shared, *rest))

    def predict(self, rows: Data) -> list[Winners]:
        return list(map(self._winners, self._decisions(rows)))

    def predict_held_out(self, folds: Sequence[Sequence[int]]) -> list[Winners]:
        values, signs = training.held_out(self.task, self.trained, folds), self.task.sample.signs
        for fold in folds:
            if fold and values[fold[0]] is None:  # only one class is left to train on, and it wins
                remaining = min(set(range(len(signs))) - set(fold))
                for row in fold:
                    values[row] = Fraction(signs[remaining])
        return list(map(self._winners, values))

    def confidence(self, label: str, rows: Data, folds: Sequence[Sequence[int]] | None = None) -> list[Value]:
        """Each row's decision value, with the sign that favours `label`."""
        values = self._decisions(rows) if folds is None else training.held_out(self.task, self.trained, folds)
        known = [value for value in values if value is not None]
        if len(known) < len(values):
            raise InputError(
                "a fold leaves only one class to train on, so its rows have no scores. Set stratified = true."
            )
        return known if label == self.task.sample.classes[0] else [-value for value in known]

    def _decisions(self, rows: Data) -> list[Value]:
        return training.decisions(self.trained, read_points(rows, self.task.sample.features))

    def _winners(self, decision: Value) -> Winners:
        return self.task.sample.winners(compare(decision, Fraction(0)), self.labels)

    @cached_property
    def _shared(self) -> tuple[Block, ...]:
        task, machine = self.task, self.trained
        rest = statement.witness(task, machine) if isinstance(machine, Overlap) else working.solution(machine)
        return _once((*self.statement(), *statement.problem(task), *rest))

    def _reader(self, query: Ask) -> Callable[[Machine], Derivation]:
        """How to answer the query. Its arguments are checked here, before anything is solved."""
        features = self.task.sample.features
        if query.name in _OF_ROW:
            row = whole("the row", _argument(query, "1"), 1, len(self.rows)) - 1
            return lambda machine: _OF_ROW[query.name](machine, row)
        if query.name == "weight":
            if (name := _argument(query, features[0])) not in features:
                raise unknown("feature", name, features)
            return lambda machine: _weights(machine, features.index(name))
        if query.name in ("decision", "classify"):
            point = self._point(query)
            if query.name == "decision":
                return lambda machine: answers.decision(machine, point)
            return lambda machine: answers.classify(machine, point, self.labels)
        if query.args or query.given:
            raise InputError(f"{query.name} takes no arguments. Write {query.name} alone.")
        return _PLAIN.get(query.name) or (lambda machine: _weights(machine, None))

    def _point(self, query: Ask) -> Point:
        features, parts = self.task.sample.features, conjuncts(both(*query.args, *query.given))
        values = {part.var.name: part.value for part in parts if isinstance(part, Is)}
        if len(values) != len(parts) or set(values) != set(features):
            example = ", ".join(f"{name} = …" for name in features)
            raise InputError(
                f"{query.name} needs one number for each feature. Write {query.name}({example})."
            )
        return tuple(read_number(values[name]) for name in features)


def _weights(machine: Machine, feature: int | None) -> Derivation:
    if isinstance(machine, RationalMachine) and machine.task.kernel.is_linear:
        return answers.weights(machine, feature)
    return undefined(say("svm.no_weights", w=W))


def _argument(query: Ask, example: str) -> str:
    if len(query.args) != 1 or query.given or not isinstance(query.args[0], Label):
        raise InputError(f"{query.name} takes one argument. Write it like {query.name}({example}).")
    return query.args[0].text


def _once(blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(block if isinstance(block, Decision) else replace(block, once=True) for block in blocks)
