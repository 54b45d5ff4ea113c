"""What every argument works with: the variables under some conditions, and the board that it writes on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.derivation.laws import substituted
from exactprob.core.derivation.number_style import needs_a_table
from exactprob.core.derivation.pictures import Picture
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import to_sympy
from exactprob.core.exact.values import digits, has_symbols, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Prob, Var, conjuncts, prob, variables_in
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Expr,
    Integral,
    Rounded,
    Sym,
    holds_a,
    node_count,
    walk,
    with_values,
)
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.variables.engine.trees import Formula, plainest
from exactprob.topics.variables.engine.witness import Witness
from exactprob.topics.variables.setting import Setting

if TYPE_CHECKING:
    from exactprob.topics.shared.topic import Topic

GIVEN = say("variables.given")  # such a line is left out where it is only a part
_SHORT_CLOSED_FORM = 9  # nodes
_CARRIED_DIGITS = 4
_COPIES_SPELLED = 12


def why(name: str, /, **arguments: Words) -> Phrase:
    return say(f"variables.{name}", **arguments)


def step(chain: Chain, line: Expr, reason: Phrase | None = None) -> Chain:
    """The chain with a line that rests on this problem's variables, rather than being a law of probability."""
    return chain.then(line, reason, by_model=True)


@dataclass
class Solver:
    """Of the conditions that are `given`, `pins` have fixed a variable in the setting, and `rest` remain."""

    topic: Topic
    setting: Setting
    witness: Witness
    board: Blackboard
    given: tuple[Expr, ...] = ()
    pins: Mapping[Expr, Expr] = field(default_factory=dict)
    rest: tuple[Expr, ...] = ()
    parent: Solver | None = None
    pictures: dict[Expr, Picture] = field(default_factory=dict)
    _values: dict[Expr, Expr] = field(default_factory=dict)
    _conditioned: dict[tuple[Expr, ...], Solver] = field(default_factory=dict)

    @property
    def root(self) -> Solver:
        """The solver without conditions."""
        return self.parent or self

    def apart(self, witness: Witness | None = None) -> Solver:
        """A solver for the same variables with an empty board."""
        values = {} if witness else self.root._values
        return Solver(self.topic, self.root.setting, witness or self.witness, self.topic.blackboard(), _values=values)

    def under(self, conditions: Iterable[Expr]) -> Solver:
        from exactprob.topics.variables.derivations.conditions import conditioned

        root, key = self.root, tuple(conditions)
        if key and key not in root._conditioned:
            root._conditioned[key] = conditioned(root, key)
        return root._conditioned[key] if key else root

    def chain(self, term: Expr) -> Chain:
        """The working for a probability or a query, whose parts are written on the board before it."""
        from exactprob.topics.variables.derivations.arguments import ARGUMENTS

        if isinstance(term, Prob):
            return ARGUMENTS["P"](self.under(conjuncts(term.given)), term)
        assert isinstance(term, Ask)
        return ARGUMENTS[term.name](self.under(part for given in term.given for part in conjuncts(given)), term)

    def result(self, term: Expr) -> Expr:
        """The term's value as it is printed, with its working on the board."""
        board = self.board
        if term not in board.results:
            first, chain = len(board.blocks), self.chain(term)
            if isinstance(chain.last, Rounded):
                last = replace(chain.steps[-1], expr=Rounded(chain.last.value, _CARRIED_DIGITS))
                chain = replace(chain, steps=(*chain.steps[:-1], last))
            board.results[term] = chain.last
            if [each.reason for each in chain.steps] != [GIVEN]:
                board.keep(chain, term)
            board.blocks[first:] = [replace(block, serves=(term, *block.serves)) for block in board.blocks[first:]]
        return board.results[term]

    def unworked(self, term: Expr) -> Expr:
        """The term's value as it is printed, with no working."""
        values = self.root._values
        if term not in values:
            values[term] = self.board.results.get(term) or self.apart().result(term)
        return values[term]

    def value(self, term: Expr) -> Value:
        return evaluate(self.unworked(term))

    def chance_of(self, event: Expr) -> Prob:
        return prob(event, *self.given)

    def ask(self, name: str, *args: Expr) -> Ask:
        return Ask(name, args, self.given)

    def meant(self, node: Expr) -> Expr:
        """The node in terms of the variables that are still random."""
        node = self.setting.expanded(node)
        if holds_a(node, Aggregate) and any(isinstance(var, Var) and var.index for var in self.pins):
            node = self.setting.written_out(node, _COPIES_SPELLED)
        return with_values(node, self.pins)

    def note(self, words: Words) -> None:
        if (note := Note(words, once=True)) not in self.board.blocks:
            self.board.write(note)

    def shown(self, value: Value | Formula) -> Expr:
        value = normal(value)
        if isinstance(value, Fraction):
            return self.board.numbers.exact(value)
        return plainest(self.witness.simplified(to_sympy(value)))

    def letter_for(self, term: Expr, *taken: Sym, is_whole: bool = False) -> Sym:
        """The letter for a value of the term: x for X, unless that is in use."""
        named = variables_in(term)
        own = named[0].name[0].lower() if isinstance(term, Var) and named[0].name.isascii() else ""
        used = {"e", "f", "d", *(symbol.name for symbol in (*self.witness.values, *taken))}
        wishes = own.replace("p", "" if is_whole else "p") + ("kjim" if is_whole else "tuv" if own else "ztuv") + "xysrqw"
        return Sym(next(letter for letter in wishes if letter not in used))

    def finished(self, chain: Chain) -> Chain:
        """The chain, with each part of its last line worked out and put in, and taken to its result."""
        parts = [node for node in walk(chain.last, stop=(Prob, Ask)) if isinstance(node, Prob | Ask)]
        results = {part: self.result(part) for part in parts}
        line = substituted(chain.last, results)
        if holds_a(line, Rounded) and isinstance(evaluate(line), Fraction):
            # Rounded terms must not lead up to an exact fraction.
            line = substituted(chain.last, {part: self.shown(evaluate(own)) for part, own in results.items()})
        return self.closed(step(chain, line))

    def closed(self, chain: Chain) -> Chain:
        """The chain, taken from a line of arithmetic to its result."""
        line, value = chain.last, evaluate(chain.last)
        if isinstance(value, Fraction):
            return self.board.numbers.closed(chain)
        is_open = holds_a(line, Integral, Big, Rounded)
        if any(isinstance(node, Call) and node.name.startswith("Phi") for node in walk(line)) and has_symbols(value):
            return chain
        if has_symbols(value) or not needs_a_table(form := self.shown(value)):
            form = self.shown(value)
            form = form if is_open or node_count(form) < node_count(line) else line
            if has_symbols(value) or node_count(form) <= _SHORT_CLOSED_FORM * (2 if is_open else 1) and not holds_a(line, Rounded) and _has_short_numbers(form):
                return replace(chain.then(form), with_decimal=True)
        return replace(chain.then(Rounded(value)), with_decimal=True)


def _has_short_numbers(form: Expr) -> bool:
    values = (getattr(node, "value", 0) for node in walk(form))
    return not holds_a(form, Rounded) and all(abs(value) < 10**4 for value in values if isinstance(value, Fraction))


def to_places(value: Value, places: int) -> Expr:
    """The value with that many decimal places, and at least two digits."""
    return Rounded(value, max(places + digits(value, 3).magnitude + 1, 2))


def places_for(result: Value) -> int:
    """How many places the terms of a sum need, so that its result follows from them."""
    return max(4, 3 - digits(result, 3).magnitude) if result != 0 else 4
