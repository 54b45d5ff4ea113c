"""The working of one question: a chain of laws if there is one, else an unknown, else the joint table."""

from __future__ import annotations

from dataclasses import replace

from exactprob.core.derivation.blocks import Chain, Formula, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, Mul, Sym, relation, rewrite
from exactprob.core.phrase import say
from exactprob.topics.given import joint
from exactprob.topics.given.premises import Premises
from exactprob.topics.given.quantities import Quantity
from exactprob.topics.given.search import find, reachable
from exactprob.topics.given.world import FactsWorld
from exactprob.topics.given.writing import Blackboard, Numerals, finished, for_calculation
from exactprob.topics.shared.facts import Facts

_MOST_UNKNOWNS = 3


class Working(Blackboard):
    """`blocks` grows as probabilities are asked for, and each is worked out once."""

    def __init__(self, facts: Facts, world: FactsWorld) -> None:
        known = Premises(facts, world)
        shown = {quantity: for_calculation(fact.written) for quantity, fact in known.stated.items()}
        super().__init__(known, shown, Numerals.of(facts))
        self.world = world
        self._unknowns = joint.fresh_symbols(known, "xyzw")[:_MOST_UNKNOWNS]
        for name, value in world.symbols.items():
            self._solve_symbol(Sym(name), value)

    def quantity(self, term: Prob) -> Quantity:
        return self.known.read(term)

    def value_of(self, term: Prob) -> Expr:
        """A determined probability, as it is put into a calculation. Its working goes to `blocks`."""
        goal = self.quantity(term)
        if goal not in self.shown:
            self.keep(goal, replace(self.chain(term), recalled=True))
        return self.shown[goal]

    def chain(self, term: Prob) -> Chain:
        """The last chain in the working of a determined probability. What comes before goes to `blocks`."""
        goal, before = self.quantity(term), (list(self.blocks), dict(self.shown))
        while (plan := find(self.known, goal, self.shown)) is None:
            if len(self.world.families) > 1:
                return self._in_each_case(goal, term)
            solved = self._solve_unknown(goal)
            if solved is None:
                self.blocks, self.shown = before
                *table, chain = joint.read_off(self.known, self.numerals, goal, Chain(term))
                self.blocks += table
                assert isinstance(chain, Chain)
                return chain
            if solved[0] is goal:
                return solved[1]
            self.keep(*solved)
            self.shown.update(dict.fromkeys(self.known.twins(solved[0]), solved[1].last))
        return self.work_out(plan, goal, term)

    def each_case(self, goal: Quantity) -> list[Value]:
        """Where an equation has several roots: the goal's value for each, with the working."""
        from exactprob.topics.given import unknowns

        families = self.world.families
        worlds = [FactsWorld(self.known.space, [family]) for family in families]
        values = [world.chance(*goal.meaning) for world in worlds]
        first = Premises(self.known.facts, worlds[0])
        shown = {quantity: for_calculation(fact.written) for quantity, fact in first.stated.items()}
        if families[0].symbols:
            (name,) = families[0].symbols
            solving = unknowns.equation_for(first, [None], Sym(name), shown, self.numerals)
            roots = [family.symbols[name] for family in families]
        else:
            open_ones = [
                q
                for q in unknowns.candidates(first, first.read(goal.term))
                if len({world.chance(*q.meaning) for world in worlds} - {None}) == len(worlds)
            ]
            solving = unknowns.equation_for(first, open_ones, self._unknowns[0], shown, self.numerals)
            roots = (
                [w.chance(*solving.unknown.meaning) for w in worlds] if solving and solving.unknown else []
            )
        if solving is None or None in values:
            self.blocks.append(Note(say("given.several_tables", count=len(families))))
            return values
        self.blocks += unknowns.solved(solving, roots, self.numerals, worlds[0])
        if solving.unknown is None or solving.unknown.meaning != goal.meaning:
            for root, value in zip(roots, values, strict=True):
                case = say("given.for_root", root=relation(solving.symbol, "=", self.numerals(root)))
                self.blocks.append(Formula(relation(goal.term, "=", self.numerals(value)), case, stated=True))
        return values

    def _in_each_case(self, goal: Quantity, term: Prob) -> Chain:
        self.each_case(goal)
        value = self.numerals(self.known.world.chance(*goal.meaning))
        return finished(Chain(term).then(value, say("given.either_way")), self.numerals)

    def _solve_unknown(self, goal: Quantity) -> tuple[Quantity, Chain] | None:
        from exactprob.topics.given import unknowns

        known = self.known
        if not self._unknowns:
            return None
        choices = unknowns.candidates(known, goal)
        reached = reachable(known, choices, self.shown)
        choices = [quantity for quantity in choices if quantity not in reached]
        solving = choices and unknowns.equation_for(
            known, choices, self._unknowns[0], self.shown, self.numerals
        )
        if not solving or solving.unknown is None:
            return None
        root = known.world.chance(*solving.unknown.meaning)
        *blocks, chain = unknowns.solved(solving, [root], self.numerals)
        assert isinstance(chain, Chain)
        self.blocks += blocks
        del self._unknowns[0]
        return solving.unknown, chain

    def _solve_symbol(self, symbol: Sym, value: Value) -> None:
        """The facts hold for just one value of their symbol: find it first, then use numbers."""
        from exactprob.topics.given import unknowns

        numeral = self.numerals(value)
        solving = unknowns.equation_for(self.known, [None], symbol, self.shown, self.numerals)
        if solving:
            self.blocks += unknowns.solved(solving, [value], self.numerals)
        else:
            self.blocks.append(Note(say("given.only_value", value=relation(symbol, "=", numeral)), once=True))
        for quantity, line in self.shown.items():
            self.shown[quantity] = _with_number(line, symbol, numeral)


def _with_number(line: Expr, symbol: Sym, numeral: Expr) -> Expr:
    """2k becomes 2 × 1/6."""

    def replacement(node: Expr) -> Expr | None:
        if isinstance(node, Mul):
            return Mul(tuple(rewrite(factor, replacement) for factor in node.factors))
        return numeral if node == symbol else None

    return rewrite(line, replacement)
