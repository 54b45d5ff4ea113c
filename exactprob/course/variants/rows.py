"""New rows for a table, class by class: what a class had it still has, and what it lacked it still lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from exactprob.core.exact.numbers import as_number, fraction_text, read_number
from exactprob.core.exact.rounding import terminating
from exactprob.course.variants.chance import Chance
from exactprob.course.variants.counts import shared_out
from exactprob.files.parameters import fixed, last_digit

MISSING = "?"
_TRIES = 8
Columns = Mapping[str, Sequence[str]]
# The cells of one column within one class, and how many are wanted, give the new cells.
Redraw = Callable[[Sequence[str], int], list[str]]


def by_class(classes: Sequence[str]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for row, label in enumerate(classes):
        groups.setdefault(label, []).append(row)
    return groups


def names_rows(cells: Sequence[str]) -> bool:
    """Whether a column gives each row a word of its own."""
    return len(set(cells)) == len(cells) > 3 and as_number(cells[0]) is None


def numbering(cells: Sequence[str]) -> str | None:
    """The m of m1, m2, m3, …, if the column only counts the rows."""
    prefix = cells[0].removesuffix("1")
    return prefix if len(cells) > 3 and list(cells) == numbered(prefix, len(cells)) else None


def numbered(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def new_classes(columns: Columns, target: str, size: int, chance: Chance) -> list[str]:
    """A class column of `size` rows, in which each class has room for all the values that it had."""
    groups = by_class(columns[target])
    sizes = {
        label: max(len({cells[row] for row in rows}) for cells in columns.values())
        for label, rows in groups.items()
    }
    for _ in range(size - sum(sizes.values())):
        sizes[chance.choice(columns[target])] += 1
    return chance.shuffled([label for label, count in sizes.items() for _ in range(count)])


def uneven_classes(columns: Columns, target: str, size: int, chance: Chance) -> list[str]:
    """Where possible no more even than before: even classes hide mistakes in priors and denominators."""
    wanted = max(_evenness(columns[target]), Fraction(1, 2))
    for _ in range(_TRIES):
        classes = new_classes(columns, target, size, chance)
        if _evenness(classes) <= wanted:
            break
    return classes


def _evenness(classes: Sequence[str]) -> Fraction:
    sizes = Counter(classes).values()
    return Fraction(min(sizes), max(sizes))


def redrawn(cells: Sequence[str], old: Sequence[str], new: Sequence[str], redraw: Redraw) -> list[str]:
    """A column for the `new` class column, from its cells under the `old` one."""
    wanted = by_class(new)
    drawn = {
        label: iter(redraw([cells[row] for row in rows], len(wanted[label])))
        for label, rows in by_class(old).items()
    }
    return [next(drawn[label]) for label in new]


def labels(chance: Chance) -> Redraw:
    def redraw(cells: Sequence[str], count: int) -> list[str]:
        seen = list(dict.fromkeys(cells))
        likely = [cell for cell in (*cells, *seen) if cell != MISSING] or seen
        return chance.shuffled([*seen, *(chance.choice(likely) for _ in range(count - len(seen)))])

    return redraw


def documents(chance: Chance) -> Redraw:
    """Each document keeps its words, and may gain one or two more from its own class."""

    def redraw(cells: Sequence[str], count: int) -> list[str]:
        words = [word for cell in cells if cell != MISSING for word in cell.split()]
        return [
            cell
            if cell == MISSING
            else " ".join([cell, *(chance.choice(words) for _ in range(chance.below(3)))])
            for cell in cells
        ]

    return redraw


def measurements(cells: Sequence[str], chance: Chance, are_scores: bool) -> list[str]:
    """Each distinct value moves a little, within the spread of the column unless that crowds whole numbers."""
    values = {cell: read_number(cell) for cell in cells if cell != MISSING}
    if not values:
        return list(cells)
    unit = min(map(last_digit, values))
    least, most = min(values.values()), max(values.values())
    if unit < 1 and most - least < 2 * len(values) * unit:
        unit /= 10  # crowded decimals get another place, since scores must not leave 0 to 1
    low, high = int(least / unit), int(most / unit)
    # Scores must be able to pass each other and the threshold, or every variant has the same answers.
    is_wide = are_scores or high - low < 12 or len(values) < 6
    reach = max(1, (high - low) // (3 if is_wide else 6))
    if unit >= 1 and high - low < 2 * len(values):
        low, high = low - reach if low < 0 or low > reach else low, high + reach
    moved: dict[Fraction, int] = {}
    for value in dict.fromkeys(values.values()):
        near = range(max(low, int(value / unit) - reach), min(high, int(value / unit) + reach) + 1)
        places = (chance.choice(near) for _ in range(8))
        moved[value] = next((place for place in places if place not in moved.values()), int(value / unit))
    return [_written(moved[values[cell]] * unit, unit) if cell in values else cell for cell in cells]


def coordinates(cells: Sequence[str], chance: Chance) -> list[str]:
    """Points on their own grid: all shifted together, and a few of them by one more step."""
    unit, shift = min(map(last_digit, cells)), chance.between(-3, 3)
    steps = (chance.choice((-1, 1)) if chance.below(max(3, len(cells))) == 0 else 0 for _ in cells)
    return [
        _written(read_number(c) + (shift + step) * unit, unit) for c, step in zip(cells, steps, strict=True)
    ]


def _written(value: Fraction, unit: Fraction) -> str:
    step = terminating(unit)
    return fixed(value, len(step.partition(".")[2])) if step else fraction_text(value)


def sampled(columns: Columns, target: str, size: int, chance: Chance) -> dict[str, list[str]]:
    """Some of the rows in their own order, with two or more of each class where there is room."""
    groups = list(by_class(columns[target]).values())
    if 2 * len(groups) > size:
        groups = [list(range(len(columns[target])))]
    shares = shared_out([len(rows) for rows in groups], size - len(groups), chance)
    kept = sorted(
        rows[index]
        for rows, share in zip(groups, shares, strict=True)
        for _, index in zip(range(share + 1), chance.order(len(rows)), strict=False)
    )
    return {name: [cells[row] for row in kept] for name, cells in columns.items()}
