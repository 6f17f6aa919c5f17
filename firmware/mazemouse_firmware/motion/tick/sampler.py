"""A sensor model's half of the tick, and the snapshots that it hands to the foreground."""

from ...const import made_at_boot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from .path_tracker import PathTracker
    from .pose import Pose


@made_at_boot
class Snapshot:
    """The pose and readings at one moment. The tick writes it only while it `is_wanted`."""

    def __init__(self, readings: "array[int]") -> None:
        self.is_wanted = False
        self.readings = readings
        self.x = self.y = self.heading = self.travelled = self.turned = self.step = self.turn = 0
        self.ticks = 0

    def take(self, pose: "Pose") -> None:
        self.x, self.y, self.heading = pose.x, pose.y, pose.heading
        self.travelled, self.turned = pose.travelled, pose.turned
        self.step, self.turn, self.ticks = pose.step, pose.turn, pose.ticks
        self.is_wanted = False


class Sampler:
    """For sensors that the foreground reads, it only takes snapshots of the pose."""

    def __init__(self, readings: "array[int]") -> None:
        self.snapshot = Snapshot(readings)
        self.is_looking = False

    def watch(self, tracker: "PathTracker", pose: "Pose") -> bool:
        """In every tick that has no other use for the sensors. True if that took long."""
        return False

    def take_snapshot(self, tracker: "PathTracker", pose: "Pose") -> bool:
        """If one is wanted. False if it had no time, and should be asked again."""
        if self.snapshot.is_wanted and not pose.correction:
            self.snapshot.take(pose)
        return True

    def look(self, tracker: "PathTracker", pose: "Pose") -> None:
        """From where a segment says to `look_at` the next cell, and for as long as `is_looking`."""
