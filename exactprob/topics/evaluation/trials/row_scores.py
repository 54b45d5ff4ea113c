"""The arithmetic behind a few predictions: the first row worked, and every row in a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.expr.nodes import Expr, Sym, relation
from exactprob.core.expr.walking import node_count, walk
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.evaluation import terms
from exactprob.topics.shared.classifier import RowScore

_NODES_IN_A_ROW = 34  # more arithmetic makes the table wider than a page


def first_worked(scores: Sequence[RowScore], number: int, trained_on: int | None) -> Iterator[Block]:
    """The chains of the first row. In a cross-validation its model is `trained_on` so many other rows."""
    if all(len(score.lines) == 1 for score in scores):
        return
    x = next(node for node in walk(scores[0].heading) if isinstance(node, Sym))
    if trained_on is None:
        yield Note(say("evaluation.first_row", x=x, row=number), once=True)
    else:
        yield Note(say("evaluation.first_held_out", x=x, row=number, count=trained_on), once=True)
    for score in scores:
        chain = Chain(terms.row_score(0, score.label, score.heading))
        for line in score.lines:
            chain = chain.then(line)
        yield replace(chain, once=True)
    yield Note(say("evaluation.other_rows"), once=True)


def columns(scores: Sequence[Sequence[RowScore]]) -> tuple[tuple[Words, ...], list[tuple[Words, ...]]]:
    """The headings, and each row's cells: with their last line of arithmetic, if that fits."""
    sizes = (sum(node_count(score.lines[-2]) for score in row if len(score.lines) > 1) for row in scores)
    has_room = max(sizes) <= _NODES_IN_A_ROW

    def shown(score: RowScore) -> Expr:
        return (
            relation(score.lines[-2], "=", score.lines[-1])
            if has_room and len(score.lines) > 1
            else score.lines[-1]
        )

    cells: list[tuple[Words, ...]] = [
        tuple(Claim(terms.row_score(place, score.label, score.heading), shown(score)) for score in row)
        for place, row in enumerate(scores)
    ]
    return tuple(score.heading for score in scores[0]), cells
