"""Fixes from posts. Where a side beam slides off a post or a wall's end, its reading drops.

That moment does not depend on the wall's shade, works on diagonals, and is all that a stretch
with no walls has to offer. Lengths here are a Ray's, in Q4 mm.
"""

from ...const import const
from ...maze.directions import EAST, NORTH
from ..units import COSINE, SINE, table_step, wrapped
from .pose_filter import FILTER_MM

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
_SINE_BITS = const(14)
_TO_FILTER = const(4)  # a shift, to the filter's lengths
_SLOPE_ONE = const(64)

_SIGMA = round(1.5 * FILTER_MM)
_BLUR = 40 * FILTER_MM  # more, were the noise as great as the reading
_ALWAYS_BELIEVED, _NEVER_BELIEVED = 10 * FILTER_MM, 28 * FILTER_MM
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
        snapshot, ray, kalman = self._snapshot, beam.ray, self._filter.kalman
        since = wrapped(snapshot.travelled - edge.travelled)
        if since > _MOST_SINCE:
            return True
        heading = edge.heading
        midway = table_step(heading + wrapped(snapshot.heading - heading) // 2)
        back_x, back_y = (
            (since * COSINE[midway]) >> _SINE_BITS,
            (since * SINE[midway]) >> _SINE_BITS,
        )
        beam.start_from(snapshot.x - back_x, snapshot.y - back_y, heading)

        # From the sensor to the post nearest the usual spot.
        column = (ray.x + ((_USUAL_REACH * ray.east) >> _UNIT_BITS) + _CELL // 2) // _CELL
        row = (ray.y + ((_USUAL_REACH * ray.north) >> _UNIT_BITS) + _CELL // 2) // _CELL
        post_x, post_y = column * _CELL - ray.x, row * _CELL - ray.y
        reach = (post_x * ray.east + post_y * ray.north) >> _UNIT_BITS
        if not _NEAREST < reach < _FARTHEST:
            return True

        # The beam sweeps along (east, north), and should just have passed the post's last corner.
        east, north = edge.hand * ray.north, -edge.hand * ray.east
        short = post_x * east + post_y * north + _HALF_POST * (abs(east) + abs(north))
        innovation = short >> (_UNIT_BITS - _TO_FILTER)
        if _stands_alone(maze, column, row, east, north, edge.hand):
            innovation += kalman.values[self._overrun]
            kalman.depends_on(self._overrun, -_SLOPE_ONE)
        lever_x, lever_y = (
            post_x + (ray.x - (snapshot.x >> 6)),
            post_y + (ray.y - (snapshot.y >> 6)),
        )
        lever_mm = (lever_x * north - lever_y * east) >> (_UNIT_BITS + 4)
        self._filter.depends_on_point(east >> 4, north >> 4, lever_mm)
        kalman.depends_on(beam.aim_state, (-edge.hand * reach) >> 6)
        sigma = kalman.weigh(_SIGMA + _BLUR * beam.noise // edge.height)
        if abs(innovation) < min(max(_ALWAYS_BELIEVED, 3 * sigma), _NEVER_BELIEVED):
            kalman.update(innovation, max(sigma, abs(innovation) * 2 // 5))
            self._filter.shift_snapshot()
        return not _OUT_OF_PLACE[0] < abs(innovation) < _OUT_OF_PLACE[1]


def _stands_alone(maze: "Maze", column: int, row: int, east: int, north: int, hand: int) -> bool:
    """Whether no mapped wall leads to this post from the near side, where the beam came from."""
    if (east * north > 0) == (hand > 0):  # that wall would run north and south
        x, y, way = column - 1, row - 1 if north > 0 else row, EAST
    else:
        x, y, way = column - 1 if east > 0 else column, row - 1, NORTH
    return maze.contains(x, y) and not maze.is_wall(maze.cell(x, y), way)
