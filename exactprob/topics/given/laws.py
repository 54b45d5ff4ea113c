"""The laws that the search may apply. Each takes a probability and yields the ways to rewrite it.

To add one: write such a function and list it in `_GENERAL`. Costs rank the ways as a teacher would: about
10 for a line of working, less for what needs no line of its own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from exactprob.core.derivation import laws as rules
from exactprob.core.expr.events import Alias, And, Not, Or, negated, unnamed
from exactprob.core.expr.nodes import Expr, Relation, number, product, total, walk
from exactprob.topics.given.apart import factorings
from exactprob.topics.given.factoring import factored
from exactprob.topics.given.premises import Premises
from exactprob.topics.given.quantities import (
    Parts,
    Quantity,
    is_negative,
    names_in,
    repeated_names,
    without,
    written,
)
from exactprob.topics.given.rule import (
    Form,
    Rule,
    only,
    quotient,
    rest_of_one,
    rest_per_share,
    reworded,
    signed,
    sum_of_pairs,
)
from exactprob.topics.given.space import union

_MOST_CASES = 16
_SMALL_TABLE = 8  # cells; in a larger one, the search does not look past a step that is plainly right


def ways(known: Premises, q: Quantity) -> list[Rule]:
    if q in known.totals:
        return list(_over_values(known, q))
    if q.hit in (0, q.within):
        reason = "given.certain" if q.hit else "given.impossible"
        return [Rule(reason, 12, (), lambda _: number(int(q.hit != 0)), inline=True)]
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


def _is_union_of_independent(known: Premises, q: Quantity) -> bool:
    if len(q.event) > 1 or not isinstance(q.event[0].expr, Or):
        return False
    opposite = known.of(known.opposite(q.event), q.given)
    return any(all(map(known.is_determined, rule.needs)) for rule in _independence(known, opposite))


def _uses_de_morgan(one: Parts, other: Parts) -> bool:
    """Whether one side has an "or" and the other an "and"."""
    kinds = [{type(node) for node in walk(written(side), stop=(Alias,))} & {And, Or} for side in (one, other)]
    return kinds in ([{And}, {Or}], [{Or}, {And}])


def _from_facts(known: Premises, q: Quantity) -> Iterator[Rule]:
    """Whatever way the facts write their events."""
    for fact in known.stated_within(q.within):
        same_words = set(fact.given) == set(q.given)
        if fact is not q and fact.hit == q.hit:
            yield reworded(
                "given.de_morgan" if _uses_de_morgan(fact.event, q.event) else "given.same", fact, 2
            )
        elif fact.hit == q.within ^ q.hit and same_words:
            plain = not _uses_de_morgan(fact.event, q.event)
            yield Rule("laws.complement" if plain else "given.complement_de_morgan", 2, (fact,), rest_of_one)
        elif fact.hit & q.hit in (q.hit, fact.hit) and fact is not q:
            for other in known.stated_as(fact.hit ^ q.hit, q.within):
                if fact.hit & q.hit == q.hit:
                    yield signed("given.difference", 11, [(1, fact), (-1, other)])
                else:
                    yield signed("given.cases_added", 11, [(1, fact), (1, other)])
    for needs, link in known.linked.get(q, ()):
        yield Rule("given.stated", 6, needs, _linked_form(link), by_model=True)
    if not q.given and q.hit & known.possible in (0, known.possible) and q not in known.stated:
        reason = "given.stated_certain" if q.hit & known.possible else "given.stated_impossible"
        yield Rule(reason, 16, (), lambda _: number(int(q.hit & known.possible != 0)), by_model=True)


def _linked_form(side: Expr) -> Form:
    return lambda terms: rules.substituted(side, dict(zip(rules.probabilities_in(side), terms, strict=True)))


def _plainer(known: Premises, q: Quantity) -> Iterator[Rule]:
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
        yield Rule("given.named", 3, (known.of(opened, q.given),), only)
    for part in q.event:
        if isinstance(part.expr, Not) and isinstance(part.expr.event, Or):
            spread = known.opposite(known.parts(part.expr.event))
            yield reworded("given.de_morgan", known.of((*without(q.event, [part]), *spread), q.given), 4)


def _opened(event: Expr) -> Expr:
    return event.event if isinstance(event, Alias) else event


def _independence(known: Premises, q: Quantity) -> Iterator[Rule]:
    if known.in_question.isdisjoint((*q.event, *q.given)):
        for factors in factorings(known.independences, q):
            yield Rule("laws.independence", 4, tuple(factors), product, by_model=True, inline=True)
    for fact, factors in known.products:
        if factors == [q]:
            yield Rule("laws.independence", 5, (fact,), only, by_model=True, inline=True)


def _independence_solved(known: Premises, q: Quantity) -> Iterator[Rule]:
    for fact, factors in known.products:
        if q in factors and len(factors) == 2:
            other = factors[factors[0] is q]
            yield Rule("given.independence_solved", 11, (fact, other), quotient, by_model=True, divisor=other)


def _complement(known: Premises, q: Quantity) -> Iterator[Rule]:
    first = q.event[0].expr
    if len(q.event) == 1 and not isinstance(first, Or):
        other = known.parts(negated(first)) if is_negative(first) else known.opposite(q.event)
        yield Rule("laws.complement", 8 + 4 * bool(q.given), (known.of(other, q.given),), rest_of_one)
    elif len(q.event) == 1 or all(is_negative(part.expr) for part in q.event):
        opposite = known.of(known.opposite(q.event), q.given)
        if len(opposite.event) == 1 or _are_separate(opposite.event):
            yield Rule("given.complement_de_morgan", 8, (opposite,), rest_of_one)


def _are_separate(parts: Parts) -> bool:
    return sum(len(part.names) for part in parts) == len(names_in(parts))


def _addition(known: Premises, q: Quantity) -> Iterator[Rule]:
    for part in q.event:
        if isinstance(part.expr, Or):
            rest = without(q.event, [part])
            members = [known.of((*rest, *known.parts(member)), q.given) for member in part.expr.parts]
            members = [member for member in members if member.hit]
            overlap = union(one.hit & other.hit for one, other in combinations(members, 2))
            if not overlap & known.possible:
                yield signed("laws.disjoint", 9 + len(members), [(1, m) for m in members], bool(overlap))
            elif len(members) <= 4:
                terms = _sieve(known, members)
                reason = "laws.addition_rule" if len(members) == 2 else "given.inclusion_exclusion"
                # A union of complements reads better by De Morgan.
                detour = 4 * bool(rest) + 30 * (len(terms) > 7) + 8 * all(map(is_negative, part.expr.parts))
                yield signed(reason, 6 + len(terms) + detour, terms)


def _sieve(known: Premises, members: Sequence[Quantity]) -> list[tuple[int, Quantity]]:
    groups = (group for size in range(1, len(members) + 1) for group in combinations(members, size))
    terms = (
        (
            1 if len(group) % 2 else -1,
            known.of(tuple(p for member in group for p in member.event), group[0].given),
        )
        for group in groups
    )
    times: Counter[Quantity] = Counter()
    for sign, term in terms:
        times[term] += sign
    return [(count, term) for term, count in times.items() if count and term.hit]


def _addition_solved(known: Premises, q: Quantity) -> Iterator[Rule]:
    """The addition rule, solved for another of its terms."""
    unions = [fact for fact in known.stated_within(q.within) if len(fact.event) == 1]
    if len(q.event) == 2 and not any(isinstance(part.expr, Or) for part in q.event):
        unions.append(known.of(known.parts(Or((q.event[0].expr, q.event[1].expr))), q.given))
    for whole in unions:
        event = unnamed(whole.event[0].expr)
        if isinstance(event, Or) and len(event.parts) <= 3:
            terms = _sieve(known, [known.of(known.parts(member), q.given) for member in event.parts])
            for sign in (sign for sign, term in terms if term is q and abs(sign) == 1):
                others = [(sign, whole), *((-sign * s, term) for s, term in terms if term is not q)]
                reason = "given.addition_solved" if len(event.parts) == 2 else "given.sieve_solved"
                detour = 8 * (
                    whole not in known.stated and all(map(is_negative, event.parts))
                )  # De Morgan is plainer
                yield signed(reason, 8 + len(others) + detour, sorted(others, key=lambda term: -term[0]))


def _over_values(known: Premises, q: Quantity) -> Iterator[Rule]:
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
            needs = tuple(known.of((*case, *rest), q.given) for case in inside)
            if len(needs) == 1:
                yield reworded("given.same", needs[0])
            else:
                yield Rule("given.values_added", 8 + len(needs), needs, total)
        if 1 < len(outside) <= _MOST_CASES and not rest:
            needs = tuple(known.of(case, q.given) for case in outside)
            yield Rule("laws.complement", 9 + len(needs), needs, rest_of_one)


def _chain_rule(known: Premises, q: Quantity) -> Iterator[Rule]:
    count = len(q.event)
    if count < 2:
        return
    for order in permutations(q.event) if count <= 3 else (q.event, q.event[::-1]):
        needs = tuple(known.of((part,), (*q.given, *order[:index])) for index, part in enumerate(order))
        yield Rule("laws.chain_rule", 8 + count, needs, product)
    for part in q.event if count > 2 else ():
        for first, then in permutations(((part,), without(q.event, [part]))):
            needs = (known.of(first, q.given), known.of(then, (*q.given, *first)))
            yield Rule("laws.chain_rule", 10, needs, product)


def _conditioning(known: Premises, q: Quantity) -> Iterator[Rule]:
    """The definition and Bayes' law, for the whole condition or for one part of it."""
    for evidence in dict.fromkeys([q.given, *((part,) for part in q.given)] if q.given else []):
        kept = without(q.given, evidence)
        below, extra = known.of(evidence, kept), 6 * bool(kept)
        joint = known.of((*q.event, *evidence), kept)
        yield Rule("laws.definition", 9 + extra, (joint, below), quotient, divisor=below)
        needs = (known.of(evidence, (*kept, *q.event)), known.of(q.event, kept), below)
        yield Rule("laws.bayes", 10 + extra, needs, quotient, divisor=below)


def _conditioning_solved(known: Premises, q: Quantity) -> Iterator[Rule]:
    for fact in known.stated:
        if fact.within == q.hit and set(fact.given) == {*q.event, *q.given}:
            joint = known.of((*q.event, *fact.event), q.given)
            yield Rule("given.definition_solved", 12, (joint, fact), quotient, divisor=fact)


def _total_probability(known: Premises, q: Quantity) -> Iterator[Rule]:
    relevant = known.related(q) | repeated_names(q.event)
    for cases, by_model in known.partitions:
        if not names_in(cases[0]) <= relevant:
            continue
        live = [case for case in cases if known.mask(case) & q.within]
        if len(live) < 2 or all(
            known.mask(case) & q.hit in (0, known.mask(case) & q.within) for case in live
        ):
            continue
        live = [case for case in live if known.mask(case) & q.hit]
        if len(live) < 2:
            continue
        pairs = ((known.of(q.event, (*q.given, *case)), known.of(case, q.given)) for case in live)
        needs = tuple(need for pair in pairs for need in pair)
        is_inside = bool(names_in(live[0]) & names_in(q.event))
        is_named = any(isinstance(part.expr, Alias) for part in q.event)
        cost = 10 + len(live) + 6 * (is_inside and not is_named)
        yield Rule("laws.total_probability", cost, needs, sum_of_pairs, by_model, cases=tuple(live))
        if not is_inside:
            joints = tuple(known.of((*q.event, *case), q.given) for case in live)
            yield Rule("given.cases_added", cost, joints, total, by_model)


def _total_solved(known: Premises, q: Quantity) -> Iterator[Rule]:
    """The one likelihood that a total probability lacks."""
    for cases, by_model in known.partitions if q.given else ():
        others = [case for case in cases if known.mask(case) != q.within]
        if len(others) < len(cases) and not names_in(q.event) & names_in(q.given):
            pairs = (need for case in others for need in (known.of(q.event, case), known.of(case)))
            share = known.of(q.given)
            needs = (known.of(q.event), *pairs, share)
            yield Rule("given.total_solved", 13 + len(others), needs, rest_per_share, by_model, divisor=share)


def _difference(known: Premises, q: Quantity) -> Iterator[Rule]:
    """P(A, ¬B) = P(A) − P(A, B)."""
    for part in q.event if len(q.event) > 1 else ():
        rest = without(q.event, [part])
        other = known.of((*rest, *known.opposite((part,))), q.given)
        yield signed("given.difference", 11, [(1, known.of(rest, q.given)), (-1, other)])
    absent = [part for part in q.event if is_negative(part.expr)]
    if 1 < len(absent) <= 3 and (rest := without(q.event, absent)):
        members = [known.of((*rest, *known.parts(negated(part.expr))), q.given) for part in absent]
        terms = [(1, known.of(rest, q.given)), *((-sign, term) for sign, term in _sieve(known, members))]
        yield signed("given.inclusion_exclusion", 10 + len(terms), terms)


def _cells(known: Premises, q: Quantity) -> Iterator[Rule]:
    """A tangled event in a few variables, as the sum of its entries of the joint table."""
    names = names_in(q.event)
    if any(len(part.names) > 1 for part in q.event) and len(names) <= 3:
        cases = [case for case in known.cases(names, _MOST_CASES) if known.mask(case) & q.hit]
        if 1 < len(cases) <= 4:
            needs = tuple(known.of(case, q.given) for case in cases)
            yield Rule("laws.disjoint", 12 + 2 * len(cases), needs, total)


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
