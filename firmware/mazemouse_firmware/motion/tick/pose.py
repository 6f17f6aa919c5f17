"""Where the robot believes itself to be, kept up by dead reckoning."""

from math import pi

from ..units import (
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

    from ...drivers import Hardware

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
        self.travelled = 0  # a total that no correction touches. It wraps round as angles do
        self.set(0, 0, 0)

    def scale_turns(self, turn_scale: float) -> None:
        """Allow for the real track, or the gyro's real scale."""
        self._angle_per_count = round(self._nominal_angle * turn_scale)

    def set(self, x_mm: float, y_mm: float, heading_rad: float) -> None:
        self.x, self.y = to_length(x_mm), to_length(y_mm)
        self.heading = to_angle(heading_rad) & _WRAP
        self.nudge: "tuple[int, int, int] | None" = None  # to x, y and heading, for the tick to add

    def take_nudge(self) -> None:
        if self.nudge:
            x, y, heading = self.nudge
            self.x += x
            self.y += y
            self.heading += heading
            self.nudge = None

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
        self.heading = heading = (self.heading + turn) & _WRAP

        # Along the mean of the old and the new heading.
        index = (heading + INDEX_HALF - (turn >> 1)) >> INDEX_BITS & INDEX_MASK
        self.x += step * SINE[index + QUARTER] >> 14
        self.y += step * SINE[index] >> 14
