"""Events as sets of outcomes, and |E| / |Ω|."""

from __future__ import annotations

from itertools import product

from exactprob.core.derivation.answers import Items
from exactprob.core.derivation.blocks import Block, Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.events import OMEGA, Alias, Prob, Size, both
from exactprob.core.expr.nodes import Ask, Expr, Relation, SetOf, Vector, label, number, relation, shortened
from exactprob.core.expr.outcomes import holds
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Claim, say
from exactprob.topics.draws.arguments.argument import Argument
from exactprob.topics.draws.world import DrawTopic, DrawWorld

MOST_OUTCOMES = 50_000
_OUTCOMES_SHOWN = 16
_SMALL_SPACE = 3000


def has_few_outcomes(world: DrawWorld, most: int = _SMALL_SPACE) -> bool:
    return world.times <= most.bit_length() and len(world.urn.items) ** world.times <= most


def can_list(world: DrawWorld) -> bool:
    return world.urn.is_counted and world.urn.total == len(world.urn.items) and has_few_outcomes(world)


def is_short(world: DrawWorld, event: Expr) -> bool:
    return can_list(world) and world.size(event) <= _OUTCOMES_SHOWN


def listed(topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    """The answer to outcomes(event)."""
    world, scope, event = topic.world, topic.scope, both(*query.args, *query.given)
    if not has_few_outcomes(world, MOST_OUTCOMES):
        raise InputError(
            f"outcomes goes through at most {MOST_OUTCOMES:,} outcomes. Ask for P(…), or use fewer draws."
        )
    outcomes = _outcomes(world, event)
    name = event if isinstance(event, Alias) else Alias(_free_name(scope, "E"), event)
    members = SetOf(shortened(map(_shown, outcomes), 60, 12))
    is_everything = name != OMEGA and world.probability(event) == 1
    sides = (name, OMEGA, members) if is_everything else (name, members)
    texts = tuple(names[0] if world.times == 1 else f"({', '.join(names)})" for names in outcomes)
    count = Claim(Ask("number_of_outcomes", (event,)), len(texts))
    size = say("draws.outcomes", count=count, n=len(texts))
    listing = Formula(Relation(sides, ("=",) * (len(sides) - 1)), size, stated=True, term=query)
    return Derivation((listing,), world, Items(texts))


def by_sets(world: DrawWorld, scope: Scope, query: Prob) -> Argument:
    """|E| / |Ω|, with the sets written out when they are short."""
    joint = both(query.event, query.given)
    listings: list[Block] = []

    def named(event: Expr, letter: str) -> Expr:
        if event == OMEGA:
            return event
        name = event if isinstance(event, Alias) else Alias(_free_name(scope, letter), event)
        if not is_short(world, event):
            if name is not event:
                listings.append(Note(say("draws.set_named", name=name, event=event)))
            return name
        members = SetOf(tuple(map(_shown, _outcomes(world, event))))
        reason = None if name is event else say("draws.where", event=event)
        listings.append(
            Formula(relation(name, "=", members), reason, stated=True, term=Ask("outcomes", (event,)))
        )
        return name

    possible = OMEGA if query.given is None else named(query.given, "F")
    favourable = named(joint, "E")
    chain = (
        Chain(query)
        .then(Size(favourable) / Size(possible), say("draws.equally_likely"))
        .then(number(world.size(joint)) / number(world.size(possible)))
    )
    return Argument(chain, tuple(listings))


def _outcomes(world: DrawWorld, event: Expr) -> list[tuple[str, ...]]:
    urn, found = world.urn, []
    for choice in product(range(len(urn.items)), repeat=world.times):
        available = world.replace or all(choice.count(item) <= urn.weights[item] for item in choice)
        if available and holds(event, [urn.items[item] for item in choice]):
            found.append(tuple(urn.name(urn.items[item]) for item in choice))
    return found


def _free_name(scope: Scope, name: str) -> str:
    while name in scope.names:
        name += "0"
    return name


def _shown(names: tuple[str, ...]) -> Expr:
    return label(names[0]) if len(names) == 1 else Vector(tuple(map(label, names)))
