"""Collects the ranges, corrects the pose by them, and notices when it is lost."""

from array import array

from ...const import const
from ...maze.walls import OPEN_BIT
from ..locate.pose_filter import PoseFilter
from .cell_reader import CellReader
from .cone import Cone
from .post_fixes import PostWatcher
from .wall_fixes import FITS, NO_VERDICT, TOO_NEAR, measure_wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.rangers.time_of_flight import RangeSensors
    from ...maze.walls import Maze
    from ..tick.control import Control

_MM = const(64)
_SPACING_MM = const(6)  # between fixes. Nearer ones would only repeat each other's errors
_MARGIN_SIGMAS = const(2)
_SURPRISE_DOUBT, _BLOCKED_DOUBT = 2, 6  # against 1 off for a reading that fits


class RangeLocaliser:
    """`readings` and `expected` are in mm. `fixes` counts each sensor's readings that fitted."""

    def __init__(self, control: "Control", sensors: "RangeSensors", track_mm: float) -> None:
        self.maze: "Maze | None" = None  # until the robot has found its place
        self.filter = PoseFilter(control, track_mm)
        self.cones = [Cone(n, mount, sensors.rangers[n]) for n, mount in enumerate(sensors.mounts)]
        self.cell_reader = CellReader()
        self.readings = array("i", [0] * len(self.cones))
        self.expected = array("i", [-1] * len(self.cones))
        self.fixes = array("i", self.readings)
        self.doubt = 0
        self.is_blocked = False
        self.learnt_mm = 0  # how far it has steered by the walls since that was last noted
        self._control = control
        self._sensors = sensors
        self._watchers = [PostWatcher(c, self.filter) if c.hand else None for c in self.cones]
        self._next = 0  # the cone with the first claim on the filter

    def follow(self, maze: "Maze") -> None:
        """Steer by this map from now on. Call at rest, once the filter is located."""
        self.maze, self.doubt, self.is_blocked = maze, 0, False
        self._control.snapshot.is_wanted = True
        for cone in self.cones:
            cone.is_fresh = False
            self.fixes[cone.sensor] = 0

    def update(self) -> None:
        """Call every few milliseconds."""
        control, sensors = self._control, self._sensors
        for cone in self.cones:
            if sensors.poll(cone.sensor):
                self._take(cone)
        if sensors.silent:
            control.fault = sensors.complaint()
        elif self.maze is not None and not control.snapshot.is_wanted:
            moved_mm = self.filter.motion_since()
            if moved_mm >= _SPACING_MM:
                self.learnt_mm += moved_mm
                self._correct(self.maze)
            control.snapshot.is_wanted = True

    def _take(self, cone: Cone) -> None:
        pose = self._control.pose
        cone.note(self._sensors, pose)
        if self.maze is not None and not self.cell_reader.is_done() and not pose.correction:
            cone.aim(pose)
            self.cell_reader.take(cone, round(_MARGIN_SIGMAS * _MM * self.filter.sigma_mm()))

    def _correct(self, maze: "Maze") -> None:
        """Any post that has gone by, and one wall: a chip has no time for more."""
        self.filter.predict()
        wants_a_wall = True
        for turn in range(self._next, self._next + len(self.cones)):
            cone = self.cones[turn % len(self.cones)]
            if cone.is_fresh:
                cone.is_fresh = False
                self._watch_posts(cone)
                if wants_a_wall and self._use_wall(cone, maze):
                    wants_a_wall, self._next = False, cone.sensor + 1
        self.filter.correct()

    def _watch_posts(self, cone: Cone) -> None:
        watcher = self._watchers[cone.sensor]
        cone.aim(self._control.snapshot)
        if watcher and watcher.watch():
            self._take_up_fix()
            cone.aim(self._control.snapshot)

    def _use_wall(self, cone: Cone, maze: "Maze") -> bool:
        verdict = measure_wall(cone, maze, self.filter)
        self.readings[cone.sensor] = cone.range // _MM
        if verdict == NO_VERDICT:
            self.expected[cone.sensor] = -1
            return False
        self.expected[cone.sensor] = 0 if cone.side & OPEN_BIT else cone.reach // _MM
        if verdict == FITS:
            self.fixes[cone.sensor] += 1
            self.doubt = max(self.doubt - 1, 0)
            self._take_up_fix()
        else:
            self.is_blocked = verdict == TOO_NEAR and not cone.hand
            self.doubt += _BLOCKED_DOUBT if self.is_blocked else _SURPRISE_DOUBT
            self.filter.doubt(1, 6)
        return True

    def _take_up_fix(self) -> None:
        snapshot = self._control.snapshot
        heading = snapshot.heading
        self.filter.shift_snapshot()
        for cone in self.cones:
            cone.heading += snapshot.heading - heading
