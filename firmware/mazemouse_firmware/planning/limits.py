"""What a fast run may ask of the robot: its grip, its motors, and its room from the walls."""

from math import sqrt

from ..maze.geometry import CLASSIC, Geometry
from .pace import DEFAULT_LEVEL, Pace, at_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..profile import Profile
    from ..record_types import MeasuredLimits

# By speed level.
_MARGINS_MM = (20, 17, 14, 10.5, 9, 7.5, 6)  # for skids and steering
# To ask a motor for a little more than it was measured to give is to get all that it has.
_MOTOR_SHARES = (1, 1, 1, 1.05, 1.07)

_LINE_GRIP_SHARE = 1.04  # of what fixed turns may use, as a line works out each tyre's load
_MARGIN_SIGMAS = 1.25
_SIGMAS_PER_MM = 0.25  # if that is more. A robot that sees little sees still less as it races
_MOST_DRIFT_MM = 4
_USUAL_SIGMA_MM = 3.0  # until the robot has measured its own
_LEAST_PLAY_MM = 14  # either side of the centre line, without which the nose cannot swing round
# Of what a cell has over a classic one. Its walls are harder to read, and its knots farther apart.
_SPARE_SHARE = 0.1

# A line this stiff gave the least time, in the contest mazes.
_STIFFNESS_SHARE = 0.35  # of the radius at which the grip allows top speed
_STIFFNESS_MM = (120, 220)
_MM2_G_PER_KG_M2 = 1e9
_YAW_ALLOWANCE = 1.2  # most skids begin where one bend turns into the next


class Limits(Pace):
    """The profile's at a speed level, mended by the limits that the robot has `measured`.

    The racing line and the planner's timetable both go by them.
    """

    def __init__(
        self,
        profile: "Profile",
        speed_level: float = DEFAULT_LEVEL,
        measured: "MeasuredLimits | None" = None,
        geometry: Geometry = Geometry.at_boot,
    ) -> None:
        body, motors, measured = profile["body"], profile["motors"], measured or {}
        sliding_mm_s2 = _LINE_GRIP_SHARE * measured.get("grip_mm_s2", 0)
        super().__init__(profile, speed_level, 1, geometry, sliding_mm_s2)
        full_mm_s = motors["speed_mm_s_per_v"] * (motors["battery_v"] - motors["dead_band_v"])
        # A user's controller may have nothing left to steer with.
        is_own = "controller" in profile.get("control", {})
        self.left_mm_s, self.right_mm_s = [
            speed_mm_s * (1 if is_own else at_level(_MOTOR_SHARES, speed_level))
            for speed_mm_s in measured.get("full_speeds_mm_s", (full_mm_s, full_mm_s))
        ]
        self.wheel_mm_s = min(self.wheel_mm_s, measured.get("seeing_mm_s", self.wheel_mm_s))
        self.top_mm_s = min(self.wheel_mm_s, self.left_mm_s, self.right_mm_s)
        self.time_constant_s: float = motors["time_constant_s"]
        # Yawing at 1 rad/s/s loads a tyre as much as speeding up at this many mm/s/s.
        inertia_g_mm2 = body["yaw_inertia_kg_m2"] * _MM2_G_PER_KG_M2
        self.yaw_arm_mm: float = (
            _YAW_ALLOWANCE * inertia_g_mm2 / body["mass_g"] / self.half_track_mm
        )

        side_mm, chamfer_mm = body["width_mm"] / 2, body["chamfer_mm"]
        self.half_width_mm: float = max(side_mm, body["across_tyres_mm"] / 2)
        self.nose_mm: float = body["nose_mm"]
        # A run's clock goes from the nose leaving the first cell to its entering the last.
        self.run_up_mm = max(self.backed_mm + geometry.cell_mm / 2 - self.nose_mm, 1)
        self.run_out_mm = geometry.cell_mm / 2 + self.nose_mm
        scale = geometry.cell_mm / CLASSIC.cell_mm
        spare_mm = _SPARE_SHARE * max(geometry.cell_mm - CLASSIC.cell_mm, 0)
        sigma_mm = measured.get("place_sigma_mm", _USUAL_SIGMA_MM)
        most_mm = max(geometry.face_mm - self.half_width_mm - _LEAST_PLAY_MM * min(scale, 1), 1)
        sigmas = max(_MARGIN_SIGMAS, _SIGMAS_PER_MM * sigma_mm)
        margin_mm = at_level(_MARGINS_MM, speed_level) + sigmas * sigma_mm + spare_mm
        self.margin_mm: float = min(margin_mm, most_mm)
        # What a straight may add to that, and so may the turn at its end.
        self.most_drift_mm: float = min(_MOST_DRIFT_MM, most_mm - self.margin_mm)
        # Times the curvature, these are how much farther than that a corner swings out.
        self.nose_swing_mm2 = max(
            self._swing_mm2(body["nose_mm"] - chamfer_mm, side_mm),
            self._swing_mm2(body["nose_mm"], side_mm - chamfer_mm),
        )
        self.tail_swing_mm2 = self._swing_mm2(body["tail_mm"], side_mm)

        radius_mm = self.top_mm_s**2 / self.grip_mm_s2
        least_mm, most_mm = _STIFFNESS_MM
        self.stiffness_mm: float = max(min(_STIFFNESS_SHARE * radius_mm, most_mm), scale * least_mm)

    def _swing_mm2(self, along_mm: float, aside_mm: float) -> float:
        """As in a turn round a post, along the centre line."""
        radius_mm = self.geometry.cell_mm / 2
        corner_mm = sqrt(along_mm**2 + (radius_mm + aside_mm) ** 2)
        return radius_mm * max(corner_mm - radius_mm - self.half_width_mm, 0)
