"""How a topic's problems may vary: what it is told, and what it gives back."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.nodes import Expr
from exactprob.topics import SECTIONS
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.varying.seeded import SeededRandom

Keys = dict[str, Any]


@dataclass(frozen=True)
class Original:
    """The problem whose data is to be drawn anew."""

    keys: Keys  # of the section that holds the data
    folder: Path
    size: range | None  # the number of rows that the author asks for
    mentioned: set[Fraction]  # the numbers in its prose
    asked: set[tuple[str, str]]  # the columns and values that its questions name
    keeps_order: bool  # another section reads the rows by their position
    picks_class: bool  # a question asks which class wins, and none is about a tie


class Drawn(NamedTuple):
    """A section's new keys. `identity` is the same for the same data in any order of rows.

    Draws with the same `gist` are likely to have the same answers. It only says which draws to try first.
    """

    keys: Keys
    identity: str
    gist: Hashable = None


class Resampler(ABC):
    """Draws new data for one section.

    `moving` holds the counts that differ between variants, and `steady` those that describe the layout.
    """

    sources: tuple[str, ...]  # the keys that it replaces
    moving: set[Fraction]
    steady: set[Fraction]
    keeps_size: bool  # because the prose states it
    is_sample = False
    keeps_labels = False  # every draw has the labels of the original, unless one is misread as a total

    @abstractmethod
    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        """Where the size is free, the data may grow by up to `spare` rows."""

    def _growth(self, spare: int, random: SeededRandom) -> int:
        return 0 if self.keeps_size else random.between(0, spare)


def _no_short_cut(topic: Topic, query: Expr) -> None:
    return None


@dataclass(frozen=True)
class Varying:
    """What a topic's `varying.py` declares as VARYING. On its own it varies by parameters alone."""

    resampler: Callable[[Original], Resampler | None] = lambda _: None
    # With one of these keys, this section reads another's rows by their position.
    positional_keys: tuple[str, ...] = ()
    # Queries that must keep their answer while the rows are the same ones, and that requirement in words.
    steady_queries: Mapping[str, str] = field(default_factory=dict)
    # A query's answer and mistakes without its working, where that is quicker. Only fairness is judged on it.
    by_value: Callable[[Topic, Expr], Derivation | None] = field(default=_no_short_cut)


@cache
def varying_of(section: str) -> Varying:
    module = f"exactprob.topics.{SECTIONS[section].partition('.')[0]}.varying"
    found: Varying = import_module(module).VARYING if find_spec(module) else Varying()
    return found


def pasted_text(lines: Iterable[Sequence[str]]) -> str:
    """Cells as a table to paste: aligned where spaces can part them, else as CSV."""
    table = [list(line) for line in lines]
    if len(table[0]) > 1 and not re.search(r'[\s|;,"&#\\]', "".join(map("".join, table))):
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in table)

    def quoted(cell: str) -> str:
        return (
            '"' + cell.replace('"', '""') + '"'
            if re.search(r"[^\w .+/%?-]", cell) or len(table[0]) == 1
            else cell
        )

    return "".join(",".join(map(quoted, line)) + "\n" for line in table)
