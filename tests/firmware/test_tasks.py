"""Coroutines wait without holding the stack, and errors reach them where they wait."""

import inspect

import pytest

from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.tasks import Task, from_the_top, pause, until


def test_a_task_is_due_only_once_its_wait_is_over():
    flags, steps = [], []

    async def work():
        steps.append("before")
        await until(lambda: flags)
        steps.append("after")
        return 7

    task = Task(work())
    assert task.is_due()
    task.advance()
    assert (steps, task.is_due()) == (["before"], False)
    flags.append(True)
    assert task.is_due()
    task.advance()
    assert (steps, task.is_done, task.result) == (["before", "after"], True, 7)


def test_work_from_the_top_is_no_deeper_for_its_callers():
    async def depth_under(callers):
        await pause()
        return await from_the_top(depth_under(callers - 1)) if callers else len(inspect.stack(0))

    assert run_to_end(depth_under(30)) == run_to_end(depth_under(0))


def test_an_error_unwinds_through_every_caller():
    unwound = []

    async def wait(name, work):
        try:
            await work
        finally:
            unwound.append(name)

    task = Task(wait("outer", from_the_top(wait("inner", until(lambda: False)))))
    task.advance()
    with pytest.raises(KeyError):
        task.advance(KeyError())
    assert (unwound, task.is_done) == (["inner", "outer"], True)


def test_a_caller_may_catch_an_error_and_go_on():
    async def fail():
        await pause()
        raise KeyError

    async def work():
        try:
            await from_the_top(fail())
        except KeyError:
            await pause()
            return "caught"

    assert run_to_end(work()) == "caught"
