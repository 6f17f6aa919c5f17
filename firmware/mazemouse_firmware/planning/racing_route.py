"""The route to race: the planner's or the shortest, whichever has the quicker racing line."""

from .by_cells import shortest_route
from .line.prediction import predicted_s

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..maze.walls import Maze
    from .limits import Limits
    from .timetable import Timetable

_NEAR_CELLS = 7  # farther from where two routes part, their lines are the same
_MOST_CELLS_LAID = 120
_SURE_SHARE = 0.88  # of the other's time. The timetable's worst error in contest mazes is 11%


async def quicker_route(
    maze: "Maze", planned: bytearray, limits: "Limits", timetable: "Timetable | None" = None
) -> bytearray:
    """A timetable of fixed turns is only near the line's time, so the line has the last word.

    A robot takes a second to lay ten cells, so it gives its `timetable` too. It leaves out what
    the two routes share at their ends, and if even that is too long it takes the shortest, unless
    the timetable leaves no doubt.
    """
    shortest = shortest_route(maze)
    if not shortest or shortest == planned:
        return planned
    head = tail = 0
    while timetable and head < len(shortest) and shortest[head] == planned[head]:
        head += 1
    while timetable and head + tail < len(shortest) and shortest[-1 - tail] == planned[-1 - tail]:
        tail += 1
    head, tail = max(head - _NEAR_CELLS, 0), max(tail - _NEAR_CELLS, 0)
    if timetable and 2 * (len(planned) - head - tail) > _MOST_CELLS_LAID:
        is_sure = timetable.route_ms(planned) < _SURE_SHARE * timetable.route_ms(shortest)
        return planned if is_sure else shortest
    shortest_s = await predicted_s(shortest[head : len(shortest) - tail], limits)
    planned_s = await predicted_s(planned[head : len(planned) - tail], limits)
    return shortest if shortest_s < planned_s else planned
