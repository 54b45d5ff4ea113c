"""independent(…) has three answers here: yes, no, and that the facts do not say."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from itertools import product as every_choice

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols, normal, same
from exactprob.core.expr.events import Prob, Var, both, is_event, prob
from exactprob.core.expr.nodes import Ask, Expr, Relation, product, relation
from exactprob.core.phrase import Phrase, say
from exactprob.topics.given import joint
from exactprob.topics.given.cone import Row, combined
from exactprob.topics.given.knowledge import Knowledge, Pending, factorises, mass
from exactprob.topics.given.quantities import written
from exactprob.topics.given.solutions import at_sample_points, solutions
from exactprob.topics.given.working import Working
from exactprob.topics.given.writing import finished
from exactprob.topics.shared.facts import Independence
from exactprob.topics.shared.independence import conclusion
from exactprob.topics.shared.random_variables import value_expr
from exactprob.topics.shared.topic import Topic

_CASES_WORKED = 4
_CASES_SHOWN = 16

# A joint probability and the factors that it is compared with.
Case = tuple[Prob, list[Prob]]


def derive(topic: Topic, working: Working, query: Ask) -> Derivation:
    if len(query.args) < 2:
        raise InputError("independent needs two or more events or variables. Write independent(A, B).")
    known = working.known
    condition = both(*filter(is_event, query.given))
    if not known.world.is_possible(known.space.mask(condition)):
        return topic.impossible(condition)
    if _is_stated(working, query):
        return _concluded(working, conclusion("given.independent_as_stated", query, True), True)
    if verdict := _by_conditionals(working, query, stated_only=True):
        return verdict
    cases = list(_cases(working, query))
    sides = {case[0]: _sides(working, case) for case in cases}
    for case in cases:
        if (pair := sides[case[0]]) and not same(*pair):
            return _unequal(working, query, case, pair[0] - pair[1])
    if all(sides.values()):
        return _all_equal(working, query, cases)
    return _by_conditionals(working, query, stated_only=False) or _by_supposing(working, query, cases)


def _concluded(working: Working, words: Phrase, answer: bool | Undefined) -> Derivation:
    return Derivation((*working.blocks, Note(words)), working.world, answer)


def _is_stated(working: Working, query: Ask) -> bool:
    space = working.known.space
    asked = [set(space.partition(part)) for part in query.args]
    return len(set(map(frozenset, asked))) == len(asked) and all(
        any(
            context in stated.contexts and all(part in map(set, stated.blocks) for part in asked)
            for stated in working.known.independences
        )
        for context in space.contexts(query.given)
    )


def _cases(working: Working, query: Ask) -> Iterator[Case]:
    known = working.known

    def events(part: Expr) -> list[Expr]:
        if is_event(part):
            return [part]
        values = known.space.levels(part)
        if isinstance(part, Var):
            return [known.scope.equals(part, value) for value in values]
        return [relation(part, "=", value_expr(part, value)) for value in values]

    sizes = range(2, len(query.args) + 1) if any(map(is_event, query.args)) else [len(query.args)]
    for condition in every_choice(*map(events, query.given)):
        if known.world.is_possible(known.space.mask(both(*condition))):
            for group in (group for size in sizes for group in combinations(query.args, size)):
                for chosen in every_choice(*map(events, group)):
                    yield prob(both(*chosen), *condition), [prob(event, *condition) for event in chosen]


def _sides(working: Working, case: Case) -> tuple[Value, Value] | None:
    world = working.known.world
    if all(working.known.is_determined(working.quantity(term)) for term in (case[0], *case[1])):
        return world.value(case[0]), world.value(product(case[1]))
    return None


def _compared(working: Working, case: Case) -> tuple[Expr, Expr]:
    """Work out both sides."""
    together, factors = case
    apart = finished(Chain(product(factors)).then(product(map(working.value_of, factors))), working.numerals)
    compound = (part for q in map(working.quantity, factors) for part in q.event if len(part.names) > 1)
    working.known.in_question.update(compound)
    was_stated = working.quantity(together) in working.known.stated
    value = working.value_of(together)
    if was_stated:
        working.blocks.append(Chain(together).then(value, say("given.stated")))
    working.blocks.append(apart)
    return value, apart.last


def _unequal(working: Working, query: Ask, case: Case, gap: Value) -> Derivation:
    together, apart = _compared(working, case)
    if has_symbols(gap):
        words = say("given.depends_on_symbols", equation=relation(together, "=", apart))
        return _concluded(working, words, Undefined(say("given.symbols_decide")))
    difference = relation(together, "≠", apart)
    return _concluded(working, conclusion("common.dependent", query, False, difference=difference), False)


def _all_equal(working: Working, query: Ask, cases: list[Case]) -> Derivation:
    numerals, world = working.numerals, working.known.world
    if len(cases) <= _CASES_WORKED:
        for case in cases:
            _compared(working, case)
    elif len(cases) <= _CASES_SHOWN:
        rows = []
        for together, factors in cases:
            value = numerals(world.value(together))
            rows.append(
                (together, value, relation(product(numerals(world.value(f)) for f in factors), "=", value))
            )
        header = tuple(say(f"common.{name}") for name in ("case", "joint", "product"))
        working.blocks.append(Grid(header, tuple(rows), checked=True))
    else:
        working.blocks.append(Note(say("common.cases_checked", count=len(cases))))
    words = "common.independent" if len(cases) == 1 else "common.all_independent"
    return _concluded(working, conclusion(words, query, True), True)


def _by_supposing(working: Working, query: Ask, cases: list[Case]) -> Derivation:
    """Some of the probabilities are open. Add the independence to the facts, and see what is left."""
    known = working.known
    space, families = known.space, known.world.families
    supposed = Independence(query.args, query.given, "the independence asked about")
    if families[0].is_numeric:
        fitting = solutions(space, [*known.facts.every, supposed])
        if not fitting:
            return _concluded(working, conclusion("given.independence_conflicts", query, False), False)
    else:
        fitting = at_sample_points(space, [*known.facts.every, supposed])
        families = at_sample_points(space, known.facts.every)
    groups = [
        Pending(supposed, c, list(map(space.partition, query.args))) for c in space.contexts(query.given)
    ]
    can_hold = any(map(_has_a_table, fitting))
    if can_hold and any(_can_fail(family, groups) for family in families):
        working.blocks += joint.in_symbols(known, working.numerals, query)
        _what_it_needs(working, cases)
        words = conclusion("given.independence_open", query, True)
        return _concluded(
            working, words, Undefined(conclusion("given.independence_not_determined", query, True))
        )
    is_exact = known.world.families[0].is_numeric and not any(f.pending for f in (*fitting, *families))
    if is_exact and len(fitting) == len(families) == 1 and fitting[0].dimension == families[0].dimension:
        return _concluded(working, conclusion("given.independence_follows", query, True), True)
    raise InputError(
        "whether the facts settle this independence is beyond the method: it multiplies probabilities that "
        "are not known. Add the probability of one of its parts."
    )


def _what_it_needs(working: Working, cases: list[Case]) -> None:
    (together, factors), *others = cases
    if not others and all(working.known.is_determined(working.quantity(factor)) for factor in factors):
        apart = working.numerals(working.world.value(product(factors)))
        line = Relation((together, product(factors), apart), ("=", "="))
        working.blocks.append(Note(say("given.independence_needs", equation=line)))


def _by_conditionals(working: Working, query: Ask, stated_only: bool) -> Derivation | None:
    """Two events are independent when P(B | A) equals P(B) or P(B | ¬A), whatever P(A) is."""
    known = working.known
    if len(query.args) > 2 or not all(map(is_event, (*query.args, *query.given))):
        return None
    for event, cause in (query.args, query.args[::-1]):
        for other in (None, written(known.opposite(known.parts(cause)))):
            terms = [prob(event, *query.given, side) for side in (cause, other)]
            goals = list(map(working.quantity, terms))
            if not all(q in known.stated if stated_only else known.is_determined(q) for q in goals):
                continue
            one, two = (known.world.known_chance(*goal.meaning) for goal in goals)
            occur = all(family.must_occur(q.within) for q in goals for family in known.world.families)
            if occur and not has_symbols(normal(one - two)):
                sides = [relation(term, "=", working.value_of(term)) for term in terms]
                words = "given.same_chance" if one == two else "given.other_chance"
                verdict = conclusion(words, query, one == two, first=sides[0], second=sides[1])
                return _concluded(working, verdict, bool(one == two))
    return None


def _tables(family: Knowledge) -> Iterator[Row]:
    """Some tables that fit the facts: one well inside, and some towards its corners."""
    space = family.space
    inner = family.cone.inner_point(space.size + 1)
    found = [inner]
    for cell in [cell for cell in range(space.size) if cell not in family.cone.solved][:_CASES_SHOWN]:
        _, corner = family.cone.highest({cell: Fraction(1)}, {space.size: Fraction(1)})
        found += [combined((1, inner), (1, corner)), corner]
    for table in found:
        if all(mass(table, c) for c in family.conditions) and all(
            factorises(table, g) for g in family.pending
        ):
            yield table


def _has_a_table(family: Knowledge) -> bool:
    return not family.pending or next(_tables(family), None) is not None


def _can_fail(family: Knowledge, groups: list[Pending]) -> bool:
    return any(not factorises(table, group) for table in _tables(family) for group in groups)
