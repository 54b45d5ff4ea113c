"""The sum of many fair dice, by de Moivre's inclusion–exclusion over the dice that would show too much."""

from __future__ import annotations

import math
from dataclasses import dataclass

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.events import Aggregate, Prob
from exactprob.core.expr.nodes import Expr, Mul, Sym, number, relation
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.working import (
    TERMS_WRITTEN_OUT,
    Case,
    Working,
    alternating,
    choose,
    summation,
    trivial,
    with_formula,
)

_MOST_SUMS = 200_000


@dataclass(frozen=True)
class _Dice:
    """`times` dice whose `faces` run from `lowest` in steps of 1."""

    times: int
    faces: int
    lowest: int

    def chance(self, bound: int, exactly: bool) -> Expr:
        """Of a sum of at most `bound`, or of exactly that."""
        n, faces = self.times, self.faces
        top, below = bound - n * (self.lowest - 1) - exactly, n - exactly
        last, whole = min(n, (top - below) // faces), number(faces) ** n
        if last < TERMS_WRITTEN_OUT:
            terms = [choose(n, j) * choose(top - faces * j, below) for j in range(1, last + 1)]
            return alternating([choose(top, below), *terms]) / whole

        def body(j: Expr) -> Expr:
            return number(-1) ** j * choose(n, j) * choose(top - Mul((number(faces), j), tight=True), below)

        return 1 / whole * summation(Sym("j"), range(last + 1), body, self._ways(top, below, last))

    def _ways(self, top: int, below: int, last: int) -> int:
        """The sum above, each term from the one before."""
        ways = term = math.comb(top, below)
        for j in range(last):
            up = -(self.times - j) * math.perm(top - below, self.faces)
            term = term * up // ((j + 1) * math.perm(top, self.faces))
            ways, top = ways + term, top - self.faces
        return ways


def dice_sum(case: Case) -> Working | None:
    added = case.only("sum")
    if added is None or not case.world.replace:
        return None
    weights = {value: weight for (value,), weight in case.urn.split(added.argument).items()}
    if not all(isinstance(value, int) for value in weights) or len(set(weights.values())) > 1:
        return None
    dice, n = _Dice(case.times, len(weights), min(weights)), case.times
    possible = range(n * dice.lowest, n * max(weights) + 1)
    if max(weights) - dice.lowest >= dice.faces or len(possible) > _MOST_SUMS:
        return None
    wanted = [value for value in possible if case.test((value,))]
    if len(wanted) in (0, len(possible)):
        return trivial(case, bool(wanted))
    low, high = wanted[0], wanted[-1]
    if high - low >= len(wanted):
        return None
    chain, reason = Chain(case.term), say("draws.inclusion_exclusion")
    if (high if high < possible[-1] or low == high else low - 1) - possible[0] < dice.faces:
        reason = say("draws.none_too_high")
    if low == high:
        return Working(
            with_formula(case, chain, [dice.chance(low, True)], False, reason), (_note(dice, True),)
        )
    if low == possible[0]:
        chain = with_formula(case, chain, [dice.chance(high, False)], False, reason)
    elif high == possible[-1]:
        chain = chain.then(1 - _at_most(added, low - 1), say("laws.complement"), by_model=True)
        chain = with_formula(case, chain, [dice.chance(low - 1, False)], True, reason)
    else:
        chain = chain.then(
            _at_most(added, high) - _at_most(added, low - 1), say("draws.between"), by_model=True
        )
        chain = chain.then(dice.chance(high, False) - dice.chance(low - 1, False), reason)
    return Working(chain, (_note(dice, False),))


def _at_most(added: Aggregate, bound: int) -> Expr:
    return Prob(relation(added, "≤", number(bound)))


def _note(dice: _Dice, exactly: bool) -> Note:
    n, s = dice.times, Sym("s")
    shift = n * (dice.lowest - 1) + exactly
    top = s - shift if shift > 0 else s + -shift if shift else s
    words = say(
        "draws.unbounded_dice",
        times=n,
        lowest=number(dice.lowest),
        highest=number(dice.lowest + dice.faces - 1),
        ways=choose(top, n - exactly),
        sum=say("draws.exactly" if exactly else "draws.at_most", value=s),
    )
    return Note(words, once=True)
