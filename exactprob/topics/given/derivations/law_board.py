"""Writes a plan as lines on a blackboard: first what the answer needs, then the answer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import FROM_ABOVE, Block, Chain
from exactprob.core.derivation.laws import probabilities_in, substituted
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob, variables_in
from exactprob.core.expr.nodes import Expr, Mul, Neg, Num, Relation, Sym, decimal
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import say
from exactprob.topics.given.search.cheapest import Plan, uses
from exactprob.topics.given.search.fact_index import FactIndex
from exactprob.topics.given.search.quantities import Quantity
from exactprob.topics.given.search.rule import Rule
from exactprob.topics.given.solving.world import FactsWorld


def for_calculation(written: Expr) -> Expr:
    """The author's number with percentages as decimals, since nobody multiplies percentages."""
    return rewrite(
        written, lambda n: decimal(n.value) if isinstance(n, Num) and "%" in (n.written or "") else None
    )


def stated_values(known: FactIndex) -> dict[Quantity, Expr]:
    return {quantity: for_calculation(fact.written) for quantity, fact in known.stated.items()}


def multiple(factor: Value, symbol: Sym, power: int, numbers: NumberStyle) -> Expr:
    """One term of a polynomial, such as 0.3, x or −2x²."""
    if isinstance(factor, Fraction) and factor < 0:
        return Neg(multiple(-factor, symbol, power, numbers))
    if power == 0:
        return numbers.shortest(factor)
    base = symbol if power == 1 else symbol**power
    return base if factor == 1 else Mul((numbers.shortest(factor), base), tight=True)


def shown_once(blocks: Sequence[Block]) -> list[Block]:
    """A document shows these blocks the first time that they come together, and none of them later."""
    keyed: Sequence[Any] = blocks
    return [replace(block, once=(tuple(blocks), index)) for index, block in enumerate(keyed)]


class LawBoard(Blackboard):
    """`shown` holds each probability whose value the reader has seen, whatever the order of its events."""

    world: FactsWorld

    def __init__(self, known: FactIndex, shown: Mapping[Quantity, Expr], numbers: NumberStyle) -> None:
        super().__init__(known.world, numbers)
        self.known, self.shown = known, dict(shown)
        self.applied: list[tuple[Quantity, Rule]] = []

    def follow(self, plan: Plan, goal: Quantity, start: Prob | None = None) -> Chain:
        """The goal's chain. Those that it needs are written first."""
        return self._chain(plan, uses(plan, goal), goal, start or goal.term, is_direct=True)

    def remember(self, goal: Quantity, chain: Chain) -> None:
        self.shown[goal] = self.keep(replace(chain, with_decimal=False))

    def finished(self, chain: Chain) -> Chain:
        """The chain, with the arithmetic of its last line carried through."""
        return self.numbers.closed_stepwise(chain)

    def _chain(
        self, plan: Plan, needed: Mapping[Quantity, int], goal: Quantity, start: Prob, is_direct: bool
    ) -> Chain:
        if goal in self.shown:
            fact = self.known.stated.get(goal)
            is_stated = fact is not None and for_calculation(fact.written) == self.shown[goal]
            reason = say("given.stated") if is_stated else FROM_ABOVE
            return self.finished(Chain(start).then(self.shown[goal], reason))
        chain, step = Chain(start), {start: goal}
        while step:
            chain = self._rewritten(chain, plan, step)
            terms = {term: self.known.read(term) for term in probabilities_in(chain.last)}
            step = self._next_step(plan, needed, terms)
        for quantity in terms.values():
            if self._lacks(plan, quantity):
                lemma = self._chain(plan, needed, quantity, quantity.term, is_direct=False)
                self.remember(quantity, replace(lemma, recalled=is_direct))
        values: dict[Expr, Expr] = {term: self._value(plan, quantity) for term, quantity in terms.items()}
        chain = self.finished(chain.then(rewrite(chain.last, values.get)))
        return replace(chain, once=(goal.term, chain.last))

    def _next_step(
        self, plan: Plan, needed: Mapping[Quantity, int], terms: Mapping[Prob, Quantity]
    ) -> dict[Prob, Quantity]:
        """The terms of a line that are rewritten in the next one, all for the same reason."""
        lacking = {term: q for term, q in terms.items() if self._lacks(plan, q)}
        inline = {term: q for term, q in lacking.items() if _goes_inline(plan[q][1], len(terms), needed[q])}
        reason = next((plan[q][1].reason for q in inline.values()), None)
        return {term: q for term, q in inline.items() if plan[q][1].reason == reason}

    def _rewritten(self, chain: Chain, plan: Plan, step: Mapping[Prob, Quantity]) -> Chain:
        rules = {term: plan[quantity][1] for term, quantity in step.items()}
        self.applied += [(quantity, plan[quantity][1]) for quantity in step.values()]
        line = substituted(chain.last, {term: rule.expr for term, rule in rules.items()})
        by_model = any(rule.by_model for rule in rules.values()) or _compares_variables(chain.last, line)
        return chain.then(line, say(next(iter(rules.values())).reason), by_model=by_model)

    def _lacks(self, plan: Plan, quantity: Quantity) -> bool:
        """Whether its value needs working. The complement of a known value is put in as 1 − value."""
        if quantity in self.shown:
            return False
        rule = plan[quantity][1]
        return not (rule.is_complement and rule.needs[0] in self.shown)

    def _value(self, plan: Plan, quantity: Quantity) -> Expr:
        return self.shown[quantity] if quantity in self.shown else 1 - self.shown[plan[quantity][1].needs[0]]


def _goes_inline(rule: Rule, terms_in_line: int, times_needed: int) -> bool:
    """A named event gets lines of its own, so that a later question can recall its value."""
    return rule.inline or (terms_in_line == 1 and times_needed == 1 and rule.reason != "given.named")


def _compares_variables(*lines: Expr) -> bool:
    """The check of laws cannot see inside an event such as X + Y = 3, so the facts' own table checks it."""
    relations = (node for line in lines for node in walk(line) if isinstance(node, Relation))
    return any(len(variables_in(node)) > 1 for node in relations)
