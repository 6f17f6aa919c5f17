"""From speed and turn to duty: feed-forward, feedback, and learning each motor's gain.

A motor obeys  time_constant * acceleration + speed = demand,  so demands are speeds too.
"""

from ...const import const
from ..units import MM, RADIAN, TICK_HZ, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...drivers import Hardware
    from .path_tracker import Follower
    from .pose import Pose

_FULL_DUTY = const(65535)
_MOST_LAG = const(8 * 1024)  # 8 mm

# How briskly each loop closes an error, in rad/s, and its damping ratio.
_FORWARD = (20, 0.85)
_TURNING_BY_WHEELS = (34, 0.85)
_TURNING_BY_GYRO = (28, 1.05)
_MOST_RIM_LAG = const(3 * 1024)  # pulling harder than this only makes the tyres skid
YAW_SHARE = 0.9  # the time constant of a spin, against that of a straight


class Servo:
    def __init__(self, hardware: "Hardware", profile: "dict[str, Any]") -> None:
        motors = profile["motors"]
        self._drive_left = hardware.left_motor.drive
        self._drive_right = hardware.right_motor.drive
        # Duty for each unit of demand, 16 bits up. It depends on a battery that cannot be read.
        gain = round(
            65536 * _FULL_DUTY / to_speed(motors["speed_mm_s_per_v"] * motors["battery_v"])
        )
        self._left_gain = self._right_gain = self._nominal_gain = gain
        self._dead_band = to_speed(motors["speed_mm_s_per_v"] * motors["dead_band_v"])
        self._angle_per_rim = round(RADIAN / (MM * profile["wheels"]["track_mm"] / 2))
        lag_s = motors["time_constant_s"]
        turning = _TURNING_BY_GYRO if hardware.gyro else _TURNING_BY_WHEELS
        self._tuning = _tune(lag_s, *_FORWARD) + _tune(lag_s * YAW_SHARE, *turning)
        # A gyro's rate needs no smoothing, whose delay would let a skid grow into a weave.
        self._blur = 0 if hardware.gyro else 2
        self.reset()

    def reset(self) -> None:
        self._speed = self._rim = 0  # as last asked for; `rim` is the wheels' share of the turn
        self._lag = self._speed_error = self._rim_error = self._ahead_fix = self._turn_fix = 0
        self._flat_out = False

    def drive(self, follower: "Follower", pose: "Pose") -> None:
        forward_ticks, forward_p, forward_d, turning_ticks, turning_p, turning_d = self._tuning
        per_rim, old_speed, old_rim = self._angle_per_rim, self._speed, self._rim

        # What was asked of the last tick, less what happened.
        short, error = old_speed - pose.step, self._speed_error
        self._speed_error = error = error + (short - error + 2 >> 2)
        lag = self._lag + short
        if -_MOST_LAG < lag < _MOST_LAG and not (self._flat_out and short > 0):
            self._lag = lag
        self._ahead_fix = ahead = lag * forward_p + error * forward_d >> 8

        error, blur = self._rim_error, self._blur
        self._rim_error = error = error + (old_rim - pose.turn // per_rim - error + blur >> blur)
        lag = follower.heading_error // per_rim
        lag = (
            _MOST_RIM_LAG
            if lag > _MOST_RIM_LAG
            else -_MOST_RIM_LAG
            if lag < -_MOST_RIM_LAG
            else lag
        )
        self._turn_fix = aside = lag * turning_p + error * turning_d >> 8

        self._speed = speed = follower.speed * follower.direction
        self._rim = rim = (follower.bend * follower.speed >> 8) // per_rim
        ahead += speed + (speed - old_speed) * forward_ticks
        aside += rim + (rim - old_rim) * turning_ticks
        dead = self._dead_band
        left = ahead - aside + (dead if speed > rim else -dead if speed < rim else 0)
        right = ahead + aside + (dead if speed > -rim else -dead if speed < -rim else 0)
        left, right = left * (self._left_gain >> 10) >> 6, right * (self._right_gain >> 10) >> 6

        # When a motor has no more to give, steering comes before speed.
        excess = (left if left > right else right) - _FULL_DUTY
        self._flat_out = excess > 0
        if excess > 0:
            left, right = left - excess, right - excess
        self._drive_left(left)
        self._drive_right(right)

    def learn(self) -> None:
        """Call every third tick. A steady correction is a wrong gain, learnt in about 150 mm."""
        ahead, aside = 0 if self._flat_out else self._ahead_fix, self._turn_fix
        self._left_gain = self._learnt(self._left_gain, self._speed - self._rim, ahead - aside)
        self._right_gain = self._learnt(self._right_gain, self._speed + self._rim, ahead + aside)

    def _learnt(self, gain: int, speed: int, correction: int) -> int:
        new = gain + (gain >> 8) * (correction if speed > 0 else -correction) // 170
        return new if speed and self._nominal_gain >> 1 < new < self._nominal_gain << 1 else gain


def _tune(time_constant_s: float, brisk_rad_s: float, damping: float) -> "tuple[int, int, int]":
    """The time constant in ticks; then the gains on distance and on speed, 8 bits up."""
    return (
        round(time_constant_s * TICK_HZ),
        round(256 * time_constant_s * brisk_rad_s**2 / TICK_HZ),
        round(256 * max(2 * damping * brisk_rad_s * time_constant_s - 1, 0)),
    )
