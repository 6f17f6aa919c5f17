"""What holds a fast run back, found by laying its line again with each limit eased.

Were every speed a little higher, the time spent at the motors' limit would shrink in proportion.
Were the grip higher, that at the tyres' limit would shrink by its square root. So the two savings
give the two shares, and nothing here need know how a line is paced.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from math import inf, log
from typing import TYPE_CHECKING

from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.line.prediction import predicted_s
from mazemouse_firmware.style import drives_carefully

from .routes import plan

if TYPE_CHECKING:
    from mazemouse_firmware.profile import Profile
    from mazemouse_firmware.record_types import MeasuredLimits

    from .results import SpeedLimits

_MORE, _LESS = 1.1, 0.9
_NEARLY = 0.75  # of the best saving, at which a change to the profile is the better advice


def speed_limits(
    maze: Maze, moves: str, profile: Profile, level: float, measured: MeasuredLimits | None = None
) -> SpeedLimits | None:
    """None if there is no line: the route is too short to time, or the robot drives carefully."""
    if drives_carefully(profile):
        return None
    route, limits = from_letters(moves), Limits(profile, level, measured, maze.geometry)
    run_s = _seconds(route, limits)
    if not run_s:
        return None
    seeing_mm_s = (measured or {}).get("seeing_mm_s", inf)
    full_mm_s = max(limits.left_mm_s, limits.right_mm_s)
    top_speed = "sensors" if seeing_mm_s <= limits.wheel_mm_s else "top_speed"
    eased_s = {
        "motors": _seconds(route, _faster(limits, _MORE)),
        top_speed: _seconds(route, _faster(limits, 1)) if limits.wheel_mm_s < full_mm_s else run_s,
        "tyres": _seconds(route, _with_more_grip(limits)),
        "margin": _seconds(route, _with_margin(limits, _LESS)),
    }
    savings = {name: round(max(run_s - eased_s[name], 0), 3) for name in eased_s}
    best = max(savings, key=savings.__getitem__)

    margin = max(1 - _seconds(route, _with_margin(limits, 0)) / run_s, 0)
    by_motors, by_tyres = (max(log(run_s / eased_s[name]), 0) for name in ("motors", "tyres"))
    tyres = (1 - margin) * 2 * by_tyres / (by_motors + 2 * by_tyres or 1)
    margin, tyres = round(margin, 2), round(tyres, 2)
    return {
        "level": round(level, 2),
        "predicted_seconds": round(run_s, 3),
        "shares": {"motors": abs(round(1 - tyres - margin, 2)), "tyres": tyres, "margin": margin},
        "savings_seconds": savings,
        "gains_most": top_speed if savings[top_speed] > _NEARLY * savings[best] else best,
    }


def own_routes_limits(
    maze: Maze, planner: str, profile: Profile, level: float, measured: MeasuredLimits | None
) -> SpeedLimits | None:
    """For the route that a robot with that map plans by itself."""
    route = plan(maze, planner, profile, level, measured)
    return speed_limits(maze, route["moves"], profile, level, measured) if route else None


def _seconds(route: Sequence[int], limits: Limits) -> float:
    return run_to_end(predicted_s(route, limits))


def _faster(limits: Limits, by_motors: float) -> Limits:
    eased = copy(limits)
    eased.wheel_mm_s *= _MORE
    eased.left_mm_s *= by_motors
    eased.right_mm_s *= by_motors
    return eased


def _with_more_grip(limits: Limits) -> Limits:
    eased = copy(limits)
    eased.grip_mm_s2 *= _MORE
    eased.straight_mm_s2 *= _MORE
    eased.braking_mm_s2 *= _MORE
    return eased


def _with_margin(limits: Limits, share: float) -> Limits:
    eased = copy(limits)
    eased.margin_mm *= share
    eased.most_drift_mm *= share
    return eased
