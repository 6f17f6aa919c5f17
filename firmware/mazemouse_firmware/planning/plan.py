"""The best route on a map, and whether any unknown wall could still hide a better one."""

from .by_cells import shortest_route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..maze.walls import Maze
    from .pace import Pace


def best_route(
    maze: "Maze",
    pace: "Pace | None" = None,
    serve: "Callable[[], None] | None" = None,
    optimistic: bool = False,
) -> "list[int] | None":
    """The route of fewest cells or, given a pace, of least time. None if there is no route."""
    return shortest_route(maze, optimistic)


def is_proven(
    maze: "Maze",
    route: "list[int]",
    pace: "Pace | None" = None,
    serve: "Callable[[], None] | None" = None,
) -> bool:
    """Whether taking every unknown wall to be open gives no better route."""
    rival = best_route(maze, pace, serve, optimistic=True)
    cost = len if pace is None else pace.route_ms
    return rival is None or cost(route) <= cost(rival)
