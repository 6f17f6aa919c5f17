"""How a light sensor's reading falls with distance and slant. The robot learns the figures.

    log(reading) = level - falloff * log(distance / 85 mm) + log(cos(incidence)) + sheen

`level` is each sensor's own. A robot's sensors are of one make, so they share the rest. `falloff`
has a value for each of four stretches, and the sheen, a wall's shine, fades to nothing as the
beam slants. Logarithms are natural, in Q14.
"""

from math import exp, log

from ...const import const
from .kalman import SLOPE_ONE
from .ray import RAY_MM, RAY_ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .kalman import Kalman

LOG_ONE = 1 << 14
FALLOFF_ONE = 1 << 12
REFERENCE_MM = 85
STRETCHES = 4  # which end at 60, 85 and 120 mm, each longer than the last by a root of 2

_FALLOFF_BITS = const(12)
_STRETCH = const(5678)  # log(2) / 2
_LOG_REFERENCE = round(LOG_ONE * log(REFERENCE_MM * RAY_MM))
_LOG_RAY_ONE = round(LOG_ONE * log(RAY_ONE))
_SHEEN_ENDS = const(370)  # sin(21 degrees), in Q10


def to_log(reading: int) -> int:
    return int(LOG_ONE * log(reading)) if reading > 0 else 0


def from_log(logarithm: int) -> int:
    return int(exp(min(logarithm / LOG_ONE, 12)))


class Response:
    """The shared part, as states of a Kalman filter. It is ready once `join` has been called."""

    def join(
        self, kalman: "Kalman", falloffs: "list[float]", sheen: float, doubts: "tuple[float, float]"
    ) -> None:
        """`doubts` are the sigmas of each falloff, and of the sheen."""
        self._kalman = kalman
        self._falloffs = kalman.size
        for falloff in falloffs:
            kalman.add_state(*[round(n * FALLOFF_ONE) for n in (falloff, doubts[0])])
        self._sheen = kalman.add_state(round(sheen * LOG_ONE), round(doubts[1] * LOG_ONE))
        self._lengths = [0] * STRETCHES  # of each stretch, from the reference to the wall
        self.falloff = self.sheen_share = 0  # at the last `loss`, in Q12 and Q10

    def falloffs(self) -> "list[float]":
        values = self._kalman.values[self._falloffs : self._falloffs + STRETCHES]
        return [value / FALLOFF_ONE for value in values]

    def sheen(self) -> float:
        return self._kalman.values[self._sheen] / LOG_ONE

    def loss(self, distance: int, cos_incidence: int, sin_incidence: int) -> int:
        """By how much the logarithm of a reading is below the level. The units are a Ray's."""
        values, lengths = self._kalman.values, self._lengths
        log_distance = to_log(distance) - _LOG_REFERENCE
        lengths[0] = min(log_distance + _STRETCH, 0)
        lengths[1] = max(min(log_distance, 0), -_STRETCH)
        lengths[2] = min(max(log_distance, 0), _STRETCH)
        lengths[3] = max(log_distance - _STRETCH, 0)
        loss = _LOG_RAY_ONE - to_log(cos_incidence)
        for stretch in range(STRETCHES):
            loss += (values[self._falloffs + stretch] * lengths[stretch]) >> _FALLOFF_BITS
        stretch = min(max(log_distance // _STRETCH + 2, 0), STRETCHES - 1)
        self.falloff = values[self._falloffs + stretch]
        self.sheen_share = max(_SHEEN_ENDS - abs(sin_incidence), 0) * RAY_ONE // _SHEEN_ENDS
        return loss - values[self._sheen] * self.sheen_share // RAY_ONE

    def note_slopes(self) -> None:
        """Tell the filter how the reading at the last `loss` depends on these states."""
        kalman = self._kalman
        for stretch in range(STRETCHES):
            slope = (-self._lengths[stretch] * SLOPE_ONE) >> _FALLOFF_BITS
            kalman.depends_on(self._falloffs + stretch, slope)
        kalman.depends_on(self._sheen, self.sheen_share * SLOPE_ONE // RAY_ONE)
