"""A probability: the first argument that fits, from the shortest to the most general."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product as every_choice

from exactprob.core.derivation import laws
from exactprob.core.derivation.blocks import Chain
from exactprob.core.errors import InputError
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import (
    CERTAIN,
    Aggregate,
    And,
    Not,
    Or,
    Prob,
    Var,
    at_index,
    both,
    conjuncts,
)
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Expr,
    Known,
    Mul,
    Relation,
    Rounded,
    SetOf,
    Vector,
    holds_a,
    number,
    product,
    ratio,
    relation,
    shortened,
    shortened_run,
    total,
    walk,
    with_values,
)
from exactprob.core.phrase import Phrase, say
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.variables import pictures
from exactprob.topics.variables.derivations import areas, conditions, one_term
from exactprob.topics.variables.derivations.known_laws import named_law_of, own_law
from exactprob.topics.variables.derivations.one_term import LETTER, Ranges, Span
from exactprob.topics.variables.derivations.solver import GIVEN, Solver, step, why
from exactprob.topics.variables.derivations.sums import TERMS_LISTED, Region, added
from exactprob.topics.variables.derivations.tables import table_of
from exactprob.topics.variables.engine import outcomes, regions
from exactprob.topics.variables.engine.linear import about_one_term, is_extreme, is_random
from exactprob.topics.variables.engine.trees import formula_of, without_trivia
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.setting import SLOTS, Formulas, Listed, Moments, symbols_in, variable

Argument = Callable[[Solver, Chain, Expr], Chain | None]
_CASES_WORKED = 3
_LATTICE = 30  # points across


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
        if found := _by_lattice(s, chain, event):
            return found
        raise
    pictures.offer_region(s, query, region)
    return areas.by_areas(region, chain, event) or s.closed(region.worked(chain))


def cdf_at(s: Solver, query: Ask) -> Chain:
    return s.finished(step(Chain(query), s.chance_of(relation(query.args[0], "≤", query.args[1]))))


def has_remainder(event: Expr) -> bool:
    return any(isinstance(node, Call) and node.name == "mod" for node in walk(event))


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
        if ranges.spans == [Span(None, None)] and not any("≠" in each.signs for each in _comparisons(event)):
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


def _comparisons(event: Expr) -> list[Relation]:
    return [node for node in walk(event) if isinstance(node, Relation)]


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


def _by_extremes(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """The least exceeds x if all do, and the greatest is at most x if all are."""
    about = None if has_remainder(event) else about_one_term(event, LETTER)
    if about is None or not is_extreme(term := about[0]) or not isinstance(term, Call | Aggregate):
        return None
    parts, is_least = term.args if isinstance(term, Call) else (term,), term.name == "min"
    if len(s.setting.independent_groups(parts)) < len(parts):
        return None
    ranges = Ranges(s, term, event, about[1])
    is_continuous = not any(s.setting.is_discrete(var) for var in s.setting.needed_for(term))
    if not (ranges.is_whole or (is_continuous and all(isinstance(part, Var | Aggregate) for part in parts))):
        return None

    def of_all(x: Expr) -> Expr:
        sign = ">" if is_least else "≤"
        if isinstance(term, Aggregate):
            return s.chance_of(relation(at_index(term.argument, 1), sign, x)) ** s.setting.count_of(term)
        return product(s.chance_of(relation(part, sign, x)) for part in parts)

    line = ranges.by_tails(ranges.spans, of_all, is_least)
    return s.finished(step(chain, line, why("all_above" if is_least else "all_below")))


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


def _by_race(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """Of two exponential waits, each ends first in proportion to its rate."""
    if not isinstance(event, Relation) or len(event.signs) > 1 or event.signs[0] in "=≠":
        return None
    first, second = (own_law(s.setting, term) for term in event.terms[:: 1 if event.signs[0] in "<≤" else -1])
    if not (first and second and first.name == second.name == "exponential") or len(set(event.terms)) < 2:
        return None
    (own,), (other,) = first.parameters, second.parameters
    return s.closed(step(chain, own / total((own, other)), why("race")))


def _by_outcomes(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """Add the outcomes of a table, or of variables with few values."""
    named = s.setting.needed_for(event)
    if len(named) > 2 or holds_a(event, Aggregate) or any(s.setting.parents(var.name) for var in named):
        return None
    if symbols_in(event) and not all(isinstance(s.setting.laws[var.name], Listed) for var in named):
        return None
    if (every := outcomes.outcomes(s.setting, event)) is None:
        return None
    inside = [outcome for outcome, _ in every if outcomes.occurs_in(event, outcome)]
    if not inside or len(inside) == len(every):
        return s.closed(
            step(chain, ONE if inside else ZERO, why("whole_support" if inside else "outside_support"))
        )
    is_table = len(s.setting.partners(named[0])) == len(named)
    if len({chance for _, chance in every}) == 1 and len(inside) > 1:
        return s.closed(step(chain, ratio(len(inside), len(every)), _counted(named, inside)))
    is_complement = len(every) - len(inside) < len(inside) - 1 and len(inside) > 3
    listed = [outcome for outcome, _ in every if outcome not in inside] if is_complement else inside
    if len(listed) > TERMS_LISTED and not is_table:
        return None

    def line(terms: Sequence[Expr]) -> Expr:
        if is_complement and len(terms) <= TERMS_LISTED:
            return total((ONE, *(-term for term in terms)))
        return 1 - total(shortened(terms, 12)) if is_complement else total(shortened(terms, 12))

    rows = [dict(outcomes.rows_of(s.setting.laws[var.name], len(every) + 1) or ()) for var in named]
    if is_table:
        terms = [rows[0][tuple(outcome[var] for var in s.setting.partners(named[0]))] for outcome in listed]
    else:
        terms = [
            product(own[outcome[var],] for var, own in zip(named, rows, strict=True)) for outcome in listed
        ]
    if len(listed) == 1 and is_table and all(map(conditions.pin_of, conjuncts(event))):
        reason = None
    elif len(listed) <= TERMS_LISTED // len(named):
        events = (both(*(relation(var, "=", s.shown(outcome[var])) for var in named)) for outcome in listed)
        chain = step(
            chain, line(list(map(s.chance_of, events))), say("laws.complement") if is_complement else None
        )
        reason = None if is_table else say("laws.independence")
    else:
        reason = why("other_outcomes" if is_complement else "outcomes")
    if (
        chain.last == chain.start
        and len(terms) == 1
        and isinstance(s.setting.laws[named[0].name], Listed)
        and is_table
    ):
        return s.closed(step(chain, terms[0], GIVEN))
    chain = step(chain, line(terms), reason)
    return s.closed(added(s, chain, terms) if len(terms) <= TERMS_LISTED else chain)


def _counted(named: Sequence[Var], inside: Sequence[outcomes.Outcome]) -> Phrase:
    values = [[number(outcome[var]) for var in named] for outcome in inside]
    members = shortened_run(Vector(tuple(each)) if each[1:] else each[0] for each in values)
    return why("equally_likely") if len(members) > 8 else why("these_outcomes", outcomes=SetOf(members))


def _by_remainder(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """X mod m = r, for a variable without a last value: X runs through mj + r."""
    if not has_remainder(event):
        return None
    match event:
        case Not(inner):
            return s.finished(step(chain, 1 - s.chance_of(inner), say("laws.complement")))
        case Relation((Call("mod", (Var() as var, size)), rest), ("=",)) if s.setting.is_whole(
            var
        ) and not is_random(size + rest):
            counter = variable("j")
            if evaluate(Call("mod", (rest, size))) == evaluate(rest) and s.setting.needed_for(var) == [var]:
                whole = Formulas(("j",), ((CERTAIN, ONE),), True)
                inner_solver = replace(s, setting=s.setting.with_law("j", whole))
                places: dict[Expr, Expr] = {var: without_trivia(Mul((size, counter), True) + rest)}
                return s.closed(Region(inner_solver, CERTAIN, places=places, also=counter).worked(chain))
    raise Beyond("with infinitely many values, mod can stand only in an event of its own, as in X mod 2 = 0.")


def _by_lattice(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """For two whole numbers in a bounded region with curved sides: add its points one by one."""
    named = s.setting.needed_for(event)
    has_equality = any("=" in each.signs for each in _comparisons(event))
    if (
        len(named) != 2
        or not all(map(s.setting.is_whole, named))
        or has_equality
        or s.witness.values
        or holds_a(event, Aggregate)
    ):
        return None
    ranges = []
    for pair in (named, named[::-1]):
        letters = dict[Expr, Expr](zip(pair, SLOTS, strict=True))
        body = partial(regions.body_at, [((CERTAIN, ONE),)], with_values(event, letters), ONE)
        found = regions.cells([regions.Axis(slot, False) for slot in SLOTS], body, s.witness)
        ends = [end for cell in found for end in cell.ranges[0][:2]]
        if not ends or None in ends or max(ends) - min(ends) > _LATTICE:
            return None
        ranges.append(range(int(min(ends)) - 1, int(max(ends)) + 2))
    terms = []
    for point in every_choice(*ranges):
        places = dict[Expr, Expr](zip(named, map(number, point), strict=True))
        if own := regions.body_at(
            regions.weights(s.setting, places), with_values(event, places), ONE, s.witness
        ):
            terms.append(without_trivia(own.weight))
    return s.closed(step(chain, total(shortened(terms)), why("outcomes")))


def _by_table(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """From the table of a term in many variables."""
    about = about_one_term(event, LETTER)
    is_many = len(s.setting.needed_for(event)) > 2 or holds_a(event, Aggregate)
    if about is None or not is_many or symbols_in(event) or not (spread := table_of(s, about[0])):
        return None
    pairs = zip(spread.values, spread.shown, strict=True)
    terms = [
        chance for value, chance in pairs if s.witness.holds(with_values(about[1], {LETTER: s.shown(value)}))
    ]
    return s.closed(step(chain, total(shortened(terms)), why("outcomes")))


def _by_cases(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """The law of total probability, over the values of a first variable that has finitely many."""
    event = s.setting.written_out(event, 4)
    named = s.setting.needed_for(event)
    firsts = (
        (var, outcomes.rows_of(s.setting.laws[var.name]))
        for var in named
        if s.setting.needed_for(var) == [var]
    )
    var, rows = next(((var, rows) for var, rows in firsts if rows), (None, None))
    if var is None or rows is None or len(named) < 2 or len(named) > 4 or holds_a(event, Aggregate):
        return None
    cases = {s.shown(value): chance for (value,), chance in rows if evaluate(chance) != 0}
    parts = {value: Prob(event, both(*s.given, relation(var, "=", value))) for value in cases}
    possible = [value for value in cases if s.value(parts[value]) != 0]
    if not possible:
        return s.closed(step(chain, ZERO, why("outside_support")))
    reason = say("laws.total_probability")
    if len(possible) <= _CASES_WORKED:
        line = total(parts[value] * s.chance_of(relation(var, "=", value)) for value in possible)
        return s.finished(step(chain, line, reason))
    uncertain = [value for value in possible if s.value(parts[value]) != 1] or possible
    s.result(parts[uncertain[len(uncertain) > 1]])
    letter = s.letter_for(var, is_whole=True)
    case = relation(var, "=", letter)
    terms = [s.unworked(parts[value]) * _short(s, cases[value]) for value in possible]
    values = list(map(evaluate, possible))
    is_run = (
        all(isinstance(value, Fraction) and value.denominator == 1 for value in values)
        and values[-1] - values[0] == len(values) - 1
    )
    below = (
        relation(letter, "=", possible[0]) if is_run else relation(letter, "∈", SetOf(shortened(possible)))
    )
    body = Prob(event, both(*s.given, case)) * s.chance_of(case)
    chain = step(
        chain,
        Big("sum", below, body, Known(body, evaluate(total(terms))), possible[-1] if is_run else None),
        reason,
    )
    return s.closed(step(chain, total(shortened(terms))))


def _short(s: Solver, formula: Expr) -> Expr:
    value = evaluate(formula)
    return formula if has_symbols(value) else s.board.numbers.carried(value, 4)


_ARGUMENTS: tuple[Argument, ...] = (
    _by_named_law,
    _by_own_law,
    _by_extremes,
    _by_race,
    _by_parts,
    _by_outcomes,
    _by_table,
    _by_cases,
    _by_remainder,
)
