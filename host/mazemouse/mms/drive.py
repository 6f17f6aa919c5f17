"""A drive that moves the mouse of the mms simulator, which is on standard input and output."""

import re
import sys
from collections.abc import Sequence
from itertools import accumulate, groupby

from mazemouse_firmware.maze.directions import LETTERS, NORTH, WAYS, hand_at, opposite
from mazemouse_firmware.maze.walls import OPEN, WALL, Maze
from mazemouse_firmware.motion.drive import Crashed, Drive
from mazemouse_firmware.states import FaultCode

from ..errors import BadInput
from ..mazes import check_size

_LOOKS = ("wallFront", "wallRight", "wallBack", "wallLeft")  # by right turns from the heading


class Reset(Exception):
    """Someone pressed Reset in mms, and the mouse is back at the start."""


def blank_maze() -> Maze:
    width, height = (int(_ask(f"maze{side}", "[1-9][0-9]*")) for side in ("Width", "Height"))
    check_size(width, height)
    return Maze(width, height)


def _ask(command: str, expected: str) -> str:
    """`expected` is a regular expression for the replies that mms can give."""
    print(command, flush=True)
    reply = sys.stdin.readline(80).strip()
    if not re.fullmatch(expected, reply):
        raise BadInput(
            f"mms gave {repr(reply) if reply else 'no answer'} to {command}. "
            "Set 'mazemouse mms' as a mouse's Run Command in mms, or give it to bench --mms."
        )
    return reply


def _is_true(question: str) -> bool:
    return _ask(question, "true|false") == "true"


class MmsDrive(Drive):
    """Draws each wall as it is seen. With `diagonals`, a fast run cuts across staircases."""

    infallible = True

    def __init__(self, diagonals: bool) -> None:
        self._diagonals = diagonals

    async def place(self, maze: Maze, calibrate: bool = True) -> Sequence[int]:
        self._maze = maze
        self._cell = maze.start
        self._bearing = 2 * NORTH  # in eighths of a turn
        return await self.look_again()

    async def step(self, way: int) -> Sequence[int]:
        await self.pass_through(way)
        return self._look(came_from=opposite(way))

    async def pass_through(self, way: int) -> None:
        self._go(2 * way, half_steps=2)
        self._cell = self._maze.neighbour(self._cell, way)

    async def look_again(self, ways: Sequence[int] = WAYS) -> Sequence[int]:
        return self._look(came_from=None)

    async def stop(self) -> None:
        """The mouse is at rest between any two commands."""

    async def park(self) -> None:
        self._face(2 * self._maze.start_heading)

    async def run(self, route: Sequence[int], level: float) -> float | None:
        cells = list(accumulate(route, self._maze.neighbour, initial=self._cell))
        for cell in cells:
            self._draw("setColor", cell, "G")
        for bearing, half_steps in groupby(half_step_bearings(route, self._diagonals)):
            self._go(bearing, len(list(half_steps)))
        self._cell = cells[-1]
        return None

    def halt(self) -> None:
        """It has no motors to cut."""

    def _look(self, came_from: int | None) -> list[int]:
        sides = [OPEN] * 4
        for way in WAYS:
            if way != came_from and _is_true(_LOOKS[(way - self._bearing // 2) % 4]):
                sides[way] = WALL
                self._draw("setWall", self._cell, LETTERS[way].lower())
        self._draw("setColor", self._cell, "B")
        return sides

    def _draw(self, command: str, cell: int, what: str) -> None:
        x, y = self._maze.position(cell)
        print(f"{command} {x} {y} {what}", flush=True)

    def _go(self, bearing: int, half_steps: int) -> None:
        if _is_true("wasReset"):
            _ask("ackReset", "ack")
            raise Reset
        self._face(bearing)
        cells, half = divmod(half_steps, 2)
        move = f"moveForwardHalf {half_steps}" if half or bearing % 2 else f"moveForward {cells}"
        if _ask(move, "ack|crash") == "crash":
            raise Crashed(FaultCode.HIT_WALL, "hit a wall", self._cell)

    def _face(self, bearing: int) -> None:
        eighths = (bearing - self._bearing + 4) % 8 - 4
        turn = "turnRight" if eighths > 0 else "turnLeft"
        quarters, eighth = divmod(abs(eighths), 2)
        for command in [turn] * quarters + [turn + "45"] * eighth:
            _ask(command, "ack")
        self._bearing = bearing


def half_step_bearings(route: Sequence[int], diagonals: bool) -> list[int]:
    """The bearing of each half step, in eighths of a turn, from centre to centre.

    A cell is crossed by its centre in two half steps or, on a staircase, by its corner in one.
    """
    if not route:
        return []
    bearings = [2 * route[0]]
    for i in range(1, len(route)):
        hand = hand_at(route, i)  # left is positive, and a bearing goes to the right
        if diagonals and hand and -hand in (hand_at(route, i - 1), hand_at(route, i + 1)):
            bearings.append((2 * route[i - 1] - hand) % 8)
        else:
            bearings += [2 * route[i - 1], 2 * route[i]]
    return [*bearings, 2 * route[-1]]
