"""The lines that each question adds to the shared working."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.answers import Items, Labels
from exactprob.core.derivation.blocks import Block, Chain, Decision, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, normal
from exactprob.core.expr.nodes import (
    Ask,
    Boxed,
    Call,
    Expr,
    Known,
    Rounded,
    SetOf,
    Sym,
    Vector,
    decimal,
    label,
    number,
    product,
    ratio,
    relation,
    shortened,
    total,
    walk,
)
from exactprob.core.phrase import Phrase, say
from exactprob.topics.shared.topic import ROWS_SHOWN
from exactprob.topics.svm import kernel_working, marking, statement, working
from exactprob.topics.svm import notation as n
from exactprob.topics.svm.machine import Machine
from exactprob.topics.svm.rational import RationalMachine
from exactprob.topics.svm.sample import Point, Points


def weights(machine: RationalMachine, feature: int | None) -> Derivation:
    name, value = (
        (n.W, machine.weights) if feature is None else (n.indexed("w", feature), machine.weights[feature])
    )
    closing = _closed(Chain(Known(name, value)), value)
    if isinstance(value, tuple) and n.is_rounded(n.shown(value)):
        closing = closing.then(Vector(tuple(map(Rounded, value))))
    return Derivation((closing,), mistakes=lambda: marking.of_line(machine, value))


def bias(machine: Machine) -> Derivation:
    closing = _closed(Chain(Known(n.B, machine.bias)), machine.bias)
    derivation = Derivation((closing,), mistakes=lambda: marking.of_line(machine, machine.bias))
    return derivation if machine.has_one_bias else marking.within(derivation, lambda: machine.bias_range, n.B)


def alpha(machine: Machine, row: int) -> Derivation:
    value, is_listed = machine.alphas[row], len(machine.alphas) <= ROWS_SHOWN
    kind = (
        "svm.not_support"
        if value == 0
        else "svm.is_capped"
        if row in machine.capped
        else "svm.from_equations"
    )
    closing = _closed(Chain(working.alpha(machine, row)), value, None if is_listed else say(kind, C=n.CAP))
    derivation = Derivation((closing,), mistakes=lambda: marking.of_alpha(machine, row))
    if machine.optima.another is None or row not in machine.optima.on_margin:
        return derivation
    return marking.within(derivation, lambda: machine.optima.range_of(row), Sym("alpha"))


def support_vectors(machine: Machine) -> Derivation:
    rows = SetOf(shortened((number(row + 1) for row in machine.support), most=30, first=12))
    note = Note(
        say("svm.support", positive=relation(n.indexed("alpha", n.ROW), ">", n.ZERO), rows=Boxed(rows))
    )
    return marking.of_support(Derivation((note,), result=Items(marking.row_labels(machine.support))), machine)


def slack(machine: Machine, row: int) -> Derivation:
    value, margin = machine.slack(row), machine.margins[row]
    chain = (
        Chain(Known(n.indexed("xi", row), value))
        .then(Call("max", (n.ZERO, 1 - Known(n.margin_of(row), margin))))
        .then(Call("max", (n.ZERO, 1 - n.shown(margin))))
    )
    derivation = Derivation((_closed(chain, value),), mistakes=lambda: marking.of_slack(machine, row))
    if machine.has_one_bias or row not in machine.capped:
        return derivation
    sign = machine.task.sample.signs[row]
    ends = [normal(value - sign * (end - machine.bias)) for end in machine.bias_range][::-sign]
    return marking.within(derivation, lambda: (ends[0], ends[1]), n.B)


def margin(machine: Machine) -> Derivation:
    if machine.norm_squared == 0:
        return undefined(say("svm.no_margin", w=n.W))
    value, (before, squares) = working.width(machine), _norm_squared(machine)
    chain = (
        Chain(Known(Ask("margin"), value))
        .then(2 / Known(n.NORM, normal(2 / value)))
        .then(2 / Call("sqrt", (squares,)))
    )
    closing = replace(_closed(chain, value), once="margin", recalled=True)
    return Derivation((*before, closing), mistakes=lambda: marking.of_margin(machine, value))


def objective(machine: Machine) -> Derivation:
    C, (before, squares) = machine.task.C, _norm_squared(machine)
    numbers = product([ratio(1, 2), squares])
    if C is not None:
        numbers += product([decimal(C), _added([machine.slack(row) for row in machine.capped])])
    chain = Chain(Known(n.objective(C is not None), machine.objective)).then(numbers)
    return Derivation(
        (*before, _closed(chain, machine.objective)), mistakes=lambda: marking.of_objective(machine)
    )


def decision(machine: Machine, point: Point) -> Derivation:
    value = machine.decisions(Points.of(point))[0]
    *before, chain = _decision(machine, point, value)
    assert isinstance(chain, Chain)
    closing = replace(_closed(chain, value), once=("decision", point), recalled=True)
    derivation = Derivation((*before, closing), mistakes=lambda: marking.of_decision(machine, value))
    return (
        derivation
        if machine.has_one_bias
        else marking.within(derivation, lambda: _shifted(machine, value), n.B)
    )


def classify(machine: Machine, point: Point, labels: tuple[str, ...]) -> Derivation:
    value = machine.decisions(Points.of(point))[0]
    side, f = compare(value, Fraction(0)), n.f_of(n.X)
    blocks = list(decision(machine, point).as_working())
    winners = machine.task.sample.winners(side, labels)
    boxed = tuple(Boxed(label(name)) for name in winners)
    comparison = relation(f, ">" if side > 0 else "<", n.ZERO)
    words = (
        say("common.prediction", comparison=comparison, winner=boxed[0])
        if side
        else say("svm.tie", winners=boxed)
    )
    scores = (
        (name, Known(f, value) if name == machine.task.sample.classes[0] else n.ZERO) for name in labels
    )
    blocks.append(Decision(tuple(scores), words))
    ends = () if machine.has_one_bias else _shifted(machine, value)
    sides = [compare(end, Fraction(0)) for end in ends] or [side]
    others = [machine.task.sample.winners(s, labels) for s in range(sides[0], sides[-1] + 1) if s != side]
    if others:
        blocks.append(Note(say("svm.class_depends", b=n.B)))
    return Derivation(
        tuple(blocks),
        conventions=lambda: (marking.also_optimal(Labels(other, labels), n.B) for other in others),
    )


def _closed(chain: Chain, value: Value, reason: Phrase | None = None) -> Chain:
    last = n.shown(value, n.ANSWER_DIGITS)
    if n.is_rounded(chain.last) and any(isinstance(node, Call) and node.name == "exp" for node in walk(last)):
        last = Rounded(value)  # a sum of exponentials would undo the arithmetic that is shown
    return replace(chain.then(last, reason), is_answer=True, with_decimal=True)


def _shifted(machine: Machine, value: Value) -> tuple[Value, Value]:
    """A decision value under the least and the greatest optimal b."""
    low, high = (normal(value + (end - machine.bias)) for end in machine.bias_range)
    return low, high


def _added(values: list[Value]) -> Expr:
    terms = [value for value in values if value != 0]
    return total(map(n.shown, terms)) if len(terms) <= working.TERMS_SHOWN else n.shown(working.summed(terms))


def _norm_squared(machine: Machine) -> tuple[tuple[Block, ...], Expr]:
    """‖w‖² in numbers, after the working that a kernel needs for it."""
    task, value = machine.task, machine.norm_squared
    if isinstance(machine, RationalMachine) and task.kernel.is_linear:
        return (), total(shortened([n.shown(w) ** 2 for w in machine.weights]))
    chain = (
        Chain(Known(n.NORM**2, value))
        .then(Known(n.over_pairs(task.kernel), value))
        .then(
            Known(n.summed(n.indexed("alpha", n.ROW), n.indexed("y", n.ROW), n.f_of(n.x_of(n.ROW))), value),
            say("svm.since", fact=statement.balance()),
        )
    )
    if len(machine.support) <= working.TERMS_SHOWN:
        terms = (
            n.shown(machine.alphas[row])
            if machine.margins[row] == 1
            else product([n.shown(machine.alphas[row]), n.shown(machine.margins[row])])
            for row in machine.support
        )
        chain = chain.then(total(terms))
    return (replace(chain.then(n.shown(value)), once=True),), n.shown(value)


def _decision(machine: Machine, point: Point, value: Value) -> Iterator[Block]:
    task, b = machine.task, n.signed(machine.bias)
    yield Note(say("svm.new_point", x=relation(n.X, "=", n.vector(point))))
    chain = Chain(Known(n.f_of(n.X), value))
    if isinstance(machine, RationalMachine) and task.kernel.is_linear:
        w, x = n.shown(n.unpacked(machine.weights)), n.vector(point)
        last = b if b[0] else (1, n.ZERO)
        chain = chain.then(n.signed_sum([(1, n.dot(w, x) if len(point) > 1 else product([w, x])), last]))
        products = [n.signed(weight * entry) for weight, entry in zip(machine.weights, point, strict=True)]
        yield chain.then(n.signed_sum([*((sign or 1, size) for sign, size in products), last]))
    elif len(machine.support) > working.TERMS_SHOWN:
        yield chain.then(Known(n.expansion(task.kernel, n.X), value))
    else:
        terms = []
        for row in machine.support:
            entry = kernel_working.worked_entry(
                task.kernel, (n.x_of(row), n.X), task.sample.points.point(row), point
            )
            terms.append((task.sample.signs[row], product([n.shown(machine.alphas[row]), entry.last])))
            yield replace(entry, once=("kernel", row, point))
        yield chain.then(n.signed_sum([*terms, b]))
