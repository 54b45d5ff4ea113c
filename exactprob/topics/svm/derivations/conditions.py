"""The check of the KKT conditions, as it is printed: row by row, or by the tightest row of each case."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from exactprob.core.derivation.blocks import Block, Chain, Grid, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, compare, digits
from exactprob.core.expr.nodes import Expr, Known, Relation, Rounded, number, relation
from exactprob.core.phrase import Claim, Words, YesOrNo, say
from exactprob.topics.shared.topic import ROWS_SHOWN
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.derivations import statement
from exactprob.topics.svm.solving.machine import Machine
from exactprob.topics.svm.terms import CAP, Case, Lies, Position, RowCount, Tightest

TERMS_SHOWN = 8  # of a sum over the support vectors
_DIGITS_COMPARED = 25


class _Rule(NamedTuple):
    """For the `rows` whose α is as `alpha` says, y f(x) must stand in the relation `sign` to 1."""

    case: Case
    alpha: Expr
    sign: str
    rows: Sequence[int]


def checked(machine: Machine) -> Iterator[Block]:
    rules, margin = _rules(machine), n.margin_of(n.ROW)
    cases = tuple(say("svm.case", need=relation(margin, rule.sign, n.ONE), case=rule.alpha) for rule in rules)
    yield Note(say("svm.kkt", cases=cases))
    yield _by_row(machine, rules) if len(machine.alphas) <= ROWS_SHOWN else _by_case(machine, rules)
    if len(machine.support) > TERMS_SHOWN:
        yield Note(say("svm.balanced", balance=statement.balance()))
        (plus, _), (minus, value) = _class_weight(machine, 1), _class_weight(machine, -1)
        yield Chain(plus).then(minus).then(n.shown(value))


def tightest(machine: Machine, rows: Sequence[int]) -> int:
    """The first of the rows whose y f(x) is nearest to 1."""

    def gap(row: int) -> Fraction:
        away = machine.margins[row] - 1
        # By certified digits, because two equal values that only intervals know cannot be compared.
        return abs(away if isinstance(away, Fraction) else digits(away, _DIGITS_COMPARED).value)

    return min(rows, key=gap)


def _rules(machine: Machine) -> list[_Rule]:
    each, support = n.indexed("alpha", n.ROW), set(machine.support)
    others = [row for row in range(len(machine.alphas)) if row not in support]
    zero = _Rule("zero", relation(each, "=", n.ZERO), "≥", others)
    if machine.task.C is None:
        return [zero, _Rule("free", relation(each, ">", n.ZERO), "=", machine.free)]
    free = _Rule("free", Relation((n.ZERO, each, CAP), ("<", "<")), "=", machine.free)
    return [zero, free, _Rule("capped", relation(each, "=", CAP), "≤", machine.capped)]


def _by_row(machine: Machine, rules: Sequence[_Rule]) -> Grid:
    needs = {row: rule.sign for rule in rules for row in rule.rows}
    is_soft = machine.task.C is not None
    lines: list[tuple[Words, ...]] = []
    for row, margin in enumerate(machine.margins):
        alpha = Claim(n.indexed("alpha", row), _cell(machine.alphas[row]))
        compared = Claim(n.margin_of(row), _compared(margin, needs[row]))
        slack = [Claim(n.indexed("xi", row), _cell(machine.slack(row)))] if is_soft else []
        lines.append((number(row + 1), alpha, compared, *slack, position(row, margin)))
    header: list[Words] = [n.ROW, n.indexed("alpha", n.ROW), n.margin_of(n.ROW)]
    header += [n.indexed("xi", n.ROW)] if is_soft else []
    return Grid((*header, say("svm.head_position")), tuple(lines))


def _by_case(machine: Machine, rules: Sequence[_Rule]) -> Grid:
    """The row that comes nearest to breaking its condition speaks for the others."""
    lines = []
    for rule in (rule for rule in rules if rule.rows):
        margin = machine.margins[tightest(machine, rule.rows)]
        count = Claim(RowCount(rule.case), len(rule.rows))
        nearest = Claim(Tightest(rule.case), _compared(margin, rule.sign))
        lines.append((say("svm.math", math=rule.alpha), count, nearest))
    header = say("svm.head_case"), say("svm.head_rows"), say("svm.head_nearest", margin=n.margin_of(n.ROW))
    return Grid(header, tuple(lines))


def _cell(value: Value) -> Expr:
    return n.shown(value) if isinstance(value, Fraction) else Rounded(value)


def _compared(margin: Value, sign: str) -> Expr:
    return _cell(margin) if sign == "=" else relation(_cell(margin), sign, n.ONE)


def position(row: int, margin: Value) -> Claim:
    place: Position
    if (side := compare(margin, Fraction(1))) >= 0:
        place = "outside" if side else "on"
    else:
        short: tuple[Position, ...] = ("misclassified", "on_boundary", "inside")
        place = short[compare(margin, Fraction(0)) + 1]
    words = say(f"svm.{place}")
    return Claim(Lies(row, place), YesOrNo(True, words, say("svm.elsewhere", position=words)))


def _class_weight(machine: Machine, sign: int) -> tuple[Expr, Value]:
    """Σ α over the rows of one class, and its value."""
    rows = [row for row in machine.support if machine.task.sample.signs[row] == sign]
    value = added(machine.alphas[row] for row in rows)
    below = relation(n.indexed("y", n.ROW), "=", number(sign))
    return Known(replace(n.summed(n.indexed("alpha", n.ROW), rows=rows), below=below), value), value
