"""A probability: the first argument that fits, from the shortest to the most general."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from exactprob.core.derivation import laws
from exactprob.core.derivation.blocks import Chain
from exactprob.core.errors import InputError
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import (
    And,
    Not,
    Or,
    Prob,
    Var,
    both,
    conjuncts,
)
from exactprob.core.expr.nodes import Ask, Expr, Rounded, product, relation
from exactprob.core.expr.walking import holds_a, with_values
from exactprob.core.phrase import say
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.variables import pictures
from exactprob.topics.variables.derivations import areas, conditions, listing, one_term, orders
from exactprob.topics.variables.derivations.known_laws import named_law_of
from exactprob.topics.variables.derivations.one_term import LETTER, Ranges, Span
from exactprob.topics.variables.derivations.solver import Solver, step, why
from exactprob.topics.variables.derivations.sums import Region
from exactprob.topics.variables.engine import regions
from exactprob.topics.variables.engine.terms import (
    about_one_term,
    comparisons_in,
    has_remainder,
    is_extreme,
    is_random,
)
from exactprob.topics.variables.engine.trees import formula_of
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.setting import Formulas, Moments, variable

Argument = Callable[[Solver, Chain, Expr], Chain | None]


def probability(s: Solver, query: Prob) -> Chain:
    chain = Chain(query)
    if s.rest:
        return conditions.conditional(s, chain, query.event)
    if s.pins and all(
        s.root.setting.are_independent(*map(s.root.meant, (query.event, each))) for each in s.given
    ):
        return conditions.with_reason(continued(s.root, chain, query.event), 0, say("laws.independence"))
    typed, event = replace(s.setting, definitions={}).expanded(query.event), s.meant(query.event)
    if not is_random(event):
        return s.closed(step(chain, ONE if s.witness.holds(event) else ZERO))
    if event != typed:
        # A variable that the author has named keeps its name if it has a law.
        about = about_one_term(typed, LETTER)
        if about and isinstance(about[0], Var) and (found := _by_named_law(s, chain, typed)):
            return found
        chain = step(chain, s.chance_of(event))
    for argument in _ARGUMENTS:
        if found := argument(s, chain, event):
            return found
    try:
        region = Region(s, event)
    except Beyond:
        if found := listing.by_lattice(s, chain, event):
            return found
        raise
    pictures.offer_region(s, query, region)
    return areas.by_areas(region, chain, event) or s.closed(region.worked(chain))


def cdf_at(s: Solver, query: Ask) -> Chain:
    return s.finished(step(Chain(query), s.chance_of(relation(query.args[0], "≤", query.args[1]))))


def _by_named_law(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    if has_remainder(event):
        return None
    ways = filter(None, dict.fromkeys(about_one_term(event, LETTER, keeps) for keeps in (True, False)))
    about, law = next(((each, law) for each in ways if (law := named_law_of(s, each[0]))), (None, None))
    if about is None or law is None:
        return None
    ranges = Ranges(s, about[0], event, about[1])
    pictures.offer_law(s, chain.start, about[0], law, ranges.spans)
    if found := one_term.by_law(ranges, chain, law):
        return found
    own = variable("_")
    alone = replace(s, setting=s.setting.with_law("_", law))
    return s.closed(Region(alone, with_values(about[1], {LETTER: own})).worked(ranges.restated(chain, law)))


def _by_own_law(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """For one continuous variable: by its cdf or its density, or no answer if only its moments are known."""
    about = about_one_term(event, LETTER)
    if about is None or s.setting.is_discrete(event) or is_extreme(about[0]):
        return None
    term, named = about[0], s.setting.needed_for(event)
    law = s.setting.laws[named[0].name]
    if open_variables := [var for var in named if isinstance(s.setting.laws[var.name], Moments)]:
        ranges = Ranges(s, term, event, about[1])
        if ranges.spans == [Span(None, None)] and not any(
            "≠" in each.signs for each in comparisons_in(event)
        ):
            raise InputError("this event always occurs, whatever the law is. Check its signs.")
        _chebyshev(ranges, s.chance_of(event))
        raise regions.open_answer(open_variables[0])
    if [term] != named or not isinstance(law, Formulas):
        return None
    ranges = Ranges(s, term, event, about[1])
    pictures.offer_law(s, chain.start, term, law, ranges.spans)
    if law.cumulative or not ranges.spans:
        return one_term.by_cdf(ranges, chain, law)
    return s.closed(Region(s, event).worked(ranges.restated(chain)))


def _chebyshev(ranges: Ranges, asked: Prob) -> None:
    """Write what can be said of an event that is centred on the mean."""
    s, is_inside = ranges.s, len(ranges.spans) == 1
    middle = ranges.spans if is_inside else ranges.others()
    if len(middle) != 1 or middle[0].low is None or middle[0].high is None:
        return
    low, high = middle[0]
    mean, variance = (s.unworked(s.ask(name, ranges.term)) for name in ("expectation", "variance"))
    if low + high == 2 * formula_of(mean) and not holds_a(variance, Rounded):
        bound = variance / s.shown((high - low) / 2) ** 2
        bound = 1 - bound if is_inside else bound
        line = relation(bound, "=", s.shown(evaluate(bound)))
        s.note(why("chebyshev", chance=asked, sign="≥" if is_inside else "≤", bound=line))


def _by_parts(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """Events about independent variables, and a value of a first stage with what follows."""
    if isinstance(event, Not) and len(s.setting.needed_for(event)) > 1:
        return s.finished(step(chain, 1 - s.chance_of(event.event), say("laws.complement")))
    if not isinstance(event, And | Or):
        return None
    if (plainer := conditions.simplified(s, event)) != event and len(conjuncts(plainer)) <= len(event.parts):
        return continued(s, chain, plainer)
    groups = s.setting.independent_groups(event.parts)
    if len(groups) > 1:
        each = [type(event)(tuple(group)) if group[1:] else group[0] for group in groups]
        if isinstance(event, And):
            return s.finished(step(chain, product(map(s.chance_of, each)), say("laws.independence")))
        line = 1 - product(1 - s.chance_of(part) for part in each)
        return s.finished(step(chain, line, why("none_occurs")))
    if isinstance(event, Or) and len(event.parts) == 2 and has_remainder(event):
        rule = laws.addition_rule(event.parts[0], event.parts[1], both(*s.given) if s.given else None)
        return s.finished(step(chain, rule.expr, rule.reason))
    for first in conjuncts(event) if isinstance(event, And) else ():
        var = (conditions.pin_of(first) or (None,))[0]
        if (
            var
            and s.setting.is_discrete(var)
            and s.setting.needed_for(var) == [var]
            and s.value(s.chance_of(first)) != 0
        ):
            later = both(*(part for part in conjuncts(event) if part != first))
            line = s.chance_of(first) * Prob(later, both(*s.given, first))
            return s.finished(step(chain, line, say("laws.chain_rule")))
    return None


def continued(s: Solver, chain: Chain, event: Expr) -> Chain:
    """The chain, going on as the working for the same event in another form."""
    if not is_random(event):
        return s.closed(step(chain, ONE if s.witness.holds(s.meant(event)) else ZERO))
    other = probability(s, s.chance_of(event))
    return replace(other, start=chain.start, steps=(*step(chain, other.start).steps, *other.steps))


_ARGUMENTS: tuple[Argument, ...] = (
    _by_named_law,
    _by_own_law,
    orders.by_extremes,
    orders.by_order,
    _by_parts,
    listing.by_outcomes,
    listing.by_table,
    listing.by_cases,
    listing.by_remainder,
)
