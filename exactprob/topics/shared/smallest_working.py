"""How the least whole number is shown: by logarithms, or by the values on either side of the bound."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from exactprob.core.derivation.blocks import Block, Chain, Figure, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.laws import probabilities_in
from exactprob.core.derivation.number_style import NumberStyle, is_simple
from exactprob.core.derivation.sweep import Sweep
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import at_point, compare, digits, has_symbols, same
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.events import Prob, Size
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    At,
    Call,
    Elided,
    Expr,
    Known,
    Neg,
    Num,
    Relation,
    Rounded,
    Sym,
    number,
    relation,
)
from exactprob.core.expr.symbols import Least, with_numbers
from exactprob.core.expr.walking import holds_a, rewrite
from exactprob.core.phrase import Claim, Phrase, Words, pieces, say
from exactprob.topics.shared.solver import derive
from exactprob.topics.shared.topic import Topic

_FEWEST_DIGITS, _MOST_DIGITS = 3, 40
_FEWEST_WITH_DOTS = 6  # factors; in a shorter product the dots would stand for next to nothing


class Power(NamedTuple):
    """The condition as base^n `sign` bound, with a base between 0 and 1. It may come from 1 − base^n."""

    base: Fraction
    sign: str
    bound: Fraction
    is_complement: bool


class Found(NamedTuple):
    """The least value `n`, and the derivation of each side that has a `general` formula."""

    sweep: Sweep
    n: int
    general: Mapping[Expr, Derivation]
    is_monotone: bool
    power: Power | None


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"shared.smallest_phrases.{name}", **arguments)


def as_power(query: Least, formula: Value | None) -> Power | None:
    """The condition as one on a falling power, if the formula on its left is q^n or 1 − q^n."""
    (_, right), (sign,), symbol = query.condition.terms, query.condition.signs, query.unknown
    if formula is None or not has_symbols(formula) or holds_a(right, Prob, Ask, Sym) or sign == "=":
        return None
    is_complement = sign in ">≥"
    try:
        first, bound = at_point(formula, {symbol.name: Fraction(1)}), evaluate(right)
    except REFUSALS:
        return None
    if not isinstance(first, Fraction) or not isinstance(bound, Fraction) or not 0 < first < 1:
        return None
    base, bound = (1 - first, 1 - bound) if is_complement else (first, bound)
    power = number(base) ** symbol
    if not same(formula, evaluate(1 - power if is_complement else power)):
        return None
    return Power(base, "<" if sign in "<>" else "≤", bound, is_complement)


def written_out(topic: Topic, found: Found) -> Derivation:
    sweep, n = found.sweep, found.n
    board = topic.blackboard()
    for side, derivation in found.general.items():
        if holds_a(side, Prob, Ask):
            board.write(*_without_pictures(derivation, side))
    has_previous = n > 0 and sweep.exists(n - 1)
    if found.power and has_previous and not _is_tie(found.power, n):
        board.write(*_by_logarithms(topic, found, found.power))
    else:
        sides = [side for side in sweep.query.condition.terms if holds_a(side, Prob, Ask, Sym)]
        for value in (n - 1, n) if has_previous else (n,):
            board.write(*(block for side in sides for block in _worked_at(topic, found, side, value)))
        board.write(Note(_conclusion(found, has_previous)))
    closing = Chain(At(sweep.symbol, sweep.symbol.name, n)).then(number(n)).boxed()
    return Derivation((*board.blocks, closing), topic.world)


def _without_pictures(derivation: Derivation, term: Expr) -> list[Block]:
    return [block for block in derivation.as_working(term) if not isinstance(block, Figure)]


def _is_tie(power: Power, n: int) -> bool:
    """Whether a power equals the bound, which is plainer to see without logarithms."""
    return power.bound in (power.base**n, power.base ** (n - 1))


def _by_logarithms(topic: Topic, found: Found, power: Power) -> Iterator[Block]:
    symbol, (left, right) = found.sweep.symbol, found.sweep.query.condition.terms
    base, bound = topic.numbers.exact(power.base), NumberStyle.of((right,)).exact(power.bound)
    quotient = Call("ln", (bound,)) / Call("ln", (base,))
    # These are not printed. With them the verifier ties the two inequalities to the condition.
    checks = (
        Claim(At(left, symbol.name, found.n), 1 - base**found.n if power.is_complement else base**found.n),
        Claim(right, 1 - bound if power.is_complement else bound),
        Relation((number(found.n - 1), quotient, number(found.n)), ("<", "<")),
    )
    needed = relation(base**symbol, power.sign, bound)
    yield Note(_say("take_logarithms", needed=needed, logarithm=Call("ln", (base,)), checks=checks))
    threshold = evaluate(quotient)
    places = max(len(str(found.n)) + 1, *(_digits_apart(threshold, Fraction(found.n - k)) for k in (0, 1)))
    sign = ">" if power.sign == "<" else "≥"
    yield Formula(Relation((symbol, quotient, Rounded(threshold, places)), (sign, "=")), stated=True)
    yield Note(_say("so_least"))


def _digits_apart(value: Value, bound: Value) -> int:
    """How many digits show on which side of the bound the value lies."""
    if not isinstance(bound, Fraction):
        return 2 * _FEWEST_DIGITS
    side = compare(value, bound)
    enough = (
        k
        for k in count(_FEWEST_DIGITS)
        if k == _MOST_DIGITS or compare(digits(value, k).value, bound) == side
    )
    return next(enough) if side else _FEWEST_DIGITS


def _worked_at(topic: Topic, found: Found, side: Expr, n: int) -> Iterator[Block]:
    """One side of the condition for one value, with enough digits to tell it from the other side."""
    sweep, point = found.sweep, found.sweep.point(n)
    value = sweep.value(side, n)
    (other,) = (each for each in sweep.query.condition.terms if each is not side)
    start, where = At(side, sweep.symbol.name, n), _say("for", symbol=sweep.symbol, value=n)
    before: list[Block] = []
    if line := _put_into_formula(found, side, n):
        chain = Chain(start).then(line, where)
    else:
        fixed, term = topic.at(point), with_numbers(side, point)
        derivation = derive(fixed, term)
        if fixed is topic and not has_symbols(topic.world.value(term)):
            *before, last = _without_pictures(derivation, term)
            if not isinstance(last, Chain) or last.start != term:
                before, last = (
                    [*before, last],
                    Chain(term).then(topic.numbers.exact(value), say("common.from_above")),
                )
            chain = _with_another_index(last, sweep.symbol)
        else:
            before, chain = _in_own_model(topic, derivation, Chain(start), where, value)
    yield from before
    yield _with_digits(topic, chain, value, _digits_apart(value, sweep.value(other, n)))


def _with_another_index(chain: Chain, symbol: Sym) -> Chain:
    """The symbol has its value by now, so where its letter is left, it is the index of a sum."""
    other: dict[Expr, Expr] = {symbol: Sym("i" if symbol.name == "j" else "j")}
    return replace(
        chain, steps=tuple(replace(step, expr=rewrite(step.expr, other.get)) for step in chain.steps)
    )


def _put_into_formula(found: Found, side: Expr, n: int) -> Expr | None:
    """The general formula with the number in it, if there is one and it reaches to that number."""
    general = found.general.get(side)
    chains = (
        [block for block in general.blocks if isinstance(block, Chain) and block.is_answer] if general else []
    )
    if not chains or (n < _FEWEST_WITH_DOTS and holds_a(chains[-1].last, Elided)):
        return None
    try:
        line = rewrite(with_numbers(chains[-1].last, found.sweep.point(n)), _whole_sum)
        return line if same(evaluate(line), found.sweep.value(side, n)) else None
    except REFUSALS:
        return None


def _whole_sum(node: Expr) -> Expr | None:
    """344 for 365 − 22 + 1."""
    sizes = (
        [term.operand if isinstance(term, Neg) else term for term in node.terms]
        if isinstance(node, Add)
        else []
    )
    are_whole = all(isinstance(size, Num) and size.value.denominator == 1 for size in sizes)
    return number(as_fraction(node)) if sizes and are_whole else None


def _in_own_model(
    topic: Topic, derivation: Derivation, chain: Chain, where: Phrase, value: Value
) -> tuple[list[Block], Chain]:
    """The arithmetic of a derivation whose probabilities are those of another model, if it can stand alone."""
    *notes, last = (block for block in derivation.blocks if not isinstance(block, Figure))
    steps = (
        [step for step in last.steps if not probabilities_in(step.expr)] if isinstance(last, Chain) else []
    )
    can_stand_alone = all(isinstance(note, Note) for note in notes) and steps and steps[0].reason
    if (
        not can_stand_alone
        or holds_a(steps[0].expr, Ask, Known, Size)
        or has_symbols(evaluate(steps[0].expr))
    ):
        return [], chain.then(topic.numbers.exact(value), _say("computed", where=where))
    plain: list[Block] = [
        note
        for note in notes
        if isinstance(note, Note) and not any(map(_is_about_the_model, pieces(note.words)))
    ]
    law = last.steps[0].reason if isinstance(last, Chain) else None
    if law and law != steps[0].reason:
        where = _say("because", where=where, reason=law)
    return plain, chain.then(steps[0].expr, _say("because", where=where, reason=steps[0].reason or ""))


def _is_about_the_model(piece: Words) -> bool:
    return isinstance(piece, Claim) or (isinstance(piece, Expr) and holds_a(piece, Prob, Relation))


def _with_digits(topic: Topic, chain: Chain, value: Value, places: int) -> Chain:
    if chain.last == topic.numbers.exact(value) and not is_simple(value) and chain.steps:
        *steps, last = chain.steps
        return replace(chain, steps=(*steps, replace(last, expr=Rounded(value, places))), with_decimal=False)
    if is_simple(value):
        chain = chain.then(topic.numbers.exact(value))
    is_decimal = isinstance(chain.last, Num)
    return replace(chain if is_decimal else chain.then(Rounded(value, places)), with_decimal=False)


def _conclusion(found: Found, has_previous: bool) -> Phrase:
    sweep, n = found.sweep, found.n
    earlier = any(map(sweep.exists, range(n - 1))) if n > 1 else False
    if not has_previous:
        return _say("others_fail" if earlier else "first_possible", symbol=sweep.symbol)
    either_side = _say("either_side", symbol=sweep.symbol, before=n - 1, value=n)
    if not earlier:
        return _say("nothing_before", either_side=either_side)
    if not found.is_monotone:
        return _say("each_tried", either_side=either_side)
    left, sign = sweep.query.condition.terms[0], sweep.query.condition.signs[0]
    term: Words = _say("the_probability") if isinstance(left, Prob) else left
    return _say("monotone", either_side=either_side, term=term, symbol=sweep.symbol, rises=int(sign in ">≥"))
