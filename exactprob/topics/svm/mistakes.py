"""What the typical mistakes would answer."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from exactprob.core.derivation.answers import Items
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import normal
from exactprob.core.expr.nodes import Expr, relation
from exactprob.core.phrase import Words, say
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.derivations import optimum
from exactprob.topics.svm.sample import over_one_denominator
from exactprob.topics.svm.solving.machine import Machine
from exactprob.topics.svm.solving.rational import RationalMachine
from exactprob.topics.svm.terms import B


def as_rows(rows: Iterable[int]) -> Items:
    """A set of rows as an answer."""
    return Items(tuple(str(row + 1) for row in sorted(rows)))


def _mistake(id: str, value: Value | Values, **words: Words) -> Alternative:
    answer = Items(tuple(map(normal, value)), ordered=True) if isinstance(value, tuple) else normal(value)
    return Alternative(id, answer, say(f"svm.{id.replace('-', '_')}", **words))


def _instead(id: str, value: Value, computed: Expr, asked: Expr) -> Alternative:
    return Alternative(id, normal(value), say("mistakes.other_quantity", computed=computed, asked=asked))


def of_line(machine: Machine, value: Value | Values) -> Iterator[Alternative]:
    """For anything that is proportional to (w, b): the same boundary with another sign or scale."""

    def times(factor: Value) -> Value | Values:
        return tuple(item * factor for item in value) if isinstance(value, tuple) else value * factor

    yield _mistake("sign-flipped", times(Fraction(-1)), w=n.W, b=B)
    if (
        not isinstance(machine, RationalMachine)
        or not machine.task.kernel.is_linear
        or not any(machine.weights)
    ):
        return
    factors = [Fraction(2), Fraction(1, 2), optimum.width(machine) / 2]
    for entries in (machine.weights, (*machine.weights, machine.bias)):
        integers, denominator = over_one_denominator(entries)
        factors.append(Fraction(denominator, math.gcd(*integers)))
    for factor in dict.fromkeys(factors):
        if factor != 1:
            yield _mistake(
                "wrong-scale", times(factor), w=n.W, b=B, rule=relation(n.margin_of(n.ROW), "=", n.ONE)
            )


def of_decision(machine: Machine, value: Value) -> Iterator[Alternative]:
    yield from of_line(machine, value)
    yield _mistake("bias-omitted", value - machine.bias, b=B)
    yield _mistake("bias-subtracted", value - 2 * machine.bias, b=B)


def of_margin(machine: Machine, width: Value) -> Iterator[Alternative]:
    yield _mistake("half-margin", width / 2, half=1 / n.NORM, full=2 / n.NORM)
    yield _instead("root-omitted", 2 / machine.norm_squared, 2 / n.NORM**2, 2 / n.NORM)
    yield _instead("norm-for-margin", 2 / width, n.NORM, 2 / n.NORM)


def of_alpha(machine: Machine, row: int) -> Iterator[Alternative]:
    alpha = n.indexed("alpha", row)
    signed = machine.alphas[row] * machine.task.sample.signs[row]
    yield _instead("signed-alpha", signed, n.tight(alpha, n.indexed("y", row)), alpha)


def of_slack(machine: Machine, row: int) -> Iterator[Alternative]:
    slack, margin = n.indexed("xi", row), machine.margins[row]
    yield _mistake("negative-slack", 1 - margin)
    yield _instead("margin-for-slack", margin, n.margin_of(row), slack)
    if machine.norm_squared != 0:
        yield _instead(
            "distance-for-slack", machine.slack(row) * optimum.width(machine) / 2, slack / n.NORM, slack
        )


def of_objective(machine: Machine) -> Iterator[Alternative]:
    half = machine.norm_squared / 2
    yield _instead("half-omitted", machine.objective + half, n.NORM**2, n.objective(False))
    if machine.task.C is not None:
        yield _instead("slack-omitted", half, n.objective(False), n.objective(True))


def of_support(machine: Machine) -> Iterator[Alternative]:
    yield Alternative("violators-omitted", as_rows(machine.optima.on_margin), say("svm.violators_omitted"))
