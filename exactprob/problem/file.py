"""A problem that has been read, and how its questions are worked and put together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from exactprob.core.derivation.blocks import Block, Note, expressions_in
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.names import Names
from exactprob.core.derivation.worked import Question, Worked, WorkedProblem
from exactprob.core.errors import InputError, VerificationError, located, raise_all
from exactprob.core.expr.events import Alias
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Prose
from exactprob.core.settings import Marking, Notation
from exactprob.core.verification.verify import verify, verify_blocks
from exactprob.problem.changes import Change
from exactprob.topics.shared.legend import legend
from exactprob.topics.shared.solver import work
from exactprob.topics.shared.topic import Topic

SETUPS = ("question", "solution", "none")


@dataclass(frozen=True, eq=False)
class ProblemFile:
    """`keys` is the TOML as read. `inputs` are the files behind it, which no output may replace.

    `setup` says where the model is stated. `changes` holds the model of each question that has its own.
    """

    name: str | None
    keys: Mapping[str, Any]
    folder: Path
    inputs: tuple[Path, ...]
    topic: Topic
    questions: tuple[Question, ...]
    notation: Notation
    marking: Marking
    title: str | None = None
    text: str | None = None
    setup: str = "question"
    changes: Mapping[Question, Change] = field(default_factory=dict)

    def topic_of(self, question: Question) -> Topic:
        return self.changes[question].topic if question in self.changes else self.topic

    def work(self, question: Question, verified: bool = True) -> Worked:
        with within(self.name), located(f"question {question.id}"):
            worked = self._derived(question)
        notation = replace(self.notation, names=worked.notation.names)
        worked = replace(worked, notation=notation, marking=self.marking)
        if question in self.changes:
            worked = self.changes[question].told(worked, self.topic, self.setup)
        return self.verified(worked) if verified else worked

    def work_all(self, questions: Sequence[Question], verified: bool = True) -> list[Worked]:
        """The questions, worked. If some are faulty, the error names them all."""
        solved, faults = [], []
        for question in questions:
            try:
                solved.append(self.work(question, verified))
            except InputError as fault:
                faults.append(fault)
        raise_all(faults)
        return solved

    def _derived(self, question: Question) -> Worked:
        topic = self.topic_of(question)
        if question.answer is None:
            return work(topic, question, self._queries.get(question), self._names)
        answer = Prose(question.answer)
        derivation = Derivation((Note(answer),), result=answer)
        return Worked(question, Ask("prose"), derivation, topic.scope, Prose(question.text or ""))

    @cached_property
    def _queries(self) -> dict[Question, Expr]:
        found = {}
        for question in self.questions:
            with suppress(InputError):  # reported when that question is worked
                found[question] = read_query(question.ask, self.topic_of(question).scope)
        return found

    @cached_property
    def _names(self) -> Names:
        """Names for what the queries speak of, so that X means the same whichever questions are worked."""
        names = Names(self.topic.scope)
        for question, query in self._queries.items():
            names = names.also_for(self.topic_of(question).proposes_names, (query,))
        return names

    def verified(self, worked: Worked) -> Worked:
        """The question, once it has passed verification, with a list of what could not be checked."""
        place = f"question {worked.question.id}"
        with within(self.name), located(place), self._verifying(place):
            unchecked = verify(worked.query, worked.derivation)
            if worked.question in self.changes:
                unchecked += self._verified_statement(self.topic_of(worked.question))
            return replace(worked, unchecked=unchecked)

    def _verified_statement(self, topic: Topic) -> tuple[str, ...]:
        return verify_blocks(topic.statement(), topic.checker)

    @contextmanager
    def _verifying(self, place: str) -> Iterator[None]:
        try:
            yield
        except VerificationError as error:
            raise VerificationError(f"{self.name or 'problem'}, {place}, {error}") from None

    def worked(self, questions: Sequence[Question] | None = None) -> WorkedProblem:
        """Every question, or the given ones, derived and verified."""
        if not (questions or self.questions):
            with within(self.name):
                raise InputError(
                    'there is no question. Add a [questions] section with a = "P(…)", or use --ask.'
                )
        return self.assembled(self.work_all(questions or self.questions))

    def assembled(self, solved: Sequence[Worked]) -> WorkedProblem:
        """The worked questions as one problem, in which each name stands for one thing throughout."""
        with self._verifying("the statement"):
            unchecked = self._verified_statement(self.topic)
        names = self._names
        for worked in solved:
            names = names.also_for(self.topic_of(worked.question).proposes_names, worked.derivation.blocks)
        notation = replace(self.notation, names=names)
        unstated = self.topic.statement() if self.setup == "none" else ()
        questions = tuple(
            replace(worked, notation=notation, implied=(*unstated, *worked.implied)) for worked in solved
        )
        statement, setup = self._statement(questions, names)
        return WorkedProblem(self.title, self.text, statement, questions, notation, unchecked, setup)

    def _statement(self, solved: Sequence[Worked], names: Names) -> tuple[tuple[Block, ...], ...]:
        """What stands above the questions, and what stands above the solutions alone.

        Wherever the model is stated, a student is told each name that the questions use.
        """
        lines = legend(self.topic)
        model = (*self.topic.statement(), *lines.values())
        asked = [line for worked in solved for line in expressions_in(Note(worked.words))]
        ours = names.introductions((*asked, *model) if self.setup == "question" else asked)
        if self.setup == "question":
            return (*model, *ours), ()
        needed = (*_explaining(asked, lines, names), *ours)
        if self.setup == "solution":
            return needed, model
        printed = (
            line for worked in solved for block in worked.derivation.blocks for line in expressions_in(block)
        )
        return needed, _explaining(list(printed), lines, names)


def _explaining(printed: Sequence[Expr], lines: Mapping[Expr, Note], names: Names) -> tuple[Note, ...]:
    """The lines of the legend for the names that are printed."""
    used = {node for line in printed for node in walk(line, stop=(Alias,))}
    used |= {name.stands_for for name in names.used_in(printed)}
    return tuple(line for node, line in lines.items() if node in used)


def within(name: str | None) -> AbstractContextManager[None]:
    """Name the problem's file, if it has one, in the messages from this block."""
    return located(name) if name else nullcontext()
