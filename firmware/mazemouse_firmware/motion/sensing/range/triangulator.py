"""A ranger that triangulates, as a Sharp does. Each has a curve of its own, which it learns.

Its voltage goes as one over the distance, with a gain and a floor that differ from part to part.
So for a reading r, and with R twice its nearest range, the true range is

    r / (1 + offset / R + bow (r - R) / R**2)

Very near, its reading folds back and looks far. Dead, it reads as it does with nothing in sight.
"""

from ....const import made_at_boot
from ....maze.walls import OPEN, UNKNOWN, WALL
from ...calibrate.calibration import is_learnt
from ...drive import LIKELY_OPEN
from ...estimate.sensor_model import NO_VERDICT, TOO_FAR
from ...units import (
    CELL,
    FILTER_MM,
    SLOPE_BITS,
    TO_FILTER_BITS,
    TURN,
    UNIT_BITS,
    WALL_FACE,
    wrapped,
)
from .cone import Cone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....drivers.rangers.mount import Mount
    from ....drivers.rangers.range_sensors import RangeSensors
    from ....drivers.rangers.ranger import PlainRanger
    from ....maze.walls import Maze
    from ....record_types import Calibration
    from ...estimate.pose_filter import PoseFilter
    from ...tick.pose import Pose

_NOTHING_MM = 4000  # a driver that sees nothing reads more
_NOTHING = _NOTHING_MM * FILTER_MM
_USUAL_REFERENCE = 128 * FILTER_MM  # at which its offset is as unsure as any other ranger's
_LEAST_REFERENCE = 20 * FILTER_MM
_BOW_SIGMAS = (18, 54)  # in R, before and after a search has measured it
_REACH_SIGMAS = 12  # in its reach, for a wall that far off
_FARTHEST_WALL = 7 * CELL // 8
_SAME_WAY = TURN // 16
_MOST_TURN = TURN // 40  # since a reading. The spin in the start cell stays under it


@made_at_boot
class Triangulator(Cone):
    learns_on_the_way = True  # its bow, from far walls

    def __init__(
        self, number: int, mount: "Mount", ranger: "PlainRanger", pose_filter: "PoseFilter"
    ) -> None:
        super().__init__(number, mount, ranger, pose_filter)
        self._reference = max(2 * self._nearest, _LEAST_REFERENCE)
        self._unmapped_reach = 3 * CELL // 4  # any farther, the next wall along may read the same
        self._bow = self.kalman.add_state()
        # Of its last sight of anything: when that was, and how far it then knew its way clear.
        self._lit_travelled = self._lit_turned = self._clear = 0

    def restart(self, stored: "Calibration", sigma_mm: float) -> None:
        super().restart(stored, sigma_mm * self._reference / _USUAL_REFERENCE)
        bow_mm = stored["bows_mm"][self.number] if "bows_mm" in stored else 0
        bow_sigma = self._reference // _BOW_SIGMAS[is_learnt(stored)]
        self.kalman.restart(self._bow, round(FILTER_MM * bow_mm), bow_sigma)
        self.trust(self.filter.pose)

    def note_learning(self, calibration: "Calibration") -> None:
        bows_mm = calibration.setdefault("bows_mm", [0.0] * len(calibration["aims_deg"]))
        bows_mm[self.number] = round(self.kalman.values[self._bow] / FILTER_MM, 1)

    def note(self, drivers: "RangeSensors", pose: "Pose") -> None:
        super().note(drivers, pose)
        if self._corrected(self._range_mm) < _NOTHING:
            self.trust(pose)
            if not self.hand:
                self.aim(pose)
                # Swinging off a side wall, it will hardly fail before it has looked down the way.
                aside = self.range * min(abs(self.ray.east), abs(self.ray.north)) >> UNIT_BITS
                if aside < WALL_FACE // 2:
                    self._clear = 3 * self.range // 4

    def trust(self, pose: "Pose") -> None:
        self.is_suspect, self._clear = False, 3 * self._farthest // 2
        self._lit_travelled, self._lit_turned = pose.travelled, pose.turned

    def may_have_failed(self, is_last_chance: bool) -> bool:
        """The mapper forgets a few cells after a fault, so it must be found within those."""
        self.is_suspect |= self._since_lit() > (CELL // 4 if is_last_chance else 5 * CELL // 2)
        return self.is_suspect

    def observe(self, maze: "Maze") -> int:
        verdict = super().observe(maze)
        if verdict == TOO_FAR and self.range == _NOTHING:
            self.is_suspect, self.disputed = True, -1
            return NO_VERDICT
        return verdict

    def judge_side(self, position: "tuple[int, int]", way: int, margin: int) -> int:
        verdict, distance = super().judge_side(position, way, margin), self.ray.distance
        # Its delay is known only roughly, so in a quick turn it may have been aimed elsewhere.
        if abs(wrapped(self.filter.pose.turned - self._turned)) > _MOST_TURN:
            return UNKNOWN
        # Until its bow is learnt, a far wall and the one beyond it may read much the same.
        if verdict == WALL and self.range > distance > _FARTHEST_WALL:
            return UNKNOWN
        if verdict != OPEN:
            return verdict
        may_be_folded = distance - margin < self._nearest // 2  # so far that it reads as open
        if may_be_folded or 2 * self.range < 3 * distance:
            return UNKNOWN
        if self.range < _NOTHING:
            return OPEN
        if self.hand:
            return LIKELY_OPEN
        is_same_way = abs(wrapped(self.filter.pose.turned - self._lit_turned)) < _SAME_WAY
        if not is_same_way or self._since_lit() + distance > self._clear:
            self.is_suspect = True  # so it is tried before the robot goes on
        return OPEN

    def misfits(self, reading: int, maze: "Maze | None") -> "tuple[float, float, float]":
        """A wall that is near enough to fold back may read as anything."""
        is_folded = self.ray.distance < 3 * self._nearest // 4
        return super().misfits(reading, None if is_folded else maze)

    def _since_lit(self) -> int:
        return abs(wrapped(self.filter.pose.travelled - self._lit_travelled)) >> TO_FILTER_BITS

    def _corrected(self, range_mm: int) -> int:
        values, reference_mm = self.kalman.values, self._reference // FILTER_MM
        error = values[self._offset] + values[self._bow] * (range_mm - reference_mm) // reference_mm
        divisor = FILTER_MM + error // reference_mm
        if range_mm > _NOTHING_MM or divisor <= 0:
            return _NOTHING
        length = range_mm * FILTER_MM * FILTER_MM // divisor
        # Twice its reach is as far as a wall can be told from the floor of its output.
        return length if length < 2 * self._farthest else _NOTHING

    def _depends_on_own_errors(self) -> None:
        ray, reference = self.ray, self._reference
        slope = -(ray.cos_incidence * ray.distance // reference) >> (UNIT_BITS - SLOPE_BITS)
        self.kalman.depends_on(self._offset, slope)
        self.kalman.depends_on(self._bow, slope * (ray.distance - reference) // reference)

    def _sigma(self) -> int:
        distance_mm, reach_mm = self.ray.distance // FILTER_MM, self._farthest // FILTER_MM
        return self._noise + self.ray.distance * distance_mm // (_REACH_SIGMAS * reach_mm)
