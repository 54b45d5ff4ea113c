"""Whether one draw is a fair variant. The verdict depends on that draw alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from exactprob.core.derivation.answers import Answer, Labels, Matrix, Undefined
from exactprob.core.derivation.worked import Question, Worked
from exactprob.core.errors import InputError, listed, located, quoted
from exactprob.core.expr.evaluate import related
from exactprob.course.variants.fairness import Standard, coincidences, mistakes_of, numeric
from exactprob.course.variants.plan import Draw, Plan
from exactprob.files.parameters import fill
from exactprob.problem import ProblemFile, build_problem
from exactprob.topics.shared.varying.seeded import SeededRandom

DRAWS_IN_VAIN = 500
_PROBES = 24
_COMPARISON = re.compile(r"(<=|>=|!=|[<>=≤≥≠])")
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Variant:
    problem: ProblemFile
    questions: tuple[Worked, ...]


def answers_of(questions: Sequence[Worked]) -> Hashable:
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

    def judged(self, draw: Draw, with_mistakes: bool = True) -> Variant | str:
        """The variant, or a requirement that it fails."""
        solved: dict[str, Worked] = {}
        try:
            problem = build_problem(draw.keys, self.plan.original.folder)
            for written, condition in zip(self.plan.conditions, draw.conditions, strict=True):
                if not _holds(condition, problem):
                    return f"{quoted(written)} is required"
            for query, answer in self.steady.items():
                if not isinstance(answer, Undefined) and _answer(problem, query) != answer:
                    return self.plan.steady_queries[query]
            for question in (problem.questions[index] for index in self.order):
                worked = solved[question.id] = problem.work(question, verified=False)
                fault = self.standard.fault_of(worked)
                if with_mistakes and not fault:
                    fault = self.standard.fault_of_mistakes(worked)
                if fault:
                    return fault
        except InputError as error:
            # Without its numbers, the same complaint about many draws counts as one.
            complaint = re.sub(r"[0-9]+([./][0-9]+)?", "…", str(error)).rstrip(".")
            return f"it must be a valid problem ({complaint})"
        questions = tuple(solved[question.id] for question in problem.questions)
        return self.standard.fault_of_all(questions) or Variant(problem, questions)

    def _find_unavoidable(self) -> None:
        """Find the mistakes that give the key whatever the numbers, as when both are 0. They fail no variant."""
        draws = islice(self.plan.draws(SeededRandom("probe")), DRAWS_IN_VAIN)
        built = (self.judged(draw, with_mistakes=False) for draw in draws)
        unavoidable = None
        for variant in islice((v for v in built if isinstance(v, Variant)), _PROBES):
            found = coincidences(variant.questions)
            unavoidable = found if unavoidable is None else unavoidable & found
            if not unavoidable:
                break
        self.standard.unavoidable = unavoidable or Counter()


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
