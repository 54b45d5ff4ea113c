"""The one derivation builder: work out the parts, remember their results, put them in, and close."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from exactprob.core.derivation.blocks import FROM_ABOVE, Block, Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.derivation.laws import substituted
from exactprob.core.derivation.number_style import FRACTIONS, NumberStyle
from exactprob.core.derivation.world import World
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Phrase


@dataclass
class Blackboard:
    """What has been written so far. `results` holds each term whose value the reader has seen, as printed."""

    world: World = field(default_factory=World)
    numbers: NumberStyle = FRACTIONS
    blocks: list[Block] = field(default_factory=list)
    results: dict[Expr, Expr] = field(default_factory=dict)

    def write(self, *blocks: Block) -> None:
        self.blocks += blocks

    def once(self, *blocks: Block) -> None:
        """Write what a later question need not repeat. The lines are known by their group, so they stay together."""
        for place, block in enumerate(blocks):
            if isinstance(block, Chain | Note):
                self.write(replace(block, once=block.once or (place, blocks)))
            else:
                self.write(replace(block, once=True) if isinstance(block, Grid) else block)

    def keep(self, chain: Chain, recall_as: Hashable = None) -> Expr:
        """Write a chain that ends in its result, remember that for the term it starts from, and return it.

        With `recall_as`, a later question that needs the chain under that key only cites its result.
        """
        self.write(chain if recall_as is None else replace(chain, once=recall_as, recalled=True))
        self.results[chain.start] = chain.last
        return chain.last

    def work_out(self, chain: Chain, recall_as: Hashable = None) -> Expr:
        """Take a chain to its result, and `keep` it."""
        return self.keep(self.numbers.closed(chain, self.world), recall_as)

    def include(self, term: Expr, derivation: Derivation) -> None:
        """Write a whole derivation of the term with nothing boxed, and remember its result."""
        self.write(*derivation.as_working(term))
        for block in derivation.blocks:
            if isinstance(block, Chain) and block.is_answer:
                self.results[term] = block.last

    def put_in(self, chain: Chain, reason: Phrase | None = FROM_ABOVE) -> Chain:
        """The chain with one more line, in which each remembered term is replaced by its result."""
        return chain.then(substituted(chain.last, self.results), reason)

    def answered(self, chain: Chain, *after: Block) -> Derivation:
        """Everything so far, then the chain, taken to its result and boxed."""
        closing = self.numbers.closed(chain, self.world).boxed()
        return Derivation((*self.blocks, closing, *after), self.world)

    def undefined(self, reason: Phrase) -> Derivation:
        """Everything so far, then why there is no answer."""
        return undefined(reason, *self.blocks, world=self.world)
