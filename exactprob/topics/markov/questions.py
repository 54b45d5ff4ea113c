"""The solutions for transitions(n), classes, period(state) and viterbi("…")."""

from __future__ import annotations

from dataclasses import replace
from itertools import cycle, islice

from exactprob.core.derivation.answers import Items, Matrix, group_name
from exactprob.core.derivation.blocks import Chain, Formula, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.events import conjuncts
from exactprob.core.expr.nodes import (
    Ask,
    Boxed,
    Expr,
    Mul,
    Relation,
    SetOf,
    label,
    number,
    relation,
    shortened,
    total,
)
from exactprob.core.phrase import Claim, Words, YesOrNo, say
from exactprob.topics.markov.board import STATES_SHOWN, Board, diagram, marked_as_rounded
from exactprob.topics.markov.graph import Graph, States
from exactprob.topics.markov.tables import Recursion
from exactprob.topics.markov.terms import about, all_equal, arrows, count_in, group, named, step
from exactprob.topics.markov.trellis import Viterbi
from exactprob.topics.markov.world import halves

MOST_STATES_IN_A_POWER = 30


def transitions(board: Board, query: Ask) -> Derivation:
    """Pⁿ by squaring, with one entry worked out."""
    states, steps = board.process.states, count_in(query)
    if len(states) > MOST_STATES_IN_A_POWER:
        raise InputError(
            f"the matrix has {len(states)} rows, and the limit is {MOST_STATES_IN_A_POWER}. Ask for one probability."
        )
    powers = [steps]
    while powers[0] > 2:
        powers.insert(0, halves(powers[0])[0])
    for power in powers:
        if power > 1:
            _product(board, power, with_example=power in (2, steps))
        terms = (step(i, j, power) for i in states for j in states)
        entries = board.claims({term: board.world.value(term) for term in terms})
        rows: list[tuple[Words, ...]] = [
            (label(i), *(entries[step(i, j, power)] for j in states)) for i in states
        ]
        board.write(
            *marked_as_rounded(Grid((_power(power), *map(label, states)), tuple(rows), once=power < steps))
        )
    body = ((i, *(board.world.value(step(i, j, steps)) for j in states)) for i in states)
    known = (replace(block, once=True) for block in board.blocks if isinstance(block, Grid))
    return Derivation(
        tuple(board.blocks), board.world, Matrix((("from/to", *states), *body)), stands_for=tuple(known)
    )


def _power(steps: int) -> Ask:
    return Ask("transitions", (number(steps),))


def _product(board: Board, power: int, with_example: bool) -> None:
    one, other = halves(power)
    rule = relation(_power(power), "=", Mul((_power(one), _power(other)), tight=True))
    board.once(Note(say("markov.product_example" if with_example else "markov.product", rule=rule)))
    if with_example:
        left, right, states = board.world.power(one), board.world.power(other), board.process.states
        ways = {(i, j): [k for k in states if k in left[i] and j in right[k]] for i in states for j in states}
        i, j = max(ways, key=lambda pair: len(ways[pair]))
        for via in ways[i, j]:
            board.move(i, via), board.move(via, j)
        line = total(shortened(step(i, via, one) * step(via, j, other) for via in ways[i, j]))
        board.once(board.with_numbers(Chain(step(i, j, power)).then(line)))


def classes(board: Board, query: Ask) -> Derivation:
    graph = board.world.graph
    board.write(diagram(board.process), Note(say("markov.communicate"), once=True))
    header = (say("markov.class"), say("markov.round_trip"), say("markov.way_out"), "")
    board.write(Grid(header, tuple(_row(graph, members) for members in graph.classes), labels=len(header)))
    groups = tuple(Boxed(SetOf(shortened(map(label, members), STATES_SHOWN))) for members in graph.classes)
    board.write(Note(say("markov.classes_are" if len(groups) > 1 else "markov.irreducible", classes=groups)))
    answer = Items(tuple(map(group_name, graph.classes)))
    words = [(word, group_name(graph.states)) for word in ("irreducible", "irreduzibel")]
    return Derivation(tuple(board.blocks), board.world, answer, other_names=words.copy)


def _row(graph: Graph, members: States) -> tuple[Words, ...]:
    way_out = graph.way_out(members)
    closed = say("markov.absorbing" if len(members) == 1 else "markov.closed")
    trip = graph.round_trip(members)
    return (
        Claim(about("class", members[0]), SetOf(shortened(map(label, members)))),
        arrows(trip, 8) if len(members) > 1 else "–",
        arrows(way_out) if way_out else "–",
        Claim(about("is_closed", members[0]), YesOrNo(way_out is None, closed, say("markov.transient"))),
    )


def period(board: Board, query: Ask) -> Derivation:
    graph, (state,) = board.world.graph, named(query)
    if not (value := graph.period(state)):
        return board.undefined(say("markov.no_return", state=label(state)))
    returns = (say("markov.return", count=len(walk) - 1, walk=arrows(walk)) for walk in graph.returns(state))
    board.write(Note(say("markov.returns", period=query, state=label(state), returns=tuple(returns))))
    if value > 1:
        turn = shortened(islice(cycle(map(group, graph.phases(state))), value + 1))
        board.write(
            Note(
                say(
                    "markov.phases", turn=Relation(turn, ("→",) * (len(turn) - 1)), period=Claim(query, value)
                )
            )
        )
    return board.boxed(Chain(query).then(number(value), None if value > 1 else say("markov.aperiodic")))


def viterbi(board: Board, query: Ask) -> Derivation:
    if board.process.symbols:
        raise InputError("which path is the most likely depends on the symbols. Give numbers.")
    (observed,) = query.args
    table = Recursion(board, "best", observed)
    search = Viterbi(board.process, table.window)
    if not search.ends:
        return impossible_outputs(board, observed)
    table.write(search)
    first, *ties = paths = search.paths()
    ends = [table.term(table.last, state) for state in search.ends]
    best = all_equal(ends, board.results[ends[0]])
    count = search.count()
    found = "markov.one_path" if count == 1 else "markov.tied" if count == len(paths) else "markov.many_tied"
    back = say("markov.largest", best=best)
    board.write(
        Note(say("common.sentences", first=back, second=say(found, count=number(count), shown=len(paths))))
    )
    board.write(*(_path(path) for path in paths))
    answer = Items(first, True, tuple(ties))
    return Derivation(tuple(board.blocks), board.world, answer, accepts=search.is_best, broke_tie=count > 1)


def impossible_outputs(board: Board, observed: Expr) -> Derivation:
    """Name the first output that cannot occur."""
    parts = conjuncts(observed)
    columns = board.world.columns("forward", observed, None, len(parts) - 1)
    time = next(column.time for column in columns if not column.weights)
    return board.undefined(say("markov.cannot_emit", output=parts[time]))


def _path(states: States) -> Formula | Note:
    if sum(len(state) + 3 for state in states) > 70:
        return Note(say("markov.long_path", states=", ".join(states)))
    return Formula(Boxed(arrows(states)), stated=True)
