"""Which of our own words an author's names and labels are, in either language."""

from __future__ import annotations

from dataclasses import dataclass

from exactprob.core.phrase import Phrase, Words, say
from exactprob.render.phrases import LANGUAGES, template

THINGS = ("ball", "marble", "bead", "sock", "bulb", "battery", "screw")
ADULTS, CHILDREN = ("man", "woman"), ("boy", "girl")
PEOPLE = (*ADULTS, *CHILDREN)
ATTRIBUTES = ("colour", "color", "size", "number", "digit", "birthday", "day", "month")
COLOURS = (
    "red",
    "blue",
    "green",
    "yellow",
    "white",
    "black",
    "brown",
    "grey",
    "gray",
    "purple",
    "orange",
    "pink",
)
ADJECTIVES = (*COLOURS, "small", "large", "good", "working", "defective", "faulty", "broken")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

CARDINALS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))

_MASCULINE = (
    "roll",
    "toss",
    "draw",
    "trial",
    "value",
    "birthday",
    "day",
    "month",
    "attribute",
    "variable",
    "J",
    "K",
    "man",
    "boy",
)
_NEUTER = ("item", "A", "child", "girl", "sex")
_AFTER_AN = ("A", "8")


def word(id: str, **arguments: Words) -> Phrase:
    return say(f"draws.vocabulary.{id}", **arguments)


def in_words(count: int) -> Words:
    """Two to ten as words, and any other count in digits."""
    return word(CARDINALS[count]) if count in CARDINALS else count


def known_as(text: str, ids: tuple[str, ...]) -> str | None:
    """The id of the word that the text is, in English or German, singular or plural."""
    for id in ids:
        for language in LANGUAGES:
            forms = template(f"draws.vocabulary.{id}", language).removeprefix("{n:").removesuffix("}")
            if text.casefold() in forms.casefold().split("|"):
                return id
    return None


@dataclass(frozen=True)
class Noun:
    """A noun of the vocabulary. That for an "attribute" holds the author's `name` for it."""

    id: str
    name: str = ""

    def form(self, count: int) -> Phrase:
        return word(self.id, n=count, name=self.name)

    @property
    def one(self) -> Phrase:
        return self.form(1)

    @property
    def many(self) -> Phrase:
        return self.form(2)

    @property
    def gender(self) -> str:
        return "m" if self.id in _MASCULINE else "n" if self.id in _NEUTER else "f"

    @property
    def feminine(self) -> int:
        """1 or 0, for a phrase that picks an article."""
        return int(self.gender == "f")

    @property
    def takes_an(self) -> int:
        return int(self.id in _AFTER_AN)
