"""What a topic provides. Everything else (shared queries, printing, marking) is built on this."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from exactprob.core.blocks import Block, Chain, Grid, Note
from exactprob.core.derivation import Derivation, undefined
from exactprob.core.errors import InputError
from exactprob.core.evaluate import evaluate
from exactprob.core.events import Prob
from exactprob.core.expr import Ask, Expr, label, ratio
from exactprob.core.numbers import Value
from exactprob.core.phrase import say
from exactprob.core.scope import Scope
from exactprob.core.values import as_expr
from exactprob.core.world import World

if TYPE_CHECKING:
    from exactprob.files.data import Data

ROWS_SHOWN = 30
COLUMNS_SHOWN = 9


class Topic:
    """On its own, this is the model of a file without a section: it knows the laws and no numbers."""

    scope = Scope(is_open=True)
    world = World()
    methods: tuple[str, ...] = ()  # what a question's `method` may be

    def statement(self) -> tuple[Block, ...]:
        """The data or facts as a student is given them, with nothing derived."""
        return ()

    def focused(self, query: Expr) -> Topic:
        """The topic as one query sees it, for instance without the rows that lack its variables."""
        return self

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        raise InputError(
            "there are no numbers to compute P(…) from. Add a section such as [table], [draw] or [given], "
            "or ask for a law, such as definition(A | B)."
        )

    def compared(self, query: Prob) -> Derivation:
        """A probability on its way to a test of independence: brief, and never resting on that independence."""
        return self.probability(query)

    def ask(self, query: Ask, method: str | None = None) -> Derivation | None:
        """Answer a query of `scope.queries`. None leaves independent, distribution, expectation and
        variance to the general derivations, which use `world` and `probability`."""
        return None

    def arithmetic(self, query: Expr) -> Derivation | None:
        """Answer a symbol, or a calculation with queries. None works out each part and puts the values in."""
        return None

    def background(self) -> tuple[Block, ...]:
        """What a derivation reads its numbers from, such as a table of counts."""
        return ()

    def numeral(self, value: Value) -> Expr:
        """A result in the form that suits this problem's numbers."""
        return as_expr(value)

    def closed(self, chain: Chain) -> Chain:
        """The chain, taken from its last line of arithmetic to its result."""
        value = evaluate(chain.last)
        return (chain.then(self.numeral(value)) if isinstance(value, Fraction) else chain).evaluated()

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        """A distribution's probabilities as they are printed: over one denominator where that is short."""
        if all(isinstance(chance, Fraction) for chance in chances):
            common = math.lcm(*(chance.denominator for chance in chances))
            if 1 < common < 10**7:
                return [ratio(int(chance * common), common) for chance in chances]
        return [as_expr(chance) for chance in chances]

    def impossible(self, condition: Expr) -> Derivation:
        reason = say("common.impossible_condition", event=condition)
        return undefined(reason, *self.background(), world=self.world)


def rows_block(data: Data) -> Block:
    """The rows as a table, or a sentence about them when they would not fit a page."""
    names = tuple(data.columns)
    if len(data) > ROWS_SHOWN or len(names) > COLUMNS_SHOWN:
        shown = names if len(names) <= 2 * COLUMNS_SHOWN else (*names[:COLUMNS_SHOWN], "…", names[-1])
        return Note(say("common.rows_not_shown", rows=len(data), columns=shown), once=True)
    rows = tuple(tuple(_cell(cell) for cell in row) for row in data.rows())
    return Grid(names, rows, labels=len(names), once=True)


def _cell(text: str | None) -> Expr | str:
    return "?" if text is None else label(text) if text[0] in "-0123456789" else text
