"""After the goal: look at every wall that could still improve the route."""

from ..explorers.flood import Flood
from .plan import best_route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..maze.walls import Maze
    from .pace import Pace


class Prover:
    def __init__(self, maze: "Maze", pace: "Pace | None", serve: "Callable[[], None]") -> None:
        self._maze = maze
        self._pace = pace
        self._serve = serve

    def choose(self, cell: int, heading: int) -> "int | None":
        maze = self._maze
        targets = []
        at = maze.start
        for way in best_route(maze, self._pace, self._serve, optimistic=True) or ():
            if not maze.is_open(at, way):
                targets += [at, maze.neighbour(at, way)]
            at = maze.neighbour(at, way)
        return Flood(maze, set(targets)).choose(cell, heading) if targets else None
