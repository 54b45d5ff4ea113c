"""The least x with F(x) ≥ q."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

import sympy

from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.number_style import needs_a_table
from exactprob.core.derivation.piecewise import Piece
from exactprob.core.errors import REFUSALS
from exactprob.core.exact import intervals
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import Enclosed
from exactprob.core.exact.values import compare, digits, has_symbols, in_order
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Ask, Call, Expr, Mul, Rounded, Sym, relation
from exactprob.core.phrase import say
from exactprob.topics.shared.named_laws import NamedLaw
from exactprob.topics.shared.summaries import level_of
from exactprob.topics.variables.derivations import functions
from exactprob.topics.variables.derivations.known_laws import named_law_of
from exactprob.topics.variables.derivations.one_term import sd_of
from exactprob.topics.variables.derivations.solver import Solver, step, why
from exactprob.topics.variables.derivations.tables import chances_of
from exactprob.topics.variables.engine.trees import Formula, formula_of, replaced, without_trivia
from exactprob.topics.variables.engine.witness import zeros
from exactprob.topics.variables.limits import Beyond

_HALVINGS = 300  # float() reads 80 digits
_HALVINGS_BEFORE_A_GUESS = 12
_SECANTS = 11
_INTERVALS = intervals.context(400)


def quantile(s: Solver, query: Ask) -> Chain:
    chain, term, level = Chain(query), query.args[0], level_of(query)
    if s.setting.is_discrete(s.meant(term)):
        return _first_reaching(s, chain, term, level)
    law = None if s.rest else named_law_of(s.apart().under(s.given), term)
    if law and law.name == "normal":
        return _of_normal(s, chain, named_law_of(s, term) or law, level)
    function = functions.cdf(s.apart().under(s.given), term)
    x = function.letter
    for piece in function.pieces:
        if piece.low and _is_reached_at(s, piece, x, piece.low, level):
            return s.closed(
                step(
                    chain,
                    piece.low,
                    say("shared.least_reaching", letter=x, chance=function.head, level=level),
                )
            )
        if piece.high is None or _is_reached_at(s, piece, x, piece.high, level):
            break
    functions.cdf(s, term, only=piece)
    value = _solution(s, piece, formula_of(x), formula_of(piece.formula - level))
    reason = why("solve", left=piece.formula, right=level)
    line = s.shown(value)
    return s.closed(
        step(chain, Rounded(value) if needs_a_table(line) and not has_symbols(value) else line, reason)
    )


def _is_reached_at(s: Solver, piece: Piece, x: Sym, end: Expr, level: Expr) -> bool:
    formula, letter = formula_of(piece.formula), formula_of(x)
    value = formula.xreplace({letter: formula_of(end)})
    if value.has(sympy.nan, sympy.zoo):
        value = sympy.limit(formula, letter, formula_of(end), "+" if end == piece.low else "-")
    return s.witness.is_at_most(formula_of(level), s.witness.simplified(value))


def _of_normal(s: Solver, chain: Chain, law: NamedLaw, level: Expr) -> Chain:
    mean, variance = law.parameters
    if evaluate(level) == Fraction(1, 2):
        return s.closed(step(chain, mean, why("normal_symmetry")))
    score = Call("Phi_inverse", (level,))
    line = without_trivia(mean + Mul((sd_of(s, variance), score)))
    chain = step(chain, line, why("unstandardise", z=s.setting.standard) if line != score else None)
    if line != score and not has_symbols(evaluate(line)):
        chain = step(chain, replaced(line, score, Rounded(evaluate(score), 4)))
    return s.closed(chain)


def _solution(s: Solver, piece: Piece, x: Formula, difference: Formula) -> Formula:
    """The one zero within the piece: in closed form if it has one, and else between certified bounds."""
    low, high = (end and formula_of(end) for end in (piece.low, piece.high))
    try:
        for zero in zeros(difference, x, s.witness):
            is_inside = (low is None or s.witness.peek(zero - low) > 0) and (
                high is None or s.witness.peek(high - zero) >= 0
            )
            value = difference.xreplace({x: zero}).xreplace(s.witness.values)
            if is_inside and not value.has(sympy.zoo, sympy.nan) and intervals.agree(value, Fraction(0)):
                return zero
    except Beyond:
        pass
    if difference.free_symbols != {x}:
        raise Beyond("this quantile has no closed form. Put numbers in for its symbols.")
    return _by_halving(
        difference,
        x,
        *(None if end is None else digits(evaluate(end), 100).value for end in (piece.low, piece.high)),
    )


def _by_halving(rising: Formula, x: Formula, low: Fraction | None, high: Fraction | None) -> Formula:
    def sign(point: Fraction) -> int:
        interval = intervals.enclosure(rising, _INTERVALS, {x.name: point})
        return 0 if 0 in interval else 1 if interval.a > 0 else -1

    reach = Fraction(1)
    while low is None or high is None:
        point = (low + reach) if low is not None else (high or 0) - reach
        low, high = (low, point) if sign(point) > 0 else (point, high)
        reach *= 2
    for done in range(_HALVINGS):
        if done == _HALVINGS_BEFORE_A_GUESS:
            guess, margin = _by_secants(rising, x, low, high), (high - low) / 2**_HALVINGS
            if low < guess < high and sign(guess - margin) < 0 < sign(guess + margin):
                return Enclosed(guess - margin, guess + margin)
        middle = (low + high) / 2
        if not (side := sign(middle)):
            if rising.xreplace({x: sympy.Rational(middle)}) == 0:
                return sympy.Rational(middle)
            break
        low, high = (low, middle) if side > 0 else (middle, high)
    return Enclosed(low, high)


def _by_secants(rising: Formula, x: Formula, before: Fraction, last: Fraction) -> Fraction:
    """A guess at the zero, which certified signs must confirm."""

    def height(point: Fraction) -> Fraction:
        return intervals.ends(intervals.enclosure(rising, _INTERVALS, {x.name: point}))[0]

    low, high, known = before, last, height(before)
    for _ in range(_SECANTS):
        if not low <= last <= high or (value := height(last)) == known:
            break
        step = value * (last - before) / (value - known)
        before, known, last = last, value, digits(last - step, 115).value
    return last


def _guess(s: Solver, term: Expr, level: Expr) -> int:
    """Where the search starts: at the quantile of the normal law with the same moments."""
    try:
        mean, variance = (s.value(s.ask(name, term)) for name in ("expectation", "variance"))
        sizes = [float(digits(value, 12).value) for value in (mean, variance, evaluate(level))]
        return round(sizes[0] + NormalDist().inv_cdf(sizes[2]) * math.sqrt(sizes[1]))
    except (*REFUSALS, ValueError, OverflowError):
        return 0


def _first_reaching(s: Solver, chain: Chain, term: Expr, level: Expr) -> Chain:
    """Search the values, and show the cdf on either side of the step that passes the level."""

    def up_to(value: Value | int) -> Expr:
        return s.chance_of(relation(term, "≤", s.shown(value)))

    def is_reached(value: Value | int) -> bool:
        return compare(s.value(up_to(value)), evaluate(level)) >= 0

    values: Sequence[Value | int]
    if (
        (chances := chances_of(s, term)) is not None
        and len(chances) <= 30
        or not s.setting.is_whole(s.meant(term))
    ):
        if chances is None:
            raise Beyond(
                "this term has infinitely many values that are not whole. Ask for single probabilities."
            )
        values = in_order(chances)
    else:
        low = high = _guess(s, term, level)
        stride = 1
        while is_reached(low):
            low, high, stride = low - stride, low, 2 * stride
        while not is_reached(high):
            low, high, stride = high, high + stride, 2 * stride
        values = range(low, high + 1)
    place = bisect_left(values, True, key=is_reached)
    for value in values[max(place - 1, 0) : place + 1]:
        s.result(up_to(value))
    x = s.letter_for(term)
    reason = say("shared.least_reaching", letter=x, chance=s.chance_of(relation(term, "≤", x)), level=level)
    return s.closed(step(chain, s.shown(values[place]), reason))
