"""Questions and problems with their derivations: all that printers, markers and exporters read."""

from __future__ import annotations

from dataclasses import field
from fractions import Fraction

from exactprob.core.blocks import Block
from exactprob.core.derivation import Derivation
from exactprob.core.expr import Expr
from exactprob.core.record import entity, record
from exactprob.core.scope import Scope
from exactprob.core.settings import Marking, Notation


@record
class Question:
    """`method` chooses among a topic's ways to the same answer."""

    id: str
    ask: str
    text: str | None = None
    points: Fraction = Fraction(1)
    method: str | None = None


@entity
class Worked:
    question: Question
    query: Expr
    derivation: Derivation
    scope: Scope
    notation: Notation = field(default_factory=Notation)
    marking: Marking = field(default_factory=Marking)


@entity
class WorkedProblem:
    """`statement` is what a student is given: the data, facts and named events, and nothing derived."""

    title: str | None
    text: str | None
    statement: tuple[Block, ...]
    questions: tuple[Worked, ...]
    notation: Notation
