"""The topic of [draw]: the setting as a student is given it, and how a probability is derived."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.events import Is, Prob, Var, both
from exactprob.core.expr.nodes import SetOf, label, number, relation, shortened
from exactprob.core.expr.scope import Index, Scope
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.draws import mistakes, sets
from exactprob.topics.draws.arguments.argument import how_often
from exactprob.topics.draws.arguments.symmetry import in_order
from exactprob.topics.draws.checker import DrawChecker
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.pictures import picture
from exactprob.topics.draws.planner import explained
from exactprob.topics.draws.questions import QUERIES
from exactprob.topics.draws.reader import DrawReader, card_names
from exactprob.topics.draws.recount.experiment import Experiment
from exactprob.topics.draws.stepwise import Stepwise
from exactprob.topics.draws.urn import Item, Urn
from exactprob.topics.draws.wording import DrawWording, Game
from exactprob.topics.draws.world import DrawTopic, DrawWorld
from exactprob.topics.shared.topic import ROWS_SHOWN

_FOUR_COINS = 16
_TWO_DICE = 144  # outcomes; so few are simply looked at


class Draws(DrawTopic):
    """Drawing `times` from an urn, with or without putting the items back."""

    methods = ("laws", "counting")

    def __init__(self, urn: Urn, times: int, replace: bool) -> None:
        self.urn, self.times = urn, times
        self.world = DrawWorld(urn, times, replace)
        self.scope = Scope(
            Scope.by_name(urn.variables),
            QUERIES,
            labels=card_names(urn),
            index=Index("draw", 1, times),
            reader=DrawReader,
        )
        self.wording = wording = DrawWording(Game.of(self.scope, times))
        self.proposes_names = wording.proposal
        self.numbers = urn.numbers
        self._experiment = Experiment(urn, times, replace)

    @property
    def checker(self) -> DrawChecker:
        return DrawChecker(self._experiment)

    def statement(self) -> tuple[Block, ...]:
        urn, how = self.urn, "put_back" if self.world.replace else "kept"
        if self.times == 1:
            how = "once"
        # Birthdays and free throws are trials, with nothing to put back.
        are_trials = (
            urn.kind == "items" and how == "put_back" and (not urn.is_counted or urn.total == len(urn.items))
        )
        id = "draws.trials" if are_trials else f"draws.{urn.kind}_{how}"
        setting = Note(say(id, times=self.times, often=how_often(self.times), total=urn.total), once=True)
        if urn.kind != "items":
            return (setting,)
        if len(urn.items) > ROWS_SHOWN or urn.total == len(urn.items):
            return setting, *self._attributes()
        header: tuple[Words, ...] = (
            *(variable.name for variable in urn.variables),
            say("common.count" if urn.is_counted else "common.probability"),
        )
        rows = tuple(map(self._row, urn.items, urn.weights))
        return setting, Grid(header, rows, labels=len(urn.variables), once=True)

    def _row(self, item: Item, weight: int) -> tuple[Words, ...]:
        """An item's attributes, and its count or probability."""
        urn, first = self.urn, 1 if self.times > 1 else None
        chance = Prob(both(*(Is(Var.of(each, first), item[each.name]) for each in urn.variables)))
        amount = (
            Claim(chance * urn.total, number(weight)) if urn.is_counted else Claim(chance, urn.share(weight))
        )
        return *map(label, item.values()), amount

    def _attributes(self) -> list[Block]:
        """A large or uniform urn in a sentence or two."""
        urn = self.urn
        ranges = tuple(
            relation(Var.of(each), "∈", SetOf(shortened(map(label, each.values or ()), 13, 2)))
            for each in urn.variables
        )
        is_uniform = len(set(urn.weights)) == 1
        is_complete = len(urn.items) == math.prod(len(each.values or ()) for each in urn.variables)
        if is_uniform and is_complete:
            how = "values" if self.world.replace else "each"
            return [Note(say(f"draws.uniform_{how}", ranges=ranges, count=urn.weights[0]), once=True)]
        if len(urn.items) <= ROWS_SHOWN:
            return [Note(say("draws.these_items", items=tuple(map(urn.name, urn.items))), once=True)]
        return [Note(say("draws.many_items", ranges=ranges, count=len(urn.items)), once=True)]

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        world = self.world
        if method == "counting" and not self.urn.is_counted:
            raise InputError("counting needs equally likely items. Give counts, or leave the method out.")
        if query.given is not None and not world.probability(query.given):
            return self.impossible(query.given)
        by_sets = method == "counting" or (method is None and self._is_plain_count(query))
        argument = sets.by_sets(world, self.scope, query) if by_sets else explained(world, query)
        board = self.blackboard()
        board.write(*picture(world, query))
        return replace(
            argument.answered(board),
            mistakes=partial(mistakes.probability_mistakes, world, query),
        )

    def _is_plain_count(self, query: Prob) -> bool:
        """Whether a teacher would simply look at the outcomes."""
        world = self.world
        if not self.urn.is_counted or len(world.draws_in(query)) < self.times:
            return False
        if aggregates_in(query):
            return self._has_evident_aggregates(query)
        if not Stepwise(world, query).is_plain_count():
            return False
        if self.times == 1 or self._can_list(_TWO_DICE):
            return True
        return in_order(world, query) is None and sets.is_short(world, query.given or query.event)

    def _has_evident_aggregates(self, query: Prob) -> bool:
        if self.times == 1 or (self._can_list(_FOUR_COINS) and (query.given or names_a_draw(query))):
            return True
        if self.times > 2 or not self._can_list(_TWO_DICE):
            return False
        given = both(query.given)
        is_restricted = names_a_draw(given) and len(self.world.draws_in(given)) > 1
        return is_restricted or any(each.name != "count" for each in aggregates_in(query))

    def _can_list(self, most: int) -> bool:
        return sets.can_list(self.world) and sets.has_few_outcomes(self.world, most)

    def compared(self, query: Prob) -> Derivation:
        if aggregates_in(query) and not self._is_plain_count(query):
            return explained(self.world, query).answered(self.blackboard())
        return self.blackboard().answered(Stepwise(self.world, query).counted())
