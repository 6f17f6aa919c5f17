"""Where the robot believes itself to be, kept up by dead reckoning."""

from math import pi

from ...const import const
from ..units import COSINE, MM, RADIAN, SINE, TICK_HZ, TURN, table_step, to_angle, to_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers import Hardware
    from ...profile import Profile

_SINE_BITS = const(14)
_ANGLE_MASK = const((1 << 24) - 1)
_LENGTH_BITS = const(8)  # of the length for each count
_BIAS_BITS = const(3)  # of the gyro's bias, in counts
_GYRO_BITS = const(6)  # of the angle for each of its counts


class Pose:
    """Mid-axle, from the centre of the south-west post. The gyro gives the heading if it can."""

    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self._left_moved = hardware.left_encoder.moved
        self._right_moved = hardware.right_encoder.moved
        self.gyro = hardware.gyro
        self._gyro_bias = 0
        wheels = profile["wheels"]
        count_mm = pi * wheels["diameter_mm"] / wheels["counts_per_turn"]
        # One wheel's count moves the middle of the axle half as far.
        self._length_per_count = round((1 << _LENGTH_BITS) * MM * count_mm / 2)
        if self.gyro:
            turns_per_count = self.gyro.mdps_per_count / 360_000 / TICK_HZ
            self._nominal_angle = (1 << _GYRO_BITS) * TURN * turns_per_count
        else:
            self._nominal_angle = RADIAN * count_mm / wheels["track_mm"]
        self.scale_turns(1.0)
        self.step = self.turn = 0  # in the last tick
        self.travelled = 0  # a total that no correction touches. It wraps round as angles do
        self.set(0, 0, 0)

    def scale_turns(self, turn_scale: float) -> None:
        """Allow for the real track, or the gyro's real scale."""
        self._angle_per_count = round(self._nominal_angle * turn_scale)

    def set_gyro_bias(self, counts: float) -> None:
        self._gyro_bias = round(counts * (1 << _BIAS_BITS))

    def set(self, x_mm: float, y_mm: float, heading_rad: float) -> None:
        self.x, self.y = to_length(x_mm), to_length(y_mm)
        self.heading = to_angle(heading_rad) & _ANGLE_MASK
        # To x, y and the heading. The foreground sets it, and the tick adds it.
        self.correction: "tuple[int, int, int] | None" = None

    def take_correction(self) -> None:
        if self.correction:
            x, y, heading = self.correction
            self.x += x
            self.y += y
            self.heading += heading
            self.correction = None

    def reckon(self) -> None:
        """Add one tick's motion. Half of the last bit is added before a shift, to round."""
        left, right = self._left_moved(), self._right_moved()
        step = ((left + right) * self._length_per_count + (1 << (_LENGTH_BITS - 1))) >> _LENGTH_BITS
        if self.gyro:
            rate = (self.gyro.rate() << _BIAS_BITS) - self._gyro_bias
            turn = rate * self._angle_per_count + (1 << (_BIAS_BITS + _GYRO_BITS - 1))
            turn >>= _BIAS_BITS + _GYRO_BITS
        else:
            turn = (right - left) * self._angle_per_count
        self.step, self.turn = step, turn
        self.travelled = (self.travelled + step) & _ANGLE_MASK

        midway = table_step(self.heading + turn // 2)
        self.x += (step * COSINE[midway]) >> _SINE_BITS
        self.y += (step * SINE[midway]) >> _SINE_BITS
        self.heading = (self.heading + turn) & _ANGLE_MASK
