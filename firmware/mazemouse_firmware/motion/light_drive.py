"""The Drive of a robot whose wall sensors read reflected light."""

from ..maze.directions import WAYS
from ..maze.walls import OPEN, UNKNOWN, WALL
from .calibrate.calibration import first_guess, note_sensors, note_wheels
from .locate.localiser import Localiser
from .robot_drive import RobotDrive
from .units import to_length
from .wall_reader import is_facing_wall, read_walls, unseen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..maze.walls import Maze
    from .drive import CellWalls
    from .sensor_layout import SensorLayout
    from .tick.control import Control

_CAREFUL_SAMPLES = 4
_TOO_LATE = to_length(60)  # from the middle of the cell
_BEFORE_LOOK_MM = 6


class LightDrive(RobotDrive):
    async def place(self, maze: "Maze", calibrate: bool = True) -> "CellWalls":
        from .calibrate.start_sequence import StartSequence

        self.note_learning()
        stored, layout = self.calibration, self.runner.layout
        calibration = first_guess(layout)
        if stored and len(stored.get("gains", ())) == len(layout.mounts):
            calibration.update(stored)
            calibration["gains"] = list(stored["gains"])
            calibration["aims_deg"] = list(stored["aims_deg"])
        start = StartSequence(self.runner, self._localiser, self._profile, calibration)
        await start.carry_out(self._begin(maze), calibrate)
        self.calibrated = calibrate and any(start.walls)
        if stored or any(start.walls):
            self.calibration = calibration
        self.note_learning()
        return [WALL if start.walls[(maze.start_heading - way) % 4] else OPEN for way in WAYS]

    def note_learning(self) -> None:
        super().note_learning()
        if self.calibration and self._localiser.maze and not self._localiser.doubt:
            note_sensors(self._localiser, self.calibration)
            note_wheels(self.runner.control.pose, self.calibration, self._track_mm)

    async def step(self, way: int) -> "CellWalls":
        control, navigator = self.runner.control, self._navigator
        if not await self._enter(way, control.look):
            return unseen(way)
        x, y = self.runner.maze.position(navigator.cell)
        return read_walls(control, self._localiser.beams, x, y, way)

    def attend(self) -> None:
        """From the look until it is too late to turn, the decision gets all of the processor."""
        runner = self.runner
        is_searching = runner.may_stop and runner.is_running
        self._localiser.must_wait = (
            is_searching and _TOO_LATE < runner.path.remaining() < self._look
        )
        runner.attend()

    async def look_again(self) -> "CellWalls":
        """Face each side in turn."""
        sensors, beam = self.runner.hardware.sensors, self._localiser.beams[1]
        walls = [UNKNOWN] * 4
        for way in [(self._navigator.heading + quarters) % 4 for quarters in range(4)]:
            await self._face(way)
            total = 0
            for _ in range(_CAREFUL_SAMPLES):
                sensors.sample(1 << beam.sensor)
                total += sensors.readings[beam.sensor]
            x_mm = sensors.mounts[beam.sensor].x_mm
            walls[way] = WALL if is_facing_wall(total // _CAREFUL_SAMPLES, beam, x_mm) else OPEN
        return walls

    async def run(self, route: "Sequence[int]", level: float) -> "float | None":
        self._localiser.stop_learning()
        return await super().run(route, level)

    def _make_localiser(self, control: "Control", layout: "SensorLayout") -> Localiser:
        self._localiser = Localiser(control, layout, self._track_mm)
        self._look = to_length(layout.look_mm + _BEFORE_LOOK_MM)
        return self._localiser

    async def _find_itself(self) -> bool:
        with self.runner.hardware.overlay():
            from .locate.relocalise import relocalise

            return await relocalise(self.runner, self._localiser)
