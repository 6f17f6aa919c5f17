"""What duty a motor needs for a speed, which it learns as the robot drives."""

from ...const import const, native
from ...parts import FULL_DUTY
from ..units import TICK_HZ, to_length, to_mm_s, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...profile import Profile

LEARNING_TICKS = 6  # from one call of `learn` to the next

_GAIN_BITS = const(16)
_COARSE_BITS = const(8)  # dropped from the gain, so that a product stays small
_MOST_GAIN_RATIO = const(3)  # to the profile's, either way
# A steady correction is a wrong gain, of which two thirds is learnt in about 130 mm.
_LEARNING_DISTANCE = to_length(130) // LEARNING_TICKS >> _COARSE_BITS


class MotorModel:
    def __init__(self, profile: "Profile") -> None:
        motors = profile["motors"]
        full_speed = to_speed(motors["speed_mm_s_per_v"] * motors["battery_v"])
        # Duty for each unit of demand. It depends on a battery that runs down.
        self._gain = self._nominal_gain = (FULL_DUTY << (_GAIN_BITS - 2)) // full_speed << 2
        self._dead_band = to_speed(motors["speed_mm_s_per_v"] * motors["dead_band_v"])
        self.time_constant_ticks = round(motors["time_constant_s"] * TICK_HZ)

    def supply(self, ratio: float) -> None:
        """The battery has been measured, at this many times the voltage last assumed."""
        self._gain, self._nominal_gain = (
            round(self._gain / ratio),
            round(self._nominal_gain / ratio),
        )

    @native
    def duty(self, demand: int, speed: int) -> int:
        """`speed` is the wheel's own, which says which way the gearbox rubs."""
        if speed:
            demand += self._dead_band if speed > 0 else -self._dead_band
        return (demand * (self._gain >> _COARSE_BITS)) >> (_GAIN_BITS - _COARSE_BITS)

    def learn(self, speed: int, correction: int) -> None:
        gain, nominal = self._gain, self._nominal_gain
        shortfall = correction if speed > 0 else -correction
        gain += (gain >> _COARSE_BITS) * shortfall // _LEARNING_DISTANCE
        if speed and nominal // _MOST_GAIN_RATIO < gain < nominal * _MOST_GAIN_RATIO:
            self._gain = gain

    def full_speed_mm_s(self) -> float:
        """What full duty should give, by what has been learnt."""
        return to_mm_s(
            FULL_DUTY * (1 << _COARSE_BITS) // (self._gain >> _COARSE_BITS) - self._dead_band
        )
