"""exactprob solve --watch"""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from os import fsdecode
from pathlib import Path
from threading import Event

import click
from watchdog import events
from watchdog.observers import Observer

from exactprob.core.errors import InputError, VerificationError
from exactprob.files.tables.cells import without_sheet
from exactprob.files.text import read_text
from exactprob.files.toml import parse_toml
from exactprob.problem import PATH_KEYS

_QUIET = 0.01  # seconds without a change, after which a save counts as finished
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileModifiedEvent, events.FileCreatedEvent, events.FileMovedEvent, events.FileDeletedEvent,
]  # fmt: skip


class _Saves(events.FileSystemEventHandler):
    """Waits for files to change. It watches their folders, since editors save by replacing a file."""

    def __init__(self) -> None:
        self.observer = Observer()
        self._files: set[Path] = set()
        self._folders: set[Path] = set()
        self._changed = Event()

    def follow(self, files: set[Path]) -> None:
        self._files = files
        for folder in {file.parent for file in files} - self._folders:
            if folder.is_dir():
                self.observer.schedule(self, str(folder), event_filter=_CHANGES)
                self._folders.add(folder)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if any(Path(fsdecode(path)) in self._files for path in (event.src_path, event.dest_path)):
            self._changed.set()

    def wait(self) -> None:
        while not self._changed.wait(0.5):  # on Windows, Ctrl-C ends only a wait with a limit
            pass
        while self._changed.is_set():
            self._changed.clear()
            time.sleep(_QUIET)


def keep_current(problems: Sequence[Path], output: Path, write: Callable[[], None]) -> None:
    """Write now, and again after each save of a problem or its data, until Ctrl-C."""
    for problem in problems:
        read_text(problem)  # a mistyped name would be waited for in vain
    saves = _Saves()
    saves.observer.start()
    try:
        with suppress(KeyboardInterrupt):
            click.echo("Watching for saves. Ctrl-C stops.", err=True)
            while True:
                saves.follow({file.resolve() for problem in problems for file in _inputs(problem)})
                click.echo(_attempt(write, output), err=True)
                saves.wait()
    finally:
        saves.observer.stop()


def _attempt(write: Callable[[], None], output: Path) -> str:
    try:
        with warnings.catch_warnings():  # so that a warning is repeated for as long as it holds
            write()
    except (InputError, VerificationError) as fault:
        return f"{fault}\n{time.strftime('%X')} {output} is unchanged."
    return f"{time.strftime('%X')} wrote {output}"


def _inputs(problem: Path) -> list[Path]:
    """The problem file and the files that it names, even if these are faulty or not there yet."""
    try:
        names = list(_file_names(parse_toml(read_text(problem))))
    except InputError:
        names = []
    return [problem, *(without_sheet(problem.parent / name)[0] for name in names)]


def _file_names(keys: object) -> Iterator[str]:
    for key, value in keys.items() if isinstance(keys, dict) else ():
        yield from [value] if key in PATH_KEYS and isinstance(value, str) else _file_names(value)
