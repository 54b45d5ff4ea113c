"""Questions and problems with their derivations: all that printers, markers and exporters read."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from exactprob.core.derivation.blocks import Block
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Words
from exactprob.core.settings import Marking, Notation


@dataclass(frozen=True)
class Question:
    """`method` chooses among a topic's ways to the same answer."""

    id: str
    ask: str
    text: str | None = None
    points: Fraction = Fraction(1)
    method: str | None = None


@dataclass(frozen=True, eq=False)
class Worked:
    """A question with its derivation. `words` ask it of a student; `unchecked` is set by verification."""

    question: Question
    query: Expr
    derivation: Derivation
    scope: Scope
    words: Words
    notation: Notation = field(default_factory=Notation)
    marking: Marking = field(default_factory=Marking)
    unchecked: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class WorkedProblem:
    """`statement` is what a student is given: the data, facts and named events, and nothing derived."""

    title: str | None
    text: str | None
    statement: tuple[Block, ...]
    questions: tuple[Worked, ...]
    notation: Notation
    unchecked: tuple[str, ...] = ()  # in the statement
