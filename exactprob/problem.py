"""Problem files. This reads the envelope, and hands each section's keys to its topic's class."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from exactprob.core import settings
from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.worked import Question, Worked, WorkedProblem
from exactprob.core.errors import InputError, VerificationError, located
from exactprob.core.phrase import say
from exactprob.core.settings import Marking, Notation
from exactprob.core.verification.verify import verify, verify_blocks
from exactprob.files.tables.cells import without_sheet
from exactprob.files.text import FilePath, read_text
from exactprob.files.toml import parse_toml
from exactprob.solution import Solution
from exactprob.topics import SECTIONS
from exactprob.topics.shared.model import Model, model_class, topic_of
from exactprob.topics.shared.solver import work
from exactprob.topics.shared.topic import Topic

FORMAT = 1
PATH_KEYS = ("file", "test")
_ENVELOPE = ("format", "title", "text", "symbols", "events", "questions", "notation", "marking", "variants")
_NOT_SECTION_KEYS = ("symbols", "events", "classifier")


@dataclass(frozen=True, eq=False)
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
        return self.verified(worked) if verified else worked

    def verified(self, worked: Worked) -> Worked:
        """The question, once it has passed verification, with a list of what could not be checked."""
        with (
            _within(self.name),
            located(f"question {worked.question.id}"),
            self._verifying(f"question {worked.question.id}"),
        ):
            return replace(worked, unchecked=verify(worked.query, worked.derivation))

    @contextmanager
    def _verifying(self, place: str) -> Iterator[None]:
        try:
            yield
        except VerificationError as error:
            raise VerificationError(f"{self.name or 'problem'}, {place}, {error}") from None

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
        statement = self._statement()
        with self._verifying("the statement"):
            unchecked = verify_blocks(statement, self.topic.checker)
        return WorkedProblem(title, text, statement, tuple(solved), self.notation, unchecked)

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
    models = [section for section in sections if not model_class(section)._judges_another]
    if len(models) > 1:
        raise InputError(f"[{models[0]}] and [{models[1]}] are two models. Put each in a file of its own.")
    model = None
    for section in sections:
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
