"""The num format of mms: a line a cell, in any order, `x y N E S W` with 1 for a wall."""

from __future__ import annotations

import re

from mazemouse_firmware.maze.directions import WAYS
from mazemouse_firmware.maze.walls import Maze

from ..errors import BadInput, Warn
from .limits import check_size
from .lines import Line, without_blanks
from .masks import from_masks, to_mask

_SIX_NUMBERS = re.compile(r"[ ,;]+".join([r"(-?[0-9]{1,9})(?:\.0)?"] * 6) + r"[ ,;]*(?:#.*|//.*)?")


def to_num(maze: Maze) -> str:
    lines = []
    for x in range(maze.width):
        for y in range(maze.height):
            mask = to_mask(maze, maze.cell(x, y))
            lines.append(" ".join(map(str, [x, y, *(mask >> way & 1 for way in WAYS)])) + "\n")
    return "".join(lines)


def find_num(lines: list[Line]) -> list[Line]:
    """The lines that list cells, less any title, comments and notes. Empty if there are none."""
    lines = [line for line in without_blanks(lines) if not line.text.startswith(("#", "//"))]
    cells = [index for index, line in enumerate(lines) if _SIX_NUMBERS.fullmatch(line.text)]
    return lines[cells[0] : cells[-1] + 1] if cells else []


def is_num(lines: list[Line]) -> bool:
    """Not so a table of walls that happens to be six cells wide."""
    found = [match for line in lines if (match := _SIX_NUMBERS.fullmatch(line.text))]
    return 2 * sum(set(match.groups()[2:]) <= {"0", "1"} for match in found) >= len(found)


def read_num(lines: list[Line], warn: Warn) -> Maze:
    masks: dict[tuple[int, int], int] = {}
    for line in lines:
        x, y, mask = _read_cell(line)
        if masks.setdefault((x, y), mask) != mask:
            raise line.fault(f"cell ({x}, {y}) is given again, with other walls. Keep one line.")
    if not masks:
        raise BadInput("It holds no lines of the form x y N E S W. Check --format.")

    if min(min(position) for position in masks) == 1:
        raise lines[0].fault("the cells are counted from 1. Count them from 0.")
    width = max(x for x, _ in masks) + 1
    height = max(y for _, y in masks) + 1
    check_size(width, height)
    positions = [(x, y) for y in range(height) for x in range(width)]
    for position in positions:
        if position not in masks:
            raise lines[-1].fault(
                f"the list ends without cell {position} of this {width}x{height} maze. "
                "Add its line, as x y N E S W."
            )
    return from_masks(width, [masks[position] for position in positions], warn)


def _read_cell(line: Line) -> tuple[int, int, int]:
    match = _SIX_NUMBERS.fullmatch(line.text)
    if not match:
        raise line.fault("it is not six whole numbers. Write it as x y N E S W.")
    x, y, *walls = map(int, match.groups())
    if min(x, y) < 0:
        raise line.fault(f"there is no cell ({x}, {y}). Count cells from 0.")
    if not set(walls) <= {0, 1}:
        raise line.fault("a wall is neither 0 nor 1. Write 1 for a wall and 0 for an opening.")
    return x, y, sum(walls[way] << way for way in WAYS)
