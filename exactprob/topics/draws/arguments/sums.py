"""The sum of many fair dice, by de Moivre's inclusion–exclusion over the dice that would show too much."""

from __future__ import annotations

import math
from dataclasses import dataclass

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.events import Aggregate, Prob
from exactprob.core.expr.nodes import Expr, Mul, Sym, number, relation
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.argument import (
    TERMS_WRITTEN_OUT,
    Argument,
    Case,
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


def _as_dice(case: Case, added: Aggregate) -> _Dice | None:
    """None unless the summands are equally likely whole numbers without a gap."""
    weights = case.urn.rational_weights(added.argument) or {}
    faces = [value for value in weights if isinstance(value, int)]
    is_fair = len(faces) == len(weights) and len(set(weights.values())) == 1
    if not case.world.replace or not is_fair or max(faces) - min(faces) >= len(faces):
        return None
    return _Dice(case.times, len(faces), min(faces))


def dice_sum(case: Case) -> Argument | None:
    """The argument for a sum of fair dice that lies in one unbroken range."""
    added = case.only("sum")
    if added is None or (dice := _as_dice(case, added)) is None:
        return None
    possible = range(dice.times * dice.lowest, dice.times * (dice.lowest + dice.faces - 1) + 1)
    if len(possible) > _MOST_SUMS:
        return None
    wanted = [value for value in possible if case.test((value,))]
    if len(wanted) in (0, len(possible)):
        return trivial(case, bool(wanted))
    low, high = wanted[0], wanted[-1]
    return _between(case, dice, low, high, possible) if high - low < len(wanted) else None


def _between(case: Case, dice: _Dice, low: int, high: int, possible: range) -> Argument:
    """The sum lies from `low` to `high`, and not every `possible` one does."""
    (added,) = case.aggregates
    chain, reason = Chain(case.term), say("draws.inclusion_exclusion")
    if (high if high < possible[-1] or low == high else low - 1) - possible[0] < dice.faces:
        reason = say("draws.none_too_high")
    if low == high:
        return Argument(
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
    return Argument(chain, (_note(dice, False),))


def _at_most(added: Aggregate, bound: int) -> Expr:
    return Prob(relation(added, "≤", number(bound)))


def _note(dice: _Dice, exactly: bool) -> Note:
    n, s = dice.times, Sym("s")
    shift = n * (dice.lowest - 1) + exactly
    top: Expr = s
    if shift:
        top = s - shift if shift > 0 else s + -shift
    words = say(
        "draws.unbounded_dice",
        times=n,
        lowest=number(dice.lowest),
        highest=number(dice.lowest + dice.faces - 1),
        ways=choose(top, n - exactly),
        sum=say("draws.exactly" if exactly else "draws.at_most", value=s),
    )
    return Note(words, once=True)
