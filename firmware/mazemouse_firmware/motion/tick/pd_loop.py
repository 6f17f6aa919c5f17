"""Proportional and derivative feedback on a position."""

from ...const import const, native
from ..units import TICK_HZ

_GAIN_BITS = const(8)


class PdLoop:
    """For a motor that obeys  time_constant * acceleration + speed = demand.

    The gains make an error die away as a spring of that bandwidth and damping ratio would.
    The speed error is smoothed over 2**filter_shift ticks.
    """

    def __init__(
        self, time_constant_s: float, bandwidth_rad_s: float, damping: float, filter_shift: int
    ) -> None:
        proportional = time_constant_s * bandwidth_rad_s**2 / TICK_HZ
        derivative = max(2 * damping * bandwidth_rad_s * time_constant_s - 1, 0)
        self._kp = round(proportional * (1 << _GAIN_BITS))
        self._kd = round(derivative * (1 << _GAIN_BITS))
        self._filter_shift = filter_shift
        self.reset()

    def reset(self) -> None:
        self._speed_error = self.correction = 0

    @native
    def correct(self, position_error: int, speed_error: int) -> int:
        """What to add to the demand. It is also kept, as `correction`."""
        smoothed, shift = self._speed_error, self._filter_shift
        self._speed_error = smoothed = smoothed + ((speed_error - smoothed + shift) >> shift)
        self.correction = (self._kp * position_error + self._kd * smoothed) >> _GAIN_BITS
        return self.correction
