"""The pieces of a derivation."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from exactprob.core.evaluate import evaluate
from exactprob.core.events import Var
from exactprob.core.expr import Expr, Num, Rounded, Vector, walk
from exactprob.core.generic import Assumption
from exactprob.core.numbers import Value
from exactprob.core.phrase import Phrase, Words, say
from exactprob.core.record import record
from exactprob.core.values import as_expr, compare, has_symbols
from exactprob.core.world import World

if TYPE_CHECKING:
    from exactprob.core.figures import Picture

_LONGEST_CLOSED_FORM = 24  # nodes; a longer one tells a reader less than its digits do


@record
class Step:
    """One line, without a left side, so that a chain is continuous by construction.

    With probabilities on both sides the step must be a law, given what it `assumes`, unless `by_model`
    says that it rests on this problem's facts. `over` makes it a ∝ that ranges over that variable.
    """

    expr: Expr
    reason: Phrase | None = None
    assumes: Assumption | None = None
    over: Var | None = None
    by_model: bool = False


@record
class Chain:
    """start = … = …. The last expression of the chain that `is_answer` is boxed and gives the answer.

    `once` is True, or a key for what the chain works out: a document then shows it only the first time,
    and later, if it is `recalled`, just its result.
    """

    start: Expr
    steps: tuple[Step, ...] = ()
    is_answer: bool = False
    with_decimal: bool = False
    once: Hashable = False
    recalled: bool = False

    @property
    def last(self) -> Expr:
        return self.steps[-1].expr if self.steps else self.start

    def then(
        self,
        expr: Expr,
        reason: Phrase | None = None,
        *,
        assumes: Assumption | None = None,
        over: Var | None = None,
        by_model: bool = False,
    ) -> Chain:
        """The chain with one more step, unless that would repeat the last line."""
        if expr == self.last:
            return self
        return replace(self, steps=(*self.steps, Step(expr, reason, assumes, over, by_model)))

    def evaluated(self, world: World | None = None) -> Chain:
        """Close with the value in lowest terms; the printer adds its decimal."""
        if isinstance(self.last, Num) and self.steps:
            return replace(self, with_decimal=True)
        return replace(self.then(_closing((world or World()).value(self.last))), with_decimal=True)

    def in_short(self) -> Chain:
        """start = result, for a reader who has seen the working."""
        over = next((step.over for step in self.steps if step.over), None)
        return replace(self, steps=(Step(self.last, say("common.from_above"), over=over),))

    def answer(self, world: World | None = None) -> Chain:
        return replace(self.evaluated(world), is_answer=True)


def _closing(value: Value) -> Expr:
    if isinstance(value, tuple):
        return Vector(tuple(map(_closing, value)))
    tree = as_expr(value)
    if (
        isinstance(value, Fraction)
        or has_symbols(value)
        or sum(1 for _ in walk(tree)) <= _LONGEST_CLOSED_FORM
    ):
        return tree
    return Rounded(value)


@record
class Formula:
    """A displayed line. A Relation is verified, unless it is `stated`: a definition, fact or constraint."""

    expr: Expr
    reason: Phrase | None = None
    stated: bool = False
    once: bool = False


@record
class Grid:
    """A table whose first `labels` columns name the rows. Neighbouring grids stand side by side.
    A Relation in a cell is verified when `checked`. A document shows a `once` block only the first time."""

    header: tuple[Words, ...]
    rows: tuple[tuple[Words, ...], ...]
    footer: tuple[Words, ...] | None = None
    labels: int = 1
    once: bool = False
    checked: bool = False


@record
class Note:
    words: Words
    once: bool = False


@record
class Decision:
    """The class with the highest score, or all that share it. `words` replace the comparison of scores."""

    scores: tuple[tuple[str, Expr], ...]
    words: Phrase | None = None

    @property
    def winners(self) -> tuple[str, ...]:
        values = [evaluate(score) for _, score in self.scores]
        best = values[0]
        for value in values[1:]:
            best = value if compare(value, best) > 0 else best
        return tuple(name for (name, _), v in zip(self.scores, values, strict=True) if compare(v, best) == 0)


@record
class Figure:
    """A picture. It only illustrates: plain text leaves it out, so no step may depend on it."""

    picture: Picture
    once: bool = True


Block = Chain | Formula | Grid | Note | Decision | Figure
