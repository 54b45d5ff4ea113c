"""Between our trees and sympy's expressions, in the form that a textbook would print."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any, TypeAlias

import sympy

from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact import symbolic
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Var
from exactprob.core.expr.nodes import Add, Call, Div, Expr, Mul, Neg, Num, Pow, Sym, decimal, number, total
from exactprob.core.expr.walking import holds_a, node_count, rewrite, walk, with_values
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.variables import limits
from exactprob.topics.variables.limits import Beyond

Formula: TypeAlias = Any  # a sympy expression
_LONGEST_REARRANGED = 40  # operations
_ROOT_TWO, _OVER_ROOT_PI = sympy.sqrt(2), 1 / sympy.sqrt(sympy.pi)


@lru_cache(maxsize=1_024)  # a sweep asks for the same ones on each stretch
def formula_of(tree: Expr) -> Formula:
    return symbolic.to_sympy(evaluate(tree))


def tree_of(formula: Formula) -> Expr:
    """The formula as it stands. Refuses one that holds a function without a row in our table."""
    formula = symbolic.to_sympy(formula)
    if formula.has(_OVER_ROOT_PI) and formula.has(_ROOT_TWO):  # 1/√(2π), which sympy makes √2/(2√π)
        joined = formula.xreplace({_OVER_ROOT_PI: _ROOT_TWO / sympy.Symbol("~")})
        if not joined.has(_OVER_ROOT_PI) and joined.count(_ROOT_TWO) < formula.count(_ROOT_TWO):
            return with_values(
                tree_of(joined), {Sym("~"): Call("sqrt", (Mul((number(2), Sym("pi")), True),))}
            )
    try:
        if (
            formula.is_Add
            and len(formula.free_symbols) == 1
            and len(formula.args) > 2
            and formula.is_polynomial()
        ):
            return _by_degree(formula)
        return symbolic.as_tree(formula)
    except TypeError:
        raise Beyond("the result has no closed form in the functions that exactprob knows.") from None


def in_phi(formula: Formula, show: Callable[[Formula], Expr] = tree_of) -> Expr:
    """The formula with Φ, as a first course has it, in the place of erf."""
    letters = {erf: f"~{place}" for place, erf in enumerate(sorted(formula.atoms(sympy.erf), key=str))}
    if not letters:
        return show(formula)
    lettered = formula.xreplace({erf: 2 * sympy.Symbol(name) - 1 for erf, name in letters.items()})
    scores = {name: tree_of(sympy.factor(_ROOT_TWO * erf.args[0])) for erf, name in letters.items()}
    values: dict[Expr, Expr] = {Sym(name): Call("Phi", (score,)) for name, score in scores.items()}
    return with_values(tree_of(sympy.expand_mul(lettered)), values)


def _by_degree(polynomial: Formula) -> Expr:
    """From the highest power down, or upwards if that spares a minus in front."""
    terms = polynomial.as_ordered_terms()
    if terms[0].could_extract_minus_sign() and not terms[-1].could_extract_minus_sign():
        terms.reverse()
    return total(Neg(tree_of(-term)) if term.could_extract_minus_sign() else tree_of(term) for term in terms)


def _one_quotient(formula: Formula) -> Expr:
    """In lowest terms, and as 2y/(1 − x²) rather than −2y/(x² − 1)."""
    top, bottom = sympy.fraction(sympy.cancel(formula))
    if top.could_extract_minus_sign():
        top, bottom = -top, -bottom
    return tree_of(top) / tree_of(bottom)


def plainest(formula: Formula) -> Expr:
    """The shortest of the formula as it is, multiplied out, and factored."""
    if formula.is_Atom or sympy.count_ops(formula) > _LONGEST_REARRANGED:
        return tree_of(formula)
    if len(formula.atoms(sympy.factorial, sympy.gamma)) > 1:
        formula = min(formula, sympy.combsimp(formula), key=sympy.count_ops)
    powers = formula.atoms(sympy.Pow)
    if any(not power.exp.is_Rational or (power.base.is_Add and abs(power.exp) > 6) for power in powers):
        joined = sympy.powsimp(formula)
        if joined == formula or any(not power.exp.is_Rational for power in joined.atoms(sympy.Pow)):
            return tree_of(joined)
        return plainest(joined)
    forms = [sympy.expand(formula, power_exp=False, log=False), formula]
    if len(formula.atoms(sympy.exp)) > 1:
        forms = [sympy.powsimp(form) for form in forms]
    bottoms = {sympy.denom(term) for term in forms[0].args} if forms[0].is_Add else set()
    if len(bottoms) == 1 and (bottom := bottoms.pop()).free_symbols and not bottom.has(sympy.exp):
        forms[0] = sympy.together(forms[0])
    if formula.free_symbols and formula.has(sympy.Add) and formula.is_rational_function():
        forms.append(sympy.factor(formula))
    trees = list(map(tree_of, dict.fromkeys(forms)))
    trees += [_one_quotient(formula)] if forms[2:] and not formula.is_polynomial() else []
    return min(trees, key=lambda tree: node_count(tree) - 2 * (tree is trees[0] and isinstance(tree, Add)))


def rearranged(term: Expr, rearrange: Callable[[Formula], Formula] = sympy.expand) -> Expr:
    """A random term, multiplied out."""
    parts: dict[Expr, Expr] = {}

    def lettered(node: Expr) -> Expr | None:
        if isinstance(node, Var | Aggregate) or (isinstance(node, Call) and holds_a(node, Var)):
            name = f"{node.name}{node.index or ''}" if isinstance(node, Var) else str(len(parts))
            return parts.setdefault(node, Sym(f"~{name}"))
        return None

    formula = rearrange(formula_of(rewrite(term, lettered)))
    return with_values(tree_of(formula), {letter: node for node, letter in parts.items()})


def replaced(tree: Expr, old: Expr, new: Expr) -> Expr:
    return rewrite(tree, lambda node: new if node == old else None)


def _is(node: Expr, value: int) -> bool:
    return isinstance(node, Num) and node.value == value


def without_trivia(tree: Expr) -> Expr:
    """A formula with numbers put in, as it is written down: 1 − 0.4 as 0.6, and no p⁰ or C(n, 0)."""

    def plain(node: Expr) -> Expr | None:
        if not isinstance(node, Add | Neg | Mul | Div | Pow | Call):
            return None
        is_constant = isinstance(node, Div) and any(
            isinstance(part, Call) and part.name == "Gamma" for part in walk(node)
        )
        if (
            is_constant
            and not holds_a(node, Sym, Var)
            and isinstance(size := evaluate(node), Fraction)
            and max(size, 1 / size) < 10**4
        ):
            return number(size)
        node = rewrite(node, lambda part: None if part is node else without_trivia(part))
        match node:
            case Add() if not holds_a(node, Sym, Call, Pow, Var) and isinstance(
                value := evaluate(node), Fraction
            ):
                return NumberStyle.of((node,)).exact(value)
            case Add(terms):
                return total(term for term in terms if not _is(term, 0))
            case Neg(operand) if _is(operand, 0):
                return ZERO
            case Neg(Neg(operand)):
                return operand
            case Mul((Sym() as letter, Num() as multiple)):
                return letter if _is(multiple, 1) else Mul((multiple, letter), True)
            case Pow(base, power) if _is(power, 0) or _is(power, 1) or _is(base, 1):
                return ONE if _is(power, 0) else base
            case Call("binomial", (n, k)) if _is(k, 0) or n == k:
                return ONE
            case Call("factorial", (n,)) if _is(n, 0) or _is(n, 1):
                return ONE
            case Call("Gamma", (Num(n),)) if n.denominator == 1:
                return without_trivia(Call("factorial", (number(n - 1),)))
            case Call("sqrt", (Num(),)) if isinstance(root := evaluate(node), Fraction):
                return decimal(root)
            case Mul(factors, tight):
                kept = tuple(factor for factor in factors if not _is(factor, 1)) or (ONE,)
                return Mul(kept, tight) if kept[1:] else kept[0]
            case Div(top, bottom) if _is(bottom, 1):
                return top
        return node

    return rewrite(tree, plain)


class _Exhausted(BaseException):
    """No Exception, since sympy catches those."""


@contextmanager
def limited_effort(task: str) -> Iterator[None]:
    """Refuse once sympy has made too many calls, since its searches have no bound of their own."""
    calls, before = 0, sys.getprofile()

    def count(frame: FrameType, event: str, _: object) -> None:
        nonlocal calls
        calls += 1
        # In a generator that is being closed, Python would ignore the exception and stop counting.
        if calls > limits.SYMPY_CALLS and event == "call" and not frame.f_code.co_flags & CO_GENERATOR:
            raise _Exhausted

    sys.setprofile(count)
    try:
        yield
    except (_Exhausted, NotImplementedError, sympy.PolynomialError):
        raise Beyond(f"no closed form was found for {task}. Simplify the formulas.") from None
    finally:
        sys.setprofile(before if callable(before) else None)  # cProfile's cannot be put back
