"""The lecture's shortest path, as a planner: mazemouse run --planner examples/my_bfs.py"""

from collections import deque

from mazemouse_firmware import EAST, NORTH, SOUTH, WEST, Maze, opposite

ORDER = (EAST, SOUTH, WEST, NORTH)


def plan(maze: Maze) -> list[int] | None:
    """Number the cells outwards from the start, until a goal comes to the front of the queue."""
    numbers = {maze.start: 1}
    queue = deque([maze.start])
    while queue:
        cell = queue.popleft()
        if cell in maze.goals:
            return walk_back(maze, numbers, cell)
        for way in ORDER:
            if maze.is_open(cell, way) and maze.neighbour(cell, way) not in numbers:
                numbers[maze.neighbour(cell, way)] = numbers[cell] + 1
                queue.append(maze.neighbour(cell, way))
    return None


def walk_back(maze: Maze, numbers: dict[int, int], cell: int) -> list[int]:
    """Go from the goal through numbers that fall by one. The route is that walk in reverse."""
    route = []
    while numbers[cell] > 1:
        exits = [way for way in ORDER if maze.is_open(cell, way)]
        way = next(w for w in exits if numbers.get(maze.neighbour(cell, w)) == numbers[cell] - 1)
        route.append(opposite(way))
        cell = maze.neighbour(cell, way)
    return route[::-1]
