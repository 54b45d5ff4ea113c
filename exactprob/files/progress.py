"""A progress bar for work that turns out to take over a second."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """The items. The bar goes to standard error, only on a terminal, and vanishes when done."""
    rest = iter(items)
    if sys.stderr is None or not sys.stderr.isatty():
        yield from rest
        return
    start = time.monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() - start > 1 and done < total:
            from rich.console import Console
            from rich.progress import Progress

            with Progress(console=Console(stderr=True), transient=True) as bar:
                task = bar.add_task(description, total=total, completed=done)
                for later in rest:
                    yield later
                    bar.advance(task)
