"""The blackboard of a chain, with the tables that several kinds of solution write on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import islice

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import NumberStyle, exact_within
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import digits, has_symbols
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, FunctionOf, Num, Rounded, Sym, label, number, relation, total
from exactprob.core.expr.walking import holds_a, walk
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.markov.pictures import Diagram
from exactprob.topics.markov.process import START, Process, Rows
from exactprob.topics.markov.terms import about, below, step
from exactprob.topics.markov.world import ChainWorld

STATES_SHOWN = 16  # with more, the statement leaves out the table, and a solution the equations
_DIGITS_CARRIED, _LONG_DIGITS = 4, 6
_TINY = Fraction(1, 1000)


@dataclass
class Board(Blackboard):
    world: ChainWorld

    @property
    def process(self) -> Process:
        return self.world.process

    def shown(self, value: Value) -> Expr:
        """A value as it is printed in a table or put into a line."""
        if not has_symbols(value):
            return Rounded(value, _DIGITS_CARRIED) if _is_long(value) else self.numbers.exact(value)
        from exactprob.topics.markov.formulas import in_positive_factors

        return in_positive_factors(value, self.process.point or {})

    def claims(self, values: Mapping[Expr, Value]) -> dict[Expr, Claim]:
        """Results that stand together, in one form. They are remembered, so that later lines can put them in."""
        shown = {term: self.shown(value) for term, value in values.items()}
        inner = {term: p for term, p in values.items() if isinstance(p, Fraction) and p.denominator > 1}
        if any(map(_is_long, inner.values())):
            is_tiny = min(inner.values()) < _TINY
            shown |= {term: Rounded(p, _DIGITS_CARRIED, is_tiny) for term, p in inner.items()}
        self.results |= shown
        return {term: Claim(term, form) for term, form in shown.items()}

    def remember(self, term: Expr) -> Expr:
        """The term's value as later lines put it in."""
        self.results[term] = self.shown(self.world.value(term))
        return self.results[term]

    def move(self, source: str, target: str) -> Expr:
        """pᵢⱼ, remembered as the author wrote it."""
        self.results[step(source, target)] = self.process.moves.shown(source, target)
        return step(source, target)

    def emission(self, state: str, output: str) -> Expr:
        assert self.process.emissions
        self.results[about("emission", state, output)] = self.process.emissions.shown(state, output)
        return about("emission", state, output)

    def begins_in(self, state: str) -> Expr:
        term = Prob(self.process.at(0, state))
        self.results[term] = self.process.origin(None)[1].shown(START, state)
        return term

    def with_numbers(self, chain: Chain) -> Chain:
        """The chain, taken from a line in terms whose values are known to its result."""
        chain = self.put_in(chain, None)
        return simplified(chain, self.shown(self.world.value(chain.last)))

    def boxed(self, chain: Chain, *after: Block) -> Derivation:
        """Everything so far, and then the chain, which ends in the answer."""
        if isinstance(chain.last, Rounded):
            closing = replace(chain.steps[-1], expr=self.numbers.carried(chain.last.value))
            chain = replace(chain, steps=(*chain.steps[:-1], closing))
        return Derivation((*self.blocks, replace(chain, with_decimal=True).boxed(), *after), self.world)

    def fill_gaps(self) -> None:
        """Work out the entries that were typed as ?."""
        for rows, term in ((self.process.moves, self.move), (self.process.emissions, self.emission)):
            for row, column in rows.gaps if rows else ():
                assert rows
                others = (-cell for key, cell in rows.written[row].items() if key != column)
                chain = Chain(term(row, column)).then(total((number(1), *others)), say("markov.row_sum"))
                self.once(chain.then(rows.shown(row, column)))


def simplified(chain: Chain, line: Expr) -> Chain:
    """The chain with the line, unless that only regroups a formula in symbols or makes it much longer."""
    new, old = (
        Counter(node for node in walk(each) if isinstance(node, Num | Sym)) for each in (line, chain.last)
    )
    is_no_plainer = holds_a(line, Sym) and (new == old or new.total() > 2 * old.total())
    return chain if is_no_plainer else chain.then(line)


def _is_long(value: Value) -> bool:
    return exact_within(value, _LONG_DIGITS) is None


def marked_as_rounded(*grids: Grid) -> tuple[Grid | Note, ...]:
    """The tables, and a remark if digits were cut in them."""
    forms = (cell.shown for grid in grids for row in grid.rows for cell in row if isinstance(cell, Claim))
    is_cut = any(
        isinstance(form, Rounded) and not digits(form.value, _DIGITS_CARRIED).exact for form in forms
    )
    return (*grids, Note(say("markov.rounded"), once=(grids,))) if is_cut else grids


def style_of(process: Process) -> NumberStyle:
    cells = (cell for rows in process.tables for row in rows.written.values() for cell in row.values())
    return NumberStyle.of(islice(cells, STATES_SHOWN**2))


def statement(process: Process) -> Iterator[Block]:
    name, (i, j, n) = process.name, map(Sym, "ijn")
    now, following = (below(name, time) for time in (n, n + 1))
    chance = Prob(relation(following, "=", j), relation(now, "=", i))
    move = relation(below("p", i, j), "=", chance)
    first = tuple(below(name, number(time)) for time in range(2))
    if len(process.states) > STATES_SHOWN:
        words = say(
            "markov.large_chain", first=first[0], second=first[1], count=len(process.states), move=move
        )
        yield Note(words, once=True, in_full=partial(_table, process.moves, "markov.from_to", step))
    else:
        yield Note(say("markov.chain", first=first[0], second=first[1], move=move), once=True)
        yield from _table(process.moves, "markov.from_to", step)
        yield from () if process.moves.gaps else (diagram(process),)
    if process.emissions:
        output = below(process.variables[1].name, n)
        chance = Prob(relation(output, "=", Sym("y")), relation(now, "=", j))
        emission = relation(FunctionOf(below("e", j), (Sym("y"),)), "=", chance)
        yield Note(say("markov.hidden", output=output, emission=emission), once=True)
        yield from _table(process.emissions, "markov.state_output", partial(about, "emission"))
    if process.start:
        yield Note(_start(process, process.start.written[START]), once=True)
    if process.symbols:
        yield Note(say("markov.positive"), once=True)


def diagram(process: Process) -> Figure:
    moves = process.moves.written.items()
    return Figure(Diagram(process.states, tuple((i, j, p) for i, row in moves for j, p in row.items())))


def _table(rows: Rows, corner: str, term: Callable[[str, str], Expr]) -> Sequence[Block]:
    def entry(row: str, column: str) -> Words:
        return "?" if (row, column) in rows.gaps else Claim(term(row, column), rows.shown(row, column))

    body = tuple((label(row), *(entry(row, column) for column in rows.columns)) for row in rows.written)
    return (Grid((say(corner), *map(label, rows.columns)), body, once=True),)


def _start(process: Process, chances: dict[str, Expr]) -> Words:
    if len(chances) == 1:
        return say("markov.starts_in", state=process.at(0, next(iter(chances))))
    facts = tuple(relation(Prob(process.at(0, state)), "=", chance) for state, chance in chances.items())
    return say("markov.starts_with", facts=facts)
