"""A cdf, a density or a pmf as a function: its value at a letter, worked out for each range of that letter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import sympy

from exactprob.core.derivation.blocks import Block, Chain, Formula, Note, expressions_in
from exactprob.core.derivation.piecewise import Piece, Piecewise
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Var, both
from exactprob.core.expr.nodes import Call, Expr, Sym, relation
from exactprob.core.expr.walking import walk, with_values
from exactprob.topics.shared.named_laws import FAMILIES, ZERO
from exactprob.topics.shared.summaries import Cumulative
from exactprob.topics.variables.derivations.conditions import range_of
from exactprob.topics.variables.derivations.solver import GIVEN, Solver, is_given, step, why
from exactprob.topics.variables.derivations.tables import table_of
from exactprob.topics.variables.engine.calculus import derivative
from exactprob.topics.variables.engine.trees import formula_of, plainest, tree_of
from exactprob.topics.variables.engine.witness import Stretch, Witness, sweep
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.reader import head_of
from exactprob.topics.variables.setting import SLOTS, Formulas

_LAW_NAMES = [why(f"law_{name}") for name in FAMILIES]


class _Working(NamedTuple):
    blocks: tuple[Block, ...]
    chain: Chain


def _swept(s: Solver, query: Expr, x: Sym, is_whole: bool, trivial: Sequence[int]) -> list[Stretch]:
    """The query's working on each range of x."""

    def calculate(witness: Witness) -> _Working:
        inner = s.apart(witness)
        chain = inner.chain(query)
        if (value := evaluate(chain.last)) in trivial:
            return _Working((), Chain(s.shown(value)))
        if 1 not in trivial and chain.steps and chain.steps[0].reason in _LAW_NAMES:
            chain = step(Chain(query), chain.steps[0].expr, GIVEN)  # the formula as the law has it says all
        return _Working(tuple(inner.board.blocks), chain)

    def at_a_point(working: _Working, value: object) -> object:
        return evaluate(with_values(working.chain.last, {x: tree_of(value)}))

    return sweep(formula_of(x), is_whole, calculate, s.witness, at_a_point)


def _write(s: Solver, stretch: Stretch, x: Sym, is_whole: bool) -> None:
    """Write the working for one range: first what does not depend on it, and only once."""
    blocks, chain = stretch.result
    if not chain.steps or is_given(chain):
        reasons = (
            replace(block, serves=()) for block in blocks if not (isinstance(block, Chain) and block.at)
        )
        s.board.write(*(block for block in reasons if block not in s.board.blocks and not _names(block, x)))
        return
    at, own = dict[Expr, Expr]({x: tree_of(stretch.inside(formula_of(x)))}), list[Block]()
    for block in (*blocks, chain):
        if isinstance(block, Chain) and block.at:
            block = replace(block, once=False)
        if isinstance(block, Chain) and block.at and block.start == chain.start:
            own.append(block)
            break
        if _names(block, x):
            if isinstance(block, Chain):
                inner = ((letter, with_values(value, at)) for letter, value in block.at)
                block = replace(block, at=(*inner, (x, at[x])), once=False, recalled=False, serves=())
            own.append(block)
        elif replace(block, serves=()) not in s.board.blocks:
            s.board.write(replace(block, serves=()))
    if stretch.low is not None or stretch.high is not None:
        s.board.write(Note(why("on_range", range=range_of(x, stretch.low, stretch.high, is_whole))))
    s.board.write(*own)


def _names(block: Block, x: Sym) -> bool:
    return any(x in walk(line) for line in expressions_in(block))


def _pieces(stretches: Sequence[Stretch]) -> list[Piece]:
    pieces: list[Piece] = []
    for low, high, (_, chain), _ in stretches:
        piece = Piece(chain.last, *(None if end is None else plainest(end) for end in (low, high)))
        if pieces and sympy.expand(formula_of(pieces[-1].formula) - formula_of(piece.formula)) == 0:
            piece = replace(pieces.pop(), high=piece.high)
        pieces.append(piece)
    return pieces


def _function(s: Solver, term: Expr, query: Expr, x: Sym, kind: Literal["density", "mass"]) -> Piecewise:
    stretches = _swept(s, query, x, kind == "mass", (0,))
    for stretch in stretches:
        _write(s, stretch, x, kind == "mass")
    pieces = tuple(piece for piece in _pieces(stretches) if evaluate(piece.formula) != 0)
    return Piecewise(query if kind == "mass" else head_of("f", (term,), (x,), s.given), x, pieces, kind)


def cdf(s: Solver, term: Expr, only: Piece | None = None) -> Piecewise:
    """For whole numbers it is found at a whole k, and then holds for k = ⌊x⌋. `only` limits the working."""
    meant, x = s.meant(term), s.letter_for(term)
    is_whole = s.setting.is_discrete(meant)
    if is_whole and not s.setting.is_whole(meant):
        raise Beyond("this term has infinitely many values that are not whole. Ask for single probabilities.")
    k = s.letter_for(ZERO, x, is_whole=True) if is_whole else x
    stretches = _swept(s, s.chance_of(relation(term, "≤", k)), k, is_whole, (0, 1))
    for stretch in stretches:
        if only is None or stretch.result.chain.last == only.formula:
            _write(s, stretch, k, is_whole)
    if is_whole:
        stretches = [each if each.high is None else each._replace(high=each.high + 1) for each in stretches]
    floor: dict[Expr, Expr] = {k: Call("floor", (x,))} if is_whole else {}
    pieces = (replace(piece, formula=with_values(piece.formula, floor)) for piece in _pieces(stretches))
    return Piecewise(head_of("F", (term,), (x,), s.given), x, tuple(pieces), "cumulative")


def steps(s: Solver, term: Expr) -> Piecewise:
    """The cdf of a term with finitely many values. Their table is written with its running sums."""
    spread = table_of(s, term)
    assert spread is not None
    s.board.blocks[:] = [block for block in s.board.blocks if block != spread.table()]
    table = Cumulative(s.topic, term, both(*s.given) if s.given else None, spread)
    s.board.write(*table.blocks(range(len(table.values))))
    return table.function(head_of("F", (term,), (table.letter,), s.given))


def mass(s: Solver, term: Expr) -> Piecewise:
    if not s.setting.is_whole(s.meant(term)):
        raise Beyond("this term has infinitely many values that are not whole. Ask for single probabilities.")
    k = s.letter_for(ZERO, is_whole=True)
    return _function(s, term, s.chance_of(relation(term, "=", k)), k, "mass")


def density(s: Solver, term: Expr) -> Piecewise:
    """Directly where that is possible, and else as the derivative of the cdf."""
    from exactprob.topics.variables.derivations.densities import is_direct

    law = s.setting.laws.get(term.name) if isinstance(term, Var) else None
    is_by_cdf = isinstance(law, Formulas) and bool(law.cumulative) and not s.given
    if is_direct(s, term) and not is_by_cdf:
        x = s.letter_for(term)
        return _function(s, term, s.ask("density", relation(term, "=", x)), x, "density")
    cumulative = cdf(s.apart().under(s.given) if is_by_cdf else s, term)
    x, pieces = cumulative.letter, []
    for before, piece in zip((None, *cumulative.pieces), cumulative.pieces, strict=False):
        if before and piece.low and _jumps(s, before, piece, x):
            raise Beyond(
                "this term takes one value with a probability above 0, so it has no density. Ask for its cdf."
            )
        if (slope := derivative(formula_of(piece.formula), formula_of(x))) != 0:
            pieces.append(replace(piece, formula=plainest(slope)))
    s.board.write(Note(why("differentiate", cdf=cumulative.head), once=is_by_cdf))
    return Piecewise(head_of("f", (term,), (x,), s.given), x, tuple(pieces), "density")


def _jumps(s: Solver, before: Piece, piece: Piece, x: Sym) -> bool:
    assert piece.low is not None
    try:
        ends = (formula_of(with_values(each.formula, {x: piece.low})) for each in (before, piece))
        left, right = map(s.witness.simplified, ends)
    except ZeroDivisionError:  # such as x ln x at 0; the checker compares the total with 1
        return False
    return not same(left, right)


def as_a_part(function: Piecewise, working: Sequence[Block]) -> list[Block]:
    """The working and the function as a result on the way, which a document prints once."""
    stated = Formula(relation(function.head, "=", function.shown), stated=True, once=True)
    blocks: list[Block] = []
    for place, block in enumerate(working):
        if isinstance(block, Chain | Note) and not block.once:
            block = replace(block, once=(stated, place))
        blocks.append(block)
    return [*blocks, stated]


def on_the_way(s: Solver, find: Callable[[Solver, Expr], Piecewise], term: Expr) -> Piecewise:
    scratch = s.apart().under(s.given)
    function = find(scratch, term)
    s.board.write(
        *(block for block in as_a_part(function, scratch.board.blocks) if block not in s.board.blocks)
    )
    return function


def as_law(s: Solver, term: Expr) -> Formulas:
    """The term's density, worked out on the board once."""
    function = on_the_way(s, density, term)
    slot: dict[Expr, Expr] = {function.letter: SLOTS[0]}
    pieces = ((function.bounds(piece), piece.formula) for piece in function.pieces)
    return Formulas(
        ("_",), tuple((with_values(where, slot), with_values(own, slot)) for where, own in pieces), False
    )
