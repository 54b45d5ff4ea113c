"""Each problem with its own numbers and with those of fair variants: as HTML, and pickled for the marker."""

from __future__ import annotations

import pickle
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.errors import REFUSALS, InputError, located
from exactprob.core.settings import Notation
from exactprob.course.digest import digest
from exactprob.course.practice.markup import version_html
from exactprob.course.variants.handouts import Cover
from exactprob.course.variants.judge import Judge, warnings_held
from exactprob.course.variants.plan import Plan, read_plan
from exactprob.course.variants.pool import Pool, cores
from exactprob.course.variants.search import Search
from exactprob.course.variants.tasks import Tasks
from exactprob.files.notices import InputWarning
from exactprob.files.progress import with_progress
from exactprob.problem import ProblemFile, build_problem, read_problem
from exactprob.render.formats.solution import answer_json
from exactprob.topics.shared.varying.resampling import Keys

_SEED = "practice"
_VERSIONS_PER_PROCESS = 25
_PICKLE_PROTOCOL = 5


@dataclass(frozen=True)
class Version:
    """`id` stays the same while the problem does, since a student's progress is stored under it."""

    id: str
    html: str
    pickled: bytes


@dataclass(frozen=True)
class Exercise:
    """A problem file with its versions, of which the first is the author's own."""

    file: ProblemFile
    versions: tuple[Version, ...]
    can_vary: bool

    @property
    def notation(self) -> Notation:
        return self.file.notation


def exercises(paths: Sequence[Path], count: int) -> Iterator[Exercise]:
    problems = list(map(read_problem, paths))
    originals = [_version(problem) for problem in problems]
    plans = [
        _plan(path, problem) if count > 1 else None for path, problem in zip(paths, problems, strict=True)
    ]
    judges = [Judge(plan) if plan else None for plan in plans]
    size = min(cores(), count * sum(map(bool, plans)) // _VERSIONS_PER_PROCESS)
    with Pool(Tasks(judges, Cover()), size) as pool:
        for place, (problem, original, plan) in enumerate(zip(problems, originals, plans, strict=True)):
            own = {key: value for key, value in problem.keys.items() if key != "variants"}
            search = Search(plan, place, _SEED, pool) if plan else None
            draws = list(islice((draw for draw in search or () if draw.keys != own), count - 1))
            if search and not draws:
                said = f"{problem.name}: no fair variant was found, so it keeps its numbers. {search.why_no_more()}"
                warnings.warn(said, InputWarning, stacklevel=2)
            made = pool.map(_variant, ((draw.keys, problem.folder) for draw in draws))
            variants = (version for _, version in with_progress(made, "Drawing", len(draws)))
            yield Exercise(problem, (original, *variants), can_vary=plan is not None)


def _plan(path: Path, problem: ProblemFile) -> Plan | None:
    """How the problem varies, if it does. One whose author has not asked for variants may stay as it is."""
    try:
        with warnings_held():
            plan = read_plan(path, must_vary=False)
    except InputError as error:
        if "variants" in problem.keys:
            raise
        warnings.warn(str(error), InputWarning, stacklevel=2)
        return None
    return plan if plan.varies else None


def _variant(_: Tasks, task: tuple[Keys, Path]) -> Version:
    with warnings_held():
        return _version(build_problem(*task))


def _version(file: ProblemFile) -> Version:
    problem = file.worked()
    answers = [answer_json(worked.derivation.answer, problem.notation) for worked in problem.questions]
    with located(file.name or "a variant"):
        return Version(digest(repr((file.keys, answers))), version_html(problem), _pickled(problem))


def _pickled(problem: WorkedProblem) -> bytes:
    return pickle.dumps(tuple(map(_for_marking, problem.questions)), _PICKLE_PROTOCOL)


def _for_marking(worked: Worked) -> Worked:
    """Without its checker, and with its mistakes worked out here, since some need numpy."""
    derivation = replace(worked.derivation, checker=None)
    if isinstance(derivation.answer, Undefined):
        return replace(worked, derivation=derivation)
    with suppress(*REFUSALS):
        mistakes, conventions = tuple(derivation.mistakes()), tuple(derivation.conventions())
        derivation = replace(
            derivation, mistakes=partial(tuple, mistakes), conventions=partial(tuple, conventions)
        )
    return replace(worked, derivation=derivation)
