"""What the usual mistakes with a chain would answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Items, Matrix, group_name
from exactprob.core.derivation.mistakes import Alternative, attempted
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added
from exactprob.core.expr.events import Is, Prob, Var, both, conjuncts, variables_in
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import say
from exactprob.topics.markov.graph import Graph
from exactprob.topics.markov.process import START, SURE, Rows, unscaled
from exactprob.topics.markov.terms import count_in, named, outputs_in, step, targets_of
from exactprob.topics.markov.trellis import Viterbi, leaders
from exactprob.topics.markov.world import ChainWorld

# Each mistake's id, and how to compute its answer.
Slips = Iterator[tuple[str, Callable[[], Answer]]]


def of(world: ChainWorld, query: Expr) -> Iterator[Alternative]:
    if targets_of(query):
        slips = _of_first_steps(world, query)
    elif isinstance(query, Prob):
        has_outputs = any(var.name != world.process.name for var in variables_in(query))
        slips = (_of_outputs if has_outputs else _of_paths)(world, query)
    else:
        assert isinstance(query, Ask)
        slips = _OF_QUERIES[query.name](world, query)
    for id, compute in slips:
        yield from attempted(id, compute, say(f"markov.{id}"))


def _transposed(world: ChainWorld) -> ChainWorld:
    return ChainWorld(replace(world.process, moves=world.process.moves.transposed))


def _shifted(event: Expr, steps: int) -> Expr:
    return rewrite(
        event, lambda part: replace(part, index=part.place + steps) if isinstance(part, Var) else None
    )


def _of_paths(world: ChainWorld, query: Prob) -> Slips:
    process, event, given = world.process, query.event, query.given
    now = max((var.place for var in variables_in(given)), default=0)
    first = min((var.place for var in variables_in(event)), default=0)
    if first > now and len(variables_in(event)) == 1:
        yield "one-step-too-many", lambda: world.conditional(_shifted(event, 1), given)
        if first > now + 1 or given is None:
            yield "one-step-too-few", lambda: world.conditional(_shifted(event, -1), given)
    if first >= now:
        yield "transposed-matrix", lambda: _transposed(world).value(query)
    if isinstance(event, Is) and first > now + 1 and (given is None or process.is_state(given)):
        start = world.start(given).items()
        chance, steps = process.moves.chance, first - now
        yield "entries-raised", lambda: added(p * chance(state, event.value) ** steps for state, p in start)
    if given is None and (anchor := process.anchor(event, event)) and anchor != event:
        yield "start-left-out", lambda: world.conditional(event, anchor)


def _of_outputs(world: ChainWorld, query: Prob) -> Slips:
    process, event, given = world.process, query.event, query.given
    if given is None:  # in a quotient it all but cancels, and no variant could tell it from the key
        yield "transposed-matrix", lambda: _transposed(world).value(query)
    if given is None and (outputs := outputs_in(event)):
        flat = Rows(process.states, {START: dict.fromkeys(process.states, SURE)})
        yield "start-left-out", lambda: ChainWorld(replace(process, start=flat)).value(query)
        yield "move-before-first-output", lambda: world.probability(_shifted(event, 1))
        if not process.symbols:
            *_, last = world.columns("best", event, None, len(outputs) - 1)
            yield "max-for-sum", lambda: unscaled(max(last.weights.values(), default=0), last.scale)
            yield "max-for-sum", lambda: last.total
    if isinstance(event, Is) and outputs_in(given):
        time, seen = event.var.place, conjuncts(given)
        yield "later-outputs-ignored", lambda: world.conditional(event, both(*seen[: time + 1]))


def _of_first_steps(world: ChainWorld, query: Expr) -> Slips:
    targets, moves = targets_of(query), world.process.moves
    given = query.given if isinstance(query, Prob) else next(iter(getattr(query, "given", ())), None)
    start = world.start(given).items()
    at_once = added(p * moves.chance(state, target) for state, p in start for target in targets)
    if isinstance(query, Prob):
        yield "first-step-only", lambda: at_once
        return
    # Without the 1, the equations have the solution 0. Some leave it out in the start's equation alone.
    yield "step-not-counted", lambda: Fraction(0)
    yield "step-not-counted", lambda: world.value(query - 1)
    yield "one-step-too-many", lambda: world.value(query + 1)
    yield "first-step-only", lambda: unscaled(1 / at_once)


def _of_power(world: ChainWorld, query: Ask) -> Slips:
    states, steps = world.process.states, count_in(query)

    def matrix(entry: Callable[[str, str], Expr]) -> Callable[[], Answer]:
        rows = ((i, *(world.value(entry(i, j)) for j in states)) for i in states)
        return lambda: Matrix((("from/to", *states), *rows))

    yield "transposed-matrix", matrix(lambda i, j: step(j, i, steps))
    yield "one-step-too-many", matrix(lambda i, j: step(i, j, steps + 1))
    if steps > 1:
        yield "entries-raised", matrix(lambda i, j: step(i, j) ** steps)
        yield "one-step-too-few", matrix(lambda i, j: step(i, j, steps - 1))


def _of_stationary(world: ChainWorld, query: Ask) -> Slips:
    states, closed = world.process.states, world.graph.closed

    def answer(values: dict[str, Value]) -> Callable[[], Answer]:
        table = Matrix(
            ((world.process.name, "P"), *((state, values.get(state, Fraction(0))) for state in states))
        )
        return lambda: values.get(named(query)[0], Fraction(0)) if query.args else table

    # Pπ = π holds for every constant vector.
    yield "transposed-matrix", answer(dict.fromkeys(states, Fraction(1, len(states))))
    for shares in map(world.shares, closed):
        if len(closed) > 1:
            yield "one-of-many", answer(shares)
            continue
        for unit in [*shares.values()][:: max(len(shares) - 1, 1)]:
            yield "not-normalised", answer({state: unscaled(share / unit) for state, share in shares.items()})


def _of_classes(world: ChainWorld, query: Ask) -> Slips:
    moves = world.process.moves
    both_ways = {state: row | moves.transposed.entries[state] for state, row in moves.entries.items()}
    yield (
        "one-way-is-enough",
        lambda: Items(tuple(map(group_name, Graph(Rows(moves.columns, both_ways)).classes))),
    )
    yield "closed-classes-only", lambda: Items(tuple(map(group_name, world.graph.closed)))


def _of_period(world: ChainWorld, query: Ask) -> Slips:
    if walk := next(world.graph.returns(*named(query)), None):
        yield "shortest-return", lambda: Fraction(len(walk) - 1)


def _of_viterbi(world: ChainWorld, query: Ask) -> Slips:
    process, (observed,) = world.process, query.args
    outputs, emissions = outputs_in(observed) or (), process.emissions
    assert emissions
    if world.probability(observed) == 0:
        return

    def by_rows(kind: str) -> Items:
        columns = world.columns(kind, observed, None, len(outputs) - 1)
        return Items(tuple(leaders(column.weights)[0] for column in columns), True)

    greedy: list[str] = []
    for output in outputs:
        chances = process.moves.chances[greedy[-1]] if greedy else world.start(None)
        greedy += leaders({state: p * emissions.chance(state, output) for state, p in chances.items()})[:1]
    likeliest = (leaders({s: emissions.chance(s, output) for s in process.states})[0] for output in outputs)
    yield "greedy-path", lambda: Items(tuple(greedy), True)
    yield "not-traced-back", lambda: by_rows("best")
    yield "sum-for-max", lambda: by_rows("forward")
    yield "moves-ignored", lambda: Items(tuple(likeliest), True)
    yield "path-reversed", lambda: Items(Viterbi(process, *process.windows(observed)).paths()[0][::-1], True)


_OF_QUERIES = {
    "transitions": _of_power,
    "stationary": _of_stationary,
    "classes": _of_classes,
    "period": _of_period,
    "viterbi": _of_viterbi,
}
