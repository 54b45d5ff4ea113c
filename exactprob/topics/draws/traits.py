"""What one draw can be, in words: an ace, red, a six, the 8♥."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import compress

from exactprob.core.expr.events import And, In, Is, Not, Or, Var, at_index, negated, variables_in
from exactprob.core.expr.nodes import Expr, Label, Num, Relation, SetOf, label, shortened_run
from exactprob.core.phrase import Words, say
from exactprob.topics.draws.game import Game, phrase
from exactprob.topics.draws.nouns import ADJECTIVES, COLOURS, PEOPLE, Noun, known_as, word
from exactprob.topics.draws.remainders import Remainder, as_remainder

_LONGEST_CHOICE = 6  # values; more stay a set
_SUIT_LETTERS = {"♣": "C", "♠": "S", "♦": "D", "♥": "H"}
_SUIT_COLOURS = {frozenset("♦♥"): "red", frozenset("♣♠"): "black"}
_OPPOSITE = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}
_FACE_CARDS = frozenset("JQK")


@dataclass(frozen=True)
class Trait:
    """A card is `one`, cards are `many`, and a card is `denied`; we count the `counted`, and choose from `pool`.

    `letters` suit the event that a draw has the trait.
    """

    one: Words
    many: Words
    denied: Words
    counted: Words
    pool: Words
    letters: str = ""
    of_attribute: Words | None = None  # what the attribute is, where a draw has more than that number


def trait_of(game: Game, event: Expr) -> Trait | None:
    """The trait that an event about one draw asks for. None if there are no words for it."""
    event = _without_not(at_index(event, None))
    if isinstance(event, Not):
        is_clear = not isinstance(event.event, And | Not) or card_name(game, event.event)
        inner = trait_of(game, event.event) if is_clear else None
        return inner and _described(
            game, phrase("other_than", what=inner.one), phrase("other_than", what=inner.many)
        )
    if isinstance(event, And):
        return _all_of(game, event.parts)
    if listed := listed_values(event):
        return _one_of(game, *listed)
    if isinstance(event, Or):
        traits = _members(game, event.parts)
        return _either(game, traits) if traits else None
    if (remainder := as_remainder(event)) and isinstance(remainder.term, Var):
        return _divided(game, remainder.term, remainder)
    return _bounded(game, event)


def by_its_items(game: Game, event: Expr) -> Trait | None:
    """The trait as a list of the few values or items that have it, for an event that has no words of its own."""
    urn, named = game.urn, variables_in(at_index(event, None))
    items = list(compress(urn.items, urn.column(at_index(event, None))))
    if len(named) == 1:
        return _one_of(game, named[0], tuple(dict.fromkeys(item[named[0].name] for item in items)))
    kinds = dict.fromkeys(And(tuple(Is(var, item[var.name]) for var in named)) for item in items)
    traits = [trait for kind in kinds if (trait := trait_of(game, kind))]
    if not traits or not len(traits) == len(kinds) <= _LONGEST_CHOICE:
        return None
    return _either(game, traits) if traits[1:] else traits[0]


def remainder_words(remainder: Remainder, count: int = 1) -> Words:
    """Even, a multiple of 5, or congruent to 2 modulo 5."""
    if remainder.divisor == 2:
        return phrase("odd" if remainder.rest else "even")
    id = "congruent" if remainder.rest else "multiple"
    return phrase(id, n=count, divisor=remainder.divisor, rest=remainder.rest)


def _divided(game: Game, var: Var, remainder: Remainder) -> Trait:
    one, many = remainder_words(remainder), remainder_words(remainder, 2)
    if game.kind in ("item", "card"):
        what = phrase("of_attribute", name=var.name, what=one)
        return replace(_described(game, what), of_attribute=one)
    trait = _described(game, one, many)
    if remainder.divisor == 2:
        counted = phrase("odd_ones" if remainder.rest else "even_ones", things=game.unit.many)
        return replace(trait, counted=counted, pool=counted)
    return replace(trait, denied=phrase("not_a", what=one)) if not remainder.rest else trait


def _without_not(event: Expr) -> Expr:
    """At most 4, for not greater than 4."""
    match event:
        case Not(Relation((_, _) as terms, (sign,))) if sign in _OPPOSITE:
            return Relation(terms, (_OPPOSITE[sign],))
    return event


def listed_values(event: Expr) -> tuple[Var, tuple[str, ...]] | None:
    """The variable and its values, if the event only lists some."""
    if isinstance(event, Is | In):
        return event.var, (event.value,) if isinstance(event, Is) else event.values
    parts = [listed_values(part) for part in event.parts] if isinstance(event, Or) else []
    lists = [part for part in parts if part]
    if not lists or len(lists) < len(parts) or len({var for var, _ in lists}) > 1:
        return None
    return lists[0][0], tuple(dict.fromkeys(value for _, values in lists for value in values))


def card_name(game: Game, event: Expr) -> str | None:
    """8♥, if the event names one card."""
    match event:
        case And((Is(one, first), Is(other, second))) if game.kind == "card" and one.name != other.name:
            if one.index == other.index:
                return first + second if one.name == "value" else second + first
    return None


def the_card(name: str) -> Words:
    return phrase("the", article=phrase(f"the_{Noun(name[:-1]).gender}", subject=1), noun=Label(name))


def _described(game: Game, one: Words, many: Words | None = None, letters: str = "") -> Trait:
    """A trait without a noun of its own, whose draws are "the cards that are …"."""
    many = one if many is None else many
    counted = pool = game.says(phrase("that", things=game.unit.many), 2, many)
    if game.kind == "item":
        pool = phrase("of_type", what=one)
    elif game.unit.id == "number":  # and not "the number of numbers"
        counted = game.says(phrase("that", things=game.draws), 2, many)
    return Trait(one, many, phrase("not", what=one), counted, pool, letters)


def _noun(noun: Noun, letters: str = "") -> Trait:
    one = phrase("a", an=noun.takes_an, feminine=noun.feminine, noun=noun.one)
    return Trait(one, noun.many, phrase("not_a", what=one), noun.many, noun.many, letters)


def _adjectives(game: Game, ids: Sequence[str]) -> Trait:
    counted: Words = game.unit.many
    for id in sorted(ids, key=lambda id: id not in COLOURS):  # a colour stands next to the noun
        counted = phrase("such", adjective=word(id), things=counted)
    words = tuple(map(word, ids))
    return replace(_described(game, words, letters=ids[0][0].upper()), counted=counted, pool=counted)


def _either(game: Game, traits: Sequence[Trait]) -> Trait:
    one, many = zip(*((trait.one, trait.many) for trait in traits), strict=True)
    return _described(game, say("shared.any", events=one), say("shared.any", events=many))


def _one_of(game: Game, var: Var, values: Sequence[str]) -> Trait | None:
    if game.kind == "card" and frozenset(values) == _FACE_CARDS:
        return _noun(Noun("face_card"), "F")
    if game.kind == "card" and (colour := _SUIT_COLOURS.get(frozenset(values))):
        return _adjectives(game, [colour])
    if len(values) == 1:
        return _value(game, var, values[0])
    if len(values) > _LONGEST_CHOICE:
        members = SetOf(shortened_run(map(label, values)))
        return _number(game, var, phrase("in", values=members))
    if var.domain.is_numeric:
        choice = say("shared.any", events=tuple(map(label, values)))
        return _number(game, var, choice)
    return _either(game, [_value(game, var, value) for value in values]) if values else None


def _value(game: Game, var: Var, text: str) -> Trait:
    if game.kind == "card" or (game.kind == "die" and int(text) <= 10):
        return _noun(Noun(text), _SUIT_LETTERS.get(text, text if text.isalpha() else ""))
    if game.kind == "coin":
        side = _described(game, word(text), letters=text[0].upper())
        return replace(side, counted=phrase("tosses_with", side=side.one))
    if game.kind == "thing":
        return _adjectives(game, [known_as(text, ADJECTIVES) or text])
    if game.kind == "person":
        return _noun(Noun(known_as(text, PEOPLE) or text), text[0].upper())
    if var.domain.is_numeric:
        return _number(game, var, label(text))
    return _labelled(game, var, text)


def _labelled(game: Game, var: Var, text: str) -> Trait:
    """An author's label. Beside other attributes, "no" needs the name of its own, as does one that two share."""
    others = [each for each in game.urn.variables if each.name != var.name]
    is_shared = any(text in (each.values or ()) for each in others)
    is_named_by_attribute = bool(others) and text == var.domain.true_value
    text = var.name if is_named_by_attribute else text
    quoted, initial = say("shared.quoted", words=text), text[:1].upper()
    if others and not is_named_by_attribute and (is_shared or var.domain.true_value is not None):
        quoted = phrase("for_attribute", what=quoted, name=var.name)
    trait = _described(game, quoted, letters=initial if "A" <= initial <= "Z" and initial != "P" else "")
    return replace(trait, counted=phrase("with_outcome", things=game.unit.many, what=quoted))


def _number(game: Game, var: Var, what: Words) -> Trait:
    """A number needs the name of its attribute, unless a draw is nothing but that number."""
    if game.kind != "item":
        return _described(game, what)
    return replace(_described(game, phrase("of_attribute", name=var.name, what=what)), of_attribute=what)


def _bounded(game: Game, event: Expr) -> Trait | None:
    def shown(bound: Expr) -> Words:
        text = bound.text if isinstance(bound, Label) else bound.written if isinstance(bound, Num) else None
        text = text or (str(bound.value) if isinstance(bound, Num) else "")
        is_card = game.kind == "card" and text in (var.domain.values or ())
        return _noun(Noun(text)).one if is_card else bound

    match event:
        case Relation((Var() as var, Num() | Label() as bound), ("<" | "≤" | ">" | "≥" as sign,)):
            what = phrase(f"{'card' if game.kind == 'card' else 'number'}{sign}", value=shown(bound))
        case Relation((Num() | Label() as low, Var() as var, Num() | Label() as high), ("≤", "≤")):
            what = phrase("from_to", low=shown(low), high=shown(high))
        case _:
            return None
    return _number(game, var, what)


def _members(game: Game, parts: Sequence[Expr]) -> list[Trait]:
    """The traits that "and" or "or" joins. There are none if the list could be read in two ways."""

    def is_clear(part: Expr) -> bool:
        if isinstance(part, Not):
            return isinstance(part.event, Is)
        if isinstance(part, Relation):
            return len(part.terms) == 2
        return bool(listed_values(part) or card_name(game, part))

    # "Greater than" and "other than" come last, or they would seem to cover what follows.
    in_order = sorted(
        map(_without_not, parts), key=lambda part: (isinstance(part, Not), isinstance(part, Relation))
    )
    traits = [trait for part in in_order if is_clear(part) and (trait := trait_of(game, part))]
    return traits if len(traits) == len(parts) else []


def _all_of(game: Game, parts: Sequence[Expr]) -> Trait | None:
    if all(isinstance(part, Not) and as_remainder(part.event) for part in parts):
        return _none_of(game, _members(game, list(map(negated, parts))))
    if not (traits := _members(game, parts)):
        return None
    if name := card_name(game, And(tuple(parts))):
        return _described(game, the_card(name))
    if game.kind == "thing" and all(isinstance(part, Is) for part in parts):
        texts = (part.value for part in parts if isinstance(part, Is))
        return _adjectives(game, [known_as(text, ADJECTIVES) or text for text in texts])
    if game.kind == "card" and (coloured := _coloured_card(parts)):
        return coloured
    denied = [
        trait_of(game, part.event) for part in parts if isinstance(part, Not) and isinstance(part.event, Is)
    ]
    if len(traits) == 2 and len(denied) == 1 and (other := denied[0]) and game.verb == "is":
        single = phrase("but_not", what=traits[0].one, denied=other.denied)
        return _described(
            game, single, phrase("but_not", what=traits[0].many, denied=phrase("not", what=other.many))
        )
    one, many = zip(*((trait.one, trait.many) for trait in traits), strict=True)
    if len(traits) > 2 and any(isinstance(part, In | Or) for part in parts):
        return None
    return _described(
        game, phrase("both_of", parts=one, n=len(one) - 1), phrase("both_of", parts=many, n=len(one) - 1)
    )


def _none_of(game: Game, traits: Sequence[Trait]) -> Trait | None:
    def joined(words: Sequence[Words]) -> Words:
        return phrase("neither", parts=reduce(lambda one, two: phrase("nor", first=one, second=two), words))

    if not traits:
        return None
    return _described(game, joined([trait.one for trait in traits]), joined([trait.many for trait in traits]))


def _coloured_card(parts: Sequence[Expr]) -> Trait | None:
    """A red king, or a black face card."""
    lists = {listed[0].name: frozenset(listed[1]) for part in parts if (listed := listed_values(part))}
    values, colour = lists.get("value", frozenset()), _SUIT_COLOURS.get(lists.get("suit", frozenset()))
    if len(parts) != 2 or not colour or (len(values) != 1 and values != _FACE_CARDS):
        return None
    noun = Noun("face_card" if values == _FACE_CARDS else min(values))
    one = phrase(f"a_such_{noun.gender}", adjective=word(colour), noun=noun.one)
    counted = phrase("such", adjective=word(colour), things=noun.many)
    many = phrase("some_such", adjective=word(colour), things=noun.many)
    return Trait(one, many, phrase("not_a", what=one), counted, counted)
