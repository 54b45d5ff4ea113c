"""Facts are read off a random joint table, which the model never sees."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from exactprob import Given, InputError
from exactprob.core.verification.verify import verify

NAMES = ("A", "B", "C")
VALUES = (1, 2, 3)


class Hidden:
    """Events are pairs of their text and their set of outcomes."""

    def __init__(self, seed, names=None):
        self.random = random = Random(seed)
        self.names = names or random.choice(
            [("A", "B"), ("A", "B"), NAMES, NAMES, ("X", "A"), ("X", "A", "B")]
        )
        domains = [VALUES if name == "X" else (True, False) for name in self.names]
        self.outcomes = list(product(*domains))
        self.values = {"X": VALUES} if "X" in self.names else {}
        shape = random.choice(["free", "free", "independent", "naive"])
        weights = {}

        def weight(*key):
            return weights.setdefault(
                key, random.choice([0, 1, 2, 3, 5, 7] if shape == "free" else [1, 2, 3, 5])
            )

        def factors(outcome):
            if shape == "free":
                return [weight(outcome)]
            return [weight(i, value, shape == "naive" and outcome[0]) for i, value in enumerate(outcome)]

        self.mass = {outcome: math.prod(factors(outcome)) for outcome in self.outcomes}
        self.mass[self.outcomes[0]] += shape == "free"
        first, *rest = self.names
        self.independences = [f"independent({', '.join(self.names)})"] if shape == "independent" else []
        if shape == "naive" and len(rest) > 1:
            conditions = ["X"] if first == "X" else [first, f"not {first}"]
            self.independences = [f"independent({', '.join(rest)} | {given})" for given in conditions]

    def literal(self, name):
        index = self.names.index(name)
        if name != "X":
            truth = self.random.random() < 0.7
            return f"{'' if truth else 'not '}{name}", {o for o in self.outcomes if o[index] == truth}
        value, sign = self.random.choice(VALUES), self.random.choice(["=", "=", "=", "<=", "!="])
        chosen = {"=": [value], "<=": VALUES[:value], "!=": set(VALUES) - {value}}[sign]
        return f"X {sign} {value}", {o for o in self.outcomes if o[index] in chosen}

    def event(self, names):
        text, outcomes = self.literal(names[0])
        for name in names[1:]:
            other, more = self.literal(name)
            joins = self.random.random() < 0.6
            text, outcomes = (
                f"({text} {'and' if joins else 'or'} {other})",
                outcomes & more if joins else outcomes | more,
            )
        return text, outcomes

    def probability(self):
        """A query, its value, and the outcomes of its event and its condition."""
        while True:
            names = self.random.sample(self.names, self.random.randint(1, len(self.names)))
            cut = self.random.randint(1, len(names))
            text, event = self.event(names[:cut])
            condition, given = self.event(names[cut:]) if names[cut:] else ("", set(self.outcomes))
            if whole := sum(map(self.mass.get, given)):
                value = Fraction(sum(map(self.mass.get, event & given)), whole)
                return f"P({text}{' | ' * bool(condition)}{condition})", value, event & given, given

    def facts(self, count):
        """Facts, one of which names every event."""
        chosen = [self.probability() for _ in range(count)]
        anything = " or ".join(f"{name} or not {name}" for name in self.names if name != "X")
        return chosen, [f"P({anything}) = 1", *(f"{text} = {value}" for text, value, _, _ in chosen)]


def bounds_of(solution):
    return solution._worked.derivation.answer.bounds


@pytest.mark.parametrize("seed", range(36))
def test_an_answer_is_the_tables_and_bounds_contain_it(seed):
    hidden = Hidden(seed)
    _, facts = hidden.facts(hidden.random.randint(2, len(hidden.outcomes) + 1))
    model = Given(facts=facts + hidden.independences, values=hidden.values)
    for _ in range(3):
        query, value, _, _ = hidden.probability()
        try:
            solution = model.solve(query)
        except InputError as error:
            assert hidden.independences
            assert "beyond the method" in str(error)
            continue
        assert verify(solution._worked.query, solution._worked.derivation) == ()
        assert str(solution)
        if solution.value is None:
            low, high = bounds_of(solution)
            assert low <= value <= high
            assert low < high
        else:
            assert solution.value == value


def solve_exactly(rows):
    """Gauss–Jordan on augmented rows; None unless there is exactly one solution."""
    rows, unknowns = [list(map(Fraction, row)) for row in rows], len(rows[0]) - 1
    for column in range(unknowns):
        pivot = next((i for i in range(column, len(rows)) if rows[i][column]), None)
        if pivot is None:
            return None
        rows[column], rows[pivot] = rows[pivot], rows[column]
        top = rows[column] = [entry / rows[column][column] for entry in rows[column]]
        rows = [
            row if row is top else [a - row[column] * b for a, b in zip(row, top, strict=True)]
            for row in rows
        ]
    return None if any(row[-1] for row in rows[unknowns:]) else [row[-1] for row in rows[:unknowns]]


@pytest.mark.parametrize("seed", range(20))
def test_bounds_are_the_extremes_over_all_corners(seed):
    hidden = Hidden(seed, names=("A", "B") if seed % 2 else NAMES)
    chosen, facts = hidden.facts(hidden.random.randint(1, len(hidden.outcomes) // 2))
    query, _, event, given = hidden.probability()
    values = []
    for size in range(1, len(chosen) + 2):
        for support in combinations(hidden.outcomes, size):
            rows = [[*((o in e) - value * (o in g) for o in support), 0] for _, value, e, g in chosen]
            corner = solve_exactly([[1] * (size + 1), *rows])
            if corner and min(corner) >= 0:
                top, bottom = (
                    sum(p for o, p in zip(support, corner, strict=True) if o in s) for s in (event, given)
                )
                values += [top / bottom] if bottom else []
    solution = Given(facts=facts).solve(query)
    found = bounds_of(solution) if solution.value is None else (solution.value, solution.value)
    assert found == (min(values), max(values))


def is_independent(hidden):
    whole = sum(hidden.mass.values())
    a, b, both = (
        Fraction(sum(mass for o, mass in hidden.mass.items() if all(o[i] for i in indices)), whole)
        for indices in ([0], [1], [0, 1])
    )
    return both == a * b


def verdict(facts):
    solution = Given(facts=facts).solve("independent(A, B)")
    assert solution.verify()
    return solution.value


def test_a_verdict_on_independence_is_the_tables():
    verdicts = Counter()
    for seed in range(40):
        hidden = Hidden(seed, names=("A", "B") if seed % 2 else NAMES)
        _, facts = hidden.facts(hidden.random.randint(2, len(hidden.outcomes)))
        try:
            found = verdict(facts + hidden.independences[: seed % 3])
        except InputError as error:
            assert "beyond the method" in str(error)
            continue
        assert found in (None, is_independent(hidden)), seed
        verdicts[found] += 1
    assert min(verdicts[True], verdicts[False], verdicts[None]) >= 4


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_table_settles_independence(seed):
    hidden = Hidden(seed, names=NAMES)
    whole = sum(hidden.mass.values())
    facts = []
    for outcome, mass in hidden.mass.items():
        events = (name if occurs else f"not {name}" for name, occurs in zip(NAMES, outcome, strict=True))
        facts.append(f"P({', '.join(events)}) = {mass}/{whole}")
    assert verdict(facts) is is_independent(hidden)
