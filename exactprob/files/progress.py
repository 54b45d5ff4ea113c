"""Progress on a terminal, for work that turns out to take over a second. It goes to standard error."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
_PATIENCE = 1.0  # seconds
_CLEAR_LINE = "\r" + " " * 40 + "\r"
_line = threading.RLock()  # held by whatever is drawing, so that a clock never writes into a bar


def _is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def with_progress(items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """The items, under a bar that vanishes when they are done."""
    rest = iter(items)
    if not _is_terminal():
        yield from rest
        return
    start = time.monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() - start > _PATIENCE and done < total:
            from rich.console import Console
            from rich.progress import Progress

            with _line, Progress(console=Console(stderr=True), transient=True) as bar:
                task = bar.add_task(description, total=total, completed=done)
                for later in rest:
                    yield later
                    bar.advance(task)


@contextmanager
def with_clock(description: str) -> Iterator[None]:
    """Count the seconds of work that has no steps to count."""
    if not _is_terminal():
        yield
        return
    done, start = threading.Event(), time.monotonic()

    def tick() -> None:
        while not done.wait(_PATIENCE):
            if _line.acquire(blocking=False):
                print(
                    f"\r{description}: {time.monotonic() - start:.0f} s\r",
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
                _line.release()

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        yield
    finally:
        done.set()
        clock.join()
        if time.monotonic() - start >= _PATIENCE:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
