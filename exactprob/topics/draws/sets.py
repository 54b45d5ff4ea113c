"""Events as sets of outcomes, and |E| / |Ω|."""

from __future__ import annotations

from itertools import product as every_choice

from exactprob.core.derivation.answers import Items
from exactprob.core.derivation.blocks import Block, Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.events import OMEGA, Alias, And, Or, Prob, Size, both
from exactprob.core.expr.nodes import (
    Ask,
    Elided,
    Expr,
    Label,
    Relation,
    SetOf,
    Vector,
    common_step,
    label,
    number,
    ratio,
    relation,
    shortened,
    shortened_run,
)
from exactprob.core.expr.outcomes import holds
from exactprob.core.phrase import Claim, Phrase, say
from exactprob.topics.draws.arguments.argument import Argument, no_laws
from exactprob.topics.draws.naming import has_letters
from exactprob.topics.draws.traits import card_name, listed_values
from exactprob.topics.draws.turns import ways_in_turn
from exactprob.topics.draws.wording import DrawWording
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
    world, event = topic.world, both(*query.args, *query.given)
    if method == "laws":
        raise no_laws(world.urn)
    if not has_few_outcomes(world, MOST_OUTCOMES):
        raise InputError(
            f"outcomes goes through at most {MOST_OUTCOMES:,} outcomes. Ask for P(…), or use fewer draws."
        )
    outcomes = _outcomes(world, event)
    members = shortened_run(map(_shown, outcomes))
    name = Alias(_free_name(topic, "E"), event) if _lists_itself(world, event) else _as_set(world, event)
    is_everything = name != OMEGA and world.probability(event) == 1
    sides = (name, *[OMEGA] * is_everything, SetOf(shortened(members, 60, 12)))
    texts = tuple(names[0] if world.times == 1 else f"({', '.join(names)})" for names in outcomes)
    size = _size(event, members, len(texts))
    listing = Formula(Relation(sides, ("=",) * (len(sides) - 1)), size, stated=True, term=query)
    return Derivation((listing,), world, Items(texts))


def by_sets(world: DrawWorld, query: Prob) -> Argument:
    """Favourable over possible outcomes, with the sets written out where they are short."""
    event, given = query.event, query.given
    are_named = all(has_letters(DrawWording(world.game), each) for each in (event, given) if each)
    joint = event if given is None else And((event, given)) if are_named else world.joint(event, given)
    possible = OMEGA if given is None else given
    listings = tuple(dict.fromkeys(block for each in (possible, joint) for block in listing(world, each)))
    counts = number(world.size(joint)), number(world.size(possible))
    chain = Chain(query)
    reason: Phrase | None = say("draws.equally_likely")
    if are_named and not _lists_itself(world, joint):
        chain = chain.then(Size(joint) / Size(possible), reason)
        reason = None
    elif given is not None:
        reason = say("draws.within_condition", count=counts[0], total=counts[1])
    elif listings or can_list(world):
        reason = say("draws.so_many_outcomes", count=counts[0], total=counts[1])
    if not listings and world.times > 1:
        ways = [
            ways_in_turn(world, each) or count for each, count in zip((joint, possible), counts, strict=True)
        ]
        chain, reason = chain.then(ways[0] / ways[1], reason), None
    return Argument(chain.then(counts[0] / counts[1], reason), listings)


def outcome_by_outcome(world: DrawWorld, query: Prob) -> Argument:
    """The same by the laws: the outcomes exclude each other, so their probabilities add up."""
    each = ratio(1, world.sequences(world.times))
    line = number(world.size(query.event)) * each
    chain = Chain(query).then(line, say("draws.outcomes_add_up", chance=each))
    return Argument(chain, listing(world, query.event))


def listing(world: DrawWorld, event: Expr) -> tuple[Block, ...]:
    """The event as a set, if that is short or a run of numbers, and says more than the event itself."""
    if event == OMEGA or not (is_short(world, event) or _can_be_run(world)):
        return ()
    outcomes = _outcomes(world, event)
    if world.game.kind == "coin" and world.times > 1:
        words = SetOf(tuple(Label(in_letters(outcome)) for outcome in outcomes))
        line = relation(_as_set(world, event), "=", words)
        note = Note(say("draws.tosses_in_letters"), once=True)
        return note, Formula(line, stated=True, term=Ask("outcomes_in_letters", (event,)))
    members = shortened_run(map(_shown, outcomes))
    is_run = len(members) < len(outcomes)
    if len(members) > _OUTCOMES_SHOWN or (_lists_itself(world, event) and not is_run):
        return ()
    line = relation(_as_set(world, event), "=", SetOf(members))
    reason = _size(event, members, len(outcomes)) if is_run else None
    return (Formula(line, reason, stated=True, term=Ask("outcomes", (event,))),)


def in_letters(tosses: tuple[str, ...]) -> str:
    """HHT for heads, heads, tails."""
    return "".join(side[0].upper() for side in tosses)


def _can_be_run(world: DrawWorld) -> bool:
    return (
        world.times == 1 and world.game.kind in ("die", "number") and has_few_outcomes(world, MOST_OUTCOMES)
    )


def _as_set(world: DrawWorld, event: Expr) -> Expr:
    """E, or {X ≥ 3}."""
    return event if has_letters(DrawWording(world.game), event) else SetOf((event,))


def _lists_itself(world: DrawWorld, event: Expr) -> bool:
    """Whether the event is printed as its outcomes already, as 8♥ and X ∈ {2, 4, 6} are."""
    cards = event.parts if isinstance(event, Or) else (event,)
    are_numbers = world.game.kind in ("die", "number") and listed_values(event) is not None
    return world.times == 1 and (are_numbers or all(card_name(world.game, card) for card in cards))


def _size(event: Expr, members: tuple[Expr, ...], count: int) -> Phrase:
    """How many outcomes there are; for a run of numbers, with how they are counted."""
    shown: Expr = number(count)
    if any(isinstance(member, Elided) for member in members):
        span, step = members[-1] - members[0], common_step(members[:2]) or 1
        shown = relation((span if step == 1 else span / number(step)) + 1, "=", shown)
    return say("draws.outcomes", count=Claim(Ask("number_of_outcomes", (event,)), shown), n=count)


def _outcomes(world: DrawWorld, event: Expr) -> list[tuple[str, ...]]:
    urn, found = world.urn, []
    for choice in every_choice(range(len(urn.items)), repeat=world.times):
        available = world.replace or all(choice.count(item) <= urn.weights[item] for item in choice)
        if available and holds(event, [urn.items[item] for item in choice]):
            found.append(tuple(urn.name(urn.items[item]) for item in choice))
    return found


def _free_name(topic: DrawTopic, name: str) -> str:
    while name in topic.scope.names:
        name += "0"
    return name


def _shown(names: tuple[str, ...]) -> Expr:
    return label(names[0]) if len(names) == 1 else Vector(tuple(map(label, names)))
