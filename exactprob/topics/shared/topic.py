"""What a topic provides. Everything else (shared queries, printing, marking) is built on this."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.derivation.names import Propose
from exactprob.core.derivation.number_style import FRACTIONS
from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, label
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.symbols import Point
from exactprob.core.phrase import Words, say
from exactprob.core.verification.checker import Checker
from exactprob.topics.shared.wording import Wording

if TYPE_CHECKING:
    from exactprob.files.tables.data import Data

ROWS_SHOWN = 30
COLUMNS_SHOWN = 9


class Topic:
    """On its own, this is the model of a file without a section: it knows the laws and no numbers."""

    scope = Scope(is_open=True)  # its names, and its queries as `Query` objects
    world = World()  # gives derivations and the marker their values
    numbers = FRACTIONS
    wording = Wording()
    proposes_names: Propose | None = None  # for a topic whose terms are not a textbook's, such as count(…)
    methods: tuple[str, ...] = ()  # what a question's `method` may be
    is_read_off = False  # its probabilities stand in its data, and need no working
    rests_on: Hashable = None  # where queries see different data, which this is. Only then is a result cited

    @property
    def checker(self) -> Checker:
        """The second route, for the verifier. It must be cheap to make, and do its work when asked."""
        return Checker()

    def statement(self) -> tuple[Block, ...]:
        """The data or facts as a student is given them, with nothing derived."""
        return ()

    def suppositions(self) -> tuple[Words, ...]:
        """The statement as clauses that can follow "suppose that", if that is all it consists of."""
        return ()

    def focused(self, query: Expr) -> Topic:
        """The topic as one query sees it, for instance without the rows that lack its variables."""
        return self

    def at(self, point: Point) -> Topic:
        """The topic with these values for its symbols, where its World has a model of its own for them."""
        return self

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        raise InputError(
            "there are no numbers to compute P(…) from. Add a section such as [table], [draw] or [given], "
            "or ask for a law, such as definition(A | B)."
        )

    def compared(self, query: Prob) -> Derivation:
        """A probability on its way to a test of independence: brief, and never resting on that independence."""
        return self.probability(query)

    def arithmetic(self, query: Expr) -> Derivation | None:
        """Answer a symbol, or a calculation with queries. None works out each part and puts the values in."""
        return None

    def background(self) -> tuple[Block, ...]:
        """What a derivation reads its numbers from, such as a table of counts."""
        return ()

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        """A distribution's probabilities as they are printed."""
        return self.numbers.alike(chances)

    def blackboard(self) -> Blackboard:
        """An empty board, in this problem's style of numbers."""
        return Blackboard(self.world, self.numbers)

    def refuse_method(self, method: str | None) -> None:
        """For a query that is worked in one way only, since a method is never ignored."""
        if method is not None:
            raise InputError(
                f"the method {quoted(method)} is for a probability, and this query has one way only. Leave it out."
            )

    def impossible(self, condition: Expr) -> Derivation:
        reason = say("common.impossible_condition", event=condition)
        return undefined(reason, *self.background(), world=self.world)


def rows_block(data: Data) -> Block:
    """The rows as a table, or a sentence about them when they would not fit a page."""
    names = tuple(data.columns)
    if len(data) > ROWS_SHOWN or len(names) > COLUMNS_SHOWN:
        shown = names if len(names) <= 2 * COLUMNS_SHOWN else (*names[:COLUMNS_SHOWN], "…", names[-1])
        words = say("common.rows_not_shown", rows=len(data), columns=shown)
        return Note(words, once=True, in_full=partial(_every_row, data))
    return _every_row(data)[0]


def _every_row(data: Data) -> tuple[Block]:
    names = tuple(data.columns)
    rows = tuple(tuple(_cell(cell) for cell in row) for row in data.rows())
    outcomes = ({name: cell for name, cell in zip(names, row, strict=True) if cell} for row in data.rows())
    return (Grid(names, rows, labels=len(names), once=True, outcomes=tuple(outcomes)),)


def _cell(text: str | None) -> Expr | str:
    if text is None:
        return "?"
    return label(text) if text[0] in "-0123456789" else text
