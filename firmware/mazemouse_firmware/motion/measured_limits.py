"""Measures a fast run's limits: each motor's full speed, and how well the robot knows its place."""

from ..const import const
from .units import TICK_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..record_types import MeasuredLimits
    from .estimate.sensor_model import SensorModel

_MOST_CELLS = const(60)  # then older ones count for less, since a battery runs down
_BLUR_MM_A_TICK = 0.45  # a dim sensor is smoothed, and misses posts, which the filter cannot know
_MOST_BLURRED_TICKS = const(4)  # with more, it goes slower instead
_MOST_DELAY_MM = const(36)


class LimitsMeter:
    """Each figure is a mean over the cells driven, as the motor model's own is rough."""

    def __init__(self, model: "SensorModel") -> None:
        self._model = model
        self._cells = 0
        self._left_mm_s = self._right_mm_s = self._sigma_mm = 0.0

    def note_cell(self) -> None:
        """Call as the robot goes from one cell to the next."""
        wheels = self._model.control.wheels
        self._cells = cells = min(self._cells + 1, _MOST_CELLS)
        self._left_mm_s += (wheels.left.full_speed_mm_s() - self._left_mm_s) / cells
        self._right_mm_s += (wheels.right.full_speed_mm_s() - self._right_mm_s) / cells
        self._sigma_mm += (self._model.filter.sigma_mm() - self._sigma_mm) / cells

    def update(self, measured: "MeasuredLimits") -> None:
        """A robot that has not driven since it was switched on leaves them as they are."""
        if self._cells:
            delay_ticks = self._model.delay_ticks()
            blur_mm = _BLUR_MM_A_TICK * min(delay_ticks, _MOST_BLURRED_TICKS)
            measured["seeing_mm_s"] = _MOST_DELAY_MM * TICK_HZ // max(delay_ticks, 1)
            measured["full_speeds_mm_s"] = [round(self._left_mm_s), round(self._right_mm_s)]
            measured["place_sigma_mm"] = round(self._sigma_mm + blur_mm, 1)
