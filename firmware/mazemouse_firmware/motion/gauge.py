"""Measures the robot's form: its motors' full speeds, and how well it knows its place."""

from ..const import const
from .tick.motor_model import FULL_DUTY
from .units import to_mm_s, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..profile import Profile
    from ..record_types import Form
    from .runner import MotionRunner

_FAST_SHARE = 0.55  # of full speed. Any slower, an error in the dead band would count for much
_MODEL_SAMPLES = const(8)  # what the wheel controller's own rough estimate is worth
_MOST_SAMPLES = const(2000)  # then older ones count for half, since a battery runs down
_MOST_CELLS = const(100)  # the same, for the place


class Gauge:
    """A motor's full speed follows from the duty that it needs at speed.

    Each burst of speed ends as fast as it began, so speeding up and braking cancel out.
    """

    def __init__(self, runner: "MotionRunner", profile: "Profile") -> None:
        motors = profile["motors"]
        self._runner, self._control = runner, runner.control
        self._dead_band = to_speed(motors["speed_mm_s_per_v"] * motors["dead_band_v"])
        self._fast = to_speed(_FAST_SHARE * runner.full_speed_mm_s())
        self._count = self._forward = self._turning = self._left_duty = self._right_duty = 0
        self._cells, self._sigma_mm = 0, 0.0

    def sample(self) -> None:
        """Call every few milliseconds, while the tick runs."""
        control = self._control
        if control.tracker.speed > self._fast:
            wheels = control.wheels
            self._forward += control.pose.step
            self._turning += wheels.turning
            self._left_duty += wheels.left_duty
            self._right_duty += wheels.right_duty
            self._count += 1
            if self._count > _MOST_SAMPLES:
                self._halve()

    def note_cell(self) -> None:
        """Call as the robot goes from one cell to the next."""
        self._fast = to_speed(_FAST_SHARE * self._runner.full_speed_mm_s())
        self._cells = min(self._cells + 1, _MOST_CELLS)
        self._sigma_mm += (self._runner.localiser.filter.sigma_mm() - self._sigma_mm) / self._cells

    def update(self, form: "Form") -> None:
        """A robot that has not driven since it was switched on leaves `form` as it is."""
        if self._cells:
            wheels = self._control.wheels
            left, right = self._forward - self._turning, self._forward + self._turning
            form["full_speeds_mm_s"] = [
                self._full_mm_s(left, self._left_duty, wheels.left.full_speed_mm_s()),
                self._full_mm_s(right, self._right_duty, wheels.right.full_speed_mm_s()),
            ]
            form["place_sigma_mm"] = round(self._sigma_mm, 1)

    def _full_mm_s(self, speeds: int, duties: int, rough_mm_s: float) -> int:
        speeds += _MODEL_SAMPLES * to_speed(rough_mm_s)
        demands = speeds + (self._count + _MODEL_SAMPLES) * self._dead_band
        duties = max(duties + _MODEL_SAMPLES * FULL_DUTY, FULL_DUTY)
        return round(to_mm_s(round(demands / duties * FULL_DUTY) - self._dead_band))

    def _halve(self) -> None:
        self._count >>= 1
        self._forward >>= 1
        self._turning >>= 1
        self._left_duty >>= 1
        self._right_duty >>= 1
