"""The topic of [draw]: its names and words, and how a probability is derived."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import takewhile

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.names import Proposal
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, Rounded, ratio
from exactprob.core.expr.scope import Index, Scope
from exactprob.topics.draws import mistakes, naming, planner
from exactprob.topics.draws.checker import DrawChecker
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.pictures import picture
from exactprob.topics.draws.questions import QUERIES
from exactprob.topics.draws.reader import DrawReader, card_names
from exactprob.topics.draws.recount.experiment import Experiment
from exactprob.topics.draws.setting import setting
from exactprob.topics.draws.symbols.weights import counts_in_symbols
from exactprob.topics.draws.urn import Urn
from exactprob.topics.draws.wording import DrawWording
from exactprob.topics.draws.world import DrawTopic, DrawWorld
from exactprob.topics.shared.topic import Topic

_MOST_DRAWS_COUNTED = 20
_LONG_COUNT = 10**5
_LONG_FRACTION = 10**6


def scope_of(game: Game) -> Scope:
    """The names that queries on these draws may use."""
    return Scope(
        Scope.by_name(game.urn.variables),
        QUERIES,
        labels=card_names(game.urn),
        index=Index("draw", 1, game.times),
        reader=DrawReader,
        printed_as=naming.textbook_form,
    )


class Draws(DrawTopic):
    """Drawing `times` from an urn, with or without putting the items back."""

    methods = ("laws", "counting")
    wording: DrawWording

    def __init__(self, urn: Urn, times: int, replace: bool) -> None:
        self.urn, self.times = urn, times
        self.world = DrawWorld(urn, times, replace)
        self.scope = scope_of(self.world.game)
        self.wording = DrawWording(self.world.game)
        self.proposes_names = self._proposal
        self.numbers = urn.numbers
        self._experiment = Experiment(urn, times, replace)

    def _proposal(self, node: Expr) -> Proposal | None:
        return naming.proposal(self.wording.within(self.scope), node)

    @property
    def checker(self) -> DrawChecker:
        return DrawChecker(self._experiment)

    def statement(self) -> tuple[Block, ...]:
        return setting(self.world.game)

    def focused(self, query: Expr) -> Topic:
        """P(count(…) = k) is a formula, and those have a topic of their own."""
        if not counts_in_symbols(query):
            return self
        from exactprob.topics.draws.symbols.topic import DrawsInSymbols

        return DrawsInSymbols(self.world.game, self.scope)

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        world = self.world
        if query.given is not None and not world.probability(query.given):
            return self.impossible(query.given)
        argument = planner.explained(world, query, method)
        # The picture follows the opening sentences, which make one paragraph with the names.
        opening = tuple(takewhile(lambda block: isinstance(block, Note), argument.before))
        before = (*opening, *picture(world, query, argument.chain), *argument.before[len(opening) :])
        return replace(
            replace(argument, before=before).answered(self.blackboard()),
            mistakes=partial(mistakes.probability_mistakes, world, query),
        )

    def compared(self, query: Prob) -> Derivation:
        return planner.counted_directly(self.world, query).answered(self.blackboard())

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        """Over the number of outcomes, as they were counted: 6/36, and not 3/18."""
        world, fractions = self.world, [chance for chance in chances if isinstance(chance, Fraction)]
        if self.urn.is_counted and given is None and len(fractions) == len(chances):
            few = range(1, min(self.times, _MOST_DRAWS_COUNTED) + 1)
            hands = (self.urn.total, math.comb(self.urn.total, self.times))
            for whole in map(world.sequences, few) if world.replace else hands:
                if whole < _LONG_COUNT and all(whole % chance.denominator == 0 for chance in fractions):
                    return [ratio(int(chance * whole), whole) for chance in fractions]
        if any(chance.denominator >= _LONG_FRACTION for chance in fractions):
            return list(map(Rounded, chances))  # one form for the whole table
        if math.lcm(*(chance.denominator for chance in fractions)) >= _LONG_FRACTION:
            return list(map(self.numbers.exact, chances))
        return super().shown_chances(chances, given)
