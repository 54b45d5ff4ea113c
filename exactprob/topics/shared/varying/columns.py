"""New columns for a table, class by class: what a class had it still has, and what it lacked it still lacks."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from exactprob.core.exact.numbers import as_number, fraction_text, read_number
from exactprob.core.exact.rounding import terminating
from exactprob.files.parameters import fixed, last_digit
from exactprob.topics.shared.varying.counts import shared_out
from exactprob.topics.shared.varying.seeded import SeededRandom

MISSING = "?"
Columns = Mapping[str, Sequence[str]]
# A class, its cells in one column, and how many are wanted, give the new cells.
Redraw = Callable[[str, Sequence[str], int], list[str]]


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


def new_classes(columns: Columns, target: str, size: int, random: SeededRandom) -> list[str]:
    """A class column of `size` rows, in which each class has room for all the values that it had."""
    groups = by_class(columns[target])
    sizes = {
        label: max(len({cells[row] for row in rows}) for cells in columns.values())
        for label, rows in groups.items()
    }
    for _ in range(size - sum(sizes.values())):
        sizes[random.choice(columns[target])] += 1
    return random.shuffled([label for label, count in sizes.items() for _ in range(count)])


def redrawn(cells: Sequence[str], old: Sequence[str], new: Sequence[str], redraw: Redraw) -> list[str]:
    """A column for the `new` class column, from its cells under the `old` one."""
    wanted = by_class(new)
    drawn = {
        label: iter(redraw(label, [cells[row] for row in rows], len(wanted[label])))
        for label, rows in by_class(old).items()
    }
    return [next(drawn[label]) for label in new]


def labels(random: SeededRandom, weight: Callable[[str, str], int] = lambda label, cell: 1) -> Redraw:
    """Each value that the class had, and more of them in about their old shares, times their `weight`."""

    def redraw(label: str, cells: Sequence[str], count: int) -> list[str]:
        seen = list(dict.fromkeys(cells))
        likely = [
            cell for cell in (*cells, *seen) if cell != MISSING for _ in range(weight(label, cell))
        ] or seen
        return random.shuffled([*seen, *(random.choice(likely) for _ in range(count - len(seen)))])

    return redraw


def measurements(cells: Sequence[str], random: SeededRandom, move_far: bool = False) -> list[str]:
    """Each distinct value moves a little, within the spread of the column unless that crowds whole numbers."""
    values = {cell: read_number(cell) for cell in cells if cell != MISSING}
    if not values:
        return list(cells)
    unit = min(map(last_digit, values))
    least, most = min(values.values()), max(values.values())
    if unit < 1 and most - least < 2 * len(values) * unit:
        unit /= 10  # crowded decimals get another place, since scores must not leave 0 to 1
    low, high = int(least / unit), int(most / unit)
    is_wide = move_far or high - low < 12 or len(values) < 6
    reach = max(1, (high - low) // (3 if is_wide else 6))
    if unit >= 1 and high - low < 2 * len(values):
        low, high = low - reach if low < 0 or low > reach else low, high + reach
    moved: dict[Fraction, int] = {}
    for value in dict.fromkeys(values.values()):
        near = range(max(low, int(value / unit) - reach), min(high, int(value / unit) + reach) + 1)
        places = (random.choice(near) for _ in range(8))
        moved[value] = next((place for place in places if place not in moved.values()), int(value / unit))
    return [written_in_units(moved[values[cell]] * unit, unit) if cell in values else cell for cell in cells]


def written_in_units(value: Fraction, unit: Fraction) -> str:
    step = terminating(unit)
    return fixed(value, len(step.partition(".")[2])) if step else fraction_text(value)


def sampled(columns: Columns, target: str, size: int, random: SeededRandom) -> dict[str, list[str]]:
    """Some of the rows in their own order, with two or more of each class where there is room."""
    groups = list(by_class(columns[target]).values())
    if 2 * len(groups) > size:
        groups = [list(range(len(columns[target])))]
    shares = shared_out([len(rows) for rows in groups], size - len(groups), random)
    kept = sorted(
        rows[index]
        for rows, share in zip(groups, shares, strict=True)
        for _, index in zip(range(share + 1), random.order(len(rows)), strict=False)
    )
    return {name: [cells[row] for row in kept] for name, cells in columns.items()}
