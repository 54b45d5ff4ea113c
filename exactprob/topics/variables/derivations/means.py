"""An expectation: by linearity, a law's formula or its stages, and else by the sum or integral."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import sympy

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import CERTAIN, Aggregate, Var, at_index, both, variables_in
from exactprob.core.expr.nodes import Add, Ask, Call, Div, Expr, Mul, Num, Pow, Sym, product, shortened, total
from exactprob.core.expr.walking import holds_a, rewrite, walk, with_values
from exactprob.core.phrase import say
from exactprob.topics.shared.linearity import mean_moved_inside
from exactprob.topics.shared.named_laws import ZERO, NamedLaw
from exactprob.topics.variables import limits
from exactprob.topics.variables.derivations import conditions, functions
from exactprob.topics.variables.derivations.known_laws import named_law_of
from exactprob.topics.variables.derivations.one_term import law_name
from exactprob.topics.variables.derivations.solver import GIVEN, Solver, step, why
from exactprob.topics.variables.derivations.sums import TERMS_LISTED, Region, added
from exactprob.topics.variables.derivations.tables import table_of
from exactprob.topics.variables.engine import outcomes
from exactprob.topics.variables.engine.terms import about_one_term, is_extreme, is_random, linear
from exactprob.topics.variables.engine.trees import Formula, formula_of, rearranged, replaced, without_trivia
from exactprob.topics.variables.setting import Formulas, Law, Listed, Moments, is_named, variable


def expectation(s: Solver, query: Ask) -> Chain:
    chain, term = Chain(query), s.meant(query.args[0])
    if not is_random(term):
        if s.rest:
            conditions.divisor(s)
        return s.closed(step(chain, term, why("constant")))
    if s.rest and (found := without_conditions(s, chain, query)):
        return found
    if term not in linear(term).parts:
        return _by_linearity(s, chain, term)
    chain = step(chain, s.ask("expectation", term))
    for argument in _ARGUMENTS if not s.rest else (_by_table,):
        if found := argument(s, chain, term):
            return found
    if not s.rest:
        return s.closed(Region(s, CERTAIN, term).worked(chain))
    plain = conditions.without_rest(s)
    s.result(divisor := conditions.divisor(s))
    region = Region(plain, s.meant(both(*s.rest)), term)
    return s.closed(region.worked(chain, why("within_condition"), divisor))


def without_conditions(s: Solver, chain: Chain, query: Ask) -> Chain | None:
    """Drop a condition that is independent of the terms, or one that a variable without memory forgets."""
    plain = conditions.without_rest(s)
    if conditions.is_irrelevant(s, *query.args):
        return s.finished(step(chain, plain.ask(query.name, *query.args), say("laws.independence")))
    if waited := conditions.time_waited(s, Add(query.args)):
        var, time = waited
        terms = (linear(with_values(s.meant(term), {var: var + time})).tree() for term in query.args)
        return s.finished(step(chain, plain.ask(query.name, *terms), why("no_memory")))
    return None


def _by_linearity(s: Solver, chain: Chain, term: Expr) -> Chain:
    if (
        isinstance(term, Div)
        and isinstance(whole := term.top, Aggregate)
        and whole.name == "sum"
        and not s.rest
        and term.bottom == s.setting.count_of(whole)
    ):
        return s.finished(step(chain, s.ask("expectation", at_index(whole.argument, 1)), why("linearity")))
    return s.finished(step(chain, mean_moved_inside(term, s.given), why("linearity")))


def by_formula(s: Solver, chain: Chain, law: NamedLaw, name: str) -> Chain:
    """The law's own formula for its mean or its variance."""
    general, line = (each.mean if name == "expectation" else each.variance for each in (law.in_letters, law))
    if law.name == "normal" or isinstance(general, Sym):
        return s.closed(step(chain, line, GIVEN if law.name == "normal" else law_name(law)))
    tight = rewrite(general, lambda node: Mul(node.factors, True) if isinstance(node, Mul) else None)
    reason = None if general == line else why("formula", law=law_name(law), formula=tight)
    return s.closed(step(chain, line, reason))


def _by_law(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    stated = s.setting.laws[term.name] if isinstance(term, Var) else None
    if isinstance(stated, Moments):
        return s.closed(step(chain, stated.mean, GIVEN))
    if isinstance(term, Aggregate) and term.name == "sum":
        line = s.setting.count_of(term) * s.ask("expectation", at_index(term.argument, 1))
        return s.finished(step(chain, line, why("linearity")))
    if isinstance(term, Aggregate) and term.name == "max" and (own := s.setting.own_law(term.argument)):
        count = evaluate(s.setting.count_of(term))
        if own.name == "exponential" and isinstance(count, Fraction) and count <= limits.TERMS_ADDED:
            waits = total(shortened(without_trivia(own.mean / k) for k in range(int(count), 0, -1)))
            return s.closed(step(chain, waits, why("last_to_end")))
    law = s.setting.own_law(term) if isinstance(term, Var) else named_law_of(s, term)
    return by_formula(s, chain, law, "expectation") if law else None


def _factors(term: Expr) -> list[Expr]:
    return (
        [inner for factor in term.factors for inner in _factors(factor)] if isinstance(term, Mul) else [term]
    )


def _is_square(term: Expr) -> bool:
    return isinstance(term, Pow) and isinstance(term.exponent, Num) and term.exponent.value == 2


def _has_formulas(s: Solver, term: Expr) -> bool:
    """Whether its variables have a mean and variance without any sum or integral."""
    return not any(isinstance(s.setting.laws[var.name], Listed | Formulas) for var in variables_in(term))


def _by_algebra(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    """Squares and products, from variances, covariances and independence."""
    groups = s.setting.independent_groups(_factors(term))
    if len(groups) > 1:
        line = product(
            s.ask("expectation", Mul(tuple(group), True) if group[1:] else group[0]) for group in groups
        )
        return s.finished(step(chain, line, say("laws.independence")))
    is_joint = len(s.setting.needed_for(term)) == len(s.setting.partners(variables_in(term)[0]))
    if not _has_formulas(s, term) and is_joint and not holds_a(term, Aggregate):
        return None
    if isinstance(term, Pow) and _is_square(term):
        base = term.base
        is_linear = all(
            isinstance(part, Var) or (isinstance(part, Aggregate) and part.name in ("sum", "count"))
            for part in linear(base).parts
        )
        if is_linear and not any(s.setting.parents(var.name) for var in variables_in(base)):
            line = s.ask("variance", base) + s.ask("expectation", base) ** 2
            return s.finished(step(chain, line, say("common.variance_formula")))
    if _is_polynomial(term) and Counter(_factors(spread_out := rearranged(term))) != Counter(_factors(term)):
        return _by_linearity(s, step(chain, s.ask("expectation", spread_out)), spread_out)
    factors = _factors(term)
    is_stated_pair = frozenset(var.name for var in variables_in(term)) in s.setting.covariances
    has_sum = any(isinstance(factor, Aggregate) and factor.name == "sum" for factor in factors)
    if (
        len(factors) == 2
        and (is_stated_pair or has_sum)
        and all(isinstance(f, Var) or (isinstance(f, Aggregate) and f.name == "sum") for f in factors)
    ):
        line = s.ask("covariance", *factors) + product(s.ask("expectation", factor) for factor in factors)
        return s.finished(step(chain, line, say("common.variance_formula")))
    return None


def _is_polynomial(term: Expr) -> bool:
    powers = (node for node in walk(term) if isinstance(node, Pow) and is_random(node))
    quotients = (node for node in walk(term) if isinstance(node, Div) and is_random(node.bottom))
    return (
        not holds_a(term, Call)
        and all(isinstance(p.exponent, Num) and p.exponent.value in range(9) for p in powers)
        and not any(quotients)
    )


def _by_stages(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    """The law of total expectation: the last stage is replaced by its mean given the earlier ones."""
    last = s.setting.needed_for(term)[-1]
    law = s.setting.laws[last.name]
    if not s.setting.parents(last.name) or not isinstance(law, NamedLaw):
        return None
    own = [factor for factor in _factors(term) if last in variables_in(factor)]
    if own not in ([last], [last**2]):
        return None
    inner = law.mean if own == [last] else law.variance + law.mean**2
    given = rearranged(inner, sympy.expand)
    line = rearranged(product(given if factor in own else factor for factor in _factors(term)))
    known = Ask("expectation", (own[0],), s.setting.parents(last.name))
    reason = why("total_expectation", left=known, right=given)
    return s.finished(step(chain, s.ask("expectation", line) if is_random(line) else line, reason))


def _by_table(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    """Each value times its probability."""
    named, spelled = variables_in(term), s.setting.written_out(term, 2)
    if len(named) == 2 and not s.rest and s.setting.partners(named[0]) in (named, named[::-1]):
        return _by_cells(s, chain, term)
    aggregates = {node for node in walk(term) if isinstance(node, Aggregate)}
    base = named[0] if len(named) == 1 and not aggregates else term
    if len(named) == len(aggregates) == 1 and is_extreme(*aggregates):
        (base,) = aggregates
    if not s.setting.is_discrete(spelled) or not (spread := table_of(s, base)):
        return None
    values = (replaced(term, base, s.shown(value)) for value in spread.values)
    return _weighted(
        s, chain, [Mul((value, chance)) for value, chance in zip(values, spread.shown, strict=True)]
    )


def _by_cells(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    partners = s.setting.partners(variables_in(term)[0])
    if (rows := outcomes.rows_of(s.setting.laws[partners[0].name])) is None:
        return None
    values = [dict[Expr, Expr](zip(partners, map(s.shown, point), strict=True)) for point, _ in rows]
    terms = [product((with_values(term, at), chance)) for at, (_, chance) in zip(values, rows, strict=True)]
    return _weighted(
        s,
        chain,
        [each for each in terms if outcomes.value_in(each, {}) != 0] or [ZERO],
        "cells_times_chances",
    )


def _weighted(s: Solver, chain: Chain, terms: list[Expr], name: str = "values_times_chances") -> Chain:
    for term in terms:
        outcomes.value_in(term, {})  # refuses a term without a value, such as 1/0
    chain = step(chain, total(shortened(terms)), why(name))
    return s.closed(added(s, chain, terms) if 2 < len(terms) <= TERMS_LISTED else chain)


def _by_symmetry(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    """The mean of a density that has one formula on a finite range, and is the same at x and at −x."""
    law = s.setting.laws[term.name] if isinstance(term, Var) else None
    if not isinstance(law, Formulas) or law.is_discrete or len(law.names) > 1:
        return None
    region = Region(s, CERTAIN, also=term)
    x = formula_of(region.axes[0].letter)
    shape: set[tuple[Formula, ...]] = {
        (cell.ranges[0].low, cell.ranges[0].high, cell.body.formula.expand()) for cell in region.cells
    }
    if any(low is None or high is None for low, high, _ in shape):
        return None
    if shape != {(-high, -low, formula.xreplace({x: -x}).expand()) for low, high, formula in shape}:
        return None
    return s.closed(step(chain, ZERO, why("symmetric")))


def _by_distance(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    """max(X, Y) = (X + Y + |X − Y|)/2, for normal variables, whose difference is normal."""
    if not (isinstance(term, Call) and is_extreme(term) and len(term.args) == 2):
        return None
    if not all(is_named(s.setting.own_law(part), "normal") for part in term.args):
        return None
    one, other = term.args
    distance = s.ask("expectation", Call("abs", (one - other,)))
    line = (
        s.ask("expectation", one)
        + s.ask("expectation", other)
        + (distance if term.name == "max" else -distance)
    )
    return s.finished(step(chain, line / 2, why("by_distance")))


def _by_density(s: Solver, chain: Chain, term: Expr) -> Chain | None:
    """For a function of a sum with a named law, or of the least or greatest of some variables: from its density."""
    own = variable("z_")
    about = about_one_term(term, own)
    if about is None or isinstance(about[0], Var):
        return None
    whole, inner = about
    law: Law | None = named_law_of(s, whole)
    if law is None and is_extreme(whole):
        parts = whole.args if isinstance(whole, Call) else (whole,)
        are_plain = all(
            isinstance(part, Var | Aggregate) and not s.setting.is_discrete(part) for part in parts
        )
        if are_plain and len(s.setting.independent_groups(parts)) == len(parts):
            law = functions.as_law(s, whole)
    if law is None:
        return None
    if isinstance(law, NamedLaw) and inner == own**2:
        return s.closed(step(chain, law.variance + law.mean**2, say("common.variance_formula")))
    return s.closed(
        Region(replace(s, setting=s.setting.with_law(own.name, law)), CERTAIN, inner).worked(chain)
    )


def _from_cdf(s: Solver, chain: Chain, term: Expr) -> None:
    """Write the density of each variable that was given by its cdf, since an integral follows."""
    for var in variables_in(term):
        law = s.setting.laws[var.name]
        if isinstance(law, Formulas) and law.cumulative and not s.given:
            functions.as_law(s, var)


_ARGUMENTS: tuple[Callable[[Solver, Chain, Expr], Chain | None], ...] = (
    _by_law,
    _by_algebra,
    _by_stages,
    _by_table,
    _from_cdf,
    _by_symmetry,
    _by_distance,
    _by_density,
)
