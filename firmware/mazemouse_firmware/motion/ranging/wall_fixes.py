"""Fixes from a range to a wall. Lengths are in Q6 mm, and the filter's in Q8."""

from ...const import const
from ...maze.directions import EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST
from ...maze.walls import OPEN_BIT, WALL_BIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...maze.walls import Maze
    from ..locate.pose_filter import PoseFilter
    from .cone import Cone

# What a reading comes to.
NO_VERDICT, FITS, TOO_NEAR, TOO_FAR = 0, 1, 2, 3

_MM = const(64)
_CELL = const(180 * _MM)
_FILTER_SHIFT = const(2)
_DIRECTION_BITS = const(10)
_SLOPE_BITS = const(6)
_FARTHEST = const(300 * _MM)  # any farther, and the cone takes in the walls on the way
_LEAST_CLEARANCE = const(5 * _MM)
# A side that is not mapped may be a gap, through which a slanting cone soon meets another wall.
_GAP_CLEARANCE = const(15 * _MM)
_GAP_SLANT = const(4)  # and 64 mm more, times the sine of the incidence
_NOT_OPEN = const(22 * _MM)  # beyond an opening: a reading that is shorter has met something
_AMBIGUOUS = const(85 * _MM)  # a miss that could as well be the next wall along
_SLACK = const(6 * _MM)
_GATE_SIGMAS = const(4)
_CALIBRATED_AT = const(60 * _MM)  # about the range of the start cell's walls
_SCALE_DOUBT = const(14)  # a range is out by one part in this, as it counts over many readings


def measure_wall(cone: "Cone", maze: "Maze", pose_filter: "PoseFilter") -> int:
    """Follow the cone through the map, and tell the filter if all of it falls on one wall."""
    column, row = cone.x // _CELL, cone.y // _CELL
    while maze.contains(column, row):
        way = _side_lit(cone, column, row)
        if way < 0 or cone.reach > _FARTHEST or cone.reach > cone.farthest:
            return NO_VERDICT
        cone.side = maze.sides[row * maze.width + column] >> way
        if not cone.side & OPEN_BIT:
            return _compare(cone, way, pose_filter)
        if cone.range < cone.reach + _NOT_OPEN:
            return TOO_NEAR
        column, row = column + STEP_X[way], row + STEP_Y[way]
    return TOO_FAR


def _side_lit(cone: "Cone", column: int, row: int) -> int:
    """The side of this cell that takes the whole cone, or -1."""
    way = EAST if cone.dx > 0 else WEST
    if cone.meet(column, row, way) and cone.clearance > _LEAST_CLEARANCE:
        return way
    way = NORTH if cone.dy > 0 else SOUTH
    return way if cone.meet(column, row, way) and cone.clearance > _LEAST_CLEARANCE else -1


def _compare(cone: "Cone", way: int, pose_filter: "PoseFilter") -> int:
    """With a side that is a wall, or is not yet mapped."""
    if cone.reach < cone.nearest:
        return NO_VERDICT
    if not cone.side & WALL_BIT and cone.clearance < _GAP_CLEARANCE + abs(cone.slant) * _GAP_SLANT:
        return NO_VERDICT
    # The lit spot is as much nearer the wall than was thought as the range is short.
    miss = ((cone.reach - cone.range) * (cone.facing >> 2)) >> (_DIRECTION_BITS - 2)
    if abs(miss) < _AMBIGUOUS:
        sigma = _weigh(cone, way, pose_filter)
        if abs(miss) < _SLACK + ((_GATE_SIGMAS * sigma) >> _FILTER_SHIFT):
            pose_filter.kalman.update(miss << _FILTER_SHIFT, sigma)
            return FITS
    if miss > 0:
        return TOO_NEAR
    return TOO_FAR if cone.side & WALL_BIT else NO_VERDICT


def _weigh(cone: "Cone", way: int, pose_filter: "PoseFilter") -> int:
    along = (cone.reach * cone.slant) >> _DIRECTION_BITS
    hand = -STEP_X[way] if way & 1 else STEP_Y[way]
    pose_filter.depends_on_point(
        STEP_X[way] << _SLOPE_BITS,
        STEP_Y[way] << _SLOPE_BITS,
        hand * (along + (cone.lever_y if way & 1 else cone.lever_x)) // _MM,
    )
    cone.depends_on_own_errors(hand * along // _MM)
    return pose_filter.kalman.weigh(_noise(cone, along) << _FILTER_SHIFT)


def _noise(cone: "Cone", along: int) -> int:
    sigma = cone.noise + abs(cone.reach - _CALIBRATED_AT) // _SCALE_DOUBT + abs(along) // 16
    return sigma if cone.hand else sigma + cone.blur
