"""The equation of the decision boundary."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.answers import Equation
from exactprob.core.derivation.blocks import Block, Formula, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import read_number
from exactprob.core.expr.nodes import Boxed, Expr, number, relation
from exactprob.core.phrase import say
from exactprob.topics.svm.derivations import kernel_lines
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.sample import over_one_denominator
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.terms import OnBoundary

_LONGEST_INTEGER = 10**6  # longer coefficients are no plainer than fractions

Term = tuple[Fraction, list[Expr]]  # a coefficient and its powers of the features


def require_polynomial(task: Task) -> None:
    if not task.kernel.is_linear and not kernel_lines.has_small_map(task):
        raise InputError(
            "under this kernel the boundary has no short equation. Ask for decision(…) or classify(…)."
        )


def derive(machine: Machine) -> Derivation:
    if machine.norm_squared == 0:
        return undefined(say("svm.no_margin", w=n.W))
    axes = tuple(OnBoundary(name, feature=place) for place, name in enumerate(machine.task.sample.features))
    terms: list[Term] = [
        (read_number(factor * kernel_lines.moment(machine, powers)), kernel_lines.powers_of(axes, powers))
        for factor, powers in machine.task.kernel.monomials(len(axes))
        if powers  # the constant term of the kernel adds Σ αᵢ yᵢ, which is 0
    ]
    terms = [term for term in (*terms, (read_number(machine.bias), [])) if term[0]]
    scale = _plainest_scale(terms)
    low, high = sorted(scale * read_number(end - machine.bias) for end in machine.bias_range)
    answer = Equation(_added(terms, scale), n.ZERO, unknowns=axes, leeway=(low, high))
    if len(axes) == 1 and machine.task.kernel.is_linear:  # a point on the line
        scale = 1 / terms[0][0]
        low, high = sorted(scale * read_number(end - machine.bias) for end in machine.bias_range)
        answer = replace(
            answer, left=axes[0], right=number(-scale * read_number(machine.bias)), leeway=(low, high)
        )
    found, closing = (
        relation(_added(terms, Fraction(1)), "=", n.ZERO),
        relation(answer.left, "=", answer.right),
    )
    blocks: list[Block] = [Note(say("svm.boundary", equation=relation(n.f_of(n.X), "=", n.ZERO)))]
    is_linear = machine.task.kernel.is_linear
    if found != closing:
        blocks.append(Formula(found, stated=not is_linear))
    reason = (
        None if found == closing or answer.right != n.ZERO else say("svm.multiplied", factor=number(scale))
    )
    blocks.append(Formula(Boxed(closing), reason))
    return Derivation(tuple(blocks), result=answer)


def _plainest_scale(terms: Sequence[Term]) -> Fraction:
    """The factor that gives the smallest whole numbers, the first of them positive."""
    integers, denominator = over_one_denominator([size for size, _ in terms])
    common = math.gcd(*integers)
    if max(map(abs, integers)) >= _LONGEST_INTEGER * common:
        return Fraction(1)
    return Fraction(denominator if integers[0] > 0 else -denominator, common)


def _added(terms: Sequence[Term], scale: Fraction) -> Expr:
    sizes = ((scale * size, powers) for size, powers in terms)
    return n.signed_sum(n.scaled(1 if size > 0 else -1, number(abs(size)), *powers) for size, powers in sizes)
