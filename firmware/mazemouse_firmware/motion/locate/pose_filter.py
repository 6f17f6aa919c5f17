"""Weighs what the sensors see against the dead reckoning, and learns the wheels by it.

Lengths here are in Q8 mm, angles in Q16 radians, and the wheels' errors are the Pose's.
"""

from math import radians

from ...const import const
from ..tick.pose import ERROR_ONE, SLIP_ONE
from ..units import MM, RADIAN, TICK_HZ, wrapped
from .kalman import Kalman

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..tick.control import Control

FILTER_MM, FILTER_RADIAN = 1 << 8, 1 << 16

# The first three states are what must be added to the pose. A localiser may add more states.
X, Y, HEADING, _DISTANCE_ERROR, _TURN_ERROR, _VEER, _SLIP = range(7)

_LENGTH_SHIFT = const(2)  # from the tick's lengths
_ANGLE = const(652)  # the tick's angles in 16 of the filter's
_GRAVITY = round(9810 * MM / TICK_HZ**2)

# How fast variance grows, for each mm driven and for each 1/256 radian turned.
_DRIFT_PER_MM = const(160)  # 0.65 mm in a cell
_SKID_PER_TURN = const(250)  # 1.2 mm in a right angle
_VEER_BY_WHEELS = (200, 400)  # 0.17 degrees in a cell, and 0.35 in a right angle
_VEER_BY_GYRO = (30, 60)

# How far out the wheels may be, as one sigma, before and after a search has measured them.
_DISTANCE_SIGMAS = (0.018, 0.003)
_TURN_SIGMA = 0.003  # the start sequence has timed a turn
_MISMATCH_SIGMAS = (0.006, 0.001)
_SLIP_SIGMAS_DEG_PER_G = (2.5, 1.2)
_GYRO_MISMATCH = 0.0002  # as much as the drift of its bias


class PoseFilter:
    """Corrects the tick's snapshot: `predict`, then observe, then `correct`."""

    def __init__(self, control: "Control", track_mm: float) -> None:
        self._pose, self._snapshot = control.pose, control.snapshot
        self._track_mm = track_mm
        self._veer_per_mm, self._veer_per_turn = (
            _VEER_BY_GYRO if self._pose.gyro else _VEER_BY_WHEELS
        )
        self.kalman = Kalman()

    def start(self, wheels_are_known: bool) -> None:
        """Afresh, with a new `kalman`. Call `locate` next."""
        pose, known = self._pose, int(wheels_are_known)
        mismatch = _GYRO_MISMATCH if pose.gyro else _MISMATCH_SIGMAS[known]
        self.kalman = kalman = Kalman()
        for _ in (X, Y, HEADING):
            kalman.add_state(0, 0)
        kalman.add_state(pose.distance_error, round(ERROR_ONE * _DISTANCE_SIGMAS[known]))
        kalman.add_state(pose.turn_error, round(ERROR_ONE * _TURN_SIGMA))
        kalman.add_state(pose.veer, pose.veer_for(mismatch, self._track_mm))
        kalman.add_state(pose.slip, round(SLIP_ONE * radians(_SLIP_SIGMAS_DEG_PER_G[known])))

    def locate(self, x_sigma_mm: float, y_sigma_mm: float, heading_sigma_rad: float) -> None:
        """The robot is at rest, and its pose has been set, as well as this."""
        pose, kalman = self._pose, self.kalman
        kalman.restart(X, 0, round(FILTER_MM * x_sigma_mm))
        kalman.restart(Y, 0, round(FILTER_MM * y_sigma_mm))
        kalman.restart(HEADING, 0, round(FILTER_RADIAN * heading_sigma_rad))
        self._x, self._y, self._heading = pose.x, pose.y, pose.heading
        self._travelled = pose.travelled

    def motion_since(self) -> int:
        """In mm at the nose, roughly, from the last `predict` to the snapshot."""
        snapshot = self._snapshot
        turned_mm = abs(wrapped(snapshot.heading - self._heading)) // round(RADIAN / 100)
        return abs(wrapped(snapshot.travelled - self._travelled)) // MM + turned_mm

    def predict(self) -> None:
        """Grow less sure, for the motion up to the snapshot."""
        snapshot, kalman = self._snapshot, self.kalman
        east, north = (snapshot.x - self._x) >> 6, (snapshot.y - self._y) >> 6  # Q4 mm
        driven = wrapped(snapshot.travelled - self._travelled) >> 6
        turned = (wrapped(snapshot.heading - self._heading) << 4) // _ANGLE
        self._x, self._y, self._heading = snapshot.x, snapshot.y, snapshot.heading
        self._travelled = snapshot.travelled

        # The tyres' slip, like an error in the heading, carries the robot across its line.
        sideways_g = 0  # Q8
        if abs(turned) > 500 and driven > 0:
            sideways_g = (snapshot.step * snapshot.step // _GRAVITY) * (turned >> 4) // driven >> 10
        self._couple(X, east, -north, sideways_g)
        self._couple(Y, north, east, sideways_g)
        if driven:
            kalman.couple(HEADING, _VEER, driven >> 2)
        if abs(turned) > 500:
            kalman.couple(HEADING, _TURN_ERROR, turned >> 6)

        driven, turned = abs(driven), abs(turned) >> 8
        drift = (driven * _DRIFT_PER_MM >> 4) + turned * _SKID_PER_TURN
        kalman.widen(X, drift)
        kalman.widen(Y, drift)
        kalman.widen(HEADING, (driven * self._veer_per_mm >> 4) + turned * self._veer_per_turn)

    def depends_on_point(self, east: int, north: int, lever_mm: int) -> None:
        """The next measurement is of where a point on the robot is, along a unit vector in Q6.

        An anticlockwise turn moves the point that way by `lever_mm` a radian.
        """
        kalman = self.kalman
        kalman.depends_on(X, east)
        kalman.depends_on(Y, north)
        kalman.depends_on(HEADING, lever_mm >> 2)

    def doubt(self, sigma_mm: int, sigma_mrad: int) -> None:
        """Something may have moved the robot that the wheels did not feel."""
        kalman = self.kalman
        kalman.widen(X, (sigma_mm * FILTER_MM) ** 2)
        kalman.widen(Y, (sigma_mm * FILTER_MM) ** 2)
        kalman.widen(HEADING, (sigma_mrad * FILTER_RADIAN // 1000) ** 2)

    def shift_snapshot(self) -> None:
        """Move the snapshot by what has been learnt, before it is compared again."""
        snapshot, values = self._snapshot, self.kalman.values
        snapshot.x += values[X] << _LENGTH_SHIFT
        snapshot.y += values[Y] << _LENGTH_SHIFT
        snapshot.heading += (values[HEADING] * _ANGLE) >> 4
        values[X] = values[Y] = values[HEADING] = 0

    def correct(self) -> None:
        """Hand the tick all that has been learnt since `predict`."""
        self.shift_snapshot()
        snapshot, values = self._snapshot, self.kalman.values
        x, y, heading = snapshot.x - self._x, snapshot.y - self._y, snapshot.heading - self._heading
        self._x, self._y, self._heading = snapshot.x, snapshot.y, snapshot.heading
        if x or y or heading:
            self._pose.correct(x, y, heading)
            self._pose.allow_for(
                values[_DISTANCE_ERROR], values[_TURN_ERROR], values[_VEER], values[_SLIP]
            )

    def sigma_mm(self) -> float:
        """Of the robot's place, in the worse direction."""
        return max(self.kalman.sigma(X), self.kalman.sigma(Y)) / FILTER_MM

    def _couple(self, axis: int, along: int, across: int, sideways_g: int) -> None:
        """`along` is the travel on that axis, and `across` is what a turn to the left adds."""
        kalman = self.kalman
        if abs(along) > 16:
            kalman.couple(axis, _DISTANCE_ERROR, along >> 2)
        if abs(across) > 16:
            kalman.couple(axis, HEADING, across)
            if sideways_g:
                kalman.couple(axis, _SLIP, (-across * sideways_g) >> 8)
