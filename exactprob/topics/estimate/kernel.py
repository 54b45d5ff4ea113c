"""A product of densities, multiplied out: a constant, powers of what holds an unknown, and an exponential."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import sympy

from exactprob.core import limits
from exactprob.core.derivation.number_style import NumberStyle, is_short
from exactprob.core.exact import symbolic
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.nodes import (
    Add,
    Call,
    Div,
    Expr,
    Known,
    Mul,
    Neg,
    Num,
    Pow,
    Rounded,
    Sub,
    Sym,
    number,
    product,
    total,
)
from exactprob.core.expr.walking import holds_a, rewrite, walk
from exactprob.topics.estimate.sampling import Sampling
from exactprob.topics.estimate.terms import EACH
from exactprob.topics.shared.named_laws import ONE, ZERO, NamedLaw

_LARGEST_CONSTANT = 10**6
_OBSERVED = "observed value"  # a name that no author's symbol can have


@dataclass(frozen=True)
class Kernel:
    """constant × Π base^exponent × exp(`rest`), each part as it is printed."""

    constant: Expr
    powers: tuple[tuple[Expr, Expr], ...]
    rest: Expr = ZERO

    @property
    def shown(self) -> Expr:
        above, below = [self.constant], []
        if isinstance(self.constant, Div) and self.constant.top == ONE:
            above, below = [], [self.constant.bottom]
        for base, exponent in self.powers:
            size = evaluate(exponent)
            if isinstance(size, Fraction) and size < 0:
                below.append(_power(base, _negated(exponent)))
            else:
                above.append(_power(base, exponent))
        exponential = ONE if self.rest == ZERO else Call("exp", (self.rest,))
        return _tight(_tight(*above) / _tight(*below), exponential) if below else _tight(*above, exponential)

    @property
    def logarithm(self) -> Expr:
        terms = [_times(exponent, Call("ln", (base,))) for base, exponent in self.powers]
        if isinstance(self.constant, Div) and self.constant.top == ONE:
            return total(_not_zero(*terms, self.rest, Neg(Call("ln", (self.constant.bottom,)))))
        return total(
            _not_zero(ZERO if self.constant == ONE else Call("ln", (self.constant,)), *terms, self.rest)
        )

    @property
    def bare(self) -> Kernel:
        """Without the factors that hold no unknown."""
        powers = (power for power in self.powers if any(has_symbols(evaluate(part)) for part in power))
        return Kernel(ONE, tuple(powers), self.rest)

    def slopes(self, unknown: Sym) -> list[Any]:
        """The derivative of each term of the logarithm that has one, in sympy."""
        terms = [as_sympy(exponent) * sympy.log(as_sympy(base)) for base, exponent in self.powers]
        symbol = sympy.Symbol(unknown.name)
        return [slope for term in (*terms, as_sympy(self.rest)) if (slope := term.diff(symbol)) != 0]

    def exponent_of(self, base: Expr) -> Value:
        return next(
            (evaluate(exponent) for own, exponent in self.powers if as_sympy(own - base) == 0), Fraction(0)
        )


def likelihood(sampling: Sampling, numbers: NumberStyle) -> Kernel:
    law = sampling.law
    if law.name == "normal":
        return _of_normal(sampling, numbers)
    formula = as_sympy(law.formula(Sym(_OBSERVED)))
    factors = sympy.Mul.make_args(sympy.gammasimp(formula) if law.name == "beta" else formula)
    observed, constant, rest = sympy.Symbol(_OBSERVED), sympy.S.One, sympy.S.Zero
    exponents: dict[Any, Any] = defaultdict(int)  # of the bases that hold an unknown
    bases: dict[Any, Any] = defaultdict(lambda: 1)  # of the exponents that do
    for value, times in sampling.counts.items():
        for factor in factors:
            base, exponent = (
                part.xreplace({observed: symbolic.to_sympy(value)}) for part in factor.as_base_exp()
            )
            if base is sympy.E:
                rest += times * exponent
            elif base.free_symbols:
                exponents[base] += times * exponent
            elif exponent.free_symbols:
                bases[exponent] *= base**times
            else:
                constant *= base ** (times * exponent)
    powers = [
        *sorted(exponents.items(), key=lambda power: power[0].is_Add),
        *((b, e) for e, b in bases.items()),
    ]
    shown = tuple((written(b, numbers), written(e, numbers)) for b, e in powers if e != 0 and b != 1)
    return Kernel(_constant(sampling, constant), shown, written(rest, numbers))


def _constant(sampling: Sampling, value: Any) -> Expr:
    """The constant factor. That of one observation stays a binomial coefficient, and a long one gets a letter."""
    if sampling.size == 1 and sampling.law.name == "binomial" and value != 1:
        return Call("binomial", (sampling.law.parameters[0], sampling.sample[0]))
    size, letter = symbolic.from_sympy(value), "K" if Sym("C") in sampling.unknowns else "C"
    is_long = not is_short(size) or (isinstance(size, Fraction) and size > _LARGEST_CONSTANT)
    return Known(Sym(letter), size) if is_long else NumberStyle().exact(size)


def _of_normal(sampling: Sampling, numbers: NumberStyle) -> Kernel:
    """Σ(xᵢ − μ)² is Σ(xᵢ − x̄)² + n(x̄ − μ)², which shows where μ does best."""
    mean, variance = sampling.law.parameters
    known, sample_mean = evaluate(mean), sampling.total / sampling.size
    if isinstance(known, Fraction):
        squares = numbers.exact(sampling.squares_about(known))
    else:
        distance = _times(number(sampling.size), (numbers.exact(sample_mean) - mean) ** 2)
        squares = total(_not_zero(numbers.exact(sampling.squares_about(sample_mean)), distance))
    spread = as_sympy(variance)
    power = written(2 * sympy.pi * spread, numbers), number(Fraction(-sampling.size, 2))
    return Kernel(ONE, (power,), ZERO if squares == ZERO else Neg(squares / written(2 * spread, numbers)))


def one_factor(law: NamedLaw, numbers: NumberStyle) -> Expr:
    """The law's formula at xᵢ, without what a book leaves out, such as θ − 0, Γ(1) or a power of 0."""

    def tidied(node: Expr) -> Expr | None:
        if isinstance(node, Add) and not holds_a(node, Sub):
            return written(as_sympy(node), numbers)
        if node == EACH - ZERO:
            return EACH
        if isinstance(node, Div) and Call("Gamma", (law.parameters[0],)) in walk(node.bottom):
            return written(sympy.gammasimp(as_sympy(node)), numbers)
        if isinstance(node, Pow) and (exponent := rewrite(node.exponent, tidied)) in (ZERO, ONE):
            return node.base if exponent == ONE else ONE
        if isinstance(node, Mul) and node.tight:
            return _tight(*(rewrite(factor, tidied) for factor in node.factors))
        return None

    return rewrite(law.formula(EACH), tidied)


def density_kernel(law: NamedLaw, unknown: Sym, numbers: NumberStyle) -> Kernel:
    """A beta, gamma or normal density without its constant."""
    first, second = map(as_sympy, law.parameters)
    if law.name == "normal":
        distance = written(as_sympy(unknown) - first, numbers)
        return Kernel(ONE, (), Neg(distance**2 / (2 * written(second, numbers))))
    exponents = {unknown: first - 1, **({1 - unknown: second - 1} if law.name == "beta" else {})}
    powers = tuple(
        (base, written(exponent, numbers)) for base, exponent in exponents.items() if exponent != 0
    )
    return Kernel(ONE, powers, ZERO if law.name == "beta" else written(-second * as_sympy(unknown), numbers))


def written(formula: Any, numbers: NumberStyle) -> Expr:
    """A sympy expression as a tree. In a problem with decimals, its coefficients are decimals."""
    coefficient, factor = formula.as_coeff_Mul()
    if formula.is_Rational:
        value = symbolic.from_sympy(formula)
        return numbers.shortest(value) if is_short(value) else Rounded(value)
    if isinstance(formula, sympy.log):
        return Call("ln", (written(formula.args[0], numbers),))
    if formula.is_Add:
        terms = sorted(formula.as_ordered_terms(), key=lambda term: bool(term.could_extract_minus_sign()))
        return total(written(term, numbers) for term in terms)
    if coefficient < 0:
        return Neg(written(-formula, numbers))
    if formula.is_Mul and (logarithm := next(iter(formula.atoms(sympy.log) & {*formula.args}), None)):
        return _tight(written(formula / logarithm, numbers), written(logarithm, numbers))
    size = numbers.exact(symbolic.from_sympy(coefficient))
    if not (isinstance(size, Num) and size.written):
        return rewrite(symbolic.as_tree(formula), partial(_with_decimal_terms, numbers))
    top, bottom = map(symbolic.as_tree, sympy.fraction(factor))
    return _tight(size, top) if bottom == ONE else _tight(size, top) / bottom


def _with_decimal_terms(numbers: NumberStyle, node: Expr) -> Expr | None:
    return written(as_sympy(node), numbers) if numbers.decimals and isinstance(node, Add) else None


def as_sympy(tree: Expr) -> Any:
    return symbolic.to_sympy(evaluate(with_high_powers(tree)))


def with_high_powers(tree: Expr) -> Expr:
    """The tree, with a value for each power that is past the limit for symbols. Here none is multiplied out."""

    def valued(node: Expr) -> Expr | None:
        if isinstance(node, Pow) and holds_a(node.base, Sym) and not holds_a(node.exponent, Sym):
            exponent = evaluate(node.exponent)
            if isinstance(exponent, Fraction) and abs(exponent) > limits.SYMBOL_POWER:
                return Known(node, symbolic.power(evaluate(node.base), exponent))
        return None

    return rewrite(tree, valued)


def _negated(negative: Expr) -> Expr:
    return negative.operand if isinstance(negative, Neg) else number(-as_fraction(negative))


def _power(base: Expr, exponent: Expr) -> Expr:
    return base if exponent == ONE else base**exponent


def _times(factor: Expr, term: Expr) -> Expr:
    size = evaluate(factor)
    if isinstance(size, Fraction) and size < 0:
        return Neg(_times(_negated(factor), term))
    return _tight(factor, term)


def _tight(*factors: Expr) -> Expr:
    kept = tuple(factor for factor in factors if factor != ONE)
    return Mul(kept, tight=True) if len(kept) > 1 else product(kept)


def _not_zero(*terms: Expr) -> Iterator[Expr]:
    return (term for term in terms if term != ZERO)
