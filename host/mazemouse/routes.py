"""Plans on the host, with the firmware's planners."""

from __future__ import annotations

from typing import Any

from mazemouse_firmware.maze.directions import to_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.pace import Pace
from mazemouse_firmware.planning.plan import best_route, is_proven
from mazemouse_firmware.planning.timetable import Timetable

from .errors import BadInput
from .layout import GRID_SIDE
from .mazes import check_size
from .profiles import Profile

PLANNERS = ("bfs", "time")


def check_planner(planner: str) -> None:
    if planner not in PLANNERS:
        raise BadInput(f"There is no planner '{planner}'. Choose from {', '.join(PLANNERS)}.")


def plan(maze: Maze, planner: str, profile: Profile, speed: int) -> dict[str, Any] | None:
    """A result's `route`: the best one through known openings, or None if there is none."""
    timetable = None
    if planner == "time":
        check_size(maze.width, maze.height, GRID_SIDE, "--planner time")
        timetable = Timetable(Pace(profile, speed))
    ways = best_route(maze, timetable)
    if ways is None:
        return None
    proven = is_proven(maze, ways, timetable)
    route = {"planner": planner, "moves": to_letters(ways), "proven": proven}
    if timetable is not None:
        route["predicted_seconds"] = timetable.route_ms(ways) / 1000
    return route
