"""An error-state Kalman filter: it corrects the dead reckoning, and learns the wheels by it.

Its states are what must be added to the pose, (x, y, h), and the wheels' errors: in distance d, in
turning t, their veer v, and the tyres' slip s. While the robot goes E east and N north, drives a
length L, and turns through A at G sideways gravities, the errors grow as

    h = h + A t + L v
    x = x + E d - N (h - G s)
    y = y + N d + E (h - G s)

With a gyro, v is the drift of its bias, and L stands for the time. A sensor model adds states of
its own, and supplies the measurements.
"""

from math import degrees

from ...const import const, made_at_boot
from ..units import (
    DRIFT_STEP,
    ERROR_ONE,
    FILTER_MM,
    FILTER_RADIAN,
    FILTER_RADIAN_BITS,
    GRAVITY_MM_S2,
    MM,
    RADIAN,
    SLOPE_BITS,
    TICK_HZ,
    TO_FILTER_BITS,
    UNIT_BITS,
    lever_slope,
    to_filter_angle,
    to_speed,
    to_tick_angle,
    wrapped,
)
from .kalman import FACTOR_BITS, Kalman

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..tick.pose import Pose
    from ..tick.sampler import Snapshot

X, Y, HEADING, DISTANCE_ERROR, TURN_ERROR, VEER, SLIP = 0, 1, 2, 3, 4, 5, 6

_ANGLE_PER_NOSE_MM = round(RADIAN / 100)
_GRAVITY = round(GRAVITY_MM_S2 * MM / TICK_HZ**2)
_G_BITS = const(8)
_SIDEWAYS_SHIFT = FILTER_RADIAN_BITS - _G_BITS

# Travel is held as the factor by which an error in the heading moves the robot.
_FACTOR_SHIFT = TO_FILTER_BITS + FILTER_RADIAN_BITS - FACTOR_BITS
_FACTOR_MM = MM >> _FACTOR_SHIFT
_TRAVEL_PER_FACTOR = ERROR_ONE // FILTER_RADIAN  # for an error in the wheels
_TURN_PER_FACTOR = ERROR_ONE >> FACTOR_BITS
_LEAST_TRAVEL = const(16)  # 1 mm and half a degree: less is not worth the work
_LEAST_TURN = const(500)
_NOISE_TURN = const(256)

# How fast variance grows, for each mm driven and for each 1/256 radian turned.
_DRIFT_PER_MM = const(380)  # 1 mm in a cell
_WHEELSPIN_PER_MM = const(3000)  # 2.9 mm in a cell, at twice this speed:
_RACING = to_speed(600)
_SKID_PER_TURN = const(250)  # 1.2 mm in a right angle
_VEER_BY_WHEELS = (260, 1100)  # 0.19 degrees in a cell, and 0.6 in a right angle
_VEER_BY_GYRO = (30, 60)

_WARMING_PER_TICK = const(110)  # variance of the veer: 0.15 degrees a second in five seconds
_STAND_IN_TURN_SIGMA, _STAND_IN_MISMATCH = 0.006, 0.002


@made_at_boot
class PoseFilter:
    """Corrects the tick's snapshot: `predict`, then observe, then `correct`."""

    def __init__(self, pose: "Pose", snapshot: "Snapshot") -> None:
        self.snapshot = snapshot
        self.kalman = Kalman()
        self.has_predicted = False
        self.pose = pose
        # At the last prediction.
        self._x = self._y = self._heading = self._travelled = self._ticks = 0
        for _ in range(SLIP + 1):
            self.kalman.add_state()

    def do_without_gyro(self) -> None:
        """The wheels stand in for it from now on, as well as it had measured them."""
        kalman, self.pose.is_by_gyro = self.kalman, False
        kalman.add_noise(TURN_ERROR, round(ERROR_ONE * _STAND_IN_TURN_SIGMA) ** 2)
        kalman.add_noise(VEER, self.pose.veer_for(_STAND_IN_MISMATCH) ** 2)
        self.inflate_covariance(1, 15)

    def locate(self, x_sigma_mm: float, y_sigma_mm: float, heading_sigma_rad: float) -> None:
        """The robot is at rest, and its pose has been set, as well as this."""
        pose, kalman = self.pose, self.kalman
        kalman.restart(X, 0, round(FILTER_MM * x_sigma_mm))
        kalman.restart(Y, 0, round(FILTER_MM * y_sigma_mm))
        kalman.restart(HEADING, 0, round(FILTER_RADIAN * heading_sigma_rad))
        self._x, self._y, self._heading = pose.x, pose.y, pose.heading
        self._travelled, self._ticks, self.has_predicted = pose.travelled, pose.ticks, False

    def motion_since(self) -> int:
        """In mm at the nose, roughly, from the last `predict` to the snapshot."""
        turned_mm = abs(wrapped(self.snapshot.heading - self._heading)) // _ANGLE_PER_NOSE_MM
        return abs(wrapped(self.snapshot.travelled - self._travelled)) // MM + turned_mm

    def predict(self) -> None:
        """Grow less sure, for the motion up to the snapshot."""
        snapshot, kalman = self.snapshot, self.kalman
        east = (snapshot.x - self._x) >> _FACTOR_SHIFT
        north = (snapshot.y - self._y) >> _FACTOR_SHIFT
        driven = wrapped(snapshot.travelled - self._travelled) >> _FACTOR_SHIFT
        turned = to_filter_angle(wrapped(snapshot.heading - self._heading))
        self._x, self._y, self._heading = snapshot.x, snapshot.y, snapshot.heading
        self._travelled, self.has_predicted = snapshot.travelled, True

        sideways_g = 0  # Q8: speed squared, times curvature, over gravity
        if abs(turned) > _LEAST_TURN:
            kalman.couple(HEADING, TURN_ERROR, turned // _TURN_PER_FACTOR)
            if driven > 0:
                radius_at_1g = (snapshot.step * snapshot.step // _GRAVITY) >> _FACTOR_SHIFT
                sideways_g = (radius_at_1g * turned // driven) >> _SIDEWAYS_SHIFT
        self._veer(driven)
        self._couple(X, east, -north, sideways_g)
        self._couple(Y, north, east, sideways_g)
        self._add_noise(abs(driven) // _FACTOR_MM, abs(turned) // _NOISE_TURN)
        if snapshot.step > _RACING:
            self._add_wheelspin(abs(east), abs(north))

    def depends_on_point(self, east: int, north: int, lever: int) -> None:
        """The next measurement is of where a point on the robot is, along that direction.

        An anticlockwise turn moves the point that way by `lever` a radian.
        """
        kalman = self.kalman
        kalman.depends_on(X, east >> (UNIT_BITS - SLOPE_BITS))
        kalman.depends_on(Y, north >> (UNIT_BITS - SLOPE_BITS))
        kalman.depends_on(HEADING, lever_slope(lever))

    def inflate_covariance(self, sigma_mm: int, sigma_mrad: int) -> None:
        """Something may have moved the robot that the wheels did not feel."""
        kalman = self.kalman
        kalman.add_noise(X, (sigma_mm * FILTER_MM) ** 2)
        kalman.add_noise(Y, (sigma_mm * FILTER_MM) ** 2)
        kalman.add_noise(HEADING, (sigma_mrad * FILTER_RADIAN // 1000) ** 2)

    def shift_snapshot(self) -> None:
        """Move the snapshot by what has been learnt, before it is compared again."""
        snapshot, values = self.snapshot, self.kalman.values
        snapshot.x += values[X] << TO_FILTER_BITS
        snapshot.y += values[Y] << TO_FILTER_BITS
        snapshot.heading += to_tick_angle(values[HEADING])
        values[X] = values[Y] = values[HEADING] = 0

    def correct(self) -> None:
        """Hand the tick all that has been learnt from this snapshot."""
        self.has_predicted = False
        self.shift_snapshot()
        snapshot, values = self.snapshot, self.kalman.values
        x, y, heading = snapshot.x - self._x, snapshot.y - self._y, snapshot.heading - self._heading
        self._x, self._y, self._heading = snapshot.x, snapshot.y, snapshot.heading
        if x or y or heading:
            self.pose.correct(x, y, heading)
            self.pose.allow_for(
                values[DISTANCE_ERROR], values[TURN_ERROR], values[VEER], values[SLIP]
            )

    def sigma_mm(self) -> float:
        """Of the robot's place, in the worse direction."""
        return max(self.kalman.sigma(X), self.kalman.sigma(Y)) / FILTER_MM

    def heading_sigma_deg(self) -> float:
        return degrees(self.kalman.sigma(HEADING) / FILTER_RADIAN)

    def _veer(self, driven: int) -> None:
        ticks, self._ticks = self.snapshot.ticks - self._ticks, self.snapshot.ticks
        if self.pose.is_by_gyro:
            driven = (ticks * DRIFT_STEP) >> _FACTOR_SHIFT
            self.kalman.add_noise(VEER, ticks * _WARMING_PER_TICK)
        if abs(driven) > _LEAST_TRAVEL:
            self.kalman.couple(HEADING, VEER, driven // _TRAVEL_PER_FACTOR)

    def _couple(self, axis: int, along: int, across: int, sideways_g: int) -> None:
        """`along` is the travel on that axis, and `across` is what a turn to the left adds.

        The tyres' slip, like an error in the heading, carries the robot across its line.
        """
        if abs(along) > _LEAST_TRAVEL:
            self.kalman.couple(axis, DISTANCE_ERROR, along // _TRAVEL_PER_FACTOR)
        if abs(across) > _LEAST_TRAVEL:
            self.kalman.couple(axis, HEADING, across)
            if sideways_g:
                self.kalman.couple(axis, SLIP, (-across * sideways_g) >> _G_BITS)

    def _add_wheelspin(self, east: int, north: int) -> None:
        """At speed the tyres work hard, and any bump lets them spin or lock."""
        per_mm = _WHEELSPIN_PER_MM * (self.snapshot.step - _RACING) // _RACING
        self.kalman.add_noise(X, per_mm * east // _FACTOR_MM)
        self.kalman.add_noise(Y, per_mm * north // _FACTOR_MM)

    def _add_noise(self, driven_mm: int, turned: int) -> None:
        drift = driven_mm * _DRIFT_PER_MM + turned * _SKID_PER_TURN
        self.kalman.add_noise(X, drift)
        self.kalman.add_noise(Y, drift)
        per_mm, per_turn = _VEER_BY_GYRO if self.pose.is_by_gyro else _VEER_BY_WHEELS
        self.kalman.add_noise(HEADING, driven_mm * per_mm + turned * per_turn)
