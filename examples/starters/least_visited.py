"""Least visited: always step to the open neighbour that you have visited least.

Watch it:  mazemouse run lecture --world grid --algorithm least_visited.py --step
Mark it:   mazemouse bench examples/mazes --algorithm least_visited.py --against least-visited
"""

from mazemouse_firmware import EAST, NORTH, SOUTH, WEST, Maze

TIES = (EAST, SOUTH, WEST, NORTH)  # of two neighbours with the same count, take the earlier


class Explorer:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.visits = [0] * maze.cell_count  # a cell is a number

    def choose(self, cell: int, heading: int) -> int:
        """Return the way to leave `cell`. This is called once on each visit, the start's too."""
        # 1. Count this visit.
        # 2. Find the ways for which self.maze.is_open(cell, way).
        # 3. Return the one whose self.maze.neighbour(cell, way) has the lowest count.
        raise NotImplementedError("write choose()")
