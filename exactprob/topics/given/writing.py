"""A plan as lines on a blackboard: first what the answer needs, then the answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from exactprob.core.derivation.blocks import Block, Chain
from exactprob.core.derivation.laws import probabilities_in, substituted
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Sym,
    decimal,
    number,
    rewrite,
    total,
    walk,
)
from exactprob.core.phrase import say
from exactprob.topics.given.premises import Premises
from exactprob.topics.given.quantities import Quantity
from exactprob.topics.given.rule import Rule
from exactprob.topics.given.search import Plan, uses
from exactprob.topics.shared.facts import Facts


@dataclass(frozen=True)
class Numerals:
    """Results are decimals where the author wrote decimals and they come out short, else fractions."""

    decimals: bool

    @staticmethod
    def of(facts: Facts) -> Numerals:
        nodes = [node for fact in facts.chances for node in walk(fact.written)]
        nodes += [node for link in facts.links for node in walk(link.shown, stop=(Prob,))]
        decimals = sum(isinstance(node, Num) and node.value.denominator > 1 for node in nodes)
        return Numerals(decimals > 0 and 2 * decimals >= sum(isinstance(node, Div) for node in nodes))

    def __call__(self, value: Value) -> Expr:
        if isinstance(value, Fraction) and value < 0:
            return Neg(self(-value))
        if isinstance(value, Fraction):
            return decimal(value) if self.decimals else number(value)
        from exactprob.topics.given import algebra

        return min((rewrite(form, self._signed) for form in algebra.forms(value)), key=size)

    def _signed(self, node: Expr) -> Expr | None:
        return self(node.value) if isinstance(node, Num) else None


def for_calculation(written: Expr) -> Expr:
    """Nobody multiplies percentages."""
    return rewrite(
        written, lambda n: decimal(n.value) if isinstance(n, Num) and "%" in (n.written or "") else None
    )


def is_symbolic(expr: Expr) -> bool:
    return any(isinstance(node, Sym) for node in walk(expr))


def size(expr: Expr) -> int:
    return sum(1 for _ in walk(expr))


def finished(chain: Chain, numerals: Numerals) -> Chain:
    """Carry the arithmetic of the last line through to its result."""
    line, value = chain.last, evaluate(chain.last)
    if not isinstance(value, Fraction):
        tidy = numerals(value)
        is_nested = isinstance(line, Div) and isinstance(line.bottom, Div)
        is_plainer = is_nested or size(tidy) < size(line) - 2 or size(tidy) < min(size(line), 8)
        return replace(chain.then(tidy) if is_plainer else chain, with_decimal=True)
    if not is_symbolic(line) and (halfway := _halfway(line, numerals)) is not None:
        chain = chain.then(halfway)
    return replace(chain if isinstance(line, Num) else chain.then(numerals(value)), with_decimal=True)


def _halfway(line: Expr, numerals: Numerals) -> Expr | None:
    """The terms of a sum, or the two halves of a quotient, worked out."""

    def worked(part: Expr) -> Expr:
        if isinstance(part, Neg):
            return Neg(worked(part.operand))
        return numerals(evaluate(part)) if isinstance(part, Add | Mul | Pow) else part

    if isinstance(line, Add) and any(isinstance(node, Mul) for node in walk(line)):
        return total(map(worked, line.terms))
    if isinstance(line, Div) and isinstance(line.top, Add | Mul) and evaluate(line.bottom) != 1:
        return worked(line.top) / worked(line.bottom)
    if isinstance(line, Mul) and sum(isinstance(factor, Add) for factor in line.factors) > 0:
        return Mul(tuple(map(worked, line.factors)))
    return None


def shown_once(blocks: Sequence[Block]) -> list[Block]:
    """A document shows these blocks the first time that they come together, and none of them later."""
    keyed: Sequence[Any] = blocks
    return [replace(block, once=(tuple(blocks), index)) for index, block in enumerate(keyed)]


class Blackboard:
    """`shown` holds each probability whose value the reader has seen."""

    def __init__(self, known: Premises, shown: Mapping[Quantity, Expr], numerals: Numerals) -> None:
        self.known, self.numerals = known, numerals
        self.shown = dict(shown)
        self.blocks: list[Block] = []
        self.applied: list[tuple[Quantity, Rule]] = []
        self.finish: Callable[[Chain], Chain] = lambda chain: finished(chain, numerals)

    def work_out(self, plan: Plan, goal: Quantity, start: Prob | None = None) -> Chain:
        """The goal's chain. Those that it needs are added to `blocks`."""
        return self._chain(plan, uses(plan, goal), goal, start or goal.term, is_direct=True)

    def keep(self, goal: Quantity, chain: Chain) -> None:
        self.blocks.append(replace(chain, with_decimal=False))
        self.shown[goal] = chain.last

    def _chain(
        self, plan: Plan, needed: Mapping[Quantity, int], goal: Quantity, start: Prob, is_direct: bool
    ) -> Chain:
        chain = Chain(start)
        if goal in self.shown:
            fact = self.known.stated.get(goal)
            is_stated = fact is not None and for_calculation(fact.written) == self.shown[goal]
            reason = "given.stated" if is_stated else "common.from_above"
            return self.finish(chain.then(self.shown[goal], say(reason)))
        step = {start: goal}
        while step:
            chain = self._rewritten(chain, plan, step)
            terms = {term: self.known.read(term) for term in probabilities_in(chain.last)}
            open_terms = {
                t: q for t, q in terms.items() if q not in self.shown and not self._is_plain(plan, q)
            }
            step = {t: q for t, q in open_terms.items() if _goes_inline(plan[q][1], len(terms), needed[q])}
            first = next((plan[q][1].reason for q in step.values()), None)
            step = {term: q for term, q in step.items() if plan[q][1].reason == first}
        for quantity in open_terms.values():
            if quantity not in self.shown and not self._is_plain(plan, quantity):
                lemma = self._chain(plan, needed, quantity, quantity.term, is_direct=False)
                self.keep(quantity, replace(lemma, recalled=is_direct))
        numbers: dict[Expr, Expr] = {term: self._value(plan, quantity) for term, quantity in terms.items()}
        chain = self.finish(chain.then(rewrite(chain.last, numbers.get)))
        return replace(chain, once=(goal.term, chain.last))

    def _rewritten(self, chain: Chain, plan: Plan, step: Mapping[Prob, Quantity]) -> Chain:
        rules = {term: plan[quantity][1] for term, quantity in step.items()}
        self.applied += [(quantity, plan[quantity][1]) for quantity in step.values()]
        line = substituted(chain.last, {term: rule.expr for term, rule in rules.items()})
        by_model = any(rule.by_model for rule in rules.values()) or _compares_variables(chain.last, line)
        return chain.then(line, say(next(iter(rules.values())).reason), by_model=by_model)

    def _is_plain(self, plan: Plan, quantity: Quantity) -> bool:
        """The complement of a known value is put in as 1 − value, without a line."""
        rule = plan[quantity][1]
        return rule.is_complement and rule.needs[0] in self.shown

    def _value(self, plan: Plan, quantity: Quantity) -> Expr:
        return self.shown[quantity] if quantity in self.shown else 1 - self.shown[plan[quantity][1].needs[0]]


def _goes_inline(rule: Rule, terms_in_line: int, times_needed: int) -> bool:
    """A named event gets lines of its own, so that a later question can recall its value."""
    return rule.inline or (terms_in_line == 1 and times_needed == 1 and rule.reason != "given.named")


def _compares_variables(*lines: Expr) -> bool:
    """The check of laws cannot see inside an event such as X + Y = 3, so the facts' own table checks it."""
    relations = (node for line in lines for node in walk(line) if isinstance(node, Relation))
    return any(len(variables_in(node)) > 1 for node in relations)
