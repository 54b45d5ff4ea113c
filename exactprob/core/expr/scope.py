"""The names that a query may use."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from exactprob.core.exact.numbers import as_number
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Alias, Is, Var
from exactprob.core.expr.nodes import Ask, Expr, Label

if TYPE_CHECKING:
    from exactprob.core.expr.reader import Reader

# How the arguments of a query are read:
#   events  each is an event                  term   one variable or term, and events as the condition
#   labels  each is a plain name or number    parts  each is a variable, a term or an event
#   terms   like term, with one or two
#   law     events with names of their own, unknown to the model
#   least   a symbol, and a comparison of queries
#   random  like parts, but a yes/no variable is never an event      split  like random, for a BestSplit
Arguments = Literal["events", "term", "terms", "parts", "labels", "law", "least", "random", "split"]


@dataclass(frozen=True)
class Signature:
    """How a query is typed and printed. `topics.shared.queries.Query` adds how it is worded and derived."""

    name: str
    arguments: Arguments
    symbol: str | None = field(default=None, kw_only=True)  # typeset in place of the name
    short_names: tuple[str, ...] = field(default=(), kw_only=True)  # what students call it, in lower case
    bounds: tuple[int | None, int | None] = field(default=(None, None), kw_only=True)  # of a possible value
    # A pattern for words that are an answer, such as "aperiodic", and that answer as it is plainly typed.
    answer_in_words: tuple[str, str] | None = field(default=None, kw_only=True)

    def of(self, *args: Expr, given: tuple[Expr, ...] = ()) -> Ask:
        """This query with these arguments, as a node."""
        return Ask(self.name, args, given, self.symbol)


@dataclass(frozen=True)
class Index:
    """What the number in X[3] counts, such as "draw" from 1 to 5, or "time" from 0 without end."""

    noun: str
    first: int
    last: int | None

    @property
    def count(self) -> int | None:
        return None if self.last is None else self.last - self.first + 1


@dataclass(frozen=True)
class Scope:
    variables: Mapping[str, Variable] = field(default_factory=dict)
    queries: Mapping[str, Signature] = field(default_factory=dict)
    symbols: tuple[str, ...] = ()
    events: Mapping[str, Alias] = field(default_factory=dict)
    terms: Mapping[str, Expr] = field(default_factory=dict, kw_only=True)  # X for count(pips = 6)
    families: Mapping[str, Expr] = field(default_factory=dict, kw_only=True)  # A[i] for value[i] = A
    meanings: Mapping[Expr, str] = field(default_factory=dict, kw_only=True)  # the author's words
    labels: tuple[str, ...] = ()  # further names that need no quotes
    index: Index | None = None
    reader: type[Reader] | None = None  # for a topic with forms of its own
    # The textbook's form of a node, such as μ for mean(…), or None. It changes only what is printed.
    printed_as: Callable[[Expr], Expr | None] | None = field(default=None, kw_only=True)
    # Letters of its working that students number or scale in ways of their own, such as the α of α₁(j).
    loose_letters: frozenset[str] = field(default=frozenset(), kw_only=True)
    is_open: bool = False  # an unknown name is a new event
    drops_denominators: bool = False  # its lectures write P(c | x) for a number that is only proportional

    @staticmethod
    def by_name(variables: Iterable[Variable]) -> dict[str, Variable]:
        return {variable.name: variable for variable in variables}

    @cached_property
    def owners(self) -> dict[str, list[Variable]]:
        """For each spelling of a value, the variables that have it."""
        found: dict[str, list[Variable]] = {}
        for variable in self.variables.values():
            for spelling in () if variable.is_event else variable.spellings:
                found.setdefault(spelling, []).append(variable)
        return found

    @cached_property
    def names(self) -> frozenset[str]:
        defined = (*self.events, *self.terms, *self.families)
        return frozenset((*self.variables, *self.owners, *self.symbols, *defined, *self.labels))

    def class_meaning(self, label: str, classes: Collection[str]) -> str | None:
        """The author's words for one of a classifier's classes, whether she wrote No or Liked = No."""
        of_target = (
            words
            for node, words in self.meanings.items()
            if isinstance(node, Is)
            and node.value == label
            and set(node.var.domain.values or ()) == {*classes}
        )
        return self.meanings.get(Label(label)) or next(of_target, None)

    def var(self, name: str, index: int | None = None) -> Var:
        return Var.of(self.variables[name], index)

    def equals(self, var: Var, value: str) -> Is:
        """var = value, marked as printable by its value alone when that could mean nothing else."""
        if var.index is not None or as_number(value) is not None:
            return Is(var, value)
        has_one_owner = len(self.owners.get(value, ())) == 1
        return Is(var, value, bare=has_one_owner and value not in self.variables and value not in self.events)
