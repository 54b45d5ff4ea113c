"""Choosing the derivation for a query on draws."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from exactprob.core.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.derivation import Alternative, Derivation, Items
from exactprob.core.errors import InputError
from exactprob.core.events import OMEGA, Alias, Prob, Size, both
from exactprob.core.expr import Ask, Expr, SetOf, Vector, decimal, label, number, relation, shortened
from exactprob.core.outcomes import holds
from exactprob.core.phrase import Words, say
from exactprob.core.scope import PROBABILITY_QUERIES, Scope
from exactprob.topics.draws.stepwise import Stepwise
from exactprob.topics.draws.urn import Urn
from exactprob.topics.draws.world import MOST_CASES, DrawWorld
from exactprob.topics.topic import ROWS_SHOWN, Topic

_OUTCOMES_SHOWN = 16
_SMALL_SPACE = 3000


class Draws(Topic):
    methods = ("laws", "counting")
    world: DrawWorld

    def __init__(self, urn: Urn, times: int, replace: bool) -> None:
        self.urn, self.times = urn, times
        self.world = DrawWorld(urn, times, replace)
        self.scope = Scope(
            Scope.by_name(urn.variables), {**PROBABILITY_QUERIES, "outcomes": "events"}, draws=times
        )

    def statement(self) -> tuple[Block, ...]:
        urn, how = self.urn, "once" if self.times == 1 else "put_back" if self.world.replace else "kept"
        if urn.kind in ("faces", "sides"):
            how = "once" if self.times == 1 else "put_back"
        setting = Note(say(f"draws.{urn.kind}_{how}", times=self.times, total=decimal(urn.total)), once=True)
        if urn.kind != "items" or len(urn.items) > ROWS_SHOWN:
            return (setting,)
        header: tuple[Words, ...] = (
            *(variable.name for variable in urn.variables),
            say("table.count" if urn.is_counted else "table.probability"),
        )
        rows = tuple((*map(label, item.values()), decimal(weight)) for item, weight in urn.items)
        return setting, Grid(header, rows, labels=len(urn.variables), once=True)

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        if query.given is not None and not self.world.probability(query.given):
            return self.impossible(query.given)
        stepwise = Stepwise(self.world, query)
        whole = len(self.world.draws_in(query)) == self.times
        by_sets = method == "counting" or (whole and stepwise.is_plain_count())
        blocks = self._by_sets(query) if by_sets and self.urn.is_counted else (stepwise.chain().answer(),)
        return Derivation(blocks, self.world, mistakes=lambda: self._replacement_confused(query))

    def compared(self, query: Prob) -> Derivation:
        return Derivation((Stepwise(self.world, query).counted().answer(),), self.world)

    def ask(self, query: Ask, method: str | None = None) -> Derivation | None:
        if query.name != "outcomes":
            return None
        event = both(*query.args, *query.given)
        if len(self.urn.items) ** self.times > MOST_CASES:
            raise InputError(
                f"outcomes goes through at most {MOST_CASES:,} outcomes. Ask for P(…), or use fewer draws."
            )
        outcomes = self._outcomes(event)
        name = event if isinstance(event, Alias) else Alias(self._free_name("E"), event)
        listing = Formula(relation(name, "=", SetOf(shortened(map(_outcome, outcomes), 60, 12))), stated=True)
        texts = tuple(names[0] if self.times == 1 else f"({', '.join(names)})" for names in outcomes)
        return Derivation((listing, Note(say("draws.outcomes", count=len(texts)))), self.world, Items(texts))

    def _outcomes(self, event: Expr) -> list[tuple[str, ...]]:
        found = []
        for choice in product(self.urn.items, repeat=self.times):
            available = self.world.replace or all(choice.count(entry) <= entry[1] for entry in choice)
            if available and holds(event, [item for item, _ in choice]):
                found.append(tuple(self.urn.name(item) for item, _ in choice))
        return found

    def _free_name(self, name: str) -> str:
        while name in self.scope.names:
            name += "0"
        return name

    def _by_sets(self, query: Prob) -> tuple[Block, ...]:
        """|E| / |Ω|, with the sets written out when they are short."""
        joint = both(query.event, query.given)
        can_list = (
            all(w == 1 for _, w in self.urn.items) and len(self.urn.items) ** self.times <= _SMALL_SPACE
        )
        listings: list[Block] = []

        def named(event: Expr, letter: str) -> Expr:
            if not can_list or self.world.size(event) > _OUTCOMES_SHOWN:
                return event
            name = event if isinstance(event, Alias) else Alias(self._free_name(letter), event)
            members = SetOf(tuple(map(_outcome, self._outcomes(event))))
            reason = None if name is event else say("draws.where", event=event)
            listings.append(Formula(relation(name, "=", members), reason, stated=True))
            return name

        possible = OMEGA if query.given is None else named(query.given, "F")
        favourable = named(joint, "E")
        chain = (
            Chain(query)
            .then(Size(favourable) / Size(possible), say("draws.equally_likely"))
            .then(number(self.world.size(joint)) / number(self.world.size(possible)))
        )
        return (*listings, chain.answer())

    def _replacement_confused(self, query: Prob) -> Iterator[Alternative]:
        replace = not self.world.replace
        if (
            self.times > 1
            and self.urn.kind in ("cards", "items")
            and (replace or (self.urn.is_counted and self.times <= self.urn.total))
        ):
            other = DrawWorld(self.urn, self.times, replace)
            if query.given is None or other.probability(query.given):
                words = say("draws.as_if_put_back" if replace else "draws.as_if_kept")
                yield Alternative("replacement-confused", other.value(query), words)


def _outcome(names: tuple[str, ...]) -> Expr:
    return label(names[0]) if len(names) == 1 else Vector(tuple(map(label, names)))
