"""Random urns and queries: the answer is that of going through every outcome, and every step verifies."""

from fractions import Fraction
from itertools import permutations, product
from math import prod
from random import Random

import pytest

import exactprob as ep
from exactprob.core.verification.verify import verify
from exactprob.topics.draws import checker


@pytest.fixture(autouse=True, params=["enumerating", "counting"])
def route_of_the_checker(request, monkeypatch):
    if request.param == "counting":
        monkeypatch.setattr(checker, "_OUTCOMES_ENUMERATED", 0)


SIGNS = {"=": "==", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}


class Experiment:
    """Writes each query twice: for exactprob, and as Python over the lists x and c of what was drawn."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.replace = random.random() < 0.5
        self.values = random.choice([[1, 2], [1, 2, 3], [0, 1, 2, 3], [1, 2, 5], [-1, 0, 1], [1, 2, 3, 4, 5]])
        self.colours = random.choice([["r"], ["r", "g"], ["r", "g"], ["r", "g", "b"]])
        weights = random.choice([[1], [1], [2], [1, 2, 3]])
        self.weights = {item: random.choice(weights) for item in product(self.values, self.colours)}
        total = sum(self.weights.values())
        most = max(n for n in range(1, 8) if len(self.weights) ** n <= 4200 and (self.replace or n <= total))
        self.times = random.choice([random.randint(1, most), most])
        scale = total if self.replace and random.random() < 0.2 else 1
        rows = [{"x": x, "c": c, "w": Fraction(w, scale)} for (x, c), w in self.weights.items()]
        self.model = ep.Draw(data=rows, weight="w", times=self.times, replace=self.replace)
        self.outcomes = []
        for items in product(self.weights, repeat=self.times):
            left = (
                self.weights[i] - (0 if self.replace else items[:n].count(i)) for n, i in enumerate(items)
            )
            if ways := prod(left):
                self.outcomes.append(({"x": [x for x, _ in items], "c": [c for _, c in items]}, ways))

    def draw(self):
        return self.random.randint(1, self.times)

    def test(self, ours, python):
        value, colour, sign = (self.random.choice(each) for each in (self.values, self.colours, list(SIGNS)))
        return self.random.choice(
            [
                (f"x{ours} {sign} {value}", f"x[{python}] {SIGNS[sign]} {value}"),
                (f"x{ours} = {value}", f"x[{python}] == {value}"),
                (f"c{ours} = {colour}", f"c[{python}] == '{colour}'"),
            ]
        )

    def aggregate(self):
        ours, python = self.test("", "i")
        counted = (f"count({ours})", f"sum({python} for i in range(len(x)))")
        others = [(f"{name}(x)", f"{name}(x)") for name in ("sum", "min", "max")]
        others += [(f"distinct({name})", f"len(set({name}))") for name in "xc"]
        return counted if self.random.random() < 0.4 else self.random.choice(others)

    def term(self, by_position):
        i, j, (ours, python) = self.draw(), self.draw(), self.aggregate()
        other = self.aggregate()
        choices = [(ours, python)] * 8 + [(f"{ours} - {other[0]}", f"{python} - {other[1]}")]
        choices += [(f"(3 * {ours} + 1) / 2", f"Fraction(3 * {python} + 1, 2)")]
        positional = [(f"x[{i}] {sign} x[{j}]", f"x[{i - 1}] {sign} x[{j - 1}]") for sign in "+-*"] + [
            (f"max(x[{i}], x[{j}], 1)", f"max(x[{i - 1}], x[{j - 1}], 1)")
        ]
        mixed = [
            (f"count(x = x[{i}])", f"x.count(x[{i - 1}])"),
            (f"{ours} - x[{i}]", f"{python} - x[{i - 1}]"),
        ]
        mixed += [(f"count(x > x[{i}])", f"sum(v > x[{i - 1}] for v in x)")]
        return self.random.choice(
            {"never": choices, "only": positional, "too": choices + positional + mixed}[by_position]
        )

    def atom(self, by_position):
        random, i, j = self.random, self.draw(), self.draw()
        sign, roll, name = random.choice([*SIGNS, "=", "="]), random.random(), random.choice("xc")
        if by_position != "never" and roll < (0.6 if by_position == "only" else 0.25):
            return self.test(f"[{i}]", i - 1)
        if by_position != "never" and roll < (0.8 if by_position == "only" else 0.4):
            name = name if sign in ("=", "!=") else "x"
            return f"{name}[{i}] {sign} {name}[{j}]", f"{name}[{i - 1}] {SIGNS[sign]} {name}[{j - 1}]"
        example = random.choice(self.outcomes)[0]
        if by_position != "only" and roll > 0.85:
            python = f"sorted(map({name}.count, set({name})), reverse=True)"
            sizes = value(python, example)
            return f"pattern({name}) = ({', '.join(map(str, sizes))})", f"{python} == {sizes}"
        ours, python = self.term(by_position)
        bound = int(value(python, example))
        return f"{ours} {sign} {bound}", f"{python} {SIGNS[sign]} {bound}"

    def event(self, by_position, depth=2):
        roll = self.random.random()
        if not depth or roll < 0.5:
            return self.atom(by_position)
        if roll < 0.57:
            return tuple(f"not ({text})" for text in self.event(by_position, depth - 1))
        word = " and " if roll < 0.83 else " or "
        parts = [
            self.event(by_position, self.random.randrange(depth))
            for _ in range(self.random.choice([2, 2, 3, 5]))
        ]
        return tuple(word.join(f"({text})" for text in texts) for texts in zip(*parts, strict=True))

    def distribution(self, term, condition):
        read, found = eval(f"lambda x, c: ({term}, {condition})", {"Fraction": Fraction}), {}
        for outcome, ways in self.outcomes:
            result, holds = read(**outcome)
            if holds:
                found[result] = found.get(result, 0) + ways
        return {result: Fraction(ways, sum(found.values())) for result, ways in found.items()}


def value(python, outcome):
    return eval(python, {"Fraction": Fraction, **outcome})


def checked(model, query):
    """The value, once all of the solution has been verified and printed."""
    solution = model.solve(query)
    assert verify(solution._worked.query, solution._worked.derivation) == (), query
    assert str(solution) and solution.latex(), query
    return solution.value


@pytest.mark.parametrize("by_position", ["never", "only", "too"])
@pytest.mark.parametrize("seed", range(16))
def test_probabilities(seed, by_position):
    experiment = Experiment(seed)
    for _ in range(4):
        ours, python = experiment.event(by_position)
        condition = experiment.event(by_position, 1) if experiment.random.random() < 0.3 else None
        query = f"P({ours} | {condition[0]})" if condition else f"P({ours})"
        found = experiment.distribution(python, condition[1] if condition else "True")
        assert checked(experiment.model, query) == (found.get(True, 0) if found else None), query


@pytest.mark.parametrize("seed", range(100, 130))
def test_distributions_and_moments(seed):
    experiment = Experiment(seed)
    ours, python = experiment.term(experiment.random.choice(["never", "too"]))
    condition = experiment.atom("too") if seed % 3 == 0 else None
    inside = f"{ours} | {condition[0]}" if condition else ours
    found = experiment.distribution(python, condition[1] if condition else "True")
    mean = sum(result * chance for result, chance in found.items())
    spread = sum((result - mean) ** 2 * chance for result, chance in found.items())
    assert checked(experiment.model, f"expectation({inside})") == (mean if found else None)
    assert checked(experiment.model, f"variance({inside})") == (spread if found else None)
    table = checked(experiment.model, f"distribution({inside})") or [()]
    assert {Fraction(result): chance for result, chance in table[1:]} == found


@pytest.mark.parametrize("letters", [3, 5, 6])
def test_matches_agree_with_all_permutations(letters):
    model = ep.Draw(items={"x": f"1..{letters}"}, times=letters, replace=False)
    orders = list(permutations(range(letters)))
    for named in (letters, letters - 1):
        expected = Fraction(sum(any(order[i] == i for i in range(named)) for order in orders), len(orders))
        draws = range(1, named + 1)
        assert checked(model, f"P({' or '.join(f'x[{i}] = {i}' for i in draws)})") == expected
        assert checked(model, f"P({', '.join(f'x[{i}] != {i}' for i in draws)})") == 1 - expected


@pytest.mark.parametrize("replace", [True, False])
@pytest.mark.parametrize("copies", [1, 2])
def test_rising_draws_agree_with_all_sequences(replace, copies):
    model = ep.Draw(items={"x": dict.fromkeys("123456", copies)}, times=4, replace=replace)
    pool = [*range(6)] * copies
    rows = list(product(pool, repeat=4) if replace else permutations(pool, 4))
    rising = Fraction(sum(a < b < d for a, b, _, d in rows), len(rows))
    peaked = Fraction(sum(a < b >= c or c == d for a, b, c, d in rows), len(rows))
    assert checked(model, "P(x[1] < x[2] < x[4])") == rising
    assert checked(model, "P(x[1] < x[2] >= x[3] or x[3] = x[4])") == peaked
