"""What one ranger should read according to the map, and what a difference means."""

from ....const import const, made_at_boot
from ....maze.directions import STEP_X, STEP_Y
from ....maze.walls import OPEN, UNKNOWN, WALL
from ...estimate.ray import MAPPED_WALL, OUTSIDE, UNMAPPED_SIDE, Ray
from ...estimate.sensor_model import FAR_TOO_NEAR, FITS, NO_VERDICT, TOO_FAR, TOO_NEAR
from ...units import (
    CELL,
    FILTER_MM,
    SLOPE_BITS,
    UNIT_BITS,
    UNIT_ONE,
    lever_slope,
)
from .posts import PostWatcher
from .rangefinder import Rangefinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....drivers.rangers.mount import Mount
    from ....drivers.rangers.range_sensors import RangeSensors
    from ....drivers.rangers.ranger import PlainRanger
    from ....maze.walls import Maze
    from ...estimate.pose_filter import PoseFilter
    from ...tick.pose import Pose

_MOST_UNWATCHED = const(6)  # readings, of those that are yet to be searched for a post
_GRAZING_DEG = 55
_CLEARANCE_MM = 5
_SCALED_MM = CELL // 180  # a mm in a classic cell. Ranges, and so their errors, grow with the cell
_MOST_REACH = 300 * _SCALED_MM  # any farther, and the cone takes in the walls on the way

# For the pose. A side that is not mapped may be a gap, through which a slanting cone soon meets
# another wall. So it needs more clearance, and more again times the sine of the incidence.
_GAP_CLEARANCE, _GAP_SLANT = 15 * _SCALED_MM, 64 * _SCALED_MM // UNIT_ONE
_NOT_OPEN = 22 * _SCALED_MM  # beyond an opening: a reading that is shorter has met something
_AMBIGUOUS = 85 * _SCALED_MM  # a miss that could as well be the next wall along
_SLACK = 6 * FILTER_MM
_ALARMING = 18 * _SCALED_MM  # a miss of a side wall: half of the room that there is
_GATE_SIGMAS = const(4)
_CALIBRATED_AT = 60 * _SCALED_MM  # about the range of the start cell's walls
_SCALE_ERROR = const(14)  # a range is out by one part in this, as it counts over many readings

# For the map. The mere fringe of a cone on a post reads as a wall, so a wall counts only well
# clear of one. A long reading is an opening wherever it comes from.
_FARTHEST_SIDE = 200 * _SCALED_MM
_WALL_CLEARANCE, _OPEN_CLEARANCE = 12 * _SCALED_MM, -8 * FILTER_MM
_SURELY_WALL, _SURELY_OPEN = 35 * _SCALED_MM, 65 * _SCALED_MM  # beyond where a wall would be
_DULL_REACH_PERCENT = const(80)  # of that for a white wall
_IN_REACH = 10 * FILTER_MM
_MOST_MARGIN = 45 * _SCALED_MM  # any more, and no place on a wall would be clear enough


@made_at_boot
class Cone(Rangefinder):
    """A ranger whose light is scattered by any wall in its cone."""

    def __init__(
        self, number: int, mount: "Mount", ranger: "PlainRanger", pose_filter: "PoseFilter"
    ) -> None:
        ray = Ray(mount, ranger.cone_deg / 2, _GRAZING_DEG, _CLEARANCE_MM)
        super().__init__(number, mount, ranger, pose_filter, ray)
        self.reach = self._unmapped_reach = min(self._farthest, _MOST_REACH)
        self._posts = PostWatcher(self)
        self._unwatched: "list[tuple[int, int, int, int]]" = []

    def note(self, drivers: "RangeSensors", pose: "Pose") -> None:
        super().note(drivers, pose)
        if self.hand:
            self._unwatched.append((self._range_mm, self.travelled, self._turned, self.blur))
            del self._unwatched[:-_MOST_UNWATCHED]

    def forget(self) -> None:
        self._is_new, self.fixes, self._unwatched = False, 0, []

    def watch_posts(self, maze: "Maze") -> bool:
        """In every reading since the last time, as a post may go by while a move is chosen."""
        self._is_fresh, self._is_new = self._is_new, False
        while self._unwatched:
            self._range_mm, self.travelled, self._turned, self.blur = self._unwatched.pop(0)
            self.aim(self.filter.snapshot)
            self._posts.watch(self.range, self.travelled, self.blur)
        return True

    def observe(self, maze: "Maze") -> int:
        ray = self.ray
        self.aim(self.filter.snapshot)
        found = ray.follow(maze, self.reach)
        self.reading, self.expected = self.range // FILTER_MM, -1
        if found == OUTSIDE:
            return TOO_FAR
        if ray.opening and self.range < ray.opening + _NOT_OPEN:
            self.expected, self.disputed = 0, ray.open_side
            return TOO_NEAR
        if found == UNMAPPED_SIDE:
            is_usable = ray.clearance() >= _GAP_CLEARANCE + abs(ray.sin_incidence) * _GAP_SLANT
            is_usable &= ray.distance <= self._unmapped_reach
        else:
            is_usable = found == MAPPED_WALL
        if not is_usable or ray.distance < self._nearest:
            return NO_VERDICT
        verdict = self._compare()
        if verdict == TOO_FAR and found == UNMAPPED_SIDE:
            return NO_VERDICT
        if verdict == TOO_FAR:  # unlike a faint light, a long range is no fault of the wall's
            self.filter.inflate_covariance(1, 6)
            if self.range - ray.distance > _AMBIGUOUS:
                self.disputed = 4 * ray.cell + ray.way
        self.expected, beyond = ray.distance // FILTER_MM, self.range - ray.distance
        if self.hand and verdict != FITS and abs(beyond) > _ALARMING and beyond < _AMBIGUOUS:
            return FAR_TOO_NEAR  # to this wall, or else to the one opposite
        return verdict

    def judge_side(self, position: "tuple[int, int]", way: int, margin: int) -> int:
        ray = self.ray
        if ray.east * STEP_X[way] + ray.north * STEP_Y[way] < ray.least_cos_incidence:
            return UNKNOWN
        ray.meet(position[0], position[1], way)
        if not 0 < ray.distance <= _FARTHEST_SIDE:
            return UNKNOWN
        margin = min(margin, _MOST_MARGIN)
        clearance, beyond = ray.clearance(), self.range - ray.distance
        if clearance < _OPEN_CLEARANCE + margin:
            return UNKNOWN
        if beyond > _SURELY_OPEN + margin:
            # A wall that slants sends back less light, so it must be nearer to be seen.
            farthest = self._farthest // 2 * (UNIT_ONE + ray.cos_incidence) >> UNIT_BITS
            farthest = farthest * _DULL_REACH_PERCENT // 100
            is_in_reach = ray.distance + _IN_REACH + (0 if self.hand else margin) < farthest
            return OPEN if is_in_reach else UNKNOWN
        # A range that is much too short has met some other wall on the way.
        is_clear = clearance > _WALL_CLEARANCE + (margin if self.hand else 0)
        return WALL if is_clear and -_SURELY_WALL - margin < beyond < _SURELY_WALL else UNKNOWN

    def misfits(self, reading: int, maze: "Maze | None") -> "tuple[float, float, float]":
        """A cone may take in a post long before its axis does."""
        ray, length = self.ray, self._corrected(reading)
        # A pose that is tried may have the sensor inside a wall, where the radius is negative.
        as_wall = (ray.distance - length) / (self._sigma() + abs(ray.radius()) // 8) if maze else 0
        return (self.reach // 3 - length) / (_SLACK + self._noise), as_wall, 0

    def _compare(self) -> int:
        ray, kalman = self.ray, self.kalman
        # The lit spot is as much nearer the wall than was thought as the range is short.
        miss = max(ray.distance - self.range, -_MOST_REACH) * ray.cos_incidence >> UNIT_BITS
        if abs(miss) < _AMBIGUOUS:
            along = (ray.distance * ray.sin_incidence) >> UNIT_BITS
            east, north = STEP_X[ray.way] * UNIT_ONE, STEP_Y[ray.way] * UNIT_ONE
            self.filter.depends_on_point(east, north, ray.nearing_lever() - along)
            self._depends_on_own_errors()
            kalman.depends_on(self.aim_state, lever_slope(-along))
            sigma = self._sigma() + abs(along) // 16 + (0 if self.hand else self.blur)
            sigma = kalman.innovation_sigma(sigma)
            if abs(miss) < _SLACK + _GATE_SIGMAS * sigma:
                kalman.update(miss, sigma)
                self.fixes += 1
                return FITS
        return TOO_NEAR if miss > 0 else TOO_FAR

    def _depends_on_own_errors(self) -> None:
        self.kalman.depends_on(self._offset, -self.ray.cos_incidence >> (UNIT_BITS - SLOPE_BITS))

    def _sigma(self) -> int:
        return self._noise + abs(self.ray.distance - _CALIBRATED_AT) // _SCALE_ERROR
