"""Flood fill, the explorer of contest mice."""

from ..maze.bfs import BreadthFirst
from .giving_up import NoRoute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..maze.walls import Maze


class Flood:
    """Take the shortest way to the goal as if every unknown wall were open."""

    gives_up_by_itself = True

    def __init__(self, maze: "Maze", targets: "Iterable[int] | None" = None) -> None:
        self._maze = maze
        self._targets = maze.goals if targets is None else targets
        self._path: "list[int]" = []  # the ways still to go, last first
        self._expected_cell = -1

    def choose(self, cell: int, heading: int) -> int:
        maze = self._maze
        if cell != self._expected_cell or not self._path or maze.is_wall(cell, self._path[-1]):
            self._path = self._shortest_path(cell, heading)
        way = self._path.pop()
        self._expected_cell = maze.neighbour(cell, way)
        return way

    def _shortest_path(self, cell: int, heading: int) -> "list[int]":
        flood = BreadthFirst(self._maze, self._targets, (cell,), optimistic=True)
        if flood.found is None:
            raise NoRoute
        path = []
        while flood.numbers[cell] > 1:
            ways = flood.ways_down(cell)
            heading = heading if heading in ways else ways[0]
            path.append(heading)
            cell = self._maze.neighbour(cell, heading)
        path.reverse()
        return path
