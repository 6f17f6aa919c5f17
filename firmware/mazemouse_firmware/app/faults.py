"""The record of what ended a job."""

from ..explorers.user import UserCodeError
from ..motion.drive import ControllerError, Crashed
from ..states import FaultCode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..drivers import Hardware
    from ..maze.walls import Maze
    from ..record_types import Fault

_LONGEST_CAUSE = 200
_EXPLAINED = (Crashed, UserCodeError, ControllerError)


def describe(error: Exception, job: int, phase: str, maze: "Maze", hardware: "Hardware") -> "Fault":
    is_explained = isinstance(error, _EXPLAINED)
    fault: "Fault" = {
        "job": job,
        "phase": phase,
        "cell": None,
        "code": FaultCode.USER_CODE if is_explained else FaultCode.ERROR,
        "cause": (str(error) if is_explained else repr(error))[:_LONGEST_CAUSE],
    }
    if isinstance(error, Crashed):
        fault["code"] = error.code
        fault["cell"] = list(maze.position(error.cell))
        fault["readings"] = list(error.readings)
        if error.sensor is not None:
            fault["sensor"] = error.sensor
    elif isinstance(error, MemoryError):
        fault["code"] = FaultCode.OUT_OF_MEMORY
    elif isinstance(error, ControllerError):
        fault["file"] = error.file
    if fault["code"] in (FaultCode.ERROR, FaultCode.OUT_OF_MEMORY):
        fault["traceback"] = hardware.traceback_of(None if is_explained else error)
    return fault
