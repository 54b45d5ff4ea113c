"""The experiment as a student is given it."""

from __future__ import annotations

import math

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.expr.events import In, Is, Prob, Var, both
from exactprob.core.expr.nodes import SetOf, label, number, shortened, shortened_run, total
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.draws.arguments.argument import how_often
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.nouns import ADJECTIVES, PEOPLE, known_as, word
from exactprob.topics.draws.traits import trait_of
from exactprob.topics.draws.urn import Item
from exactprob.topics.shared.topic import ROWS_SHOWN

_MOST_LISTED = 8


def setting(game: Game) -> tuple[Block, ...]:
    """What is drawn from and how, in blocks of their own, so that a question's change restates only one."""
    if game.urn.kind != "items":
        return (_note(game, f"{game.urn.kind}_{_manner(game)}"),)
    if game.kind == "coin":
        heads = next(place for place, item in enumerate(game.urn.items) if "heads" in item.values())
        chance = _amount(game, game.urn.items[heads], game.urn.weights[heads])
        return (_note(game, "biased_coin", chance=chance),)
    if game.kind == "number":
        values = SetOf(shortened_run(map(label, game.urn.variables[0].values or ())))
        return (_note(game, f"numbers_{_manner(game)}", values=values),)
    if game.kind == "thing" and game.urn.is_counted and len(game.urn.variables) == 1:
        return _things(game), _note(game, f"items_{_manner(game)}")
    if game.kind == "person" and game.urn.is_counted and game.urn.total > len(game.urn.items):
        return _people(game), _note(game, f"items_{_manner(game)}")
    if game.kind == "person" and game.urn.is_counted and game.puts_back and game.times > 1:
        (variable,) = game.urn.variables
        trait = trait_of(game, In(Var.of(variable), tuple(map(game.urn.name, game.urn.items))))
        return (_note(game, "people_alike", choice=trait.one if trait else ""),)
    if game.kind in ("person", "thing") and game.times > 1 and not game.urn.is_counted:
        return _note(game, "each_as_follows"), _items(game)
    if game.times == 1 and not game.urn.is_counted:
        return _note(game, "one_trial"), _items(game)
    # Free throws are trials, with nothing to put back.
    are_trials = game.puts_back and (not game.urn.is_counted or game.urn.total == len(game.urn.items))
    if are_trials and game.times > 1:
        return _note(game, "trials", things=game.unit.many), _items(game)
    return _note(game, f"items_{_manner(game)}"), _items(game)


def _manner(game: Game) -> str:
    is_order = (
        not game.puts_back and game.times == game.urn.total and not game.urn.written and not game.symbol
    )
    if is_order and game.urn.kind == "items":
        return "ordered"
    return "once" if game.times == 1 else "put_back" if game.puts_back else "kept"


def _note(game: Game, id: str, **more: Words) -> Note:
    noun, items = game.drawn, game.urn.total
    words: dict[str, Words] = {
        "times": game.symbol or game.times,
        "often": say("draws.often", times=game.symbol) if game.symbol else how_often(game.times),
        "total": items,
        "thing": noun.one,
        "things": noun.many,
        "feminine": noun.feminine,
        "faces": "" if items == 6 else say("draws.with_faces", total=items),
    }
    return Note(say(f"draws.{id}", **words | more), once=True)


def _amount(game: Game, item: Item, weight: int) -> Claim:
    """An item's count or probability."""
    urn, first = game.urn, 1 if game.times > 1 else None
    chance = Prob(both(*(Is(Var.of(each, first), item[each.name]) for each in urn.variables)))
    if urn.written:
        return Claim(chance * total(urn.written), urn.written[urn.items.index(item)])
    return Claim(chance * urn.total, number(weight)) if urn.is_counted else Claim(chance, urn.share(weight))


def _things(game: Game) -> Note:
    urn = game.urn
    kinds = tuple(
        say(
            "draws.so_many_such",
            count=_amount(game, item, weight),
            adjective=word(known_as(urn.name(item), ADJECTIVES) or ""),
        )
        for item, weight in zip(urn.items, urn.weights, strict=True)
    )
    id = "urn_holds" if game.unit.id == "ball" else "there_are"
    return _note(game, id, kinds=kinds, things=game.unit.form(urn.weights[-1]))


def _people(game: Game) -> Note:
    urn = game.urn
    kinds = tuple(
        say(
            "draws.so_many_people",
            count=_amount(game, item, weight),
            people=word(known_as(urn.name(item), PEOPLE) or "", n=weight),
        )
        for item, weight in zip(urn.items, urn.weights, strict=True)
    )
    return _note(game, "people", kinds=kinds)


def _items(game: Game) -> Block:
    """A table of the items, or a sentence where they are many or all equally likely."""
    urn = game.urn
    if len(urn.items) <= ROWS_SHOWN and urn.total != len(urn.items):
        amounts = say("common.count" if urn.is_counted else "common.probability")
        header: tuple[Words, ...] = (*(each.name for each in urn.variables), amounts)
        pairs = zip(urn.items, urn.weights, strict=True)
        rows: tuple[tuple[Words, ...], ...] = tuple(
            (*map(label, item.values()), _amount(game, item, weight)) for item, weight in pairs
        )
        return Grid(header, rows, labels=len(urn.variables), once=True)
    is_complete = len(urn.items) == math.prod(len(each.values or ()) for each in urn.variables)
    is_uniform = len(set(urn.weights)) == 1 and is_complete
    if len(urn.items) <= (_MOST_LISTED if is_uniform and len(urn.variables) > 1 else ROWS_SHOWN):
        items = tuple(say("shared.quoted", words=urn.name(item)) for item in urn.items)
        return _note(game, "equal_items" if game.puts_back else "these_items", items=items)
    ranges = tuple(
        say("draws.range", name=each.name, values=SetOf(shortened(map(label, each.values or ()), 13, 2)))
        for each in urn.variables
    )
    if is_uniform:
        return _note(
            game, "uniform_values" if game.puts_back else "uniform_each", ranges=ranges, count=urn.weights[0]
        )
    return _note(game, "many_items", ranges=ranges, count=len(urn.items))
