"""Work spread over the cores, in processes that never outlive the bench."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import TypeVar

from ..run.worker import Worker

Task = TypeVar("Task")
Done = TypeVar("Done")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(
    work: Callable[[Task], Done],
    tasks: Sequence[Task],
    jobs: int | None,
    cancel: Callable[[], None],
) -> Generator[Done, None, None]:
    """For work that waits on another process, and returns soon after `cancel` is called.

    Results come in the order of `tasks`. Ctrl-C is raised once all that are finished have come.
    """
    pool = ThreadPoolExecutor(jobs or core_count())
    waiting = []
    try:
        waiting = [pool.submit(work, task) for task in tasks][::-1]
        while waiting:
            done = waiting[-1].result()
            waiting.pop()
            yield done
    except KeyboardInterrupt:
        yield from [f.result() for f in reversed(waiting) if f.done() and not f.exception()]
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        cancel()
        pool.shutdown()


class Crew:
    """Lends workers to threads, and can end them all at once."""

    def __init__(self, watched: bool, quiet: bool = False) -> None:
        self._hire = partial(Worker, watched, quiet)
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._is_dismissed = False
        self._lock = Lock()

    @contextmanager
    def lend(self, keep: bool = True) -> Iterator[Worker]:
        """Unless it is kept for the next task, the worker is ended afterwards."""
        with self._lock:
            if self._is_dismissed:
                raise CancelledError
            worker = self._idle.pop() if self._idle else self._hire()
            self._busy.add(worker)
        try:
            yield worker
        finally:
            with self._lock:
                self._busy.remove(worker)
                if keep and worker.is_alive:
                    self._idle.append(worker)
                else:
                    worker.close()

    def dismiss(self) -> None:
        with self._lock:
            self._is_dismissed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()
