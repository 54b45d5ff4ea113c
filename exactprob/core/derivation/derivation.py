"""What a topic returns: blocks, and an answer that is read off them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from exactprob.core.derivation.answers import Answer, Items, Labels, Law, Matrix, Stated, Undefined, as_answer
from exactprob.core.derivation.blocks import Block, Chain, Decision, Formula, Note
from exactprob.core.derivation.mistakes import Alternatives
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.derivation.world import World
from exactprob.core.errors import VerificationError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Expr, Relation
from exactprob.core.phrase import Phrase, Prose, say
from exactprob.core.verification.checker import Checker

# From a law's name, its parameters with their keys, and the digits that a rounded one needs, to its pmf or density
# under each reading. A reading that follows another convention comes with the words for that. Without digits, a
# decimal that is merely near the right parameter is read as that too.
LawNamed = Callable[[str, Sequence[tuple[str, Expr]], int | None], Iterable[tuple[Piecewise, Phrase | None]]]


@dataclass(frozen=True)
class Derivation:
    """The worked solution of one query.

    It can be pickled, so its functions are methods or `functools.partial`s, never lambdas.
    """

    blocks: tuple[Block, ...]
    world: World = field(default_factory=World)  # gives the marker the value of a student's terms
    # Only for an answer that is not the end of a chain or a Decision.
    result: bool | Labels | Items | Matrix | Law | Piecewise | Undefined | Prose | None = None
    # These two run only when something is marked. They may repeat the key or each other.
    mistakes: Alternatives = tuple
    conventions: Alternatives = tuple
    accepts: Callable[[Stated], bool] | None = None  # other right answers, where there are several
    near_keys: Callable[[], Iterable[Value]] = tuple  # right by a coarser method, such as a printed table
    # What follows from a student's own answers to earlier queries, where no line of the working names them.
    carried_on: Callable[[Mapping[Expr, Answer]], Iterable[Answer]] | None = None
    other_names: Callable[[], Iterable[tuple[str, str]]] = (
        tuple  # a spelling, and the member of a set that it is
    )
    # Whether students write a term for something else in this working, so that no step with it is false.
    is_shorthand: Callable[[Expr], bool] | None = None
    law_named: LawNamed | None = None  # for an answer that may be given as the name of a law
    checker: Checker | None = None  # in place of the topic's
    unchecked: tuple[str, ...] = ()  # what the topic knows to be too costly to check
    conditions: tuple[Relation, ...] = ()  # on its symbols, where the answer holds on a range only
    broke_tie: bool = False  # the answer rests on a rule for ties
    stands_for: tuple[Block, ...] = ()  # `once` blocks that a reader of this solution no longer needs

    @cached_property
    def answer(self) -> Answer:
        if self.result is not None:
            return self.result
        for block in reversed(self.blocks):
            if isinstance(block, Decision):
                return Labels(block.winners, tuple(name for name, _ in block.scores))
            if isinstance(block, Chain) and block.is_answer:
                return as_answer(self.world.value_or_vector(block.last))
        raise VerificationError("the derivation reaches no answer")

    def as_working(self, term: Expr | None = None) -> tuple[Block, ...]:
        """The blocks with nothing boxed, for use inside a longer derivation.

        With the `term` that they work out, a document cites an earlier answer to it in their place.
        """
        unboxed = (replace(b, is_answer=False) if isinstance(b, Chain) else b for b in self.blocks)
        return tuple(b if term is None else replace(b, serves=(term, *b.serves)) for b in unboxed)


def undefined(reason: Phrase, *blocks: Block, world: World | None = None) -> Derivation:
    """A derivation that ends by saying why there is no value. `reason` is a clause without a full stop."""
    closing = Note(say("common.undefined", reason=reason))
    return Derivation((*blocks, closing), world or World(), Undefined(reason))


def ending_in(function: Piecewise, world: World, *blocks: Block, after: Iterable[Block] = ()) -> Derivation:
    """A derivation that ends by stating a function, boxed."""
    return Derivation((*blocks, statement_of(function), *after), world, function)


def statement_of(function: Piecewise) -> Formula:
    return Formula(function.stated(is_boxed=True), stated=True)


def without_repeats(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """The blocks, with each that is shown `once` only the first time. An answer always stays."""
    kept: list[Block] = []
    seen: set[Hashable] = set()
    for block in blocks:
        key = once_key(block)
        if key is None or key not in seen or (isinstance(block, Chain) and block.is_answer):
            kept.append(block)
            seen.add(key)
    return tuple(kept)


def once_key(block: Block) -> Hashable:
    """What a block that is shown only once is known by, or None for any other."""
    once = getattr(block, "once", False)
    return block if once is True else once or None
