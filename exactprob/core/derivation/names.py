"""The letters that stand for terms and events on the page, such as X for count(pips = 6).

A derivation holds the terms themselves, so that they can be computed and checked. Printers ask here for a name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count, groupby

from exactprob.core.derivation.blocks import Block, Note, expressions_in
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import (
    EACH_INDEX,
    Alias,
    And,
    Is,
    Var,
    at_index,
    both,
    is_event,
    sole_index,
    variables_in,
)
from exactprob.core.expr.nodes import Big, Elided, Expr, Label, Sub, Sym, Unnamed, number
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import children, walk
from exactprob.core.phrase import Words, say

# Without C and P, which stand for C(n, k) and P(…).
_SPARE_FOR_EVENTS, _SPARE_FOR_TERMS = "ABDEFGHKLRTU", "XYZWUVNTR"
_MEMBERS_TYPED = 100  # X1 to X100 may stand for the members of Xᵢ
ANY_INDEX = Sym("i")


@dataclass(frozen=True)
class Proposal:
    """A topic's wish to name something: the `letters` that suit it, best first, and what it means.

    The meaning of a term is a noun phrase, and that of an event a clause that can follow "that". A name
    that explains itself, such as 8♥, has none. With `is_family`, the node is about one draw, the same letter
    serves for each draw, and the meaning speaks of i. With `is_shorthand`, the name only saves naming the
    node's parts, and is dropped if one of them has a name anyway.
    """

    letters: Sequence[str]
    meaning: Words | None
    is_family: bool = False
    is_shorthand: bool = False


Propose = Callable[[Expr], "Proposal | None"]
Source = tuple[Propose, tuple[Expr | Block, ...]]


@dataclass(frozen=True)
class Name:
    """Only a name that we chose has a `meaning`. The author's own are explained in the problem's legend."""

    letter: str
    stands_for: Expr
    meaning: Words | None = None
    is_family: bool = False

    def shown(self, index: int | None = None) -> Expr:
        if not is_event(self.stands_for):
            if index == EACH_INDEX:
                return self.in_general
            return Sym(self.letter) if index is None else Sub(Sym(self.letter), (number(index),))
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
    sources: tuple[Source, ...] = ()
    withheld: frozenset[str] = frozenset()  # letters of ours that are not to be used

    def also_for(self, propose: Propose | None, things: Iterable[Expr | Block]) -> Names:
        return self if propose is None else replace(self, sources=(*self.sources, (propose, tuple(things))))

    @cached_property
    def by_meaning(self) -> dict[Expr, Name]:
        """Each name by the term or event that it stands for."""
        things = [thing for _, things in self.sources for thing in things]
        naming = _Naming(self.scope, {*self.scope.names, *_letters_in(things)})
        naming.proposers = {propose for propose, _ in self.sources}
        # The queries are named together and first, so that their letters do not depend on a derivation.
        for are_queries, sources in groupby(self.sources, lambda source: _are_queries(source[1])):
            for group in [list(sources)] if are_queries else ([source] for source in sources):
                naming.name_all(group)
        return {node: name for node, name in naming.found.items() if name.letter not in self.withheld}

    def as_asked(self, words: Words) -> Names | None:
        """The names that a reader of the question knows. None if the solution adds no others."""
        told = self.used_in((Note(words),))
        untold = {name.letter for name in self.by_meaning.values() if name.meaning and name not in told}
        return replace(self, withheld=frozenset(untold)) if untold else None

    def shown(self, node: Expr) -> Expr | None:
        """The name that is printed in place of the node, if it has one."""
        if name := _looked_up(self.by_meaning, node):
            return name.shown(sole_index(node) if name.is_family else None)
        if groups := _by_index(node):
            names = [self.shown(group) for group in groups]
            if any(name and isinstance(group, And) for name, group in zip(names, groups, strict=True)):
                members = (_members(name or group) for name, group in zip(names, groups, strict=True))
                return And(tuple(self.shown(member) or member for member in chain(*members)))
        return None

    def used_in(self, things: Iterable[Expr | Block]) -> list[Name]:
        """The names that are printed, in the order in which they first are."""
        known = self.by_meaning
        nodes = _printed(things, lambda node: _looked_up(known, node) is not None) if known else ()
        return list(dict.fromkeys(name for node in nodes if (name := _looked_up(known, node))))

    def introductions(self, things: Iterable[Expr | Block]) -> tuple[Note, ...]:
        """ "Let X be …" for each of our own names that is printed."""
        used = self.used_in(things)
        within = self.used_in(Note(name.meaning) for name in used if name.meaning)
        return tuple(name.introduction for name in dict.fromkeys((*within, *used)) if name.meaning)

    def added_to(self, scope: Scope) -> Scope:
        """The scope with our own names too, so that a student may use them."""
        terms, events, families = dict(scope.terms), dict(scope.events), dict(scope.families)
        for name in self.by_meaning.values():
            if any(var.name not in scope.variables for var in variables_in(name.stands_for)):
                continue  # it belongs to a question with another model
            if name.is_family and not is_event(name.stands_for):
                for index in range(1, min(scope.index and scope.index.last or 0, _MEMBERS_TYPED) + 1):
                    terms.setdefault(f"{name.letter}{index}", at_index(name.stands_for, index))
            elif name.letter in scope.variables or name.letter in scope.labels:
                continue  # it is the model's own name for the same thing
            elif name.is_family:
                families.setdefault(name.letter, name.stands_for)
            elif is_event(name.stands_for):
                events.setdefault(name.letter, Alias(name.letter, name.stands_for))
            else:
                terms.setdefault(name.letter, name.stands_for)
        return replace(scope, terms=terms, events=events, families=families)


class _Naming:
    """Gives letters to what the topics propose, after the author's own names."""

    def __init__(self, scope: Scope, taken: set[str]) -> None:
        self.scope, self.taken = scope, taken
        self.proposers: set[Propose] = set()
        self.found: dict[Expr, Name] = {}
        for letter, term in scope.terms.items():
            self.found.setdefault(term, Name(letter, term))
        for letter, event in scope.families.items():
            self.found.setdefault(at_index(event, EACH_INDEX), Name(letter, event, is_family=True))

    def name_all(self, sources: Sequence[Source]) -> None:
        """Shorthands come last, when it is known whether their parts have names."""
        for with_shorthands in (False, True):
            for propose, things in sources:
                self._name_each(propose, things, with_shorthands)

    def _name_each(self, propose: Propose, things: Iterable[Expr | Block], with_shorthands: bool) -> None:
        put_off: set[Expr] = set()
        for node in _printed(things, lambda node: self._has_name(node) or node in put_off):
            if node in put_off or self._has_name(node) or not (proposal := propose(node)):
                continue
            if proposal.is_shorthand and not with_shorthands:
                put_off.add(node)
            elif not proposal.is_shorthand or self._saves_names(node, proposal):
                self.found[at_index(node, EACH_INDEX) if proposal.is_family else node] = self._name(
                    node, proposal
                )
                if proposal.meaning and not is_event(node):
                    self._name_each(propose, (Note(proposal.meaning),), with_shorthands)

    def _name(self, node: Expr, proposal: Proposal) -> Name:
        """Two ways to type what is put into the same words share a name."""
        for name in self.found.values():
            if proposal.meaning and (name.meaning, name.is_family) == (proposal.meaning, proposal.is_family):
                return name
        meant = at_index(node, None) if proposal.is_family else node
        return Name(self._free_letter(proposal, node), meant, proposal.meaning, proposal.is_family)

    def _has_name(self, node: Expr) -> bool:
        return _looked_up(self.found, node) is not None

    def _saves_names(self, node: Expr, proposal: Proposal) -> bool:
        """Also asks the other models of the problem, since "all rolls differ" depends on their number."""
        is_agreed = all(propose(node) == proposal for propose in self.proposers)
        return is_agreed and not any(map(self._has_name, walk(node)))

    def _free_letter(self, proposal: Proposal, node: Expr) -> str:
        if proposal.meaning is None:
            return proposal.letters[0]
        # A is the way to type value = A already, so that this letter is free for just that event.
        own = node.value if isinstance(node, Is) else node.name if isinstance(node, Var) else None
        if own in self.scope.events or own in self.scope.terms:
            own = None
        given = {name.letter for name in self.found.values()}
        spare = _SPARE_FOR_EVENTS if is_event(node) else _SPARE_FOR_TERMS
        wishes = chain(proposal.letters, spare, (f"{spare[0]}{number}" for number in count(1)))
        free = (wish for wish in wishes if wish not in given and (wish not in self.taken or wish == own))
        # The author's E1 and the first of a family E would print alike.
        numbered = {name.rstrip("0123456789_") for name in self.scope.names if name[-1:].isdigit()}
        return next(wish for wish in free if not (proposal.is_family and wish in numbered))


def _are_queries(things: Iterable[Expr | Block]) -> bool:
    return all(isinstance(thing, Expr) for thing in things)


def _looked_up(names: dict[Expr, Name], node: Expr) -> Name | None:
    if name := names.get(node):
        return name
    can_be_member = (is_event(node) or isinstance(node, Var)) and any(
        name.is_family for name in names.values()
    )
    return names.get(at_index(node, EACH_INDEX)) if can_be_member and sole_index(node) is not None else None


def _members(event: Expr) -> tuple[Expr, ...]:
    return event.parts if isinstance(event, And) else (event,)


def _by_index(node: Expr) -> list[Expr]:
    """A conjunction over several draws as one event per draw, where that joins some of its parts."""
    if not isinstance(node, And):
        return []
    groups: list[Expr] = []
    for index, run in groupby(node.parts, sole_index):
        parts = list(run)
        groups += parts if index is None else [both(*parts)]
    return groups if 1 < len(groups) < len(node.parts) else []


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
                waiting += reversed(_by_index(node) or children(node))


def _letters_in(things: Iterable[Expr | Block]) -> set[str]:
    """The names that derivations have given to things of their own."""
    lines = (line for thing in things if not isinstance(thing, Expr) for line in expressions_in(thing))
    nodes = (node for line in lines for node in walk(line, stop=(Alias, Elided, Label)))
    return {node.name for node in nodes if isinstance(node, Sym | Alias)}
