"""The middle of a sensor's beam, and the wall that it meets. Lengths here are in Q4 mm."""

from math import radians

from ...const import const
from ...maze.directions import EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST
from ...maze.walls import OPEN_BIT, WALL_BIT
from ..units import COSINE, SINE, table_step, to_angle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.rangers.mount import Mount
    from ...maze.walls import Maze

RAY_MM, RAY_ONE = 16, 1024

# What `follow` finds. A beam is blurred if it grazes a wall, or may be half on a post.
MAPPED_WALL, UNMAPPED_SIDE, NOTHING, BLURRED, OUTSIDE = range(5)

_CELL = const(180 * 16)
_HALF_CELL = const(90 * 16)
_FACE = const(84 * 16)  # of a wall, from the middle of its cell
_LENGTH_SHIFT = const(6)  # from the tick's lengths
_SINE_BITS = const(14)
_UNIT_BITS = const(10)
_GRAZING = const(450)  # cos(64 degrees)
_HALF_BEAM = const(200)  # tan(11 degrees), within which is nearly all of a usual emitter's light


class Ray:
    """After `meet`, or a `follow` that found a side, these tell of that wall:

    `cell` and `way`; `gap`, square to it; `distance`, along the beam; `spot`, from its middle;
    and the Q10 `cos_incidence` and `sin_incidence`, anticlockwise from square on.
    """

    def __init__(self, mount: "Mount") -> None:
        self.aim = to_angle(radians(mount.aim_deg))
        self._ahead, self._left = round(RAY_MM * mount.x_mm), round(RAY_MM * mount.y_mm)
        self.x = self.y = self.lever_x = self.lever_y = self.east = self.north = 0
        self.cell = self.way = self.gap = self.distance = self.spot = 0
        self.cos_incidence = self.sin_incidence = 0

    def start_from(self, x: int, y: int, heading: int) -> None:
        """From the robot's pose, in the tick's units. The lever is from the axle to the sensor."""
        step = table_step(heading)
        cos, sin = COSINE[step], SINE[step]
        self.lever_x = (self._ahead * cos - self._left * sin) >> _SINE_BITS
        self.lever_y = (self._ahead * sin + self._left * cos) >> _SINE_BITS
        self.x, self.y = (x >> _LENGTH_SHIFT) + self.lever_x, (y >> _LENGTH_SHIFT) + self.lever_y
        step = table_step(heading + self.aim)
        self.east = (COSINE[step] >> (_SINE_BITS - _UNIT_BITS)) or 1
        self.north = (SINE[step] >> (_SINE_BITS - _UNIT_BITS)) or 1

    def meet(self, column: int, row: int, way: int) -> None:
        """That side of that cell, carried on without end."""
        x, y = self.x - column * _CELL - _HALF_CELL, self.y - row * _CELL - _HALF_CELL
        to_x, to_y = STEP_X[way], STEP_Y[way]
        self.way = way
        self.gap = _FACE - x * to_x - y * to_y
        self.cos_incidence = max(self.east * to_x + self.north * to_y, 1)
        self.sin_incidence = self.north * to_x - self.east * to_y
        self.distance = (self.gap << _UNIT_BITS) // self.cos_incidence
        self.spot = y * to_x - x * to_y + self.gap * self.sin_incidence // self.cos_incidence

    def follow(self, maze: "Maze", reach: int) -> int:
        """Through the map's openings, for `reach` at most."""
        column, row = self.x // _CELL, self.y // _CELL
        if not (0 <= column < maze.width and 0 <= row < maze.height):
            return OUTSIDE
        while True:
            self.meet(column, row, self._way_out(column, row))
            if self.distance > reach:
                return NOTHING
            blur = self.distance * _HALF_BEAM // self.cos_incidence
            if self.cos_incidence < _GRAZING or abs(self.spot) + blur > _FACE:
                return BLURRED
            self.cell = row * maze.width + column
            sides = maze.sides[self.cell] >> self.way
            if not sides & OPEN_BIT:
                return MAPPED_WALL if sides & WALL_BIT else UNMAPPED_SIDE
            column, row = column + STEP_X[self.way], row + STEP_Y[self.way]

    def _way_out(self, column: int, row: int) -> int:
        """The side of a cell that the ray meets first."""
        x, y = self.x - column * _CELL - _HALF_CELL, self.y - row * _CELL - _HALF_CELL
        x_gap = _FACE - x if self.east > 0 else _FACE + x
        y_gap = _FACE - y if self.north > 0 else _FACE + y
        if x_gap * abs(self.north) < y_gap * abs(self.east):
            return EAST if self.east > 0 else WEST
        return NORTH if self.north > 0 else SOUTH
