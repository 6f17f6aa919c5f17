"""Judges a cell's walls from light sensors, by what each would read with a wall and without."""

from ..maze.directions import WAYS, left_of, opposite, right_of
from ..maze.geometry import WALL_FACE_MM
from ..maze.walls import OPEN, UNKNOWN, WALL
from .locate.response import from_log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .locate.beam import Beam
    from .tick.control import Control

# As percentages of a wall's reading. Even an opening sends back light, from posts and other walls.
_SURELY_WALL, _SURELY_OPEN = 52, 41
_TOO_BRIGHT = 180  # the robot must be off its line
# Through a side opening, a beam may meet the neighbour's far wall. These are of its reading.
_SURELY_MORE, _SURELY_LIKE, _FAR_SHARE = 150, 130, 25
_SURELY_LESS = 60  # than a side wall, however bright the far one
_CAREFUL_LOOK_MM = 75  # farther than a wall faced from the middle of the cell


def read_walls(control: "Control", beams: "list[Beam]", x: int, y: int, way: int) -> "list[int]":
    """Of the cell at (x, y), entered by `way`. A turn may hang on it, so it is brief."""
    walls, look, front = [OPEN] * 4, control.look, beams[1]
    front.start_from(look.x, look.y, look.heading)
    noise = 2 * front.noise // (control.look_samples + 1)  # near enough over the root
    walls[way] = _judge(look.readings[front.sensor], _expected(front, x, y, way), 0, noise)

    late_ticks = control.sides[0].late_ticks() + control.look_samples
    for beam, side in ((beams[0], left_of(way)), (beams[2], right_of(way))):
        beam.start_behind(look, late_ticks * look.step, look.heading - late_ticks * look.turn)
        reading, wall = look.readings[beam.sensor], _expected(beam, x, y, side)
        if 100 * (reading - 3 * beam.noise) > _TOO_BRIGHT * wall:
            return unseen(way)
        beyond = 0 if 100 * reading < _SURELY_OPEN * wall else _expected(beam, x, y, way)
        walls[side] = _judge(reading, wall, beyond, 3 * beam.noise // 2)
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


def _judge(reading: int, wall: int, beyond: int, noise: int) -> int:
    """`beyond` is what is expected through an opening."""
    surely_wall = max(_SURELY_WALL * wall + _FAR_SHARE * beyond, _SURELY_MORE * beyond)
    if 100 * (reading - noise) > surely_wall:
        return WALL
    surely_open = min(max(_SURELY_OPEN * wall, _SURELY_LIKE * beyond), _SURELY_LESS * wall)
    return OPEN if 100 * (reading + noise // 2) < surely_open else UNKNOWN
