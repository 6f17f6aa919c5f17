"""The best route on a map, and whether any unknown wall could still hide a better one."""

from .by_cells import shortest_route
from .by_time import FastestRoute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..maze.walls import Maze
    from .timetable import Timetable


def best_route(
    maze: "Maze",
    timetable: "Timetable | None" = None,
    serve: "Callable[[], None]" = lambda: None,
    optimistic: bool = False,
) -> "list[int] | None":
    """The route of fewest cells or, given a timetable, of least time. None if there is none."""
    if timetable is None:
        return shortest_route(maze, optimistic)
    return FastestRoute(maze, timetable, optimistic).find(serve)


def is_proven(maze: "Maze", route: "list[int]", timetable: "Timetable | None" = None) -> bool:
    """Whether taking every unknown wall to be open gives no better route."""
    rival = best_route(maze, timetable, optimistic=True)
    cost = len if timetable is None else timetable.route_ms
    return rival is None or cost(route) <= cost(rival)
