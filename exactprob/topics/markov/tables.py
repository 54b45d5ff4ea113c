"""The tables that are filled in one time after another. Each comes with its rule, and one cell worked out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.blocks import Chain, Figure, Formula, Grid, Note
from exactprob.core.expr.events import CERTAIN, Is, Prob, both, conjuncts, variables_in
from exactprob.core.expr.nodes import (
    Big,
    Call,
    Expr,
    FunctionOf,
    Label,
    Sym,
    label,
    number,
    product,
    relation,
    shortened,
    total,
)
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.markov import terms
from exactprob.topics.markov.board import STATES_SHOWN, Board, marked_as_rounded
from exactprob.topics.markov.pictures import Trellis
from exactprob.topics.markov.process import START
from exactprob.topics.markov.terms import below
from exactprob.topics.markov.trellis import Column, Viterbi

_FIRST_ROWS, _LAST_ROWS = 6, 4
_I, _J, _T = map(Sym, "ijt")
Term = Callable[[int, str], Expr]  # what the cell for a time and a state is the value of


class Table:
    """The cells of some of the `times`: all of a short run, and else the first, the last and the one `needed`."""

    def __init__(
        self, board: Board, term: Term, columns: Iterable[Column], times: range, needed: int = 0
    ) -> None:
        self.board, self.term, self.states = board, term, board.process.states
        kept = {*times[:_FIRST_ROWS], *times[-_LAST_ROWS:], needed}
        self.columns = {column.time: column for column in columns if column.time in kept}
        self.cells: dict[int, tuple[Claim, ...]] = {}
        for time, column in sorted(self.columns.items()):
            row = board.claims({term(time, state): column.value(state) for state in self.states})
            self.cells[time] = tuple(row.values())

    def possible(self, time: int) -> list[str]:
        """The states whose entry is not 0."""
        return [state for state in self.states if state in self.columns[time].weights]

    def arriving(self, time: int, state: str) -> list[Expr]:
        """For each way into the state, the entry of the time before times the move."""
        sources = (s for s in self.possible(time - 1) if state in self.board.process.moves.written[s])
        return [self.term(time - 1, source) * self.board.move(source, state) for source in sources]

    def example(self, time: int) -> str | None:
        """The state whose entry has the most to show."""
        return max(self.possible(time), key=lambda state: len(self.arriving(time, state)), default=None)

    def write(
        self,
        heading: Callable[[str], Expr],
        about: Words = "",
        at: Callable[[int], Words] = str,
        *beside: Grid,
    ) -> None:
        """`heading` names a state's column. With `about`, a second column says what is known `at` each time."""
        heads = (_T, about) if about else (_T,)
        rows: list[tuple[Words, ...]] = []
        for time, cells in self.cells.items():
            rows += [("…",) * (len(heads) + len(cells))] if rows and time - 1 not in self.cells else []
            rows.append((*(time, at(time))[: len(heads)], *cells))
        grid = Grid((*heads, *map(heading, self.states)), tuple(rows), labels=len(heads))
        self.board.once(*marked_as_rounded(grid, *beside))


def distributions(
    board: Board, term: Term, heading: Callable[[str], Expr], anchor: Is | None, last: int
) -> Table:
    """Where the chain is at each time up to the last, as a table if that takes more than one step."""
    table = Table(board, term, board.world.columns("forward", CERTAIN, anchor, last), range(last + 1))
    if anchor:
        del table.cells[0]
    for state in board.process.states:
        if anchor:
            board.move(anchor.value, state)
        else:
            board.begins_in(state)
    time = min(table.cells) + 1
    if time <= last and (chosen := table.example(time)):
        line = total(shortened(table.arriving(time, chosen)))
        example = board.with_numbers(Chain(term(time, chosen)).then(line, by_model=True))
        board.once(Note(say("markov.step_by_step")), example)
        table.write(heading)
    return table


def _entry(letter: str, time: Expr, state: Expr) -> Expr:
    return FunctionOf(below(letter, time), (state,))


class Recursion:
    """The forward, backward or Viterbi ("best") table of an event that is one window."""

    def __init__(
        self, board: Board, kind: str, event: Expr, anchor: Is | None = None, needed: int = 0
    ) -> None:
        self.board, self.kind, self.event, self.anchor = board, kind, event, anchor
        (self.window,) = board.process.windows(event)
        self.first, self.last = anchor.var.place if anchor else 0, self.window.last
        self.term: Term = partial(terms.cell, kind, event, anchor)
        columns = board.world.columns(kind, event, anchor, self.last)
        self.table = Table(board, self.term, columns, range(self.first, self.last + 1), needed)
        self.letter = terms.LETTERS[kind]
        self.is_plain = anchor is None and terms.outputs_in(event) is not None

    def write(self, viterbi: Viterbi | None = None) -> None:
        board, table = self.board, self.table
        name, event = (self.kind, CERTAIN) if self.is_plain else ("restricted", self.event)
        meaning = say(f"markov.{name}", entry=_entry(self.letter, _T, _J), t=_T, j=_J, event=event)
        board.write(Note(meaning, defines=self.letter))
        board.write(*(Formula(line, stated=True, once=True) for line in self._rules()))
        if examples := list(self._examples()):
            outputs = terms.outputs_in(self.event) or ()
            if viterbi and 1 < len(table.cells) == self.last + 1:
                board.once(Note(say("markov.with_sources", source=_entry("psi", _T, _J), i=_I)))
            words = (
                say("markov.for_outputs", outputs=", ".join(outputs), count=len(outputs))
                if 0 < len(outputs) < 12
                else say("markov.for_example")
            )
            board.once(Note(words), *examples)
        sources = self._sources(viterbi) if viterbi else ()
        about = say("markov.output" if self.is_plain else "markov.condition")
        table.write(lambda state: _entry(self.letter, _T, label(state)), about, self._known_at, *sources)
        if self.is_plain and self.kind != "backward" and len(table.cells) == self.last + 1 > 1:
            board.write(Figure(self._picture(viterbi)))

    def _rules(self) -> Iterator[Expr]:
        letter, output = self.letter, below("y", _T)
        if self.kind == "backward":
            later = below("p", _J, _I) * _emitted(_I, below("y", _T + 1)) * _entry(letter, _T + 1, _I)
            yield relation(_entry(letter, number(self.last), _J), "=", number(1))
            yield relation(_entry(letter, _T, _J), "=", Big("sum", _I, later))
        elif self.is_plain:
            start = Prob(relation(below(self.board.process.name, number(0)), "=", _J))
            yield relation(_entry(letter, number(0), _J), "=", start * _emitted(_J, below("y", number(0))))
            before = _entry(letter, _T - 1, _I) * below("p", _I, _J)
            combined = Big("max" if self.kind == "best" else "sum", _I, before)
            yield from [relation(_entry(letter, _T, _J), "=", _emitted(_J, output) * combined)] * bool(
                self.last
            )

    def _examples(self) -> Iterator[Chain]:
        board, table = self.board, self.table
        if self.kind == "backward":
            time, state = self.last - 1, table.states[0]
            onward = (
                product((board.move(state, to), *self._emission(self.last, to), self.term(self.last, to)))
                for to in board.process.moves.written[state]
            )
            yield board.with_numbers(Chain(self.term(time, state)).then(total(shortened(onward))))
            return
        if self.is_plain:
            first = next(iter(table.possible(0) or board.process.origin(None)[1].written[START]))
            line = product((board.begins_in(first), *self._emission(0, first)))
            yield board.with_numbers(Chain(self.term(0, first)).then(line))
        for time in (
            t for t in table.cells if t - 1 in table.cells and (self.is_plain or t > self.first + 1)
        ):
            if chosen := table.example(time):
                ways = shortened(table.arriving(time, chosen))
                combined = Call("max", ways) if self.kind == "best" and len(ways) > 1 else total(ways)
                line = product((*self._emission(time, chosen), combined))
                yield board.with_numbers(Chain(self.term(time, chosen)).then(line))
                return

    def _emission(self, time: int, state: str) -> list[Expr]:
        outputs = sorted(self.window.outputs.get(time, ()))
        return [total(self.board.emission(state, output) for output in outputs)] if outputs else []

    def _known_at(self, time: int) -> Words:
        if self.is_plain:
            return label(*self.window.outputs[time])
        parts = [part for part in conjuncts(self.event) if {v.index for v in variables_in(part)} == {time}]
        return both(*parts) if parts else ""

    def _sources(self, viterbi: Viterbi) -> Iterator[Grid]:
        def sources(time: int, state: str) -> Words:
            term = replace(terms.cell("best", self.event, None, time, state), name="source")
            return tuple(Claim(term, Label(source)) for source in viterbi.sources[time].get(state, ())) or "–"

        table = self.table
        if self.last and len(table.cells) == self.last + 1 and len(table.states) <= STATES_SHOWN:
            rows = ((time, *(sources(time, s) for s in table.states)) for time in range(1, self.last + 1))
            header = (_T, *(_entry("psi", _T, label(state)) for state in table.states))
            yield Grid(header, tuple(rows))

    def _picture(self, viterbi: Viterbi | None) -> Trellis:
        table, moves = self.table, self.board.process.moves.written
        times = range(1, self.last + 1)
        links = {
            (t, i, j): int(viterbi is None or i in viterbi.sources[t].get(j, ()))
            for t in times
            for i in table.possible(t - 1)
            for j in moves[i]
        }
        for path in viterbi.paths() if viterbi else ():
            links |= {(t, path[t - 1], path[t]): 2 for t in times}
        cells = tuple(table.cells.values())
        return Trellis(table.states, terms.outputs_in(self.event) or (), cells, tuple(links.items()))


def _emitted(state: Expr, output: Expr) -> Expr:
    return FunctionOf(below("e", state), (output,))
