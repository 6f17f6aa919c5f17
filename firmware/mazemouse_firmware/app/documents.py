"""How a maze's settings, its walls and a search's moves are sent and stored.

Whatever reads one of these raises ValueError, with the reason, if it is wrong.
"""

from binascii import hexlify, unhexlify

from ..maze.directions import EAST, LETTERS, NORTH, from_letters
from ..maze.walls import Maze
from ..planning.pace import DEFAULT_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..record_types import Rules, Settings, StoredMoves
    from .records import Records

MAX_SIDE = 64  # what the format allows; a Pico has the memory for 32
# By a cell's bits for a wall north and east, and then for an opening. Asking the maze of each side
# would keep the link waiting for 30 ms.
_DIGITS = b"06283-5-17--4"
_PAGE_MOVES = 256
DEFAULT_RULES: "Rules" = {"time_limit_s": 600, "max_runs": 5, "planner": "time"}


def settings_of(maze: Maze) -> "Settings":
    return {
        "width": maze.width,
        "height": maze.height,
        "start": list(maze.position(maze.start)),
        "heading": LETTERS[maze.start_heading],
        "goals": [list(maze.position(goal)) for goal in maze.goals],
    }


def maze_from(settings: "Any") -> Maze:
    """A map with nothing on it but the outer wall."""
    try:
        width, height = settings["width"], settings["height"]
        if not (is_within(width, 1, MAX_SIDE) and is_within(height, 1, MAX_SIDE)):
            raise ValueError(f"a side has 1 to {MAX_SIDE} cells")
        maze = Maze(width, height)
        maze.start = _cell(maze, settings["start"])
        maze.goals = tuple([_cell(maze, goal) for goal in settings["goals"]])
        (maze.start_heading,) = from_letters(settings["heading"])
    except (KeyError, TypeError):
        raise ValueError("settings need width, height, start, heading and goals")
    if not maze.goals:
        raise ValueError("there is no goal")
    return maze


def is_within(value: "Any", least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _cell(maze: Maze, position: "Any") -> int:
    x, y = position
    if not (is_within(x, 0, maze.width - 1) and is_within(y, 0, maze.height - 1)):
        raise ValueError("the start and goals must be inside the maze")
    return maze.cell(x, y)


def walls_of(maze: Maze) -> "Iterator[str]":
    """In pieces, a digit a cell: 3 * north + east, where 0 is unknown, 1 open and 2 a wall."""
    for first in range(0, maze.cell_count, maze.width):
        row = maze.sides[first : first + maze.width]
        yield bytes([_DIGITS[(sides & 3) | (sides >> 2 & 12)] for sides in row]).decode()


def fill_walls(maze: Maze, digits: str) -> None:
    if len(digits) != maze.cell_count or min(digits) < "0" or max(digits) > "8":
        raise ValueError("the map does not fit the maze")
    for cell, digit in enumerate(digits):
        maze.set_wall(cell, NORTH, int(digit) // 3)
        maze.set_wall(cell, EAST, int(digit) % 3)


def chosen_level(records: "Records") -> int:
    return records.load("speed") or DEFAULT_LEVEL


class MoveLog:
    """A search's moves, four to a byte, in pages so small that any heap has a gap for one."""

    def __init__(self, stored: "StoredMoves | None" = None) -> None:
        self.count: int = stored["count"] if stored else 0
        packed, digits = stored["packed"] if stored else "", _PAGE_MOVES // 2
        self._pages = [
            bytearray(unhexlify(packed[first : first + digits]))
            for first in range(0, len(packed), digits)
        ]

    def append(self, way: int) -> None:
        if self.count % _PAGE_MOVES == 0:
            self._pages.append(bytearray())
        if self.count & 3 == 0:
            self._pages[-1].append(0)
        self._pages[-1][-1] |= way << 2 * (self.count & 3)
        self.count += 1

    def letters(self, first: int, most: int) -> str:
        numbers = range(first, min(first + most, self.count))
        return "".join([LETTERS[self._way(number)] for number in numbers])

    def stored(self) -> "dict[str, object]":
        """StoredMoves, for `json_parts`."""
        return {"count": self.count, "packed": lambda: (hexlify(p).decode() for p in self._pages)}

    def _way(self, number: int) -> int:
        return self._pages[number // _PAGE_MOVES][number % _PAGE_MOVES >> 2] >> 2 * (number & 3) & 3
