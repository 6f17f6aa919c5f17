"""Corrects the pose from the walls, and notices when it is lost. It runs in the foreground."""

from ...const import const
from .beam import CLEAR, MEASURED, SURPRISE, Beam
from .edges import measure_edge
from .kalman import Kalman

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...maze.walls import Maze
    from ...profile import Profile
    from ..tick.control import Control

_SURPRISE_WEIGHT = const(6)  # against 1 for a reading that fits
_LOST = const(48)
_NOSE_GAP_MM = 8  # nearer than this to a wall ahead, the robot has as good as hit it
_CLIPPED = 54_000  # a bright sensor under bright lights reads no higher


class Localiser:
    def __init__(self, control: "Control", profile: "Profile") -> None:
        place = profile["sensors"]
        self.beams = (
            Beam(place["side_x_mm"], place["side_y_mm"]),
            Beam(place["front_x_mm"], 0),
            Beam(place["side_x_mm"], -place["side_y_mm"]),
        )
        self.maze: "Maze | None" = None  # until the sensors are calibrated
        self._control = control
        self._kalman = Kalman(control.snapshot, control.pose.gyro is not None)
        self._edges = [(side, self.beams[side.sensor]) for side in control.sides]
        self._touching_mm = profile["body"]["nose_mm"] - place["front_x_mm"] + _NOSE_GAP_MM

    def start(self, maze: "Maze", sigma_mm: float, sigma_rad: float) -> None:
        """Call at rest, once the beams are calibrated and the pose is set."""
        self.maze = maze
        self._kalman.reset(self._control.pose, sigma_mm, sigma_rad)
        self._touching_reading = min(
            int(self.beams[self._control.look.sensor].reading_at(self._touching_mm)), _CLIPPED
        )
        self._surprise = 0
        self._control.snapshot.is_wanted = True
        for edge, beam in self._edges:
            edge.found, edge.least_peak = False, beam.near_reading // 2

    def update(self) -> None:
        """Use the tick's latest snapshot, if there is one. Call every few milliseconds."""
        control, kalman = self._control, self._kalman
        snapshot, tracker = control.snapshot, control.tracker
        if snapshot.is_wanted or self.maze is None:
            return
        kalman.predict()
        for edge, beam in self._edges:
            if edge.found:
                if tracker.direction > 0:
                    measure_edge(edge, beam, snapshot, kalman)
                edge.found = False
        verdict = self.beams[snapshot.sensor].compare(snapshot, self.maze, kalman, tracker.speed)
        if tracker.direction > 0:
            self._note(
                verdict,
                snapshot.sensor == self._control.look.sensor
                and snapshot.readings[snapshot.sensor] > self._touching_reading,
            )
        control.pose.correction = kalman.take_correction()
        snapshot.sensor = (snapshot.sensor + 1) % 3
        snapshot.is_wanted = True

    def _note(self, verdict: int, is_touching: bool) -> None:
        """Against a wall the wheels spin on, so only the sensors can tell."""
        if is_touching:
            self._surprise += _LOST // 2
        elif verdict == SURPRISE:
            self._surprise += _SURPRISE_WEIGHT
        elif self._surprise and (verdict == MEASURED or verdict == CLEAR):
            self._surprise -= 1
        if self._surprise >= _LOST:
            self._control.fault = "the walls are not where they should be"
