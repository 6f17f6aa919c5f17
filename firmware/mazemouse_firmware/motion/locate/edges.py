"""Fixes from posts. Where a side beam slides off a post or a wall's end, its reading drops.

That moment does not depend on the wall's shade, works on diagonals, and is all that a stretch
with no walls has to offer. Lengths here are the Kalman filter's, in 1/64 mm.
"""

from ...const import const
from ..units import wrapped
from .beam import cos_sin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..tick.edge_finder import EdgeFinder
    from ..tick.snapshot import SensorSnapshot
    from .beam import Beam
    from .kalman import Kalman

_CELL = const(180 * 64)
_HALF_POST = const(6 * 64)
_USUAL_REACH = const(90 * 64)
_NEAREST = const(35 * 64)
_FARTHEST = const(150 * 64)
_MOST_ERROR = const(16 * 64)  # an edge farther than this from a post's corner is something else
_MOST_SINCE = const(40 * 64)  # of travel, after which an edge is stale
_VARIANCE = const(9000)  # (1.5 mm)**2


def measure_edge(
    edge: "EdgeFinder", beam: "Beam", snapshot: "SensorSnapshot", kalman: "Kalman"
) -> None:
    """Tell the filter of the edge that was found, if a post is there to explain it."""
    since = wrapped(snapshot.travelled - edge.travelled) >> 4
    heading = edge.heading
    cos, sin = cos_sin(heading)
    dx, dy = [part >> 6 for part in cos_sin(heading + beam.aim)]

    # From where the sensor was, to the post nearest the usual spot.
    x = (snapshot.x >> 4) + ((beam.ahead - since) * cos - beam.left * sin >> 14)
    y = (snapshot.y >> 4) + ((beam.ahead - since) * sin + beam.left * cos >> 14)
    post_x = (x + (_USUAL_REACH * dx >> 8) + _CELL // 2) // _CELL * _CELL - x
    post_y = (y + (_USUAL_REACH * dy >> 8) + _CELL // 2) // _CELL * _CELL - y
    reach = post_x * dx + post_y * dy >> 8

    # The beam sweeps along (hx, hy), and should just have reached the post's last corner.
    hx, hy = edge.hand * dy, -edge.hand * dx
    short = post_x * hx + post_y * hy + _HALF_POST * (abs(hx) + abs(hy)) >> 8
    if abs(short) > _MOST_ERROR or since > _MOST_SINCE or not _NEAREST < reach < _FARTHEST:
        return
    lever_mm = (x + post_x - (snapshot.x >> 4)) * hy - (y + post_y - (snapshot.y >> 4)) * hx >> 14
    kalman.observe(hx, hy, lever_mm, short, _VARIANCE)
