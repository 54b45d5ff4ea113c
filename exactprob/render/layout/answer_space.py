"""How much space a student needs to write an answer by hand."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.derivation.worked import Worked

# In millimetres.
_LINE, _LEAST, _MOST = 10, 30, 150
_LETTERS_IN_A_LINE = 50


def space_to_answer(worked: Worked, solution: Sequence[Block]) -> int:
    """Millimetres for as many handwritten lines as our own `solution` has in print, and one more."""
    if worked.question.answer is not None:
        lines = 3 + len(worked.question.answer) / _LETTERS_IN_A_LINE
    else:
        lines = 1 + sum(map(_lines, solution))
    return min(max(round(lines) * _LINE, _LEAST), _MOST)


def _lines(block: Block) -> float:
    match block:
        case Chain():
            return max(1, 0.8 * len(block.steps))
        case Grid():
            return 0.6 * (len(block.rows) + 1)
        case Figure() | Note():
            return 0
    return 1
