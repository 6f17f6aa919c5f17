"""Fixes from posts: a side ranger's reading jumps where its cone meets one or leaves it.

In a long corridor they are all that tells how far the robot has come. Lengths are in Q6 mm.
"""

from ...const import const
from ...maze.directions import STEP_X, STEP_Y
from ..units import TURN, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..locate.pose_filter import PoseFilter
    from .cone import Cone

_MM = const(64)
_CELL = const(180 * _MM)
_POST = const(12 * _MM)
_POSE_BITS = const(4)
_FILTER_SHIFT = const(2)
_DIRECTION_BITS = const(10)
_SLOPE_BITS = const(6)
_QUARTER_TURN = TURN // 4
_MOST_ASKEW = TURN // 40
_STILL_NEAR = const(35 * _MM)  # beyond the wall's face
_WIDEST_GAP = const(45 * _MM)  # between two readings
_GATE_SIGMAS = const(4)


class PostWatcher:
    """For one side ranger."""

    def __init__(self, cone: "Cone", pose_filter: "PoseFilter") -> None:
        self._cone = cone
        self._filter = pose_filter
        self._was_near: "bool | None" = None
        self._travelled = self._gap = self._way = 0

    def watch(self) -> bool:
        """Call with each reading, once the cone is aimed. True if it has told the filter."""
        cone, was_near = self._cone, self._was_near
        self._gap = wrapped(cone.travelled - self._travelled) >> _POSE_BITS
        self._was_near, self._travelled = None, cone.travelled
        quarters = (cone.heading + _QUARTER_TURN // 2) // _QUARTER_TURN
        if abs(cone.heading - quarters * _QUARTER_TURN) > _MOST_ASKEW:
            return False
        self._way = (1 - quarters) % 4
        if not cone.meet(cone.x // _CELL, cone.y // _CELL, (self._way - cone.hand) % 4):
            return False
        self._was_near = cone.range < cone.reach + _STILL_NEAR
        has_jumped = was_near is not None and was_near != self._was_near
        return has_jumped and 0 < self._gap < _WIDEST_GAP and self._measure(self._miss())

    def _miss(self) -> int:
        """How much farther on the robot is than it believes."""
        cone, forward = self._cone, STEP_X[self._way] + STEP_Y[self._way]
        # Near things return the most light, so a post counts until half-way to the cone's edge.
        expected = _POST // 2 + cone.radius // 2
        if self._was_near:  # a slanting cone meets the post's far corner first
            expected = -expected - _POST * forward * cone.slant // cone.facing
        past = forward * cone.spot - self._gap // 2  # the post, when the reading jumped
        return (expected - past + _CELL // 2) % _CELL - _CELL // 2

    def _measure(self, miss: int) -> bool:
        cone, kalman = self._cone, self._filter.kalman
        aside = (cone.reach << _DIRECTION_BITS) // cone.facing
        self._filter.depends_on_point(
            STEP_X[self._way] << _SLOPE_BITS,
            STEP_Y[self._way] << _SLOPE_BITS,
            -(cone.hand * aside + cone.left) // _MM,
        )
        sigma = kalman.weigh((cone.radius // 5 + self._gap // 4 + cone.blur // 2) << _FILTER_SHIFT)
        if abs(miss << _FILTER_SHIFT) > _GATE_SIGMAS * sigma:
            return False
        kalman.update(miss << _FILTER_SHIFT, sigma)
        return True
