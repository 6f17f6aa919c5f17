"""What one wall sensor should read according to the map, and what a difference means.

Lengths here are the Kalman filter's, in 1/64 mm.
"""

from ...const import const
from ...maze.directions import EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST
from ...maze.walls import OPEN_BIT, WALL_BIT
from ..units import COSINE, SINE, table_step, to_angle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...maze.walls import Maze
    from ..tick.snapshot import SensorSnapshot
    from .kalman import Kalman

# A wall reads gain * cos(incidence) / (distance + LENS_OFFSET_MM)**2.
LENS_OFFSET_MM = 29.6

# What `compare` makes of a reading.
NO_VERDICT, CLEAR, MEASURED, SURPRISE = 0, 1, 2, 3

_CELL = const(180 * 64)
_HALF_WALL = const(6 * 64)
_LENS_OFFSET = const(1894)
_NEAREST = const(18 * 64)  # any nearer, and the reading folds back
_FARTHEST = const(220 * 64)
_POST_MARGIN = const(24 * 64)  # a beam this near a post's centre may be half on and half off
_GLANCING = const(512)  # cos(60 degrees), 10 bits up

# The mismatch is (expected - reading) / (expected + reading), 10 bits up.
_CLOSE_MATCH = const(170)  # within a factor of 1.4: enough to trust a wall not yet mapped
_LOOSE_MATCH = const(340)  # a factor of 2
_NO_MATCH = const(512)  # a factor of 3


def cos_sin(angle: int) -> "tuple[int, int]":
    step = table_step(angle)
    return COSINE[step], SINE[step]


class Beam:
    def __init__(self, ahead_mm: float, left_mm: float) -> None:
        self.ahead, self.left = round(64 * ahead_mm), round(64 * left_mm)
        self.calibrate(0, 0)

    def calibrate(self, gain: float, aim_rad: float) -> None:
        self.aim = to_angle(aim_rad)
        self._gain = int(gain)
        # Something is near if the reading is above that of a wall 150 mm straight ahead.
        self.near_reading = round(self.reading_at(150))

    def reading_at(self, distance_mm: float) -> float:
        return self._gain / (distance_mm + LENS_OFFSET_MM) ** 2

    def compare(self, snapshot: "SensorSnapshot", maze: "Maze", kalman: "Kalman", pace: int) -> int:
        """Follow the beam through the map, and tell the filter if it MEASURED a wall.

        `pace` is the robot's speed: the slower it goes, the more readings share one wall's
        error of shade, and the less each is worth.
        """
        reading = snapshot.readings[snapshot.sensor]
        cos, sin = cos_sin(snapshot.heading)
        lever_x = self.ahead * cos - self.left * sin >> 14
        lever_y = self.ahead * sin + self.left * cos >> 14
        x, y = (snapshot.x >> 4) + lever_x, (snapshot.y >> 4) + lever_y
        column, row = x // _CELL, y // _CELL
        if not (0 <= column < maze.width and 0 <= row < maze.height):
            return SURPRISE
        cell = row * maze.width + column
        cos, sin = cos_sin(snapshot.heading + self.aim)
        dx, dy = cos >> 4 | 1, sin >> 4 | 1  # never zero

        # How far along the beam the next wall's face could be, to each side of the cell.
        x_reach = ((_CELL - _HALF_WALL if dx > 0 else _HALF_WALL) - x % _CELL << 10) // dx
        y_reach = ((_CELL - _HALF_WALL if dy > 0 else _HALF_WALL) - y % _CELL << 10) // dy
        while True:
            if x_reach < y_reach:
                reach, way, square = x_reach, EAST if dx > 0 else WEST, abs(dx)
                spot = y + (reach * dy >> 10)
                x_reach += (_CELL << 10) // square
            else:
                reach, way, square = y_reach, NORTH if dy > 0 else SOUTH, abs(dy)
                spot = x + (reach * dx >> 10)
                y_reach += (_CELL << 10) // square
            if reach > _FARTHEST:
                return SURPRISE if reading > 2 * self.near_reading else CLEAR
            if square < _GLANCING or not _POST_MARGIN < spot % _CELL < _CELL - _POST_MARGIN:
                return NO_VERDICT
            sides = maze.sides[cell] >> way
            if not sides & OPEN_BIT:
                break
            cell += maze.steps[way]
        if reach < _NEAREST:
            return NO_VERDICT

        depth = reach + _LENS_OFFSET >> 4  # in quarters of a mm
        expected = self._gain // depth * (square >> 2) // depth >> 4
        mismatch = (expected - reading << 10) // (expected + abs(reading) + 1)
        mapped = sides & WALL_BIT
        if abs(mismatch) > (_LOOSE_MATCH if mapped else _CLOSE_MATCH):
            if mismatch > _NO_MATCH and mapped and expected > self.near_reading:
                return SURPRISE
            return SURPRISE if mismatch < -_NO_MATCH and reading > self.near_reading else NO_VERDICT

        # Light falls as the square, so the mismatch is the share by which the depth is out.
        # Turning moves the spot and slants the beam; together, as if the spot were farther off.
        reach += depth << 3
        if way & 1:
            lever_mm = -STEP_X[way] * (lever_y + (reach * dy >> 10)) >> 6
        else:
            lever_mm = STEP_Y[way] * (lever_x + (reach * dx >> 10)) >> 6
        depth = depth * square >> 10
        variance = (depth * depth << 10) // (pace + 400) * 4
        kalman.observe(
            STEP_X[way] << 8, STEP_Y[way] << 8, lever_mm, -mismatch * depth >> 6, variance
        )
        return MEASURED
