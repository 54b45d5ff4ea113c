"""What every format shares: the order of a document, and the grouping of its blocks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from exactprob.core.blocks import Block, Chain, Decision, Figure, Formula, Grid, Note
from exactprob.core.derivation import without_repeats
from exactprob.core.expr import Ask, Expr
from exactprob.core.phrase import Prose, Words, say
from exactprob.core.scope import LAWS
from exactprob.core.settings import Notation
from exactprob.core.worked import Worked, WorkedProblem
from exactprob.render.math import MathPrinter
from exactprob.render.style import Box, Style, joined
from exactprob.render.words import AuthorMath, paragraphs, runs, verdict


class Writer(ABC):
    """A format. Its methods return paragraphs of source, which `problem` and `blocks` put in order."""

    def __init__(self, style: Style, notation: Notation, width: float) -> None:
        self.math = MathPrinter(style, notation)
        self.notation, self.width = notation, width

    @abstractmethod
    def run(self, run: str | Expr | AuthorMath) -> Box: ...

    @abstractmethod
    def title(self, words: Words) -> str: ...

    @abstractmethod
    def heading(self, id: str, words: Words) -> str: ...

    @abstractmethod
    def chains(self, chains: Sequence[Chain]) -> str: ...

    @abstractmethod
    def formulas(self, formulas: Sequence[Formula]) -> str: ...

    @abstractmethod
    def grids(self, grids: Sequence[Grid]) -> str: ...

    def figure(self, figure: Figure) -> str:
        return ""

    def words(self, words: Words) -> Box:
        return joined(self.run(run) for run in runs(words, self.notation.language))

    def paragraph(self, words: Words) -> str:
        return self.words(words).source

    def blocks(self, blocks: Sequence[Block]) -> str:
        return self.stacked(list(self._paragraphs(blocks)))

    def stacked(self, parts: Sequence[str]) -> str:
        return "\n\n".join(filter(None, parts))

    def problem(self, problem: WorkedProblem) -> str:
        seen: set[Block] = set()
        parts = [self.title(Prose(problem.title))] if problem.title else []
        parts += map(self.paragraph, paragraphs(problem.text))
        parts.append(self.blocks(without_repeats(problem.statement, seen)))
        for worked in problem.questions:
            parts.append(self.heading(worked.question.id, wording(worked)))
            parts.append(self.blocks(without_repeats(worked.derivation.blocks, seen)))
        return self.stacked(parts)

    def _paragraphs(self, blocks: Sequence[Block]) -> Iterator[str]:
        for kind, group in groupby(blocks, type):
            run: list[Any] = list(group)
            if kind is Chain:
                yield self.chains(run)
            elif kind is Formula:
                yield self.formulas(run)
            elif kind is Grid:
                yield self.grids(run)
            elif kind is Note:
                yield self.paragraph(_sentences([note.words for note in run]))
            elif kind is Decision:
                yield from (self.paragraph(verdict(decision, self.notation)) for decision in run)
            else:
                yield from map(self.figure, run)


def _sentences(sentences: Sequence[Words]) -> Words:
    first, *rest = sentences
    return say("common.sentences", first=first, second=_sentences(rest)) if rest else first


def wording(worked: Worked) -> Words:
    """The question as a student reads it."""
    if worked.question.text:
        return Prose(worked.question.text)
    if isinstance(worked.query, Ask) and worked.query.name in LAWS:
        return say(f"laws.ask_{worked.query.name}")
    return worked.query
