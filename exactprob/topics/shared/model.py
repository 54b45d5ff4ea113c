"""The public face of a topic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from exactprob.core import settings
from exactprob.core.derivation.names import Names
from exactprob.core.derivation.worked import Question, Worked
from exactprob.core.errors import InputError, listed, quoted, unknown
from exactprob.core.exact.numbers import as_text
from exactprob.core.expr.definitions import with_events
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.scope import Signature
from exactprob.core.settings import Notation
from exactprob.solution import Solution
from exactprob.topics import LAWS, SECTIONS, loaded
from exactprob.topics.shared.legend import legend
from exactprob.topics.shared.probability_queries import PROBABILITY_QUERIES
from exactprob.topics.shared.smallest import SMALLEST
from exactprob.topics.shared.solver import work
from exactprob.topics.shared.topic import Topic

if TYPE_CHECKING:
    from exactprob.topics.shared.objects.event import Event
    from exactprob.topics.shared.objects.variable import RandomVariable

Symbols = Sequence[str]
Events = Mapping[str, str] | None


class Model:
    """A subclass takes its section's keys, and `symbols` and `events`, as keywords, and builds a Topic."""

    _judges_another = False  # its section may stand beside another, whose model it gets as `classifier`
    _has_own_keys = False  # the author chooses the keys of its section
    _notation = Notation()

    def __init__(self, topic: Topic, symbols: Symbols = (), events: Events = None) -> None:
        names = read_symbols(symbols)
        if clash := next((name for name in names if name in topic.scope.variables), None):
            raise InputError(f"{clash} is both a symbol and a variable. Rename one.")
        definitions = {
            name: settings.text(f"event {name}", text)
            for name, text in settings.mapping("events", events).items()
            if name not in topic.scope.events
        }
        laws = {name: Signature(name, "law") for name in LAWS}
        own = topic.scope.queries
        shared = {} if own.keys().isdisjoint(PROBABILITY_QUERIES) else PROBABILITY_QUERIES
        queries = {**laws, **shared, **own, SMALLEST.name: SMALLEST}
        scope = replace(topic.scope, symbols=names or topic.scope.symbols, queries=queries)
        topic.scope = with_events(scope, definitions)
        self._topic = topic

    def solve(self, query: str | Expr, method: str | None = None) -> Solution:
        """The worked solution of one query. `method` chooses among the ways that this model offers."""
        if isinstance(query, Expr):
            return self._solution(work(self._topic, Question("", "", method=method), query))
        return self._solution(
            work(self._topic, Question("", settings.text("the query", query), method=method))
        )

    def event(self, text: str) -> Event:
        """An event as an object, from its text or its name."""
        from exactprob.topics.shared.objects.event import Event
        from exactprob.topics.shared.objects.held import InModel

        event = Event(InModel(self), parse(settings.text("the event", text), self._topic.scope))
        event._meaning()
        return event

    def __getitem__(self, name: str) -> RandomVariable:
        """A variable of the model as an object."""
        from exactprob.topics.shared.objects.held import InModel
        from exactprob.topics.shared.objects.variable import RandomVariable

        scope = self._topic.scope
        if name in scope.events:
            raise InputError(f"{name} is an event. Write model.event({name!r}).")
        if name not in scope.variables and name not in scope.terms:
            raise unknown("variable", as_text(name), (*scope.variables, *scope.terms))
        return RandomVariable(InModel(self), Word(name))

    __iter__ = None  # else Python would try model[0], model[1], …

    def with_notation(self, **keys: object) -> Self:
        """The same model, whose solutions follow these keys of [notation], such as language="de"."""
        changed = copy(self)
        changed._notation = self._notation.changed(keys)
        return changed

    def _solution(self, worked: Worked) -> Solution:
        if self._notation is not Model._notation:
            worked = replace(worked, notation=replace(self._notation, names=worked.notation.names))
        return Solution(worked)

    def __repr__(self) -> str:
        names = listed((*self._topic.scope.variables, *self._topic.scope.events))
        return f"<{type(self).__name__} of {names}>" if names else f"<{type(self).__name__}>"

    def _repr_html_(self) -> str:
        from exactprob.render.formats.html import HtmlWriter

        notation = replace(self._notation, names=Names(self._topic.scope))
        return HtmlWriter(notation).blocks((*self._topic.statement(), *legend(self._topic).values()))


def model_class(section: str) -> type[Model]:
    found: type[Model] = loaded(SECTIONS[section])
    return found


def topic_of(model: Model) -> Topic:
    return model._topic


def read_symbols(symbols: object) -> tuple[str, ...]:
    names = settings.texts("symbols", symbols)
    for name in names:
        if not (name.isascii() and name.isidentifier()) or name == "pi":
            raise InputError(
                f"{quoted(name)} cannot be a symbol. Use a plain name such as b, p1 or alpha, not pi."
            )
    return names


def solve(query: str, method: str | None = None) -> Solution:
    """Derive a law in symbols, such as "chain_rule(A, B, C)". No model is needed."""
    return Model(Topic()).solve(query, method=method)
