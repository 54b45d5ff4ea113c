"""Stationary distributions: the equations of each closed class, and their mixtures where there are several."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from string import ascii_lowercase

from exactprob.core.derivation.answers import Matrix, Undefined
from exactprob.core.derivation.blocks import Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Boxed,
    Expr,
    Sym,
    Vector,
    label,
    number,
    relation,
    total,
)
from exactprob.core.phrase import Claim, say
from exactprob.topics.markov.board import STATES_SHOWN, Board
from exactprob.topics.markov.graph import States
from exactprob.topics.markov.process import unscaled
from exactprob.topics.markov.substitution import Substitution, is_short, solution, times, written
from exactprob.topics.markov.terms import about, all_equal, below, group, named

_PI, _I, _J = map(Sym, ("pi", "i", "j"))


def derive(board: Board, query: Ask, taken: Iterable[str]) -> Derivation:
    """`taken` are the names that the weights of a mixture must avoid."""
    graph, asked = board.world.graph, named(query)
    left = tuple(state for state in graph.states if graph.class_of(state) not in graph.closed)
    if left:
        zero = all_equal((about("stationary", state) for state in left), number(0))
        board.once(Note(say("markov.left_for_good", states=tuple(map(label, left)), zero=zero)))
    if asked and asked[0] in left:
        return board.boxed(Chain(query).then(number(0), say("markov.is_transient")))
    if len(graph.closed) > 1:
        return _several(board, query, taken)
    (members,) = graph.closed
    shares = _Shares(board, members, "stationary")
    after = []
    if (period := graph.period(members[0])) > 1:
        where = say("markov.class_has" if left else "markov.chain_has")
        length = Claim(about("period", members[0]), period)
        after.append(Note(say("markov.no_limit", where=where, period=length), once=True))
    if asked:
        return board.boxed(shares.finished(asked[0]), *after)
    shares.finish()
    terms = [about("stationary", state) for state in graph.states]
    values = list(map(board.world.value, terms))
    if len(values) <= STATES_SHOWN:
        _state_answer(
            board, graph.states, (board.results.get(term, number(0)) for term in terms), is_unique=True
        )
    return Derivation((*board.blocks, *after), board.world, _as_table(board, values))


class _Shares:
    """Writes the equations of one closed class, and solves them up to the share of its first state."""

    def __init__(self, board: Board, members: States, name: str) -> None:
        self._board = board
        self._terms: dict[str, Expr] = {state: about(name, state) for state in members}
        terms, into = self._terms, board.process.moves.transposed.written
        self._first, self._multiples = terms[members[0]], dict[Expr, Expr]()
        equations = {terms[j]: {terms[i]: p for i, p in into[j].items() if i in terms} for j in members}
        whole = total(terms.values())
        if len(members) == 1:
            board.once(Note(say("markov.all_the_rest", state=label(members[0]))))
            board.remember(self._first)
            return
        if len(members) <= STATES_SHOWN:
            balance = relation(_PI, "=", times(_PI, Sym("P", bold=True)))
            words = say(
                "markov.balance" if name == "stationary" else "markov.within",
                balance=balance,
                members=group(members),
            )
            lines = (Chain(term).then(written(side)) for term, side in equations.items())
            board.once(Note(words), *lines, Chain(number(1)).then(whole))
        others = {term: side for term, side in reversed(equations.items()) if term != self._first}
        if not is_short(others):
            inflow = Big("sum", _J, below("pi", _J) * below("p", _J, _I))
            board.once(*solution(board, relation(below("pi", _I), "=", inflow), terms))
            return
        working = Substitution(board, others)
        working.back(list(others))
        self._multiples = {term: written(working.solved[term]) for term in terms.values() if term in others}
        factor = 1 + added(evaluate(side[self._first]) for side in working.solved.values())
        multiples = total((self._first, *self._multiples.values()))
        summed = Chain(number(1)).then(multiples, say("markov.normalise"))
        summed = summed.then(times(board.shown(unscaled(factor)), self._first))
        board.once(Note(say("markov.in_terms_of", first=self._first)), *working.chains, summed)

    def finished(self, state: str) -> Chain:
        """The chain that ends in the state's share."""
        board, term = self._board, self._terms[state]
        first = Chain(self._first, once=self._first).then(board.remember(self._first))
        if term not in self._multiples:
            return first if term == self._first else board.with_numbers(Chain(term))
        board.write(first)
        return board.with_numbers(Chain(term).then(self._multiples[term]))

    def finish(self) -> None:
        """Work out every share."""
        for state, term in self._terms.items():
            if term in self._multiples:
                self._board.once(self.finished(state))
                self._board.remember(term)


def _several(board: Board, query: Ask, taken: Iterable[str]) -> Derivation:
    graph, world = board.world.graph, board.world
    board.once(Note(say("markov.several_classes", classes=tuple(map(group, graph.closed)))))
    for members in [graph.class_of(*named(query))] if query.args else graph.closed:
        if len(members) > 1:
            _Shares(board, members, "in_class").finish()
    if query.args:
        most = world.value(share := about("in_class", *named(query)))
        board.write(Note(say("markov.any_between", share=query, most=Claim(share, board.shown(most)))))
        return Derivation(
            tuple(board.blocks), world, Undefined(say("markov.not_unique"), (Fraction(0), most))
        )
    letters = [letter for letter in ascii_lowercase[:8] if letter not in taken]
    count = len(graph.closed) - 1
    free = [
        Sym(name)
        for name in (letters[:count] if count <= len(letters) else (f"w{k + 1}" for k in range(count)))
    ]
    weights = dict(zip(graph.closed, (*free, total((number(1), *(-weight for weight in free)))), strict=True))
    rule = "markov.one_weight" if count == 1 else "markov.weights"
    board.write(
        Note(say(rule, weights=tuple(weights.values()), classes=tuple(map(group, weights)), free=free[0]))
    )
    entries = [
        times(board.shown(world.value(about("in_class", state))), weights[members])
        if (members := graph.class_of(state)) in weights
        else number(0)
        for state in graph.states
    ]
    _state_answer(board, graph.states, entries, is_unique=False)
    return Derivation(tuple(board.blocks), world, _as_table(board, list(map(evaluate, entries))))


def _state_answer(board: Board, states: States, entries: Iterable[Expr], is_unique: bool) -> None:
    shares = Vector(tuple(about("stationary", state) for state in states))
    line = relation(shares if len(states) <= 4 else _PI, "=", Boxed(Vector(tuple(entries))))
    board.write(Formula(line, stated=not is_unique, term=shares if is_unique else None))


def _as_table(board: Board, values: Sequence[Value]) -> Matrix:
    return Matrix(((board.process.name, "P"), *zip(board.process.states, values, strict=True)))
