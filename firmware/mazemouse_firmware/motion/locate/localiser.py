"""Corrects the pose by light sensors, learns them as it goes, and notices when it is lost."""

from array import array

from ...const import const
from .beam import FITS, NO_VERDICT, TOO_BRIGHT, TOO_DARK, Beam
from .edges import EdgeModel
from .pose_filter import PoseFilter
from .response import Response

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...maze.walls import Maze
    from ..sensor_layout import SensorLayout
    from ..tick.control import Control

SPACING_MM = 7  # between readings. Nearer ones would only repeat each other's errors

# The sensors' states are two thirds of the filter's work, and have settled by then.
_LEARNING_MM = const(12_000)
_MOST_STRIDE_MM = const(35)
_FRONT = const(1)  # among the beams

# What a reading adds to the doubt.
_BLOCKED_DOUBT, _BRIGHT_DOUBT, _EDGE_DOUBT = 12, 5, 4
_DARK_DOUBT, _DARKS_A_WALL = 2, 2


class Localiser:
    """`doubt` grows while the walls are not where they should be.

    `readings` and `expected` are the last of each sensor, as its Beam has them.
    """

    def __init__(self, control: "Control", layout: "SensorLayout", track_mm: float) -> None:
        self.maze: "Maze | None" = None  # until the robot has found its place
        self.filter = PoseFilter(control, track_mm)
        self.response = Response()
        self.edge_model = EdgeModel(self.filter, control.snapshot)
        self.beams = [
            Beam(sensor, layout.mounts[sensor], self.response)
            for sensor in (layout.left, layout.front, layout.right)
        ]
        self.readings = array("i", [0] * len(layout.mounts))
        self.expected = array("i", [-1] * len(layout.mounts))
        self.doubt = 0
        self.is_blocked = False  # whether the doubt is of something ahead
        self.must_wait = False  # while the processor has more urgent work
        self.spacing_mm = SPACING_MM
        self.learnt_mm = 0  # how far it has driven while learning
        self._control = control
        self._edges = ((control.sides[0], self.beams[0]), (control.sides[1], self.beams[2]))
        self._next = 0  # beam
        self._dark_side = self._darks = -1

    def start(self, wheels_are_known: bool) -> None:
        """Begin a new filter. The beams, the response and the edge model must then `join` it."""
        self.filter.start(wheels_are_known)
        for beam in self.beams:
            beam.join_shade(self.filter)
        self._size_when_learnt = self.filter.kalman.size
        self.learnt_mm = 0

    def follow(self, maze: "Maze") -> None:
        """Steer by this map from now on. Call at rest, once the filter is located."""
        self.maze, self.doubt, self.is_blocked = maze, 0, False
        self._control.snapshot.is_wanted = True
        for edge, beam in self._edges:
            edge.found = False
            edge.least_peak = max(beam.level() // 7, 6 * beam.noise)

    def stop_learning(self) -> None:
        """Of the sensors, so that the pose is corrected more often."""
        self.filter.kalman.size = self._size_when_learnt

    def update(self) -> None:
        """Use the tick's latest snapshot, if there is one. Call every few milliseconds."""
        snapshot = self._control.snapshot
        if snapshot.is_wanted or self.maze is None:
            return
        if self.must_wait and not self.doubt:
            snapshot.is_wanted = True
            return
        moved_mm = self.filter.motion_since()
        if moved_mm >= self.spacing_mm:
            if moved_mm >= _MOST_STRIDE_MM:  # else it waits until there is something to weigh
                self.filter.predict()
            self._use_edges(self.maze)
            verdict = self._use_reading(self.beams[self._next], self.maze)
            if verdict != TOO_BRIGHT or self._next != _FRONT:  # else look ahead again at once
                self._next = (self._next + 1) % len(self.beams)
            if self.filter.has_predicted:
                self.filter.correct()
                self.learnt_mm += moved_mm
            if self.learnt_mm > _LEARNING_MM:
                self.stop_learning()
        snapshot.sensor = self.beams[self._next].sensor
        snapshot.is_wanted = True

    def _use_edges(self, maze: "Maze") -> None:
        for edge, beam in self._edges:
            if edge.found:
                tracker = self._control.tracker
                fits = tracker.direction <= 0 or self.edge_model.measure(edge, beam, maze)
                if not fits and not tracker.curvature:  # in a turn, a corner may pass for an edge
                    self.doubt += _EDGE_DOUBT
                edge.found = False

    def _use_reading(self, beam: Beam, maze: "Maze") -> int:
        snapshot = self._control.snapshot
        if snapshot.sensor != beam.sensor:
            return NO_VERDICT
        # A side sensor's reading is smoothed, so it tells of a moment ago.
        late_ticks = 0 if beam is self.beams[_FRONT] else self._control.sides[0].late_ticks()
        heading = snapshot.heading - late_ticks * snapshot.turn
        beam.start_behind(snapshot, late_ticks * snapshot.step, heading)
        self.readings[beam.sensor] = snapshot.readings[beam.sensor]
        verdict = beam.compare(snapshot.readings[beam.sensor], maze)
        self.expected[beam.sensor] = beam.expected
        self._note(verdict, beam)
        return verdict

    def _note(self, verdict: int, beam: Beam) -> None:
        if verdict == FITS and self.doubt:
            self.doubt -= 1
            self.is_blocked = self.is_blocked and self.doubt > 0
        elif (
            verdict == TOO_BRIGHT
            and beam is self.beams[_FRONT]
            and (self.is_blocked or not beam.expected)
        ):
            self.is_blocked = True
            self.doubt += _BLOCKED_DOUBT
        elif verdict == TOO_BRIGHT:
            self.doubt += _BRIGHT_DOUBT
            self.filter.doubt(2, 12)
        elif verdict == TOO_DARK:
            self._note_dark(4 * beam.ray.cell + beam.ray.way)

    def _note_dark(self, side: int) -> None:
        """A dull wall is too dark all along, and to every sensor, so only a few readings count."""
        if side != self._dark_side:
            self._dark_side, self._darks = side, 0
        self._darks += 1
        if self._darks <= _DARKS_A_WALL:
            self.doubt += _DARK_DOUBT
