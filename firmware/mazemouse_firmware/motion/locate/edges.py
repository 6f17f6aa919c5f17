"""Fixes from posts. Where a side beam slides off a post or a wall's end, its reading drops.

That moment does not depend on the wall's shade, works on diagonals, and is all that a stretch
with no walls has to offer. Lengths here are a Ray's, in Q4 mm.
"""

from ...const import const
from ...maze.directions import EAST, NORTH
from ..units import wrapped
from .kalman import SLOPE_ONE
from .pose_filter import FILTER_MM
from .ray import RAY_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...maze.walls import Maze
    from ..tick.edge_finder import EdgeFinder
    from ..tick.snapshot import SensorSnapshot
    from .beam import Beam
    from .pose_filter import PoseFilter

_CELL = const(180 * 16)
_HALF_POST = const(6 * 16)
_USUAL_REACH = const(90 * 16)
_NEAREST = const(40 * 16)
_FARTHEST = const(150 * 16)
_MOST_SINCE = const(60 << 10)  # of the tick's travel, after which an edge is stale
_UNIT_BITS = const(10)
_LENGTH_SHIFT = const(6)  # from the tick's lengths
_TO_FILTER = const(4)  # to the filter's
_TO_SLOPE = const(4)  # from a unit vector
_AIM_SHIFT = const(6)  # from a lever to a slope

_SIGMA = round(1.5 * FILTER_MM)
_BLUR = 40 * FILTER_MM  # more, were the noise as great as the reading
_ALWAYS_BELIEVED, _NEVER_BELIEVED = 22 * FILTER_MM, 70 * FILTER_MM
_OUT_OF_PLACE = (16 * FILTER_MM, 45 * FILTER_MM)  # any farther, and it was no post


class EdgeModel:
    """A wide beam leaves a lone post later than a wall's end. The robot learns that `overrun`."""

    def __init__(self, pose_filter: "PoseFilter", snapshot: "SensorSnapshot") -> None:
        self._filter = pose_filter
        self._snapshot = snapshot

    def join(self, overrun_mm: float, doubt_mm: float) -> None:
        self._overrun = self._filter.kalman.add_state(
            round(FILTER_MM * overrun_mm), round(FILTER_MM * doubt_mm)
        )

    def overrun_mm(self) -> float:
        return self._filter.kalman.values[self._overrun] / FILTER_MM

    def measure(self, edge: "EdgeFinder", beam: "Beam", maze: "Maze") -> bool:
        """Teach the filter by the edge that was found. False if its post is out of place."""
        ray, kalman = beam.ray, self._filter.kalman
        since = wrapped(self._snapshot.travelled - edge.travelled)
        if since > _MOST_SINCE:
            return True
        beam.start_behind(self._snapshot, since, edge.heading)
        column, row = _nearest_post(ray.x, ray.east), _nearest_post(ray.y, ray.north)
        post_x, post_y = column * _CELL - ray.x, row * _CELL - ray.y  # from the sensor
        reach = (post_x * ray.east + post_y * ray.north) >> _UNIT_BITS
        if not _NEAREST < reach < _FARTHEST:
            return True

        # The beam sweeps along (east, north), and should just have passed the post's last corner.
        east, north = edge.hand * ray.north, -edge.hand * ray.east
        short = post_x * east + post_y * north + _HALF_POST * (abs(east) + abs(north))
        innovation = short >> (_UNIT_BITS - _TO_FILTER)
        self._filter.predict()
        if _stands_alone(maze, column, row, east, north, edge.hand):
            innovation += kalman.values[self._overrun]
            kalman.depends_on(self._overrun, -SLOPE_ONE)
        self._note_lever(column, row, east, north)
        kalman.depends_on(beam.aim_state, (-edge.hand * reach) >> _AIM_SHIFT)
        return self._learn(innovation, _SIGMA + _BLUR * beam.noise // edge.height)

    def _note_lever(self, column: int, row: int, east: int, north: int) -> None:
        lever_x = column * _CELL - (self._snapshot.x >> _LENGTH_SHIFT)
        lever_y = row * _CELL - (self._snapshot.y >> _LENGTH_SHIFT)
        lever_mm = ((lever_x * north - lever_y * east) >> _UNIT_BITS) // RAY_MM
        self._filter.depends_on_point(east >> _TO_SLOPE, north >> _TO_SLOPE, lever_mm)

    def _learn(self, innovation: int, noise_sigma: int) -> bool:
        sigma = self._filter.kalman.weigh(noise_sigma)
        if abs(innovation) < min(max(_ALWAYS_BELIEVED, 3 * sigma), _NEVER_BELIEVED):
            self._filter.kalman.update(innovation, sigma)
            self._filter.shift_snapshot()
        return not max(_OUT_OF_PLACE[0], 4 * sigma) < abs(innovation) < _OUT_OF_PLACE[1]


def _nearest_post(place: int, direction: int) -> int:
    """Its column or row, from the usual spot along a ray."""
    return (place + ((_USUAL_REACH * direction) >> _UNIT_BITS) + _CELL // 2) // _CELL


def _stands_alone(maze: "Maze", column: int, row: int, east: int, north: int, hand: int) -> bool:
    """Whether no mapped wall leads to this post from the near side, where the beam came from."""
    if (east * north > 0) == (hand > 0):  # that wall would run north and south
        x, y, way = column - 1, row - 1 if north > 0 else row, EAST
    else:
        x, y, way = column - 1 if east > 0 else column, row - 1, NORTH
    return maze.contains(x, y) and not maze.is_wall(maze.cell(x, y), way)
