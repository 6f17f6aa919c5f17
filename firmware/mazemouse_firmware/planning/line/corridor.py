"""The cells of a route, crossed by ribs. The line has one knot on each rib.

A straight cell has two ribs. A turning cell has three, which fan out from its inner post.
Every side that the route does not cross counts as a wall. With a post at each corner, an
opening there would give the robot no useful room.
"""

from array import array
from math import cos, pi, sin

from ...maze.geometry import HALF_CELL_MM, WALL_FACE_MM, WALL_MM
from ...tasks import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# A rib's bearing is that of the centre line where it crosses the rib, in twelfths of a turn.
BEARING_RAD = pi / 6
_COS = [cos(BEARING_RAD * bearing) for bearing in range(12)]
_SIN = [sin(BEARING_RAD * bearing) for bearing in range(12)]

_HANDS = (0, -1, 0, 1)  # by the quarters that the way has gone clockwise
_ARC_CHORD_MM = 2 * HALF_CELL_MM * sin(BEARING_RAD / 2)
# Along a rib that is 30 degrees off the grid, a post's corner is nearer and a wall farther.
_SLANTING_POST_MM = WALL_MM / 2 * (_COS[1] + _SIN[1])
_BETWEEN_RIBS = 1.03  # the line may pass a post this much closer between two ribs than on them
_WEAVING_REACH_MM = 72  # keeps the line within 8 mm of the centre line
_CELLS_PER_SLICE = 8


class Corridor:
    """`xs` and `ys` are where each rib crosses the centre line, from the first cell's middle."""

    def __init__(self) -> None:
        self.xs, self.ys = array("f"), array("f")
        self.bearings = bytearray()
        self.hands = array("b")  # of the turn that the rib is in, or 0
        self._may_cut = bytearray()
        self._x = self._y = 0.0
        self._bearing = 0

    async def follow(self, route: "Sequence[int]", run_up_mm: float, diagonals: bool) -> None:
        """From `run_up_mm` behind the middle of the first cell to the middle of the last.

        Without `diagonals`, there is no room inside the centre line of a staircase.
        """
        self._bearing = 3 * (1 - route[0]) % 12
        self._step(-run_up_mm, 0)
        for _ in range(2):
            self._add_rib(0)
            self._step((run_up_mm + HALF_CELL_MM) / 2, 0)
        for index in range(1, len(route)):
            hand = _hand(route, index)
            is_stair = hand != 0 and -hand in (_hand(route, index - 1), _hand(route, index + 1))
            self._add_cell(hand, diagonals or not is_stair)
            if index % _CELLS_PER_SLICE == 0:
                await pause()
        for _ in range(3):
            self._add_rib(0)
            self._step(HALF_CELL_MM / 2, 0)

    def x_at(self, rib: int, offset_mm: float) -> float:
        """An offset is to the left of the centre line."""
        return self.xs[rib] - offset_mm * _SIN[self.bearings[rib]]

    def y_at(self, rib: int, offset_mm: float) -> float:
        return self.ys[rib] + offset_mm * _COS[self.bearings[rib]]

    def room_mm(self, rib: int, side: int, reach_mm: float) -> float:
        """How far along the rib to the LEFT or RIGHT something may go that reaches so far."""
        if not self.bearings[rib] % 3:
            return WALL_FACE_MM - reach_mm
        if self.hands[rib] == side:
            if not self._may_cut[rib]:
                reach_mm = max(reach_mm, _WEAVING_REACH_MM)
            return HALF_CELL_MM - _SLANTING_POST_MM - reach_mm * _BETWEEN_RIBS
        return (HALF_CELL_MM + WALL_FACE_MM - reach_mm) / _COS[1] - HALF_CELL_MM

    def _add_cell(self, hand: int, may_cut: bool) -> None:
        for _ in range(3 if hand else 2):
            self._add_rib(hand, may_cut)
            self._step(_ARC_CHORD_MM if hand else HALF_CELL_MM, hand)

    def _add_rib(self, hand: int, may_cut: bool = True) -> None:
        self.xs.append(self._x)
        self.ys.append(self._y)
        self.bearings.append(self._bearing)
        self.hands.append(hand)
        self._may_cut.append(may_cut)

    def _step(self, length_mm: float, hand: int) -> None:
        angle_rad = BEARING_RAD * (self._bearing + hand / 2)
        self._x += length_mm * cos(angle_rad)
        self._y += length_mm * sin(angle_rad)
        self._bearing = (self._bearing + hand) % 12


def _hand(route: "Sequence[int]", index: int) -> int:
    """Of the turn in the cell that the route leaves by that move, or 0."""
    return _HANDS[(route[index] - route[index - 1]) & 3] if 0 < index < len(route) else 0
