"""Where a solution starts to give its answer away, which is often before the boxed line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from exactprob.core.derivation.answers import Answer, Equation, Items, Law, Matrix, Undefined, is_number
from exactprob.core.derivation.blocks import (
    FROM_ABOVE,
    Block,
    Chain,
    Decision,
    Formula,
    Grid,
    Note,
    expressions_in,
)
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Add, Boxed, Div, Expr, Mul, Pow, Relation, Vector, number
from exactprob.core.expr.walking import holds_a, walk
from exactprob.core.phrase import Claim, YesOrNo, pieces


def first_spoiler(answer: Answer, blocks: Sequence[Block]) -> int:
    """The place of the first block that states the answer, or one of its entries."""
    place = _place_of_answer(answer, blocks)
    if _is_calculated(blocks[place]):
        return place  # an earlier number that equals it does so by chance
    return next((early for early, block in enumerate(blocks[:place]) if _tells(block, answer)), place)


def _place_of_answer(answer: Answer, blocks: Sequence[Block]) -> int:
    last = len(blocks) - 1
    if isinstance(answer, Undefined) and answer.bounds:
        return max(last - 1, 0)  # the closing sentence repeats the bounds
    boxed = next((place for place, block in enumerate(blocks) if _is_marked_as_answer(block)), None)
    tables = [place for place, block in enumerate(blocks[:boxed]) if isinstance(block, Grid)]
    if tables and (isinstance(answer, Matrix) or (isinstance(answer, Items) and not answer.ordered)):
        return tables[-1]
    if boxed is not None:
        return boxed
    # A law or a function stands at the end, and a last sentence may repeat it.
    return last - 1 if last and isinstance(blocks[last], Note) else last


def _is_marked_as_answer(block: Block) -> bool:
    if isinstance(block, Decision) or (isinstance(block, Chain) and block.is_answer):
        return True
    said = pieces(block.words) if isinstance(block, Note) else ()
    return any(holds_a(line, Boxed) for line in expressions_in(block)) or any(
        isinstance(piece.shown if isinstance(piece, Claim) else piece, YesOrNo) for piece in said
    )


def _is_calculated(block: Block) -> bool:
    """Whether it works the answer out, and does not just take it from above."""
    if not (isinstance(block, Chain) and block.is_answer):
        return False
    lines = (block.start, *(step.expr for step in block.steps[:-1]))
    return any(step.reason not in (None, FROM_ABOVE) for step in block.steps) or any(
        isinstance(line, Add | Mul | Pow) or (isinstance(line, Div) and holds_a(line, Add, Mul))
        for line in lines
    )


def _tells(block: Block, answer: Answer) -> bool:
    if isinstance(answer, Equation):
        return isinstance(block, Formula) and not set(answer.unknowns).isdisjoint(walk(block.expr))
    if isinstance(answer, Law):
        return isinstance(block, Chain) and block.last == answer.right
    entries = _entries(answer)
    return any(same(value, entry) for value in _values(_results(block)) for entry in entries)


def _entries(answer: Answer) -> list[Value]:
    cells: Sequence[object] = (answer,)
    match answer:
        case Matrix(rows):
            cells = [cell for row in rows for cell in row]
        case Items(items, ordered=True):
            cells = items
        case Piecewise():
            parts = answer.law.sign.args if answer.law else [piece.formula for piece in answer.pieces]
            cells = list(_values(parts))
    values = [cell for cell in cells if is_number(cell)]
    return [value for value in values if value not in (0, 1)] or values  # a 0 among others tells little


def _results(block: Block) -> list[Expr]:
    """What the block says that something comes to."""
    match block:
        case Chain():
            return [block.last]
        case Formula(expr, stated=False):
            return [expr]
        case Grid(_, rows, footer):
            said = list(pieces((rows, footer or ())))
        case Note(words):
            said = list(pieces(words))
        case _:
            return []
    claimed = (piece.shown for piece in said if isinstance(piece, Claim))
    shown = (number(each) if isinstance(each, int) else each for each in claimed)
    equations = (piece for piece in said if isinstance(piece, Relation) and set(piece.signs) == {"="})
    return [*(each for each in shown if isinstance(each, Expr)), *equations]


def _values(results: Sequence[Expr]) -> Iterator[Value]:
    for result in results:
        if isinstance(result, Relation):
            if "=" in result.signs or "≈" in result.signs:
                yield from _values(result.terms[-1:])
        elif isinstance(result, Vector):
            yield from _values(result.items)
        else:
            with suppress(*REFUSALS):  # it names something, and is no value
                yield evaluate(result)
