"""Where the robot believes itself to be, kept up by dead reckoning."""

from math import pi

from .units import (
    INDEX_BITS,
    INDEX_HALF,
    INDEX_MASK,
    MM,
    QUARTER,
    RADIAN,
    SINE,
    TICK_HZ,
    TURN,
    to_angle,
    to_length,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers import Hardware

_WRAP = TURN - 1


class Pose:
    """Mid-axle, from the centre of the south-west post. The gyro gives the heading if it can."""

    def __init__(self, hardware: "Hardware", profile: "dict[str, Any]") -> None:
        self._left_moved = hardware.left_encoder.moved
        self._right_moved = hardware.right_encoder.moved
        self.gyro = hardware.gyro
        self.gyro_bias = 0  # in eighths of a count
        wheels = profile["wheels"]
        count_mm = pi * wheels["diameter_mm"] / wheels["counts_per_turn"]
        self._length_per_count = round(256 * MM * count_mm / 2)  # of one wheel; 8 bits up
        if self.gyro:
            self._nominal_angle = 64 * TURN * self.gyro.mdps_per_count / 360_000 / TICK_HZ
        else:
            self._nominal_angle = RADIAN * count_mm / wheels["track_mm"]
        self.scale_turns(1.0)
        self.step = self.turn = 0  # in the last tick
        # Totals that no correction touches. Both wrap round as angles do.
        self.travelled = self.turned = 0
        self.set(0, 0, 0)

    def scale_turns(self, turn_scale: float) -> None:
        """Allow for the real track, or the gyro's real scale."""
        self._angle_per_count = round(self._nominal_angle * turn_scale)

    def set(self, x_mm: float, y_mm: float, heading_rad: float) -> None:
        self.x, self.y = to_length(x_mm), to_length(y_mm)
        self.heading = to_angle(heading_rad) & _WRAP
        index = (self.heading + INDEX_HALF) >> INDEX_BITS & INDEX_MASK
        self.cos, self.sin = SINE[index + QUARTER], SINE[index]

    def reckon(self) -> None:
        """Add one tick's motion."""
        left, right = self._left_moved(), self._right_moved()
        self.step = step = ((left + right) * self._length_per_count + 128) >> 8
        if self.gyro:
            turn = ((8 * self.gyro.rate() - self.gyro_bias) * self._angle_per_count + 256) >> 9
        else:
            turn = (right - left) * self._angle_per_count
        self.turn = turn
        self.travelled = (self.travelled + step) & _WRAP
        self.turned = (self.turned + turn) & _WRAP

        self.heading = heading = (self.heading + turn) & _WRAP
        index = (heading + INDEX_HALF) >> INDEX_BITS & INDEX_MASK
        cos, sin = SINE[index + QUARTER], SINE[index]
        # Along the mean of the old and the new heading.
        self.x += step * (self.cos + cos) >> 15
        self.y += step * (self.sin + sin) >> 15
        self.cos, self.sin = cos, sin
