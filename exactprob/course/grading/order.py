"""A check on answers that were taken by their position: do they fit the questions in another order?"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from exactprob.core.errors import InputError
from exactprob.files.notices import warn

DOUBT = "The answers fit the questions better in another order. The platform may have shuffled them."
_REMEDY = "Download the responses with the question text, or name each column, as in --column {}=HEADER."
_PLAIN_SHARE = 4  # where one row in so many fits another order, no student's slip explains it


def right_counts(answers: Mapping[str, str], is_right: Callable[[str, str], bool]) -> tuple[int, int]:
    """How many of a row's answers are right where they stand, and how many in their best order."""
    texts = list(answers.values())
    fits = {label: [place for place, text in enumerate(texts) if is_right(label, text)] for label in answers}
    owners: dict[int, str] = {}

    def seated(label: str, tried: set[int]) -> bool:
        """Find an answer for this question, moving earlier questions to other answers if that helps."""
        for place in (place for place in fits[label] if place not in tried):
            tried.add(place)
            if place not in owners or seated(owners[place], tried):
                owners[place] = label
                return True
        return False

    return sum(place in fits[label] for place, label in enumerate(answers)), sum(
        seated(label, set()) for label in answers
    )


def check_class(counts: Sequence[tuple[int, int]], first_label: str, source: str) -> None:
    """Stop if the class plainly answered in another order, and else warn that the order is assumed."""
    gains = [best - as_placed for as_placed, best in counts if best]
    misplaced = sum(map(bool, gains))
    if sum(gains) > 1 and misplaced * _PLAIN_SHARE >= len(gains):
        raise InputError(
            f"in {misplaced} of {len(counts)} rows the answers fit the questions in another order, so nothing was "
            f"marked. A platform may sort or shuffle the questions. {_REMEDY.format(first_label)}",
            source,
        )
    warn(
        f"{source} does not say which question each column answers, so their order is assumed. "
        f"{_REMEDY.format(first_label)}"
    )
