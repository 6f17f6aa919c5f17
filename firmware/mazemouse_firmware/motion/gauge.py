"""Measures the robot's form: its motors' full speeds, and how well it knows its place."""

from ..const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..record_types import Form
    from .runner import MotionRunner

_MOST_CELLS = const(60)  # then older ones count for less, since a battery runs down
_BLUR_MM_A_TICK = 0.6  # a dim sensor is smoothed, and misses posts, which the filter cannot know


class Gauge:
    """Each figure is a mean over the cells driven, as the motor model's own is rough."""

    def __init__(self, runner: "MotionRunner") -> None:
        self._runner = runner
        self._cells = 0
        self._left_mm_s = self._right_mm_s = self._sigma_mm = 0.0

    def note_cell(self) -> None:
        """Call as the robot goes from one cell to the next."""
        wheels, pose_filter = self._runner.control.wheels, self._runner.localiser.filter
        self._cells = cells = min(self._cells + 1, _MOST_CELLS)
        self._left_mm_s += (wheels.left.full_speed_mm_s() - self._left_mm_s) / cells
        self._right_mm_s += (wheels.right.full_speed_mm_s() - self._right_mm_s) / cells
        self._sigma_mm += (pose_filter.sigma_mm() - self._sigma_mm) / cells

    def update(self, form: "Form") -> None:
        """A robot that has not driven since it was switched on leaves `form` as it is."""
        if self._cells:
            blur_mm = _BLUR_MM_A_TICK * self._runner.control.sides[0].late_ticks()
            form["full_speeds_mm_s"] = [round(self._left_mm_s), round(self._right_mm_s)]
            form["place_sigma_mm"] = round(self._sigma_mm + blur_mm, 1)
