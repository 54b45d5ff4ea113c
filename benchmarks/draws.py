"""Counting beside icepool.

Ours builds the model and gives the value and the derivation; printing and verifying are timed apart.
"""

from __future__ import annotations

import multiprocessing
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import icepool
from harness import best_time, process_cost, report

import exactprob

MOST_MEGABYTES = 200
LEAST_PATIENCE = 5  # seconds


def dice(count: int) -> Fraction:
    sys.setrecursionlimit(10 * count + 1000)  # icepool recurses once per die
    return (count @ icepool.Die(range(1, 7))).probability(">=", count * 7 // 2)


def birthdays() -> Fraction:
    return icepool.Die(range(1, 366)).pool(23).largest_count().probability(">", 1)


def full_house() -> Fraction:
    return icepool.Deck(range(13), times=4).deal(5).all_counts().probability((3, 2))


Case = tuple[str, dict[str, object], str, Callable[[], Fraction], int]
CASES: list[Case] = [
    ("Sum of 100 dice", {"items": "d6", "times": 100}, "P(sum(pips) >= 350)", partial(dice, 100), 20),
    ("Sum of 1,000 dice", {"items": "d6", "times": 1000}, "P(sum(pips) >= 3500)", partial(dice, 1000), 100),
    (
        "23 birthdays",
        {"items": {"day": "1..365"}, "times": 23, "replace": True},
        "P(distinct(day) < 23)",
        birthdays,
        30,
    ),
    (
        "Full house",
        {"items": "deck52", "times": 5, "replace": False},
        "P(pattern(value) = (3, 2))",
        full_house,
        3,
    ),
]


def uncached(work: Callable[[], Fraction], patience: float) -> tuple[float, Fraction | None]:
    """icepool keeps results in its evaluators, so each run gets a process of its own, forked after import.
    A run that outlasts `patience` is stopped, and has no value."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(timed, (work,)).get(patience)
        except multiprocessing.TimeoutError:
            return patience, None


def timed(work: Callable[[], Fraction]) -> tuple[float, Fraction]:
    start = time.perf_counter()
    value = work()
    return time.perf_counter() - start, value


def compare(
    name: str, keys: dict[str, object], query: str, peer: Callable[[], Fraction], target: int
) -> None:
    ours = best_time(lambda: exactprob.Draw(**keys).solve(query).value, 20)
    printed = best_time(lambda: str(exactprob.Draw(**keys).solve(query)), 10)
    verified = best_time(lambda: exactprob.Draw(**keys).solve(query).verify(), 5)
    theirs, value = uncached(peer, max(LEAST_PATIENCE, 2 * target * ours))
    for _ in range(4 if theirs < 2 else 0):
        theirs = min(theirs, uncached(peer, LEAST_PATIENCE)[0])
    assert value in (None, exactprob.Draw(**keys).solve(query).value)
    over = "over " * (value is None)
    script = f"import exactprob; s = exactprob.Draw(**{keys!r}).solve({query!r}); s.verify(); print(s)"
    megabytes = process_cost("-c", script, repeats=1).megabytes
    report(
        name,
        f"{ours * 1000:.2f} ms without printing "
        f"(printed {printed * 1000:.1f}, verified {verified * 1000:.1f}), {megabytes:.0f} MB",
        f"icepool {over}{theirs * 1000:,.1f} ms",
        f"{over}{theirs / ours:,.1f}× faster ({over}{theirs / printed:,.1f}× with printing)",
        f"{target}×, under {MOST_MEGABYTES} MB",
        theirs / ours >= target and megabytes < MOST_MEGABYTES,
    )


if __name__ == "__main__":
    for case in CASES:
        compare(*case)
