"""A probability of discrete variables, by going through their outcomes or cases."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product as every_choice

from exactprob.core.derivation.blocks import Chain
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import (
    CERTAIN,
    Aggregate,
    Not,
    Prob,
    Var,
    both,
    conjuncts,
)
from exactprob.core.expr.nodes import (
    Big,
    Call,
    Expr,
    Known,
    Mul,
    Relation,
    SetOf,
    Vector,
    number,
    product,
    ratio,
    relation,
    shortened,
    shortened_run,
    total,
)
from exactprob.core.expr.walking import holds_a, with_values
from exactprob.core.phrase import Phrase, say
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.variables.derivations import conditions
from exactprob.topics.variables.derivations.one_term import LETTER
from exactprob.topics.variables.derivations.solver import GIVEN, Solver, step, why
from exactprob.topics.variables.derivations.sums import TERMS_LISTED, Region, added
from exactprob.topics.variables.derivations.tables import table_of
from exactprob.topics.variables.engine import outcomes, regions
from exactprob.topics.variables.engine.terms import (
    about_one_term,
    comparisons_in,
    has_remainder,
    is_random,
)
from exactprob.topics.variables.engine.trees import without_trivia
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.setting import SLOTS, Formulas, Listed, symbols_in, variable

_CASES_WORKED = 3
_LATTICE = 30  # points across


def by_outcomes(s: Solver, chain: Chain, event: Expr) -> Chain | None:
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


def by_remainder(s: Solver, chain: Chain, event: Expr) -> Chain | None:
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


def by_lattice(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """For two whole numbers in a bounded region with curved sides: add its points one by one."""
    named = s.setting.needed_for(event)
    has_equality = any("=" in each.signs for each in comparisons_in(event))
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


def by_table(s: Solver, chain: Chain, event: Expr) -> Chain | None:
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


def by_cases(s: Solver, chain: Chain, event: Expr) -> Chain | None:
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
