"""Fits the robot's place, and its sensors' gain and aim, to one turn on the spot.

Each sensor sweeps the same walls, so the hand's placing and the walls' shades cancel out.
The fit is least squares on the logarithm of the readings, by Gauss-Newton.
"""

from math import cos, log, pi, radians, sin, sqrt, tan

from ...maze.geometry import WALL_FACE_MM
from ...tasks import pause
from ..locate.beam import LENS_OFFSET_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# The unknowns. Ahead and left are as the robot began; walls are numbered anticlockwise from ahead.
AHEAD_MM, LEFT_MM, HEADING_RAD, TURN_SCALE = 0, 1, 2, 3
AIM_RAD, LOG_GAIN, _LOG_SHADE, _COUNT = 4, 7, 10, 14

_READING_SIGMA = 0.02
_SHADE_SIGMA = 0.05
_MOST_SLANT_RAD = radians(32)
_MOST_SPOT_MM = 62  # from the middle of a wall, to keep clear of the corners
_CLIPPED = 50_000
_ROUNDS = 3


class CalibrationFit:
    """`values` begins as the best guess, each within its `sigmas`, and ends as the fit."""

    def __init__(self, mounts_mm: "Sequence[tuple[float, float]]", walls: "Sequence[bool]") -> None:
        self.values = [0.0] * _COUNT
        self.sigmas = [_SHADE_SIGMA] * _COUNT
        self.used = [0, 0, 0]  # readings from each sensor
        self.misfit = 0.0  # root mean square, as a share of a reading
        self._mounts_mm = mounts_mm
        self._walls = walls

    async def fit(self, samples: "Sequence[float]") -> None:
        """`samples` is in fours: radians turned, then the left, front and right readings."""
        guesses = list(self.values)
        for _ in range(_ROUNDS):
            # The normal equations, each row ending in its right-hand side.
            rows = [[0.0] * (_COUNT + 1) for _ in range(_COUNT)]
            for index, row in enumerate(rows):
                row[index] = (_READING_SIGMA / self.sigmas[index]) ** 2
                row[_COUNT] = row[index] * (guesses[index] - self.values[index])
            self.used = [0, 0, 0]
            squares = 0.0
            for at in range(0, len(samples), 4):
                for sensor in range(3):
                    slopes = self._compare(sensor, samples[at], samples[at + 1 + sensor])
                    if slopes:
                        _add_equation(rows, slopes)
                        self.used[sensor] += 1
                        squares += slopes[-1][1] ** 2
                await pause()
            self.misfit = sqrt(squares / max(sum(self.used), 1))
            for index, change in enumerate(_solve(rows)):
                self.values[index] += change

    def _compare(self, sensor: int, turned: float, reading: float) -> "list[tuple[int, float]]":
        """How a reading depends on each unknown and, last, by how much it is out."""
        values = self.values
        heading = values[HEADING_RAD] + turned * values[TURN_SCALE]
        quarters = round((heading + values[AIM_RAD + sensor]) / (pi / 2))
        wall = quarters & 3
        askew = heading - quarters * pi / 2
        slant = askew + values[AIM_RAD + sensor]
        if not self._walls[wall] or abs(slant) > _MOST_SLANT_RAD or not 200 < reading < _CLIPPED:
            return []
        ahead, left = self._mounts_mm[sensor]
        axis, sign = wall & 1, -1 if wall & 2 else 1
        along = ahead * sin(askew) + left * cos(askew)
        gap = WALL_FACE_MM - sign * values[axis] - ahead * cos(askew) + left * sin(askew)
        if abs(along + gap * tan(slant)) > _MOST_SPOT_MM or gap < 15:
            return []

        distance = gap / cos(slant)
        depth = distance + LENS_OFFSET_MM
        expected = values[LOG_GAIN + sensor] + values[_LOG_SHADE + wall]
        expected += log(cos(slant) / depth**2)
        by_gap = -2 / (depth * cos(slant))
        by_slant = -tan(slant) * (1 + 2 * distance / depth)
        by_heading = by_slant + by_gap * along
        return [
            (axis, -sign * by_gap),
            (HEADING_RAD, by_heading),
            (TURN_SCALE, by_heading * turned),
            (AIM_RAD + sensor, by_slant),
            (LOG_GAIN + sensor, 1.0),
            (_LOG_SHADE + wall, 1.0),
            (_COUNT, log(reading) - expected),
        ]


def _add_equation(rows: "list[list[float]]", slopes: "list[tuple[int, float]]") -> None:
    for index, weight in slopes[:-1]:
        row = rows[index]
        for column, slope in slopes:
            row[column] += weight * slope


def _solve(rows: "list[list[float]]") -> "list[float]":
    """Gauss-Jordan elimination. Normal equations with priors need no pivoting."""
    for index, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                share = row[index] / pivot[index]
                for column in range(index, len(row)):
                    row[column] -= share * pivot[column]
    return [row[-1] / row[index] for index, row in enumerate(rows)]
