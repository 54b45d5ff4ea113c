"""The topic of [svm]: its statement, the working that its questions share, and its predictions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from exactprob.core.derivation.blocks import Block, Chain, Decision, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Phrase, say
from exactprob.files.tables.data import Data
from exactprob.topics.shared.classifier import Classifier, Folds, RowScore, Winners
from exactprob.topics.shared.topic import rows_block
from exactprob.topics.svm.certificates import Overlap
from exactprob.topics.svm.checking.checker import SvmChecker
from exactprob.topics.svm.checking.training_rows import TrainingRows
from exactprob.topics.svm.derivations import answers, geometry, optimum, statement
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.follow_through import carried_on
from exactprob.topics.svm.questions import QUERIES
from exactprob.topics.svm.sample import Point, Points, read_points
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.solving.rational import RationalMachine
from exactprob.topics.svm.solving.training import Training
from exactprob.topics.svm.textbook_form import with_w0


class SvmTopic(Classifier):
    rows: Data
    scores_by = "decision"
    methods = ("geometry", "dual")

    def __init__(
        self, rows: Data, target: str, task: Task, left_out: Phrase | None = None, has_w0: bool = False
    ) -> None:
        self.required, self.left_out = task.sample.features, left_out
        self.rows, self.target, self.task = rows, target, task
        self._training = Training(task)
        self.labels = tuple(name for name in rows.column(target).labels if name in task.sample.classes)
        variables = [*(Variable(name, None) for name in task.sample.features), Variable(target, self.labels)]
        self.scope = Scope(Scope.by_name(variables), QUERIES, printed_as=with_w0 if has_w0 else None)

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

    def answered(
        self,
        answer: Callable[[Machine], Derivation],
        method: str | None,
        new_point: Point | None = None,
        needs_alphas: Callable[[Machine], bool] | None = None,
    ) -> Derivation:
        """The shared working, then a question's own lines. A picture with a `new_point` comes last."""
        by_geometry, machine = self._is_by_geometry(method), self._training.whole
        if isinstance(machine, Overlap):
            reason = say("svm.not_separable" if self.task.kernel.is_linear else "svm.not_separable_by_kernel")
            working = _once((*statement.problem(self.task, False), *statement.witness(self.task, machine)))
            return undefined(reason, *self.statement(), *working, *statement.picture(self.task, None, None))
        working = self._by_geometry if by_geometry else self._by_dual
        if by_geometry and needs_alphas and needs_alphas(machine):
            working += _once(geometry.multipliers(machine))
        own, picture = answer(machine), statement.picture(self.task, machine, new_point)
        working, lines = _boxed_in_place(working, own.blocks)
        rest = (*lines, *picture) if new_point else (*picture, *lines)
        return replace(own, blocks=(*self.statement(), *working, *rest))

    def with_follow_through(self, derivation: Derivation, query: Ask) -> Derivation:
        machine = self._training.whole
        if not (isinstance(machine, RationalMachine) and self.task.kernel.is_linear):
            return derivation
        return replace(derivation, carried_on=partial(carried_on, machine, self.labels, query))

    def _is_by_geometry(self, method: str | None) -> bool:
        if method == "geometry" and not geometry.suits(self.task):
            raise InputError(
                'the method "geometry" is for a linear hard margin with one or two features and at most '
                f'{geometry.MOST_POINTS} points. Write "dual", or leave the key out.'
            )
        return method != "dual" and geometry.suits(self.task)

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

    def worked_scores(self, rows: Data, folds: Folds | None) -> list[list[RowScore]] | None:
        sample, positive = self.task.sample, self.task.sample.classes[0]
        machines = (
            self._training.machines(folds) if folds else dict.fromkeys(range(len(rows)), self._training.whole)
        )
        if len(machines) < len(rows):
            return None
        points, found = read_points(rows, sample.features), []
        for row in range(len(rows)):
            machine, point = machines[row], points.point(row)
            assert isinstance(machine, Machine)
            lines = []
            if isinstance(machine, RationalMachine) and self.task.kernel.is_linear:
                lines = [answers.with_numbers(machine, point)]
            value = machine.decisions(Points.of(point))[0]
            found.append([RowScore(positive, n.f_of(n.X), (*lines, n.shown(value)))])
        return found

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
    def _by_dual(self) -> tuple[Block, ...]:
        assert isinstance(machine := self._training.whole, Machine)
        return _once((*statement.problem(self.task, True), *optimum.solution(machine)))

    @cached_property
    def _by_geometry(self) -> tuple[Block, ...]:
        assert isinstance(machine := self._training.whole, Machine)
        return _once(geometry.solution(machine))


def _once(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """Mark the blocks as shown once. A chain is known by its lines, boxed or not, so that it can be cited."""
    return tuple(
        replace(block, once=(block.start, block.steps))
        if isinstance(block, Chain)
        else block
        if isinstance(block, Decision)
        else replace(block, once=True)
        for block in blocks
    )


def _boxed_in_place(
    working: tuple[Block, ...], lines: tuple[Block, ...]
) -> tuple[tuple[Block, ...], tuple[Block, ...]]:
    """Where the answer would only repeat the end of a chain of the working, box it there."""
    if len(lines) != 1 or not isinstance(closing := lines[0], Chain):
        return working, lines
    for place, block in enumerate(working):
        if isinstance(block, Chain) and (block.start, block.last) == (closing.start, closing.last):
            boxed = replace(block, is_answer=True, recalled=True, with_decimal=True)
            return (*working[:place], boxed, *working[place + 1 :]), ()
    return working, lines
