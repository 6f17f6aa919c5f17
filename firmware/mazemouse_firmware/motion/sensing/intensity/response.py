"""How a light sensor's reading falls with distance and slant. The robot learns the figures.

    log(reading) = log(nominal) - falloff * log(distance / 85 mm) + power * log(cos(incidence))
                   + sheen

The nominal reading is each sensor's own. They are of one make, so they share the rest. `falloff`
has a value for each of four stretches, and the sheen, a wall's shine, fades to nothing as the
beam slants. Logarithms are natural, in Q14.
"""

from math import exp, log

from ....const import made_at_boot
from ...units import FILTER_MM, SLOPE_ONE, UNIT_ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...estimate.kalman import Kalman

LOG_BITS = 14
LOG_ONE = 1 << LOG_BITS
FALLOFF_BITS = 12
FALLOFF_ONE = 1 << FALLOFF_BITS
REFERENCE_MM = 85
STRETCHES = 4  # which end at 60, 85 and 120 mm, each longer than the last by a root of 2

_STRETCH = round(LOG_ONE * log(2) / 2)
_LOG_REFERENCE = round(LOG_ONE * log(REFERENCE_MM * FILTER_MM))
_LOG_UNIT = round(LOG_ONE * log(UNIT_ONE))
_SHEEN_ENDS = round(0.361 * UNIT_ONE)  # the sine of 21 degrees


def to_log(reading: int) -> int:
    return int(LOG_ONE * log(reading)) if reading > 0 else 0


def from_log(logarithm: int) -> int:
    return int(exp(min(logarithm / LOG_ONE, 12)))


@made_at_boot
class Response:
    """The shared part, as states of a Kalman filter. `falloffs_state` is the first of four."""

    def __init__(self, kalman: "Kalman") -> None:
        self.falloff = self.slant_power = self.sheen_share = 0  # at the last `loss`
        self._kalman = kalman
        self.falloffs_state = min([kalman.add_state() for _ in range(STRETCHES)])
        self.sheen_state, self.power_state = kalman.add_state(), kalman.add_state()
        self._slant = 0  # the logarithm of the cosine of the incidence
        self._lengths = [0] * STRETCHES  # of each stretch, from the reference to the wall

    def loss(self, distance: int, cos_incidence: int, sin_incidence: int) -> int:
        """By how much the logarithm of a reading is below that of the nominal one."""
        values, lengths = self._kalman.values, self._lengths
        log_distance = to_log(distance) - _LOG_REFERENCE
        lengths[0] = min(log_distance + _STRETCH, 0)
        lengths[1] = max(min(log_distance, 0), -_STRETCH)
        lengths[2] = min(max(log_distance, 0), _STRETCH)
        lengths[3] = max(log_distance - _STRETCH, 0)
        self._slant = to_log(cos_incidence) - _LOG_UNIT
        self.slant_power = values[self.power_state]
        loss = -(self.slant_power * self._slant) >> FALLOFF_BITS
        for stretch in range(STRETCHES):
            loss += (values[self.falloffs_state + stretch] * lengths[stretch]) >> FALLOFF_BITS
        stretch = min(max(log_distance // _STRETCH + 2, 0), STRETCHES - 1)
        self.falloff = values[self.falloffs_state + stretch]
        self.sheen_share = max(_SHEEN_ENDS - abs(sin_incidence), 0) * UNIT_ONE // _SHEEN_ENDS
        return loss - values[self.sheen_state] * self.sheen_share // UNIT_ONE

    def note_slopes(self) -> None:
        """Tell the filter how the reading at the last `loss` depends on these states."""
        kalman = self._kalman
        for stretch in range(STRETCHES):
            slope = (-self._lengths[stretch] * SLOPE_ONE) >> FALLOFF_BITS
            kalman.depends_on(self.falloffs_state + stretch, slope)
        kalman.depends_on(self.power_state, (self._slant * SLOPE_ONE) >> FALLOFF_BITS)
        kalman.depends_on(self.sheen_state, self.sheen_share * SLOPE_ONE // UNIT_ONE)
