"""What a topic returns: blocks, and an answer that is read off them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import field, replace
from functools import cached_property
from typing import Any, TypeAlias

from exactprob.core.blocks import Block, Chain, Decision, Note
from exactprob.core.errors import VerificationError
from exactprob.core.expr import Expr
from exactprob.core.numbers import Value
from exactprob.core.phrase import Phrase, say
from exactprob.core.record import record
from exactprob.core.values import has_symbols
from exactprob.core.world import World


@record
class Labels:
    """Every tied winner, out of the `choices`."""

    winners: tuple[str, ...]
    choices: tuple[str, ...]


@record
class Items:
    """A set of labels or row numbers, or, when `ordered`, a vector of values."""

    items: tuple[str | Value, ...]
    ordered: bool = False


@record
class Matrix:
    """A distribution or a matrix, the header first. Cells are labels or values."""

    rows: tuple[tuple[str | Value, ...], ...]


@record
class Law:
    """left `sign` right: where a derivation in symbols ends."""

    left: Expr
    right: Expr
    sign: str = "="


@record
class Undefined:
    reason: Phrase
    bounds: tuple[Value, Value] | None = None


Answer: TypeAlias = Value | bool | Labels | Items | Matrix | Law | Undefined


@record
class Alternative:
    """What a known mistake, or another convention, would answer.

    `id` is the public mistake id. `words` completes "This is consistent with …" for a mistake, and
    "This is right with …" for a convention.
    """

    id: str
    answer: Answer
    words: Phrase


Alternatives = Callable[[], Iterable[Alternative]]


@record
class Derivation:
    """`result` is given only for answers that are not the end of a chain or a Decision.

    `mistakes` and `conventions` run only when something is marked; they may repeat the key or each other.
    `accepts` admits other right answers where the answer is not unique.
    """

    blocks: tuple[Block, ...]
    world: World = field(default_factory=World)
    result: bool | Labels | Items | Matrix | Law | Undefined | None = None
    mistakes: Alternatives = tuple
    conventions: Alternatives = tuple
    accepts: Callable[[Value], bool] | None = None

    @cached_property
    def answer(self) -> Answer:
        if self.result is not None:
            return self.result
        for block in reversed(self.blocks):
            if isinstance(block, Decision):
                return Labels(block.winners, tuple(name for name, _ in block.scores))
            if isinstance(block, Chain) and block.is_answer:
                return _finished(self.world.value(block.last))
        raise VerificationError("the derivation reaches no answer")

    def as_working(self) -> tuple[Block, ...]:
        """The blocks with nothing boxed, for use inside a longer derivation."""
        return tuple(replace(b, is_answer=False) if isinstance(b, Chain) else b for b in self.blocks)


def _finished(value: Value) -> Answer:
    if isinstance(value, tuple):
        return Items(value, ordered=True)
    if has_symbols(value):
        from exactprob.core import symbolic

        return symbolic.tidied(value)
    return value


def is_number(answer: Answer) -> bool:
    """Whether the answer is a Value: a fraction, a closed form or a formula."""
    return not isinstance(answer, bool | Labels | Items | Matrix | Law | Undefined)


def undefined(reason: Phrase, *blocks: Block, world: World | None = None) -> Derivation:
    """A derivation that ends by saying why there is no value. `reason` is a clause without a full stop."""
    closing = Note(say("common.undefined", reason=reason))
    return Derivation((*blocks, closing), world or World(), Undefined(reason))


def without_repeats(blocks: Iterable[Block], seen: set[Any], recall: bool = True) -> tuple[Block, ...]:
    """Drop each `once` block that is in `seen`, and add the others to it. An answer always stays."""
    kept: list[Block] = []
    for block in blocks:
        once = getattr(block, "once", False)
        key = block if once is True else once
        if not once or key not in seen or (isinstance(block, Chain) and block.is_answer):
            kept.append(block)
        elif recall and isinstance(block, Chain) and block.recalled:
            kept.append(block.in_short())
        if once:
            seen.add(key)
    return tuple(kept)
