"""The Drive of a robot whose wall sensors are time-of-flight rangers."""

from ...maze.directions import opposite
from ...maze.walls import OPEN
from ...tasks import until
from ..calibrate.calibration import first_guess, note_wheels
from ..robot_drive import RobotDrive
from .localiser import RangeLocaliser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers import Hardware
    from ...drivers.rangers.time_of_flight import RangeSensors
    from ...maze.walls import Maze
    from ...profile import Profile
    from ..drive import CellWalls
    from ..sensor_layout import SensorLayout
    from ..tick.control import Control

_GLANCE_MS = 100  # long enough for every ranger to measure twice


class RangingDrive(RobotDrive):
    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self._sensors: "RangeSensors" = hardware.sensors  # type: ignore[assignment]
        super().__init__(hardware, profile)

    async def place(self, maze: "Maze", calibrate: bool = True) -> "CellWalls":
        from .start import RangingStart

        self.note_learning()
        stored, calibration = self.calibration, first_guess(self.runner.layout)
        if stored and len(stored.get("offsets_mm", ())) == len(self._sensors.mounts):
            calibration.update(stored)
        start = RangingStart(self.runner, self._localiser, self._profile, calibration)
        middle = self._begin(maze)
        if self._sensors.silent:  # it may have been plugged in again since
            self._sensors.restart()
        walls = await start.carry_out(middle, calibrate)
        self.calibrated = calibrate and start.has_walls
        if "offsets_mm" in calibration:
            self.calibration = calibration
        return walls

    def note_learning(self) -> None:
        super().note_learning()
        if self.calibration and self._localiser.maze and not self._localiser.doubt:
            note_wheels(self.runner.control.pose, self.calibration, self._track_mm)
            self.calibration["learnt_mm"] = (
                self.calibration.get("learnt_mm", 0) + self._localiser.learnt_mm
            )
            self._localiser.learnt_mm = 0

    async def step(self, way: int) -> "CellWalls":
        """A ranger that points straight out sees its wall late, so the robot may have to slow."""
        runner, reader = self.runner, self._localiser.cell_reader
        reader.begin(runner.maze.position(runner.maze.neighbour(self._navigator.cell, way)))
        reader.walls[opposite(way)] = OPEN
        await self._enter(way, None)
        await until(lambda: reader.is_done() or runner.is_lost or runner.control.is_resting())
        return reader.finish()

    async def look_again(self) -> "CellWalls":
        """Turn on the spot until every side has been seen."""
        runner, navigator, reader = self.runner, self._navigator, self._localiser.cell_reader
        await self.stop()
        reader.begin(runner.maze.position(navigator.cell))
        for way in [(navigator.heading + quarters) % 4 for quarters in range(4)]:
            if not reader.is_done():
                await self._face(way)
                await runner.hardware.clock.wait_ms(_GLANCE_MS)
        return reader.finish()

    def _make_localiser(self, control: "Control", layout: "SensorLayout") -> RangeLocaliser:
        self._localiser = RangeLocaliser(control, self._sensors, self._track_mm)
        return self._localiser
