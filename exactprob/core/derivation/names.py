"""The letters that stand for terms and events on the page, such as X for count(pips = 6).

A derivation holds the terms themselves, so that they can be computed and checked. Printers ask here for a name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count

from exactprob.core.derivation.blocks import Block, Note, expressions_in
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import Alias, Is, Var, at_index, is_event, sole_index
from exactprob.core.expr.nodes import Big, Elided, Expr, Label, Sub, Sym, Unnamed, children, walk
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Words, say

_SPARE_FOR_EVENTS, _SPARE_FOR_TERMS = "ABCDFGH", "XYZWUV"
ANY_INDEX = Sym("i")


@dataclass(frozen=True)
class Proposal:
    """A topic's wish to name something: the `letters` that suit it, best first, and what it means.

    The meaning of a term is a noun phrase, and that of an event a clause that can follow "that". With
    `is_family`, the event is about one draw, the same letter serves for each draw, and the meaning speaks of i.
    """

    letters: str
    meaning: Words
    is_family: bool = False


Propose = Callable[[Expr], "Proposal | None"]


@dataclass(frozen=True)
class Name:
    """Only a name that we chose has a `meaning`. The author's own are explained in the problem's legend."""

    letter: str
    stands_for: Expr
    meaning: Words | None = None
    is_family: bool = False

    def shown(self, index: int | None = None) -> Expr:
        if not is_event(self.stands_for):
            return Sym(self.letter)
        if index is None:
            return Alias(self.letter, self.stands_for)
        return Is(Var.of(Variable.event(self.letter), index), TRUE)

    @property
    def in_general(self) -> Expr:
        """X or A, or Aᵢ for a family."""
        return Sub(Sym(self.letter), (ANY_INDEX,)) if self.is_family else self.shown()

    @property
    def introduction(self) -> Note:
        form = "common.let_event" if is_event(self.stands_for) else "common.let_term"
        return Note(say(form, name=self.in_general, meaning=self.meaning or ""), once=True)


@dataclass(frozen=True, eq=False)
class Names:
    """The author's names in `scope`, and new ones for what `sources` print. They are found when first needed."""

    scope: Scope = field(default_factory=Scope)
    sources: tuple[tuple[Propose, tuple[Expr | Block, ...]], ...] = ()

    def also_for(self, propose: Propose | None, things: Iterable[Expr | Block]) -> Names:
        return self if propose is None else replace(self, sources=(*self.sources, (propose, tuple(things))))

    @cached_property
    def by_meaning(self) -> dict[Expr, Name]:
        """Each name by the term or event that it stands for. That of a family has no index."""
        found: dict[Expr, Name] = {}
        for letter, term in self.scope.terms.items():
            found.setdefault(term, Name(letter, term))
        for letter, event in self.scope.families.items():
            found.setdefault(event, Name(letter, event, is_family=True))
        things = [thing for _, things in self.sources for thing in things]
        taken = {*self.scope.names, *_letters_in(things)}
        for propose, things_of_topic in self.sources:
            for node in _printed(things_of_topic, lambda node: _looked_up(found, node) is not None):
                if _looked_up(found, node) is None and (proposal := propose(node)):
                    key = at_index(node, None) if proposal.is_family else node
                    letter = self._free_letter(proposal, key, taken, {name.letter for name in found.values()})
                    found[key] = Name(letter, key, proposal.meaning, proposal.is_family)
        return found

    def _free_letter(self, proposal: Proposal, node: Expr, taken: set[str], given: set[str]) -> str:
        # A[1] is the way to type value[1] = A already, so that A is free for just this family.
        own = node.value if proposal.is_family and isinstance(node, Is) else None
        if own in self.scope.events or own in self.scope.terms:
            own = None
        spare = _SPARE_FOR_EVENTS if is_event(node) else _SPARE_FOR_TERMS
        wishes = chain(proposal.letters, spare, (f"{spare[0]}{number}" for number in count(1)))
        return next(wish for wish in wishes if wish not in given and (wish not in taken or wish == own))

    def shown(self, node: Expr) -> Expr | None:
        """The name that is printed in place of the node, if it has one."""
        name = _looked_up(self.by_meaning, node)
        return name.shown(sole_index(node) if name.is_family else None) if name else None

    def used_in(self, things: Iterable[Expr | Block]) -> list[Name]:
        """The names that are printed, in the order in which they first are."""
        known = self.by_meaning
        nodes = _printed(things, lambda node: _looked_up(known, node) is not None) if known else ()
        return list(dict.fromkeys(name for node in nodes if (name := _looked_up(known, node))))

    def introductions(self, things: Iterable[Expr | Block]) -> tuple[Note, ...]:
        """ "Let X be …" for each of our own names that is printed."""
        return tuple(name.introduction for name in self.used_in(things) if name.meaning)

    def added_to(self, scope: Scope) -> Scope:
        """The scope with our own names too, so that a student may use them."""
        terms, events, families = dict(scope.terms), dict(scope.events), dict(scope.families)
        for name in self.by_meaning.values():
            if name.is_family:
                families.setdefault(name.letter, name.stands_for)
            elif is_event(name.stands_for):
                events.setdefault(name.letter, Alias(name.letter, name.stands_for))
            else:
                terms.setdefault(name.letter, name.stands_for)
        return replace(scope, terms=terms, events=events, families=families)


def _looked_up(names: dict[Expr, Name], node: Expr) -> Name | None:
    if name := names.get(node):
        return None if name.is_family else name
    if is_event(node) and any(name.is_family for name in names.values()) and sole_index(node) is not None:
        name = names.get(at_index(node, None))
    return name if name and name.is_family else None


def _printed(things: Iterable[Expr | Block], is_named: Callable[[Expr], bool]) -> Iterator[Expr]:
    """The nodes that reach the page, parents first. What has a name by then is not looked into."""
    for thing in things:
        waiting = [thing] if isinstance(thing, Expr) else list(expressions_in(thing))[::-1]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Unnamed):
                waiting += reversed(children(node.content))
                continue
            yield node
            if isinstance(node, Big):
                waiting += (part for part in (node.body, node.above, node.below) if part)
            elif not isinstance(node, Alias | Elided) and not is_named(node):
                waiting += reversed(children(node))


def _letters_in(things: Iterable[Expr | Block]) -> set[str]:
    """The names that derivations have given to things of their own."""
    lines = (line for thing in things if not isinstance(thing, Expr) for line in expressions_in(thing))
    nodes = (node for line in lines for node in walk(line, stop=(Alias, Elided, Label)))
    return {node.name for node in nodes if isinstance(node, Sym | Alias)}
