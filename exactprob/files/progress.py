"""Progress on a terminal. It goes to standard error, and a pipe gets none."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.console import Console

Item = TypeVar("Item")
_PATIENCE = 1.0  # seconds


def _is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


@cache
def _console() -> Console:
    """The console that all progress shares, so that a bar can appear under a spinner."""
    from rich.console import Console

    return Console(stderr=True)


def with_progress(items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """The items, under a bar if they take over a second. It vanishes when they are done."""
    rest = iter(items)
    if not _is_terminal():
        yield from rest
        return
    start = time.monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() - start > _PATIENCE and done < total:
            from rich.progress import track

            yield from track(rest, description, total, completed=done, console=_console(), transient=True)


def with_spinner(description: str) -> AbstractContextManager[object]:
    """Show that work goes on which has no steps to count."""
    return _console().status(description) if _is_terminal() else nullcontext()
