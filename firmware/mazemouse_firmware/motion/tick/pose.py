"""Where the robot believes itself to be, kept up by dead reckoning."""

from math import pi

from ...const import const, made_at_boot, native
from ..units import (
    ANGLE_MASK,
    COSINE,
    DRIFT_STEP,
    ERROR_BITS,
    ERROR_ONE,
    GRAVITY_MM_S2,
    LAG_BITS,
    MM,
    RADIAN,
    RATE_BITS,
    SINE,
    SINE_BITS,
    SLIP_ONE,
    TICK_HZ,
    TURN,
    table_step,
    to_angle,
    to_length,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers import Hardware
    from ...profile import Profile
    from .checked_gyro import CheckedGyro

_COARSE_BITS = const(2)  # dropped from a correction, so that its product with a sine stays small
_LENGTH_BITS = const(8)  # of the length for each count
_GYRO_BITS = const(8)  # of the angle for each of its counts
_VEER_BITS = const(13)  # of the angle for each length
_SLIP_BITS = const(18)  # of the course's lag for each unit of speed


_VEER_MM = const(256)
_VEER_SCALE = round((1 << (_VEER_BITS + 16)) * RADIAN / (ERROR_ONE * _VEER_MM * MM))  # Q16
_SLIP_SCALE = round((1 << (_SLIP_BITS + 16)) * TICK_HZ**2 / (SLIP_ONE * GRAVITY_MM_S2 * MM))  # Q16


@made_at_boot
class Pose:
    """Mid-axle, from the centre of the south-west post. The gyro gives the heading if it can.

    `allow_for` sets how the wheels differ from the profile's.
    """

    # How far out their scale may be, as one sigma, before and after a search has measured it.
    distance_sigmas = (0.021, 0.003)
    stalled_ticks = TICK_HZ // 6  # for which the wheels may stand still, however they are driven

    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self._left_moved = hardware.left_encoder.moved
        self._right_moved = hardware.right_encoder.moved
        self.tune(hardware, profile)
        self.step = self.turn = 0  # in the last tick
        self.spin_counts = 0  # the right wheel's less the left's, in the same
        self.corrected_ahead = self.corrected_left = 0  # totals, for the flight recorder
        self.lag = 0  # of the course behind the heading, in Q8 ticks
        self.travelled = self.turned = 0  # totals that no correction touches. Both wrap round
        self.ticks = 0  # that have been reckoned
        self.set(0, 0, 0)

    def tune(self, hardware: "Hardware", profile: "Profile") -> None:
        """Go by the profile's wheels."""
        self.gyro = _checked_gyro(hardware, profile)
        self.is_by_gyro = bool(self.gyro)  # until that sticks
        self.wheels = wheels = profile["wheels"]
        self.track_mm: float = wheels["track_mm"]
        count_mm = pi * wheels["diameter_mm"] / wheels["counts_per_turn"]
        # One wheel's count moves the middle of the axle half as far.
        self.half_count = to_length(count_mm / 2)
        self._nominal_length = round((1 << _LENGTH_BITS) * MM * count_mm / 2)
        if self.gyro:
            turns_per_count = self.gyro.mdps_per_count / 360_000 / TICK_HZ
            self._nominal_angle = round((1 << _GYRO_BITS) * TURN * turns_per_count)
        else:
            self._nominal_angle = round(RADIAN * count_mm / self.track_mm)
        self.allow_for(0, 0, 0, 0)

    def allow_for(self, distance_error: int, turn_error: int, veer: int, slip: int) -> None:
        """The errors are shares of ERROR_ONE, and so is `veer`: radians to the left in 256 mm.

        `slip` is the tyres' slip angle for each g sideways, in radians times SLIP_ONE.
        """
        self.distance_error, self.turn_error = distance_error, turn_error
        self.veer, self.slip = veer, slip
        self._length_per_count = _scaled(self._nominal_length, distance_error)
        self._angle_per_count = _scaled(self._nominal_angle, turn_error)
        self._angle_per_length = (veer * _VEER_SCALE) >> 16
        self._lag_per_speed = (slip * _SLIP_SCALE) >> 16

    def veer_for(self, mismatch: float) -> int:
        """With the right wheel larger than the left by this share."""
        return round(ERROR_ONE * mismatch * _VEER_MM / self.track_mm)

    def set_gyro_bias(self, counts: float) -> None:
        if self.gyro:
            self.gyro.bias = round(counts * (1 << RATE_BITS))

    def set(self, x_mm: float, y_mm: float, heading_rad: float) -> None:
        self.x, self.y = to_length(x_mm), to_length(y_mm)
        self.heading = to_angle(heading_rad) & ANGLE_MASK
        # To x, y and the heading. The foreground sets it, and the tick adds it.
        self.correction: "tuple[int, int, int] | None" = None

    def correct(self, x: int, y: int, heading: int) -> None:
        """From the foreground."""
        self.correction = (x, y, heading)
        step = table_step(self.heading)
        x, y = x >> _COARSE_BITS, y >> _COARSE_BITS
        self.corrected_ahead += (x * COSINE[step] + y * SINE[step]) >> (SINE_BITS - _COARSE_BITS)
        self.corrected_left += (y * COSINE[step] - x * SINE[step]) >> (SINE_BITS - _COARSE_BITS)

    def take_correction(self) -> None:
        if self.correction:
            x, y, heading = self.correction
            self.x += x
            self.y += y
            self.heading += heading
            self.correction = None

    @native
    def reckon(self) -> None:
        """Add one tick's motion. Half of the last bit is added before a shift, to round."""
        left, right = self._left_moved(), self._right_moved()
        self.spin_counts = right - left
        step = ((left + right) * self._length_per_count + (1 << (_LENGTH_BITS - 1))) >> _LENGTH_BITS
        if self.gyro:
            rate = self.gyro.measure(right - left, step)
            turn = rate * self._angle_per_count + (1 << (RATE_BITS + _GYRO_BITS - 1))
            turn >>= RATE_BITS + _GYRO_BITS
        else:
            turn = (right - left) * self._angle_per_count
        turn += ((DRIFT_STEP if self.is_by_gyro else step) * self._angle_per_length) >> _VEER_BITS
        self.ticks += 1
        self.step, self.turn = step, turn
        self.travelled = (self.travelled + step) & ANGLE_MASK
        self.turned = (self.turned + turn) & ANGLE_MASK

        # Tyres creep outwards in a turn, so the course lags the heading.
        self.lag = lag = (step * self._lag_per_speed) >> (_SLIP_BITS - LAG_BITS)
        midway = table_step(self.heading + turn // 2 - ((turn * lag) >> LAG_BITS))
        self.x += (step * COSINE[midway]) >> SINE_BITS
        self.y += (step * SINE[midway]) >> SINE_BITS
        self.heading = (self.heading + turn) & ANGLE_MASK


def _checked_gyro(hardware: "Hardware", profile: "Profile") -> "CheckedGyro | None":
    if not hardware.gyro:
        return None
    from .checked_gyro import CheckedGyro

    return CheckedGyro(hardware.gyro, profile)


def _scaled(nominal: int, error: int) -> int:
    return nominal + ((nominal * (error >> 4) + (1 << (ERROR_BITS - 5))) >> (ERROR_BITS - 4))
