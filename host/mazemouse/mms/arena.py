"""The mms simulator without its window: a maze, a mouse, and the answer to each command.

Places are counted in half cells, so a cell's centre is odd in both x and y, a post is even in
both, and the rest are the middles of sides. Bearings are eighths of a turn, clockwise from north.
"""

import re

from mazemouse_firmware.maze.directions import EAST, NORTH
from mazemouse_firmware.maze.walls import Maze

from .stats import Stats

_HALF_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # by bearing
_LOOKS = (  # by bearing from the mouse's own
    *("wallFront", "wallFrontRight", "wallRight", "wallBackRight"),
    *("wallBack", "wallBackLeft", "wallLeft", "wallFrontLeft"),
)
_TURNS = {
    "turnRight": 2,
    "turnRight90": 2,
    "turnRight45": 1,
    "turnLeft": -2,
    "turnLeft90": -2,
    "turnLeft45": -1,
}
_MOVES = {"moveForward": 2, "moveForwardHalf": 1}  # half steps for each one asked
_DRAWING = {
    *("setWall", "clearWall", "setColor", "clearColor", "clearAllColor"),
    *("setText", "clearText", "clearAllText"),
}
_START = (1, 1)


class Arena:
    """As in mms, the mouse starts at (0, 0) facing north, and the goal is the centre."""

    def __init__(self, maze: Maze) -> None:
        self.stats = Stats()
        self.move_count = 0
        self.crash_count = 0
        self.is_reset_pressed = False  # until the mouse acknowledges it
        self._maze = maze
        self._goals = maze.centre()
        self._x, self._y = _START
        self._bearing = 0

    def answer(self, line: str) -> str | None:
        """The reply to one command. Drawing commands, and anything unknown, get none."""
        command, *arguments = line.split() or [""]
        if len(arguments) > 1:
            return None
        if command in _LOOKS:
            half_steps = max(1, _count(arguments))
            is_clear = self._reach(self._bearing + _LOOKS.index(command), half_steps) == half_steps
            return "false" if is_clear else "true"
        if command in _MOVES:
            return self._move(_count(arguments) * _MOVES[command])
        if not arguments:
            return self._answer_bare(command)
        value = self.stats.by_name().get(arguments[0]) if command == "getStat" else None
        return None if value is None else f"{value:.10g}"

    def _answer_bare(self, command: str) -> str | None:
        if command in _TURNS:
            self._bearing = (self._bearing + _TURNS[command]) % 8
            self.stats.add_turn()
            return "ack"
        if command == "ackReset":
            self._x, self._y = _START
            self._bearing = 0
            self.is_reset_pressed = False
            self.stats.reset()
            return "ack"
        width, height = str(self._maze.width), str(self._maze.height)
        was_reset = "true" if self.is_reset_pressed else "false"
        return {"mazeWidth": width, "mazeHeight": height, "wasReset": was_reset}.get(command)

    def _move(self, half_steps: int) -> str:
        """A move that meets a wall goes as far as it can, and is charged in full."""
        reach = self._reach(self._bearing, half_steps)
        if reach:
            if self._cell() == 0:
                self.stats.start_run()
            self.stats.add_move(half_steps)
            self.move_count += 1
            dx, dy = _HALF_STEPS[self._bearing]
            self._x, self._y = self._x + reach * dx, self._y + reach * dy
            if self._cell() in self._goals:
                self.stats.finish_run()
            elif self._cell() == 0:
                self.stats.abandon_run()
        if reach and reach == half_steps:
            return "ack"
        self.crash_count += 1
        return "crash"

    def _cell(self) -> int:
        """The middle of a side counts as the cell to its north or east."""
        return self._maze.cell(self._x // 2, self._y // 2)

    def _reach(self, bearing: int, half_steps: int) -> int:
        """How many of these half steps are free of walls and posts."""
        dx, dy = _HALF_STEPS[bearing % 8]
        reach = 0
        while reach < half_steps and self._is_free(
            self._x + (reach + 1) * dx, self._y + (reach + 1) * dy
        ):
            reach += 1
        return reach

    def _is_free(self, x: int, y: int) -> bool:
        if x == 0 or y == 0 or x % 2 == y % 2 == 0:
            return False
        if x % 2 and y % 2:
            return True
        cell = self._maze.cell((x - 1) // 2, (y - 1) // 2)
        return not self._maze.is_wall(cell, NORTH if x % 2 else EAST)


def is_drawing(line: str) -> bool:
    return line.strip().partition(" ")[0] in _DRAWING


def _count(arguments: list[str]) -> int:
    """1 if none is given. Like mms, take what is not a whole number for 0."""
    if not arguments:
        return 1
    return int(arguments[0]) if re.fullmatch(r"[+-]?[0-9]{1,9}", arguments[0]) else 0
