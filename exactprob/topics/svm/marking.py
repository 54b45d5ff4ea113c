"""The typical mistakes, and the other right answers where the optimum is not unique."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from exactprob.core.derivation.answers import Answer, Items
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, has_symbols, normal
from exactprob.core.expr.nodes import Expr, Sym, relation
from exactprob.core.phrase import Words, say
from exactprob.topics.svm import notation as n
from exactprob.topics.svm import working
from exactprob.topics.svm.machine import Machine
from exactprob.topics.svm.rational import RationalMachine
from exactprob.topics.svm.sample import over_one_denominator


def row_labels(rows: Iterable[int]) -> tuple[str, ...]:
    return tuple(str(row + 1) for row in sorted(rows))


def also_optimal(answer: Answer, name: Expr) -> Alternative:
    return Alternative("other-optimum", answer, say("svm.other_optimum", name=name))


def within(derivation: Derivation, ends: Callable[[], tuple[Value, Value]], name: Expr) -> Derivation:
    """Accept any value between the ends. They are also named, so that their roundings pass."""
    found = cache(ends)

    def accepts(value: Value) -> bool:
        if isinstance(value, tuple) or has_symbols(value):
            return False
        return compare(found()[0], value) <= 0 <= compare(found()[1], value)

    return replace(
        derivation, accepts=accepts, conventions=lambda: [also_optimal(end, name) for end in found()]
    )


def _mistake(id: str, value: Value, **words: Words) -> Alternative:
    answer = Items(tuple(map(normal, value)), ordered=True) if isinstance(value, tuple) else normal(value)
    return Alternative(id, answer, say(f"svm.{id.replace('-', '_')}", **words))


def _instead(id: str, value: Value, computed: Expr, asked: Expr) -> Alternative:
    return Alternative(id, normal(value), say("mistakes.other_quantity", computed=computed, asked=asked))


def of_line(machine: Machine, value: Value) -> Iterator[Alternative]:
    """For anything that is proportional to (w, b): the same boundary with another sign or scale."""

    def times(factor: Value) -> Value:
        return tuple(item * factor for item in value) if isinstance(value, tuple) else value * factor

    yield _mistake("sign-flipped", times(-1), w=n.W, b=n.B)
    if (
        not isinstance(machine, RationalMachine)
        or not machine.task.kernel.is_linear
        or not any(machine.weights)
    ):
        return
    factors = [Fraction(2), Fraction(1, 2), working.width(machine) / 2]
    for entries in (machine.weights, (*machine.weights, machine.bias)):
        integers, denominator = over_one_denominator(entries)
        factors.append(Fraction(denominator, math.gcd(*integers)))
    for factor in dict.fromkeys(factors):
        if factor != 1:
            yield _mistake(
                "wrong-scale", times(factor), w=n.W, b=n.B, rule=relation(n.margin_of(n.ROW), "=", n.ONE)
            )


def of_decision(machine: Machine, value: Value) -> Iterator[Alternative]:
    yield from of_line(machine, value)
    yield _mistake("bias-omitted", value - machine.bias, b=n.B)
    yield _mistake("bias-subtracted", value - 2 * machine.bias, b=n.B)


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
            "distance-for-slack", machine.slack(row) * working.width(machine) / 2, slack / n.NORM, slack
        )


def of_objective(machine: Machine) -> Iterator[Alternative]:
    half = machine.norm_squared / 2
    yield _instead("half-omitted", machine.objective + half, n.NORM**2, n.objective(False))
    if machine.task.C is not None:
        yield _instead("slack-omitted", half, n.objective(False), n.objective(True))


def of_support(derivation: Derivation, machine: Machine) -> Derivation:
    optima = machine.optima

    def accepts(labels: Value) -> bool:
        rows = dict(zip(row_labels(range(len(machine.alphas))), range(len(machine.alphas)), strict=True))
        named = {rows.get(str(label), -1) for label in labels} if isinstance(labels, tuple) else {-1}
        return named <= {*optima.on_margin, *machine.support} and optima.is_support(named)

    touching = Items(row_labels({*machine.support, *optima.on_margin}))
    zero = relation(Sym("alpha"), "=", n.ZERO)
    return replace(
        derivation,
        accepts=None if optima.another is None else accepts,
        conventions=lambda: [Alternative("all-on-margin", touching, say("svm.all_on_margin", zero=zero))],
        mistakes=lambda: [
            Alternative(
                "violators-omitted", Items(row_labels(optima.on_margin)), say("svm.violators_omitted")
            )
        ],
    )
