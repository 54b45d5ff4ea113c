"""Quick counts for a single aggregate. Each gives None where it does not apply."""

from __future__ import annotations

import decimal
import math
from collections.abc import Mapping
from fractions import Fraction

from exactprob.topics.draws.recount.experiment import Experiment, Steps, by_values_used
from exactprob.topics.draws.recount.series import Group, Joint, Marks, Portion

_MOST_DIGITS = 4_000_000  # of the long number below; enough for 1,000 dice
_DIGITS_PER_STEP = 10
_BITS_PER_STEP = 200


def of_one_aggregate(
    experiment: Experiment, draws: int, name: str, groups: Mapping[Group, int], steps: Steps
) -> Joint | None:
    """The number of selections of `draws` items for each value of the aggregate."""
    portions = [portion for group, alike in groups.items() for portion in [*group] * alike]
    if name == "count":
        return _counts(experiment, draws, portions, steps)
    if name == "sum":
        return _sums(draws, portions, steps) if experiment.replace else None
    if name == "pattern" or any(portion.forced for portion in portions):
        return None
    if name == "distinct":
        return _distinct(experiment, draws, portions, steps)
    return _extremes(experiment, draws, sorted(portions, reverse=name == "min"), steps)


def _counts(experiment: Experiment, draws: int, portions: list[Portion], steps: Steps) -> Joint:
    """From the most hits downwards: each number of selections follows by trading one hit for a miss."""
    good = sum(portion.weight for portion in portions if portion.values[0])
    bad = sum(portion.weight for portion in portions) - good
    known = sum(portion.forced for portion in portions if portion.values[0])
    steps.spend(draws * (1 + experiment.selections(good + bad, draws).bit_length() // _BITS_PER_STEP))
    most = draws if experiment.replace and good else min(draws, good)
    ways = experiment.selections(good, most) * experiment.selections(bad, draws - most)
    found: dict[Marks, int] = {}
    for hits in range(most, -1, -1):
        if not ways:
            break
        found[(known + hits,)] = ways
        misses = draws - hits
        good_free, bad_free = (good, bad) if experiment.replace else (good - hits + 1, bad - misses)
        ways = ways * hits * bad_free // ((misses + 1) * good_free) if hits else 0
    return found


def _sums(draws: int, portions: list[Portion], steps: Steps) -> Joint | None:
    """One die is a long number with a field of digits for each face. Its power has a field for each sum."""
    lowest = min(portion.values[0] for portion in portions)
    above = [Fraction(portion.values[0] - lowest) for portion in portions]
    unit = Fraction(math.gcd(*(a.numerator for a in above)) or 1, math.lcm(*(a.denominator for a in above)))
    fields = int(max(above) / unit) * draws + 1
    outcomes = sum(portion.weight for portion in portions) ** draws
    width = decimal.Decimal(outcomes).adjusted() + 1
    if not draws or fields * width > _MOST_DIGITS:
        return None
    steps.spend(fields * width // _DIGITS_PER_STEP + len(portions) * fields * width // draws // 1000)
    # Decimal multiplies long numbers far faster than int does. With this precision it never rounds.
    with decimal.localcontext(
        decimal.Context(decimal.MAX_PREC, Emax=decimal.MAX_EMAX, traps=[decimal.Inexact])
    ):
        faces = zip(portions, above, strict=True)
        die = sum(decimal.Decimal(portion.weight).scaleb(int(a / unit) * width) for portion, a in faces)
        digits = f"{die**draws:f}".zfill(fields * width)
    least = lowest * draws + sum(portion.values[0] * portion.forced for portion in portions)
    found: dict[Marks, int] = {}
    for field, end in enumerate(range(len(digits), 0, -width)):
        if ways := int(decimal.Decimal(digits[end - width : end])):
            found[(least + field * unit,)] = ways
    return found


def _distinct(experiment: Experiment, draws: int, portions: list[Portion], steps: Steps) -> Joint | None:
    if len({portion.weight for portion in portions}) > 1:
        return None
    most = min(draws, len(portions))
    steps.spend(most * most * (1 + draws // 1000) // 4)
    within = [experiment.selections(values * portions[0].weight, draws) for values in range(most + 1)]
    return {(used,): ways for used, ways in enumerate(by_values_used(within, len(portions))) if ways}


def _extremes(experiment: Experiment, draws: int, in_order: list[Portion], steps: Steps) -> Joint:
    """A value is the extreme when all draws are within it, but not all within the one before."""
    steps.spend(len(in_order) * (2 + draws * draws // 20_000))
    found: dict[Marks, int] = {}
    weight = 0
    for portion in in_order:
        ways = experiment.selections(weight + portion.weight, draws) - experiment.selections(weight, draws)
        weight += portion.weight
        if ways:
            found[portion.values] = ways
    return found
