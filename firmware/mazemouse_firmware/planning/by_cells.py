"""The route of fewest cells."""

from ..maze.bfs import BreadthFirst
from ..tasks import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..maze.walls import Maze

_STEPS_PER_SLICE = 8


def shortest_route(maze: "Maze", optimistic: bool = False) -> "list[int] | None":
    """The ways from start to goal through seen openings, or through all but seen walls."""
    return BreadthFirst(maze, [maze.start], set(maze.goals), optimistic).route()


async def surest_shortest_route(maze: "Maze") -> "list[int] | None":
    """Of the shortest routes through all but seen walls, the one with fewest unknown walls."""
    flood = BreadthFirst(maze, maze.goals, (maze.start,), optimistic=True)
    if flood.found is None:
        return None
    ways_in = bytearray(maze.cell_count)
    unknowns = {maze.start: 0}  # on the way to each cell that is so many steps from the start
    for step in range(flood.numbers[maze.start] - 1):
        if step % _STEPS_PER_SLICE == 0:
            await pause()
        before, unknowns = unknowns, {}
        for cell in sorted(before):  # MicroPython's dictionaries keep no order
            for way in flood.ways_down(cell):
                ahead, count = cell + maze.steps[way], before[cell] + (not maze.is_open(cell, way))
                if count < unknowns.get(ahead, count + 1):
                    unknowns[ahead], ways_in[ahead] = count, way

    cell = min(sorted(unknowns), key=lambda goal: unknowns[goal])
    route = []
    while cell != maze.start:
        route.append(ways_in[cell])
        cell -= maze.steps[route[-1]]
    route.reverse()
    return route
