"""After the goal: look at every wall that could still improve the route."""

from ..maze.bfs import BreadthFirst
from ..maze.directions import WAYS, opposite
from ..planning.by_cells import surest_shortest_route
from ..planning.by_time import FastestRoute
from ..tasks import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..maze.walls import Maze
    from ..planning.timetable import Timetable

# A wall this many cells farther along the route is worth one more cell of travel. Walls near
# home can wait, since the robot is going there anyway.
_LEAN_CELLS = 4


class Prover:
    """Visits the unknown walls on the best route that there could be, until it has none.

    That route is the one of fewest cells or, given a timetable, of least time.
    """

    def __init__(self, maze: "Maze", timetable: "Timetable | None") -> None:
        self._maze = maze
        self._timetable = timetable
        self._doubts: "list[tuple[int, int, int]]" = []  # place on the route, cell, way
        self._path: "list[int]" = []  # to the next of them, last way first

    async def choose(self, cell: int, heading: int) -> "int | None":
        """The way to go, or None once the route is proven."""
        maze, before = self._maze, self._doubts
        doubts = [doubt for doubt in before if not maze.is_open(doubt[1], doubt[2])]
        if not doubts or any([maze.is_wall(at, way) for _, at, way in doubts]):
            doubts, self._path = await self._find_doubts(), []
        self._doubts = doubts
        if not doubts:
            return None
        if not self._path or maze.is_wall(cell, self._path[-1]) or len(doubts) < len(before):
            self._path = await self._path_to_next_doubt(cell, heading, doubts)
        return self._path.pop() if self._path else None

    async def _find_doubts(self) -> "list[tuple[int, int, int]]":
        timetable = self._timetable
        if timetable is None:
            return self._doubts_on(await surest_shortest_route(self._maze))
        # Any good route shows where to look next. Only the proof needs the very best.
        good = await FastestRoute(self._maze, timetable, optimistic=True, weighted=True).find()
        return self._doubts_on(good) or self._doubts_on(
            await FastestRoute(self._maze, timetable, optimistic=True).find()
        )

    def _doubts_on(self, route: "list[int] | None") -> "list[tuple[int, int, int]]":
        maze = self._maze
        doubts, cell = [], maze.start
        for place, way in enumerate(route or ()):
            if not maze.is_open(cell, way):
                doubts.append((place, cell, way))
            cell = maze.neighbour(cell, way)
        return doubts

    async def _path_to_next_doubt(
        self, cell: int, heading: int, doubts: "list[tuple[int, int, int]]"
    ) -> "list[int]":
        maze = self._maze
        # Flooding from the cells ahead makes turning back cost two cells, about what it takes.
        exits = [way for way in WAYS if maze.is_open(cell, way)]
        onward = [way for way in exits if way != opposite(heading)] or exits
        await pause()
        flood = BreadthFirst(maze, [maze.neighbour(cell, way) for way in onward], optimistic=True)
        await pause()
        choices = [
            (_LEAN_CELLS * flood.numbers[side] - place, side)
            for place, at, way in doubts
            for side in (at, maze.neighbour(at, way))
            if flood.numbers[side] and side != cell
        ]
        if not choices:
            return []
        path, at, back = [], min(choices)[1], -1
        while at != cell and flood.numbers[at] > 1:
            ways = flood.ways_down(at)
            back = back if back in ways else ways[0]
            path.append(opposite(back))
            at = maze.neighbour(at, back)
        return path + [way for way in onward if maze.neighbour(cell, way) == at]
