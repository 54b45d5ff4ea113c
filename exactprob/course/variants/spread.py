"""How the answers are spread over the variants, and which answers have been given out too often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from exactprob.course.variants.judge import Answers

_WITHIN_REACH = 12  # an answer that fewer than one draw in so many has is not worth waiting for
_SLACK = 25  # one in so many may exceed a share, so that the answers do not simply take turns
_FEWEST_TO_TELL = 5
Numbered = tuple[int, ...]  # answers, each by a number that no other answer to any question has


class Spread:
    """Counts the answers among the fair draws, and among those that were given out."""

    def __init__(self, picks_class: Sequence[bool]) -> None:
        self._picks_class = picks_class
        self._numbers: dict[tuple[int, Hashable], int] = {}
        self._seen: list[Counter[int]] = [Counter() for _ in picks_class]
        self._given: Counter[int] = Counter()
        self._draws = self._count = 0
        self.given_sets: Counter[Numbered] = Counter()

    def seen(self, answers: Answers) -> Numbered:
        numbered = tuple(self._numbers.setdefault(each, len(self._numbers)) for each in enumerate(answers))
        for counts, number in zip(self._seen, numbered, strict=True):
            counts[number] += 1
        self._draws += 1
        return numbered

    def give(self, answers: Numbered) -> None:
        self._given.update(answers)
        self.given_sets[answers] += 1
        self._count += 1

    def crowded(self) -> set[int]:
        """The answers that have had their share: an equal one for each class, and a half for anything else."""
        found: set[int] = set()
        for counts, picks_class in zip(self._seen, self._picks_class, strict=True):
            if picks_class:
                ways = sum(count * _WITHIN_REACH >= self._draws for count in counts.values())
            else:
                ways = 2 if (self._draws - max(counts.values())) * _WITHIN_REACH >= self._draws else 1
            most = self._count // max(ways, 1) + 1 + self._count // _SLACK
            found.update(
                number for number, count in counts.items() if count > most and self._given[number] > most
            )
        return found


def hardly_varied(labels: Sequence[str], answers: Sequence[Answers]) -> Iterator[str]:
    """The questions that have one answer in four variants out of five, or more."""
    if len(answers) < _FEWEST_TO_TELL:
        return
    for label, own in zip(labels, zip(*answers, strict=True), strict=True):
        ((_, count),) = Counter(own).most_common(1)
        if 5 * count >= 4 * len(own):
            yield f"{label} ({'all' if count == len(own) else f'{count} of {len(own)}'})"
