"""A Kalman filter in small integers, which weighs each sighting against the dead reckoning.

Here a length is in 1/64 mm and an angle in 1/16384 radian, which moves a point 256 mm away
by one such length. So all three states are of a size, and share one scale.
"""

from ...const import const
from ..units import MM, RADIAN, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..tick.pose import Pose
    from ..tick.snapshot import SensorSnapshot

_ANGLE = round(RADIAN / 16384)  # in the pose's angles
_MOST_DOUBT = const(1 << 17)  # (5.7 mm)**2, which keeps the products small integers

# How fast variance grows: for each mm driven, and for each 1/4096 of a turn.
_DRIFT_PER_MM = const(16)  # 0.8 mm in a cell
_SKID_PER_TURN = const(8)  # 1.4 mm in a right angle
_VEER_BY_WHEELS = (20, 12)  # 0.2 degrees in a cell, 0.4 in a right angle
_VEER_BY_GYRO = (5, 5)


class Kalman:
    """Holds the covariance of x, y and the heading, called `a` for angle. Corrects a snapshot."""

    def __init__(self, snapshot: "SensorSnapshot", has_gyro: bool) -> None:
        self._snapshot = snapshot
        self._veer_per_mm, self._veer_per_turn = _VEER_BY_GYRO if has_gyro else _VEER_BY_WHEELS

    def reset(self, pose: "Pose", sigma_mm: float, sigma_rad: float) -> None:
        self._xx = self._yy = round((64 * sigma_mm) ** 2)
        self._aa = round((16384 * sigma_rad) ** 2)
        self._xy = self._xa = self._ya = 0
        self._x, self._y, self._heading = pose.x, pose.y, pose.heading
        self._travelled = pose.travelled

    def predict(self) -> None:
        """Grow less sure, for the motion since the last snapshot."""
        snapshot = self._snapshot
        step = abs(wrapped(snapshot.travelled - self._travelled))
        turn = abs(wrapped(snapshot.heading - self._heading)) >> 12
        swing_x, swing_y = self._y - snapshot.y >> 6, snapshot.x - self._x >> 6
        self._x, self._y, self._heading = snapshot.x, snapshot.y, snapshot.heading
        self._travelled = snapshot.travelled

        # An error in the heading has become one across the line of travel. 12 bits up.
        aa, old_xa, old_ya = self._aa, self._xa, self._ya
        xa, ya = old_xa + (swing_x * aa >> 12), old_ya + (swing_y * aa >> 12)
        drift = step * _DRIFT_PER_MM // MM + turn * _SKID_PER_TURN
        xx = self._xx + (swing_x * (old_xa + xa) >> 12) + drift
        yy = self._yy + (swing_y * (old_ya + ya) >> 12) + drift
        xy = self._xy + (swing_x * old_ya + swing_y * xa >> 12)

        if aa < _MOST_DOUBT:
            self._aa = aa + step * self._veer_per_mm // MM + turn * self._veer_per_turn
        if xx > _MOST_DOUBT:  # shrinking a row with its column leaves a true covariance
            xx, xy, xa = 13 * xx >> 4, 7 * xy >> 3, 7 * xa >> 3
        if yy > _MOST_DOUBT:
            yy, xy, ya = 13 * yy >> 4, 7 * xy >> 3, 7 * ya >> 3
        self._xx, self._yy, self._xy = xx, yy, xy
        self._xa, self._ya = xa, ya

    def observe(self, hx: int, hy: int, lever_mm: int, innovation: int, variance: int) -> None:
        """Learn that a point on a beam lies `innovation` farther than believed.

        It is measured along the unit vector (hx, hy), 8 bits up, in which direction an
        anticlockwise turn moves the point by `lever_mm` a radian.
        """
        ha = lever_mm
        px = self._xx * hx + self._xy * hy + self._xa * ha >> 8
        py = self._xy * hx + self._yy * hy + self._ya * ha >> 8
        pa = self._xa * hx + self._ya * hy + self._aa * ha >> 8
        total = (px * hx + py * hy + pa * ha >> 8) + variance >> 2
        gain_x, gain_y, gain_a = (px << 10) // total, (py << 10) // total, (pa << 10) // total

        snapshot = self._snapshot  # the gains are 12 bits up
        snapshot.x += gain_x * innovation >> 8
        snapshot.y += gain_y * innovation >> 8
        snapshot.heading += (gain_a * innovation >> 8) * _ANGLE >> 4
        self._xx -= gain_x * px >> 12
        self._xy -= gain_x * py >> 12
        self._xa -= gain_x * pa >> 12
        self._yy -= gain_y * py >> 12
        self._ya -= gain_y * pa >> 12
        self._aa -= gain_a * pa >> 12

    def take_correction(self) -> "tuple[int, int, int]":
        """How far the snapshot has been moved since `predict`."""
        snapshot = self._snapshot
        correction = (snapshot.x - self._x, snapshot.y - self._y, snapshot.heading - self._heading)
        self._x, self._y, self._heading = snapshot.x, snapshot.y, snapshot.heading
        return correction
