"""Work that takes a while is a coroutine, which the main loop advances a little at a time.

    await until(control.is_resting)
    await pause()

Nothing waits at the bottom of a call, so the link is served, and the pose corrected, from the
top of the stack. The tick needs the rest of it.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Coroutine, Generator
    from typing import Any, TypeVar

    Result = TypeVar("Result")
    Work = Coroutine[Any, Any, Result]


class _Request:
    """What a coroutine asks of its Task: to wait for something, or to run other work first."""

    def __init__(self, is_over: "Callable[[], object] | None", work: "Work[Any] | None") -> None:
        self.is_over = is_over
        self.work = work

    def __await__(self) -> "Generator[_Request, Any, Any]":
        return (yield self)

    __iter__ = __await__  # MicroPython's name for it


_PAUSE = _Request(None, None)


def until(is_over: "Callable[[], object]") -> "Awaitable[None]":
    """`is_over` is called every few milliseconds, so it should be quick and allocate nothing."""
    return _Request(is_over, None)


def pause() -> "Awaitable[None]":
    """Let the main loop go round once. Long work must do so about every 30 ms."""
    return _PAUSE


def from_the_top(work: "Work[Result]") -> "Awaitable[Result]":
    """The same as awaiting `work`, but its callers take no room on the stack meanwhile."""
    return _Request(None, work)


class Task:
    def __init__(self, work: "Work[Any]") -> None:
        self.is_done = False
        self.result: "Any" = None
        self._unfinished = [work]
        self._is_over: "Callable[[], object] | None" = None

    def is_due(self) -> bool:
        """Whether what it waits for has happened."""
        return not self._is_over or bool(self._is_over())

    def advance(self, error: "BaseException | None" = None) -> None:
        """Run on to the next wait, or raise `error` in this one."""
        result = None
        while self._unfinished:
            work = self._unfinished.pop()
            try:
                request = work.send(result) if error is None else work.throw(error)
            except StopIteration as end:
                result, error = end.value, None
            except BaseException as failure:
                result, error = None, failure
            else:
                self._unfinished.append(work)
                if request.work is None:
                    self._is_over = request.is_over
                    return
                self._unfinished.append(request.work)
                result = error = None
        self.is_done, self.result = True, result
        if error is not None:
            raise error
