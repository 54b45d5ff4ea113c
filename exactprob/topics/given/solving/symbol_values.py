"""Looks for values of the symbols at which the facts hold, and hold nearby too.

Where the facts fail, the simplex method has looked at the signs of a few polynomials, and it would fail in
the same way wherever these have the same signs. So the next values lie beyond their roots. For rational
functions of one symbol this misses nothing.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from random import Random

from exactprob.core.errors import InputError
from exactprob.core.exact.values import has_symbols
from exactprob.topics.given.algebra import SignsAt, between_roots
from exactprob.topics.given.solving.equations import Equation, symbols_in
from exactprob.topics.given.solving.family import Family, mass
from exactprob.topics.given.solving.simplex import TooLarge

Point = Mapping[str, Fraction]
_MOST_POINTS = 600
_MOST_FAILURES = 60
_SIZES = (1, 10, 1, 100, 1, 10_000, 1, -10)  # symbols are mostly probabilities, but also counts and rates


def valid_values(general: Family, plain: Family, equations: Sequence[Equation]) -> Point | None:
    """Such values, or None if none are found. `plain` is the family of the facts that have no symbols."""
    guesses, leads = _guesses(plain, equations), deque[Point]()
    failures: list[SignsAt] = []
    for _ in range(_MOST_POINTS if symbols_in(equations) else 1):
        point = leads.popleft() if leads else next(guesses)
        signs = SignsAt(point)
        verdict = _holds(general, signs, failures)
        if verdict:
            return point
        if verdict is not None:
            failures.append(signs)
            if len(failures) > _MOST_FAILURES:
                break
            leads += _beyond_roots(point, failures)
    return None


def _holds(general: Family, signs: SignsAt, failures: Sequence[SignsAt]) -> bool | None:
    """Whether the facts hold at a point. None if it is special, or like one that has failed."""
    try:
        if any(all(signs.of_polynomial(p) == sign for p, sign in old.seen.items()) for old in failures):
            return None
        signs.seen.clear()
        return general.is_consistent_by(signs)
    except TooLarge:
        raise
    except (ZeroDivisionError, InputError):  # a pole, or the root of a negative number
        return None


def _beyond_roots(point: Point, failures: Sequence[SignsAt]) -> Iterator[Point]:
    polynomials = {polynomial for failure in failures for polynomial in failure.seen}
    for name in point:
        with suppress(ZeroDivisionError, InputError):
            yield from ({**point, name: value} for value in between_roots(polynomials, point, name))


def _guesses(plain: Family, equations: Sequence[Equation]) -> Iterator[Point]:
    """Seeded points. In the first, a symbol that is a probability is read off a table that fits the rest."""
    names, random = symbols_in(equations), Random(0)
    inner = plain.simplex.inner_point(plain.space.size)
    read_off = {
        str(stated.chance): mass(inner, stated.terms[0][1] & stated.given) / whole
        for stated in equations
        if stated.is_chance and has_symbols(stated.chance) and (whole := mass(inner, stated.given))
    }

    def seeded(size: int) -> Point:
        return {name: Fraction(random.randrange(1, 97), 97) * size for name in names}

    # A table well inside has equal entries, which would make formulas such as p − q vanish.
    yield {name: read_off[name] * (1 - x / 1000) if name in read_off else x for name, x in seeded(1).items()}
    yield from map(seeded, cycle(_SIZES))
