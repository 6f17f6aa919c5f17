"""For a host, which has no link or motors to attend to while a coroutine works."""

from ..tasks import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..tasks import Result, Work


def run_to_end(work: "Work[Result]") -> "Result":
    task = Task(work)
    while not task.is_done:
        if task.is_due():
            task.advance()
    result: "Result" = task.result
    return result
