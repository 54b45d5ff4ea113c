"""Variance, sd, covariance and correlation: by their rules, and else from expectations."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations

from exactprob.core.derivation.blocks import Chain
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Var, at_index
from exactprob.core.expr.nodes import Ask, Call, Expr, Mul, Neg, Num, Pow, number, total
from exactprob.core.phrase import say
from exactprob.topics.shared.named_laws import ZERO, NamedLaw, root
from exactprob.topics.shared.summaries import pair_of
from exactprob.topics.variables.derivations.known_laws import named_law_of
from exactprob.topics.variables.derivations.means import by_formula, without_conditions
from exactprob.topics.variables.derivations.solver import GIVEN, Solver, step, why
from exactprob.topics.variables.engine.regions import open_answer
from exactprob.topics.variables.engine.terms import is_random, linear
from exactprob.topics.variables.engine.trees import rearranged
from exactprob.topics.variables.limits import NoAnswer
from exactprob.topics.variables.setting import Moments, is_named


def variance(s: Solver, query: Ask) -> Chain:
    chain, term = Chain(query), s.meant(query.args[0])
    if s.rest and (found := without_conditions(s, chain, query)):
        return found
    form = linear(term)
    if not form.parts:
        return s.closed(step(chain, ZERO, why("constant")))
    if term not in form.parts and (len(form.parts) == 1 or not s.rest):
        return _by_rules(s, chain, term)
    chain = step(chain, s.ask("variance", term))
    if not s.rest and (found := _by_law(s, chain, term)):
        return found
    mean, square = s.ask("expectation", term), s.ask("expectation", _squared(term))
    s.result(mean)
    return s.finished(step(chain, square - mean**2, say("common.variance_formula")))


def _squared(term: Expr) -> Expr:
    """X⁴ for the square of X²."""
    is_power = isinstance(term, Pow) and isinstance(term.base, Var) and isinstance(term.exponent, Num)
    return rearranged(term**2) if is_power else term**2


def _times(s: Solver, factor: Value, term: Expr) -> Expr:
    if isinstance(factor, Fraction) and factor < 0:
        return Neg(_times(s, -factor, term))
    return term if factor == 1 else Mul((s.shown(factor), term))


def _twice(s: Solver, a: Value, b: Value, covariance: Expr) -> Expr:
    """2ab Cov, with its sign in front."""
    signs = [-1 if isinstance(factor, Fraction) and factor < 0 else 1 for factor in (a, b)]
    sizes = (s.shown(sign * factor) for sign, factor in zip(signs, (a, b), strict=True) if sign * factor != 1)
    term = Mul((number(2), *sizes, covariance))
    return term if signs[0] == signs[1] else Neg(term)


def _by_rules(s: Solver, chain: Chain, term: Expr) -> Chain:
    """Var(aX + bY + c) = a² Var(X) + b² Var(Y) + 2ab Cov(X, Y)."""
    parts = linear(term).parts
    ((first, factor), *others) = parts.items()
    if isinstance(first, Aggregate) and first.name == "sum" and not others and not s.rest:
        count = s.setting.count_of(first)
        if evaluate(count * s.shown(factor)) == 1:
            return s.finished(
                step(chain, s.ask("variance", at_index(first.argument, 1)) / count, why("mean_of_copies"))
            )
    terms: list[Expr] = [
        s.ask("variance", part) if factor in (1, -1) else Mul((s.shown(factor) ** 2, s.ask("variance", part)))
        for part, factor in parts.items()
    ]
    linked = [pair for pair in combinations(parts, 2) if not s.setting.are_independent(*pair)]
    terms += [_twice(s, parts[one], parts[other], s.ask("covariance", one, other)) for one, other in linked]
    reason = why("variance_of_sum" if linked else "variances_add" if others else "variance_scales")
    return s.finished(step(chain, total(terms), reason))


def _by_law(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    stated = s.setting.laws[term.name] if isinstance(term, Var) else None
    if isinstance(term, Var) and isinstance(stated, Moments):
        if stated.variance is None:
            raise open_answer(term)
        return s.closed(step(chain, stated.variance, GIVEN))
    if isinstance(term, Aggregate) and term.name == "sum":
        line = s.setting.count_of(term) * s.ask("variance", at_index(term.argument, 1))
        return s.finished(step(chain, line, why("variances_add")))
    if isinstance(term, Var) and isinstance(stated, NamedLaw) and (parents := s.setting.parents(term.name)):
        mean, spread = rearranged(stated.mean), rearranged(stated.variance)
        within = s.ask("expectation", spread) if is_random(spread) else spread
        line = within + s.ask("variance", mean) if is_random(mean) else within
        given = {name: Ask(name, (term,), parents) for name in ("expectation", "variance")}
        s.note(why("given_moments", **given, its_mean=mean, its_variance=spread))
        return s.finished(step(chain, line, why("total_variance")))
    law = s.setting.own_law(term) or named_law_of(s, term)
    return by_formula(s, chain, law, "variance") if law else None


def sd(s: Solver, query: Ask) -> Chain:
    term = s.meant(query.args[0])
    law = s.setting.laws[term.name] if isinstance(term, Var) and not s.rest else None
    is_stated = isinstance(law, Moments) or is_named(s.setting.own_law(term), "normal")
    if is_stated and isinstance(law, Moments | NamedLaw) and isinstance(law.variance, Pow):
        return s.closed(step(Chain(query), root(law.variance), GIVEN))
    return s.finished(step(Chain(query), Call("sqrt", (s.ask("variance", query.args[0]),))))


def covariance(s: Solver, query: Ask) -> Chain:
    chain, (one, other) = Chain(query), map(s.meant, pair_of(query))
    if s.rest and (found := without_conditions(s, chain, query)):
        return found
    if one == other:
        return s.finished(step(chain, s.ask("variance", query.args[0])))
    if not s.rest and (found := _by_covariance_rules(s, chain, one, other)):
        return found
    means = [s.ask("expectation", term) for term in (one, other)]
    for mean in means:
        s.result(mean)
    line = s.ask("expectation", Mul((one, other), True)) - means[0] * means[1]
    return s.finished(step(chain, line, say("common.variance_formula")))


def _by_covariance_rules(s: Solver, chain: Chain, one: Expr, other: Expr) -> Chain | None:
    setting = s.setting
    if setting.are_independent(one, other):
        for term in (one, other):
            s.value(s.ask("expectation", term))  # without a mean there is no covariance
        return s.closed(step(chain, ZERO, say("laws.independence")))
    first, second = linear(one).parts, linear(other).parts
    if one not in first or other not in second:
        terms = [
            _times(
                s,
                normal(first[a] * second[b]),
                s.ask("variance", a)
                if a == b
                else s.ask("covariance", *sorted((a, b), key=[*first, *second].index)),
            )
            for a in first
            for b in second
            if not setting.are_independent(a, b)
        ]
        return s.finished(step(chain, total(terms), why("bilinearity")))
    if (
        isinstance(one, Var)
        and isinstance(other, Var)
        and (stated := setting.covariances.get(frozenset((one.name, other.name))))
    ):
        return s.closed(step(chain, stated, why("from_correlation") if isinstance(stated, Mul) else GIVEN))
    for member, whole in ((one, other), (other, one)):
        if isinstance(member, Var) and whole == Aggregate("sum", at_index(member, None)):
            return s.finished(step(chain, s.ask("variance", member), why("bilinearity")))
    return None


def correlation(s: Solver, query: Ask) -> Chain:
    spreads = tuple(s.ask("variance", term) for term in pair_of(query))
    if any(s.value(spread) == 0 for spread in spreads):
        raise NoAnswer(say("shared.no_spread"))
    line = s.ask("covariance", *query.args) / Call("sqrt", (Mul(spreads),))
    return s.finished(step(Chain(query), line, say("laws.definition")))
