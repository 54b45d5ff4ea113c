"""Whether and when a chain reaches some states, by conditioning on its first step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from operator import itemgetter

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.values import added
from exactprob.core.expr.events import Prob, both
from exactprob.core.expr.nodes import INFINITY, Ask, Big, Boxed, Expr, Sym, label, number, relation, total
from exactprob.core.phrase import Words, say
from exactprob.topics.markov.board import STATES_SHOWN, Board
from exactprob.topics.markov.graph import States
from exactprob.topics.markov.substitution import CONSTANT, Side, Substitution, is_short, solution, written
from exactprob.topics.markov.terms import about, all_equal, arrows, below, targets_of

_I, _J = map(Sym, "ij")


def hitting(board: Board, query: Prob) -> Chain:
    """hᵢ = Σⱼ pᵢⱼ hⱼ, where h is 1 on the targets, and 0 where they are out of reach."""
    targets, graph = targets_of(query), board.world.graph
    seen = graph.routes(board.world.start(query.given), targets)
    lost = [s for s in graph.states if s in seen and graph.leads_to[s].isdisjoint(targets)]

    def term(state: str) -> Expr:
        return about("hit", state, *targets)

    facts: list[Words] = [all_equal(map(term, targets), number(1))]
    if lost:
        zero, states = all_equal(map(term, lost), number(0)), tuple(map(label, lost))
        facts.append(say("markov.lost", known=zero, states=states, targets=tuple(map(label, targets))))
    _introduce(board, "h", Prob(query.event, _starting_in_i(board)), targets, tuple(facts))
    known = {term(state): 1 for state in targets} | {term(state): 0 for state in lost}
    return _solved(board, query, query.given, term, known, cost=0)


def waiting(board: Board, query: Ask) -> Derivation:
    """kᵢ = 1 + Σⱼ pᵢⱼ kⱼ, where k is 0 on the targets."""
    targets, given = targets_of(query), both(*query.given) if query.given else None
    states = tuple(map(label, targets))
    for state in board.world.start(given):
        for route in board.world.traps(state, targets):
            name = "markov.trapped" if len(route) > 1 else "markov.never"
            why = say(
                name, route=arrows(route), end=label(route[-1]), states=states, infinite=Boxed(INFINITY)
            )
            answer = Undefined(say("markov.infinite"), is_infinite=True)
            return Derivation((*board.blocks, Note(why)), board.world, answer)

    def term(state: str) -> Expr:
        return about("wait", state, *targets)

    meaning = replace(query, given=(_starting_in_i(board),))
    _introduce(board, "k", meaning, targets, all_equal(map(term, targets), number(0)))
    return board.boxed(_solved(board, query, given, term, {term(state): 0 for state in targets}, cost=1))


def _starting_in_i(board: Board) -> Expr:
    return relation(below(board.process.name, number(0)), "=", _I)


def _introduce(board: Board, letter: str, meaning: Expr, targets: States, known: Words) -> None:
    time, unknown = about("steps_to", *targets), relation(below(letter, _I), "=", meaning)
    states = tuple(map(label, targets))
    words = say("markov.first_time", time=time, states=states, unknown=unknown, known=known)
    board.write(Note(words, defines=letter))


def _solved(
    board: Board,
    query: Expr,
    given: Expr | None,
    term: Callable[[str], Expr],
    known: dict[Expr, int],
    cost: int,
) -> Chain:
    """Write the equations of the states that can be visited, solve them, and average over the start."""
    moves, start = board.process.moves, board.world.start(given)
    seen = board.world.graph.routes(start, targets_of(query))
    unknown = [state for state in seen if term(state) not in known]
    lines, equations = [], dict[Expr, Side]()
    for state in reversed(unknown):  # the farthest first, so that the start is solved for last
        row = {term(to): chance for to, chance in moves.written[state].items()}
        constant = cost + added(moves.chance(state, to) for to in moves.written[state] if known.get(term(to)))
        side = {CONSTANT: board.shown(constant)} if constant != 0 else {}
        equations[term(state)] = side | {other: p for other, p in row.items() if other not in known}
        chain = Chain(term(state)).then(written(({CONSTANT: CONSTANT} if cost else {}) | row))
        lines.append((moves.columns.index(state), chain.then(written(equations[term(state)]))))
    board.results |= {each: number(value) for each, value in known.items()}
    if 0 < len(unknown) <= STATES_SHOWN:
        board.write(Note(say("markov.first_step")), *(chain for _, chain in sorted(lines, key=itemgetter(0))))
    wanted = [term(state) for state in start if term(state) in equations]
    if is_short(equations):
        working = Substitution(board, equations)
        working.back(wanted)
        if working.chains and len(equations) > 1:
            board.write(Note(say("markov.solve")))
        board.write(*working.chains)
        board.results |= {each: written(working.solved[each]) for each in wanted}
    else:
        letter = "k" if cost else "h"
        onward = Big("sum", _J, below("p", _I, _J) * below(letter, _J))
        rule = relation(below(letter, _I), "=", 1 + onward if cost else onward)
        board.write(
            *solution(board, rule, {state: term(state) for state in moves.columns if state in unknown})
        )
    if len(start) == 1:
        return board.with_numbers(Chain(query).then(term(*start)))
    average = total(board.begins_in(state) * term(state) for state in start)
    return board.with_numbers(Chain(query).then(average, say("markov.over_start"), by_model=True))
