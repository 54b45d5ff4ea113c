"""Where each law of `core.derivation.laws` is worth applying, and what that costs.

Each function takes a probability and yields ways to rewrite it. To add one, list it in `_GENERAL`. Costs rank
the ways as a teacher would: about 10 for a line of working, less for what needs no line of its own.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations

from exactprob.core.derivation import laws
from exactprob.core.expr.events import Alias, And, Not, Or, Prob, negated, unnamed
from exactprob.core.expr.nodes import Expr, Relation, number, product
from exactprob.core.expr.walking import walk
from exactprob.topics.given.search.fact_index import FactIndex
from exactprob.topics.given.search.factoring import factored
from exactprob.topics.given.search.quantities import (
    Parts,
    Quantity,
    is_negative,
    names_in,
    repeated_names,
    without,
    written,
)
from exactprob.topics.given.search.rule import (
    Rule,
    added,
    applied,
    rearranged,
    reworded,
    sieve,
    signed,
    signed_sum,
)
from exactprob.topics.given.search.stated_independence import factorings
from exactprob.topics.given.solving.space import union

_MOST_CASES = 16
_DE_MORGAN_IS_PLAINER = 8  # what a union of complements costs on top
_SMALL_TABLE = 8  # cells; in a larger one, the search does not look past a step that is plainly right


def ways(known: FactIndex, q: Quantity) -> list[Rule]:
    """The rewrites of a probability that are worth exploring."""
    if q in known.totals:
        return list(_over_values(known, q))
    if q.hit in (0, q.within):
        reason = "given.certain" if q.hit else "given.impossible"
        return [Rule(reason, 12, number(int(q.hit != 0)), (), inline=True)]
    plainer = list(_plainer(known, q))
    if plainer and plainer[0].reason == "given.implied":
        return plainer
    found = [*_from_facts(known, q), *plainer]
    if any(rule.reason == "given.named" for rule in found) and not known.has_named(q):
        return [*found, *(_total_probability(known, q) if repeated_names(q.event) else ())]
    apart = list(_independence(known, q))
    negations = [*_complement(known, q), *_addition(known, q)]
    if known.space.size > _SMALL_TABLE and q not in known.stated:
        if any(rule.is_complement or rule.reason == "given.narrowed" for rule in found):
            return found
        if any(all(map(known.is_determined, rule.needs)) for rule in apart):
            return found + apart
        if _is_union_of_independent(known, q):
            return found + negations
    return [*found, *apart, *negations, *(rule for law in _GENERAL for rule in law(known, q))]


def _is_union_of_independent(known: FactIndex, q: Quantity) -> bool:
    if len(q.event) > 1 or not isinstance(q.event[0].expr, Or):
        return False
    opposite = known.of(known.opposite(q.event), q.given)
    return any(all(map(known.is_determined, rule.needs)) for rule in _independence(known, opposite))


def _uses_de_morgan(one: Parts, other: Parts) -> bool:
    """Whether one side has an "or" and the other an "and"."""
    kinds = [{type(node) for node in walk(written(side), stop=(Alias,))} & {And, Or} for side in (one, other)]
    return kinds in ([{And}, {Or}], [{Or}, {And}])


def _from_facts(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """What one or two facts give directly, however they word their events."""
    for fact in known.stated_within(q.within):
        if fact is not q and fact.hit == q.hit:
            by_de_morgan = _uses_de_morgan(fact.event, q.event)
            yield reworded("given.de_morgan" if by_de_morgan else "given.same", fact, 2)
        elif fact.hit == q.within ^ q.hit and set(fact.given) == set(q.given):
            by_de_morgan = _uses_de_morgan(fact.event, q.event)
            yield _one_minus("given.complement_de_morgan" if by_de_morgan else "laws.complement", 2, fact)
        elif fact.hit & q.hit in (q.hit, fact.hit) and fact is not q:
            for other in known.stated_as(fact.hit ^ q.hit, q.within):
                is_a_part = fact.hit & q.hit == q.hit
                terms = [(1, fact), (-1 if is_a_part else 1, other)]
                yield signed("given.difference" if is_a_part else "given.cases_added", 11, terms)
    for needs, side in known.linked.get(q, ()):
        yield Rule("given.stated", 6, side, needs, by_model=True)
    if not q.given and q.hit & known.possible in (0, known.possible) and q not in known.stated:
        is_certain = q.hit & known.possible != 0
        reason = "given.stated_certain" if is_certain else "given.stated_impossible"
        yield Rule(reason, 16, number(int(is_certain)), (), by_model=True)


def _one_minus(reason: str, cost: int, opposite: Quantity) -> Rule:
    law = laws.complement(Prob(Not(opposite.term.event), opposite.term.given))
    return Rule(reason, cost, law.expr, (opposite,))


def _plainer(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """The same event in plainer words: without what is implied or decided, spelled out, or by De Morgan."""
    event, given = known.needed(q.event, q.within), known.needed(q.given, known.space.everything)
    if event and (event, given) != (q.event, q.given):
        yield reworded("given.implied", known.of(event, given), 2)
        return
    shorter = known.parts(known.narrowed(written(q.event), q.within))
    if set(shorter) != set(q.event):
        if repeated_names(shorter) and (plainer := factored(known, q)) is not None:
            shorter = known.parts(plainer)
        is_used = bool(names_in(q.given) & names_in(q.event))
        yield reworded("given.narrowed" if is_used else "given.same", known.of(shorter, q.given))
    opened = tuple(inner for part in q.event for inner in known.parts(_opened(part.expr)))
    if opened != q.event and set(shorter) == set(q.event):
        spelled = known.of(opened, q.given)
        yield Rule("given.named", 3, spelled.term, (spelled,))
    for part in q.event:
        if isinstance(part.expr, Not) and isinstance(part.expr.event, Or):
            spread = known.opposite(known.parts(part.expr.event))
            yield reworded("given.de_morgan", known.of((*without(q.event, [part]), *spread), q.given), 4)


def _opened(event: Expr) -> Expr:
    return event.event if isinstance(event, Alias) else event


def _independence(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    if known.in_question.isdisjoint((*q.event, *q.given)):
        for factors in factorings(known.independences, q):
            line = product(factor.term for factor in factors)
            yield Rule("laws.independence", 4, line, tuple(factors), by_model=True, inline=True)
    for fact, factors in known.products:
        if factors == [q]:
            yield Rule("laws.independence", 5, fact.term, (fact,), by_model=True, inline=True)


def _independence_solved(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """P(A) = P(A, B) / P(B)."""
    for fact, factors in known.products:
        if q in factors and len(factors) == 2:
            line = product(factor.term for factor in factors)
            yield from rearranged(known, "given.independence_solved", 11, q.term, fact.term, line, True)


def _complement(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    first = q.event[0].expr
    if len(q.event) == 1 and not isinstance(first, Or):
        other = known.parts(negated(first)) if is_negative(first) else known.opposite(q.event)
        yield _one_minus("laws.complement", 12 if q.given else 8, known.of(other, q.given))
    elif len(q.event) == 1 or all(is_negative(part.expr) for part in q.event):
        opposite = known.of(known.opposite(q.event), q.given)
        if len(opposite.event) == 1 or _are_separate(opposite.event):
            yield _one_minus("given.complement_de_morgan", 8, opposite)


def _are_separate(parts: Parts) -> bool:
    return sum(len(part.names) for part in parts) == len(names_in(parts))


def _addition(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    for part in q.event:
        if not isinstance(part.expr, Or):
            continue
        rest = without(q.event, [part])
        members = [known.of((*rest, *known.parts(member)), q.given) for member in part.expr.parts]
        members = [member for member in members if member.hit]
        overlap = union(one.hit & other.hit for one, other in combinations(members, 2))
        if not overlap & known.possible:
            yield added("laws.disjoint", 9 + len(members), members, by_model=bool(overlap))
        elif len(members) <= 4:
            terms = sieve(known, members)
            cost = 6 + len(terms) + (4 if rest else 0) + (30 if len(terms) > 7 else 0)
            if all(map(is_negative, part.expr.parts)):
                cost += _DE_MORGAN_IS_PLAINER
            yield signed("laws.addition_rule" if len(members) == 2 else "laws.sieve", cost, terms)


def _addition_solved(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """The addition rule, solved for another of its terms."""
    unions = [fact for fact in known.stated_within(q.within) if len(fact.event) == 1]
    if len(q.event) == 2 and not any(isinstance(part.expr, Or) for part in q.event):
        unions.append(known.of(known.parts(Or((q.event[0].expr, q.event[1].expr))), q.given))
    for whole in unions:
        event = unnamed(whole.event[0].expr)
        if not isinstance(event, Or) or len(event.parts) > 3:
            continue
        terms = sieve(known, [known.of(known.parts(member), q.given) for member in event.parts])
        if (1, q) in terms or (-1, q) in terms:
            cost = 8 + len(terms)
            if whole not in known.stated and all(map(is_negative, event.parts)):
                cost += _DE_MORGAN_IS_PLAINER
            reason = "given.addition_solved" if len(event.parts) == 2 else "given.sieve_solved"
            yield from rearranged(known, reason, cost, q.term, whole.term, signed_sum(terms))


def _over_values(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """Add up the values of the many-valued variables that the event speaks of."""
    options = [
        names_in([part]) for part in q.event if isinstance(part.expr, Relation) or len(part.names) == 1
    ]
    for names in dict.fromkeys(options):
        about = tuple(part for part in q.event if part.names <= names)
        cases = known.cases(names, _MOST_CASES * _MOST_CASES)
        inside = [case for case in cases if known.mask(case) & known.mask(about) & q.within]
        outside = [case for case in cases if case not in inside and known.mask(case) & q.within]
        rest = without(q.event, about)
        if 0 < len(inside) <= _MOST_CASES and set(inside[0]) != set(about):
            needs = [known.of((*case, *rest), q.given) for case in inside]
            if len(needs) == 1:
                yield reworded("given.same", needs[0])
            else:
                yield added("given.values_added", 8 + len(needs), needs)
        if 1 < len(outside) <= _MOST_CASES and not rest:
            law = laws.disjoint_union([q.term.event, *map(written, outside)], q.term.given)
            yield from rearranged(known, "laws.complement", 9 + len(outside), q.term, number(1), law.expr)


def _chain_rule(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    count, given = len(q.event), q.term.given
    if count < 2:
        return
    for order in permutations(q.event) if count <= 3 else (q.event, q.event[::-1]):
        yield applied(known, laws.chain_rule([part.expr for part in order], given), 8 + count)
    for part in q.event if count > 2 else ():
        for halves in permutations((part.expr, written(without(q.event, [part])))):
            yield applied(known, laws.chain_rule(halves, given), 10)


def _conditioning(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """The definition and Bayes' law, for the whole condition or for one part of it."""
    for parts in dict.fromkeys([q.given, *((part,) for part in q.given)] if q.given else []):
        event, evidence, rest = written(q.event), written(parts), without(q.given, parts)
        kept, extra = (written(rest), 6) if rest else (None, 0)
        yield applied(known, laws.definition(Prob(event, evidence), kept), 9 + extra)
        yield applied(known, laws.bayes(event, evidence, kept), 10 + extra)


def _conditioning_solved(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """P(B) = P(A, B) / P(A | B)."""
    for fact in known.stated:
        if fact.within == q.hit and set(fact.given) == {*q.event, *q.given}:
            law = laws.definition(Prob(fact.term.event, q.term.event), q.term.given)
            divisor = laws.probabilities_in(law.expr)[-1]
            yield from rearranged(known, "given.definition_solved", 12, divisor, fact.term, law.expr)


def _total_probability(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    relevant = known.related(q) | repeated_names(q.event)
    for cases, by_model in known.partitions:
        live = _splitting(known, q, cases) if names_in(cases[0]) <= relevant else []
        if len(live) < 2:
            continue
        is_inside = bool(names_in(live[0]) & names_in(q.event))
        is_named = any(isinstance(part.expr, Alias) for part in q.event)
        cost = 10 + len(live) + (6 if is_inside and not is_named else 0)
        law = laws.total_probability(written(q.event), list(map(written, live)), q.term.given)
        yield replace(applied(known, law, cost), by_model=by_model, cases=tuple(live))
        if not is_inside:
            yield added(
                "given.cases_added", cost, [known.of((*q.event, *c), q.given) for c in live], by_model
            )


def _splitting(known: FactIndex, q: Quantity, cases: list[Parts]) -> list[Parts]:
    """The cases in which the event can occur. None are of use if each one decides the event."""
    if all(mask & q.hit in (0, mask & q.within) for mask in map(known.mask, cases)):
        return []
    return [case for case in cases if known.mask(case) & q.hit]


def _total_solved(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """The one likelihood that a total probability lacks."""
    for cases, by_model in known.partitions if q.given else ():
        others = [case for case in cases if known.mask(case) != q.within]
        if len(others) < len(cases) and not names_in(q.event) & names_in(q.given):
            event, cost = written(q.event), 13 + len(others)
            law = laws.total_probability(event, list(map(written, (q.given, *others))))
            own = laws.probabilities_in(law.expr)[0]
            yield from rearranged(known, "given.total_solved", cost, own, Prob(event), law.expr, by_model)


def _difference(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """P(A, ¬B) = P(A) − P(A, B)."""
    for part in q.event if len(q.event) > 1 else ():
        rest = without(q.event, [part])
        other = known.of((*rest, *known.opposite((part,))), q.given)
        yield signed("given.difference", 11, [(1, known.of(rest, q.given)), (-1, other)])
    absent = [part for part in q.event if is_negative(part.expr)]
    if 1 < len(absent) <= 3 and (rest := without(q.event, absent)):
        members = [known.of((*rest, *known.parts(negated(part.expr))), q.given) for part in absent]
        terms = [(1, known.of(rest, q.given)), *((-sign, term) for sign, term in sieve(known, members))]
        yield signed("laws.sieve", 10 + len(terms), terms)


def _cells(known: FactIndex, q: Quantity) -> Iterator[Rule]:
    """A tangled event in a few variables, as the sum of its entries of the joint table."""
    names = names_in(q.event)
    if any(len(part.names) > 1 for part in q.event) and len(names) <= 3:
        cases = [case for case in known.cases(names, _MOST_CASES) if known.mask(case) & q.hit]
        if 1 < len(cases) <= 4:
            yield added("laws.disjoint", 12 + 2 * len(cases), [known.of(case, q.given) for case in cases])


_GENERAL = (
    _conditioning,
    _total_probability,
    _chain_rule,
    _over_values,
    _difference,
    _addition_solved,
    _conditioning_solved,
    _total_solved,
    _independence_solved,
    _cells,
)
