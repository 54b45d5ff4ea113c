"""An earlier answer that was not the key, as something that the student may have gone on with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactprob.core.derivation.answers import Answer, Items, Matrix, Stated, is_number
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.reading.typed_numbers import near

_SUM_TOLERANCE = Fraction(1, 50)  # rounded cells of a distribution need not add up to exactly 1


class Carried(NamedTuple):
    """The student's `own` answer to the question of `source`. From a trivial one, any step is too easy to count."""

    source: Key
    own: Answer
    is_trivial: bool


def carried_from(key: Key, response: Response) -> Iterator[Carried]:
    for stated in response.values():
        own = _in_the_shape_of(key.answer, stated)
        if own is not None and not key.is_key(own) and is_possible(own, key):
            yield Carried(key, own, is_number(own) and near(own) in (0, 1))


def _in_the_shape_of(answer: Answer, stated: Stated) -> Answer | None:
    if not isinstance(stated, tuple):
        return stated if is_number(answer) else None
    if isinstance(answer, Items):
        return Items(stated, True) if answer.ordered and len(stated) == len(answer.items) else None
    if not isinstance(answer, Matrix) or len(stated) != len(cells(answer)):
        return None
    own = iter(stated)
    rows = (tuple(cell if isinstance(cell, str) else next(own) for cell in row) for row in answer.rows[1:])
    return Matrix((answer.rows[0], *rows))


def cells(answer: Answer) -> Sequence[Value]:
    """The numbers of an answer."""
    if isinstance(answer, Matrix):
        return [cell for row in answer.rows[1:] for cell in row if is_number(cell)]
    return [value for value in (answer.items if isinstance(answer, Items) else (answer,)) if is_number(value)]


def is_possible(answer: Answer, key: Key) -> bool:
    """Whether the thing asked for could have this value at all."""
    sizes = [size for value in cells(answer) if (size := near(value)) is not None]
    query = key.worked.query
    signature = key.worked.scope.queries.get(query.name) if isinstance(query, Ask) else None
    least, most = (0, 1) if isinstance(query, Prob) else signature.bounds if signature else (None, None)
    if isinstance(answer, Matrix) and len(sizes) == len(cells(answer)):
        is_distribution = sum(cells(key.answer)) == 1
        if min(sizes, default=0) < 0 or (is_distribution and abs(sum(sizes, Fraction(-1))) > _SUM_TOLERANCE):
            return False
    if isinstance(answer, Items) and sizes and not any(sizes):
        return False
    return all((least is None or size >= least) and (most is None or size <= most) for size in sizes)
