"""Problem files. This reads the envelope, and hands each section's keys to its topic's class."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from exactprob.core import settings
from exactprob.core.blocks import Block, Note
from exactprob.core.errors import InputError, VerificationError, located
from exactprob.core.phrase import say
from exactprob.core.record import entity
from exactprob.core.settings import Marking, Notation
from exactprob.core.verify import verify
from exactprob.core.worked import Question, Worked, WorkedProblem
from exactprob.files.cells import FilePath, read_text, without_sheet
from exactprob.files.toml import parse_toml
from exactprob.solution import Solution
from exactprob.topics import SECTIONS, model_class
from exactprob.topics.model import Model, topic_of
from exactprob.topics.solver import work
from exactprob.topics.topic import Topic

FORMAT = 1
PATH_KEYS = ("file", "test")
_ENVELOPE = ("format", "title", "text", "symbols", "events", "questions", "notation", "marking", "variants")
_NOT_SECTION_KEYS = ("symbols", "events", "classifier")


@entity
class ProblemFile:
    """`keys` is the TOML as read. `inputs` are the files behind it, which no output may replace."""

    name: str | None
    keys: Mapping[str, Any]
    folder: Path
    inputs: tuple[Path, ...]
    topic: Topic
    questions: tuple[Question, ...]
    notation: Notation
    marking: Marking

    def work(self, question: Question, verified: bool = True) -> Worked:
        with _within(self.name), located(f"question {question.id}"):
            worked = replace(work(self.topic, question), notation=self.notation, marking=self.marking)
            if verified:
                try:
                    verify(worked.derivation)
                except VerificationError as error:
                    raise VerificationError(
                        f"{self.name or 'problem'}, question {question.id}, {error}"
                    ) from None
        return worked

    def worked(self, questions: Sequence[Question] | None = None) -> WorkedProblem:
        """Every question, or the given ones, derived and verified."""
        if not (questions or self.questions):
            with _within(self.name):
                raise InputError(
                    'there is no question. Add a [questions] section with a = "P(…)", or use --ask.'
                )
        return self.assembled([self.work(question) for question in questions or self.questions])

    def assembled(self, solved: Sequence[Worked]) -> WorkedProblem:
        title, text = (
            None if key not in self.keys else settings.text(key, self.keys[key]) for key in ("title", "text")
        )
        return WorkedProblem(title, text, self._statement(), tuple(solved), self.notation)

    def _statement(self) -> tuple[Block, ...]:
        names = self.topic.scope.events.values()
        legend = (
            Note(say("common.named_event", name=alias, event=alias.event), once=True) for alias in names
        )
        return (*self.topic.statement(), *legend)


def _within(name: str | None) -> AbstractContextManager[None]:
    return located(name) if name else nullcontext()


def read_problem(path: FilePath) -> ProblemFile:
    text = read_text(path)
    with located(str(path)):
        keys = parse_toml(text)
    problem = build_problem(keys, Path(path).parent, str(path))
    return replace(problem, inputs=(Path(path), *problem.inputs))


def build_problem(keys: Mapping[str, Any], folder: Path, name: str | None = None) -> ProblemFile:
    with _within(name):
        if str(keys.get("format", FORMAT)) != str(FORMAT):
            raise InputError(
                f"this exactprob reads format {FORMAT}, not {keys['format']}. Upgrade exactprob."
            )
        settings.check_keys(keys, (*_ENVELOPE, *SECTIONS))
        if "variants" in keys:
            from exactprob.files.parameters import filled

            keys = filled(keys)
        for key in {"title", "text"} & set(keys):
            settings.text(key, keys[key])
        with located("[notation]"):
            notation = Notation.read(settings.mapping("notation", keys.get("notation")))
        with located("[marking]"):
            marking = Marking.read(settings.mapping("marking", keys.get("marking")))
        # What we print must pass our own marking.
        notation = replace(notation, digits=max(notation.digits, marking.digits))
        sections = {
            section: _section(section, keys[section], folder) for section in SECTIONS if section in keys
        }
        inputs = tuple(
            without_sheet(section[key])[0]
            for section in sections.values()
            for key in PATH_KEYS
            if key in section
        )
        model = _model(sections, keys.get("symbols", ()), keys.get("events"))
        entries = settings.mapping("questions", keys.get("questions"))
        questions = tuple(_question(id, entry) for id, entry in entries.items())
    return ProblemFile(name, keys, folder, inputs, topic_of(model), questions, notation, marking)


def _section(section: str, entries: object, folder: Path) -> dict[str, Any]:
    keys = settings.mapping(section, entries)
    with located(f"[{section}]"):
        known = inspect.signature(model_class(section)).parameters
        settings.check_keys(keys, [key for key in known if key not in _NOT_SECTION_KEYS])
        return {
            key: folder / settings.text(key, value) if key in PATH_KEYS else value
            for key, value in keys.items()
        }


def _model(sections: dict[str, dict[str, Any]], symbols: Any, events: Any) -> Model:
    models = [section for section in sections if section != "evaluation"]
    if len(models) > 1:
        raise InputError(f"[{models[0]}] and [{models[1]}] are two models. Put each in a file of its own.")
    model = None
    for section in sorted(sections, key="evaluation".__eq__):
        beside: dict[str, Any] = {} if model is None else {"classifier": model}
        with located(f"[{section}]"):
            model = model_class(section)(**sections[section], **beside, symbols=symbols, events=events)
    return model or Model(Topic(), symbols, events)


def _question(id: str, entry: object) -> Question:
    keys = entry if isinstance(entry, Mapping) else {"ask": entry}
    with located(f"question {id}"):
        settings.check_keys(keys, ("ask", "text", "points", "method"))
        if "ask" not in keys:
            raise InputError('it has no query. Add ask = "P(…)".')
        text, method = (settings.text(key, keys[key]) if key in keys else None for key in ("text", "method"))
        return Question(
            id,
            settings.text("ask", keys["ask"]),
            text,
            settings.amount("points", keys.get("points", 1)),
            method,
        )


class Problem:
    """A problem file, read and checked. Get one from `load` or `loads`."""

    def __init__(self, file: ProblemFile) -> None:
        self._file = file

    def solve(self) -> dict[str, Solution]:
        """The solution of each question by its id, in file order."""
        return {
            question.id: Solution(self._file.work(question, verified=False))
            for question in self._file.questions
        }


def load(path: FilePath) -> Problem:
    """Read a problem file. Paths in it are relative to the file."""
    return Problem(read_problem(path))


def loads(text: str) -> Problem:
    """Read a problem from TOML text. Paths in it are relative to the working directory."""
    return Problem(build_problem(parse_toml(text), Path()))
