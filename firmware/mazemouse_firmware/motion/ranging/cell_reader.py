"""Reads a cell's walls from whichever ranges happen to fall on them. Lengths are in Q6 mm."""

from ...const import const
from ...maze.directions import WAYS
from ...maze.walls import OPEN, UNKNOWN, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cone import Cone

_MM = const(64)
_SQUARE_ON = const(1024)
_FARTHEST = const(200 * _MM)
# The mere fringe of a cone on a post reads as a wall, so a wall counts only well clear of one.
# A long reading is an opening wherever it comes from.
_WALL_CLEARANCE = const(12 * _MM)
_OPEN_CLEARANCE = const(-8 * _MM)
_SURELY_WALL = const(35 * _MM)  # beyond where a wall's face would be
_SURELY_OPEN = const(65 * _MM)
_IN_REACH = const(10 * _MM)
_MOST_MARGIN = const(45 * _MM)  # any more, and no place on a wall would be clear enough


class CellReader:
    def __init__(self) -> None:
        self.walls = [OPEN] * 4

    def begin(self, position: "tuple[int, int]") -> None:
        self._column, self._row = position
        self.walls = [UNKNOWN] * 4

    def is_done(self) -> bool:
        return UNKNOWN not in self.walls

    def finish(self) -> "list[int]":
        """The sides as they stand."""
        walls, self.walls = self.walls, [OPEN] * 4
        return walls

    def take(self, cone: "Cone", margin: int) -> None:
        """`margin` is how far the robot may be from where it believes that it is."""
        for way in WAYS:
            if self.walls[way] == UNKNOWN and cone.meet(self._column, self._row, way):
                self.walls[way] = _judge(cone, min(margin, _MOST_MARGIN))


def _judge(cone: "Cone", margin: int) -> int:
    if cone.reach > _FARTHEST or cone.clearance < _OPEN_CLEARANCE + margin:
        return UNKNOWN
    if cone.range > cone.reach + _SURELY_OPEN + margin:
        # A wall that slants sends back less light, so it must be nearer to be seen.
        farthest = cone.farthest * (_SQUARE_ON + cone.facing) // (2 * _SQUARE_ON)
        is_in_reach = cone.reach + _IN_REACH + (0 if cone.hand else margin) < farthest
        return OPEN if is_in_reach else UNKNOWN
    # A range that is much too short has met some other wall on the way.
    if -_SURELY_WALL - margin < cone.range - cone.reach < _SURELY_WALL:
        return WALL if cone.clearance > _WALL_CLEARANCE + (margin if cone.hand else 0) else UNKNOWN
    return UNKNOWN
