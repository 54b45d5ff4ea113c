"""The queries of [draw], and the setting as a student is given it."""

from __future__ import annotations

import math

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.events import Prob, Var, both
from exactprob.core.expr.nodes import Ask, SetOf, label, number, relation, shortened
from exactprob.core.expr.scope import Index, Scope
from exactprob.core.phrase import Words, say
from exactprob.topics.draws import mistakes, sets
from exactprob.topics.draws.arguments.symmetry import in_order
from exactprob.topics.draws.arguments.working import Working, how_often
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.moments import Moments
from exactprob.topics.draws.pictures import picture
from exactprob.topics.draws.planner import explained
from exactprob.topics.draws.questions import QUERIES, DrawReader
from exactprob.topics.draws.stepwise import Stepwise
from exactprob.topics.draws.urn import Urn
from exactprob.topics.draws.wording import DrawWording, Game
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared.topic import ROWS_SHOWN, Topic

_FOUR_COINS = 16
_TWO_DICE = 144  # outcomes; so few are simply looked at


class Draws(Topic):
    methods = ("laws", "counting")
    world: DrawWorld

    def __init__(self, urn: Urn, times: int, replace: bool) -> None:
        self.urn, self.times = urn, times
        self.world = DrawWorld(urn, times, replace)
        self.scope = Scope(
            Scope.by_name(urn.variables), QUERIES, index=Index("draw", 1, times), reader=DrawReader
        )
        self.wording = DrawWording(Game.of(self.scope, times))

    def statement(self) -> tuple[Block, ...]:
        urn, how = self.urn, "once" if self.times == 1 else "put_back" if self.world.replace else "kept"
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
        amounts = map(number if urn.is_counted else urn.share, urn.weights)
        rows = tuple(
            (*map(label, item.values()), amount) for item, amount in zip(urn.items, amounts, strict=True)
        )
        return setting, Grid(header, rows, labels=len(urn.variables), once=True)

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
        working = sets.by_sets(world, self.scope, query) if by_sets else explained(world, query)
        blocks = (*picture(world, query), *working.finished())
        return Derivation(blocks, world, mistakes=lambda: mistakes.probability_mistakes(world, query))

    def _is_plain_count(self, query: Prob) -> bool:
        """Whether a teacher would simply look at the outcomes."""
        world = self.world
        if not self.urn.is_counted or len(world.draws_in(query)) < self.times:
            return False
        if aggregates := aggregates_in(query):
            is_small = self.times <= 2 and sets.can_list(world) and sets.has_few_outcomes(world, _TWO_DICE)
            is_tiny = sets.can_list(world) and sets.has_few_outcomes(world, _FOUR_COINS)
            is_restricted = (
                is_small
                and query.given is not None
                and names_a_draw(query.given)
                and len(world.draws_in(query.given)) > 1
            )
            if is_restricted or (is_tiny and (query.given or names_a_draw(query))):
                return True
            return self.times == 1 or (is_small and any(each.name != "count" for each in aggregates))
        if not Stepwise(world, query).is_plain_count():
            return False
        is_small = sets.can_list(world) and sets.has_few_outcomes(world, _TWO_DICE)
        if self.times == 1 or is_small:
            return True
        return in_order(world, query) is None and sets.is_short(world, query.given or query.event)

    def compared(self, query: Prob) -> Derivation:
        is_argued = aggregates_in(query) and not self._is_plain_count(query)
        working = (
            explained(self.world, query) if is_argued else Working(Stepwise(self.world, query).counted())
        )
        return Derivation(working.finished(), self.world)

    def ask(self, query: Ask, method: str | None = None) -> Derivation | None:
        if query.name == "outcomes":
            return sets.listed(self.world, self.scope, both(*query.args, *query.given))
        return None if query.name == "independent" else Moments(self, self.world).derive(query)
