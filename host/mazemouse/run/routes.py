"""Plans on the host, with the firmware's planners or the user's own."""

from mazemouse_firmware.explorers.user import UserCodeError
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.planning.careful import CarefulPace
from mazemouse_firmware.planning.careful_timing import careful_timetable
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.line.prediction import predicted_s
from mazemouse_firmware.planning.pace import Pace
from mazemouse_firmware.planning.plan import best_route, is_proven, timetable_for
from mazemouse_firmware.planning.racing_route import quicker_route
from mazemouse_firmware.planning.timetable import Timetable
from mazemouse_firmware.profile import Profile
from mazemouse_firmware.record_types import MeasuredLimits
from mazemouse_firmware.style import drives_carefully

from ..mazes import check_size
from ..mazes.layout import GRID_SIDE
from ..mazes.letters import to_letters
from .results import Route

PLANNERS = ("bfs", "time")
_SLOW_SHARE = 0.8


def plan(
    maze: Maze,
    planner: str,
    profile: Profile | None,
    speed: float,
    measured: MeasuredLimits | None = None,
) -> Route | None:
    """A result's `route`: the best one through known openings, or None if there is none.

    Only planning by time needs the profile, and its prediction the limits that the robot has
    `measured`. Raises UserCodeError.
    """
    timetable = None
    if planner == "time" and profile:
        check_size(maze.width, maze.height, GRID_SIDE, "--planner time")
        # As the robot's, which proved by it.
        timetable = _timetable(profile, speed, None, maze)
    ways = best = best_route(maze, timetable)
    if planner not in PLANNERS:
        from .user_planner import plan_with  # which is slow to import

        ways = plan_with(planner, maze)
    if best is None:
        return None
    if ways is None:
        raise UserCodeError(f"{planner}: it found no route, but there is one of {len(best)} moves")
    proven = is_proven(maze, ways, timetable)
    route: Route = {"planner": planner, "moves": to_letters(ways), "proven": proven}
    if timetable and profile and drives_carefully(profile):
        predicted_ms = _timetable(profile, speed, measured, maze).route_ms(ways)
        route["predicted_seconds"] = predicted_ms / 1000
    elif timetable and profile:
        limits = Limits(profile, speed, measured, maze.geometry)
        ways = run_to_end(quicker_route(maze, best, limits))
        route["moves"] = to_letters(ways)
        route["predicted_seconds"] = round(run_to_end(predicted_s(ways, limits)), 3)
    if planner not in PLANNERS:
        route["shortest"], route["shortest_moves"] = len(ways) == len(best), len(best)
    return route


def _timetable(
    profile: Profile, speed: float, measured: MeasuredLimits | None, maze: Maze
) -> Timetable:
    """No longer than the maze, as a robot's is, so that ties between routes fall the same way."""
    longest = max(maze.width, maze.height)
    if drives_carefully(profile):
        return careful_timetable(CarefulPace(profile, speed, measured, maze.geometry), longest)
    return timetable_for(Limits(profile, speed, measured, maze.geometry), longest)


def slow_motors(profile: Profile, speed: int, measured: MeasuredLimits | None) -> str | None:
    """A warning, if the motors fall well short of the top speed that the profile asks for."""
    asked_mm_s = Pace(profile, speed).top_mm_s
    full_mm_s = min((measured or {}).get("full_speeds_mm_s", [asked_mm_s]))
    if full_mm_s >= _SLOW_SHARE * asked_mm_s:
        return None
    return (
        f"The motors reach only {full_mm_s:.0f} of the {asked_mm_s:.0f} mm/s asked for, so the "
        "robot goes slower. Check the battery, or lower speeds.wheel_mm_s in the profile."
    )
