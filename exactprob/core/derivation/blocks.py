"""The pieces of a derivation."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cmp_to_key

from exactprob.core.derivation.answers import Law
from exactprob.core.derivation.assumptions import Assumption
from exactprob.core.derivation.pictures import Picture
from exactprob.core.exact.values import compare
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Var
from exactprob.core.expr.nodes import Expr, Sym
from exactprob.core.phrase import Claim, Phrase, Words, pieces, say

FROM_ABOVE = say("common.from_above")


@dataclass(frozen=True)
class Step:
    """One line, without a left side, so that a chain is continuous by construction.

    With probabilities on both sides the step must be a law, given what it `assumes`, unless `by_model`
    says that it rests on this problem's facts. `over` makes it a ∝ that ranges over that variable, or
    over that symbol in a chain that is verified `at` a point.
    """

    expr: Expr
    reason: Phrase | None = None
    assumes: Assumption | None = None
    over: Var | Sym | None = None
    by_model: bool = False


@dataclass(frozen=True)
class _Block:
    """`serves` lists the terms that the block helps to work out. If one is known already, it is left out."""

    serves: tuple[Expr, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True)
class Chain(_Block):
    """start = … = …. The last expression of the chain that `is_answer` is boxed and gives the answer.

    `once` is True, or a key for what the chain works out: a document then shows it only the first time,
    and later, if it is `recalled`, just its result. A chain that holds only for a range of x is verified `at` a
    point of that range.
    """

    start: Expr
    steps: tuple[Step, ...] = ()
    is_answer: bool = False
    with_decimal: bool = False
    once: Hashable = False
    recalled: bool = False
    at: tuple[tuple[Expr, Expr], ...] = ()

    @property
    def last(self) -> Expr:
        return self.steps[-1].expr if self.steps else self.start

    def then(
        self,
        expr: Expr,
        reason: Phrase | None = None,
        *,
        assumes: Assumption | None = None,
        over: Var | Sym | None = None,
        by_model: bool = False,
    ) -> Chain:
        """The chain with one more step, unless that would repeat the last line."""
        if expr == self.last:
            return self
        return replace(self, steps=(*self.steps, Step(expr, reason, assumes, over, by_model)))

    def boxed(self) -> Chain:
        """The chain, marked as the one that ends in the answer."""
        return replace(self, is_answer=True)

    def as_law(self) -> Law:
        """What the chain shows: its start equals its end, or is proportional to it."""
        return Law(self.start, self.last, "∝" if any(step.over for step in self.steps) else "=")

    def in_short(self, reason: Phrase = FROM_ABOVE) -> Chain:
        """start = result, for a reader who has seen the working."""
        over = next((step.over for step in self.steps if step.over), None)
        return replace(self, steps=(Step(self.last, reason, over=over),))


@dataclass(frozen=True)
class Formula(_Block):
    """A displayed line. A Relation is verified, unless it is `stated`: a definition, fact or constraint.

    With a `term`, what the line ends in is verified to be that term's value, as in E = {2, 4, 6}. In an
    inequality it is what comes before the bound.
    """

    expr: Expr
    reason: Phrase | None = None
    stated: bool = False
    once: bool = False
    term: Expr | None = None


@dataclass(frozen=True)
class Grid(_Block):
    """A table whose first `labels` columns name the rows. Neighbouring grids stand side by side.

    Each result in its other columns is a Claim. A document shows a `once` block only the first time.
    In a table of data, `outcomes` has each row's values by variable, so that slides can mark the rows of an event.
    """

    header: tuple[Words, ...]
    rows: tuple[tuple[Words, ...], ...]
    footer: tuple[Words, ...] | None = None
    labels: int = 1
    once: bool = False
    outcomes: tuple[Mapping[str, str], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Note(_Block):
    """A sentence. One that `abbreviates` a list of events by a name may be set as a column on a slide.

    A document leaves out one that `defines` a letter while that letter still has this meaning.
    One that stands in for data too large for a page can give that data `in_full`.
    """

    words: Words
    once: Hashable = False
    abbreviates: tuple[Expr, tuple[Expr, ...]] | None = None
    defines: str | None = None
    in_full: Callable[[], Sequence[Block]] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Decision(_Block):
    """The label with the highest score, or all that share it.

    `terms` says what each score is the value of. `words`, with the winners boxed, replace the sentence
    that compares the scores.
    """

    scores: tuple[tuple[str, Expr], ...]
    words: Phrase | None = None
    terms: tuple[Expr, ...] = ()

    @property
    def winners(self) -> tuple[str, ...]:
        values = {name: evaluate(score) for name, score in self.scores}
        best = max(values.values(), key=cmp_to_key(compare))
        return tuple(name for name, value in values.items() if compare(value, best) == 0)


@dataclass(frozen=True)
class Figure(_Block):
    """A picture. It only illustrates: plain text leaves it out, so no step may depend on it."""

    picture: Picture
    once: bool = True


Block = Chain | Formula | Grid | Note | Decision | Figure


def expressions_in(block: Block) -> Iterator[Expr]:
    """The math that a block prints, in reading order."""
    words: Words | None = None
    match block:
        case Chain(start, steps):
            words = (start, *((step.expr, step.reason or "") for step in steps))
        case Formula(expr, reason):
            words = (expr, reason or "")
        case Grid(header, rows, footer):
            words = (header, rows, footer or ())
        case Note() | Decision():
            words = block.words
    for piece in pieces(words):
        shown = piece.shown if isinstance(piece, Claim) else piece
        if isinstance(shown, Expr):
            yield shown
