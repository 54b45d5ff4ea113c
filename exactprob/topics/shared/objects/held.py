"""What events and random variables share: a tree of words, its model, and the names given to its parts."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, NoReturn, Self

from exactprob.core.derivation.blocks import Block
from exactprob.core.derivation.names import Names
from exactprob.core.derivation.worked import Question
from exactprob.core.errors import InputError, quoted
from exactprob.core.expr.events import Alias
from exactprob.core.expr.grammar import Word
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.reader import Reader, reader_of
from exactprob.core.expr.scope import Scope
from exactprob.render.formats.text import TextWriter
from exactprob.render.math.latex_style import WebStyle
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Style
from exactprob.solution import Solution
from exactprob.topics.shared.legend import legend
from exactprob.topics.shared.solver import work

if TYPE_CHECKING:
    from exactprob.topics.shared.model import Model


class Definition(NamedTuple):
    name: str
    tree: Expr
    is_event: bool


@dataclass(frozen=True, eq=False)
class Home:
    """Where an object lives: its model, and the names that were given to some of its events and variables."""

    definitions: tuple[Definition, ...] = field(default=(), kw_only=True)

    @property
    def model(self) -> Model:
        raise NotImplementedError

    def joined(self, other: Home) -> Home:
        """The home of something that is made of objects from both."""
        raise InputError(
            "these belong to two different models, which have no joint distribution. "
            "Make one model for both, such as Draw(items=…, times=2)."
        )

    def remarks(self) -> tuple[Block, ...]:
        """What an object shows of its home, where there is no model to look at."""
        return ()

    def spelled(self, tree: Expr) -> Expr:
        """The tree in the words of the model."""
        return tree

    def defining(self, *definitions: Definition) -> Home:
        known = {each.name: each for each in self.definitions}
        for new in definitions:
            if known.setdefault(new.name, new) != new:
                raise InputError(f"two different things are named {new.name}. Give one another name.")
        return (
            self if len(known) == len(self.definitions) else replace(self, definitions=tuple(known.values()))
        )

    @property
    def scope(self) -> Scope:
        scope = self.model._topic.scope
        for name, unspelled, is_event in self.definitions:
            tree = self.spelled(unspelled)
            if is_event:
                scope = replace(
                    scope, events={**scope.events, name: Alias(name, reader_of(scope).event(tree))}
                )
            else:
                scope = replace(scope, terms={**scope.terms, name: reader_of(scope).term(tree)})
        return scope

    def solve(self, tree: Expr, method: str | None) -> Solution:
        """The solution of a query, which starts by saying what the names stand for."""
        topic = self.model._topic
        if self.definitions:
            topic = copy(topic)
            topic.scope = self.scope
        worked = work(
            topic, Question("", "", method=method), reader_of(topic.scope).query(self.spelled(tree))
        )
        if self.definitions:
            before = legend(self.model._topic)
            worked = replace(
                worked, setup=tuple(line for node, line in legend(topic).items() if node not in before)
            )
        return self.model._solution(worked)


@dataclass(frozen=True, eq=False)
class InModel(Home):
    owner: Model

    @property
    def model(self) -> Model:
        return self.owner

    def joined(self, other: Home) -> Home:
        if isinstance(other, InModel) and other.owner._topic is self.owner._topic:
            return self.defining(*other.definitions)
        return super().joined(other)


class Held:
    """An immutable handle on a tree. It has no truth value, since Python would silently use that for `and`."""

    __slots__ = ("_home", "_tree")
    __array_ufunc__ = None  # so that numpy leaves 2 * X to us
    _home: Home
    _tree: Expr

    def __init__(self, home: Home, tree: Expr) -> None:
        object.__setattr__(self, "_home", home)
        object.__setattr__(self, "_tree", tree)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} objects cannot be changed. Make a new one.")

    def __reduce__(self) -> tuple[type[Self], tuple[Home, Expr]]:
        return type(self), (self._home, self._tree)

    def __bool__(self) -> NoReturn:
        raise InputError(
            "an event or variable is neither true nor false. Write A & B for `A and B`, A | B for `A or B`, "
            "~A for `not A`, (1 < X) & (X < 3) for `1 < X < 3`, and X.isin([1, 2]) for `X in [1, 2]`."
        )

    @property
    def _words(self) -> Expr:
        return self._home.spelled(self._tree)

    def _read(self, how: Callable[[Reader], Expr]) -> Expr:
        """The tree's meaning. One that names no draw is about any, and may yet be counted or summed."""
        scope = self._home.scope
        try:
            return how(reader_of(scope))
        except InputError as first:
            try:
                return how((scope.reader or Reader)(scope, in_aggregate=True))
            except InputError as second:
                is_telling = scope.index is not None and "nested" not in str(second)
                raise (second if is_telling else first) from None

    def _meaning(self) -> Expr:
        raise NotImplementedError

    def _named(self, name: str, is_event: bool) -> Self:
        scope = self._home.model._topic.scope
        if not isinstance(name, str) or not name.isidentifier():
            raise InputError(f"{quoted(name)} cannot be a name. Use letters and digits, as in A or X1.")
        if name in (*scope.variables, *scope.symbols, *scope.events, *scope.terms) or (
            not is_event and name in scope.names
        ):
            raise InputError(f"the model uses the name {name} already. Choose another.")
        named = type(self)(self._home.defining(Definition(name, self._tree, is_event)), Word(name))
        named._meaning()
        return named

    def _printed(self, style: Style) -> str:
        notation = replace(self._home.model._notation, names=Names(self._home.scope))
        return MathPrinter(style, notation).show(self._meaning()).source

    def __repr__(self) -> str:
        remarks = " ".join(TextWriter(self._home.model._notation).blocks(self._home.remarks()).split())
        where = f", where {remarks.removesuffix('.')}" if remarks else ""
        return f"<{type(self).__name__} {self._printed(Style())}{where}>"

    def _repr_latex_(self) -> str:
        return f"${self._printed(WebStyle())}$"
