"""What the robot is doing and what came of it, for the flash and for any host that listens."""

from .. import hooks
from ..const import made_at_boot
from ..maze.directions import LETTERS
from ..states import Phase, Status
from .documents import MoveLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..record_types import Fault, JobRecord
    from .records import Records

_NO_JOB: "JobRecord" = {"number": 0}


class Stopped(Exception):
    """A host or a button has ended the job in hand."""


@made_at_boot
class Journal:
    def __init__(self, records: "Records") -> None:
        self.phase = Phase.IDLE
        self.job: "JobRecord" = records.load("job") or _NO_JOB
        self.moves = MoveLog()  # of the last search
        self.fault: "Fault | None" = None  # of the job in hand
        self.error: "Exception | None" = None  # the last that ended a job, to look at in the REPL
        self.listeners: "list[Callable[[str], None]]" = []  # each is given every event
        self._records = records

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
