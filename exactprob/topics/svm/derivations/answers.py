"""The lines that each question adds to the shared working."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exactprob.core.derivation.answers import Items
from exactprob.core.derivation.blocks import FROM_ABOVE, Block, Chain, Decision, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.rounding import terminating
from exactprob.core.exact.values import added, compare, normal
from exactprob.core.expr.nodes import (
    Ask,
    Boxed,
    Call,
    Expr,
    Known,
    Relation,
    Rounded,
    SetOf,
    Vector,
    decimal,
    label,
    number,
    product,
    ratio,
    relation,
    shortened,
    total,
)
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Claim, Phrase, say
from exactprob.topics.shared.topic import ROWS_SHOWN
from exactprob.topics.svm import mistakes, other_optima
from exactprob.topics.svm.derivations import kernel_lines, optimum, statement
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.derivations.conditions import TERMS_SHOWN
from exactprob.topics.svm.sample import Point, Points
from exactprob.topics.svm.solving.machine import Machine
from exactprob.topics.svm.solving.rational import RationalMachine
from exactprob.topics.svm.terms import CAP, OPTIMAL_W, B

_PAIRS_CHECKED = (
    20  # support vectors; beyond that, writing out a sum over all pairs takes longer than solving
)


def weights(machine: Machine) -> Derivation:
    if not isinstance(machine, RationalMachine) or not machine.task.kernel.is_linear:
        return undefined(say("svm.no_weights", w=n.W))
    w = n.unpacked(machine.weights)
    closing = _closed(Chain(Known(OPTIMAL_W, w)), w, FROM_ABOVE)
    if isinstance(w, tuple) and n.is_rounded(n.shown(w)):
        closing = closing.then(Vector(tuple(map(Rounded, w))))
    answer = None if isinstance(w, tuple) else Items(machine.weights, ordered=True)  # printed as a number
    return Derivation((closing,), result=answer, mistakes=partial(mistakes.of_line, machine, machine.weights))


def weight(machine: Machine, feature: int) -> Derivation:
    if not isinstance(machine, RationalMachine) or not machine.task.kernel.is_linear:
        return weights(machine)
    value = machine.weights[feature]
    closing = _closed(Chain(Known(n.indexed("w", feature), value)), value, FROM_ABOVE)
    return Derivation((closing,), mistakes=partial(mistakes.of_line, machine, value))


def bias(machine: Machine) -> Derivation:
    closing = _closed(Chain(Known(B, machine.bias)), machine.bias, FROM_ABOVE)
    derivation = Derivation((closing,), mistakes=partial(mistakes.of_line, machine, machine.bias))
    return other_optima.moving_with_bias(derivation, machine, machine.bias)


def alpha(machine: Machine, row: int) -> Derivation:
    is_listed = len(machine.alphas) <= ROWS_SHOWN
    reason = FROM_ABOVE if is_listed else say(_source_of_alpha(machine, row), C=CAP)
    closing = _closed(Chain(optimum.alpha(machine, row)), machine.alphas[row], reason)
    derivation = Derivation((closing,), mistakes=partial(mistakes.of_alpha, machine, row))
    return other_optima.of_alpha(derivation, machine, row)


def _source_of_alpha(machine: Machine, row: int) -> str:
    if row in machine.capped:
        return "svm.is_capped"
    return "svm.from_equations" if row in machine.free else "svm.not_support"


def _idle(machine: Machine) -> list[int]:
    """The rows that lie on the margin with α = 0."""
    return sorted(set(machine.optima.on_margin) - set(machine.support))


def has_doubtful_support(machine: Machine) -> bool:
    """Whether it takes the α to tell which of the points on the margin are support vectors."""
    return bool(_idle(machine)) or machine.optima.another is not None


def support_vectors(machine: Machine) -> Derivation:
    rows = SetOf(shortened((number(row + 1) for row in machine.support), most=30, first=12))
    claim, idle = Claim(Ask("support_vectors"), Boxed(rows)), _idle(machine)
    if machine.task.C is None and not has_doubtful_support(machine):
        notes = [Note(say("svm.support_on_margin", rows=claim))]
    else:
        notes = [
            Note(say("svm.support", positive=relation(n.indexed("alpha", n.ROW), ">", n.ZERO), rows=claim))
        ]
    if 0 < len(idle) <= TERMS_SHOWN:
        zero = Relation((*(n.indexed("alpha", row) for row in idle), n.ZERO), ("=",) * len(idle))
        notes.append(Note(say("svm.idle", points=tuple(map(n.x_of, idle)), zero=zero)))
    elif idle:
        notes.append(Note(say("svm.many_idle", zero=relation(n.indexed("alpha", n.ROW), "=", n.ZERO))))
    answer = mistakes.as_rows(machine.support)
    derivation = Derivation(tuple(notes), result=answer, mistakes=partial(mistakes.of_support, machine))
    return other_optima.of_support(replace(derivation, other_names=partial(_as_points, machine)), machine)


def _as_points(machine: Machine) -> Iterator[tuple[str, str]]:
    """Each row of a printed table by its coordinates. Of equal points, a support vector goes last and counts."""
    sample = machine.task.sample
    rows = range(len(sample)) if len(sample) <= ROWS_SHOWN else ()
    for row in (*rows, *machine.support) if len(sample.features) > 1 else ():
        point = sample.points.point(row)
        yield f"({', '.join(terminating(x) or str(x) for x in point)})", str(row + 1)


def slack(machine: Machine, row: int) -> Derivation:
    value, margin = machine.slack(row), machine.margins[row]
    chain = (
        Chain(Known(n.indexed("xi", row), value))
        .then(Call("max", (n.ZERO, 1 - Known(n.margin_of(row), margin))))
        .then(Call("max", (n.ZERO, 1 - n.shown(margin))))
    )
    derivation = Derivation((_closed(chain, value),), mistakes=partial(mistakes.of_slack, machine, row))
    if row not in machine.capped:
        return derivation
    return other_optima.moving_with_bias(derivation, machine, value, -machine.task.sample.signs[row])


def margin(machine: Machine) -> Derivation:
    if machine.norm_squared == 0:
        return undefined(say("svm.no_margin", w=n.W))
    value, (before, squares) = optimum.width(machine), _norm_squared(machine)
    chain = (
        Chain(Known(Ask("margin"), value))
        .then(2 / Known(n.NORM, normal(2 / value)))
        .then(2 / Call("sqrt", (squares,)))
    )
    closing = replace(_closed(chain, value), once="margin", recalled=True)
    return Derivation((*before, closing), mistakes=partial(mistakes.of_margin, machine, value))


def objective(machine: Machine) -> Derivation:
    C, (before, squares) = machine.task.C, _norm_squared(machine)
    numbers = product([ratio(1, 2), squares])
    if C is not None:
        numbers += product([decimal(C), _added([machine.slack(row) for row in machine.capped])])
    name = n.objective(C is not None, Known(n.NORM**2, machine.norm_squared), machine.capped)
    chain = Chain(Known(name, machine.objective)).then(numbers)
    return Derivation(
        (*before, _closed(chain, machine.objective)), mistakes=partial(mistakes.of_objective, machine)
    )


def decision(machine: Machine, point: Point) -> Derivation:
    value = machine.decisions(Points.of(point))[0]
    *before, chain = _decision(machine, point, value)
    assert isinstance(chain, Chain)
    closing = replace(_closed(chain, value), once=("decision", point), recalled=True)
    derivation = Derivation((*before, closing), mistakes=partial(mistakes.of_decision, machine, value))
    return other_optima.moving_with_bias(derivation, machine, value)


def classify(machine: Machine, point: Point, labels: tuple[str, ...]) -> Derivation:
    value, sample = machine.decisions(Points.of(point))[0], machine.task.sample
    side, f = compare(value, Fraction(0)), Known(n.f_of(n.at(n.X, point)), value)
    boxed = tuple(Boxed(label(name)) for name in sample.winners(side, labels))
    if side:
        words = say(
            "common.prediction", comparison=relation(f, ">" if side > 0 else "<", n.ZERO), winner=boxed[0]
        )
    else:
        words = say("svm.tie", winners=boxed)
    scores = {name: f if name == sample.classes[0] else n.ZERO for name in labels}
    terms = tuple(f.shown if name == sample.classes[0] else n.ZERO for name in labels)
    blocks = [*decision(machine, point).as_working(), Decision(tuple(scores.items()), words, terms)]
    if others := other_optima.of_class(machine, value, labels):
        blocks.append(Note(say("svm.class_depends", b=B)))
    return Derivation(tuple(blocks), conventions=partial(list, others))


def _closed(chain: Chain, value: Value | Values, reason: Phrase | None = None) -> Chain:
    """The chain, ending in the value as the solver has it: evaluating the last line would leave it untidy."""
    last = n.shown(value, n.ANSWER_DIGITS)
    has_exp = any(isinstance(node, Call) and node.name == "exp" for node in walk(last))
    if has_exp and n.is_rounded(chain.last) and not isinstance(value, tuple):
        last = Rounded(value)  # a sum of exponentials would undo the arithmetic that is shown
    return replace(chain.then(last, reason), with_decimal=True).boxed()


def _added(values: list[Value]) -> Expr:
    terms = [value for value in values if value != 0]
    return total(map(n.shown, terms)) if len(terms) <= TERMS_SHOWN else n.shown(added(terms))


def _norm_squared(machine: Machine) -> tuple[tuple[Block, ...], Expr]:
    """‖w‖² in numbers, after the working that a kernel needs for it."""
    task, value = machine.task, machine.norm_squared
    if isinstance(machine, RationalMachine) and task.kernel.is_linear:
        return (), total(shortened([n.shown(w) ** 2 for w in machine.weights]))
    rows = machine.support
    chain = (
        Chain(Known(n.NORM**2, value))
        .then(Known(n.over_pairs(task.kernel, rows if len(rows) <= _PAIRS_CHECKED else None), value))
        .then(
            Known(n.weighted(n.f_of(n.x_of(n.ROW)), rows), value), say("svm.since", fact=statement.balance())
        )
    )
    if len(machine.support) <= TERMS_SHOWN:
        terms = (
            n.shown(machine.alphas[row])
            if machine.margins[row] == 1
            else product([n.shown(machine.alphas[row]), n.shown(machine.margins[row])])
            for row in machine.support
        )
        chain = chain.then(total(terms))
    return (replace(chain.then(n.shown(value)), once=True),), n.shown(value)


def with_numbers(machine: RationalMachine, point: Point) -> Expr:
    """w · x + b in numbers."""
    w, x = n.shown(n.unpacked(machine.weights)), n.vector(point)
    sign, size = n.signed(machine.bias)
    return n.signed_sum([(1, n.dot(w, x) if len(point) > 1 else product([w, x])), (sign or 1, size)])


def _decision(machine: Machine, point: Point, value: Value) -> Iterator[Block]:
    task, b, new = machine.task, n.signed(machine.bias), n.at(n.X, point)
    yield Note(say("svm.new_point", x=relation(new, "=", n.vector(point))), defines="x")
    chain = Chain(Known(n.f_of(new), value))
    if isinstance(machine, RationalMachine) and task.kernel.is_linear:
        yield chain.then(with_numbers(machine, point)).then(
            n.products_added(machine.weights, point, machine.bias)
        )
    elif len(machine.support) > TERMS_SHOWN:
        yield chain.then(Known(n.expansion(task.kernel, new, machine.support), value))
    else:
        terms = []
        for row in machine.support:
            entry = kernel_lines.worked_entry(
                task.kernel, (n.x_of(row), new), task.sample.points.point(row), point
            )
            terms.append((task.sample.signs[row], product([n.shown(machine.alphas[row]), entry.last])))
            yield replace(entry, once=("kernel", row, point))
        yield chain.then(n.signed_sum([*terms, b]))
