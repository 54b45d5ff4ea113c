"""The quantities that solutions name, such as pᵢⱼ and αₜ(j), and how a textbook prints them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from exactprob.core.expr.events import Is, Not, Prob, conjuncts
from exactprob.core.expr.nodes import (
    INFINITY,
    Ask,
    Expr,
    FunctionOf,
    Label,
    Num,
    Relation,
    SetOf,
    Sub,
    Sym,
    label,
    number,
    relation,
    shortened,
)
from exactprob.topics.markov.process import Output

LETTERS = {"forward": "alpha", "backward": "beta", "best": "delta", "hit": "h", "wait": "k"}
# What both routes give a value.
NUMBERS = (*LETTERS, "step", "emission", "stationary", "in_class", "period")


def about(name: str, *states: str) -> Ask:
    return Ask(name, tuple(map(Label, states)))


def named(term: Ask) -> tuple[str, ...]:
    """The states that a term names."""
    return tuple(argument.text for argument in term.args if isinstance(argument, Label))


def step(source: str, target: str, steps: int = 1) -> Ask:
    """The probability of going from one state to another in so many steps."""
    return Ask("step", (number(steps), Label(source), Label(target)))


def cell(kind: str, event: Expr, anchor: Is | None, time: int, state: str) -> Ask:
    """An entry of the forward, backward or Viterbi ("best") table of an event."""
    return Ask(kind, (number(time), Label(state), event), (anchor,) if anchor else ())


def count_in(term: Ask) -> int:
    """The time of a cell, or the number of steps."""
    assert isinstance(term.args[0], Num)
    return int(term.args[0].value)


def targets_of(term: Expr) -> tuple[str, ...]:
    """The states of P(reaches(…)) or expectation(steps_to(…)), and none for any other term."""
    match term:
        case Prob(Ask("reaches") as inner) | Ask("expectation", (Ask("steps_to") as inner,)):
            return named(inner)
    return ()


def arrows(states: Iterable[str], most: int = 20) -> Expr:
    path = shortened(map(label, states), most, most - 3)
    return Relation(path, ("→",) * (len(path) - 1)) if len(path) > 1 else path[0]


def all_equal(terms: Iterable[Expr], value: Expr) -> Relation:
    """h₁ = h₄ = 1."""
    sides = (*terms, value)
    return Relation(sides, ("=",) * (len(sides) - 1))


def group(states: Iterable[str]) -> SetOf:
    return SetOf(tuple(map(label, states)))


def below(letter: str, *indices: Expr) -> Expr:
    return Sub(Sym(letter), indices)


def _of_states(letter: str, states: Sequence[str]) -> Expr:
    return below(letter, *map(label, states))


def in_symbols(are_short: bool, node: Expr) -> Expr | None:
    """The printed form of a term. Where all states `are_short`, p₁₂ needs no comma."""
    if isinstance(node, Not) and isinstance(node.event, Ask):
        return relation(_of_states("T", named(node.event)), "=", INFINITY)
    if not isinstance(node, Ask):
        return None
    states = named(node)
    match node.name:
        case "step":
            chance = _of_states("p", ["".join(states)] if are_short else states)
            return chance if count_in(node) == 1 else FunctionOf(chance, node.args[:1])
        case "emission":
            return FunctionOf(_of_states("e", states[:1]), (label(states[1]),))
        case "forward" | "backward" | "best":
            return FunctionOf(below(LETTERS[node.name], node.args[0]), (label(states[0]),))
        case "hit" | "wait":
            return _of_states(LETTERS[node.name], states[:1])
        case "stationary" | "in_class":
            return _of_states("pi", states) if states else Sym("pi")
        case "period":
            return FunctionOf(Sym("d"), tuple(map(label, states)))
        case "steps_to":
            return _of_states("T", states)
        case "reaches":
            return relation(_of_states("T", states), "<", INFINITY)
        case "transitions":
            return Sym("P", bold=True) ** node.args[0] if count_in(node) != 1 else Sym("P", bold=True)
    return None


def outputs_in(event: Expr | None) -> tuple[str, ...] | None:
    """The outputs, if the event is a sequence of them from time 0 on, and nothing else."""
    parts = conjuncts(event)
    fixed = (part for part in parts if isinstance(part, Is) and isinstance(part.var.domain, Output))
    outputs = tuple(part.value for time, part in enumerate(fixed) if part.var.index == time)
    return outputs if parts and len(outputs) == len(parts) else None
