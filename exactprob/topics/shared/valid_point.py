"""Looks for values of the symbols at which a table's entries are probabilities, and refuses if there are none.

Each row adds up to 1 already, so it is enough that no entry is negative.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

import sympy
from sympy.solvers.simplex import lpmax

from exactprob.core.errors import InputError, listed
from exactprob.core.exact import symbolic
from exactprob.core.exact.numbers import Symbolic
from exactprob.core.exact.values import digits, same

Point = dict[str, Fraction]
_GUESSES = 200


def valid_point(entries: Sequence[Symbolic]) -> Point | None:
    """Values that make each entry positive, or None if none were found. Raises if there cannot be any."""
    formulas = [entry for entry in entries if not same(entry, Fraction(0))]
    names = sorted({str(symbol) for entry in entries for symbol in entry.free_symbols})
    return next((point for point in _candidates(formulas, names) if _is_valid(point, formulas)), None)


def _candidates(formulas: Sequence[Symbolic], names: Sequence[str]) -> Iterator[Point]:
    # Small and different values suit nearly every table, and spare the linear program.
    yield {name: Fraction(1, 2 * len(names) + 1 + place) for place, name in enumerate(names)}
    yield dict.fromkeys(names, Fraction(1, 2)) | _most_inward(formulas, names)
    random = Random(0)
    for _ in range(_GUESSES):
        scale = random.choice((1, 1, 10, 100))
        yield {name: Fraction(scale * random.randrange(1, 1009), 1009) for name in names}


def _is_valid(point: Point, formulas: Sequence[Symbolic]) -> bool:
    try:
        return all(digits(symbolic.substituted(formula, point), 1).mantissa > 0 for formula in formulas)
    except (ZeroDivisionError, InputError):  # a formula has no value there
        return False


def _most_inward(formulas: Sequence[Symbolic], names: Sequence[str]) -> Point:
    """Make the least entry as large as possible, with each term such as p² or pq as an unknown of its own.

    That only widens the choice, so an entry that must be negative here must be so in truth.
    """
    least, unknowns = sympy.Dummy(), {sympy.S.One: sympy.S.One}
    constraints = [least <= 1]
    for formula in formulas:
        terms = sympy.expand(formula).as_coefficients_dict().items()
        linear = sum(factor * unknowns.setdefault(term, sympy.Dummy()) for term, factor in terms)
        constraints.append(linear >= least)
    real = {sympy.Symbol(name): sympy.Symbol(name, real=True) for name in names}
    del unknowns[sympy.S.One]
    constraints += (unknown >= 0 for term, unknown in unknowns.items() if term.xreplace(real).is_nonnegative)
    best, values = lpmax(least, constraints)
    if best < 0:
        raise InputError(
            f"for any value of {listed(names)}, a probability is negative or exceeds 1. Correct the numbers."
        )
    found = {str(term): values.get(unknown) for term, unknown in unknowns.items() if term.is_Symbol}
    return {name: Fraction(int(value.p), int(value.q)) for name, value in found.items() if value is not None}
