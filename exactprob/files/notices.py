"""Telling the user how a doubtful file was read, without stopping."""

from __future__ import annotations

import warnings


class InputWarning(UserWarning):
    """The input was read, but perhaps not as its author meant."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)
