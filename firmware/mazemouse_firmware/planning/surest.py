"""The shortest route that there could be, which has fewest walls still to look at."""

from ..maze.bfs import BreadthFirst
from ..tasks import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..maze.walls import Maze

_CELLS_PER_SLICE = 24


async def surest_shortest_route(maze: "Maze") -> "bytearray | None":
    """Of the shortest routes through all but seen walls, the one with fewest unknown walls."""
    with maze.work_area as work:
        flood = BreadthFirst(maze, maze.goals, (maze.start,), optimistic=True)
        if flood.found is None:
            return None
        # For each cell on any such route: the fewest unknown walls before it, and the way in.
        unknowns, ways_in, queue = maze.new_table(), maze.new_table(), work.queue()
        queue.append(maze.start)
        unknowns[maze.start] = 1  # since 0 is for a cell not reached
        for index, cell in enumerate(queue):  # which grows as we go
            if index % _CELLS_PER_SLICE == 0:
                await pause()
            for way in flood.ways_down(cell):
                ahead = cell + maze.steps[way]
                count = unknowns[cell] + (not maze.is_open(cell, way))
                if not unknowns[ahead]:
                    queue.append(ahead)
                if not 0 < unknowns[ahead] <= count:
                    unknowns[ahead], ways_in[ahead] = count, way

        _, cell = min([(unknowns[goal], goal) for goal in maze.goals if unknowns[goal]])
        route = bytearray(flood.numbers[maze.start] - 1)
        for index in range(len(route) - 1, -1, -1):
            route[index] = ways_in[cell]
            cell -= maze.steps[route[index]]
        return route
