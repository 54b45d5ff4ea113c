"""A solution cut into hints: the law that comes next, then the step that it gives. None gives the answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from exactprob.core.derivation.answers import Matrix
from exactprob.core.derivation.blocks import (
    FROM_ABOVE,
    Block,
    Chain,
    Decision,
    Figure,
    Grid,
    Note,
    Step,
    expressions_in,
)
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Boxed, Div, Expr, Neg, Num, Rounded, Vector
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Claim, YesOrNo, pieces, say
from exactprob.course.on_screen import solution_alone

Hint = tuple[Block, ...]


def hints(problem: WorkedProblem, worked: Worked) -> Iterator[Hint]:
    """Sentences go with the step that follows them. Pictures are left out, since some show the answer."""
    blocks: list[Block] = [
        block for block in solution_alone(problem, worked) if not isinstance(block, Figure)
    ]
    leading: list[Block] = []
    for block in _plan_first(
        list(_without_other_answers(problem, worked, _before_the_answer(worked, blocks)))
    ):
        if isinstance(block, Note):
            leading.append(block)
            continue
        if isinstance(block, Grid) and not leading:
            leading.append(Note(say("practice.table")))
        for hint in _of_chain(block) if isinstance(block, Chain) else [(block,)]:
            yield (*leading, *hint)
            leading = []
    if leading:
        yield tuple(leading)


def _without_other_answers(
    problem: WorkedProblem, worked: Worked, blocks: Sequence[Block]
) -> Iterator[Block]:
    """Where the solution works out what an earlier question asks for, the hint only points there."""
    earlier = problem.questions[: problem.questions.index(worked)]
    asked = {each.query: each.question.id for each in reversed(earlier) if each.model == worked.model}
    pointed = set()
    for block in blocks:
        own = (block.start,) if isinstance(block, Chain) and not block.is_answer else ()
        term = next((term for term in (*block.serves, *own) if term in asked and term != worked.query), None)
        if term is None:
            yield block
        elif term not in pointed:
            pointed.add(term)
            yield Note(say("practice.asked_before", term=term, id=asked[term]))


def _plan_first(blocks: list[Block]) -> list[Block]:
    """A solution prepares its parts and then applies the law. One who is stuck needs the law first."""
    main = next((block for block in blocks if isinstance(block, Chain) and block.is_answer), None)
    if main is None or not main.steps or not holds_a(main.steps[0].expr, Prob, Ask) or main.steps[0].over:
        return blocks
    opening = list(takewhile(_introduces, blocks))
    rest = (
        replace(main, steps=main.steps[1:]) if block is main else block for block in blocks[len(opening) :]
    )
    return [*opening, replace(main, steps=main.steps[:1]), *rest]


def _introduces(block: Block) -> bool:
    return isinstance(block, Note) and getattr(block.words, "id", "") != "practice.asked_before"


def _before_the_answer(worked: Worked, blocks: list[Block]) -> list[Block]:
    """The blocks up to the one that answers. Of a boxed chain, the steps that still leave something to do."""
    for place, block in enumerate(blocks):
        if isinstance(block, Chain) and block.is_answer:
            steps = list(block.steps[:-1])
            while steps and _is_result(steps[-1].expr):
                steps.pop()
            withheld = block.steps[len(steps) : len(steps) + 1]
            law = [_law(block, step) for step in withheld if _names_a_law(step) and not _has_numbers(step)]
            return [*blocks[:place], replace(block, steps=tuple(steps)), *law]
        if _states_the_answer(block):
            return blocks[:place]
    if isinstance(worked.derivation.answer, Matrix):
        return blocks[
            : max((place for place, block in enumerate(blocks) if isinstance(block, Grid)), default=0)
        ]
    # A law, a function, a set or a verdict stands at the end, and a last sentence may repeat it.
    has_closing_words = len(blocks) > 1 and isinstance(blocks[-1], Note)
    *working, last = blocks[:-1] if has_closing_words else blocks
    return (
        [*working, replace(last, steps=last.steps[:-1], is_answer=True)]
        if isinstance(last, Chain)
        else working
    )


def _states_the_answer(block: Block) -> bool:
    if isinstance(block, Decision) or any(holds_a(line, Boxed) for line in expressions_in(block)):
        return True
    said = pieces(block.words) if isinstance(block, Note) else ()
    return any(isinstance(piece.shown if isinstance(piece, Claim) else piece, YesOrNo) for piece in said)


def _of_chain(chain: Chain) -> Iterator[Hint]:
    """A side calculation comes whole after its law, and the main one line by line."""
    if not chain.is_answer:
        yield from ((_law(chain, step),) for step in chain.steps[:1] if _names_a_law(step))
        yield (chain,)
        return
    over = None
    for step in chain.steps:
        over = step.over or over
        if _names_a_law(step):
            yield (_law(chain, step),)
        yield (Chain(chain.start, (Step(step.expr, over=over),)),)


def _names_a_law(step: Step) -> bool:
    return step.reason not in (None, FROM_ABOVE)


def _has_numbers(step: Step) -> bool:
    """Whether its reason counts, as "6 of 36 outcomes" does."""
    return any(isinstance(piece, int | Num) for piece in pieces(step.reason))


def _law(chain: Chain, step: Step) -> Note:
    phrase = "next" if _is_result(chain.start) else "next_law"
    return Note(say(f"practice.{phrase}", term=chain.start, law=step.reason or ""))


def _is_result(line: Expr) -> bool:
    """Whether it is a number as it stands, such as 30/50."""
    match line:
        case Neg(size):
            return _is_result(size)
        case Div(top, bottom):
            return isinstance(top, Num) and isinstance(bottom, Num) and not (top.written or bottom.written)
        case Vector(items):
            return all(map(_is_result, items))
    return isinstance(line, Num | Rounded)
