"""The public face of a topic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from exactprob.core import settings
from exactprob.core.derivation.worked import Question
from exactprob.core.errors import InputError, quoted
from exactprob.core.expr.definitions import with_events
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.scope import Signature
from exactprob.core.settings import Notation
from exactprob.solution import Solution
from exactprob.topics import LAWS, SECTIONS, loaded
from exactprob.topics.shared.probability_queries import PROBABILITY_QUERIES
from exactprob.topics.shared.solver import work
from exactprob.topics.shared.topic import Topic

Symbols = Sequence[str]
Events = Mapping[str, str] | None


class Model:
    """A subclass takes its section's keys, and `symbols` and `events`, as keywords, and builds a Topic."""

    _judges_another = False  # its section may stand beside another, whose model it gets as `classifier`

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
        scope = replace(topic.scope, symbols=names or topic.scope.symbols, queries={**laws, **shared, **own})
        topic.scope = with_events(scope, definitions)
        self._topic = topic

    def solve(self, query: str | Expr, method: str | None = None) -> Solution:
        """The worked solution of one query. `method` chooses among the ways that this model offers."""
        if isinstance(query, Expr):
            from exactprob.render.formats.solution import plain

            return Solution(work(self._topic, Question("", plain(query, Notation()), method=method), query))
        return Solution(work(self._topic, Question("", settings.text("the query", query), method=method)))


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
