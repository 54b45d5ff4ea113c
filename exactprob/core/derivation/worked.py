"""Questions and problems with their derivations: all that printers, markers and exporters read."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.blocks import Block
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Words
from exactprob.core.settings import Marking, Notation


@dataclass(frozen=True)
class Question:
    """A question as its author wrote it. A prose question has an `answer` and an empty `ask`.

    `method` chooses among a topic's ways to the same answer, and `title` names its frame on slides.
    """

    id: str
    ask: str
    text: str | None = None
    points: Fraction = Fraction(1)
    method: str | None = None
    title: str | None = None
    answer: str | None = None


@dataclass(frozen=True, eq=False)
class Worked:
    """A question with its derivation. `words` ask it of a student; `unchecked` is set by verification.

    Where the question changes the problem's model, `model` tells its model from those of other questions. What
    is new then stands in `words`, in `given` below them, or, if only the solution shows it, in `setup`.
    """

    question: Question
    query: Expr
    derivation: Derivation
    scope: Scope
    words: Words
    notation: Notation = field(default_factory=Notation)
    marking: Marking = field(default_factory=Marking)
    unchecked: tuple[str, ...] = ()
    model: Hashable = None
    rests_on: Hashable = None  # the part of the data that it sees, where queries differ in that
    given: tuple[Block, ...] = ()
    setup: tuple[Block, ...] = ()
    implied: tuple[Block, ...] = ()  # what a reader of the question knows without its being printed

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The solution as it is printed: the names that it uses, and then the derivation."""
        blocks, names = self.derivation.blocks, self.notation.names
        return (*self.setup, *(names.introductions(blocks) if names else ()), *blocks)

    @cached_property
    def student_scope(self) -> Scope:
        """The names that a student may use: the author's, and those that the solution gives."""
        return self.notation.names.added_to(self.scope) if self.notation.names else self.scope


@dataclass(frozen=True, eq=False)
class WorkedProblem:
    """`statement` is what a student is given: the data, facts and named events, and nothing derived.

    `setup` is what the author has moved from there to the start of the solutions.
    """

    title: str | None
    text: str | None
    statement: tuple[Block, ...]
    questions: tuple[Worked, ...]
    notation: Notation
    unchecked: tuple[str, ...] = ()  # in the statement
    setup: tuple[Block, ...] = ()
