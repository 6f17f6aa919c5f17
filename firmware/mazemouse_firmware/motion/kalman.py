"""A Kalman filter in small integers, which weighs each sighting against the dead reckoning.

Here a length is in 1/64 mm and an angle in 1/16384 radian, which moves a point 256 mm away
by one such length. So all three states are of a size, and share one scale.
"""

from ..const import const
from .units import HALF_TURN, MM, RADIAN, TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pose import Pose

_ANGLE = round(RADIAN / 16384)  # in the pose's angles
_MOST_DOUBT = const(1 << 17)  # (5.7 mm)**2, which keeps every product under 2**30

# How fast variance grows: for each mm driven, and for each 1/4096 of a turn.
_DRIFT_PER_MM = const(16)  # 0.8 mm in a cell
_SKID_PER_TURN = const(8)  # 1.4 mm in a right angle
_VEER_BY_WHEELS = (20, 12)  # 0.2 degrees in a cell, 0.4 in a right angle
_VEER_BY_GYRO = (5, 5)


class Kalman:
    """Holds the covariance of x, y and the heading, called `a` for angle."""

    def __init__(self, pose: "Pose") -> None:
        self._pose = pose
        self._veer_per_mm, self._veer_per_turn = _VEER_BY_GYRO if pose.gyro else _VEER_BY_WHEELS
        self.reset(0, 0)

    def reset(self, sigma_mm: float, sigma_rad: float) -> None:
        self._xx = self._yy = round((64 * sigma_mm) ** 2)
        self._aa = round((16384 * sigma_rad) ** 2)
        self._xy = self._xa = self._ya = 0
        self._travelled, self._turned = self._pose.travelled, self._pose.turned
        self._innovation = self._variance = self._hx = self._hy = self._ha = 0

    def predict(self) -> None:
        """Grow less sure, for the motion since the last call."""
        pose = self._pose
        step = ((pose.travelled - self._travelled + HALF_TURN) & (TURN - 1)) - HALF_TURN
        turn = ((pose.turned - self._turned + HALF_TURN) & (TURN - 1)) - HALF_TURN
        self._travelled, self._turned = pose.travelled, pose.turned

        # An error in the heading has become one across the line of travel. 12 bits up.
        swing_x, swing_y = -(step >> 6) * pose.sin >> 14, (step >> 6) * pose.cos >> 14
        aa, old_xa, old_ya = self._aa, self._xa, self._ya
        xa, ya = old_xa + (swing_x * aa >> 12), old_ya + (swing_y * aa >> 12)
        step, turn = abs(step), abs(turn) >> 12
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
        """Note, for `correct`, that a point on a beam lies `innovation` farther than believed.

        It is measured along the unit vector (hx, hy), 8 bits up, in which direction an
        anticlockwise turn moves the point by `lever_mm` a radian.
        """
        self._hx, self._hy, self._ha = hx, hy, lever_mm
        self._innovation, self._variance = innovation, variance

    def correct(self) -> None:
        hx, hy, ha = self._hx, self._hy, self._ha
        px = self._xx * hx + self._xy * hy + self._xa * ha >> 8
        py = self._xy * hx + self._yy * hy + self._ya * ha >> 8
        pa = self._xa * hx + self._ya * hy + self._aa * ha >> 8
        total = (px * hx + py * hy + pa * ha >> 8) + self._variance >> 2
        gain_x, gain_y, gain_a = (px << 10) // total, (py << 10) // total, (pa << 10) // total

        pose, innovation = self._pose, self._innovation  # the gains are 12 bits up
        pose.x += gain_x * innovation >> 8
        pose.y += gain_y * innovation >> 8
        pose.heading += (gain_a * innovation >> 8) * _ANGLE >> 4
        self._xx -= gain_x * px >> 12
        self._xy -= gain_x * py >> 12
        self._xa -= gain_x * pa >> 12
        self._yy -= gain_y * py >> 12
        self._ya -= gain_y * pa >> 12
        self._aa -= gain_a * pa >> 12
