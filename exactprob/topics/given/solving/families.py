"""From facts to the families of joint tables that fit them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random

from exactprob.core.errors import InputError, listed
from exactprob.core.exact.numbers import Value
from exactprob.topics.given.solving.equations import Equation, factors_of, split, symbols_in
from exactprob.topics.given.solving.family import Family
from exactprob.topics.given.solving.simplex import TooLarge
from exactprob.topics.given.solving.space import Space
from exactprob.topics.shared.facts import Fact, Independence

MOST_CELLS_WITH_SYMBOLS = 256
MOST_CELLS_WITH_UNKNOWN = 64


def families_of(space: Space, facts: Sequence[Fact]) -> list[Family]:
    """One family as a rule, several where an equation has several roots, and none for a contradiction."""
    equations, independences = split(space, facts)
    if all(stated.is_rational for stated in equations):
        return _with_numbers(space, equations, independences)
    return _with_symbols(space, equations, independences)


def _with_numbers(space: Space, equations: list[Equation], independences: list[Independence]) -> list[Family]:
    known = Family(space, equations, independences)
    if not known.is_consistent:
        return []
    for group in known.pending if space.size <= MOST_CELLS_WITH_UNKNOWN else ():
        if known.must_occur(group.context):
            block = next(block for block in group.parts[0] if block not in group.used)
            with suppress(TooLarge):
                if (found := _by_roots(known, equations, independences, block, group.context)) is not None:
                    return found
    return [known]


def _by_roots(
    known: Family, equations: list[Equation], independences: list[Independence], event: int, given: int
) -> list[Family] | None:
    """Call P(event | given) x. If the facts fail for x in general, only a few values of x are left to try."""
    from exactprob.core.exact.symbolic import to_sympy
    from exactprob.topics.given import algebra

    def supposing(value: Value) -> list[Equation]:
        return [*equations, Equation.of_chance(event, given, value)]

    x = algebra.new_unknown()
    trial = Family(
        known.space, supposing(x), independences, algebra.rational_functions([x]), known.simplex.zeros
    )
    if trial.is_consistent:
        return None
    roots = list(filter(algebra.is_probability, algebra.special_values(trial.simplex.divisors, x)))
    found: list[Family] = []
    for root in dict.fromkeys([*roots, Fraction(0), Fraction(1)]):
        families = _at_root(known.space, supposing(x), independences, x, root)
        if families is None:
            return None
        found += families
    return sorted(found, key=lambda family: to_sympy(family.mean([(Fraction(1), event)], given) or 0))


def _with_symbols(space: Space, equations: list[Equation], independences: list[Independence]) -> list[Family]:
    from exactprob.topics.given import algebra
    from exactprob.topics.given.solving.symbol_values import valid_values

    if space.size > MOST_CELLS_WITH_SYMBOLS:
        raise TooLarge(
            f"with symbols, the joint table may have {MOST_CELLS_WITH_SYMBOLS} entries, which is the limit. "
            "Use fewer events, or numbers."
        )
    plain = Family(space, [stated for stated in equations if stated.is_rational], independences)
    if not plain.is_consistent:
        return []
    field = algebra.rational_functions(factors_of(equations))
    general = Family(space, equations, independences, field, plain.simplex.zeros)
    if not general.is_consistent:
        return _at_special_values(general, equations, independences)
    try:
        general.valid_values = valid_values(general, plain, equations)
    except TooLarge:
        general.valid_values = None
        return [general]
    return [] if general.valid_values is None else [general]


def _at_special_values(
    general: Family, equations: list[Equation], independences: list[Independence]
) -> list[Family]:
    """The facts fail in general, so they can hold only where solving them divided by 0."""
    from exactprob.topics.given import algebra

    symbol = algebra.only_symbol(factors_of(equations))
    if symbol is None:
        names = listed(symbols_in(equations)) or "their irrational numbers"
        raise InputError(
            f"the facts hold at best for special values of {names}. "
            "Leave out a fact that follows from the others, or write one symbol in terms of the rest."
        )
    found = []
    for root in algebra.special_values(general.simplex.divisors, symbol):
        families = _at_root(general.space, equations, independences, symbol, root)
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
) -> list[Family] | None:
    """The families in which the symbol is this root. None if it is irrational and beyond the method."""
    from exactprob.topics.given import algebra

    try:
        fixed = [stated.with_factors(lambda factor: algebra.at(factor, symbol, root)) for stated in equations]
        if not all(algebra.is_probability(stated.chance) for stated in fixed if stated.is_chance):
            return []
        if isinstance(root, Fraction):
            return _with_numbers(space, fixed, independences)
        family = Family(space, equations, independences, algebra.field_at(symbol, root))
    except ZeroDivisionError:
        return []
    if not family.is_consistent:
        return []
    if family.dimension or family.pending:
        return None
    entries = (family.mean([(Fraction(1), 1 << cell)], space.everything) for cell in range(space.size))
    if not all(entry is not None and algebra.is_probability(entry) for entry in entries):
        return []
    return [family] if algebra.has_closed_form(root) else None


def at_sample_points(space: Space, facts: Sequence[Fact]) -> list[Family]:
    """The families of facts in symbols, for a few choices of numbers that fit them."""
    from exactprob.core.exact import symbolic

    equations, independences = split(space, facts)
    names, random, found = symbols_in(equations), Random(0), list[Family]()
    for attempt in range(12):
        point = {name: Fraction(random.randrange(1, 97), 97 * (1 + attempt // 3) ** 2) for name in names}
        with suppress(ZeroDivisionError):
            fixed = [stated.with_factors(partial(symbolic.substituted, values=point)) for stated in equations]
            if all(stated.is_rational for stated in fixed):
                found += _with_numbers(space, fixed, independences)
    return found
