"""What the counting arguments share: the case at hand, pieces of formulas, and ways to join arguments."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation import laws
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import exact_sum
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import Aggregate, Prob, unnamed
from exactprob.core.expr.nodes import (
    Add,
    Big,
    Call,
    Expr,
    Neg,
    SetOf,
    Sym,
    Vector,
    number,
    product,
    ratio,
    relation,
    shortened,
)
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.draws.arguments.term_values import with_values
from exactprob.topics.draws.engine.compiled import aggregates_in, compiled
from exactprob.topics.draws.urn import Reading, Urn
from exactprob.topics.draws.world import DrawWorld

TERMS_WRITTEN_OUT = 4
LONGEST_COUNT = 10**13  # a longer count tells a reader nothing


@dataclass(frozen=True)
class Case:
    """A probability whose event speaks of aggregates alone."""

    world: DrawWorld
    term: Prob
    method: str | None = None

    @property
    def urn(self) -> Urn:
        return self.world.urn

    @property
    def times(self) -> int:
        return self.world.times

    @property
    def things(self) -> Words:
        return self.world.game.things

    def require_counting(self) -> None:
        """For an argument that only counts, and so cannot honour the method "laws"."""
        if self.method == "laws":
            raise no_laws(self.urn)

    @cached_property
    def aggregates(self) -> tuple[Aggregate, ...]:
        return aggregates_in(self.term.event)

    @cached_property
    def test(self) -> Callable[[Sequence[Reading]], Reading]:
        """Whether the event occurs when the aggregates have these values."""
        return compiled(
            self.term.event, {aggregate: index for index, aggregate in enumerate(self.aggregates)}
        )

    def only(self, *names: str) -> Aggregate | None:
        """The event's one aggregate, if it is of such a kind."""
        return self.aggregates[0] if len(self.aggregates) == 1 and self.aggregates[0].name in names else None

    @cached_property
    def whole(self) -> int:
        """How many sequences there are, or how many hands when nothing goes back."""
        total = self.urn.total
        return int(total**self.times) if self.world.replace else math.comb(total, self.times)

    @property
    def over_all(self) -> Phrase:
        return say("draws.from_table", unit=say(f"draws.{outcomes_word(self.world)}"))

    def within(self, weight: int) -> Expr:
        """The chance that every draw comes from a part of the urn."""
        n, total = self.times, self.urn.total
        if not self.world.replace:
            return (
                taken_in_turn([(weight, n)], total)
                if self.method == "laws"
                else choose(weight, n) / choose(total, n)
            )
        if self.method == "counting":
            return power(number(weight), n) / power(number(total), n)
        return power(self.urn.share(weight), n)


@dataclass(frozen=True)
class Argument:
    """A chain that stops short of its value, and the blocks that lead up to it."""

    chain: Chain
    before: tuple[Block, ...] = ()

    def answered(self, board: Blackboard) -> Derivation:
        board.write(*self.before)
        return board.answered(self.chain)


@dataclass(frozen=True)
class Term:
    """One value of an aggregate: its event, the formula for its chance, and why."""

    event: Expr
    formula: Expr
    reason: Phrase
    before: tuple[Block, ...] = ()


def no_laws(urn: Urn) -> InputError:
    """The message for the method "laws" on a query that is answered by counting."""
    remedy = 'but "counting" does. Write that, or leave' if urn.is_counted else "and no other does. Leave"
    return InputError(f'the method "laws" does not fit this query, {remedy} it out.')


def taken_in_turn(kinds: Sequence[tuple[int, int]], total: int) -> Expr:
    """The chain rule for one order of draws that are not put back. Each kind is (items, how many are drawn)."""
    tops = (items - gone for items, drawn in kinds for gone in range(drawn))
    return product(shortened(ratio(max(top, 0), total - gone) for gone, top in enumerate(tops)))


def outcomes_word(world: DrawWorld) -> str:
    if world.replace:
        return "sequences"
    return "hands" if world.urn.kind == "cards" else "samples"


def how_often(times: int) -> Phrase:
    return say({1: "draws.once", 2: "draws.twice"}.get(times, "draws.often"), times=times)


def choose(n: int | Expr, k: int | Expr) -> Expr:
    """C(n, k)."""
    return Call("binomial", tuple(number(each) if isinstance(each, int) else each for each in (n, k)))


def power(base: Expr, exponent: int | Expr) -> Expr:
    return base if exponent == 1 else base**exponent


def arrangements(parts: Sequence[int]) -> list[Expr]:
    """The factor for the orders of groups of these sizes; none if there is just one order."""
    sizes = [size for size in parts if size]
    whole = sum(sizes)
    if len(sizes) < 2:
        return []
    if len(sizes) == 2:
        return [choose(whole, sizes[0])]
    below = [
        power(factorial(size), sizes.count(size)) for size in sorted(set(sizes), reverse=True) if size > 1
    ]
    if len(sizes) <= TERMS_WRITTEN_OUT:
        below = [factorial(size) for size in sizes if size > 1]
    return [factorial(whole) / math.prod(below[1:], start=below[0]) if below else factorial(whole)]


def factorial(n: int | Expr) -> Expr:
    return Call("factorial", (number(n) if isinstance(n, int) else n,))


def signed(terms: Sequence[Expr], from_one: bool) -> Expr:
    """Their sum, or 1 minus each."""
    if from_one:
        return Add((number(1), *map(Neg, terms)))
    return terms[0] if len(terms) == 1 else Add(tuple(terms))


def alternating(terms: Sequence[Expr]) -> Expr:
    return signed([Neg(term) if index % 2 else term for index, term in enumerate(terms)], False)


def in_turn(choices: Sequence[Phrase]) -> Phrase:
    """The choices as one phrase: a, then b, then c."""
    first, *rest = choices
    return say("draws.and_then", first=first, rest=in_turn(rest)) if rest else first


def equals(aggregate: Aggregate, value: int | tuple[int, ...]) -> Expr:
    shown = Vector(tuple(map(number, value))) if isinstance(value, tuple) else number(value)
    return relation(aggregate, "=", shown)


def summation(
    index: Sym, values: Sequence[int], body: Callable[[Expr], Expr], value: Fraction | int | None = None
) -> Expr:
    """Σ body(index). A long sum may bring its `value`, found faster than term by term."""
    if value is None:
        value = exact_sum(as_fraction(body(number(each))) for each in values)
    if values[-1] - values[0] == len(values) - 1:
        return Big(
            "sum", relation(index, "=", number(values[0])), body(index), number(value), number(values[-1])
        )
    members = SetOf(shortened(map(number, values), 4, 2))
    return Big("sum", relation(index, "∈", members), body(index), number(value))


def trivial(case: Case, is_certain: bool, reason: Phrase | None = None) -> Argument:
    reason = reason or say("draws.always" if is_certain else "draws.never")
    return Argument(Chain(case.term).then(number(int(is_certain)), reason))


def by_terms(case: Case, terms: Sequence[Term], from_one: bool) -> Argument:
    """The event as a few cases, or as the complement of a few."""
    parts = [Prob(term.event, case.term.given) for term in terms]
    why = "laws.disjoint" if len(terms) > 1 else "draws.same_event"
    chain = Chain(case.term)
    if from_one or len(terms) > 1 or terms[0].event not in (case.term.event, unnamed(case.term.event)):
        chain = chain.then(
            signed(parts, from_one), say("laws.complement" if from_one else why), by_model=True
        )

    if len({(term.reason, term.before) for term in terms}) > 1:
        each = [
            Argument(with_formula(case, Chain(part), [term.formula], False, term.reason), term.before)
            for part, term in zip(parts, terms, strict=True)
        ]
        return from_above(case.world, chain, each)
    formulas = [term.formula for term in terms]
    return Argument(with_formula(case, chain, formulas, from_one, terms[0].reason), terms[0].before)


def with_formula(case: Case, chain: Chain, formulas: Sequence[Expr], from_one: bool, reason: Phrase) -> Chain:
    """The formulas, then the value of each."""
    return with_values(case.world, chain.then(signed(formulas, from_one), reason))


def from_above(world: DrawWorld, chain: Chain, parts: Sequence[Argument]) -> Argument:
    """Work each part out first, then put the values into the chain's last line."""
    board = Blackboard(world, world.urn.numbers)
    for part in parts:
        board.write(*part.before)
        board.work_out(part.chain)
    return Argument(board.put_in(chain), tuple(board.blocks))


def continued(chain: Chain, part: Argument) -> Argument:
    """Go on with the part's steps, in the place where the chain's last line names it."""
    line, start = chain.last, part.chain.start
    assert isinstance(start, Prob)
    steps = tuple(replace(step, expr=laws.substituted(line, {start: step.expr})) for step in part.chain.steps)
    return replace(part, chain=replace(chain, steps=(*chain.steps, *steps)))
