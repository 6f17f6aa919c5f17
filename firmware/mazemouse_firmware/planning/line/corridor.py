"""The cells of a route, cut by cross-sections. The line has one knot on each.

A straight cell has two sections. A turning cell has three, which fan out from its inner post.
Every side that the route does not cross counts as a wall. With a post at each corner, an
opening there would give the robot no useful room.
"""

from array import array
from math import cos, pi, sin

from ...maze.directions import hand_at
from ...tasks import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...maze.geometry import Geometry

# A section's bearing is that of the centre line where it crosses it, in twelfths of a turn.
BEARING_RAD = pi / 6
END_SECTIONS = 5  # in the first cell and the last together
_COS = [cos(BEARING_RAD * bearing) for bearing in range(12)]
_SIN = [sin(BEARING_RAD * bearing) for bearing in range(12)]

_ARC_CHORD = 2 * sin(BEARING_RAD / 2)  # of its radius
# Along a section that is 30 degrees off the grid, a post's corner is nearer and a wall farther.
_SLANTING_POST = (cos(BEARING_RAD) + sin(BEARING_RAD)) / 2  # of its side
_BETWEEN_SECTIONS = 1.03  # the line may pass a post this much closer between two than on them
_WEAVING = 0.085  # of half a cell, so the line keeps within 8 mm of a classic centre line
_CELLS_PER_SLICE = 8
_DRIFTING_CELLS = 7  # of straight, after which posts keep its error from growing
_FIXING_CELLS = 3  # from a turn, in which the walls beside the robot put that error right


def sections_in(route: "Sequence[int]", index: int) -> int:
    """Of the cell that the route leaves by that move."""
    return 3 if hand_at(route, index) else 2


def _drift_cells(route: "Sequence[int]", index: int) -> int:
    """The cells of any straight that has just ended in a turn. An error along it is now across.

    On a straight itself it is the most, as the robot is quick there, and room costs no time.
    """
    if not (hand_at(route, index - 1) or hand_at(route, index) or hand_at(route, index + 1)):
        return _DRIFTING_CELLS
    for turn in range(index, max(index - _FIXING_CELLS, 1), -1):
        cells = 0
        while cells < min(_DRIFTING_CELLS, turn - 1) and route[turn - cells - 2] == route[turn - 1]:
            cells += 1
        if cells and hand_at(route, turn):
            return cells
    return 0


class Corridor:
    """`xs` and `ys` are where each section crosses the centre line, from the place given."""

    def __init__(self, geometry: "Geometry", x_mm: float, y_mm: float, way: int) -> None:
        self._half_cell_mm, self._face_mm = geometry.cell_mm / 2, geometry.face_mm
        self._inner_post_mm = self._half_cell_mm - geometry.wall_mm * _SLANTING_POST
        self.xs, self.ys = array("f"), array("f")
        self.bearings = bytearray()
        self.hands = array("b")  # of the turn that the section is in, or 0
        self._may_cut, self._drifts = bytearray(), bytearray()
        self._x, self._y, self._bearing = x_mm, y_mm, 3 * (1 - way) % 12

    def leave_first_cell(self, run_up_mm: float) -> None:
        """From `run_up_mm` behind its middle, which is the place given."""
        self._step(-run_up_mm, 0)
        for _ in range(2):
            self._add_section(0)
            self._step((run_up_mm + self._half_cell_mm) / 2, 0)

    async def follow(self, route: "Sequence[int]", first: int, end: int, diagonals: bool) -> None:
        """Through the cells that the route leaves by those moves.

        Without `diagonals`, there is no room inside the centre line of a staircase.
        """
        for index in range(first, end):
            hand = hand_at(route, index)
            is_stair = hand != 0 and -hand in (hand_at(route, index - 1), hand_at(route, index + 1))
            drift = _drift_cells(route, index)
            for _ in range(sections_in(route, index)):
                self._add_section(hand, diagonals or not is_stair, drift)
                self._step(self._half_cell_mm * (_ARC_CHORD if hand else 1), hand)
            if index % _CELLS_PER_SLICE == 0:
                await pause()

    def enter_last_cell(self) -> None:
        """As far as its middle."""
        for _ in range(3):
            self._add_section(0)
            self._step(self._half_cell_mm / 2, 0)

    def x_at(self, section: int, offset_mm: float) -> float:
        """An offset is to the left of the centre line."""
        return self.xs[section] - offset_mm * _SIN[self.bearings[section]]

    def y_at(self, section: int, offset_mm: float) -> float:
        return self.ys[section] + offset_mm * _COS[self.bearings[section]]

    def drift_share(self, section: int) -> float:
        """How unsure of its place the robot will be there, from as usual, 0, to the most, 1."""
        return (self._drifts[section] / _DRIFTING_CELLS) ** 2  # tyres slip most at speed

    def room_mm(self, section: int, side: int, reach_mm: float) -> float:
        """How far along the section to the LEFT or RIGHT something may go that reaches so far."""
        if not self.bearings[section] % 3:
            return self._face_mm - reach_mm
        if self.hands[section] == side:
            room_mm = self._inner_post_mm - reach_mm * _BETWEEN_SECTIONS
            if self._may_cut[section]:
                return room_mm
            return min(room_mm, _WEAVING * self._half_cell_mm)
        return (self._half_cell_mm + self._face_mm - reach_mm) / _COS[1] - self._half_cell_mm

    def _add_section(self, hand: int, may_cut: bool = True, drift: int = 0) -> None:
        self.xs.append(self._x)
        self.ys.append(self._y)
        self.bearings.append(self._bearing)
        self.hands.append(hand)
        self._may_cut.append(may_cut)
        self._drifts.append(drift)

    def _step(self, length_mm: float, hand: int) -> None:
        angle_rad = BEARING_RAD * (self._bearing + hand / 2)
        self._x += length_mm * cos(angle_rad)
        self._y += length_mm * sin(angle_rad)
        self._bearing = (self._bearing + hand) % 12
