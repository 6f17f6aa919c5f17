"""The tick's half of the intensity model: it pulses the emitters, and watches for edges."""

from array import array

from ...const import const, made_at_boot, native
from ...maze.directions import LEFT, RIGHT
from ..path.segment import NEVER
from ..units import to_curvature, to_length
from .edge_finder import EdgeFinder
from .sampler import Sampler, Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.rangers.pulsed import PulsedSensors
    from .path_tracker import PathTracker
    from .pose import Pose

# An entry in the log has the pose's `travelled` and `turned`, a count of readings, and the left
# and right sums of them. In a turn it has a single reading.
ENTRIES, WORDS = 12, 5
_STRIDE = to_length(11)  # in the ticks that read the sides, which are two in three
_STRAIGHT = to_curvature(700)
_LEAST_STEP = const(300)  # so that a robot that creeps has its entries too
_TURN_BITS = const(5)  # from an angle to about as much of a stride


@made_at_boot
class PulseSampler(Sampler):
    """A pulse of light is slow, so a tick reads either the two side sensors or the front one.

    How a reading changes along one wall gives the heading, whatever that wall's shade. So the sides
    are kept in a `log`, for the foreground to catch up on. Entry `logged` % ENTRIES is the next.
    """

    def __init__(self, sensors: "PulsedSensors", left: int, front: int, right: int) -> None:
        super().__init__(array("i", sensors.readings))
        self.sides = (EdgeFinder(left, LEFT), EdgeFinder(right, RIGHT))
        self.walls = Snapshot(array("i", sensors.readings))  # of the next cell, at a look
        self.look_samples = 1  # of the front sensor, whose mean goes in `walls`
        self.log = array("i", bytes(4 * WORDS * ENTRIES))
        self.logged = self._unlogged = self._look_count = self._look_total = 0
        self._summed = 0
        self._sensors = sensors
        self._front = front
        self._side_mask = (1 << left) | (1 << right)

    @native
    def watch(self, tracker: "PathTracker", pose: "Pose") -> bool:
        sensors, curvature = self._sensors, tracker.curvature
        sensors.sample(self._side_mask)
        self._unlogged += 1
        left, right = self.sides
        if not -_STRAIGHT < curvature < _STRAIGHT:
            self._summed = left.total = right.total = 0
        elif (left.smoothed > left.alarm or right.smoothed > right.alarm) and not curvature:
            tracker.alarm()
        self._summed += 1
        readings = sensors.readings
        is_left = left.watch(readings[left.sensor], curvature, pose)
        return right.watch(readings[right.sensor], curvature, pose) or is_left

    def take_snapshot(self, tracker: "PathTracker", pose: "Pose") -> bool:
        snapshot = self.snapshot
        pace = abs(pose.step) + (abs(pose.turn) >> _TURN_BITS) + _LEAST_STEP
        is_log_due = self._unlogged * pace >= _STRIDE
        if is_log_due:
            self._log_sides(pose)
        if not snapshot.is_wanted or pose.correction:
            return is_log_due or not self.watch(tracker, pose)
        self._sensors.sample(1 << self._front)
        snapshot.readings[self._front] = self._sensors.readings[self._front]
        self._finish(snapshot, pose)
        return True

    def look(self, tracker: "PathTracker", pose: "Pose") -> None:
        if not self.is_looking:
            tracker.segment.look_at = NEVER
        self._sensors.sample(1 << self._front)
        self._look_total += self._sensors.readings[self._front]
        self._look_count += 1
        self.is_looking = self._look_count < self.look_samples
        if not self.is_looking:
            self.walls.readings[self._front] = self._look_total // self._look_count
            self._look_count = self._look_total = 0
            self._finish(self.walls, pose)

    def _log_sides(self, pose: "Pose") -> None:
        log, at, count = self.log, self.logged % ENTRIES * WORDS, self._summed
        left, right = self.sides
        log[at] = pose.travelled - (3 * count + 1) * pose.step // 4  # in the middle of them
        log[at + 1], log[at + 2] = pose.turned - pose.turn, count
        log[at + 3], log[at + 4] = left.total, right.total
        self._unlogged = self._summed = left.total = right.total = 0
        self.logged += 1

    def _finish(self, snapshot: Snapshot, pose: "Pose") -> None:
        left, right = self.sides
        snapshot.readings[left.sensor] = left.smoothed
        snapshot.readings[right.sensor] = right.smoothed
        snapshot.take(pose)
