"""Work on many variants, shared among processes."""

from __future__ import annotations

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from typing import Any, Generic, TypeVar

State = TypeVar("State")
Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_PROCESSES = 4  # more would mostly wait for the one that makes the draws
_TASKS_PER_BATCH = 8
_BATCHES_AHEAD = 3  # per process, so that none idles while another has slow tasks
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_worker_state: Any = None


def cores() -> int:
    return min(_MOST_PROCESSES, os.cpu_count() or 1)


class Pool(Generic[State]):
    """Runs functions of `state` and a task in `size` processes, or in this one if `size` is below 2."""

    def __init__(self, state: State, size: int) -> None:
        self._state, self._size = state, size
        self._executor = (
            ProcessPoolExecutor(size, initializer=_start, initargs=(state,)) if size > 1 else None
        )

    def __enter__(self) -> Pool[State]:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def map(
        self, work: Callable[[State, Task], Result], tasks: Iterable[Task]
    ) -> Iterator[tuple[Task, Result]]:
        """Each task with its result, in order. Unlike for `Executor.map`, the tasks may be endless."""
        if self._executor is None:
            yield from ((task, work(self._state, task)) for task in tasks)
            return
        rest = iter(tasks)
        due: deque[tuple[list[Task], Future[list[Result]]]] = deque()
        while True:
            while len(due) < _BATCHES_AHEAD * self._size and (batch := list(islice(rest, _TASKS_PER_BATCH))):
                due.append((batch, self._executor.submit(_run, work, batch)))
            if not due:
                return
            batch, results = due.popleft()
            yield from zip(batch, results.result(), strict=True)


def _start(state: object) -> None:
    global _worker_state
    _worker_state = state
    gc.freeze()  # nothing that is loaded by now needs collecting
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process answers Ctrl-C for all


def _run(work: Callable[[Any, Task], Result], batch: list[Task]) -> list[Result]:
    return [work(_worker_state, task) for task in batch]
