"""An explorer of your own: mazemouse run --algorithm examples/my_explorer.py"""

from mazemouse_firmware import WAYS, Maze, opposite


class DepthFirst:
    """Take any way into a new cell. With none left, go back the way you came."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.way_back = {maze.start: 0}

    def choose(self, cell: int, heading: int) -> int:
        self.way_back.setdefault(cell, opposite(heading))
        for way in WAYS:
            if self.maze.is_open(cell, way) and self.maze.neighbour(cell, way) not in self.way_back:
                return way
        return self.way_back[cell]
