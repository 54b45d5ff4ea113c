"""What a known mistake, or another convention, would answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from exactprob.core.derivation.answers import Answer
from exactprob.core.derivation.world import World
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Phrase, say


@dataclass(frozen=True)
class Alternative:
    """An answer other than the key, and what explains it.

    `id` is the public mistake id. `words` completes "This is consistent with …" for a mistake, and
    "This is right with …" for a convention.
    """

    id: str
    answer: Answer
    words: Phrase


Alternatives = Callable[[], Iterable[Alternative]]


def attempted(id: str, compute: Callable[[], Answer], words: Phrase) -> Iterator[Alternative]:
    """The alternative, or nothing where the model gives it no value, since nobody can then have reached it."""
    try:
        answer = compute()
    except REFUSALS:
        return
    yield Alternative(id, answer, words)


def computing(world: World, id: str, computed: Expr, words: Phrase) -> Iterator[Alternative]:
    """The mistake of working out that expression."""
    return attempted(id, lambda: world.value(computed), words)


def other_quantity(world: World, id: str, computed: Expr, asked: Expr) -> Iterator[Alternative]:
    """The mistake of "computing P(B | A) instead of P(A | B)"."""
    return computing(world, id, computed, say("mistakes.other_quantity", computed=computed, asked=asked))
