"""The tick's half of the intensity model: it pulses the emitters, and watches for edges."""

from array import array

from ...const import native
from ...maze.directions import LEFT, RIGHT
from ..path.segment import NEVER
from .edge_finder import EdgeFinder
from .sampler import Sampler, Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.rangers.pulsed import PulsedSensors
    from .path_tracker import PathTracker
    from .pose import Pose


class PulseSampler(Sampler):
    """A pulse of light is slow, so a tick reads either the two side sensors or one other."""

    def __init__(self, sensors: "PulsedSensors", left: int, front: int, right: int) -> None:
        super().__init__(array("i", sensors.readings))
        self.sides = (EdgeFinder(left, LEFT), EdgeFinder(right, RIGHT))
        self.walls = Snapshot(array("i", sensors.readings))  # of the next cell, at a look
        self.look_samples = 1  # of the front sensor, whose mean goes in `walls`
        self._sensors = sensors
        self._front = front
        self._side_mask = (1 << left) | (1 << right)
        self._look_count = self._look_total = 0

    @native
    def watch(self, tracker: "PathTracker", pose: "Pose") -> bool:
        sensors, curvature = self._sensors, tracker.curvature
        sensors.sample(self._side_mask)
        left, right = self.sides
        readings = sensors.readings
        is_left = left.watch(readings[left.sensor], curvature, pose)
        return right.watch(readings[right.sensor], curvature, pose) or is_left

    def take_snapshot(self, tracker: "PathTracker", pose: "Pose") -> bool:
        snapshot = self.snapshot
        is_due, sensor = snapshot.is_wanted and not pose.correction, snapshot.sensor
        if is_due and not self._side_mask & (1 << sensor):
            self._sensors.sample(1 << sensor)
            snapshot.readings[sensor] = self._sensors.readings[sensor]
        elif self.watch(tracker, pose):
            return False
        if is_due:
            self._finish(snapshot, pose)
        return True

    def look(self, tracker: "PathTracker", pose: "Pose") -> None:
        if not self.is_looking:
            tracker.segment.look_at = NEVER
            self._look_count = self._look_total = 0
        self._sensors.sample(1 << self._front)
        self._look_total += self._sensors.readings[self._front]
        self._look_count += 1
        self.is_looking = self._look_count < self.look_samples
        if not self.is_looking:
            self.walls.readings[self._front] = self._look_total // self._look_count
            self._finish(self.walls, pose)

    def _finish(self, snapshot: Snapshot, pose: "Pose") -> None:
        left, right = self.sides
        snapshot.readings[left.sensor] = left.smoothed
        snapshot.readings[right.sensor] = right.smoothed
        snapshot.take(pose)
