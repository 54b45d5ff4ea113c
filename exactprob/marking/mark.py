"""The judgement of one answer."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True, kw_only=True)
class Mark:
    """The verdict on one answer, with its points and feedback.

    `mistakes` holds the id of each known mistake that fits. Steps count relation signs from 1.
    """

    verdict: str
    points: Fraction
    mistakes: tuple[str, ...] = ()
    first_false_step: int | None = None
    feedback: str = ""
    # Not public: what was taken as the answer, and under review the verdict of the likeliest reading.
    _reading: str = field(default="", compare=False, repr=False)
    _suggested: str = field(default="", compare=False, repr=False)
