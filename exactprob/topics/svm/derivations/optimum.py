"""The working that every question shares: from the support vectors to α, b and w, and what they mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Formula, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.nodes import (
    Call,
    Expr,
    Known,
    Relation,
    Sub,
    Sym,
    number,
    relation,
)
from exactprob.core.phrase import Claim, Phrase, say
from exactprob.topics.svm.derivations import conditions, kernel_lines, statement
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.derivations.conditions import TERMS_SHOWN
from exactprob.topics.svm.solving.machine import Machine
from exactprob.topics.svm.solving.rational import RationalMachine
from exactprob.topics.svm.terms import CAP, OPTIMAL_W, OTHER_ALPHA, B, Case, NthRow, RowCount

_ROWS_NAMED = 24


def solution(machine: Machine) -> Iterator[Block]:
    task = machine.task
    if task.kernel.is_linear:
        w = relation(n.W, "=", n.weighted(n.x_of(n.ROW)))
        yield Note(
            say("svm.stationary", w=w, constraints=(statement.balance(), statement.alpha_bounds(task)))
        )
    yield _candidates(machine)
    weights = [_weights(machine)] if isinstance(machine, RationalMachine) and task.kernel.is_linear else []
    if machine.free:
        yield from (*_equations(machine), *weights)
    else:
        yield from [balanced(machine)] if len(machine.support) <= TERMS_SHOWN else []
        yield from (*weights, *_bias_bounds(machine))
    if kernel_lines.has_small_map(task):
        yield from kernel_lines.explicit(machine)
    yield from conditions.checked(machine)
    yield from _conclusion(machine)
    yield from other_alphas(machine)


def alpha(machine: Machine, row: int) -> Expr:
    return Known(n.indexed("alpha", row), machine.alphas[row])


def _named_rows(case: Case, rows: Sequence[int]) -> Phrase:
    if len(rows) > _ROWS_NAMED:
        return say("svm.many_rows", count=Claim(RowCount(case), len(rows)))
    return say("svm.rows", rows=tuple(Claim(NthRow(case, place), row + 1) for place, row in enumerate(rows)))


def width(machine: Machine) -> Value:
    return evaluate(2 / Call("sqrt", (Known(n.NORM**2, machine.norm_squared),)))


def _candidates(machine: Machine) -> Note:
    each = n.indexed("alpha", n.ROW)
    groups = []
    if machine.free:
        groups.append(say("svm.on_margin", rows=_named_rows("free", machine.free)))
    if machine.capped:
        groups.append(
            say("svm.at_cap", rows=_named_rows("capped", machine.capped), alpha=relation(each, "=", CAP))
        )
    if len(machine.support) == len(machine.task.sample):
        return Note(say("svm.try_all", groups=tuple(groups)))
    return Note(say("svm.try", groups=tuple(groups), zero=relation(each, "=", n.ZERO)))


def _equations(machine: Machine) -> Iterator[Block]:
    task, signs, x = machine.task, machine.task.sample.signs, n.x_of(n.ROW)
    on_margin = Relation((n.f_of(x), n.expansion(task.kernel, x), n.indexed("y", n.ROW)), ("=", "="))
    if len(machine.support) > TERMS_SHOWN:
        count = Claim(RowCount("free") + 1, len(machine.free) + 1)
        yield Note(say("svm.system", equation=on_margin, balance=statement.balance(), count=count))
    else:
        yield from _support_gram(machine)
        yield Note(say("svm.margin_equations", equation=on_margin))
        for row in machine.free:
            left = n.signed_sum([*_kernel_terms(machine, row), (1, Known(B, machine.bias))])
            yield Formula(relation(left, "=", number(signs[row])), say("svm.row", row=row + 1))
        yield balanced(machine)
    yield _solved(machine)


def free_alphas(machine: Machine) -> tuple[Claim, ...]:
    """α₁ = α₃ = 1/4 and so on, unless there are too many."""
    by_value: dict[Value, list[Expr]] = {}
    for row in machine.free if len(machine.free) <= TERMS_SHOWN else ():
        by_value.setdefault(machine.alphas[row], []).append(n.indexed("alpha", row))
    return tuple(n.equation(names, value) for value, names in by_value.items())


def _solved(machine: Machine) -> Note:
    values = (*free_alphas(machine), n.equation([B], machine.bias))
    if machine.capped and len(machine.support) <= TERMS_SHOWN:
        known = n.equation(
            [n.indexed("alpha", row) for row in machine.capped], machine.alphas[machine.capped[0]]
        )
        return Note(say("svm.solved_with", known=known, values=values))
    return Note(say("svm.solved", values=values))


def balanced(machine: Machine) -> Formula:
    terms = n.signed_sum((machine.task.sample.signs[row], alpha(machine, row)) for row in machine.support)
    return Formula(relation(terms, "=", n.ZERO), say("svm.math", math=statement.balance()))


def _support_gram(machine: Machine) -> Iterator[Block]:
    if machine.task.kernel.is_linear or len(machine.task.sample) > kernel_lines.GRAM_ROWS:
        yield Note(say("svm.dot_products" if machine.task.kernel.is_linear else "svm.kernel_values"))
        yield kernel_lines.gram(machine.task, machine.support)


def _kernel_terms(machine: Machine, row: int) -> Iterator[tuple[int, Expr]]:
    sample = machine.task.sample
    for other in machine.support:
        entry = kernel_lines.entry(machine.task.kernel, sample.points.point(other), sample.points.point(row))
        if isinstance(entry, Call):
            yield n.scaled(sample.signs[other], entry, alpha(machine, other))
        else:
            yield n.coefficient(as_fraction(entry) * sample.signs[other], alpha(machine, other))


def _bias_bounds(machine: Machine) -> Iterator[Block]:
    """Without a free row there is no equation for b, only each row's inequality."""
    signs, low, high = machine.task.sample.signs, *machine.bias_range
    bias = Known(B, machine.bias)
    rules = tuple(relation(n.margin_of(n.ROW), sign, n.ONE) for sign in "≤≥")
    yield Note(say("svm.no_equation", capped=rules[0], zero=rules[1], b=B))
    for below, end in ((True, low), (False, high)):
        rows = [row for row in range(len(signs)) if machine.limits_bias_below(row) == below]
        row = conditions.tightest(machine, rows)
        offset = normal(signs[row] - end)
        left = n.signed_sum([n.signed(offset), (1, bias)])
        is_cut, f = n.is_rounded(left), Known(n.f_of(n.x_of(row)), normal(signs[row] * machine.margins[row]))
        claim = Relation((f, left, number(signs[row])), ("≈" if is_cut else "=", "≥" if below else "≤"))
        yield Formula(claim, say("svm.row", row=row + 1), stated=is_cut, term=f.shown)
    if machine.has_one_bias:
        yield Note(say("svm.one_bias", b=n.equation([B], machine.bias)))
    else:
        ends = Relation((n.shown(low), B, n.shown(high)), ("≤", "≤"))
        words = say("svm.about", range=ends) if n.is_rounded(ends) else ends
        yield Note(say("svm.many_biases", b=B, range=words, middle=n.equation([B], machine.bias)))


def _weights(machine: RationalMachine) -> Chain:
    sample, w = machine.task.sample, n.unpacked(machine.weights)
    chain = Chain(Known(OPTIMAL_W, w))
    if len(machine.support) > TERMS_SHOWN:
        return chain.then(Known(n.weighted(n.x_of(n.ROW), machine.support), w)).then(n.shown(w))
    terms = (
        n.scaled(sample.signs[row], n.shown(machine.alphas[row]), n.vector(sample.points.point(row)))
        for row in machine.support
    )
    return chain.then(n.signed_sum(terms)).then(n.shown(w))


def _conclusion(machine: Machine) -> Iterator[Block]:
    yield Note(say("svm.certified" if isinstance(machine, RationalMachine) else "svm.certified_by_intervals"))
    if machine.norm_squared == 0:
        anywhere = n.at(n.X, n.any_point(len(machine.task.sample.features), 41))
        w, f = relation(n.W, "=", Sym("0", bold=True)), n.equation([n.f_of(anywhere)], machine.bias)
        yield Note(say("svm.flat", w=w, f=f))


def other_alphas(machine: Machine) -> Iterator[Block]:
    other = machine.optima.another
    if other is None:
        return
    yield Note(
        say(
            "svm.many_alphas" if machine.optima.is_ordered else "svm.many_alphas_unordered",
            alpha=Sym("alpha"),
            w=n.W,
        )
    )
    changed = [row for row in machine.optima.on_margin if other.get(row, 0) != machine.alphas[row]]
    if len(changed) <= TERMS_SHOWN:
        names = {row: Sub(OTHER_ALPHA, (number(row + 1),)) for row in changed}
        values = tuple(n.equation([name], other.get(row, Fraction(0))) for row, name in names.items())
        yield Note(say("svm.another", values=values))
