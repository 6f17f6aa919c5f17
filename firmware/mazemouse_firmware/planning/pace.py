"""How fast a robot takes each move at a speed level."""

from math import sqrt

from ..maze.geometry import HALF_CELL_MM, WALL_FACE_MM
from .turns import START, straight_mm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..profile import Profile
    from .turns import Turn

LEVELS = (1, 2, 3, 4, 5)
DEFAULT_LEVEL = 4
TOP_LEVEL = 7  # a contest entry may go between the levels and beyond, as far as its runs allow

# By level, as shares of the profile's figures.
_WHEEL_SHARES = (0.55, 0.7, 0.85, 1.0, 1.1)
_GRIP_SHARES = (0.4, 0.6, 0.8, 1.0, 1.15, 1.3, 1.45)

_STRAIGHT_SHARE = 0.9  # of the grip, for changing speed: steering needs the rest
_TURNING_SHARE = 0.35  # the same within a turn
_BRAKING_SHARE = 1.05  # on a racing line, which allows for steering itself
_EVEN_RAMP_MM = 47  # on a shorter ramp, yawing takes more grip than cornering
_TAIL_GAP_MM = 3


def at_level(figures: "Sequence[float]", level: float) -> float:
    """`figures` are for level 1, 2 and so on. The last holds for any higher level."""
    below = min(int(level), len(figures) - 1)
    return figures[below - 1] + (figures[below] - figures[below - 1]) * min(level - below, 1)


class Pace:
    """Speeds that follow from the profile's grip and motors, at a speed level.

    With `caution` under 1, only that share of the level's grip is used.
    """

    def __init__(
        self, profile: "Profile", level: float = DEFAULT_LEVEL, caution: float = 1
    ) -> None:
        speeds = profile["speeds"]
        self.diagonals: bool = speeds["diagonals"]
        self.top_mm_s: float = speeds["wheel_mm_s"] * at_level(_WHEEL_SHARES, level)
        self.grip_mm_s2: float = speeds["grip_mm_s2"] * at_level(_GRIP_SHARES, level) * caution
        self.straight_mm_s2: float = self.grip_mm_s2 * _STRAIGHT_SHARE
        self.turning_mm_s2: float = self.grip_mm_s2 * _TURNING_SHARE
        self.braking_mm_s2: float = self.grip_mm_s2 * _BRAKING_SHARE
        limits = profile.get("control", {})
        if "most_accel_mm_s2" in limits:
            self.straight_mm_s2 = min(self.straight_mm_s2, limits["most_accel_mm_s2"])
            self.braking_mm_s2 = min(self.braking_mm_s2, limits["most_accel_mm_s2"])
            self.turning_mm_s2 = min(self.turning_mm_s2, limits["most_accel_mm_s2"])
        if "most_cornering_mm_s2" in limits:
            self.grip_mm_s2 = min(self.grip_mm_s2, limits["most_cornering_mm_s2"])
        self._half_track_mm: float = profile["wheels"]["track_mm"] / 2
        # A run starts this far behind the middle of the start cell, and its clock runs from
        # the nose leaving that cell to its entering the last.
        self.backed_mm: float = WALL_FACE_MM - profile["body"]["tail_mm"] - _TAIL_GAP_MM
        self._run_up_mm: float = self.backed_mm + HALF_CELL_MM - profile["body"]["nose_mm"]
        self._run_out_mm: float = HALF_CELL_MM + profile["body"]["nose_mm"]

    def turn_mm_s(self, turn: "Turn") -> float:
        """As fast as the tyres and the outer motor allow."""
        if not turn.degrees:
            return 0.0
        by_grip = sqrt(self.grip_mm_s2 * turn.radius_mm * min(turn.ramp_mm / _EVEN_RAMP_MM, 1))
        return min(by_grip, self.top_mm_s / (1 + self._half_track_mm / turn.radius_mm))

    def turn_s(self, turn: "Turn") -> float:
        return turn.length_mm / self.turn_mm_s(turn)

    def between_s(self, before: "Turn", steps: float, after: "Turn") -> float:
        """The time for the straight that leads from one turn to the next."""
        length_mm = straight_mm(before, steps, after) + (self.backed_mm if before is START else 0)
        return self._straight_s(length_mm, self.turn_mm_s(before), self.turn_mm_s(after))

    def untimed_s(self) -> float:
        """What a run spends before the start gate and after the goal gate."""
        return self._from_rest_s(self._run_up_mm) + self._from_rest_s(self._run_out_mm)

    def _straight_s(self, length_mm: float, entry_mm_s: float, exit_mm_s: float) -> float:
        accel = self.straight_mm_s2
        slow, fast = min(entry_mm_s, exit_mm_s), max(entry_mm_s, exit_mm_s)
        reached = sqrt(slow * slow + 2 * accel * length_mm)
        if reached < fast:
            # Too short: the rest of the change of speed spills into the faster turn.
            spill_s = (fast - reached) ** 2 / (2 * self.turning_mm_s2 * fast)
            return (reached - slow) / accel + spill_s
        peak = min(sqrt((reached * reached + fast * fast) / 2), self.top_mm_s)
        return length_mm / peak + ((peak - slow) ** 2 + (peak - fast) ** 2) / (2 * accel * peak)

    def _from_rest_s(self, length_mm: float) -> float:
        peak = min(sqrt(2 * self.straight_mm_s2 * length_mm), self.top_mm_s)
        return length_mm / peak + peak / (2 * self.straight_mm_s2)
