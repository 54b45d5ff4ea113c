"""Whether one draw is a fair variant. The verdict depends on that draw alone."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from exactprob.core.derivation.answers import Answer, Labels, Matrix, Undefined
from exactprob.core.derivation.worked import Question, Worked
from exactprob.core.errors import REFUSALS, InputError, listed, located, quoted
from exactprob.core.expr.evaluate import related
from exactprob.course.variants.fairness import Standard, coincidences, mistakes_of, numeric
from exactprob.course.variants.plan import Draw, Plan
from exactprob.files.notices import InputWarning
from exactprob.files.parameters import fill
from exactprob.problem import ProblemFile, build_problem
from exactprob.topics.shared.varying.resampling import varying_of
from exactprob.topics.shared.varying.seeded import SeededRandom

DRAWS_IN_VAIN = 500
_PROBES = 24
_CHANCE_SUM = "holds sums of the other cells"
_COMPARISON = re.compile(r"(<=|>=|!=|[<>=≤≥≠])")
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Solved:
    problem: ProblemFile
    questions: tuple[Worked, ...]


Answers = tuple[Hashable, ...]


def answers_of(questions: Sequence[Worked]) -> Answers:
    """What one student could copy from another. The order of labels follows the rows, and says nothing."""

    def copied(answer: Answer) -> Hashable:
        if isinstance(answer, Labels | Matrix):
            return frozenset(answer.winners if isinstance(answer, Labels) else answer.rows)
        return (answer.reason.id, answer.bounds) if isinstance(answer, Undefined) else answer

    return tuple(copied(worked.derivation.answer) for worked in questions)


class Judge:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.standard = Standard(plan.solved, plan.largest_denominator)
        # The question with the most mistakes fails most often, so it is tried first.
        self.order = sorted(range(len(plan.solved)), key=lambda i: -len(list(mistakes_of(plan.solved[i]))))
        self.labels = _labels(plan.original)
        self.keeps_labels = bool(plan.resampler and plan.resampler.keeps_labels)
        # Drawn counts are never sums on purpose, whatever the original's are.
        own = _read(plan.original.keys, plan)[1]
        self.usual_warnings = {said for said in own if not (plan.resampler and _CHANCE_SUM in said)}
        self.steady = {query: _answer(plan.original, query) for query in plan.steady_queries}
        with located(f"{plan.original.name}, [variants] require"):
            values = {name: parameter.original for name, parameter in plan.parameters.items()}
            for condition in plan.conditions:
                _holds(fill(condition, values), plan.original)
        self._find_unavoidable()

    def notes(self) -> list[str]:
        """The mistakes that no variant can reveal. Where the key is 0 that goes without saying."""
        original = self.standard.original
        hidden = [
            f"{mistake} in {id}"
            for id, mistake in self.standard.unavoidable
            if original[id].derivation.answer != 0
        ]
        return (
            [f"These mistakes give the key itself in every draw tried: {listed(hidden)}."] if hidden else []
        )

    def judged(self, draw: Draw, with_mistakes: bool = True) -> Solved | str:
        """The variant, or a requirement that it fails."""
        solved: dict[str, Worked] = {}
        try:
            problem, said = _read(draw.keys, self.plan)
            if unusual := said - self.usual_warnings:
                return f"it must be read without a warning ({min(unusual)})"
            has_same_labels = _labels(problem) == self.labels
            if self.keeps_labels and not has_same_labels:
                return "no row or column may look like a total"
            for written, condition in zip(self.plan.conditions, draw.conditions, strict=True):
                if not _holds(condition, problem):
                    return f"{quoted(written)} is required"
            for query, answer in self.steady.items():
                if not isinstance(answer, Undefined) and _answer(problem, query) != answer:
                    return self.plan.steady_queries[query]
            for index in self.order:
                question = problem.questions[index]
                quick = (
                    self._by_value(problem, question, self.plan.solved[index]) if has_same_labels else None
                )
                worked = solved[question.id] = quick or problem.work(question, verified=False)
                fault = self.standard.fault_of(worked)
                if with_mistakes and not fault:
                    fault = self.standard.fault_of_mistakes(worked)
                if fault:
                    return fault
        except InputError as error:
            return f"it must be a valid problem ({_without_numbers(error)})"
        questions = tuple(solved[question.id] for question in problem.questions)
        return self.standard.fault_of_all(questions) or Solved(problem, questions)

    def _by_value(self, problem: ProblemFile, question: Question, original: Worked) -> Worked | None:
        """The question with its answer and mistakes but no working, where the topic has such a short cut."""
        if not self.plan.resampler or self.plan.parameters or question.method or question in problem.changes:
            return None
        try:
            derivation = varying_of(self.plan.section).by_value(problem.topic, original.query)
        except REFUSALS:
            return None
        return replace(original, derivation=derivation) if derivation else None

    def _find_unavoidable(self) -> None:
        """Find the mistakes that give the key whatever the numbers, as when both are 0. They fail no variant."""
        draws = islice(self.plan.draws(SeededRandom("probe")), DRAWS_IN_VAIN)
        built = (self.judged(draw, with_mistakes=False) for draw in draws)
        unavoidable = None
        for variant in islice((v for v in built if isinstance(v, Solved)), _PROBES):
            found = coincidences(variant.questions)
            unavoidable = found if unavoidable is None else unavoidable & found
            if not unavoidable:
                break
        self.standard.unavoidable = unavoidable or Counter()


@contextmanager
def warnings_held() -> Iterator[list[warnings.WarningMessage]]:
    """Collect the warnings about input. Those about the original need no repeating for each variant."""
    with warnings.catch_warnings(record=True) as held:
        warnings.simplefilter("always", InputWarning)
        yield held


def _read(keys: Mapping[str, Any], plan: Plan) -> tuple[ProblemFile, set[str]]:
    """The problem of these keys, and what reading it warns of, wherever that is."""
    with warnings_held() as held:
        problem = build_problem(keys, plan.original.folder)
    return problem, {_without_numbers(str(each.message).split(": ", 1)[-1]) for each in held}


def _without_numbers(message: object) -> str:
    """Without its numbers, the same complaint about many draws counts as one."""
    return re.sub(r"[0-9]+([./][0-9]+)?", "…", str(message)).rstrip(".")


def _labels(problem: ProblemFile) -> list[set[str]]:
    return [set(variable.values or ()) for variable in problem.topic.scope.variables.values()]


def _answer(problem: ProblemFile, query: str) -> Answer:
    return problem.work(Question(query, query), verified=False).derivation.answer


def _holds(condition: str, problem: ProblemFile) -> bool:
    """Whether a required comparison holds, such as P(D | T) < 1/2."""
    outside = [
        sign
        for sign in _COMPARISON.finditer(condition)
        if condition.count("(", 0, sign.start()) == condition.count(")", 0, sign.start())
    ]
    if len(outside) != 1:
        raise InputError(f'{quoted(condition)} is not one comparison. Write it like "P(A | B) < 1/2".')
    sign, unnamed = outside[0], replace(problem, name=None)
    left, right = (
        numeric(unnamed.work(Question(quoted(side.strip()), side), verified=False).derivation.answer)
        for side in (condition[: sign.start()], condition[sign.end() :])
    )
    return left is not None and right is not None and related(left, _SIGNS.get(sign[0], sign[0]), right)
