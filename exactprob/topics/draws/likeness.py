"""Events on which draws are alike, in words: a flush, a full house, a shared birthday, a rising order."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.expr.events import Aggregate, And, Is, Not, Or, Var
from exactprob.core.expr.nodes import Add, Expr, Neg, Num, Relation, Sym, Vector, number, relation
from exactprob.core.phrase import Words
from exactprob.topics.draws.engine.compiled import compiled
from exactprob.topics.draws.game import Game, phrase
from exactprob.topics.draws.nouns import in_words
from exactprob.topics.draws.question_phrases import PHRASES


def likeness(game: Game, event: Expr) -> Words | None:
    """The event as a clause, if it compares the draws with each other."""
    match event:
        case Relation((Aggregate("distinct") as count, Sym() as symbol), (sign,)) if symbol == game.symbol:
            return likeness(game, relation(count, sign, number(game.times)))
        case Relation((Aggregate("distinct", Var() as var) as count, Num()), _):
            return _different_values(game, var, count, event)
        case Relation((Aggregate("pattern", Var() as var), Vector(sizes)), ("=",)):
            return _pattern(game, var, [int(size.value) for size in sizes if isinstance(size, Num)])
        case Relation((Var(name, int(one)) as var, Var(same, int(other))), ("=" | "≠" as sign,)):
            if name == same and one != other:
                return _alike(game, var, game.these((one, other)), sign == "=")
        case Relation(terms, signs) if len(terms) == game.times > 2:
            return _in_a_row(game, terms, set(signs))
        case Or(parts) if _are_own_places(game, parts):
            return phrase("in_place", subject=game.so_many(1, "≥"))
        case And(parts) if _are_own_places(game, [part.event for part in parts if isinstance(part, Not)]):
            return phrase("in_place", subject=game.none) if len(parts) == game.times else None
        case And(parts):
            return _straight(game, parts)
    return None


def values_of(game: Game, var: Var) -> Words:
    """The word for an attribute's possible values: suits, colours, or the faces of a die."""
    return phrase("faces") if game.kind == "die" else game.attribute(var.domain).many


def _alike(game: Game, var: Var, subject: Words, are_equal: bool) -> Words:
    if game.times == 2 and not are_equal:
        subject = phrase("the_two", things=game.unit.many)
    if game.kind in ("die", "coin", "number"):
        return phrase("equal" if are_equal else "different", subject=subject)
    noun = game.attribute(var.domain)
    return phrase(
        "same" if are_equal else "not_same",
        subject=subject,
        noun=noun.one,
        nouns=noun.many,
        same=phrase(f"same_{noun.gender}"),
        gives=int(game.verb != "is"),
    )


def _different_values(game: Game, var: Var, count: Aggregate, event: Expr) -> Words | None:
    test, times = compiled(event, {count: 0}), game.times
    values = len(var.domain.values or ())
    wanted = [k for k in range(1, times + 1) if test((k,))]
    if times == 1:
        return None
    if wanted in ([1], [times]):
        return _alike(game, var, game.all, wanted == [1])
    if wanted == list(range(1, times)):
        return _alike(game, var, phrase("two_of", times=game.times_in_words, things=game.unit.many), True)
    if wanted == list(range(2, times + 1)):
        return _alike(game, var, phrase("not_all", subject=game.all), True)
    if wanted[:1] == [values]:
        return phrase("every_value", count=in_words(values), nouns=values_of(game, var))
    return None


def _pattern(game: Game, var: Var, sizes: Sequence[int]) -> Words:
    if sizes[0] in (1, game.times):
        return _alike(game, var, game.all, sizes[0] > 1)
    hand = "".join(map(str, sizes))
    if game.times == 5 and var.name in ("value", "pips") and game.kind in ("card", "die") and hand in PHRASES:
        return phrase("hand", things=game.unit.many, hand=phrase(hand))
    if game.kind in ("die", "number"):
        return phrase("groups", things=game.unit.many, sizes=tuple(sizes))
    return phrase("pattern", nouns=values_of(game, var), sizes="–".join(map(str, sizes)))


def _in_a_row(game: Game, terms: Sequence[Expr], signs: set[str]) -> Words | None:
    first = terms[0]
    if not isinstance(first, Var) or list(terms) != [
        Var.of(first.domain, at + 1) for at in range(game.times)
    ]:
        return None
    if signs == {"="}:
        return _alike(game, first, game.all, True)
    order = "rising" if signs == {"<"} else "falling" if signs == {">"} else None
    return phrase(order, nouns=game.attribute(first.domain).many) if order else None


def _are_own_places(game: Game, events: Sequence[Expr]) -> bool:
    """Whether these are x[1] = 1, x[2] = 2 and so on, for all draws."""
    places = {
        event.var.index for event in events if isinstance(event, Is) and event.value == str(event.var.index)
    }
    return game.kind == "number" and len(places) == len(events) == game.times > 2


def _straight(game: Game, parts: Sequence[Expr]) -> Words | None:
    """Different values that span no more than they must, and whatever else is said of likeness."""
    for variable in game.urn.variables:
        var = Var.of(variable)
        span = Add((Aggregate("max", var), Neg(Aggregate("min", var))))
        needed = (
            relation(Aggregate("distinct", var), "=", number(game.times)),
            relation(span, "=", number(game.times - 1)),
        )
        if game.kind in ("card", "die", "number") and set(needed) <= set(parts):
            others = [likeness(game, part) for part in parts if part not in needed]
            run = phrase(
                "consecutive" if game.kind == "card" else "sorted_run", nouns=game.attribute(variable).many
            )
            return (run, *filter(None, others)) if all(others) else None
    return None
