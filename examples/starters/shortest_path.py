"""Shortest path: number the cells outwards from the start, then walk back from the goal.

Try it:   mazemouse solve lecture --planner shortest_path.py
Mark it:  mazemouse bench examples/mazes --planner shortest_path.py --against bfs
"""

from collections import deque

from mazemouse_firmware import EAST, NORTH, SOUTH, WEST, Maze

ORDER = (EAST, SOUTH, WEST, NORTH)


def plan(maze: Maze) -> list[int] | None:
    """Return the ways from maze.start to the nearest of maze.goals, or None if there are none."""
    numbers = {maze.start: 1}
    queue = deque([maze.start])
    # 1. Take a cell from the FRONT of the queue. Stop if it is a goal.
    # 2. For each way in ORDER for which maze.is_open(cell, way): if maze.neighbour(cell, way) has
    #    no number, give it the cell's number + 1, and add it to the back of the queue.
    # 3. Walk back from the goal through numbers that fall by one, and reverse that walk.
    raise NotImplementedError(f"write plan(), starting from {numbers} and {queue}")
