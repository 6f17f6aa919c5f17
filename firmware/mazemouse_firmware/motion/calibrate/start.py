"""Calibrates the sensors and finds the pose in the start cell. Each sensor model has its way."""

from math import radians

from ...maze.directions import WAYS
from ...maze.walls import WALL
from ...states import FaultCode
from .calibration import set_wheels
from .placing import go_to_middle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...maze.walls import Maze
    from ...profile import Profile
    from ...record_types import Calibration
    from ..drive import CellWalls, Drive
    from ..path.builder import PathBuilder
    from ..runner import MotionRunner

NO_WALL = (FaultCode.NO_WALL, "the start cell needs a wall to calibrate on")
_HAND_SIGMA_MM = 2.8  # of its place across the cell


class Start:
    """After `carry_out`, the robot is at rest in the middle of the cell and steers by the map.

    `calibration` is a copy of the stored one, or a first guess, and is brought up to date.
    """

    def __init__(
        self, runner: "MotionRunner", profile: "Profile", stored: "Calibration | None"
    ) -> None:
        model = runner.model
        calibration: "Any" = {
            "aims_deg": [mount.aim_deg for mount in model.mounts],
            "turn_scale": 1,
        }
        self.has_stored = self.has_calibrated = False
        if stored and len(stored.get(model.calibration_key, ())) == len(model.mounts):  # type: ignore[arg-type]
            self.has_stored = True
            for key, value in stored.items():
                calibration[key] = list(value) if isinstance(value, list) else value
        self.calibration: "Calibration" = calibration
        self.runner = runner
        runner.localiser.learnt_mm = 0  # or a long job before would stop it learning here
        self.wheels_backed_mm = [0.0, 0.0]
        self.profile = profile
        self.track_mm: float = profile["wheels"]["track_mm"]
        self._rim_gaps = _possible_gaps(runner.maze)
        for sensor in model.sensors:
            sensor.ray.rim_gaps = self._rim_gaps

    async def carry_out(self, middle: "PathBuilder", calibrate: bool) -> "CellWalls":
        """Returns the cell's walls. Unless `calibrate`, it keeps what it can of what is stored."""
        raise NotImplementedError

    def hand_over(self, drive: "Drive", walls: "CellWalls") -> None:
        """Once it has been carried out: the calibration to the drive, and the map to steer by."""
        self.note_rim(walls)
        drive.calibrated = self.has_calibrated
        if self.has_stored or self.has_calibrated:
            drive.calibration = self.calibration
        localiser = self.runner.localiser
        localiser.follow(self.runner.maze)
        localiser.disputes.clear()

    async def go_to_middle(self, middle: "PathBuilder") -> None:
        set_wheels(self.runner.control.pose, self.calibration)
        self.wheels_backed_mm = await go_to_middle(self.runner, self.profile, middle)

    def note_rim(self, walls: "CellWalls") -> None:
        """Where it has seen a wall in the start cell, there is no entrance."""
        first = 4 * self.runner.maze.start
        for way in WAYS:
            if walls[way] == WALL and first + way in self._rim_gaps:
                self._rim_gaps.remove(first + way)

    def locate(self, along_sigma_mm: float, heading_sigma_deg: float) -> None:
        """The wall behind has set its place along the cell, and a hand its place across."""
        sigmas_mm = (_HAND_SIGMA_MM, along_sigma_mm)
        is_turned = self.runner.maze.start_heading & 1  # to the east or west
        x_sigma_mm, y_sigma_mm = sigmas_mm[is_turned], sigmas_mm[1 - is_turned]
        self.runner.model.filter.locate(x_sigma_mm, y_sigma_mm, radians(heading_sigma_deg))

    def blind(self, sensor: int, trouble: str) -> Exception:
        cause = (
            f"the {self.runner.model.mounts[sensor].name} sensor {trouble} the start cell's walls"
        )
        return self.runner.crash(FaultCode.BLIND_SENSOR, cause, sensor)


def _possible_gaps(maze: "Maze") -> "list[int]":
    """Those that it was told of, and the whole rim of a start or goal cell that has none."""
    gaps = [4 * cell + way for cell, way in maze.rim_gaps]
    for cell in (maze.start,) + maze.goals:
        if cell not in [gap // 4 for gap in gaps]:
            gaps += [4 * cell + way for way in WAYS if maze.on_rim(cell, way)]
    return gaps
