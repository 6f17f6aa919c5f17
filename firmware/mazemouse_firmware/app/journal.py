"""What the robot is doing and what came of it, for the flash and for any host that listens."""

from .. import hooks
from ..const import made_at_boot
from ..maze.directions import LETTERS
from ..states import FaultCode, Phase, Status
from .documents import MoveLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..drivers import Hardware
    from ..maze.walls import Maze
    from ..record_types import Fault, JobRecord
    from .records import Records

_NO_JOB: "JobRecord" = {"number": 0}


class Stopped(Exception):
    """A host or a button has ended the job in hand."""


@made_at_boot
class Journal:
    def __init__(self, records: "Records", hardware: "Hardware") -> None:
        self.phase = Phase.IDLE
        self.job: "JobRecord" = records.load("job") or _NO_JOB
        self.moves = MoveLog()  # of the last search
        self.fault: "Fault | None" = None  # of the job in hand
        self.error: "Exception | None" = None  # the last that ended a job, to look at in the REPL
        self.listeners: "list[Callable[[str], None]]" = []  # each is given every event
        self._records = records
        self._hardware = hardware

    def open_job(self, task: str) -> None:
        """Saved before the wheels turn, so that no reboot can get a job done twice."""
        self.job = {"number": self.job["number"] + 1, "task": task, "status": Status.INTERRUPTED}
        self.fault = None
        self._records.save("job", self.job)
        self.enter(Phase.CALIBRATE)

    def close_job(self) -> None:
        if self.job["status"] == Status.INTERRUPTED:
            self.job["status"] = Status.OK
        self._records.save("job", self.job)
        self.enter(Phase.IDLE)

    def note_failure(self, error: Exception, maze: "Maze") -> None:
        self.error = None if isinstance(error, MemoryError) else error  # that might hold the hoard
        if isinstance(error, Stopped):
            status = Status.STOPPED
        else:
            from .faults import describe  # now that the job's own code has made way

            self.fault = describe(error, self.job["number"], self.phase, maze, self._hardware)
            is_users = self.fault["code"] == FaultCode.USER_CODE
            status = Status.USER_CODE_ERROR if is_users else Status.CRASHED
            self._records.save("fault", self.fault)
        if self.job["status"] == Status.INTERRUPTED:
            self.job["status"] = status
        else:  # trouble on the way home takes nothing from the search or the run before it
            self.job["afterwards"] = status

    def note_restart(self) -> bool:
        """At boot. True, once, if the last job was cut off, as by a brown-out or the watchdog."""
        if self.job.get("status") != Status.INTERRUPTED or "restarted" in self.job:
            return False
        self.job["restarted"] = True
        self._records.save("job", self.job)
        return True

    def note_move(self, way: int, cell: int) -> None:
        self.moves.append(way)
        self._announce(f"moved {self.moves.count} {LETTERS[way]} {cell}")

    def note_walls(self, cell: int, sides: int) -> None:
        self._announce(f"saw {self.moves.count} {cell} {sides:02x}")

    def enter(self, phase: str) -> None:
        if phase != self.phase:
            self.phase = phase
            hooks.installed.on_phase(phase)
            self._announce("now " + self.status())

    def status(self) -> str:
        return f"{self.phase} {self.job['number']} {self.moves.count}"

    def _announce(self, event: str) -> None:
        for listener in self.listeners:
            listener(event)
