"""Linear equations x = c + a·y + …, solved on the board by putting one into another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from exactprob.core.derivation.blocks import Chain, Grid, Note
from exactprob.core.derivation.number_style import FRACTIONS
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Add, Div, Expr, Mul, Num, Relation, Sym, label, number, total
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import say
from exactprob.topics.markov.board import STATES_SHOWN, Board, marked_as_rounded, simplified
from exactprob.topics.markov.process import unscaled

CONSTANT = number(1)
# The right side of an equation: the factor of each unknown, and under CONSTANT the rest.
Side: TypeAlias = dict[Expr, Expr]
_MOST_UNKNOWNS, _MOST_LINKS = 7, 7


def is_short(equations: Mapping[Expr, Side]) -> bool:
    """Whether solving takes few enough lines: with few links between the unknowns, or with those in a row."""
    if len(equations) > _MOST_UNKNOWNS:
        return False
    links = [
        {one, other} for one, side in equations.items() for other in side if other in equations.keys() - {one}
    ]
    neighbours = ({term for link in links if unknown in link for term in link} for unknown in equations)
    is_row = all(len(near - {unknown}) <= 2 for unknown, near in zip(equations, neighbours, strict=True))
    return len(links) <= _MOST_LINKS or is_row


def solution(board: Board, rule: Relation, unknowns: Mapping[str, Expr]) -> tuple[Note | Grid, ...]:
    """Only the results, for equations that nobody would solve by hand. `rule` is their general form."""
    are_shown = len(unknowns) <= STATES_SHOWN
    words = (
        say("markov.solution")
        if are_shown
        else say("markov.many_equations", equation=rule, count=len(unknowns))
    )
    claims = board.claims({term: board.world.value(term) for term in unknowns.values()})
    rows = tuple((label(state), claims[term]) for state, term in unknowns.items())
    return Note(words), *marked_as_rounded(Grid((Sym("i"), rule.terms[0]), rows))


def times(factor: Expr, term: Expr) -> Expr:
    if CONSTANT in (factor, term):
        return term if factor == CONSTANT else factor
    return Mul((factor, term), tight=True)


def written(side: Side, put_in: Mapping[Expr, Expr] | None = None) -> Expr:
    def member(term: Expr, factor: Expr) -> Expr:
        if put_in is None or term not in put_in:
            return times(factor, term)
        return (
            put_in[term] if factor == CONSTANT else Mul((factor, put_in[term]), isinstance(put_in[term], Add))
        )

    members = (member(term, factor) for term, factor in side.items())
    return total(inner for each in members for inner in (each.terms if isinstance(each, Add) else (each,)))


class Substitution:
    """Takes the unknowns out in the order of the equations. `solved` has each in terms of the later ones."""

    def __init__(self, board: Board, equations: Mapping[Expr, Side]) -> None:
        self._board = board
        self.solved: dict[Expr, Side] = {}
        self.chains: list[Chain] = []
        for unknown, side in equations.items():
            chain = Chain(unknown)
            for earlier in self.solved:
                if earlier in side:
                    chain, side = self._put_in(chain, side, [earlier])
            if unknown in side:
                chain, side = self._isolated(chain, side)
            self.solved[unknown] = side
            self.chains += [chain] if chain.steps else []

    def back(self, wanted: Sequence[Expr]) -> None:
        """Free the wanted unknowns of all others."""
        for unknown in wanted:
            if later := [term for term in self.solved[unknown] if term in self.solved]:
                self.back(later)
                chain, self.solved[unknown] = self._put_in(Chain(unknown), self.solved[unknown], later)
                self.chains.append(chain)

    def _isolated(self, chain: Chain, side: Side) -> tuple[Chain, Side]:
        """Solve x = c + a·x + … for x."""
        others = {term: factor for term, factor in side.items() if term != chain.start}
        rest, reason = 1 - side[chain.start], say("markov.solve_for", unknown=chain.start)
        solved = self._side({term: evaluate(factor / rest) for term, factor in others.items()})
        if not any(term != CONSTANT and holds_a(factor, Div) for term, factor in others.items()):
            return simplified(chain.then(written(others) / rest, reason), written(solved)), solved
        # Above a bar, 2/3 x could be misread.
        return (chain if chain.steps else chain.then(written(side))).then(written(solved), reason), solved

    def _put_in(self, chain: Chain, side: Side, unknowns: list[Expr]) -> tuple[Chain, Side]:
        line = written(side, {unknown: written(self.solved[unknown]) for unknown in unknowns})
        factors: dict[Expr, Value] = {}
        for term, factor in side.items():
            for inner, share in self.solved[term].items() if term in unknowns else ((term, CONSTANT),):
                factors[inner] = factors.get(inner, Fraction(0)) + evaluate(factor * share)
        collected = self._side(factors)
        chain = chain.then(line, say("markov.put_in", unknowns=tuple(unknowns)))
        return simplified(chain, written(collected)), collected

    def _side(self, factors: Mapping[Expr, Value]) -> Side:
        """All in fractions, if one of them has no short decimal."""
        side = {term: self._board.shown(unscaled(factor)) for term, factor in factors.items()}
        if not any(isinstance(factor, Div) and factor.is_result for factor in side.values()):
            return side
        return {term: FRACTIONS.carried(f.value) if isinstance(f, Num) else f for term, f in side.items()}
