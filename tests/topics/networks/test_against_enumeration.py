"""Random networks: each answer is that of the whole joint table, and every step verifies."""

from fractions import Fraction
from itertools import pairwise, product
from math import prod
from random import Random

import pytest

import exactprob as ep


class Example:
    def __init__(self, seed, zeros=True):
        self.random = random = Random(seed)
        self.names = list("ABCDEFG"[: random.randint(1, 7)])
        self.values = {name: random.choice(["tf", "tf", "xy", "xyz"]) for name in self.names}
        self.parents = {
            n: random.sample(self.names[:i], min(i, random.randint(0, 2))) for i, n in enumerate(self.names)
        }
        rows, facts, scale = {}, [], random.choice([4, 10] if zeros else [1009])
        for name, parents in self.parents.items():
            for case in product(*(self.values[parent] for parent in parents)):
                cuts = random.sample(range(not zeros, scale + zeros), len(self.values[name]) - 1)
                chances = [Fraction(high - low, scale) for low, high in pairwise([0, *sorted(cuts), scale])]
                given = " | " + ", ".join(map(self.text, parents, case)) if parents else ""
                for index, (value, chance) in enumerate(zip(self.values[name], chances, strict=True)):
                    rows[name, case, value] = chance
                    if index or random.random() < 0.3:
                        written = chance.numerator / chance.denominator if scale == 10 else chance
                        facts.append(f"P({self.text(name, value)}{given}) = {written}")
        random.shuffle(facts)
        listed = {name: list(values) for name, values in self.values.items() if values != "tf"}
        self.model = ep.Network(facts=facts, values=listed)
        self.joint = []
        for values in product(*self.values.values()):
            case = dict(zip(self.names, values, strict=True))
            chance = prod(rows[n, tuple(case[p] for p in self.parents[n]), case[n]] for n in self.names)
            self.joint.append((case, chance))

    def text(self, name, value):
        return {"t": name, "f": f"not {name}"}.get(value, f"{name} = {value}")

    def event(self, depth):
        roll, random = self.random.random(), self.random
        if not depth or roll < 0.4:
            name = random.choice(self.names)
            value = random.choice(self.values[name])
            return self.text(name, value), lambda case: case[name] == value
        texts, tests = zip(*(self.event(depth - 1) for _ in range(random.randint(2, 3))), strict=True)
        if roll < 0.5:
            return f"not ({texts[0]})", lambda case: not tests[0](case)
        word, gather = (" and ", all) if roll < 0.85 else (" or ", any)
        return word.join(f"({text})" for text in texts), lambda case: gather(test(case) for test in tests)

    def chance(self, *tests):
        return sum(chance for case, chance in self.joint if all(test(case) for test in tests))

    def margin(self, names):
        found = {}
        for case, chance in self.joint:
            key = tuple(case[name] for name in names)
            found[key] = found.get(key, 0) + chance
        return found

    def checked(self, query):
        solution = self.model.solve(query)
        assert solution.verify() and str(solution) and solution.latex(), query
        return solution


@pytest.mark.parametrize("seed", range(1, 21))
def test_probabilities(seed):
    example = Example(seed)
    for depth in (0, 0, 1, 2):
        (event, occurs), (given, holds) = example.event(depth), example.event(max(depth, 1))
        query = f"P({event})"
        assert example.checked(query).value == example.chance(occurs), query
        query, whole = f"P({event} | {given})", example.chance(holds)
        assert example.checked(query).value == (example.chance(occurs, holds) / whole if whole else None), (
            query
        )


@pytest.mark.parametrize("seed", range(15))
def test_distributions(seed):
    example = Example(seed)
    name, (given, holds) = example.random.choice(example.names), example.event(1)
    table = example.checked(f"distribution({name} | {given})").value or [()]
    parts = [example.chance(holds, lambda case, v=value: case[name] == v) for value in example.values[name]]
    assert [chance for _, chance in table[1:]] == [part / sum(parts) for part in parts if part]


@pytest.mark.parametrize("seed", range(40))
def test_d_separation_is_given_exactly_where_generic_numbers_are_independent(seed):
    example = Example(seed, zeros=False)
    if len(example.names) < 2:
        example = Example(seed + 1000, zeros=False)
    one, other, *known = example.random.sample(
        example.names, min(len(example.names), example.random.randint(2, 4))
    )
    # An event as a condition speaks of its occurring only.
    whole, both = example.margin(known), example.margin([one, other, *known])
    first, second = example.margin([one, *known]), example.margin([other, *known])
    expected = all(
        chance * whole[tuple(rest)] == first[a, *rest] * second[b, *rest]
        for (a, b, *rest), chance in both.items()
        if "f" not in rest
    )
    solution = example.checked(f"independent({one}, {other}{' | ' * bool(known)}{', '.join(known)})")
    assert solution.value is expected
    assert ("d-separation" in str(solution)) is expected
