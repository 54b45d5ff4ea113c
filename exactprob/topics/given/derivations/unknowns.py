"""Solving for an unknown: write one fact in terms of it, and equate that with the fact's value."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Call, Div, Expr, Known, Neg, Relation, Sym, number, relation, total
from exactprob.core.expr.walking import node_count, rewrite, walk
from exactprob.core.phrase import Claim, Phrase, say
from exactprob.topics.given import algebra
from exactprob.topics.given.coefficients import RATIONALS
from exactprob.topics.given.derivations.law_board import LawBoard, multiple, shown_once
from exactprob.topics.given.search.cheapest import Plan, Search, uses
from exactprob.topics.given.search.fact_index import FactIndex
from exactprob.topics.given.search.quantities import Quantity, names_in
from exactprob.topics.given.terms import AtRoot, Letter

_MOST_TRIED = 12  # unknowns, and facts to solve from
_HIGHEST_DEGREE = 8
_EXPLORED_FIRST, _MOST_EXPLORED = 40, 160
_MOST_VISITS = 150_000  # of rewrites, in each round of trying unknowns against facts
_COST_OF_CONDITION, _BONUS_OF_TOTAL = 15, 4


@dataclass(frozen=True)
class UnknownsEquation:
    """`line` = `value`, with the `blocks` that lead to it. `polynomial` = 0 says the same.

    Without an `unknown`, the symbol is one of the facts' own. `twins` are the terms that it stands for.
    """

    unknown: Quantity | None
    symbol: Sym
    twins: tuple[Expr, ...]
    blocks: tuple[Block, ...]
    line: Expr
    value: Expr
    polynomial: list[Value]
    is_total: bool

    @property
    def subject(self) -> Expr:
        return self.unknown.term if self.unknown else self.symbol

    @property
    def letter(self) -> Letter:
        return Letter.of(self.symbol, self.subject)


class _Attempt(NamedTuple):
    """A plan that writes the `target` fact in terms of the unknown."""

    cost: int
    is_second_choice: bool
    unknown: Quantity | None
    target: Quantity
    plan: Plan


class _BoardInUnknown(LawBoard):
    symbol: Sym

    def finished(self, chain: Chain) -> Chain:
        """End a line in the unknown by collecting its powers."""
        value = evaluate(chain.last)
        if not has_symbols(value):
            return super().finished(chain)
        top, bottom = algebra.coefficients(value, evaluate(self.symbol))
        if len(bottom) > 1 or len(top) > 3 or node_count(chain.last) == 1 or any(map(has_symbols, top)):
            return chain
        return chain.then(_polynomial(top, self.symbol, self.numbers))


def candidates(known: FactIndex, goal: Quantity) -> list[Quantity]:
    """Probabilities worth calling x: single values, alone or under a condition that the facts use."""
    conditions = dict.fromkeys([(), *(fact.given for fact in known.stated if fact.given)])
    found = [goal] if len(goal.event) == 1 and len(goal.event[0].names) == 1 else []
    found += [q for sides in known.linked.values() for needs, _ in sides for q in needs]
    for given in conditions:
        for name, variable in known.scope.variables.items():
            values = known.values(name)
            found += [known.of((value,), given) for value in values[: 1 if variable.is_event else None]]
    return [q for q in dict.fromkeys(found) if q.hit not in (0, q.within) and known.is_determined(q)]


def equation_for(
    known: FactIndex,
    unknowns: Sequence[Quantity | None],
    symbol: Sym,
    shown: Mapping[Quantity, Expr],
    numbers: NumberStyle,
) -> UnknownsEquation | None:
    """The simplest equation for one of the unknowns. None stands for a symbol of the facts themselves."""
    targets = {**{q: shown[q] for q in known.stated}, **dict.fromkeys(known.totals, number(1))}
    for _, _, unknown, target, plan in _attempts(known, unknowns, list(targets), shown) if unknowns else ():
        twins = known.twins(unknown) if unknown else []
        others = {q: line for q, line in shown.items() if q is not target}
        board = _BoardInUnknown(known, {**others, **dict.fromkeys(twins, symbol)}, numbers)
        board.symbol = symbol
        chain, value, is_total = board.follow(plan, target), targets[target], target in known.totals
        top, _ = algebra.coefficients(evaluate(chain.last - value), evaluate(symbol))
        if len(top) == 2 or (2 < len(top) <= _HIGHEST_DEGREE + 1 and not any(map(has_symbols, top))):
            if is_total:
                chain = replace(chain, start=chain.steps[0].expr, steps=chain.steps[1:])
            blocks, terms = (*board.blocks, replace(chain, with_decimal=False)), tuple(q.term for q in twins)
            return UnknownsEquation(unknown, symbol, terms, blocks, chain.last, value, top, is_total)
    return None


def _attempts(
    known: FactIndex,
    unknowns: Sequence[Quantity | None],
    targets: list[Quantity],
    shown: Mapping[Quantity, Expr],
) -> Iterator[_Attempt]:
    """The cheapest first, and then those of an ever wider search."""
    search = Search(known, targets)
    search.grow(_EXPLORED_FIRST)
    # A fact about one variable alone is rarely the one that gives the unknown away.
    likely = sorted(targets, key=lambda q: len(names_in((*q.event, *q.given))) == 1)
    likely = list(dict.fromkeys([*likely[:_MOST_TRIED], *known.totals]))
    for _ in search.stages(_MOST_EXPLORED):
        yield from sorted(_round(search, unknowns, likely, shown), key=lambda attempt: attempt[:2])


def _round(
    search: Search,
    unknowns: Sequence[Quantity | None],
    targets: list[Quantity],
    shown: Mapping[Quantity, Expr],
) -> Iterator[_Attempt]:
    visits = 0
    for rank, unknown in enumerate(unknowns[:_MOST_TRIED]):
        named = search.known.twins(unknown) if unknown else []
        for target in targets:
            visits += len(search.edges)
            if visits > _MOST_VISITS:
                return
            plan = search.cheapest({*shown, *named} - {target})
            if target in plan and (not named or uses(plan, target).keys() & named):
                cost = plan[target][0] + (_COST_OF_CONDITION if target.given else 0)
                cost -= _BONUS_OF_TOTAL if target in search.known.totals else 0
                yield _Attempt(cost, rank > 0, unknown, target, plan)


def _polynomial(
    highest_first: Sequence[Value], symbol: Sym, numbers: NumberStyle, descending: bool = False
) -> Expr:
    """The polynomial as it is printed. Unless it is `descending`, its positive terms come first."""
    powers = reversed(range(len(highest_first)))
    terms = [multiple(f, symbol, n, numbers) for f, n in zip(highest_first, powers, strict=True) if f != 0]
    return total(terms if descending else sorted(terms, key=lambda term: isinstance(term, Neg)))


def solved(equation: UnknownsEquation, roots: Values, numbers: NumberStyle) -> list[Block]:
    """The blocks from "let x" to the `roots` that fit the facts. With one root, the last is its chain."""
    definition = Relation((equation.letter, *equation.twins), ("=",) * len(equation.twins))
    opening = [Note(say("given.let", definition=definition))] if equation.twins else []
    demand = say("given.adds_to_one") if equation.is_total else say("given.must_equal", value=equation.value)
    blocks: list[Block] = [*opening, *equation.blocks]
    if len(equation.polynomial) == 2:
        blocks += _linear_root(equation, demand, numbers)
    else:
        blocks.append(Note(_roots_in_words(equation, demand, roots, numbers)))
        if len(roots) == 1:
            blocks.append(numbers.closed_stepwise(Chain(equation.subject).then(numbers.shortest(roots[0]))))
    # The marker reads a student's x by the value that it has here.
    named: dict[Expr, Expr] = {
        equation.symbol: Known(equation.letter, roots[0]) if len(roots) == 1 else equation.letter
    }

    def with_letter(chain: Chain) -> Chain:
        steps = tuple(replace(step, expr=rewrite(step.expr, named.get)) for step in chain.steps)
        return replace(
            chain, start=rewrite(chain.start, named.get), steps=steps, recalled=chain is blocks[-1]
        )

    return shown_once([with_letter(block) if isinstance(block, Chain) else block for block in blocks])


def _roots_in_words(
    equation: UnknownsEquation, demand: Phrase, roots: Values, numbers: NumberStyle
) -> Phrase:
    subject = equation.subject
    fitting = tuple(
        Claim(AtRoot(subject, subject, roots, index), relation(equation.symbol, "=", numbers.shortest(root)))
        for index, root in enumerate(roots)
    )
    if len(equation.polynomial) > 3:  # multiplying 1 − (1 − x)³ out would only hide the way to its root
        return say("given.higher_roots", demand=demand, fitting=fitting)
    factors = _normal_form(equation.polynomial, numbers)
    line = relation(_polynomial(factors, equation.letter, numbers, descending=True), "=", number(0))
    every = algebra.rational_roots(factors)
    if every is None:
        return say("given.fitting_roots", demand=demand, equation=line, fitting=fitting)
    if len(every) == len(roots):
        return say("given.all_roots", demand=demand, equation=line, fitting=fitting)
    both_roots = tuple(map(Claim, _quadratic_formula(*map(number, factors)), map(numbers.shortest, every)))
    return say("given.some_roots", demand=demand, equation=line, every=both_roots, fitting=fitting)


def _normal_form(quadratic: Sequence[Value], numbers: NumberStyle) -> list[Fraction]:
    """Its coefficients as small whole numbers, the first positive. Decimals stay where it starts with x²."""
    factors = list(map(RATIONALS.lift, quadratic))
    scale = Fraction(math.lcm(*(f.denominator for f in factors)), math.gcd(*(f.numerator for f in factors)))
    if numbers.decimals and abs(factors[0]) == 1:
        scale = Fraction(1)
    return [factor * (scale if factors[0] > 0 else -scale) for factor in factors]


def _quadratic_formula(a: Expr, b: Expr, c: Expr) -> tuple[Expr, Expr]:
    root = Call("sqrt", (b**2 - 4 * a * c,))
    return (-b - root) / (2 * a), (-b + root) / (2 * a)


def _linear_root(equation: UnknownsEquation, demand: Phrase, numbers: NumberStyle) -> list[Block]:
    """x = (value − offset) / slope, with both halves positive where they can be."""
    top, bottom = algebra.coefficients(evaluate(equation.line), evaluate(equation.symbol))
    if len(bottom) > 1 or len(top) != 2 or equation.symbol in walk(equation.value):
        slope, rest = _multiplied_out(equation)
        difference = numbers.shortest(rest)
        line = relation(multiple(slope, equation.letter, 1, numbers), "=", difference)
        note = say("given.multiplied_out", demand=demand, equation=line)
    else:
        note = say("given.linear", demand=demand)
        slope, difference = _offset_moved(top[0], top[1], equation.value, numbers)
    divisor = numbers.shortest(slope)
    if has_symbols(slope):
        note = say("given.provided", start=note, condition=relation(divisor, "≠", number(0)))
    chain = Chain(equation.subject).then(difference if slope == 1 else difference / divisor)
    return [Note(note), numbers.closed_stepwise(chain)]


def _multiplied_out(equation: UnknownsEquation) -> tuple[Value, Value]:
    """The a and b of ax = b, as a student reaches them."""
    (slope, offset), line = equation.polynomial, equation.line
    if isinstance(line, Div):
        cleared = evaluate(line.top - equation.value * line.bottom)
        top, bottom = algebra.coefficients(cleared, evaluate(equation.symbol))
        if (len(top), len(bottom)) == (2, 1):
            slope, offset = top
    return (-slope, offset) if isinstance(slope, Fraction) and slope < 0 else (slope, -offset)


def _offset_moved(slope: Value, offset: Value, value: Expr, numbers: NumberStyle) -> tuple[Value, Expr]:
    """The a and b of ax = b, from slope × x + offset = value."""
    if isinstance(slope, Fraction) and slope < 0:
        return -slope, numbers.shortest(offset) - value
    if isinstance(offset, Fraction) and offset <= 0:
        return slope, value + numbers.shortest(-offset) if offset else value
    return slope, value - numbers.shortest(offset)
