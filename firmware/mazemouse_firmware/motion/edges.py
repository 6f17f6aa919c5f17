"""Fixes from posts. Where a side beam slides off a post or a wall's end, its reading drops.

That moment does not depend on the wall's shade, works on diagonals, and is all that a stretch
with no walls has to offer. Lengths here are the Kalman filter's, in 1/64 mm.
"""

from ..const import const
from .units import HALF_TURN, INDEX_BITS, INDEX_HALF, INDEX_MASK, QUARTER, SINE, TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .beam import Beam
    from .kalman import Kalman
    from .pose import Pose

_CELL = const(180 * 64)
_HALF_POST = const(6 * 64)
_USUAL_REACH = const(90 * 64)
_NEAREST = const(35 * 64)
_FARTHEST = const(150 * 64)
_MOST_ERROR = const(16 * 64)  # an edge farther than this from a post's corner is something else
_VARIANCE = const(9000)  # (1.5 mm)**2


class EdgeFinder:
    """Watches one side sensor. `hand` is 1 for the left and -1 for the right."""

    def __init__(self, beam: "Beam", hand: int, pose: "Pose") -> None:
        self._beam = beam
        self._hand = hand
        self._pose = pose
        self._peak = self._travelled = self._turned = 0
        self.found = False

    def watch(self, reading: int, bend: int) -> None:
        """Call each tick, with the path's curvature."""
        peak = self._peak
        if reading >= peak or bend * self._hand > 0:  # on the inside, the beam sweeps backwards
            self._peak = reading
        elif 2 * reading > peak:
            # Forget the peak, and faster in a turn, so that a slow fade is not an edge.
            self._peak = peak - (peak >> (3 if bend else 5))
        else:
            self._peak = reading
            if 2 * peak > self._beam.near_reading:
                pose = self._pose
                self.found = True
                self._travelled = pose.travelled - (pose.step >> 1)  # it fell between two ticks
                self._turned = pose.turned - (pose.turn >> 1)

    def measure(self, kalman: "Kalman") -> bool:
        """Tell the filter of the edge that was found, if a post is there to explain it."""
        self.found = False
        pose, beam = self._pose, self._beam
        since = (((pose.travelled - self._travelled + HALF_TURN) & (TURN - 1)) - HALF_TURN) >> 4
        heading = pose.heading - pose.turned + self._turned + INDEX_HALF
        index = heading >> INDEX_BITS & INDEX_MASK
        cos, sin = SINE[index + QUARTER], SINE[index]
        index = (heading + beam.aim) >> INDEX_BITS & INDEX_MASK
        dx, dy = SINE[index + QUARTER] >> 6, SINE[index] >> 6

        # From where the sensor was, to the post nearest the usual spot.
        x = (pose.x >> 4) + ((beam.ahead - since) * cos - beam.left * sin >> 14)
        y = (pose.y >> 4) + ((beam.ahead - since) * sin + beam.left * cos >> 14)
        post_x = (x + (_USUAL_REACH * dx >> 8) + _CELL // 2) // _CELL * _CELL - x
        post_y = (y + (_USUAL_REACH * dy >> 8) + _CELL // 2) // _CELL * _CELL - y
        reach = post_x * dx + post_y * dy >> 8

        # The beam sweeps along (hx, hy), and should just have reached the post's last corner.
        hx, hy = self._hand * dy, -self._hand * dx
        short = post_x * hx + post_y * hy + _HALF_POST * (abs(hx) + abs(hy)) >> 8
        if abs(short) > _MOST_ERROR or not _NEAREST < reach < _FARTHEST:
            return False
        lever_mm = (x + post_x - (pose.x >> 4)) * hy - (y + post_y - (pose.y >> 4)) * hx >> 14
        blur = pose.step >> 6  # a quarter of a tick's travel
        kalman.observe(hx, hy, lever_mm, short, _VARIANCE + blur * blur)
        return True
