"""The real robot's Drive."""

from math import radians, sin

from ..maze.directions import WAYS, left_of, right_of
from ..maze.geometry import WALL_FACE_MM
from ..maze.walls import OPEN, UNKNOWN, WALL
from ..planning.pace import DEFAULT_LEVEL, Pace
from ..tasks import until
from .calibrate.start_sequence import StartSequence
from .drive import Drive
from .fast_run import race
from .navigator import BACKING, QUEUE_MM, Navigator
from .runner import MotionRunner
from .units import MM, RADIAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..drivers import Hardware
    from ..maze.walls import Maze
    from ..profile import Profile
    from ..record_types import Adjustments
    from .drive import CellWalls

# As shares of what a wall should read. Anything between is unsure.
_SURELY_WALL, _SURELY_OPEN = 0.56, 0.42
_SEARCH_CAUTION = 0.9  # of the grip: a search has ten times as many turns as a fast run


class RobotDrive(Drive):
    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self._profile = profile
        self.runner = MotionRunner(hardware, profile)
        self._navigator = Navigator(self.runner, profile, self._search_pace(DEFAULT_LEVEL))

    async def place(self, maze: "Maze", calibrate: bool = True) -> "CellWalls":
        start = self._begin(maze)
        await start.carry_out(self._navigator.builder(), calibrate or not self.calibration)
        self.calibrated = start.calibrated
        if start.calibrated:
            self.calibration = start.calibration
        return [WALL if start.walls[(maze.start_heading - way) % 4] else OPEN for way in WAYS]

    async def measure(self, maze: "Maze") -> "Adjustments":
        from .calibrate.dynamometer import Dynamometer  # seldom wanted, so loaded late

        runner, navigator = self.runner, self._navigator
        await self._begin(maze).go_to_middle(navigator.builder())
        runner.halt()
        adjustments = await Dynamometer(runner, self._profile).measure()
        middle = navigator.builder()
        runner.control.pose.set(middle.x_mm, middle.y_mm, radians(middle.heading_deg))
        runner.start(middle.straight(-navigator.pace.backed_mm, *BACKING))
        await runner.wait_for_rest()
        return adjustments

    def search_at(self, level: int) -> None:
        self._navigator.pace = self._search_pace(level)

    async def step(self, way: int) -> "CellWalls":
        look, layout = self.runner.control.look, self.runner.layout
        look.is_wanted = True
        self._navigator.enter(way, True)
        await until(lambda: not look.is_wanted)

        side, ahead = layout.mounts[layout.left], layout.mounts[layout.front]
        slant = sin(radians(side.aim_deg))
        side_mm = (WALL_FACE_MM - side.y_mm) / slant
        front_mm = layout.look_mm + WALL_FACE_MM - ahead.x_mm
        left, front, right = self.runner.localiser.beams
        walls = [OPEN] * 4
        walls[left_of(way)] = _judge(look.readings[0], slant * left.reading_at(side_mm))
        walls[way] = _judge(look.readings[1], front.reading_at(front_mm))
        walls[right_of(way)] = _judge(look.readings[2], slant * right.reading_at(side_mm))
        return walls

    async def pass_through(self, way: int) -> None:
        self._navigator.enter(way, False)
        await self.runner.wait_until_within(QUEUE_MM)

    async def look_again(self) -> "CellWalls":
        """Face each side in turn: from the middle, a wall reads ten times what a gap does."""
        sensors, front = self.runner.hardware.sensors, self.runner.layout.front
        front_mm = WALL_FACE_MM - sensors.mounts[front].x_mm
        wall_reading = self.runner.localiser.beams[front].reading_at(front_mm)
        walls = [UNKNOWN] * 4
        for way in [(self._navigator.heading + quarters) % 4 for quarters in range(4)]:
            self._navigator.face(way)
            await self._navigator.stop()
            sensors.sample(1 << front)
            walls[way] = WALL if sensors.readings[front] > wall_reading / 4 else OPEN
        return walls

    async def stop(self) -> None:
        await self._navigator.stop()

    async def park(self) -> None:
        self._navigator.back_up(self.runner.maze.start_heading)
        await self._navigator.stop()

    async def run(self, route: "Sequence[int]", level: int) -> "float | None":
        if not route:
            return 0.0
        pace, nose_mm = Pace(self._profile, level), round(self._profile["body"]["nose_mm"])
        return await race(self.runner, self._navigator, route, pace, nose_mm)

    def attend(self) -> None:
        self.runner.attend()

    def halt(self) -> None:
        self.runner.halt()

    def reference_pose(self) -> "tuple[float, float, float] | None":
        """Where the robot means to be, in mm and radians."""
        if not self.runner.is_running:
            return None
        tracker = self.runner.control.tracker
        return tracker.x / MM, tracker.y / MM, tracker.heading / RADIAN

    def _begin(self, maze: "Maze") -> StartSequence:
        self.runner.begin(maze)
        self._navigator.assume(maze.start, maze.start_heading)
        return StartSequence(self.runner, self._profile, self.calibration)

    def _search_pace(self, level: int) -> Pace:
        return Pace(self._profile, min(level, DEFAULT_LEVEL), _SEARCH_CAUTION)


def _judge(reading: int, wall_reading: float) -> int:
    if reading > _SURELY_WALL * wall_reading:
        return WALL
    return OPEN if reading < _SURELY_OPEN * wall_reading else UNKNOWN
