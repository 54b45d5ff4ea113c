"""P(…) for events about given times: the Markov property, products along paths, and sums over them."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from itertools import product as every_choice
from math import prod

from exactprob.core.derivation import laws
from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.errors import InputError
from exactprob.core.expr.events import (
    Alias,
    In,
    Is,
    Not,
    Prob,
    Var,
    both,
    conjuncts,
    unnamed,
    variables_in,
)
from exactprob.core.expr.nodes import (
    Ask,
    Expr,
    FunctionOf,
    Sym,
    label,
    number,
    product,
    relation,
    shortened,
    total,
)
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import say
from exactprob.topics.markov import terms
from exactprob.topics.markov.board import Board
from exactprob.topics.markov.process import START, Window
from exactprob.topics.markov.tables import Recursion, distributions

_T = Sym("t")
_CASES_ADDED = 6
MOST_WINDOWS = 60
_OUTPUTS_SPELLED_OUT = 4


class Paths:
    """Each method returns a chain that ends in its result, and writes on the board what that chain puts in."""

    def __init__(self, board: Board) -> None:
        self.board, self.process = board, board.process

    def chain(self, query: Prob) -> Chain:
        event, given = query.event, query.given
        present = self._present(event, given)
        if present is not None and conjuncts(given) != (present,):
            forgetting = Chain(query).then(Prob(event, present), say("markov.property"), by_model=True)
            return _joined(forgetting, self.chain(Prob(event, present)))
        anchor = self.process.anchor(event, given)
        rest = [part for part in conjuncts(given) if part != anchor]
        if not rest:
            return self._from(query, anchor)
        if isinstance(event, Is) and self.process.is_state(event) and terms.outputs_in(given):
            return self._posterior(query, event)
        if emitted := self._emissions(event, given):
            return self.board.with_numbers(Chain(query).then(emitted, say("markov.emitted"), by_model=True))
        condition = both(*rest) if anchor else both(given)
        quotient = Prob(_in_time_order(event, condition), anchor) / Prob(condition, anchor)
        return self._by_parts(Chain(query).then(quotient, say("laws.definition")))

    def named(self, event: Expr) -> Expr:
        """The event, by a letter if it is a long sequence of outputs."""
        outputs = terms.outputs_in(event) or ()
        if len(outputs) <= _OUTPUTS_SPELLED_OUT or isinstance(event, Alias):
            return event
        name = Alias("y", event)
        self.board.write(Note(say("markov.observed", name=name, count=len(outputs)), once=name))
        return name

    def _present(self, event: Expr, given: Expr | None) -> Is | None:
        """The condition that fixes a state between all other conditions and the event."""
        for part in conjuncts(given):
            if isinstance(part, Is) and self.process.is_state(part):
                past = variables_in(*(other for other in conjuncts(given) if other != part))
                now, future = part.var.place, variables_in(event)
                is_between = all(v.place <= now for v in past) and all(v.place >= now for v in future)
                if is_between and set(past).isdisjoint(future):
                    return part
        return None

    def _by_parts(self, chain: Chain) -> Chain:
        """Work out each term of the last line that is not yet known, and put the values in."""
        for term in dict.fromkeys(walk(chain.last, stop=(Prob, Ask))):
            if isinstance(term, Prob | Ask) and term not in self.board.results:
                working = self.chain(term) if isinstance(term, Prob) else self._steps(term)
                self.board.keep(working, recall_as=term)
        return self.board.with_numbers(chain)

    def _from(self, query: Prob, anchor: Is | None) -> Chain:
        """A probability with no condition but the anchor."""
        event = unnamed(query.event)
        windows = self.process.windows(both(event, anchor))
        if not windows:
            return Chain(query).then(number(0), say("markov.contradiction"))
        if event == anchor:
            return Chain(query).then(number(1))
        if isinstance(event, Not):
            rule = laws.complement(Prob(event, anchor))
            return self._by_parts(Chain(query).then(rule.expr, rule.reason))
        if self._is_path(event, windows[0]):
            return self._path(query, anchor, windows[0])
        cases = self._cases(event, anchor, windows)
        if not cases:
            return Chain(query).then(number(0), say("markov.no_path"))
        if len(cases) > 1 or set(conjuncts(cases[0])) != set(conjuncts(event)):
            reason = say("laws.disjoint" if len(cases) > 1 else "markov.one_case")
            split = total(Prob(case, anchor) for case in cases)
            return self._by_parts(Chain(query).then(split, reason, by_model=True))
        return self._forward(query, anchor)

    def _is_path(self, event: Expr, window: Window) -> bool:
        """Whether the event fixes single states, and outputs only where it fixes the state."""
        return (
            all(isinstance(part, Is) for part in conjuncts(event))
            and window.outputs.keys() <= window.states.keys()
        )

    def _cases(self, event: Expr, anchor: Is | None, windows: list[Window]) -> list[Expr]:
        """The event as cases that exclude each other: its possible paths if they are few, else its windows."""
        if len(windows) > MOST_WINDOWS:
            raise InputError(
                f"the event splits into over {MOST_WINDOWS} cases, the limit. Ask about a simpler one."
            )
        split = [[part for part in self._parts(window) if part != anchor] for window in windows]
        choices = [[_single_values(part) for part in parts] for parts in split]
        has_outputs = any(window.outputs for window in windows)
        if has_outputs or sum(prod(map(len, choice)) for choice in choices) > _CASES_ADDED:
            return [both(*parts or (anchor,)) for parts in split]
        paths = (both(*path or (anchor,)) for choice in choices for path in every_choice(*choice))
        return [path for path in paths if self.board.world.value(Prob(path, anchor)) != 0]

    def _parts(self, window: Window) -> list[Expr]:
        parts: dict[tuple[int, int], Expr] = {}
        for rank, (variable, allowed) in enumerate(zip(self.process.variables, window, strict=False)):
            for time, values in allowed.items():
                var, every = Var.of(variable, time), variable.values or ()
                inside = tuple(value for value in every if value in values)
                outside = [value for value in every if value not in values]
                if len(inside) == 1:
                    parts[time, rank] = Is(var, inside[0])
                elif len(outside) == 1 and len(window.states) > 1:
                    parts[time, rank] = Not(Is(var, outside[0]))
                else:
                    parts[time, rank] = In(var, inside)
        return [parts[place] for place in sorted(parts)]

    def _path(self, query: Prob, anchor: Is | None, window: Window) -> Chain:
        """The start, times each move, times each output."""
        board, process = self.board, self.process
        stops = {time: state for time, (state,) in sorted(window.states.items())}
        start, factors = process.origin(anchor)[1].written[START], list[Expr]()
        first = min(stops)
        if anchor is None and first > 0 and len(start) == 1:
            stops = {0: next(iter(start)), **stops}
        elif anchor is None:
            factors.append(board.begins_in(stops[0]) if first == 0 else Prob(process.at(first, stops[first])))
        factors += (self._move(i, j, time - before) for (before, i), (time, j) in pairwise(stops.items()))
        factors += (board.emission(stops[time], output) for time, (output,) in window.outputs.items())
        line, began = product(factors), say("markov.began", state=process.at(0, stops.get(0, "")))
        if isinstance(line, Prob):
            return self._position(query, first, stops[first])
        if isinstance(line, Ask) and line.name == "step" and line not in board.results:
            return _joined(Chain(query).then(line, None if anchor else began), self._steps(line))
        reason = say("markov.along_path") if len(factors) > 1 else None if anchor else began
        return self._by_parts(Chain(query).then(line, reason, by_model=True))

    def _position(self, query: Prob, time: int, state: str) -> Chain:
        """P(Xₙ = j), from the distribution one step before."""
        if time == 0:
            return Chain(query).then(self.process.origin(None)[1].shown(START, state), say("markov.at_start"))

        self.process.require_steps(time)

        def term(time: int, state: str) -> Expr:
            return Prob(self.process.at(time, state))

        def heading(state: str) -> Expr:
            return Prob(relation(terms.below(self.process.name, _T), "=", label(state)))

        ways = distributions(self.board, term, heading, None, time - 1).arriving(time, state)
        return self._summed(query, ways, "laws.total_probability")

    def _steps(self, step: Ask) -> Chain:
        """pᵢⱼ(n), from the probabilities of one step less."""
        (source, target), steps = terms.named(step), terms.count_in(step)
        self.process.require_steps(steps)

        def term(time: int, state: str) -> Expr:
            return terms.step(source, state, time)

        def heading(state: str) -> Expr:
            return FunctionOf(terms.step(source, state), (_T,))

        table = distributions(self.board, term, heading, self.process.at(0, source), steps - 1)
        return self._summed(step, table.arriving(steps, target), "markov.last_step")

    def _summed(self, term: Expr, ways: list[Expr], reason: str) -> Chain:
        if not ways:
            return Chain(term).then(number(0), say("markov.no_path"))
        return self.board.with_numbers(Chain(term).then(total(shortened(ways)), say(reason), by_model=True))

    def _emissions(self, event: Expr, given: Expr | None) -> Expr | None:
        """The product for some outputs, given their states and nothing about outputs."""
        known = [part for part in conjuncts(given) if isinstance(part, Is) and self.process.is_state(part)]
        outputs = [
            part for part in conjuncts(event) if isinstance(part, Is) and not self.process.is_state(part)
        ]
        states, times = {part.var.index: part.value for part in known}, {part.var.index for part in outputs}
        if len(known) < len(conjuncts(given)) or len(times) < len(conjuncts(event)) or times - states.keys():
            return None
        return product(self.board.emission(states[part.var.index], part.value) for part in outputs)

    def _posterior(self, query: Prob, event: Is) -> Chain:
        """P(Xₜ = j | outputs) = αₜ(j) βₜ(j) / P(outputs). After the last output, the chain just moves on."""
        assert query.given is not None
        time, state, evidence = event.var.place, event.value, Prob(query.given)
        if evidence not in self.board.results:
            self.board.keep(self._forward(evidence, None, needed=time), recall_as=evidence)
        forward = Recursion(self.board, "forward", query.given, needed=time)
        last, reason = forward.last, "laws.definition"
        if time < last:
            backward = Recursion(self.board, "backward", query.given, needed=time)
            backward.write()
            joint, reason = forward.term(time, state) * backward.term(time, state), "markov.forward_backward"
        elif time > last:
            onward = (
                forward.term(last, i) * self._move(i, state, time - last)
                for i in forward.table.possible(last)
            )
            joint, reason = total(onward), "markov.moves_on"
        else:
            joint = forward.term(time, state)
        return self._by_parts(Chain(query).then(joint / evidence, say(reason), by_model=True))

    def _forward(self, query: Prob, anchor: Is | None, needed: int = 0) -> Chain:
        forward = Recursion(self.board, "forward", query.event, anchor, needed)
        forward.write()
        ends = [forward.term(forward.last, state) for state in forward.table.possible(forward.last)]
        return self._summed(query, ends, "markov.last_row")

    def _move(self, source: str, target: str, steps: int) -> Expr:
        return self.board.move(source, target) if steps == 1 else terms.step(source, target, steps)


def _single_values(part: Expr) -> list[Expr]:
    match part:
        case In(var, values):
            return [Is(var, value) for value in values]
        case Not(Is(var, excluded)):
            return [Is(var, value) for value in var.domain.values or () if value != excluded]
    return [part]


def _in_time_order(*events: Expr) -> Expr:
    parts = (part for event in events for part in conjuncts(event))
    return both(*sorted(parts, key=lambda part: [var.place for var in variables_in(part)]))


def _joined(first: Chain, second: Chain) -> Chain:
    return replace(second, start=first.start, steps=(*first.steps, *second.steps))
