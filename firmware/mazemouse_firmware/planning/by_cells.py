"""The route of fewest cells."""

from ..maze.bfs import BreadthFirst

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..maze.walls import Maze


def shortest_route(maze: "Maze", optimistic: bool = False) -> "bytearray | None":
    """The ways from start to goal through seen openings, or through all but seen walls."""
    with maze.work_area:
        return BreadthFirst(maze, [maze.start], set(maze.goals), optimistic).route()
