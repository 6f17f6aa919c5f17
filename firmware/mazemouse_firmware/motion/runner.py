"""The foreground's hold on the tick: starting it, feeding it, and turning faults into errors."""

from ..maze.geometry import CELL_MM
from ..tasks import until
from .drive import Crashed
from .locate.localiser import Localiser
from .path_queue import PathQueue
from .sensor_layout import SensorLayout
from .tick.control import Control
from .units import COSINE, MM, SINE, table_step, to_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable

    from ..drivers import Hardware
    from ..maze.walls import Maze
    from ..profile import Profile
    from .path.segment import Segment

_SINE_PER_LENGTH = (1 << 14) // MM


class MotionRunner:
    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self.hardware = hardware
        self.layout = SensorLayout(hardware.sensors.mounts)
        self.control = Control(hardware, profile, self.layout)
        self.localiser = Localiser(self.control, profile)
        self.is_running = False

    def begin(self, maze: "Maze") -> None:
        self.halt()
        self.maze = maze

    def start(self, segment: "Segment") -> None:
        self.control.start(segment)
        self.path = PathQueue(self.control.tracker)
        self.is_running = True

    def queue(self, segments: "list[Segment]") -> None:
        if self.control.is_resting():
            # Ticks that a flash write has held up come in a burst, which must find nothing to do.
            self.hardware.clock.sleep_ms(1)
        self.path.extend(segments)

    def halt(self) -> None:
        self.hardware.ticker.stop()
        self.hardware.stop_motors()
        self.is_running = False
        self.localiser.maze = None

    def attend(self) -> None:
        """Correct the pose, and raise Crashed if anything has gone wrong."""
        if self.is_running:
            self.localiser.update()
            tick_fault = self.hardware.ticker.fault
            if self.control.fault or tick_fault:
                raise self.crash(self.control.fault or f"the tick failed: {repr(tick_fault)}")

    def wait_for_rest(self) -> "Awaitable[None]":
        return until(self.control.is_resting)

    def wait_until_within(self, distance_mm: float) -> "Awaitable[None]":
        """Of the path's end."""
        distance = to_length(distance_mm)
        return until(lambda: self.path.remaining() <= distance)

    def crash(self, cause: str) -> Crashed:
        self.halt()
        return Crashed(cause, self.cell_at(0), list(self.hardware.sensors.readings))

    def cell_at(self, ahead_mm: int) -> int:
        """The cell that holds a point on the robot's centre line."""
        pose, maze = self.control.pose, self.maze
        step = table_step(pose.heading)
        x = (pose.x + ahead_mm * COSINE[step] // _SINE_PER_LENGTH) // (CELL_MM * MM)
        y = (pose.y + ahead_mm * SINE[step] // _SINE_PER_LENGTH) // (CELL_MM * MM)
        return maze.cell(min(max(x, 0), maze.width - 1), min(max(y, 0), maze.height - 1))
