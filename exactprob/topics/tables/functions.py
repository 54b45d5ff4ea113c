"""The distribution and the mean of a function of a table's variables, worked cell by cell."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from exactprob.core.derivation.blocks import Chain, Grid
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.values import as_expr
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, Var, both, takes, variables_in
from exactprob.core.expr.nodes import Ask, Expr, Sym, Vector, relation, total
from exactprob.core.expr.numeric import require_numbers
from exactprob.core.expr.walking import holds_a, rewrite
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.shared.random_variables import Spread, from_means, value_expr
from exactprob.topics.shared.topic import Topic

_MOST_CELLS = 16


class _Cell(NamedTuple):
    values: dict[Expr, Expr]  # of the variables
    chance: Expr  # as the table gives it

    def put_into(self, term: Expr) -> Expr:
        return rewrite(term, self.values.get)

    @property
    def name(self) -> Expr:
        first, *rest = self.values.values()
        return Vector((first, *rest)) if rest else first


def _cells(topic: Topic, query: Ask) -> list[_Cell] | None:
    """The values of the term's variables that occur, or None where they are too many to write out."""
    term, given = query.args[0], both(*query.given) if query.given else None
    if isinstance(term, Var) or holds_a(term, Sym) or not topic.world.size(both(given)):
        return None
    require_numbers(term)
    variables = variables_in(term)
    found = topic.world.distribution(Vector(variables), given)
    points = sorted(point for point in found if isinstance(point, tuple))
    if not variables or len(points) > _MOST_CELLS:
        return None
    chances = topic.shown_chances([found[point] for point in points], given)
    values = (dict[Expr, Expr](zip(variables, map(as_expr, point), strict=True)) for point in points)
    return list(map(_Cell, values, chances))


def distribution(topic: Topic, query: Ask) -> Derivation | None:
    """Each value of the function, where it is taken, and the sum of those cells."""
    if (cells := _cells(topic, query)) is None:
        return None
    term = query.args[0]
    spread = Spread(topic, term, both(*query.given) if query.given else None)
    groups: dict[object, list[_Cell]] = defaultdict(list)
    for cell in cells:
        groups[evaluate(cell.put_into(term))].append(cell)
    rows: list[tuple[Words, ...]] = []
    for taken, shown in zip(spread.values, spread.shown, strict=True):
        added = total(cell.chance for cell in groups[taken])
        chance = Claim(
            Prob(takes(term, taken), spread.given), shown if added == shown else relation(added, "=", shown)
        )
        rows.append((value_expr(term, taken), tuple(cell.name for cell in groups[taken]), chance))
    variables, (letter, heading) = variables_in(term), spread.headings()
    sources = Vector(variables) if len(variables) > 1 else variables[0]
    table = Grid((letter, sources, heading), tuple(rows), labels=2)
    return Derivation((*topic.background(), table, *spread.bars()), topic.world, spread.answer)


def moment(topic: Topic, query: Ask) -> Derivation | None:
    """A mean or variance of several variables, as a sum over the cells."""
    if len(variables_in(query.args[0])) < 2 or (cells := _cells(topic, query)) is None:
        return None
    board = topic.blackboard()
    board.write(*topic.background())
    return from_means(board, query, partial(_mean, cells))


def _mean(cells: list[_Cell], query: Ask) -> Chain:
    terms = [cell.put_into(query.args[0]) * cell.chance for cell in cells]
    kept = [term for term in terms if evaluate(term) != 0]
    if kept and len(kept) < len(terms):
        return Chain(query).then(total(kept), say("tables.cells_not_zero"))
    return Chain(query).then(total(terms), say("common.values_times_chances"))
