"""From facts to the families of joint tables that fit them, or to the facts that conflict."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import comb

from exactprob.core.errors import InputError, listed, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.topics.given.cone import TooLarge
from exactprob.topics.given.knowledge import Equation, Knowledge, split
from exactprob.topics.given.space import Space
from exactprob.topics.shared.facts import Fact, Independence

MOST_CELLS_WITH_SYMBOLS = 256
_MOST_CELLS_WITH_UNKNOWN = 64
_CELLS_SEARCHED_FOR_CONFLICT = 30_000


def solutions(space: Space, facts: Sequence[Fact]) -> list[Knowledge]:
    """One family as a rule, several where an equation has several roots, and none for a contradiction."""
    equations, independences = split(space, facts)
    if all(map(_is_numeric, equations)):
        return _with_numbers(space, equations, independences)
    return _with_symbols(space, equations, independences)


def _is_numeric(stated: Equation) -> bool:
    return all(isinstance(factor, Fraction) for factor, _ in stated.terms)


def _factors(equations: Sequence[Equation]) -> list[Value]:
    return [factor for stated in equations for factor, _ in stated.terms]


def _with_numbers(
    space: Space, equations: list[Equation], independences: list[Independence]
) -> list[Knowledge]:
    known = Knowledge(space, equations, independences)
    if not known.is_consistent:
        return []
    for group in known.pending if space.size <= _MOST_CELLS_WITH_UNKNOWN else ():
        if known.must_occur(group.context):
            block = next(block for block in group.parts[0] if block not in group.used)
            with suppress(TooLarge):
                if (found := _by_roots(known, equations, independences, block, group.context)) is not None:
                    return found
    return [known]


def _by_roots(
    known: Knowledge, equations: list[Equation], independences: list[Independence], event: int, given: int
) -> list[Knowledge] | None:
    """Call P(event | given) x. If the facts fail for x in general, only a few values of x are left to try."""
    from exactprob.core.exact.symbolic import to_sympy
    from exactprob.topics.given import algebra

    def supposing(value: Value) -> list[Equation]:
        return [*equations, Equation.of_chance(event, given, value)]

    x = algebra.new_unknown()
    trial = Knowledge(
        known.space, supposing(x), independences, algebra.rational_functions([x]), known.cone.zeros
    )
    if trial.is_consistent:
        return None
    roots = list(filter(algebra.is_probability, algebra.special_values(trial.cone.divisors, x)))
    found: list[Knowledge] = []
    for root in dict.fromkeys([*roots, Fraction(0), Fraction(1)]):
        families = _at_root(known.space, supposing(x), independences, x, root)
        if families is None:
            return None
        found += families
    return sorted(found, key=lambda family: to_sympy(family.mean([(Fraction(1), event)], given)))


def _with_symbols(
    space: Space, equations: list[Equation], independences: list[Independence]
) -> list[Knowledge]:
    from exactprob.topics.given import algebra

    if space.size > MOST_CELLS_WITH_SYMBOLS:
        raise TooLarge(
            f"with symbols, the joint table may have {MOST_CELLS_WITH_SYMBOLS} entries, which is the limit. "
            "Use fewer events, or numbers."
        )
    plain = Knowledge(space, list(filter(_is_numeric, equations)), independences)
    if not plain.is_consistent:
        return []
    factors = _factors(equations)
    general = Knowledge(
        space, equations, independences, algebra.rational_functions(factors), plain.cone.zeros
    )
    if general.is_consistent:
        return [general]
    symbol = algebra.only_symbol(factors)
    if symbol is None:
        names = sorted(
            {str(name) for factor in factors if has_symbols(factor) for name in factor.free_symbols}
        )
        raise InputError(
            f"the facts hold at best for special values of {listed(names) or 'their irrational numbers'}. "
            "Leave out a fact that follows from the others, or write one symbol in terms of the rest."
        )
    found = []
    for root in algebra.special_values(general.cone.divisors, symbol):
        families = _at_root(space, equations, independences, symbol, root)
        if families is None:
            raise InputError(
                f"the facts may need a value of {symbol} that is beyond the method. "
                "Choose numbers that make it a fraction."
            )
        for family in families:
            family.symbols = {str(symbol): root}
        found += families
    return found


def _at_root(
    space: Space, equations: list[Equation], independences: list[Independence], symbol: Value, root: Value
) -> list[Knowledge] | None:
    """None where an irrational root can be neither ruled out nor used."""
    from exactprob.topics.given import algebra

    try:
        fixed = [stated.with_factors(lambda factor: algebra.at(factor, symbol, root)) for stated in equations]
        if not all(algebra.is_probability(stated.chance) for stated in fixed if stated.is_chance):
            return []
        if isinstance(root, Fraction):
            return _with_numbers(space, fixed, independences)
        family = Knowledge(space, equations, independences, algebra.numbers_at(symbol, root))
    except ZeroDivisionError:
        return []
    if not family.is_consistent:
        return []
    if family.dimension or family.pending:
        return None
    entries = (family.mean([(Fraction(1), 1 << cell)], space.everything) for cell in range(space.size))
    if not all(map(algebra.is_probability, entries)):
        return []
    return [family] if algebra.has_closed_form(root) else None


def at_sample_points(space: Space, facts: Sequence[Fact]) -> list[Knowledge]:
    """Facts in symbols, for a few choices of numbers that fit them."""
    from random import Random

    from exactprob.core.exact import symbolic

    equations, independences = split(space, facts)
    names = sorted(
        {str(s) for factor in _factors(equations) if has_symbols(factor) for s in factor.free_symbols}
    )
    random, found = Random(0), []
    for attempt in range(12):
        point = {name: Fraction(random.randrange(1, 97), 97 * (1 + attempt // 3) ** 2) for name in names}
        with suppress(ZeroDivisionError):
            fixed = [stated.with_factors(partial(symbolic.substituted, values=point)) for stated in equations]
            if all(map(_is_numeric, fixed)):
                found += _with_numbers(space, fixed, independences)
    return found


def conflicting(space: Space, facts: Sequence[Fact]) -> tuple[list[Fact], bool]:
    """Facts that conflict, none of which can be left out; and whether no smaller set conflicts."""

    def conflict(chosen: Sequence[Fact]) -> bool:
        try:
            return not solutions(space, chosen)
        except InputError:
            return False

    def pruned(chosen: Sequence[Fact]) -> list[Fact]:
        kept = list(chosen)
        for fact in reversed(chosen):
            if conflict(rest := [other for other in kept if other is not fact]):
                kept = rest
        return kept

    needed = pruned(facts)
    budget = _CELLS_SEARCHED_FOR_CONFLICT
    # Facts that conflict still do with more beside them, so one size below settles it.
    while 1 < len(needed) < len(facts):
        budget -= comb(len(facts), len(needed) - 1) * max(space.size, 16)
        if budget < 0:
            return needed, False
        smaller = next(filter(conflict, combinations(facts, len(needed) - 1)), None)
        if smaller is None:
            break
        needed = pruned(smaller)
    return needed, True


def contradiction(space: Space, facts: Sequence[Fact]) -> InputError:
    needed, is_smallest = conflicting(space, facts)
    texts = [quoted(text, 120) for text in dict.fromkeys(fact.text for fact in needed)]
    if len(texts) == 1:
        return InputError(f"the fact {texts[0]} cannot hold. Correct it.")
    kind = "A smallest set that conflicts" if is_smallest else "A set that conflicts, with none to spare,"
    return InputError(
        f"the facts contradict each other. {kind} is {', '.join(texts[:-1])} and {texts[-1]}. "
        "Correct or remove one of these."
    )
