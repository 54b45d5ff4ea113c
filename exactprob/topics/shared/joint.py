"""distribution(X, Y) in any model: one cell worked out, and then the whole table with its margins."""

from __future__ import annotations

from itertools import product

from exactprob.core.derivation.answers import Matrix, value_name
from exactprob.core.derivation.blocks import Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added
from exactprob.core.expr.events import CERTAIN, Prob, Var, both, prob
from exactprob.core.expr.nodes import Ask, Expr, Sym
from exactprob.core.expr.outcomes import Taken
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.shared.random_variables import in_order, typed_name, value_event, value_expr
from exactprob.topics.shared.topic import Topic

_MOST_CELLS = 900
_SIGMA = Sym("Sigma")


def derive(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    given = both(*query.given) if query.given else None
    try:
        if given is not None and topic.world.probability(given) == 0:
            return topic.impossible(given)
        joint = _Joint(topic, *query.args, given=given)
    except NoValue:
        raise InputError("the model leaves this table open. Ask for the probability of each cell.") from None
    example = topic.probability(joint.example(), method)
    working = (block for block in example.as_working() if not isinstance(block, Figure))
    blocks = (*working, Note(say("shared.other_cells")), joint.table())
    return Derivation(blocks, topic.world, joint.answer(), unchecked=example.unchecked)


class _Joint:
    """The probability of each pair of values. The first term runs down the table, and the second across."""

    def __init__(self, topic: Topic, down: Expr, across: Expr, *, given: Expr | None) -> None:
        self.topic, self.down, self.across, self.given = topic, down, across, given
        self.rows, self.columns = (
            in_order(term, topic.world.distribution(term, given)) for term in (down, across)
        )
        if len(self.rows) * len(self.columns) > _MOST_CELLS:
            raise InputError(
                f"the table has over {_MOST_CELLS} cells, the limit. Ask for single probabilities."
            )
        self.row_events = [value_event(topic, down, taken) for taken in self.rows]
        self.column_events = [value_event(topic, across, taken) for taken in self.columns]
        self.chances: dict[tuple[Expr, Expr], Value] = {
            pair: topic.world.conditional(both(*pair), given)
            for pair in product(self.row_events, self.column_events)
        }

    def example(self) -> Prob:
        return next(prob(both(*pair), self.given) for pair, chance in self.chances.items() if chance != 0)

    def answer(self) -> Matrix:
        corner = f"{typed_name(self.down)}/{typed_name(self.across)}"
        body = (
            (value_name(self.down, taken), *(self.chances[event, column] for column in self.column_events))
            for taken, event in zip(self.rows, self.row_events, strict=True)
        )
        return Matrix(((corner, *(value_name(self.across, taken) for taken in self.columns)), *body))

    def table(self) -> Grid:
        downs, acrosses = [*self.row_events, CERTAIN], [*self.column_events, CERTAIN]
        places = list(product(downs, acrosses))
        shown = dict(zip(places, self._written([self._chance(*place) for place in places]), strict=True))
        names = (*(self._name(self.down, taken) for taken in self.rows), _SIGMA)

        def line(name: Expr, row: Expr) -> tuple[Words, ...]:
            return name, *(Claim(prob(both(row, each), self.given), shown[row, each]) for each in acrosses)

        *body, footer = map(line, names, downs)
        corner = say("common.corner", rows=self.down, columns=self.across)
        return Grid(
            (corner, *(self._name(self.across, v) for v in self.columns), _SIGMA), tuple(body), footer
        )

    def _name(self, term: Expr, taken: Taken) -> Expr:
        is_event = isinstance(term, Var) and term.domain.is_event
        return value_event(self.topic, term, taken) if is_event else value_expr(term, taken)

    def _written(self, chances: list[Value]) -> list[Expr]:
        """Over one denominator where they were counted, and else as the problem writes its numbers."""
        exact = list(map(self.topic.numbers.exact, chances))
        if self.topic.shown_chances(chances, self.given) == exact:
            return exact
        forms = zip(chances, exact, self.topic.numbers.alike(chances), strict=True)
        return [alone if chance in (0, 1) else alike for chance, alone, alike in forms]

    def _chance(self, row: Expr, column: Expr) -> Value:
        """A cell, or with CERTAIN for the row or the column a margin."""
        rows = self.row_events if row == CERTAIN else [row]
        columns = self.column_events if column == CERTAIN else [column]
        return added(self.chances[pair] for pair in product(rows, columns))
