"""The speeds and accelerations that a speed level allows."""

from math import sqrt

from ..maze.geometry import Geometry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..profile import Profile
    from .turns import Turn

LEVELS = (1, 2, 3, 4, 5)
DEFAULT_LEVEL = 4
TOP_LEVEL = 7  # a contest entry may go between the levels and beyond, as far as its runs allow

# By speed level, as shares of the profile's figures.
_WHEEL_SHARES = (0.55, 0.7, 0.9, 1.3, 1.4)
_GRIP_SHARES = (0.4, 0.6, 0.8, 1.0, 1.15, 1.3, 1.45)

_SLIDING_SHARE = 0.83  # at the default level, of the grip at which the tyres were measured to slide
_BOLDNESS = 0.05  # of a higher level's step in grip, so that the top level only just slides
_MOST_OVER_PROFILE = 1.25  # so that a profile can still hold a robot back

_STRAIGHT_SHARE = 0.9  # of the grip, for changing speed: steering needs the rest
_TURNING_SHARE = 0.35  # the same within a turn
_BRAKING_SHARE = 1.05  # on a racing line, which allows for steering itself
_EVEN_RAMP_MM = 47  # on a shorter ramp, yawing takes more grip than cornering
_TAIL_GAP_MM = 3
_NO_LIMIT = 1e9


def at_level(figures: "Sequence[float]", speed_level: float) -> float:
    """`figures` are for level 1, 2 and so on. The last holds for any higher level."""
    below = min(int(speed_level), len(figures) - 1)
    return figures[below - 1] + (figures[below] - figures[below - 1]) * min(speed_level - below, 1)


class Pace:
    """Speeds that follow from the profile's grip and motors, at a speed level.

    With `caution` under 1, only that share of the level's grip is used. A host must give the
    `geometry`, as only a robot has one from boot. Once the robot has measured the acceleration
    at which its tyres slide, the grip goes by that.
    """

    def __init__(
        self,
        profile: "Profile",
        speed_level: float = DEFAULT_LEVEL,
        caution: float = 1,
        geometry: Geometry = Geometry.at_boot,
        sliding_mm_s2: float = 0,
    ) -> None:
        speeds, self.geometry, self.speed_level = profile["speeds"], geometry, speed_level
        self.diagonals: bool = speeds["diagonals"]
        self.wheel_mm_s: float = speeds["wheel_mm_s"] * at_level(_WHEEL_SHARES, speed_level)
        # Only a racing line goes faster than the profile says, as it knows each motor's curve.
        self.top_mm_s: float = min(self.wheel_mm_s, speeds["wheel_mm_s"])
        grip_mm_s2, share = speeds["grip_mm_s2"], at_level(_GRIP_SHARES, speed_level)
        if sliding_mm_s2:
            grip_mm_s2 = min(_SLIDING_SHARE * sliding_mm_s2, _MOST_OVER_PROFILE * grip_mm_s2)
            share = min(share, 1 + _BOLDNESS * (share - 1))
        grip_mm_s2 *= share * caution
        limits = profile.get("control", {})
        most_mm_s2 = limits.get("most_accel_mm_s2", _NO_LIMIT)
        self.straight_mm_s2: float = min(grip_mm_s2 * _STRAIGHT_SHARE, most_mm_s2)
        self.turning_mm_s2: float = min(grip_mm_s2 * _TURNING_SHARE, most_mm_s2)
        self.braking_mm_s2: float = min(grip_mm_s2 * _BRAKING_SHARE, most_mm_s2)
        self.grip_mm_s2: float = min(grip_mm_s2, limits.get("most_cornering_mm_s2", _NO_LIMIT))
        self.half_track_mm: float = profile["wheels"]["track_mm"] / 2
        # A run starts this far behind the middle of the start cell.
        self.backed_mm: float = max(geometry.face_mm - profile["body"]["tail_mm"] - _TAIL_GAP_MM, 0)

    def turn_mm_s(self, turn: "Turn") -> float:
        """As fast as the tyres and the outer motor allow."""
        if not turn.degrees:
            return 0.0
        cell_mm = self.geometry.cell_mm
        radius_mm, ramp_mm = turn.radius_cells * cell_mm, turn.ramp_cells * cell_mm
        by_grip = sqrt(self.grip_mm_s2 * radius_mm * min(ramp_mm / _EVEN_RAMP_MM, 1))
        return min(by_grip, self.top_mm_s / (1 + self.half_track_mm / radius_mm))
