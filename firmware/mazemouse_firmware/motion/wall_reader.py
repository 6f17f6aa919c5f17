"""Judges a cell's walls from light sensors, by what each would read with a wall and without."""

from math import sqrt

from ..maze.directions import STEP_X, STEP_Y, WAYS, left_of, opposite, right_of
from ..maze.geometry import WALL_FACE_MM
from ..maze.walls import OPEN, UNKNOWN, WALL
from .locate.response import from_log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .locate.beam import Beam
    from .tick.snapshot import SensorSnapshot

# How far a reading strays from that expected, as a share of it: with a wall, and without.
_WALL_SPREAD, _OPEN_SPREAD = 0.13, 0.26
_LEAST_OPEN = 0.2  # of a wall's reading: light comes back from posts and other walls too
_UNSURE = 0.08  # of the difference between the two, to each side of the threshold
_TOO_BRIGHT = 1.8  # times a wall's reading, which means that the robot is off its line
_CAREFUL_LOOK_MM = 75  # farther than a wall faced from the middle of the cell


def read_walls(
    look: "SensorSnapshot", samples: int, beams: "list[Beam]", x: int, y: int, way: int
) -> "list[int]":
    """Of the cell at (x, y), entered by `way`. The front reading is the mean of `samples`."""
    walls = [OPEN] * 4
    for beam, side in zip(beams, (left_of(way), way, right_of(way))):
        beam.start_from(look.x, look.y, look.heading)
        wall = _expected(beam, x, y, side)
        if side == way:
            beyond, noise = _expected(beam, x + STEP_X[way], y + STEP_Y[way], way), sqrt(samples)
        else:
            beyond, noise = _expected(beam, x, y, way), 1.0
        reading, noise = look.readings[beam.sensor], beam.noise / noise
        if side != way and reading > _TOO_BRIGHT * wall + 3 * noise:
            return unseen(way)
        walls[side] = _judge(reading, wall, max(beyond, _LEAST_OPEN * wall), noise)
    return walls


def unseen(way: int) -> "list[int]":
    """Of a cell that was entered by `way`, and not looked at."""
    return [OPEN if side == opposite(way) else UNKNOWN for side in WAYS]


def is_facing_wall(reading: int, beam: "Beam", x_mm: float) -> bool:
    """From the middle of a cell, where a wall reads ten times what a gap does."""
    return reading > beam.reading_at(WALL_FACE_MM - x_mm + _CAREFUL_LOOK_MM)


def _expected(beam: "Beam", x: int, y: int, way: int) -> int:
    beam.ray.meet(x, y, way)
    return from_log(beam.log_reading())


def _judge(reading: int, wall: float, opening: float, noise: float) -> int:
    wall_sigma = sqrt((_WALL_SPREAD * wall) ** 2 + noise * noise)
    open_sigma = sqrt((_OPEN_SPREAD * opening) ** 2 + noise * noise)
    threshold = opening + (wall - opening) * open_sigma / (open_sigma + wall_sigma)
    unsure = _UNSURE * abs(wall - opening) + noise / 2
    if reading > threshold + unsure:
        return WALL
    return OPEN if reading < threshold - unsure else UNKNOWN
