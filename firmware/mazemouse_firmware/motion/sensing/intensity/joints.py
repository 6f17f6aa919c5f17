"""Fixes from the joints between walls, which are all that a corridor has.

No two walls or posts are of quite one shade, so a side's reading steps at each post. Each change
that noise and steering do not explain is added to an arrow that goes round once a cell. One clear
step, or a few faint ones, make it long enough, and it then points at the posts.
"""

from math import atan2, pi

from ....const import const, made_at_boot
from ....maze.directions import STEP_X, STEP_Y
from ...tick.pulse_sampler import ENTRIES, WORDS
from ...units import (
    CELL,
    COSINE,
    FILTER_MM,
    MM,
    RADIAN,
    SINE,
    SINE_BITS,
    TO_FILTER_BITS,
    TURN,
    UNIT_ONE,
    table_step,
    wrapped,
)
from .detector import noise_of_mean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...estimate.pose_filter import PoseFilter

# A change and its sigma are in 1024ths of the reading. A weight is in 256ths of a sigma.
_LEAST_SIGMA = const(5)
_NOISE_SIGMA = const(2900)  # for each share of noise in the sum of two readings
_TURN_PER_SIGMA = round(RADIAN / 2048)  # steering changes a reading by 3 to 7% a degree
_ONE, _MOST_WEIGHT, _CLEAR = const(256), const(1280), const(1150)
_LEAST_STRIDE = 6 * MM
_FADING = const(64)  # the arrow is of the last ten cells or so
_JOINT_OVER = 35 * FILTER_MM  # the beam is then past it
_SIGMA = 9 * FILTER_MM


@made_at_boot
class Joints:
    def __init__(self, pose_filter: "PoseFilter") -> None:
        self._filter = pose_filter
        self.way = -1  # along which the arrow is being drawn. Any other begins it afresh

    def weigh(self, beam: "Any", log: "Any", first: int, along: int, way: int) -> None:
        """A side's entries in the log, up to its last, when its beam was `along` past a post."""
        if way != self.way:
            self.way = way
            self._cos = self._sin = 0
        word, least, reading = 3 + (beam.hand < 0), 2 * beam.edge.least_peak, 0
        last = at = (beam.entry - 1) % ENTRIES * WORDS
        for entry in range(first - 1, beam.entry):
            before, earlier, at = at, reading, entry % ENTRIES * WORDS
            count, stride = log[at + 2], wrapped(log[at] - log[before])
            reading = log[at + word] // count if count > 1 else 0
            if reading > least < earlier and stride > _LEAST_STRIDE:
                total = reading + earlier
                sigma = _LEAST_SIGMA + _NOISE_SIGMA * noise_of_mean(beam.noise, count) // total
                sigma += abs(wrapped(log[at + 1] - log[before + 1])) // _TURN_PER_SIGMA
                change = 2048 * abs(reading - earlier) // total
                weight = min(change * _ONE // sigma - _ONE, _MOST_WEIGHT)
                if weight > 0:
                    back = (wrapped(log[last] - log[at]) + stride // 2) >> TO_FILTER_BITS
                    step = table_step((along - back) % CELL * (TURN // CELL))
                    self._cos += weight * COSINE[step] >> SINE_BITS
                    self._sin += weight * SINE[step] >> SINE_BITS
        self._measure(along, way)

    def _measure(self, along: int, way: int) -> None:
        cos, sin, kalman = self._cos, self._sin, self._filter.kalman
        self._cos, self._sin = cos - cos // _FADING, sin - sin // _FADING
        if cos * cos + sin * sin > _CLEAR * _CLEAR:
            joint = round(CELL * atan2(sin, cos) / (2 * pi))
            if _JOINT_OVER < (along - joint) % CELL < CELL - _JOINT_OVER:
                self._filter.depends_on_point(UNIT_ONE * STEP_X[way], UNIT_ONE * STEP_Y[way], 0)
                sigma = kalman.innovation_sigma(_SIGMA)
                if abs(joint) < 3 * sigma:
                    kalman.update(-joint, sigma)
                self.way = -1
