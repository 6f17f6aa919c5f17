"""The foreground's hold on the tick: starting it, waiting on it, and turning faults into errors."""

from ..planning.turns import CELL_MM
from .drive import Crashed
from .locate.localiser import Locator
from .path.queue import Path
from .tick.control import Control
from .tick.snapshot import cos_sin
from .units import MM, TICK_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..drivers import Hardware
    from ..maze.walls import Maze
    from .path.segment import Segment

_POLL_MS = 1000 // TICK_HZ


class Pilot:
    def __init__(
        self, hardware: "Hardware", profile: "dict[str, Any]", serve: "Callable[[], None]"
    ) -> None:
        self.hardware = hardware
        self.control = Control(hardware, profile)
        self.locator = Locator(self.control, profile)
        self.running = False
        self._serve = serve

    def begin(self, maze: "Maze") -> None:
        self.halt()
        self.maze = maze
        self.control.fault = self.hardware.ticker.fault = None

    def start(self, segment: "Segment") -> None:
        self.control.start(segment)
        self.path = Path(self.control.follower)
        self.running = True

    def queue(self, segments: "list[Segment]") -> None:
        if self.control.is_resting():
            # Ticks that a flash write has held up come in a burst, which must find nothing to do.
            self.hardware.clock.sleep_ms(1)
        self.path.extend(segments)

    def halt(self) -> None:
        self.hardware.ticker.stop()
        self.hardware.stop_motors()
        self.running = False
        self.locator.maze = None

    def wait_until(self, is_done: "Callable[[], bool]") -> None:
        self._check()
        while not is_done():
            self.attend()
            self.hardware.clock.sleep_ms(_POLL_MS)
            self._check()

    def attend(self) -> None:
        """Serve the link and correct the pose. If that is cut short, the motors stop."""
        try:
            self._serve()
            if self.running:
                self.locator.update()
        except BaseException:
            self.halt()
            raise
        self._check()

    def _check(self) -> None:
        tick_fault = self.hardware.ticker.fault
        if self.control.fault or tick_fault:
            raise self.crash(self.control.fault or f"the tick failed: {repr(tick_fault)}")

    def wait_ms(self, duration_ms: int) -> None:
        clock = self.hardware.clock
        began_ms = clock.now_ms()
        self.wait_until(lambda: clock.since_ms(began_ms) >= duration_ms)

    def wait_for_rest(self) -> None:
        self.wait_until(self.control.is_resting)

    def crash(self, cause: str) -> Crashed:
        self.halt()
        return Crashed(cause, self.cell_at(0), list(self.hardware.sensors.readings))

    def cell_at(self, ahead_mm: int) -> int:
        """The cell that holds a point on the robot's centre line."""
        pose, maze = self.control.pose, self.maze
        cos, sin = cos_sin(pose.heading)
        x = (pose.x + (ahead_mm * cos >> 4)) // (CELL_MM * MM)
        y = (pose.y + (ahead_mm * sin >> 4)) // (CELL_MM * MM)
        return maze.cell(min(max(x, 0), maze.width - 1), min(max(y, 0), maze.height - 1))
