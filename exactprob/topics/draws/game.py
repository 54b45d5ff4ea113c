"""The game that an urn stands for, and how its draws are spoken of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exactprob.core.expr.domains import Variable
from exactprob.core.expr.nodes import Sym
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.draws.nouns import (
    ADJECTIVES,
    ATTRIBUTES,
    CHILDREN,
    COLOURS,
    ORDINALS,
    PEOPLE,
    THINGS,
    Noun,
    in_words,
    known_as,
    word,
)
from exactprob.topics.draws.urn import Urn

_KINDS = {"faces": "die", "sides": "coin", "cards": "card"}
_UNITS = {"die": "roll", "coin": "toss", "card": "card"}


def phrase(name: str, /, **arguments: Words) -> Phrase:
    return say(f"draws.question_phrases.{name}", **arguments)


@dataclass(frozen=True)
class Game:
    """`times` draws from an urn. If a `symbol` says how many there are, `times` is the most that there can be."""

    urn: Urn
    times: int
    puts_back: bool
    symbol: Sym | None = None

    @property
    def times_in_words(self) -> Words:
        return self.symbol or in_words(self.times)

    @cached_property
    def kind(self) -> str:
        """die, coin, card, thing (such as a red ball), person, number, or else item."""
        urn = self.urn
        if urn.kind in _KINDS:
            return _KINDS[urn.kind]
        first, *others = urn.variables
        if not others and first.is_numeric and urn.is_counted and urn.total == len(urn.items):
            return "number"
        if not others and not urn.is_counted and sorted(map(urn.name, urn.items)) == ["heads", "tails"]:
            return "coin"
        if not others and all(known_as(text, PEOPLE) for text in first.values or ()):
            return "person"
        return "thing" if self._thing else "item"

    @cached_property
    def _thing(self) -> str | None:
        variables = self.urn.variables
        if not all(known_as(text, ADJECTIVES) for each in variables for text in each.values or ()):
            return None
        named = (known_as(each.name, THINGS) for each in variables)
        has_colours = any(known_as(each.name, ("colour", "color")) for each in variables)
        return next(filter(None, named), "ball" if has_colours and self.urn.is_counted else None)

    @cached_property
    def unit(self) -> Noun:
        """What one draw is called: a roll, a card, a ball, a birthday, a trial."""
        if self.kind == "number":
            return self.attribute(self.urn.variables[0])
        if self.kind == "person":
            are_children = all(known_as(text, CHILDREN) for text in self.urn.variables[0].values or ())
            return Noun("child" if are_children else "person")
        if self.kind == "item":
            return Noun("draw" if self.urn.is_counted else "trial")
        return Noun(_UNITS.get(self.kind) or self._thing or "")

    @property
    def drawn(self) -> Noun:
        """What lies in the urn."""
        return Noun("item") if self.kind == "item" else self.unit

    @property
    def things(self) -> Words:
        """What a draw chooses among, as in "4 of 52 cards"."""
        if self.kind in ("thing", "number", "person"):
            return (self.unit if self.kind == "thing" else Noun(self.kind)).many
        return say(f"draws.{self.urn.kind}")

    @property
    def draws(self) -> Phrase:
        """The draws as acts that may be independent: rolls, tosses, trials or draws."""
        return (self.unit if self.kind in ("die", "coin", "item", "person") else Noun("draw")).many

    def attribute(self, variable: Variable) -> Noun:
        """What the values of an attribute are called: suits, colours, kinds."""
        if self.kind in _UNITS:
            return Noun("side" if self.kind == "coin" else variable.name)
        if known := known_as(variable.name, ATTRIBUTES):
            return Noun(known)
        if self.kind in ("number", "person"):
            return Noun("number" if self.kind == "number" else "sex")
        if self.kind == "thing" and all(known_as(text, COLOURS) for text in variable.values or ()):
            return Noun("colour")
        if len(variable.name) == 1 and variable.is_numeric:
            return Noun("variable", variable.name)
        is_all_there_is = len(self.urn.variables) == 1 and not variable.is_numeric
        if is_all_there_is or self.kind == "thing":
            return Noun("kind")
        return Noun("attribute", variable.name)

    @property
    def verb(self) -> str:
        return {"coin": "shows", "item": "gives"}.get(self.kind, "is")

    def says(self, subject: Words, count: int, what: Words) -> Phrase:
        """The clause that `count` draws, which `subject` names, are `what`."""
        return phrase(self.verb, subject=subject, n=count, what=what)

    def the(self, draw: int | Words | None, noun: Noun | None = None, is_subject: bool = True) -> Words:
        """The card, the second card, card 12 or card i."""
        noun = noun or self.unit
        article = phrase(f"the_{noun.gender}", subject=int(is_subject))
        if draw is None:
            return phrase("the", article=article, noun=noun.one)
        if not isinstance(draw, int) or draw > len(ORDINALS):
            return phrase("numbered", noun=noun.one, number=draw)
        is_plain = int(is_subject or noun.gender != "m")
        return phrase("nth", article=article, nth=word(ORDINALS[draw - 1]), plain=is_plain, noun=noun.one)

    @property
    def all(self) -> Phrase:
        return phrase("both" if self.times == 2 else "all", times=self.times_in_words, things=self.unit.many)

    def these(self, draws: Sequence[int]) -> Words:
        """Several draws as the subject of a clause."""
        if len(draws) == self.times:
            return self.all
        if sorted(draws) == list(range(1, len(draws) + 1)):
            return phrase("first_few", count=in_words(len(draws)), things=self.unit.many)
        is_run = len(draws) > 2 and sorted(draws) == list(range(min(draws), max(draws) + 1))
        if is_run and max(draws) == self.times:
            return phrase("last_few", count=in_words(len(draws)), things=self.unit.many)
        if is_run:
            return phrase("from_until", first=min(draws), last=max(draws), things=self.unit.many)
        if len(draws) > 2:
            return phrase("numbered_few", numbers=tuple(draws), things=self.unit.many)
        return tuple(map(self.the, draws))

    def one_among(self, draws: Sequence[int], id: str) -> Phrase | None:
        """None, or at least one, of the first few draws."""
        if len(draws) <= 2 or sorted(draws) != list(range(1, len(draws) + 1)):
            return None
        unit = self.unit
        one = phrase(f"one_{unit.gender}")
        return phrase(id, one=one, count=in_words(len(draws)), things=unit.many)

    def so_many(self, count: int, sign: str | None = None) -> Phrase:
        """At least one card, exactly 2 cards, or without a sign just 2 cards."""
        unit = self.unit
        amount: Words = phrase("one", feminine=unit.feminine) if count == 1 else in_words(count)
        if sign:
            amount = phrase(sign, value=amount)
        return phrase("some", amount=amount, things=unit.form(count))

    @property
    def none(self) -> Phrase:
        return phrase("none", feminine=self.unit.feminine, thing=self.unit.one)
