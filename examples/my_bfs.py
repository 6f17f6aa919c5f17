"""A planner of your own: mazemouse run --planner examples/my_bfs.py"""

from collections import deque

from mazemouse_firmware import WAYS, Maze


def plan(maze: Maze) -> list[int] | None:
    routes: dict[int, list[int]] = {maze.start: []}
    queue = deque([maze.start])
    while queue:
        cell = queue.popleft()
        if cell in maze.goals:
            return routes[cell]
        for way in WAYS:
            if maze.is_open(cell, way) and maze.neighbour(cell, way) not in routes:
                routes[maze.neighbour(cell, way)] = [*routes[cell], way]
                queue.append(maze.neighbour(cell, way))
    return None
