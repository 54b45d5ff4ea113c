"""Explains a value: by a chain of laws if there is one, else by an unknown, else by the joint table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, Mul, Sym, relation
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import Phrase, say
from exactprob.topics.given.derivations import joint_table
from exactprob.topics.given.derivations.law_board import LawBoard, stated_values
from exactprob.topics.given.search.cheapest import find, reachable
from exactprob.topics.given.search.fact_index import FactIndex
from exactprob.topics.given.search.quantities import Quantity
from exactprob.topics.given.solving.world import FactsWorld
from exactprob.topics.given.terms import AtRoot
from exactprob.topics.shared.facts import Facts

if TYPE_CHECKING:  # `unknowns` loads sympy
    from exactprob.topics.given.derivations.unknowns import UnknownsEquation

_MOST_UNKNOWNS = 3


class Explanation(LawBoard):
    """The board of one question. It grows as probabilities are asked for, and each is worked out once."""

    def __init__(
        self, facts: Facts, world: FactsWorld, numbers: NumberStyle, opening: Sequence[Block]
    ) -> None:
        known = FactIndex(facts, world)
        usable = {q: value for q, value in stated_values(known).items() if not world.is_undecided_in(value)}
        super().__init__(known, usable, numbers)
        self.write(*opening)
        self._letters = joint_table.fresh_symbols(known, "xyzw")[:_MOST_UNKNOWNS]
        for name, value in world.symbols.items():
            self._solve_symbol(Sym(name), value)

    def quantity(self, term: Prob) -> Quantity:
        return self.known.read(term)

    def ending_in(self, chain: Chain, *after: Block) -> Derivation:
        """Everything so far, then a finished chain, boxed."""
        return Derivation((*self.blocks, chain.boxed(), *after), self.world)

    def concluding(self, sentence: Phrase, answer: bool | Undefined) -> Derivation:
        """Everything so far, then the sentence that gives the answer."""
        return Derivation((*self.blocks, Note(sentence)), self.world, answer)

    def value_of(self, term: Prob) -> Expr:
        """A determined probability, as it is put into a calculation. Its working is written down."""
        goal = self.quantity(term)
        if goal not in self.shown:
            self.remember(goal, replace(self.chain(term), recalled=True))
        return self.shown[goal]

    def chain(self, term: Prob) -> Chain:
        """The last chain in the working of a determined probability. What comes before is written down."""
        goal, before = self.quantity(term), (list(self.blocks), dict(self.shown))
        while (plan := find(self.known, goal, self.shown)) is None:
            if len(self.world.families) > 1:
                self.write_cases(goal)
                value = self.numbers.shortest(self.world.known_chance(*goal.meaning))
                return self.finished(Chain(term).then(value, say("given.either_way")))
            solved = self._solve_unknown(goal)
            if solved is None:
                self.blocks, self.shown = before
                return joint_table.read_off(self, goal, term)
            unknown, chain = solved
            if unknown is goal:
                return chain
            self.remember(unknown, chain)
            self.shown.update(dict.fromkeys(self.known.twins(unknown), chain.last))
        return self.follow(plan, goal, term)

    def in_each_case(self, goal: Quantity) -> list[Value] | None:
        """The goal's value in each family, if it has one in each."""
        values = (FactsWorld([family]).chance(*goal.meaning) for family in self.world.families)
        found = [value for value in values if value is not None]
        return found if len(found) == len(self.world.families) else None

    def write_cases(self, goal: Quantity | None) -> None:
        """Where an equation has several roots: find them, and give the goal's value for each."""
        from exactprob.topics.given.derivations import unknowns

        values = self.in_each_case(goal) if goal else []
        equation, roots = self._equation_of_cases(goal)
        if equation is None or values is None:
            self.write(Note(say("given.several_tables", count=len(self.world.families))))
            return
        self.write(*unknowns.solved(equation, roots, self.numbers))
        if goal is None or (equation.unknown and equation.unknown.meaning == goal.meaning):
            return
        for index, (root, value) in enumerate(zip(roots, values, strict=True)):
            case = say("given.for_root", root=relation(equation.symbol, "=", self.numbers.shortest(root)))
            line = relation(goal.term, "=", self.numbers.shortest(value))
            self.write(
                Formula(line, case, stated=True, term=AtRoot(goal.term, equation.subject, roots, index))
            )

    def _equation_of_cases(self, goal: Quantity | None) -> tuple[UnknownsEquation | None, tuple[Value, ...]]:
        """An equation whose unknown has another value in each family, and those values."""
        from exactprob.topics.given.derivations import unknowns

        families = self.world.families
        first = FactIndex(self.known.facts, FactsWorld(families[:1]))
        choices: dict[Quantity | None, tuple[Value, ...]]
        if families[0].symbols:
            (name,) = families[0].symbols
            symbol, choices = Sym(name), {None: tuple(family.symbols[name] for family in families)}
        elif goal is None:
            return None, ()
        else:
            candidates = unknowns.candidates(first, first.read(goal.term))
            symbol, choices = self._letters[0], {q: tuple(self.in_each_case(q) or ()) for q in candidates}
        telling = [unknown for unknown, roots in choices.items() if len(set(roots)) == len(families)]
        equation = unknowns.equation_for(first, telling, symbol, stated_values(first), self.numbers)
        return equation, choices[equation.unknown] if equation else ()

    def _solve_unknown(self, goal: Quantity) -> tuple[Quantity, Chain] | None:
        """Find one more probability from an equation. Its last chain is not written down yet."""
        from exactprob.topics.given.derivations import unknowns

        if not self._letters:
            return None
        candidates = unknowns.candidates(self.known, goal)
        reached = reachable(self.known, candidates, self.shown)
        choices = [quantity for quantity in candidates if quantity not in reached]
        equation = unknowns.equation_for(self.known, choices, self._letters[0], self.shown, self.numbers)
        if equation is None or equation.unknown is None:
            return None
        root = self.world.known_chance(*equation.unknown.meaning)
        *blocks, chain = unknowns.solved(equation, (root,), self.numbers)
        assert isinstance(chain, Chain)
        self.write(*blocks)
        del self._letters[0]
        return equation.unknown, chain

    def _solve_symbol(self, symbol: Sym, value: Value) -> None:
        """The facts hold for just one value of their symbol: find it first, then use numbers."""
        from exactprob.topics.given.derivations import unknowns

        numeral = self.numbers.shortest(value)
        if equation := unknowns.equation_for(self.known, [None], symbol, self.shown, self.numbers):
            self.write(*unknowns.solved(equation, (value,), self.numbers))
        else:
            self.write(Note(say("given.only_value", value=relation(symbol, "=", numeral)), once=True))
        for quantity, line in self.shown.items():
            self.shown[quantity] = _with_number(line, symbol, numeral)


def _with_number(line: Expr, symbol: Sym, numeral: Expr) -> Expr:
    """The line with the number in place of the symbol: 2k becomes 2 × 1/6."""

    def replacement(node: Expr) -> Expr | None:
        if isinstance(node, Mul):
            return Mul(tuple(rewrite(factor, replacement) for factor in node.factors))
        return numeral if node == symbol else None

    return rewrite(line, replacement)
