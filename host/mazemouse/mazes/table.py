"""Tables of numbers: a number a cell, in decimal or hex, with a bit for each wall.

    09 03
    0e 0e

There is no standard for the bits, nor for which way up a table is. So a table is read only where
its walls leave one reading: neighbours agree, the rim is closed, and the start opens north.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from math import isqrt
from statistics import mode

from mazemouse_firmware.maze.directions import NORTH, WAYS
from mazemouse_firmware.maze.walls import Maze

from ..errors import BadInput
from .limits import MAX_FILE_SIDE, check_size
from .lines import Line, without_blanks
from .masks import from_masks

Grid = Sequence[Sequence[int]]
Bits = tuple[int, ...]  # of the north, east, south and west walls

_USUAL_BITS = (1, 2, 4, 8)
_ALL_WALLS = 15
_NUMBER = re.compile(r"(?:0x)?[0-9a-f]{1,3}", re.IGNORECASE)
# pandas writes 13 as 13.0, and a Python list may begin with its name.
_SEPARATOR = re.compile(r"[,;[\]{}()]|\.0\b|^\w+ *= *(?=\[)")
_ROW_END = re.compile(r"(?<=\]), ?(?=\[)")
_PACKED_ROW = re.compile(r"[0-9a-f]{4,256}", re.IGNORECASE)
_FEWEST_IN_A_LIST = 16  # a shorter row or column of numbers is taken for a note


def find_table(lines: list[Line]) -> list[Line]:
    """The table's rows, less any title and notes. Empty if there is none."""
    if len(lines) <= MAX_FILE_SIDE:  # a list of lists may be on one line
        lines = [Line(n, row) for n, text in lines for row in _ROW_END.split(text, MAX_FILE_SIDE)]
    lines = [Line(line.number, _SEPARATOR.sub(" ", line.text)) for line in lines]
    lines = [line for line in without_blanks(lines) if not line.text.startswith(("#", "//"))]
    return _without_headings(_rows_of_numbers(lines) or _rows_of_numbers([*map(_unpacked, lines)]))


def _unpacked(line: Line) -> Line:
    """A row with nothing between its cells, which are then a hex digit or a byte each."""
    if not _PACKED_ROW.fullmatch(line.text):
        return line
    digits = line.text if line.text[::2].strip("0") else line.text[1::2]
    return Line(line.number, " ".join(digits))


def _without_headings(rows: list[Line]) -> list[Line]:
    """Less the numbers that pandas gives the columns, and perhaps the rows."""
    headings = rows[0].text.split(maxsplit=MAX_FILE_SIDE) if len(rows) > 1 else []
    if len(headings) < 4 or headings != [str(x) for x in range(len(headings))]:
        return rows
    if len(rows[1].text.split()) == len(headings):
        return rows[1:]
    return [Line(number, text.partition(" ")[2]) for number, text in rows[1:]]


def _rows_of_numbers(lines: list[Line]) -> list[Line]:
    counts = [_count_numbers(line) for line in lines]
    usual = mode([count for count in counts if count] or [0])
    rows = [index for index, count in enumerate(counts) if 2 * count > usual]
    if min(len(rows), usual) < 2 and len(rows) * usual < _FEWEST_IN_A_LIST:
        return []
    return lines[rows[0] : rows[-1] + 1]


def _count_numbers(line: Line) -> int:
    """0 unless it is mostly numbers. A slip still counts, so that it is reported."""
    words = line.text.split()
    sample = words[:MAX_FILE_SIDE]
    slips = sum(not _NUMBER.fullmatch(word) for word in sample)
    return len(words) if 4 * slips <= len(sample) else 0


def read_table(rows: list[Line], usual_bits: bool = False) -> Maze:
    """With `usual_bits` they are known to be north 1, east 2, south 4 and west 8."""
    if not rows:
        raise BadInput("It holds no table of numbers. Check --format.")
    words = [row.text.split() for row in rows]
    usual = mode(map(len, words))
    if len(words) * usual > MAX_FILE_SIDE**2:
        check_size(usual, len(words))
    base = 16 if any(re.search("[a-fx]", row.text, re.IGNORECASE) for row in rows) else 10
    for row, numbers in zip(rows, words, strict=True):
        if stray := next((word for word in numbers if not _NUMBER.fullmatch(word)), None):
            raise row.fault(f"{stray[:20]!r} is not a cell's walls. Give a number from 0 to 15.")
        if len(numbers) != usual:
            raise row.fault(f"it has {len(numbers)} numbers, and other rows have {usual}.")
    grid = [[int(word, base) for word in numbers] for numbers in words]
    for row, values in zip(rows, grid, strict=True):
        if max(values) > _ALL_WALLS:
            raise row.fault(f"it holds {max(values)}, but a cell's walls add up to 15 at most.")
    if max(map(max, grid)) <= 1:
        raise BadInput("It is a table of 0 and 1. Write a block grid with # and . instead.")
    return read_grid(grid, usual_bits)


def read_grid(grid: Grid, usual_bits: bool = False) -> Maze:
    """Of numbers from 0 to 15. They may also be a square maze's, in lines of any length."""
    values = [value for row in grid for value in row]
    side = isqrt(len(values))
    readings = list(_readings(grid))
    if not readings and side * side == len(values):
        readings = list(_readings([values[at : at + side] for at in range(0, len(values), side)]))
    if usual_bits:
        readings = [reading for reading in readings if reading[0] == _USUAL_BITS]
    if not readings:
        raise BadInput(
            "It is a table of numbers, but under no order of the wall bits do its neighbours agree "
            "and its rim close. Mend its walls, or give a wall drawing."
        )
    if not usual_bits:
        readings = [reading for reading in readings if _starts_north(reading[2])]
    # A line for each x is the binary format's order, so it is a rival only with that one's bits.
    likely = [rows for bits, by_x, rows in readings if bits == _USUAL_BITS or not by_x]
    mazes = {tuple(map(tuple, rows)) for rows in likely or [rows for _, _, rows in readings]}
    if len(mazes) != 1:
        corners = "more than one corner is" if mazes else "no corner is"
        raise BadInput(
            f"It is a table of walls that may be read several ways up, as {corners} a start that "
            "opens north. If north is 1, east 2, south 4 and west 8, give --format table."
        )
    rows = mazes.pop()
    check_size(len(rows[0]), len(rows))
    return from_masks(len(rows[0]), [mask for row in rows for mask in row], lambda warning: None)


def _readings(grid: Grid) -> Iterator[tuple[Bits, bool, Grid]]:
    """Each that makes sound walls: its bits, whether a line is an x, and masks from the south."""
    openings = [[_ALL_WALLS - value for value in row] for row in grid]  # where a set bit is a gap
    for walls in (grid, openings):
        by_columns = list(zip(*walls, strict=True))
        for by_x, rows in ((False, walls[::-1]), (False, walls), (True, by_columns)):
            for bits in permutations(_USUAL_BITS):
                if _is_sound(rows, bits):
                    masks = [sum(1 << way for way in WAYS if n & bits[way]) for n in range(16)]
                    yield bits, by_x, [[masks[value] for value in row] for row in rows]


def _is_sound(rows: Grid, bits: Bits) -> bool:
    north, east, south, west = bits
    return (
        all(value & south for value in rows[0])
        and all(value & north for value in rows[-1])
        and all(row[0] & west and row[-1] & east for row in rows)
        and all(bool(a & east) == bool(b & west) for row in rows for a, b in pairwise(row))
        and all(
            bool(a & north) == bool(b & south)
            for below, above in pairwise(rows)
            for a, b in zip(below, above, strict=True)
        )
    )


def _starts_north(rows: Grid) -> bool:
    return rows[0][0] == _ALL_WALLS - (1 << NORTH)
