"""Random choices that are the same on every Python version, which the `random` module does not promise."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    """Draws from a stream of bits that depends on the seed alone."""

    def __init__(self, seed: str) -> None:
        self._seed = seed.encode("utf-8", "replace")
        self._blocks = self._bits = self._held = 0

    def below(self, count: int) -> int:
        # 32 spare bits make the bias of the remainder negligible.
        needed = count.bit_length() + 32
        while self._held < needed:
            block = hashlib.sha256(b"%d:%s" % (self._blocks, self._seed)).digest()
            self._bits = self._bits << 256 | int.from_bytes(block, "big")
            self._blocks, self._held = self._blocks + 1, self._held + 256
        self._held -= needed
        drawn, self._bits = divmod(self._bits, 1 << self._held)
        return drawn % count

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def order(self, count: int) -> Iterator[int]:
        """0 to count − 1 in random order: a Fisher-Yates shuffle that holds only what it has moved."""
        moved: dict[int, int] = {}
        for position in range(count):
            other = self.between(position, count - 1)
            yield moved.get(other, other)
            moved[other] = moved.get(position, position)

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return [items[index] for index in self.order(len(items))]
