"""Copies of one object in several processes. Derivations cannot be pickled, so each stays where it was made."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

State = TypeVar("State")
Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_PROCESSES = 4  # more would mostly wait for the one that makes the draws
_TASKS_AHEAD = 24  # per process, so that none idles while another has slow tasks


def cores() -> int:
    """Only Linux forks safely."""
    return min(_MOST_PROCESSES, len(os.sched_getaffinity(0))) if sys.platform == "linux" else 1


class Crew(Generic[State]):
    """A crew of one works in this process."""

    def __init__(self, state: State, size: int) -> None:
        self._state, self._size = state, size
        self._pipes: list[Connection] = []
        self._processes: list[BaseProcess] = []
        self._due: deque[tuple[int, Any]] = deque()

    def __enter__(self) -> Crew[State]:
        if self._size > 1:
            import multiprocessing

            context = multiprocessing.get_context("fork")
            for _ in range(self._size):
                ours, theirs = context.Pipe()
                self._pipes.append(ours)
                process = context.Process(target=self._serve, args=(theirs,), daemon=True)
                process.start()
                self._processes.append(process)
                theirs.close()
        return self

    def __exit__(self, *_error: object) -> None:
        for process, pipe in zip(self._processes, self._pipes, strict=False):
            process.kill()
            process.join()
            pipe.close()

    def map(
        self, work: Callable[[State, Task], Result], tasks: Iterable[tuple[int, Task]]
    ) -> Iterator[tuple[Task, Result]]:
        """Results in the order of the tasks. Tasks with the same number meet the same copy.

        Either the tasks or the results must be small, or both ends would wait for a full pipe.
        """
        if not self._pipes:
            yield from ((task, work(self._state, task)) for _, task in tasks)
            return
        while self._due:  # from a map that was left early
            self._pipes[self._due.popleft()[0]].recv()
        for number, task in tasks:
            self._pipes[number % self._size].send((work, task))
            self._due.append((number % self._size, task))
            if len(self._due) > _TASKS_AHEAD * self._size:
                yield self._next()
        while self._due:
            yield self._next()

    def _next(self) -> tuple[Any, Any]:
        member, task = self._due.popleft()
        result = self._pipes[member].recv()
        if isinstance(result, Exception):
            raise result
        return task, result

    def _serve(self, pipe: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        for inherited in self._pipes:
            inherited.close()  # so that the end of the first process is noticed
        with suppress(EOFError, OSError):
            while True:
                work, task = pipe.recv()
                try:
                    result = work(self._state, task)
                except Exception as error:
                    result = error
                pipe.send(result)
