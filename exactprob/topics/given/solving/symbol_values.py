"""Looks for values of the symbols at which the facts hold, and hold nearby too.

Where the facts fail, the simplex method has looked at the signs of a few polynomials, and it would fail in
the same way wherever these have the same signs. So the next values lie beyond their roots. For rational
functions of one symbol this misses nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

from exactprob.core.errors import InputError
from exactprob.core.exact.values import has_symbols
from exactprob.topics.given.algebra import SignsAt, between_roots
from exactprob.topics.given.solving.equations import Equation, symbols_in
from exactprob.topics.given.solving.family import Family, mass
from exactprob.topics.given.solving.simplex import TooLarge

Point = Mapping[str, Fraction]
_MOST_POINTS = 600
_MOST_FAILURES = 40
_SIZES = (1, 1, 1, 10, 10, 100, 10_000, -10)  # symbols are mostly probabilities, but also counts and rates


def valid_values(general: Family, plain: Family, equations: Sequence[Equation]) -> Point | None:
    """Such values, or None if none are found. `plain` is the family of the facts that have no symbols."""
    points = list(_first_guesses(plain, equations))
    failures: list[SignsAt] = []
    for point in islice(points, _MOST_POINTS):
        signs = SignsAt(point)
        verdict = _holds(general, signs, failures)
        if verdict:
            return point
        if verdict is not None:
            failures.append(signs)
            if len(failures) > _MOST_FAILURES:
                break
            points += _beyond_roots(point, failures)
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


def _first_guesses(plain: Family, equations: Sequence[Equation]) -> Iterator[Point]:
    """At first, a symbol that is itself a probability is read off a table that fits the other facts."""
    names, random = symbols_in(equations), Random(0)
    inner = plain.simplex.inner_point(plain.space.size)
    read_off = {
        str(stated.chance): mass(inner, stated.terms[0][1] & stated.given) / whole
        for stated in equations
        if stated.is_chance and has_symbols(stated.chance) and (whole := mass(inner, stated.given))
    }
    for size in _SIZES if names else _SIZES[:1]:
        point = {name: Fraction(random.randrange(1, 97), 97) * size for name in names}
        # A table well inside has equal entries, which would make formulas such as p − q vanish.
        shaken = {name: read_off[name] * (1 - point[name] / 1000) for name in names if name in read_off}
        yield {**point, **shaken} if size == 1 else point
