"""From the support vectors to α, b and w, and the KKT conditions that certify them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, digits, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Big, Call, Expr, Known, Relation, Rounded, Sym, number, relation, total
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.shared.topic import ROWS_SHOWN
from exactprob.topics.svm import kernel_working, statement
from exactprob.topics.svm import notation as n
from exactprob.topics.svm.machine import Machine
from exactprob.topics.svm.rational import RationalMachine

TERMS_SHOWN = 8
_ROWS_NAMED = 24


def solution(machine: Machine) -> Iterator[Block]:
    task = machine.task
    if task.kernel.is_linear:
        w = relation(n.W, "=", _combination())
        yield Note(
            say("svm.stationary", w=w, constraints=(statement.balance(), statement.alpha_bounds(task)))
        )
    yield _candidates(machine)
    weights = [_weights(machine)] if isinstance(machine, RationalMachine) and task.kernel.is_linear else []
    if machine.free:
        yield from (*_equations(machine), *weights)
    else:
        yield from [_balance(machine)] if len(machine.support) <= TERMS_SHOWN else []
        yield from (*weights, *_bias_bounds(machine))
    if kernel_working.has_small_map(task):
        yield from kernel_working.explicit(machine)
    yield from _conditions(machine)
    yield from _conclusion(machine)
    yield from _other_alphas(machine)


def alpha(machine: Machine, row: int) -> Expr:
    return Known(n.indexed("alpha", row), machine.alphas[row])


def named_rows(rows: Sequence[int]) -> Phrase:
    if len(rows) > _ROWS_NAMED:
        return say("svm.many_rows", count=len(rows))
    return say("svm.rows", rows=tuple(row + 1 for row in rows))


def width(machine: Machine) -> Value:
    return evaluate(2 / Call("sqrt", (Known(n.NORM**2, machine.norm_squared),)))


def _stated_width(machine: Machine) -> Value:
    """The width for a sentence. Where only its digits will show, this spares sympy the search for square factors."""
    squared = machine.norm_squared
    if not isinstance(squared, Fraction) or squared.denominator < 10**n.WORKING_DIGITS:
        return width(machine)
    from exactprob.core.exact.symbolic import Enclosed

    radicand, below = 4 * squared.numerator * squared.denominator * 10**100, squared.numerator * 10**50
    root = math.isqrt(radicand)
    low = Fraction(root, below)
    return low if root * root == radicand else Enclosed(low, Fraction(root + 1, below))


def _combination() -> Expr:
    return n.summed(n.indexed("alpha", n.ROW), n.indexed("y", n.ROW), n.x_of(n.ROW))


def _candidates(machine: Machine) -> Note:
    each = n.indexed("alpha", n.ROW)
    groups = []
    if machine.free:
        groups.append(say("svm.on_margin", rows=named_rows(machine.free)))
    if machine.capped:
        groups.append(say("svm.at_cap", rows=named_rows(machine.capped), alpha=relation(each, "=", n.CAP)))
    if len(machine.support) == len(machine.task.sample):
        return Note(say("svm.try_all", groups=tuple(groups)))
    return Note(say("svm.try", groups=tuple(groups), zero=relation(each, "=", n.ZERO)))


def _equations(machine: Machine) -> Iterator[Block]:
    task, signs, x = machine.task, machine.task.sample.signs, n.x_of(n.ROW)
    on_margin = Relation((n.f_of(x), n.expansion(task.kernel, x), n.indexed("y", n.ROW)), ("=", "="))
    if len(machine.support) > TERMS_SHOWN:
        count = len(machine.free) + 1
        yield Note(say("svm.system", equation=on_margin, balance=statement.balance(), count=count))
    else:
        yield from _support_gram(machine)
        yield Note(say("svm.margin_equations", equation=on_margin))
        for row in machine.free:
            left = n.signed_sum([*_kernel_terms(machine, row), (1, Known(n.B, machine.bias))])
            yield Formula(relation(left, "=", number(signs[row])), say("svm.row", row=row + 1))
        yield _balance(machine)
    by_value: dict[Value, list[Expr]] = {}
    for row in machine.free if len(machine.free) <= TERMS_SHOWN else ():
        by_value.setdefault(machine.alphas[row], []).append(n.indexed("alpha", row))
    values = (
        *(n.equation(names, value) for value, names in by_value.items()),
        n.equation([n.B], machine.bias),
    )
    if machine.capped and len(machine.support) <= TERMS_SHOWN:
        known = n.equation([n.indexed("alpha", row) for row in machine.capped], task.C)
        yield Note(say("svm.solved_with", known=known, values=values))
    else:
        yield Note(say("svm.solved", values=values))


def _balance(machine: Machine) -> Formula:
    terms = n.signed_sum((machine.task.sample.signs[row], alpha(machine, row)) for row in machine.support)
    return Formula(relation(terms, "=", n.ZERO), say("svm.math", math=statement.balance()))


def _support_gram(machine: Machine) -> Iterator[Block]:
    if machine.task.kernel.is_linear or len(machine.task.sample) > kernel_working.GRAM_ROWS:
        yield Note(say("svm.dot_products" if machine.task.kernel.is_linear else "svm.kernel_values"))
        yield kernel_working.gram(machine.task, machine.support)


def _kernel_terms(machine: Machine, row: int) -> Iterator[tuple[int, Expr]]:
    sample = machine.task.sample
    for other in machine.support:
        entry = kernel_working.entry(
            machine.task.kernel, sample.points.point(other), sample.points.point(row)
        )
        if isinstance(entry, Call):
            yield n.scaled(sample.signs[other], entry, alpha(machine, other))
        else:
            yield n.coefficient(evaluate(entry) * sample.signs[other], alpha(machine, other))


def _bias_bounds(machine: Machine) -> Iterator[Block]:
    """Without a free row there is no equation for b, only each row's inequality."""
    signs, low, high = machine.task.sample.signs, *machine.bias_range
    bias = Known(n.B, machine.bias)
    rules = tuple(relation(n.margin_of(n.ROW), sign, n.ONE) for sign in "≤≥")
    yield Note(say("svm.no_equation", capped=rules[0], zero=rules[1], b=n.B))
    for below, end in ((True, low), (False, high)):
        rows = [row for row in range(len(signs)) if machine.limits_bias_below(row) == below]
        row = _tightest(machine, rows)
        offset = normal(signs[row] - end)
        left = n.signed_sum([n.signed(offset), (1, bias)])
        is_cut, f = n.is_rounded(left), Known(n.f_of(n.x_of(row)), normal(signs[row] * machine.margins[row]))
        claim = Relation((f, left, number(signs[row])), ("≈" if is_cut else "=", "≥" if below else "≤"))
        yield Formula(claim, say("svm.row", row=row + 1), stated=is_cut)
    if machine.has_one_bias:
        yield Note(say("svm.one_bias", b=n.equation([n.B], machine.bias)))
    else:
        ends = Relation((n.shown(low), n.B, n.shown(high)), ("≤", "≤"))
        words = say("svm.about", range=ends) if n.is_rounded(ends) else ends
        yield Note(say("svm.many_biases", b=n.B, range=words, middle=n.equation([n.B], machine.bias)))


def _tightest(machine: Machine, rows: Sequence[int]) -> int:
    """The row whose y f(x) is nearest to 1."""

    def gap(row: int) -> Value:
        away = normal(machine.margins[row] - 1)
        return normal(-away) if machine.alphas[row] else away

    return _least(rows, [gap(row) for row in rows])


def _least(rows: Sequence[int], values: Sequence[Value]) -> int:
    # Certified digits, because two equal values that only intervals know cannot be compared.
    keys = [value if isinstance(value, Fraction) else _leading(value) for value in values]
    return rows[keys.index(min(keys))]


def _leading(value: Value) -> Fraction:
    found = digits(value, 25)
    return Fraction(found.mantissa) * Fraction(10) ** found.exponent


def _weights(machine: RationalMachine) -> Chain:
    sample, w = machine.task.sample, n.unpacked(machine.weights)
    chain = Chain(Known(n.W, w))
    if len(machine.support) > TERMS_SHOWN:
        return chain.then(Known(_combination(), w)).then(n.shown(w))
    terms = (
        n.scaled(sample.signs[row], n.shown(machine.alphas[row]), n.vector(sample.points.point(row)))
        for row in machine.support
    )
    return chain.then(n.signed_sum(terms)).then(n.shown(w))


def _rules(machine: Machine) -> list[tuple[Expr, str, list[int]]]:
    """Each KKT case: what α is, how y f(x) must then compare with 1, and its rows."""
    each, support = n.indexed("alpha", n.ROW), set(machine.support)
    zero = (relation(each, "=", n.ZERO), "≥", [r for r in range(len(machine.alphas)) if r not in support])
    if machine.task.C is None:
        return [zero, (relation(each, ">", n.ZERO), "=", machine.free)]
    between = Relation((n.ZERO, each, n.CAP), ("<", "<"))
    return [zero, (between, "=", machine.free), (relation(each, "=", n.CAP), "≤", machine.capped)]


def _conditions(machine: Machine) -> Iterator[Block]:
    rules, margin = _rules(machine), n.margin_of(n.ROW)
    cases = tuple(say("svm.case", need=relation(margin, sign, n.ONE), case=case) for case, sign, _ in rules)
    yield Note(say("svm.kkt", cases=cases))
    if len(machine.alphas) <= ROWS_SHOWN:
        yield _row_table(machine, {row: sign for _, sign, rows in rules for row in rows})
    else:
        lines = tuple(
            (say("svm.math", math=case), len(rows), _extreme(machine, sign, rows))
            for case, sign, rows in rules
            if rows
        )
        yield Grid(
            (say("svm.head_case"), say("svm.head_rows"), say("svm.head_nearest", margin=margin)),
            lines,
            checked=True,
        )
    if len(machine.support) > TERMS_SHOWN:
        yield Note(say("svm.balanced", balance=statement.balance()))
        plus, minus = _class_weight(machine, 1), _class_weight(machine, -1)
        yield Chain(plus).then(minus).then(n.shown(minus.value))


def _class_weight(machine: Machine, sign: int) -> Known:
    alphas = [machine.alphas[row] for row in machine.support if machine.task.sample.signs[row] == sign]
    rows = relation(n.indexed("y", n.ROW), "=", number(sign))
    return Known(Big("sum", rows, n.indexed("alpha", n.ROW)), summed(alphas))


def summed(values: Sequence[Value]) -> Value:
    return evaluate(total(Rounded(value) for value in values))


def _row_table(machine: Machine, needs: dict[int, str]) -> Grid:
    is_soft, lines = machine.task.C is not None, []
    for row, margin in enumerate(machine.margins):
        cells: list[Words] = [number(row + 1), _cell(machine.alphas[row]), _compared(margin, needs[row])]
        if is_soft:
            cells.append(_cell(machine.slack(row)))
        lines.append((*cells, _position(margin)))
    slack = [n.indexed("xi", n.ROW)] if is_soft else []
    header: tuple[Words, ...] = (
        n.ROW,
        n.indexed("alpha", n.ROW),
        n.margin_of(n.ROW),
        *slack,
        say("svm.head_position"),
    )
    return Grid(header, tuple(lines), checked=True)


def _cell(value: Value) -> Expr:
    return n.shown(value) if isinstance(value, Fraction) else Rounded(value)


def _compared(margin: Value, sign: str) -> Expr:
    """A cell that the verifier checks, unless it is the very 1 that is needed."""
    return n.ONE if sign == "=" and margin == 1 else relation(_cell(margin), sign, n.ONE)


def _extreme(machine: Machine, sign: str, rows: Sequence[int]) -> Expr:
    """The row that comes nearest to breaking its condition speaks for the others."""
    if sign == "=":
        return _compared(
            next((machine.margins[r] for r in rows if machine.margins[r] != 1), Fraction(1)), sign
        )
    return _compared(machine.margins[_tightest(machine, rows)], sign)


def _position(margin: Value) -> Phrase:
    side = compare(margin, Fraction(1))
    if side >= 0:
        return say("svm.outside" if side else "svm.on")
    return say(("svm.misclassified", "svm.on_boundary", "svm.inside")[compare(margin, Fraction(0)) + 1])


def _conclusion(machine: Machine) -> Iterator[Block]:
    yield Note(say("svm.certified" if isinstance(machine, RationalMachine) else "svm.certified_by_intervals"))
    if machine.norm_squared == 0:
        yield Note(
            say(
                "svm.flat",
                w=relation(n.W, "=", Sym("0", bold=True)),
                f=n.equation([n.f_of(n.X)], machine.bias),
            )
        )
        return
    margin = n.equation([2 / n.NORM], _stated_width(machine))
    if isinstance(machine, RationalMachine) and machine.task.kernel.is_linear:
        pairs = zip(machine.weights, machine.task.sample.features, strict=True)
        line = n.signed_sum(
            [*(n.scaled(*n.signed(w), Sym(name)) for w, name in pairs), n.signed(machine.bias)]
        )
        if not n.is_rounded(line):
            yield Note(say("svm.boundary", line=relation(line, "=", n.ZERO), margin=margin))
            return
    yield Note(say("svm.margin", margin=margin))


def _other_alphas(machine: Machine) -> Iterator[Block]:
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
        values = tuple(n.equation([n.indexed("alpha", row)], other.get(row, Fraction(0))) for row in changed)
        yield Note(say("svm.another", values=values))
