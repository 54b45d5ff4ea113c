"""What a student sees on a screen, where she has no handout and may open any solution first."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.derivation.citing import Pages
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.errors import InputError

MOST_CELLS = 5_000


def with_all_data(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with the data that a printed page would only describe."""
    shown = [each for b in blocks for each in (b.in_full() if isinstance(b, Note) and b.in_full else (b,))]
    cells = sum(len(block.rows) * len(block.header) for block in shown if isinstance(block, Grid))
    if cells > MOST_CELLS:
        raise InputError(
            f"the data has {cells:,} cells, and a question can show {MOST_CELLS:,}. Use fewer rows; or hand "
            'out the data as a file, say so in the text, and set setup = "solution".'
        )
    return shown


def solution_alone(problem: WorkedProblem, worked: Worked) -> tuple[Block, ...]:
    """One question's solution, citing no other."""
    pages = Pages()
    pages.stated((*problem.statement, *worked.given))
    return (*pages.stated(problem.setup), *pages.solution(worked))
