"""Fixes from the joints between walls, which are all that a long corridor has.

No two walls or posts are of quite one shade, so a side's reading steps a little at each post. One
step is lost in the noise, but they come once a cell. So each change in the reading is added to an
arrow that goes round once a cell. Noise cancels out, and the sum comes to point at the posts.
"""

from math import atan2, pi

from ....const import const, made_at_boot
from ...tick.pulse_sampler import WORDS
from ...units import (
    CELL,
    COSINE,
    FILTER_MM,
    SINE,
    SINE_BITS,
    TO_FILTER_BITS,
    TURN,
    UNIT_BITS,
    table_step,
    wrapped,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...estimate.pose_filter import PoseFilter

_MOST_CHANGE = const(70)  # in 2048ths of the reading. More says no more
_MOST_BEND = TURN // 700  # over four entries. More changes the reading as a joint does
_FADING_BITS = const(7)  # the sum is of the last few cells
_SUM_SHIFT = SINE_BITS - 4  # which leaves sixteenths
_UNIT_SHIFT = SINE_BITS - UNIT_BITS
_CLEAR = const(6)  # the sum's square, over what noise would give
_SIGMA = 11 * FILTER_MM
_EARLY = 6 * FILTER_MM  # the robot steers at a new shade, so fewer entries count after a joint


@made_at_boot
class Joints:
    def __init__(self, pose_filter: "PoseFilter") -> None:
        self._filter = pose_filter
        self._usual = 0  # change, in sixteenths
        self.forget()

    def forget(self) -> None:
        self._cos = self._sin = self._squares = 0

    def weigh(self, log: "Any", entry: int, word: int, along: int) -> None:
        """The change in one side's `word` of the log, from the last two entries to the two before.

        `along` is how far past a post the beam was at that entry.
        """
        ats = [(entry - back) * WORDS % len(log) for back in range(4)]
        readings = [log[at + word] // log[at + 2] * (log[at + 2] > 1) for at in ats]
        is_bent = abs(wrapped(log[ats[0] + 1] - log[ats[3] + 1])) > _MOST_BEND
        if is_bent or 3 * min(readings) <= max(max(readings), 0):
            return
        total = sum(readings)
        change = min(abs(total - 2 * (readings[0] + readings[1])) * 1024 // total, _MOST_CHANGE)
        self._usual += change - (self._usual >> 4)
        change -= self._usual >> 4
        back = wrapped(2 * log[ats[0]] - log[ats[1]] - log[ats[2]]) // 2  # to their middle
        along -= back >> TO_FILTER_BITS
        step = table_step(along % CELL * (TURN // CELL))
        self._cos += (change * COSINE[step] >> _SUM_SHIFT) - (self._cos >> _FADING_BITS)
        self._sin += (change * SINE[step] >> _SUM_SHIFT) - (self._sin >> _FADING_BITS)
        self._squares += change * change - (2 * self._squares >> _FADING_BITS)

    def measure(self, heading: int) -> None:
        """Update the filter, if the sum is clear of the noise."""
        cos, sin, kalman = self._cos >> 4, self._sin >> 4, self._filter.kalman
        if cos * cos + sin * sin > _CLEAR * self._squares + _MOST_CHANGE:
            step = table_step(heading)
            self._filter.depends_on_point(COSINE[step] >> _UNIT_SHIFT, SINE[step] >> _UNIT_SHIFT, 0)
            innovation = round(-CELL * atan2(sin, cos) / (2 * pi)) - _EARLY
            sigma = kalman.innovation_sigma(_SIGMA)
            if abs(innovation) < 3 * sigma:
                kalman.update(innovation, sigma)
            self.forget()
