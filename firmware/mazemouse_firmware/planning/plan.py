"""The best route on a map, and whether any unknown wall could still hide a better one."""

from ..maze.work_area import NoRoom
from .blocking import run_to_end
from .by_cells import shortest_route
from .by_time import fastest_route
from .timetable import Timetable
from .timing import time_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..maze.walls import Maze
    from .limits import Limits


async def plan_route(
    maze: "Maze", timetable: "Timetable | None" = None, optimistic: bool = False
) -> "bytearray | None":
    """The route of fewest cells or, given a timetable, of least time. None if there is none."""
    if timetable:
        try:
            return await fastest_route(maze, timetable, optimistic)
        except NoRoom:
            pass
    return shortest_route(maze, optimistic)


def timetable_for(limits: "Limits", longest: int = 64) -> "Timetable":
    """In one go, for a host."""
    return Timetable(*run_to_end(time_moves(limits, longest)))


def best_route(
    maze: "Maze", timetable: "Timetable | None" = None, optimistic: bool = False
) -> "bytearray | None":
    """`plan_route` in one go, for a host."""
    return run_to_end(plan_route(maze, timetable, optimistic))


def is_proven(maze: "Maze", route: "Sequence[int]", timetable: "Timetable | None" = None) -> bool:
    """Whether taking every unknown wall to be open gives no better route."""
    rival = best_route(maze, timetable, optimistic=True)
    cost = len if timetable is None else timetable.route_ms
    return rival is None or cost(route) <= cost(rival)
