"""The sensors' readings and the pose at that moment, handed from the tick to the foreground."""

from array import array

from ...const import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .edge_finder import EdgeFinder
    from .pose import Pose


class SensorSnapshot:
    """The tick writes it only while `is_wanted`, and the foreground reads it only after."""

    def __init__(self, sensor_count: int) -> None:
        self.is_wanted = False
        self.sensor = 0  # the one to read afresh. Side sensors always are
        self.readings = array("i", [0] * sensor_count)
        self.x = self.y = self.heading = self.travelled = self.step = self.turn = 0

    @native
    def take(self, readings: "Sequence[int]", sides: "Sequence[EdgeFinder]", pose: "Pose") -> None:
        taken, sensor = self.readings, self.sensor
        left, right = sides
        taken[sensor] = readings[sensor]
        taken[left.sensor], taken[right.sensor] = left.level, right.level
        self.x, self.y = pose.x, pose.y
        self.heading, self.travelled = pose.heading, pose.travelled
        self.step, self.turn = pose.step, pose.turn
        self.is_wanted = False
