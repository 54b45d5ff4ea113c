"""independent(…) has three answers here: yes, no, and that the facts do not say."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from itertools import product as every_choice

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols, normal, same
from exactprob.core.expr.events import Prob, both, is_event, prob
from exactprob.core.expr.nodes import Ask, Expr, Relation, product, relation
from exactprob.core.phrase import Claim, Phrase, say
from exactprob.topics.given.derivations import joint_table
from exactprob.topics.given.derivations.explanation import Explanation
from exactprob.topics.given.derivations.random_variables import value_events
from exactprob.topics.given.search.quantities import written
from exactprob.topics.given.solving.families import at_sample_points, families_of
from exactprob.topics.given.solving.family import Family, Pending, factorises
from exactprob.topics.given.terms import Supposed
from exactprob.topics.shared.facts import Independence
from exactprob.topics.shared.independence import conclusion
from exactprob.topics.shared.topic import Topic

_CASES_WORKED = 4
_CASES_SHOWN = 16

# A joint probability and the factors that it is compared with.
Case = tuple[Prob, list[Prob]]


def derive(topic: Topic, board: Explanation, query: Ask) -> Derivation:
    if len(query.args) < 2:
        raise InputError("independent needs two or more events or variables. Write independent(A, B).")
    known = board.known
    condition = both(*filter(is_event, query.given))
    if not known.world.is_possible(known.space.mask(condition)):
        return topic.impossible(condition)
    if _is_stated(board, query):
        return board.concluding(conclusion("given.independent_as_stated", query, True), True)
    if verdict := _by_conditionals(board, query, stated_only=True):
        return verdict
    cases = list(_cases(board, query))
    sides = {case[0]: _sides(board, case) for case in cases}
    for case in cases:
        if (pair := sides[case[0]]) and not same(*pair):
            return _unequal(board, query, case, pair[0] - pair[1])
    if all(sides.values()):
        return _all_equal(board, query, cases)
    return _by_conditionals(board, query, stated_only=False) or _by_supposing(board, query, cases)


def _is_stated(board: Explanation, query: Ask) -> bool:
    space = board.known.space
    asked = [set(space.partition(part)) for part in query.args]
    return len(set(map(frozenset, asked))) == len(asked) and all(
        any(
            context in stated.contexts and all(part in map(set, stated.blocks) for part in asked)
            for stated in board.known.independences
        )
        for context in space.contexts(query.given)
    )


def _cases(board: Explanation, query: Ask) -> Iterator[Case]:
    known = board.known

    def events(part: Expr) -> list[Expr]:
        return [part] if is_event(part) else list(value_events(board, part).values())

    sizes = range(2, len(query.args) + 1) if any(map(is_event, query.args)) else [len(query.args)]
    for condition in every_choice(*map(events, query.given)):
        if known.world.is_possible(known.space.mask(both(*condition))):
            for group in (group for size in sizes for group in combinations(query.args, size)):
                for chosen in every_choice(*map(events, group)):
                    yield prob(both(*chosen), *condition), [prob(event, *condition) for event in chosen]


def _sides(board: Explanation, case: Case) -> tuple[Value, Value] | None:
    world = board.world
    if all(board.known.is_determined(board.quantity(term)) for term in (case[0], *case[1])):
        return world.value(case[0]), world.value(product(case[1]))
    return None


def _compared(board: Explanation, case: Case) -> tuple[Expr, Expr]:
    """Work out both sides, and return them as they are printed."""
    together, factors = case
    apart = board.finished(Chain(product(factors)).then(product(map(board.value_of, factors))))
    compound = (part for q in map(board.quantity, factors) for part in q.event if len(part.names) > 1)
    board.known.in_question.update(compound)
    was_stated = board.quantity(together) in board.known.stated
    value = board.value_of(together)
    if was_stated:
        board.write(Chain(together).then(value, say("given.stated")))
    board.write(apart)
    return value, apart.last


def _unequal(board: Explanation, query: Ask, case: Case, gap: Value) -> Derivation:
    together, apart = _compared(board, case)
    if has_symbols(gap):
        words = say("given.depends_on_symbols", equation=relation(together, "=", apart))
        return board.concluding(words, Undefined(say("given.symbols_decide")))
    difference = relation(together, "≠", apart)
    return board.concluding(conclusion("common.dependent", query, False, difference=difference), False)


def _all_equal(board: Explanation, query: Ask, cases: list[Case]) -> Derivation:
    numbers, world = board.numbers, board.world
    if len(cases) <= _CASES_WORKED:
        for case in cases:
            _compared(board, case)
    elif len(cases) <= _CASES_SHOWN:
        rows = []
        for together, factors in cases:
            value = numbers.shortest(world.value(together))
            apart = relation(product(numbers.shortest(world.value(f)) for f in factors), "=", value)
            rows.append((together, Claim(together, value), Claim(product(factors), apart)))
        header = tuple(say(f"common.{name}") for name in ("case", "joint", "product"))
        board.write(Grid(header, tuple(rows)))
    else:
        board.write(Note(say("common.cases_checked", count=len(cases))))
    words = "common.independent" if len(cases) == 1 else "common.all_independent"
    return board.concluding(conclusion(words, query, True), True)


def _by_supposing(board: Explanation, query: Ask, cases: list[Case]) -> Derivation:
    """Some of the probabilities are open. Add the independence to the facts, and see what is left."""
    world, facts = board.world, board.known.facts.every
    space, families = world.space, world.families
    supposed = Independence(query.args, query.given, "the independence asked about")
    if any(family.is_numeric for family in families):
        fitting = families_of(space, [*facts, supposed])
        if not fitting:
            return board.concluding(conclusion("given.independence_conflicts", query, False), False)
    else:
        fitting, families = at_sample_points(space, [*facts, supposed]), at_sample_points(space, facts)
    parts = list(map(space.partition, query.args))
    groups = [Pending(supposed, context, parts, set()) for context in space.contexts(query.given)]
    if any(map(_has_a_table, fitting)) and any(_can_fail(family, groups) for family in families):
        board.write(*joint_table.with_free_entries(board, query))
        _what_it_needs(board, cases)
        reason = _whether("given.independence_not_determined", query)
        return board.concluding(_whether("given.independence_open", query), Undefined(reason))
    is_exact = world.is_numeric and not any(family.pending for family in (*fitting, *families))
    if is_exact and len(fitting) == len(families) == 1 and fitting[0].dimension == families[0].dimension:
        return board.concluding(conclusion("given.independence_follows", query, True), True)
    raise InputError(
        "whether the facts settle this independence is beyond the method: it multiplies probabilities that "
        "are not known. Add the probability of one of its parts."
    )


def _whether(id: str, query: Ask) -> Phrase:
    """A sentence that speaks of the independence without asserting it."""
    given = say("common.given", condition=query.given) if query.given else ""
    return say(id, parts=query.args, verdict=say("common.is_independent"), given=given)


def _what_it_needs(board: Explanation, cases: list[Case]) -> None:
    (together, factors), *others = cases
    if not others and all(board.known.is_determined(board.quantity(factor)) for factor in factors):
        apart = board.numbers.shortest(board.world.value(product(factors)))
        line = Relation((Supposed(together.event, together.given), product(factors), apart), ("=", "="))
        board.write(Note(say("given.independence_needs", equation=Claim(product(factors), line))))


def _by_conditionals(board: Explanation, query: Ask, stated_only: bool) -> Derivation | None:
    """Two events are independent when P(B | A) equals P(B) or P(B | ¬A), whatever P(A) is."""
    known = board.known
    if len(query.args) > 2 or not all(map(is_event, (*query.args, *query.given))):
        return None
    for event, cause in (query.args, query.args[::-1]):
        for other in (None, written(known.opposite(known.parts(cause)))):
            terms = [prob(event, *query.given, side) for side in (cause, other)]
            goals = list(map(board.quantity, terms))
            if not all(q in known.stated if stated_only else known.is_determined(q) for q in goals):
                continue
            one, two = (known.world.known_chance(*goal.meaning) for goal in goals)
            occur = all(family.must_occur(q.within) for q in goals for family in known.world.families)
            if occur and not has_symbols(normal(one - two)):
                sides = [relation(term, "=", board.value_of(term)) for term in terms]
                words = "given.same_chance" if one == two else "given.other_chance"
                verdict = conclusion(words, query, one == two, first=sides[0], second=sides[1])
                return board.concluding(verdict, bool(one == two))
    return None


def _has_a_table(family: Family) -> bool:
    return not family.pending or next(family.sample_tables(), None) is not None


def _can_fail(family: Family, groups: list[Pending]) -> bool:
    tables = family.sample_tables() if family.is_numeric else ()
    return any(not factorises(table, group) for table in tables for group in groups)
