"""Fixes from posts. Where a side beam slides off a post or a wall's end, its reading drops.

That moment does not depend on the wall's shade, works on diagonals, and is all that a stretch
with no walls has to offer. Lengths here are the Kalman filter's, in 1/64 mm.
"""

from ...const import const
from ..tick.snapshot import cos_sin
from ..units import wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..tick.pose import Pose
    from ..tick.snapshot import Glimpse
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


class EdgeFinder:
    """Watches one side sensor. `hand` is 1 for the left and -1 for the right."""

    def __init__(self, hand: int, pose: "Pose") -> None:
        self.least_peak = 0  # a lower one came from too far off
        self.found = False  # set by the tick, until the foreground clears it
        self._hand = hand
        self._pose = pose
        self._peak = self._travelled = self._heading = 0

    def watch(self, reading: int, bend: int) -> None:
        """For the tick. `bend` is the path's, positive towards this side."""
        peak = self._peak
        if reading >= peak or bend > 0:  # on the inside, the beam sweeps backwards
            self._peak = reading
        elif 2 * reading > peak:
            # Forget the peak, and faster in a turn, so that a slow fade is not an edge.
            self._peak = peak - (peak >> (3 if bend else 5))
        else:
            self._peak = reading
            if peak > self.least_peak and not self.found:
                self._travelled, self._heading = self._pose.travelled, self._pose.heading
                self.found = True

    def measure(self, beam: "Beam", glimpse: "Glimpse", kalman: "Kalman") -> None:
        """Tell the filter of the edge that was found, if a post is there to explain it."""
        pose = self._pose
        # It fell between two ticks.
        since = wrapped(glimpse.travelled - self._travelled) + (pose.step >> 1) >> 4
        heading = self._heading - (pose.turn >> 1)
        cos, sin = cos_sin(heading)
        dx, dy = [part >> 6 for part in cos_sin(heading + beam.aim)]

        # From where the sensor was, to the post nearest the usual spot.
        x = (glimpse.x >> 4) + ((beam.ahead - since) * cos - beam.left * sin >> 14)
        y = (glimpse.y >> 4) + ((beam.ahead - since) * sin + beam.left * cos >> 14)
        post_x = (x + (_USUAL_REACH * dx >> 8) + _CELL // 2) // _CELL * _CELL - x
        post_y = (y + (_USUAL_REACH * dy >> 8) + _CELL // 2) // _CELL * _CELL - y
        reach = post_x * dx + post_y * dy >> 8

        # The beam sweeps along (hx, hy), and should just have reached the post's last corner.
        hx, hy = self._hand * dy, -self._hand * dx
        short = post_x * hx + post_y * hy + _HALF_POST * (abs(hx) + abs(hy)) >> 8
        if abs(short) > _MOST_ERROR or since > _MOST_SINCE or not _NEAREST < reach < _FARTHEST:
            return
        lever_mm = (x + post_x - (glimpse.x >> 4)) * hy - (y + post_y - (glimpse.y >> 4)) * hx >> 14
        blur = pose.step >> 6  # a quarter of a tick's travel
        kalman.observe(hx, hy, lever_mm, short, _VARIANCE + blur * blur)
