"""The pieces of a formula on draws in symbols: weights, shares, and the chance of one order or one count."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress

from exactprob.core.exact.values import as_expr
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import CERTAIN, negated
from exactprob.core.expr.nodes import Add, Expr, Num, Sym, number, product, shortened, total
from exactprob.topics.draws.arguments.argument import arrangements, choose, power
from exactprob.topics.draws.engine.plan import at_draw
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.turns import taken_before
from exactprob.topics.draws.world import DrawWorld

_DRAWN_IN_TURN = 3


@dataclass(frozen=True)
class Terms:
    """Each event here is about one draw."""

    game: Game

    @cached_property
    def stand_in(self) -> DrawWorld:
        """Draws with numbers for the symbols, which tell which events overlap and nothing more."""
        return DrawWorld(self.game.urn, self.game.times, self.game.puts_back)

    @property
    def times(self) -> Expr:
        return self.game.symbol or number(self.game.times)

    def weight(self, event: Expr) -> Expr:
        urn = self.game.urn
        if not urn.written:
            return number(self.stand_in.weight(event))
        parts = list(compress(urn.written, urn.column(at_draw(event, None))))
        return total(parts) if len(parts) == 1 or _is_tidy(total(parts)) else as_expr(evaluate(total(parts)))

    def share(self, event: Expr) -> Expr:
        """The chance of the event in the first draw."""
        urn = self.game.urn
        if not urn.written:
            return urn.numbers.exact(Fraction(self.stand_in.weight(event), urn.total))
        return self.weight(event) / self.weight(CERTAIN) if urn.is_counted else self.weight(event)

    def in_turn(self, events: Sequence[Expr]) -> list[Expr] | None:
        """The chance of each event given those before it; None if that depends on more than they say."""
        if self.game.puts_back:
            return list(map(self.share, events))
        factors: list[Expr] = []
        for gone, event in enumerate(events):
            if (taken := taken_before(self.stand_in, event, dict(enumerate(events[:gone])))) is None:
                return None
            factors.append(less(self.weight(event), taken) / less(self.weight(CERTAIN), gone))
        return factors

    def multiplied(self, factors: Sequence[Expr]) -> Expr:
        """Equal factors as powers."""
        return product(shortened(power(factor, times) for factor, times in Counter(factors).items()))

    def is_in_turn(self, k: Expr) -> bool:
        """Whether the chance of a count is written by the chain rule, which suits few draws from symbols."""
        game = self.game
        return not game.puts_back and game.times <= _DRAWN_IN_TURN and isinstance(k, Num)

    def exactly(self, event: Expr, k: Expr) -> Expr:
        """The chance that k of the draws meet the event."""
        n, other = self.times, negated(event)
        rest = number(0) if k == n else less(n, int(k.value)) if isinstance(k, Num) else n - k
        if self.is_in_turn(k) and isinstance(k, Num) and isinstance(rest, Num):
            factors = self.in_turn([event] * int(k.value) + [other] * int(rest.value)) or []
            return product((*arrangements((int(k.value), int(rest.value))), *factors))
        sides = [(side, count) for side, count in ((event, k), (other, rest)) if count != number(0)]
        if not self.game.puts_back:
            return product(choose(self.weight(side), count) for side, count in sides) / choose(
                self.weight(CERTAIN), n
            )
        if len(sides) == 2 and self.share(event) == self.share(other):
            return choose(n, k) * self.share(event) ** n
        powers = (
            self.share(side) if count == number(1) else self.share(side) ** count for side, count in sides
        )
        return product((*[choose(n, k)] * (len(sides) - 1), *powers))

    def can_be(self, event: Expr, k: int) -> bool:
        """Whether k draws can meet the event, for some values of the symbols."""
        game = self.game
        needs = [(event, k)] if game.symbol else [(event, k), (negated(event), game.times - k)]
        weights = ((self.weight(side), count) for side, count in needs if count)
        return all(
            not isinstance(weight, Num) or (weight.value > 0 if game.puts_back else weight.value >= count)
            for weight, count in weights
        )


def less(amount: Expr, taken: int) -> Expr:
    if not taken:
        return amount
    return amount - taken if _is_tidy(amount) else as_expr(evaluate(amount - taken))


def _is_tidy(amount: Expr) -> bool:
    """Whether it is a symbol or a sum of different ones, which stay in the author's order."""
    terms = amount.terms if isinstance(amount, Add) else (amount,)
    return all(isinstance(term, Sym) for term in terms) and len(set(terms)) == len(terms)
