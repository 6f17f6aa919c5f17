"""From speed and turn to duty: feed-forward, feedback, and learning each motor's gain.

A motor obeys  time_constant * acceleration + speed = demand,  so demands are speeds too.
"""

from ..const import const
from .units import MM, RADIAN, TICK_HZ, to_length, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers import Hardware
    from .follower import Follower
    from .pose import Pose

_FULL_DUTY = const(65535)
_MOST_LAG = to_length(8)

# How briskly each loop closes an error, in rad/s, and its damping ratio.
_FORWARD = (20, 0.85)
_TURNING_BY_WHEELS = (34, 0.85)
_TURNING_BY_GYRO = (28, 1.05)
_MOST_RIM_LAG = to_length(3)  # pulling harder than this only makes the tyres skid
YAW_SHARE = 0.9  # the time constant of a spin, against that of a straight


class WheelGain:
    """Duty for each unit of demand, which depends on a battery that cannot be measured."""

    def __init__(self, motors: "dict[str, Any]") -> None:
        full_speed = to_speed(motors["speed_mm_s_per_v"] * motors["battery_v"])
        self._gain = round(65536 * _FULL_DUTY / full_speed)  # 16 bits up
        self._least, self._most = self._gain // 2, self._gain * 2
        self._dead_band = to_speed(motors["speed_mm_s_per_v"] * motors["dead_band_v"])

    def duty(self, speed: int, extra: int, correction: int) -> int:
        """A steady `correction` is a wrong gain, and is learnt in about 150 mm."""
        if speed > 0:
            gain = self._gain + ((self._gain >> 8) * correction >> 9)
            speed += self._dead_band
        elif speed < 0:
            gain = self._gain - ((self._gain >> 8) * correction >> 9)
            speed -= self._dead_band
        else:
            gain = self._gain
        if self._least < gain < self._most:
            self._gain = gain
        return (speed + extra) * (gain >> 10) >> 6


class Servo:
    def __init__(self, hardware: "Hardware", profile: "dict[str, Any]") -> None:
        self._drive_left = hardware.left_motor.drive
        self._drive_right = hardware.right_motor.drive
        self._left, self._right = WheelGain(profile["motors"]), WheelGain(profile["motors"])
        self._angle_per_rim = round(RADIAN / (MM * profile["wheels"]["track_mm"] / 2))
        lag_s = profile["motors"]["time_constant_s"]
        self._forward_ticks, self._forward_p, self._forward_d = _tune(lag_s, *_FORWARD)
        self._turning_ticks, self._turning_p, self._turning_d = _tune(
            lag_s * YAW_SHARE, *(_TURNING_BY_GYRO if hardware.gyro else _TURNING_BY_WHEELS)
        )
        # A gyro's rate needs no smoothing, whose delay would let a skid grow into a weave.
        self._blur = 0 if hardware.gyro else 2
        self.reset()

    def reset(self) -> None:
        self.lag = self.speed_error = 0
        self._speed = self._turn = self._planned_rim = self._rim_error = 0
        self._flat_out = False

    def drive(self, follower: "Follower", pose: "Pose") -> None:
        # What was asked of the last tick, less what happened, smoothed.
        short = self._speed - pose.step
        self.speed_error += short - self.speed_error + 2 >> 2
        rim_short = (self._turn - pose.turn) // self._angle_per_rim
        self._rim_error += rim_short - self._rim_error + self._blur >> self._blur
        lag = self.lag + short
        if abs(lag) < _MOST_LAG and not (self._flat_out and short > 0):
            self.lag = lag

        ahead_fix = self.lag * self._forward_p + self.speed_error * self._forward_d >> 8
        rim_lag = follower.heading_error // self._angle_per_rim
        if abs(rim_lag) > _MOST_RIM_LAG:
            rim_lag = _MOST_RIM_LAG if rim_lag > 0 else -_MOST_RIM_LAG
        turn_fix = rim_lag * self._turning_p + self._rim_error * self._turning_d >> 8

        speed = follower.speed * follower.direction
        planned_rim = (follower.bend * follower.speed >> 8) // self._angle_per_rim
        ahead = ahead_fix + (speed - self._speed) * self._forward_ticks
        aside = turn_fix + (planned_rim - self._planned_rim) * self._turning_ticks
        self._speed, self._turn, self._planned_rim = speed, follower.turn, planned_rim
        if self._flat_out:  # the error is no fault of the gains
            ahead_fix = 0
        rim = follower.turn // self._angle_per_rim
        left = self._left.duty(speed - rim, ahead - aside, ahead_fix - turn_fix)
        right = self._right.duty(speed + rim, ahead + aside, ahead_fix + turn_fix)

        # When a motor has no more to give, steering comes before speed.
        excess = (left if left > right else right) - _FULL_DUTY
        self._flat_out = excess > 0
        if excess > 0:
            left, right = left - excess, right - excess
        self._drive_left(left)
        self._drive_right(right)


def _tune(time_constant_s: float, brisk_rad_s: float, damping: float) -> "tuple[int, int, int]":
    """The time constant in ticks; then the gains on distance and on speed, 8 bits up."""
    return (
        round(time_constant_s * TICK_HZ),
        round(256 * time_constant_s * brisk_rad_s**2 / TICK_HZ),
        round(256 * max(2 * damping * brisk_rad_s * time_constant_s - 1, 0)),
    )
