"""Plans on the host, with the firmware's planners or the user's own."""

from __future__ import annotations

from mazemouse_firmware.explorers.user import UserCodeError
from mazemouse_firmware.maze.directions import to_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.pace import Pace
from mazemouse_firmware.planning.plan import best_route, is_proven
from mazemouse_firmware.planning.timetable import Timetable

from ..mazes import check_size
from ..mazes.layout import GRID_SIDE
from ..profiles import Profile
from .results import Route
from .user_planner import plan_with
from .user_programs import check_choice

PLANNERS = ("bfs", "time")


def check_planner(planner: str) -> None:
    check_choice("planner", planner, PLANNERS)


def plan(maze: Maze, planner: str, profile: Profile | None, speed: int) -> Route | None:
    """A result's `route`: the best one through known openings, or None if there is none.

    Only planning by time needs the profile. Raises UserCodeError.
    """
    timetable = None
    if planner == "time" and profile:
        check_size(maze.width, maze.height, GRID_SIDE, "--planner time")
        timetable = Timetable(Pace(profile, speed))
    best = best_route(maze, timetable)
    ways = best if planner in PLANNERS else plan_with(planner, maze)
    if best is None:
        return None
    if ways is None:
        raise UserCodeError(f"{planner}: it found no route, but there is one of {len(best)} moves")
    proven = is_proven(maze, ways, timetable)
    route: Route = {"planner": planner, "moves": to_letters(ways), "proven": proven}
    if timetable is not None:
        route["predicted_seconds"] = timetable.route_ms(ways) / 1000
    if planner not in PLANNERS:
        route["shortest"], route["shortest_moves"] = len(ways) == len(best), len(best)
    return route
