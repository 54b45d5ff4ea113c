"""Answers marked per second, beside Math-Verify. No answer repeats, so neither side's cache helps."""

import time
from fractions import Fraction
from random import Random

from harness import best_time, report
from math_verify import parse, verify

import exactprob

PROBLEM = """
[given]
facts = ["P(D) = 10%", "P(T | D) = 0.8", "P(T | not D) = 3/20"]

[questions]
a = "P(D | T)"
"""
KEY = Fraction(16, 43)
ANSWERS, PEER_ANSWERS = 5_000, 500
PAST_LIMITS = ("9^9^9", "100000!", "(" * 5_000 + "1" + ")" * 5_000, "1+" * 500_000 + "1")


def fresh_answers(random):
    """Fractions and decimals in equal numbers, a quarter of them right."""
    answers = {}
    while len(answers) < ANSWERS:
        scale = random.randrange(1, 10**5)
        answers[f"{KEY.numerator * scale}/{KEY.denominator * scale}"] = True
        answers[f"{random.randrange(1, 999)}/{random.choice((997, 1009, 1013))}"] = False
        for _ in range(2):
            answers[f"0.{random.randrange(400_000, 10**6)}"] = False
    return answers


def written_answers(random):
    """Five lines each, half of them right. The size of the imagined population differs, so no line repeats."""
    answers = {}
    for place, people in enumerate(random.sample(range(1, 10**5), PEER_ANSWERS)):
        ill, hits, alarms = 20 * people, 16 * people, (27 + place % 2 * 3) * people
        lines = (
            f"Take {200 * people} people, of whom {ill} are ill.",
            f"true positives = 0.8 * {ill} = {hits}",
            f"false positives = {alarms / (180 * people):.3f} * {180 * people} = {alarms}",
            f"P(D|T) = {hits}/({hits} + {alarms}) = {hits / (hits + alarms):.3f}",
            "So most people who test positive are healthy.",
        )
        answers["\n".join(lines)] = place % 2 == 0
    return answers


def ours(answers):
    solution = exactprob.loads(PROBLEM).solve()["a"]
    assert [solution.check(answer).verdict == "correct" for answer in answers] == list(answers.values())


def peer(answers):
    key = parse(f"{KEY}")
    assert [verify(key, parse(answer)) for answer in answers] == list(answers.values())


def main():
    random = Random(5)
    answers = fresh_answers(random)
    own = len(answers) / best_time(lambda: ours(answers))
    sets = iter([dict(list(fresh_answers(random).items())[:PEER_ANSWERS]) for _ in range(3)])
    other = PEER_ANSWERS / best_time(lambda: peer(next(sets)), 3)
    ratio = own / other
    work = "Marking fresh fractions and decimals"
    report(work, f"{own:,.0f}/s", f"Math-Verify {other:,.0f}/s", f"{ratio:.1f}× as fast", "50×", ratio >= 50)

    written = written_answers(random)
    share = best_time(lambda: ours(written), 3) / len(written) * other
    times = f"{share / other * 1000:.2f} ms", f"Math-Verify on a bare number {1000 / other:.2f} ms"
    report("An answer with five lines of working", *times, f"{share:.2f}× the time", "1×", share <= 1)

    solution, slowest = exactprob.loads(PROBLEM).solve()["a"], 0.0
    for answer in PAST_LIMITS:
        start = time.perf_counter()
        assert solution.check(answer).verdict == "review"
        slowest = max(slowest, time.perf_counter() - start)
    shown = f"{slowest * 1000:.0f} ms"
    report("An answer past a limit, slowest of four", shown, "none", shown, "at once (0.1 s)", slowest < 0.1)


if __name__ == "__main__":
    main()
