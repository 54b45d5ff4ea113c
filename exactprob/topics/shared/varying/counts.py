"""New counts for a table. A zero stays zero, and no other count becomes one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.exact.rounding import terminating
from exactprob.topics.shared.varying.seeded import SeededRandom

Matrix = list[list[Fraction]]


def shared_out(counts: Sequence[int], total: int, random: SeededRandom) -> list[int]:
    """`total` in about the proportions of `counts`, each of which moves by up to a half."""
    weights = [count * random.between(50, 150) for count in counts]
    spare, whole = max(0, total - sum(map(bool, counts))), sum(weights) or 1
    shares = [1 + spare * weight // whole if weight else 0 for weight in weights]
    positive = [index for index, count in enumerate(counts) if count]
    for _ in range(total - sum(shares) if positive else 0):
        shares[random.choice(positive)] += 1
    return shares


def _unit(counts: Sequence[Fraction]) -> Fraction:
    """Whole counts move in ones, decimals in hundredths or finer, and fractions over their own denominator."""
    common = math.lcm(*(count.denominator for count in counts))
    if common > 1 and terminating(Fraction(1, common)):
        return Fraction(1, math.lcm(common, 100))
    return Fraction(1, common * (2 if 1 < common < 20 else 1))


def varied(counts: Sequence[Fraction], random: SeededRandom, more: int) -> list[Fraction]:
    """Other counts, whose total is larger by `more` if they are whole, and else the same."""
    unit = _unit(counts)
    units = [int(count / unit) for count in counts]
    return [share * unit for share in shared_out(units, sum(units) + (more if unit == 1 else 0), random)]


def is_independent(table: Matrix) -> bool:
    across = column_totals(table)
    total = sum(across)
    return total > 0 and all(
        cell * total == sum(row) * margin for row in table for cell, margin in zip(row, across, strict=True)
    )


def varied_table(table: Matrix, random: SeededRandom, more: int) -> Matrix:
    """Other cells, as by `varied`. Independent rows and columns stay so, at whatever total that takes."""
    down, across = [sum(row, Fraction(0)) for row in table], column_totals(table)
    total = sum(down)
    if is_independent(table):
        if total == 1:
            parts = [max(20, 2 * len(margin)) for margin in (down, across)]
        else:
            side = math.isqrt(int(total))
            parts = [max(len(margin), random.between(side, 2 * side + more)) for margin in (down, across)]
        rows, columns = (
            shared_out([math.ceil(100 * share / total) for share in margin], count, random)
            for margin, count in zip((down, across), parts, strict=True)
        )
        return [[Fraction(r * c, math.prod(parts) if total == 1 else 1) for c in columns] for r in rows]
    cells = iter(varied([cell for row in table for cell in row], random, more))
    return [[next(cells) for _ in row] for row in table]


def with_column_totals(table: Matrix, totals: Sequence[Fraction], random: SeededRandom) -> Matrix:
    unit = _unit([*totals, *(cell for row in table for cell in row)])
    columns = [
        shared_out([int(cell / unit) for cell in column], int(total / unit), random)
        for column, total in zip(zip(*table, strict=True), totals, strict=True)
    ]
    return [[share * unit for share in row] for row in zip(*columns, strict=True)]


def column_totals(table: Matrix) -> list[Fraction]:
    return [sum(column, Fraction(0)) for column in zip(*table, strict=True)]
