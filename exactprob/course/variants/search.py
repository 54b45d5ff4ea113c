"""The sequence of fair variants. It depends on the problem and the seed alone, so asking for more only adds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from exactprob.core.derivation import Answer, Items, Labels, Matrix
from exactprob.core.errors import InputError, listed, located, quoted
from exactprob.core.evaluate import related
from exactprob.core.worked import Question, Worked
from exactprob.course.variants.chance import Chance
from exactprob.course.variants.fairness import Standard, coincidences, numeric
from exactprob.course.variants.plan import Draw, Plan
from exactprob.files.parameters import fill
from exactprob.problem import ProblemFile, build_problem

DRAWS_IN_VAIN = 500
_REPEATS_PER_DRAW = 4  # a repeat costs next to nothing, so more of them are tried
_PROBES = 24
_WAITING = 30
_DISTINCT = "it must differ from the other variants"
_COMPARISON = re.compile(r"(<=|>=|!=|[<>=≤≥≠])")
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}
_SUPPORT = Question("support_vectors", "support_vectors")


@dataclass(frozen=True)
class Variant:
    draw: Draw
    problem: ProblemFile
    questions: tuple[Worked, ...]


def answers_of(questions: Sequence[Worked]) -> Hashable:
    """What one student could copy from another. The order of labels follows the rows, and says nothing."""

    def copied(answer: Answer) -> Hashable:
        if isinstance(answer, Labels | Matrix):
            return frozenset(answer.winners if isinstance(answer, Labels) else answer.rows)
        return answer

    return tuple(copied(worked.derivation.answer) for worked in questions)


class Search:
    def __init__(self, plan: Plan, seed: str) -> None:
        self.plan, self.seed = plan, seed
        self.faults: Counter[str] = Counter()
        self._failures: Counter[str] = Counter()
        original = plan.original.worked().questions
        self.standard = Standard(original, plan.largest_denominator)
        same_rows = "svm" in plan.template and not (plan.resampler and plan.resampler.is_sample)
        self.support = _support_vectors(plan.original) if same_rows else None
        with located(f"{plan.original.name}, [variants] require"):
            values = {name: parameter.original for name, parameter in plan.parameters.items()}
            for condition in plan.conditions:
                _holds(fill(condition, values), plan.original)
        self._find_unavoidable()

    def __iter__(self) -> Iterator[Variant]:
        """Fair variants, those with answers not yet given out before the others."""
        given: Counter[Hashable] = Counter()
        waiting: list[tuple[Hashable, Variant]] = []

        def rarest() -> Variant:
            answers, variant = waiting.pop(min(range(len(waiting)), key=lambda i: given[waiting[i][0]]))
            given[answers] += 1
            return variant

        numbered: dict[Hashable, int] = {}
        for variant in self._fair():
            answers = numbered.setdefault(answers_of(variant.questions), len(numbered))
            waiting.append((answers, variant))
            if not given[answers] or len(waiting) > _WAITING:
                yield rarest()
        while waiting:
            yield rarest()

    def shortfall(self, found: int, wanted: int) -> InputError:
        reasons = "".join(f"\n  {n:,} failed because {fault}." for fault, n in self.faults.most_common(3))
        why = f"Of {self.faults.total():,} other draws,{reasons}" if reasons else "The ranges hold no more."
        return InputError(
            f"only {found:,} fair variants were found, not {wanted:,}, so nothing was written. "
            f"{self.plan.remedy}, or ask for fewer. {why}",
            str(self.plan.original.name),
        )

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

    def _fair(self) -> Iterator[Variant]:
        in_vain = 0
        for draw in self.plan.draws(Chance(self.seed)):
            judged = _DISTINCT if draw.is_repeat else self._judged(draw, with_mistakes=True)
            if isinstance(judged, Variant):
                in_vain = 0
                yield judged
            else:
                self.faults[judged] += 1
                in_vain += 1 if draw.is_repeat else _REPEATS_PER_DRAW
                if in_vain >= DRAWS_IN_VAIN * _REPEATS_PER_DRAW:
                    return

    def _judged(self, draw: Draw, with_mistakes: bool = False) -> Variant | str:
        """The variant, or a requirement that it fails. The question that fails most often is tried first."""
        solved: dict[str, Worked] = {}
        try:
            problem = build_problem(draw.keys, self.plan.original.folder)
            for written, condition in zip(self.plan.conditions, draw.conditions, strict=True):
                if not _holds(condition, problem):
                    return f"{quoted(written)} is required"
            if self.support and _support_vectors(problem) != self.support:
                return "the same rows must be the support vectors"
            for question in sorted(problem.questions, key=lambda question: -self._failures[question.id]):
                worked = solved[question.id] = problem.work(question, verified=False)
                fault = self.standard.fault_of(worked)
                if with_mistakes and not fault:
                    fault = self.standard.fault_of_mistakes(worked)
                if fault:
                    self._failures[question.id] += 1
                    return fault
        except InputError as error:
            # Without its numbers, the same complaint about many draws counts as one.
            complaint = re.sub(r"[0-9]+([./][0-9]+)?", "…", str(error)).rstrip(".")
            return f"it must be a valid problem ({complaint})"
        questions = tuple(solved[question.id] for question in problem.questions)
        return self.standard.fault_of_all(questions) or Variant(draw, problem, questions)

    def _find_unavoidable(self) -> None:
        """A mistake that gives exactly the key whatever the numbers, as when both are 0, counts against none."""
        built = map(self._judged, islice(self.plan.draws(Chance("probe")), DRAWS_IN_VAIN))
        unavoidable = None
        for variant in islice((v for v in built if isinstance(v, Variant)), _PROBES):
            found = coincidences(variant.questions)
            unavoidable = found if unavoidable is None else unavoidable & found
            if not unavoidable:
                break
        self.standard.unavoidable = unavoidable or Counter()


def _support_vectors(problem: ProblemFile) -> Items | None:
    answer = problem.work(_SUPPORT, verified=False).derivation.answer
    return answer if isinstance(answer, Items) else None


def _holds(condition: str, problem: ProblemFile) -> bool:
    """A comparison of two queries or numbers, such as P(D | T) < 1/2."""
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
