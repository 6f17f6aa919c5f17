"""Corrects the pose from the walls, a small piece each tick, and notices when it is lost."""

from ..const import const
from .beam import CLEAR, MEASURED, SURPRISE, Beam
from .edges import EdgeFinder
from .kalman import Kalman

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers.wall_sensors import WallSensors
    from ..maze.walls import Maze
    from .follower import Follower
    from .pose import Pose

LEFT, FRONT, RIGHT = 0, 1, 2

_PREDICT, _LOOK, _CORRECT = 0, 1, 2

_SURPRISE_WEIGHT = const(6)  # against 1 for a reading that fits
_LOST = const(48)
_NOSE_GAP_MM = 8  # nearer than this to a wall ahead, the robot has as good as hit it


class Locator:
    def __init__(self, pose: "Pose", sensors: "WallSensors", profile: "dict[str, Any]") -> None:
        place = profile["sensors"]
        self.beams = (
            Beam(place["side_x_mm"], place["side_y_mm"]),
            Beam(place["front_x_mm"], 0),
            Beam(place["side_x_mm"], -place["side_y_mm"]),
        )
        self.fault: "str | None" = None
        self._pose = pose
        self._sensors = sensors
        self._kalman = Kalman(pose)
        self._left_edge = EdgeFinder(self.beams[LEFT], 1, pose)
        self._right_edge = EdgeFinder(self.beams[RIGHT], -1, pose)
        self._touching_mm = profile["body"]["nose_mm"] - place["front_x_mm"] + _NOSE_GAP_MM
        self._stage = _PREDICT
        self._sensor = LEFT

    def start(self, maze: "Maze", sigma_mm: float, sigma_rad: float) -> None:
        """Call at rest, once the beams are calibrated and the pose is set."""
        self._maze = maze
        self._kalman.reset(sigma_mm, sigma_rad)
        # A bright sensor under bright lights reads no higher than this before it clips.
        self._touching_reading = min(self.beams[FRONT].reading_at(self._touching_mm), 54_000)
        self._touching_reading = int(self._touching_reading)
        self._left_edge.found = self._right_edge.found = False
        self._stage = _PREDICT
        self._surprise = 0
        self.fault = None

    def update(self, follower: "Follower") -> None:
        """Call each tick, with fresh side readings."""
        if follower.direction > 0:
            readings = self._sensors.readings
            self._left_edge.watch(readings[LEFT], follower.bend)
            self._right_edge.watch(readings[RIGHT], follower.bend)
        else:
            self._left_edge.watch(0, 1)
            self._right_edge.watch(0, -1)

        if self._stage == _PREDICT:
            self._kalman.predict()
            self._stage = _LOOK
        elif self._stage == _LOOK:
            self._stage = _CORRECT if self._look(follower) else _PREDICT
        else:
            self._kalman.correct()
            self._stage = _PREDICT

    def _look(self, follower: "Follower") -> bool:
        """Measure an edge if there is one, else the next sensor's wall."""
        if self._left_edge.found:
            return self._left_edge.measure(self._kalman)
        if self._right_edge.found:
            return self._right_edge.measure(self._kalman)

        self._sensor = sensor = (self._sensor + 1) % 3
        if sensor == FRONT:
            self._sensors.sample_front()
        reading = self._sensors.readings[sensor]
        verdict = self.beams[sensor].compare(
            reading, self._pose, self._maze, self._kalman, follower.speed
        )
        if follower.direction > 0:
            # Against a wall the wheels spin on, so only the sensors can tell.
            if sensor == FRONT and reading > self._touching_reading:
                self._surprise += _LOST // 2
            elif verdict == SURPRISE:
                self._surprise += _SURPRISE_WEIGHT
            elif self._surprise and (verdict == MEASURED or verdict == CLEAR):
                self._surprise -= 1
            if self._surprise >= _LOST:
                self.fault = "the walls are not where they should be"
        return verdict == MEASURED
