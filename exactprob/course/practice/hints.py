"""A solution cut into hints: the law that comes next, then the step that it gives. None gives the answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from exactprob.core.derivation.blocks import (
    FROM_ABOVE,
    Block,
    Chain,
    Figure,
    Grid,
    Note,
    Step,
)
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Div, Expr, Neg, Num, Rounded, Vector
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import pieces, say
from exactprob.core.settings import Notation
from exactprob.course.on_screen import solution_alone
from exactprob.course.practice.spoilers import first_spoiler
from exactprob.render.formats.solution import plain

Hint = tuple[Block, ...]


def hints(problem: WorkedProblem, worked: Worked) -> Iterator[Hint]:
    """Sentences go with the step that follows them. Pictures are left out, since some show the answer."""
    solution: list[Block] = [each for each in solution_alone(problem, worked) if not isinstance(each, Figure)]
    working = list(_without_other_answers(problem, worked, _before_the_answer(worked, solution)))
    leading: list[Note] = []
    for block in _plan_first(working, solution):
        if isinstance(block, Note):
            leading.append(block)
            continue
        if isinstance(block, Grid) and not leading:
            leading.append(Note(say("practice.table")))
        for hint in _of_chain(block) if isinstance(block, Chain) else [(block,)]:
            yield (*leading, *hint)
            leading = []
    if leading:
        yield (*leading[:-1], _left_open(leading[-1], worked.notation))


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


def _plan_first(blocks: list[Block], solution: Sequence[Block]) -> list[Block]:
    """A solution prepares its parts and then applies the law. One who is stuck needs the law first."""
    main, boxed = _main_chain(blocks), _main_chain(solution)
    if main is None or (boxed and boxed.start != main.start):
        return blocks
    if not main.steps or not holds_a(main.steps[0].expr, Prob, Ask) or main.steps[0].over:
        return blocks
    opening = list(takewhile(_introduces, blocks))
    rest = (
        replace(main, steps=main.steps[1:]) if block is main else block for block in blocks[len(opening) :]
    )
    return [*opening, replace(main, steps=main.steps[:1]), *rest]


def _main_chain(blocks: Sequence[Block]) -> Chain | None:
    return next((block for block in blocks if isinstance(block, Chain) and block.is_answer), None)


def _introduces(block: Block) -> bool:
    return isinstance(block, Note) and getattr(block.words, "id", "") != "practice.asked_before"


def _before_the_answer(worked: Worked, blocks: list[Block]) -> list[Block]:
    """The blocks up to the one that tells. Of a chain that does, the steps that still leave something to do."""
    place = first_spoiler(worked.derivation.answer, blocks)
    chain = blocks[place]
    if not isinstance(chain, Chain):
        return blocks[:place]
    steps = list(chain.steps[:-1])
    while steps and _is_result(steps[-1].expr):
        steps.pop()
    withheld = chain.steps[len(steps) : len(steps) + 1]
    law = [_law(chain, step) for step in withheld if _names_a_law(step) and not _has_numbers(step)]
    return [*blocks[:place], replace(chain, steps=tuple(steps), is_answer=True), *law]


def _left_open(note: Note, notation: Notation) -> Note:
    """A sentence that leads to what is withheld ends in dots."""
    is_whole = plain(note.words, notation).endswith(".")
    return note if is_whole else Note(say("practice.left_open", words=note.words))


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
