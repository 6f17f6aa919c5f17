"""One ranger's latest reading, and where its cone of light lay when that was measured.

Lengths here are in Q6 mm, and directions are in Q10.
"""

from math import degrees, radians, tan

from ...const import const
from ...maze.directions import EAST, NORTH
from ..locate.pose_filter import FILTER_MM, FILTER_RADIAN
from ..units import COSINE, RADIAN, SINE, TICK_HZ, table_step, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.rangers.mount import Mount
    from ...drivers.rangers.ranger import BaseRanger
    from ...drivers.rangers.time_of_flight import RangeSensors
    from ..locate.kalman import Kalman
    from ..tick.pose import Pose
    from ..tick.snapshot import SensorSnapshot

_MM = const(64)
_CELL = const(180 * _MM)
_HALF_WALL = const(6 * _MM)
_POSE_BITS = const(4)  # that the pose's lengths have beyond ours
_SINE_BITS = const(14)
_DIRECTION_BITS = const(10)
_GLANCING = const(590)  # the cosine of 55 degrees
_FILTER_SHIFT = const(2)
_SLOPE_BITS = const(6)
_ANGLE = round(16 * RADIAN / FILTER_RADIAN)  # the tick's angles in 16 of the filter's
_SIDEWAYS_DEG = 40
_TICK_US = 1_000_000 // TICK_HZ


class Cone:
    """`note` a reading, `aim` from a pose, and then `meet` a wall to learn what it should read."""

    def __init__(self, sensor: int, mount: "Mount", ranger: "BaseRanger") -> None:
        self.sensor = sensor
        self.mount = mount
        self.nearest, self.farthest = _MM * ranger.nearest_mm, _MM * ranger.reach_mm
        self.noise = _MM * ranger.noise_mm
        # 1 if it looks to the left, -1 to the right, and 0 ahead or behind.
        is_sideways = _SIDEWAYS_DEG < abs(mount.aim_deg) < 180 - _SIDEWAYS_DEG
        self.hand = is_sideways * (1 if mount.aim_deg > 0 else -1)
        self.is_fresh = False
        self.heading = 0
        self.side = 0  # the map's bits for the side that it was last compared with
        self._ahead, self.left = round(_MM * mount.x_mm), round(_MM * mount.y_mm)
        self._spread = round((1 << _DIRECTION_BITS) * tan(radians(ranger.cone_deg / 2)))

    def join(
        self, kalman: "Kalman", values: "tuple[float, float]", sigmas: "tuple[float, float]"
    ) -> None:
        """Make its offset in mm, and its aim in degrees, two of the filter's states."""
        self._kalman = kalman
        self._offset = kalman.add_state(round(FILTER_MM * values[0]), round(FILTER_MM * sigmas[0]))
        self._aim = kalman.add_state(
            round(FILTER_RADIAN * radians(values[1])), round(FILTER_RADIAN * radians(sigmas[1]))
        )

    def offset_mm(self) -> float:
        return self._kalman.values[self._offset] / FILTER_MM

    def aim_deg(self) -> float:
        return degrees(self._kalman.values[self._aim] / FILTER_RADIAN)

    def depends_on_own_errors(self, lever_mm: int) -> None:
        """For a fix on the wall last met. Its aim moves the spot by `lever_mm` a radian."""
        self._kalman.depends_on(self._offset, -self.facing >> (_DIRECTION_BITS - _SLOPE_BITS))
        self._kalman.depends_on(self._aim, lever_mm >> 2)

    def note(self, sensors: "RangeSensors", pose: "Pose") -> None:
        """Take the reading that has just come, and wind the robot back to when it was measured."""
        age_us = sensors.age_us - _TICK_US // 2  # the pose is half a tick old itself, on average
        self._reading = _MM * sensors.readings[self.sensor]
        self.travelled = pose.travelled - pose.step * age_us // _TICK_US
        self.heading = pose.heading - pose.turn * (age_us >> 3) // (_TICK_US >> 3)
        correction = pose.correction  # which the tick has yet to add
        if correction:
            self.heading += correction[2]
        self.blur = (abs(pose.step) * sensors.age_doubt_us // _TICK_US) >> _POSE_BITS
        self.is_fresh = True

    def aim(self, pose: "Pose | SensorSnapshot") -> None:
        """`pose` may be from a little before or after the reading."""
        self.range = self._reading - (self._kalman.values[self._offset] >> _FILTER_SHIFT)
        ahead = self._ahead - (wrapped(pose.travelled - self.travelled) >> _POSE_BITS)
        step = table_step(self.heading)
        self.lever_x = (ahead * COSINE[step] - self.left * SINE[step]) >> _SINE_BITS
        self.lever_y = (ahead * SINE[step] + self.left * COSINE[step]) >> _SINE_BITS
        self.x = (pose.x >> _POSE_BITS) + self.lever_x
        self.y = (pose.y >> _POSE_BITS) + self.lever_y
        step = table_step(self.heading + ((self._kalman.values[self._aim] * _ANGLE) >> 4))
        self.dx = COSINE[step] >> (_SINE_BITS - _DIRECTION_BITS)
        self.dy = SINE[step] >> (_SINE_BITS - _DIRECTION_BITS)

    def meet(self, column: int, row: int, way: int) -> bool:
        """Whether the cone faces that side of that cell. If it does, this sets:

        reach      the range to the wall's face
        facing     the cosine of the incidence
        spot       where the axis falls, north or east of the post at that end of the wall
        radius     half of the width that is lit
        clearance  from the edge of the light to the nearer post
        """
        if way & 1:
            across, along = self.x - column * _CELL, self.y - row * _CELL
            self.facing, self.slant = self.dx, self.dy
        else:
            across, along = self.y - row * _CELL, self.x - column * _CELL
            self.facing, self.slant = self.dy, self.dx
        if way != NORTH and way != EAST:
            across, self.facing = _CELL - across, -self.facing
        if self.facing < _GLANCING:
            return False
        self.reach = ((_CELL - _HALF_WALL - across) << _DIRECTION_BITS) // self.facing
        self.spot = along + ((self.reach * self.slant) >> _DIRECTION_BITS)
        self.radius = self.reach * self._spread // self.facing
        self.clearance = min(self.spot, _CELL - self.spot) - _HALF_WALL - self.radius
        return self.reach > 0
