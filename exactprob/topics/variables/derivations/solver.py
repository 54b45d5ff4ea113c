"""What every argument works with: the variables under some conditions, and the board that it writes on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.derivation.laws import substituted
from exactprob.core.derivation.number_style import is_simple, needs_a_table
from exactprob.core.derivation.pictures import Picture
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import to_sympy
from exactprob.core.exact.values import digits, has_symbols, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, And, Prob, Var, prob, unnamed
from exactprob.core.expr.nodes import Add, Ask, Big, Call, Div, Expr, Integral, Num, Rounded, Sym, number
from exactprob.core.expr.walking import holds_a, node_count, rewrite, walk, with_values
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.variables.engine.trees import Formula, formula_of, in_phi, plainest
from exactprob.topics.variables.engine.witness import Witness
from exactprob.topics.variables.setting import Setting

if TYPE_CHECKING:
    from exactprob.topics.shared.topic import Topic

GIVEN = say("variables.given")  # such a line is left out where it is only a part
_SHORT_CLOSED_FORM = 9  # nodes
_CARRIED_DIGITS = 4
_COPIES_SPELLED = 12
_SMALLEST_ROUNDED = 1_000  # zeros after the point


def why(name: str, /, **arguments: Words) -> Phrase:
    return say(f"variables.{name}", **arguments)


def step(chain: Chain, line: Expr, reason: Phrase | None = None) -> Chain:
    """The chain with a line that rests on this problem's variables, rather than being a law of probability."""
    return chain.then(line, reason, by_model=True)


def is_given(chain: Chain) -> bool:
    """Whether the chain only repeats the statement."""
    return bool(chain.steps) and chain.steps[0].reason == GIVEN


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
    pictures: dict[Expr, Picture | None] = field(default_factory=dict)
    _values: dict[Expr, Expr] = field(default_factory=dict)
    _conditioned: dict[tuple[Expr, ...], Solver] = field(default_factory=dict)

    @property
    def root(self) -> Solver:
        """The solver without conditions."""
        return self.parent or self

    def apart(self, witness: Witness | None = None) -> Solver:
        """A solver for the same variables with an empty board."""
        values = {} if witness else self.root._values
        return Solver(
            self.topic, self.root.setting, witness or self.witness, self.topic.blackboard(), _values=values
        )

    def under(self, conditions: Iterable[Expr]) -> Solver:
        from exactprob.topics.variables.derivations.conditions import conditioned

        root, key = self.root, tuple(part for each in conditions for part in _conditions_in(each))
        if key and key not in root._conditioned:
            root._conditioned[key] = conditioned(root, key)
        return root._conditioned[key] if key else root

    def chain(self, term: Expr) -> Chain:
        """The working for a probability or a query, whose parts are written on the board before it."""
        from exactprob.topics.variables.derivations.arguments import ARGUMENTS

        assert isinstance(term, Prob | Ask)
        if isinstance(term, Prob) and (
            bounds := [node for node in walk(term, stop=(Ask,)) if isinstance(node, Ask)]
        ):
            values: dict[Expr, Expr] = {bound: self.shown(evaluate(self.result(bound))) for bound in bounds}
            other = self.chain(rewrite(term, values.get))
            return replace(other, start=term, steps=(*step(Chain(term), other.start).steps, *other.steps))
        given = term.given if isinstance(term, Ask) else (term.given,) if term.given else ()
        before, s = len(self.board.blocks), self.under(given)
        for block in self.board.blocks[before:]:
            if isinstance(block, Chain) and block.start == term:  # the conditions have brought it out already
                self.board.blocks.remove(block)
                return replace(block, once=False, recalled=False, serves=())
        return ARGUMENTS["P" if isinstance(term, Prob) else term.name](s, term)

    def result(self, term: Expr) -> Expr:
        """The term's value as it is printed, with its working on the board."""
        board = self.board
        if term not in board.results:
            first, chain = len(board.blocks), self.chain(term)
            chain = _carried(chain) if isinstance(chain.last, Rounded) else chain
            if is_given(chain):
                board.results[term] = chain.steps[0].expr
            else:
                board.keep(chain, term)
            board.blocks[first:] = [
                replace(block, serves=(term, *block.serves)) for block in board.blocks[first:]
            ]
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
        form = plainest(self.witness.simplified(to_sympy(value)))
        if (
            isinstance(form, Div)
            and isinstance(form.bottom, Add)
            and self._is_negative(form.top, form.bottom)
        ):
            return plainest(formula_of(-form.top)) / plainest(formula_of(-form.bottom))  # (1 − p)/(2 − p)
        return form

    def _is_negative(self, *parts: Expr) -> bool:
        formulas = list(map(formula_of, parts))
        are_known = all(formula.free_symbols <= self.witness.values.keys() for formula in formulas)
        return are_known and all(self.witness.peek(formula) < 0 for formula in formulas)

    def letter_for(self, term: Expr, *taken: Sym, is_whole: bool = False) -> Sym:
        """The letter for a value of the term: x for X, unless that is in use or would mislead."""
        own = term.name[0].lower() if isinstance(term, Var) else "z"
        suitable = "xynkm" if is_whole else "abcghlmnpqrstuvwxyz"
        wishes = (
            (own if own in suitable else "" if is_whole else "x")
            + ("kjim" if is_whole else "tuv")
            + "xyzsrqw"
        )
        used = {symbol.name for symbol in (*self.witness.values, *taken)}
        used |= {symbol.name for symbol in self.setting.constants if isinstance(symbol, Sym)}
        return Sym(next(letter for letter in wishes if letter not in used))

    def finished(self, chain: Chain) -> Chain:
        """The chain, with each part of its last line worked out and put in, and taken to its result."""
        parts = [node for node in walk(chain.last, stop=(Prob, Ask)) if isinstance(node, Prob | Ask)]
        results = dict(self.setting.constants)
        results.update((part, self.result(part)) for part in parts)
        line = substituted(chain.last, results)
        if holds_a(line, Rounded) and isinstance(value := evaluate(line), Fraction):
            if not is_simple(value):
                return self.closed(step(chain, line).then(Rounded(value)))
            # Rounded terms must not lead up to an exact fraction.
            line = substituted(chain.last, {part: self.shown(evaluate(own)) for part, own in results.items()})
        return self.closed(step(chain, line))

    def closed(self, chain: Chain) -> Chain:
        """The chain, taken from a line of arithmetic to its result: a fraction, a short closed form, or digits."""
        line, value = chain.last, evaluate(chain.last)
        if isinstance(line, Rounded):
            return replace(chain, with_decimal=True)
        if isinstance(value, Fraction):
            return self.board.numbers.closed(chain)
        is_open = holds_a(line, Integral, Big)
        if is_open and needs_a_table(self.shown(value)):
            form = in_phi(to_sympy(value), self.shown) if has_symbols(value) else Rounded(value)
        elif not is_open and any(
            isinstance(node, Call) and node.name.startswith("Phi") for node in walk(line)
        ):
            form = line if has_symbols(value) else Rounded(value)
        elif has_symbols(value):
            form = self.shown(value)
            form = form if is_open or node_count(form) < max(node_count(line), 4) else line
        else:
            has_gamma = any(isinstance(node, Call) and node.name == "Gamma" for node in walk(line))
            forms = (self.shown(value),) if is_open or has_gamma else (line, self.shown(value))
            short = (form for form in forms if _is_short(form, _SHORT_CLOSED_FORM * (1 + is_open)))
            form = (
                Rounded(value)
                if holds_a(line, Rounded)
                else min(short, key=lambda form: node_count(form) - (form is line), default=Rounded(value))
            )
        return replace(chain.then(form), with_decimal=True)


def _conditions_in(event: Expr) -> tuple[Expr, ...]:
    """An event keeps its name, unless that stands for several conditions."""
    inner = unnamed(event)
    return (
        tuple(own for part in inner.parts for own in _conditions_in(part))
        if isinstance(inner, And)
        else (event,)
    )


def _carried(chain: Chain) -> Chain:
    """The chain with a further digit in its rounded result, if the line before that, as printed, gives it."""
    *earlier, last = chain.steps
    value = evaluate(last.expr)
    last = replace(last, expr=Rounded(value, _CARRIED_DIGITS))
    if (
        not earlier
        or holds_a(before := earlier[-1].expr, Prob, Ask, Integral, Big)
        or not holds_a(before, Rounded)
    ):
        return replace(chain, steps=(*earlier, last))
    rounded = [node for node in walk(before) if isinstance(node, Rounded)]
    # Results that were printed earlier keep their digits.
    has_results = any(holds_a(step.expr, Ask) for step in earlier) or (
        len(earlier) > 1 and holds_a(earlier[-2].expr, Prob) and not holds_a(before, Call)
    )
    for more in range(1 if has_results else 3):
        counts = {node: (node.digits or 3) + more for node in rounded}
        printed = dict[Expr, Expr](
            (node, number(digits(node.value, count).value)) for node, count in counts.items()
        )
        if (
            digits(evaluate(rewrite(before, printed.get)), _CARRIED_DIGITS)[:2]
            == digits(value, _CARRIED_DIGITS)[:2]
        ):
            longer = dict[Expr, Expr](
                (node, replace(node, digits=count)) for node, count in counts.items() if more
            )
            return replace(
                chain, steps=(*earlier[:-1], replace(earlier[-1], expr=rewrite(before, longer.get)), last)
            )
    return chain


def _is_short(form: Expr, most: int) -> bool:
    """Whether a reader would want this closed form, rather than its digits alone."""
    if holds_a(form, Rounded) or needs_a_table(form) or node_count(form) > most:
        return False
    has_exp = any(isinstance(node, Call) and node.name == "exp" for node in walk(form))
    return all(abs(node.value) < (100 if has_exp else 10**4) for node in walk(form) if isinstance(node, Num))


def with_digits(line: Expr, terms: Iterable[Expr]) -> Expr | None:
    """The line with these terms as decimals: to four places, or as many more as its own digits need."""
    values, wanted = {term: evaluate(term) for term in terms}, digits(evaluate(line), 3)[:2]
    sizes = {term: digits(value, 3).magnitude for term, value in values.items()}
    for places in range(4, 10) if min(sizes.values(), default=0) > -_SMALLEST_ROUNDED else ():
        counts = {term: max(places + size + 1, 2) for term, size in sizes.items()}
        cut = {term: number(digits(values[term], count).value) for term, count in counts.items()}
        with suppress(ZeroDivisionError):
            if digits(evaluate(rewrite(line, cut.get)), 3)[:2] == wanted:
                return rewrite(
                    line, {term: Rounded(values[term], count) for term, count in counts.items()}.get
                )
    return None
