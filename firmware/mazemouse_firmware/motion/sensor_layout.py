"""What each wall sensor is for, and where the robot should be when it looks, from their places."""

from math import radians, tan

from ..maze.directions import LEFT, RIGHT
from ..maze.geometry import HALF_CELL_MM, WALL_FACE_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..drivers.rangers.mount import Mount

_BEST_SIDE_AIM_DEG = 55
_BEST_LOOK_MM = HALF_CELL_MM + 35  # as one search turn ends, which leaves time to plan the next
# Where a side beam may fall at a look, ahead of the wall's middle. Any earlier, a post looks
# like a side wall; any later, the front wall does.
_EARLIEST_SPOT_MM, _LATEST_SPOT_MM = -50, 15


class SensorLayout:
    """`left`, `front` and `right` are the numbers of the sensors that read those walls.

    They do so with the axle `look_mm` short of the middle of the cell, or after a turn a
    little less, down to `latest_look_mm`.
    """

    def __init__(self, mounts: "Sequence[Mount]") -> None:
        self.mounts = mounts
        self.left = self._aimed_nearest(LEFT * _BEST_SIDE_AIM_DEG)
        self.front = self._aimed_nearest(0)
        self.right = self._aimed_nearest(RIGHT * _BEST_SIDE_AIM_DEG)
        spot_mm = (spot_ahead_mm(mounts[self.left]) + spot_ahead_mm(mounts[self.right])) / 2
        self.latest_look_mm = spot_mm - _LATEST_SPOT_MM
        self.look_mm = min(max(_BEST_LOOK_MM, self.latest_look_mm), spot_mm - _EARLIEST_SPOT_MM)

    def _aimed_nearest(self, aim_deg: float) -> int:
        misses_deg = [abs(mount.aim_deg - aim_deg) for mount in self.mounts]
        return misses_deg.index(min(misses_deg))


def spot_ahead_mm(mount: "Mount") -> float:
    """How far ahead of the axle a side sensor's beam meets the wall, in mid-corridor."""
    return mount.x_mm + (WALL_FACE_MM - abs(mount.y_mm)) / tan(radians(abs(mount.aim_deg)))
