"""The value of any term, for the marker and for mistakes: the end of its own derivation."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, conjuncts, is_event
from exactprob.core.expr.nodes import Ask, Expr, Sym
from exactprob.core.expr.outcomes import Taken
from exactprob.core.expr.symbols import Point
from exactprob.topics.variables.derivations.arguments import ARGUMENTS
from exactprob.topics.variables.derivations.solver import Solver
from exactprob.topics.variables.derivations.tables import chances_of
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.points import points, witness_at
from exactprob.topics.variables.setting import symbols_in

if TYPE_CHECKING:
    from exactprob.topics.variables.topic import RandomVariables

Result = TypeVar("Result")
_POINTS_TRIED = 12


class Attempt(NamedTuple, Generic[Result]):
    """`result` is the error itself where the answer is undefined."""

    solver: Solver
    point: Point
    result: Result | ZeroDivisionError


def attempted(
    topic: RandomVariables,
    query: Expr,
    work: Callable[[Solver], Result],
    trees: Callable[[Result], list[Expr]],
) -> Attempt[Result]:
    """The work, done at the point where its result keeps the most symbols: P(X > t) for a t within the support."""
    best: tuple[int, Attempt[Result]] | None = None
    refusal = None
    for point in islice(points(topic.setting, query), _POINTS_TRIED):
        s = Solver(topic, topic.setting, witness_at(point, topic.setting, query), topic.blackboard())
        try:
            result = work(s)
            kept = symbols_in(*trees(result))
            rank, attempt = (
                2 * len(kept) + (frozenset((0,)) not in s.witness.met.values()),
                Attempt(s, point, result),
            )
            if rank % 2 and kept and kept >= symbols_in(topic.setting.expanded(query)):
                return attempt
        except ZeroDivisionError as error:
            rank, attempt = -1, Attempt(s, point, error)
        except Beyond as error:
            refusal = refusal or error
            break
        best = (rank, attempt) if best is None or rank > best[0] else best
    if best is None or (refusal and best[0] < 2):
        raise refusal or InputError("no values of the symbols make these laws valid. Check them.")
    return best[1]


class Derived(World):
    def __init__(self, topic: RandomVariables) -> None:
        self._topic = topic
        self._known: dict[Expr, Value] = {}

    def probability(self, event: Expr) -> Value:
        return self.value(Prob(event))

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        return self.value(Prob(event, given))

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        def work(s: Solver) -> dict[Value, Value] | None:
            return chances_of(s.under(conjuncts(given)), term)

        found = attempted(self._topic, Prob(term, given), work, lambda _: []).result
        if isinstance(found, ZeroDivisionError):
            raise found
        if found is None:
            raise InputError(
                "this needs variables with finitely many values. Ask about each of them, or about events."
            )
        return dict[Taken, Value](found.items())

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, Sym) and node in self._topic.setting.constants:
            return evaluate(self._topic.setting.constants[node])
        if not isinstance(node, Prob | Ask):
            return super().leaf(node)
        if not is_a_number(node):
            raise NoValue(node)
        if node not in self._known:
            found = attempted(self._topic, node, lambda s: s.chain(node).last, lambda last: [last]).result
            if isinstance(found, ZeroDivisionError):
                raise found
            self._known[node] = evaluate(found)
        return self._known[node]

    def at(self, point: Point) -> World:
        return self._topic.at(point).world

    def is_monotone(self, term: Expr, symbol: str) -> bool:
        return self._topic.setting.is_monotone(term, symbol)


def is_a_number(query: Prob | Ask) -> bool:
    """As opposed to a function, a table or a verdict."""
    if isinstance(query, Prob):
        return True
    is_function = (query.name == "cdf" and len(query.args) == 1) or (
        query.name == "density" and not (query.args and all(map(is_event, query.args)))
    )
    return query.name in ARGUMENTS and not is_function
