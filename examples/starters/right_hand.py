"""Right hand on the wall: take the first open way of right, ahead, left and back.

Watch it:  mazemouse run lecture --world grid --algorithm right_hand.py --step
Mark it:   mazemouse bench examples/mazes --algorithm right_hand.py --against right-hand
"""

from mazemouse_firmware import Maze


class Explorer:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def choose(self, cell: int, heading: int) -> int:
        """Return the way to leave `cell`. `heading` is the way that the robot faces."""
        # North, east, south and west are 0, 1, 2 and 3, and north is up the page.
        # 1. Work out which ways are right, ahead, left and back. Check by facing north: is your
        #    right east? The lecture's (direction + 3) mod 4 gives the left here.
        # 2. Return the first of them for which self.maze.is_open(cell, way).
        raise NotImplementedError("write choose()")
