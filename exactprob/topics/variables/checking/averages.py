"""E[term · 1(event)] for any number of variables, by reducing it to sums and integrals over at most two."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from exactprob.core.errors import NotChecked
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.events import (
    CERTAIN,
    Aggregate,
    And,
    Not,
    Or,
    Var,
    at_index,
    both,
    conjuncts,
    variables_in,
)
from exactprob.core.expr.nodes import (
    Add,
    Call,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Rounded,
    Vector,
    number,
    product,
    relation,
    total,
)
from exactprob.core.expr.walking import holds_a, rewrite, walk, with_values
from exactprob.core.verification import quadrature
from exactprob.core.verification.quadrature import FINE
from exactprob.core.verification.rules import Divergent, Rule, calculated
from exactprob.topics.shared.named_laws import ONE, NamedLaw
from exactprob.topics.variables.checking.integration import Integration, is_nested
from exactprob.topics.variables.checking.orders import WHOLE, of_extreme, of_order
from exactprob.topics.variables.engine.orders import ordered_pairs
from exactprob.topics.variables.engine.outcomes import rows_of
from exactprob.topics.variables.engine.terms import about_one_term, is_extreme, is_random, linear
from exactprob.topics.variables.setting import Law, Listed, Moments, Setting, is_named, variable

Monomials = dict[tuple[Expr, ...], Any]
_HIGHEST_POWER = 8
_MATCH = 1e-9
_FINEST = 1e-18  # the share by which any number here may be off


def as_tree(value: Any) -> Expr:
    return Rounded(quadrature.enclosed(value, 0))


class Average:
    """One calculation. It keeps track of how far its result can be trusted."""

    def __init__(self, setting: Setting, known: dict[Any, Any]) -> None:
        self.setting, self._known = setting, known
        self._share, self._scale = _FINEST, 0

    def enclosed(self, term: Expr, event: Expr, pins: Mapping[Expr, Expr]) -> Value:
        spelled = [self.setting.written_out(node, 2) for node in (term, event)]
        if any(var.index for var in variables_in(event, *pins)):
            spelled = [self.setting.written_out(node, 12) for node in spelled]
        return self.as_value(self.of(spelled[0], spelled[1], pins), is_signed=term != ONE)

    def as_value(self, value: Any, is_signed: bool) -> Value:
        # A small probability that is nested is a difference of tails, which has fewer digits of its own.
        floor = max(self._scale, 1 if is_signed else 0 if self._share == _FINEST else 1e5 * self._share)
        return quadrature.enclosed(value, self._share * (abs(value) + floor) if value else 0)

    def of(self, term: Expr, event: Expr = CERTAIN, pins: Mapping[Expr, Expr] | None = None) -> Any:
        pins = pins or {}
        if (key := (term, event, *pins.items())) not in self._known:
            inner = Average(self.setting, self._known)
            self._known[key] = FINE.mpf(inner._reduced(term, event, pins)), inner._share, inner._scale
        value, share, scale = self._known[key]
        self._share, self._scale = max(self._share, share), max(self._scale, scale)
        return value

    def _reduced(self, term: Expr, event: Expr, pins: Mapping[Expr, Expr]) -> Any:
        setting = self.setting
        if (
            event == CERTAIN
            and not pins
            and is_random(term)
            and (found := self._by_monomials(term)) is not None
        ):
            return found
        about = None if pins else about_one_term(Vector((term, event)), WHOLE, keeps_scale=False)
        if self._is_small(term, event, *pins) and not (about and self._has_a_shorter_way(term, about[0])):
            return self._integrated(_in_stages(setting, term, event, *pins), term, event, pins)
        parts = [*conjuncts(event), *([term] if term != ONE else []), *pins]
        if len(groups := setting.independent_groups(dict.fromkeys(parts))) > 1:
            return math.prod(
                self.of(
                    term if term in group else ONE,
                    both(*(part for part in conjuncts(event) if part in group)),
                    {var: pins[var] for var in pins if var in group},
                )
                for group in groups
            )
        if term == ONE and not pins and (pairs := ordered_pairs(setting, event)):
            return self._calculated(partial(of_order, setting, pairs), True)
        if about:
            assert isinstance(about[1], Vector)
            return self._of_whole(about[0], *about[1].items)
        if isinstance(event, Not | Or):
            self._scale = 1
            opposite = event.event if isinstance(event, Not) else And(tuple(map(Not, event.parts)))
            return self.of(term, CERTAIN, pins) - self.of(term, opposite, pins)
        if holds_a(Vector((term, event)), Aggregate):
            spelled = [setting.written_out(node, 4) for node in (term, event)]
            if holds_a(Vector(tuple(spelled)), Aggregate):
                raise NotChecked("an event about several aggregates of copies")
            term, event = spelled
        return self._integrated(_in_stages(setting, term, event, *pins), term, event, pins)

    def _is_small(self, *nodes: Expr) -> bool:
        return len(self.setting.needed_for(*nodes)) <= 2 and not holds_a(Vector(nodes), Aggregate)

    def _has_a_shorter_way(self, term: Expr, whole: Expr) -> bool:
        """For a mean such as that of max(X, Y), or of |X − Y| for normals, whose double integral takes seconds."""
        laws = {var: self.setting.own_law(var) for var in self.setting.needed_for(term)}
        if len(laws) != 2 or None in laws.values():
            return False
        if isinstance(whole, Call) and {*whole.args} == {*laws}:
            return self.setting.are_independent(*laws) and len(set(map(self.setting.is_discrete, laws))) == 1
        return all(is_named(law, "normal") for law in laws.values()) and not any(map(is_extreme, walk(whole)))

    def _integrated(
        self, setting: Setting, term: Expr, event: Expr, pins: Mapping[Expr, Expr], rounds: bool = False
    ) -> Any:
        return self._calculated(
            lambda rule: Integration(rule, setting, term, event, pins, rounds)({}),
            is_nested(setting, term, event, pins),
        )

    def _calculated(self, calculate: Callable[[Rule], Any], is_nested: bool) -> Any:
        value, share = calculated(calculate, is_nested)
        self._share = max(self._share, share)
        return value

    def with_law(self, law: Law, term: Expr, event: Expr, rounds: bool = False) -> Any:
        """The average for a variable WHOLE with that law."""
        return self._integrated(self.setting.with_law(WHOLE.name, law), term, event, {}, rounds)

    def _by_monomials(self, term: Expr) -> Any:
        """Multiply the term out. The mean of a product of independent factors is the product of their means."""
        monomials = _monomials(self._with_copies_apart(term))
        factors = next(iter(monomials), ())
        if monomials == {factors: 1} and len(self.setting.independent_groups(factors)) == 1:
            return self._of_dependent(factors, term)
        values = [
            size
            * math.prod(self._of_group(group, term) for group in self.setting.independent_groups(factors))
            for factors, size in monomials.items()
        ]
        self._scale = max([self._scale, *map(abs, values)])
        return sum(values)

    def _of_group(self, factors: Sequence[Expr], term: Expr) -> Any:
        found = self._of_dependent(factors, term)
        return self.of(product(factors)) if found is None else found

    def _with_copies_apart(self, term: Expr) -> Expr:
        """sum(W) as the copies that the term names, and copy number 0 for the sum of all others."""

        def apart(node: Expr) -> Expr | None:
            if not isinstance(node, Aggregate):
                return None
            if node.name != "sum":
                return node
            return total((*_members(term, node), Aggregate("sum", at_index(node.argument, 0))))

        return rewrite(term, apart)

    def _of_dependent(self, factors: Sequence[Expr], term: Expr) -> Any:
        """The mean of a product that needs no integral of its own. None for any other."""
        setting, first = self.setting, factors[0]
        if isinstance(first, Aggregate) and first.name == "sum" and set(factors) == {first}:
            count = int(as_fraction(setting.count_of(first))) - len(_members(term, first))
            return _raw_moment_of_sum(
                [self.of(at_index(first.argument, 1) ** k) for k in range(1, len(factors) + 1)], count
            )
        if not all(isinstance(factor, Var) for factor in factors):
            return None
        named = variables_in(*factors)
        stated = setting.covariances.get(frozenset(var.name for var in named))
        if stated and len(factors) == 2:
            return _number(stated) + self.of(factors[0]) * self.of(factors[1])
        if isinstance(law := setting.laws[named[0].name], Moments) and len(named) == 1:
            if len(factors) > 2 or (len(factors) == 2 and law.variance is None):
                raise Divergent
            return _number(law.mean) if len(factors) == 1 else _number(law.mean**2 + (law.variance or ONE))
        return None

    def _of_whole(self, whole: Expr, term: Expr, event: Expr) -> Any:
        """The average for a term that is one aggregate, or a sum of many variables."""
        setting = self.setting
        if is_extreme(whole):
            assert isinstance(whole, Call | Aggregate)
            parts = whole.args if isinstance(whole, Call) else (at_index(whole.argument, 1),)
            members = [part for part in parts if isinstance(part, Var) and setting.needed_for(part) == [part]]
            if (
                len(setting.independent_groups(members)) < len(parts)
                or len(set(map(setting.is_discrete, members))) > 1
            ):
                raise NotChecked("the least or greatest of several terms that are no plain variables")
            count = int(as_fraction(setting.count_of(whole))) if isinstance(whole, Aggregate) else 1
            counted = [(var, count) for var in members]
            return self._calculated(
                partial(of_extreme, setting, counted, whole.name == "min", term, event), True
            )
        if isinstance(whole, Aggregate) and whole.name == "count":
            chance = as_tree(self.of(ONE, at_index(whole.argument, 1)))
            return self.with_law(NamedLaw("binomial", (setting.count_of(whole), chance)), term, event)
        if isinstance(whole, Var):
            return self._integrated(
                setting, with_values(term, {WHOLE: whole}), with_values(event, {WHOLE: whole}), {}
            )
        if whole not in self._known:
            self._known[whole] = self._law_of_sum(whole)
        return self.with_law(self._known[whole], term, event)

    def _law_of_sum(self, whole: Expr) -> Law:
        """The named law that has the same first three moments, or else the convolution."""
        laws = [self.setting.laws[var.name] for var in self.setting.needed_for(whole)]
        if any(isinstance(law, Moments) for law in laws):
            raise Divergent
        mean = self.of(whole)
        variance = self.of(whole**2) - mean**2
        if all(is_named(law, "normal") for law in laws):
            return NamedLaw("normal", (as_tree(mean), as_tree(variance)))
        if all(isinstance(law, NamedLaw) for law in laws) and variance > 0 < mean:
            skew = self.of(whole**3) - 3 * mean * variance - mean**3
            for name, parameters, own_skew in _candidates(mean, variance, self.setting.is_discrete(whole)):
                if abs(skew - own_skew) < _MATCH * variance:
                    return NamedLaw(name, tuple(map(as_tree, parameters)))
        return self._convolution(whole)

    def _convolution(self, whole: Expr) -> Listed:
        form, chances = linear(whole), {Fraction(0): FINE.mpf(1)}
        if len(self.setting.independent_groups(form.parts)) < len(form.parts):
            raise NotChecked("a sum of more than two variables that depend on each other")
        for part, factor in form.parts.items():
            one = at_index(part.argument, 1) if isinstance(part, Aggregate) and part.name == "sum" else part
            rows = rows_of(self.setting.laws[one.name]) if isinstance(one, Var) else None
            if rows is None or not isinstance(factor, Fraction) or len(rows[0][0]) > 1:
                raise NotChecked("a sum of more than two variables with infinitely many values")
            own = {factor * value: self.of(ONE, relation(one, "=", number(value))) for (value,), _ in rows}
            for _ in range(
                int(as_fraction(self.setting.count_of(part))) if isinstance(part, Aggregate) else 1
            ):
                before, chances = chances, {}
                for so_far, chance in before.items():
                    for value, other in own.items():
                        chances[so_far + value] = chances.get(so_far + value, 0) + chance * other
        return Listed((WHOLE.name,), tuple(((value,), as_tree(chance)) for value, chance in chances.items()))


def _number(tree: Expr) -> Any:
    return quadrature.as_number(evaluate(tree), FINE)


def _members(term: Expr, aggregate: Aggregate) -> list[Var]:
    return [var for var in variables_in(term) if var.index and var.name == variables_in(aggregate)[0].name]


def _candidates(mean: Any, variance: Any, is_discrete: bool) -> Iterator[tuple[str, tuple[Any, ...], Any]]:
    """Each law with this mean and variance, and its third central moment."""

    def is_whole(value: Any) -> bool:
        return bool(abs(value - FINE.nint(value)) < _MATCH)

    ratio = variance / mean
    if not is_discrete:
        yield "gamma", (mean / ratio, 1 / ratio), 2 * variance * ratio
        return
    if abs(ratio - 1) < _MATCH:
        yield "poisson", (mean,), mean
    elif is_whole(size := mean / abs(1 - ratio)):
        name, p = ("binomial", 1 - ratio) if ratio < 1 else ("negative_binomial_failures", 1 / ratio)
        yield name, (FINE.nint(size), p), variance * (2 * ratio - 1)
    if is_whole(successes := mean / (1 + ratio)):
        yield "negative_binomial", (FINE.nint(successes), 1 / (1 + ratio)), variance * (2 * ratio + 1)


def _raw_moment_of_sum(moments: Sequence[Any], count: int) -> Any:
    """The last of these moments, for a sum of `count` copies. Cumulants add."""
    own, cumulants, summed = [1, *moments], [0], [1]
    for n in range(1, len(own)):
        cumulants.append(
            own[n] - sum(math.comb(n - 1, k - 1) * cumulants[k] * own[n - k] for k in range(1, n))
        )
        summed.append(
            sum(math.comb(n - 1, k - 1) * count * cumulants[k] * summed[n - k] for k in range(1, n + 1))
        )
    return summed[-1]


def _monomials(term: Expr) -> Monomials:
    if not is_random(term):
        return {(): _number(term)}
    found: Monomials = {}
    match term:
        case Add(terms):
            for factors, size in (item for each in terms for item in _monomials(each).items()):
                found[factors] = found.get(factors, 0) + size
        case Neg(operand):
            return _monomials(Mul((number(-1), operand)))
        case Div(top, bottom) if not is_random(bottom):
            return _monomials(Mul((top, 1 / bottom)))
        case Pow(base, Num(power)) if power in range(1, _HIGHEST_POWER + 1):
            return _monomials(Mul((base,) * int(power)))
        case Mul((only,)):
            return _monomials(only)
        case Mul((first, *rest)):
            later = _monomials(Mul(tuple(rest)))
            for one, size in _monomials(first).items():
                for other, more in later.items():
                    factors = tuple(sorted((*one, *other), key=repr))
                    found[factors] = found.get(factors, 0) + size * more
        case _:
            return {(term,): 1}
    return {factors: size for factors, size in found.items() if size}


def _in_stages(setting: Setting, *nodes: Expr) -> Setting:
    """Two jointly normal variables as the first, and the second given the first."""
    names = [var.name for var in setting.needed_for(*nodes)]
    pairs = [pair for pair in setting.covariances if pair <= {*names}]
    if len(pairs) > 1:
        raise NotChecked("an event about more than two correlated variables")
    for pair in pairs:
        one, other = sorted(pair, key=names.index)
        first, second = setting.laws[one], setting.laws[other]
        if isinstance(first, NamedLaw) and isinstance(second, NamedLaw):
            slope = setting.covariances[pair] / first.variance
            law = NamedLaw(
                "normal",
                (
                    second.mean + slope * (variable(one) - first.mean),
                    second.variance - slope**2 * first.variance,
                ),
            )
            setting = replace(setting.with_law(other, law), covariances={})
    return setting
