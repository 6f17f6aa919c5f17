"""Reads a maze in any format, which it tells from the content and never from the name."""

from __future__ import annotations

from pathlib import Path

from mazemouse_firmware.maze.walls import Maze

from ..errors import BadInput, Warn, print_warning
from ..files import userfiles
from .binary import is_binary, is_c_array, read_binary, read_c_array
from .blocks import read_blocks
from .drawing import find_drawing, read_drawing
from .lines import Line, split_lines, without_blanks
from .num import find_num, read_num
from .squares import drawn_pitch, find_squares

READ_FORMATS = ("drawing", "blocks", "num", "binary", "c")
DEFAULT_MAZE = "demo"
BUILT_IN = (DEFAULT_MAZE, "lecture")


def read_maze(source: str | Path, format: str | None = None, warn: Warn = print_warning) -> Maze:
    """read_maze("apec2019.txt"), read_maze("lecture"), read_maze("grid.txt", "blocks")

    A file comes before a built-in maze of the same name. Raises BadInput.
    """
    if format is not None and format not in READ_FORMATS:
        raise BadInput(f"There is no format '{format}'. Choose from {', '.join(READ_FORMATS)}.")
    path = Path(source)
    if str(source) in BUILT_IN and not path.is_file():
        path = Path(__file__).with_name("builtin") / f"{source}.txt"
    data = userfiles.read_bytes(path)
    try:
        maze = _parse(data, format, lambda warning: warn(f"{source}: {warning}"))
    except BadInput as fault:
        raise BadInput(f"{source}: {fault}") from None
    maze.start_heading = maze.natural_heading()
    return maze


def _parse(data: bytes, format: str | None, warn: Warn) -> Maze:
    text = userfiles.decode(data)
    if format == "binary" or (not format and is_binary(data, text)):
        return read_binary(data, warn)
    if format == "c" or (not format and is_c_array(text)):
        return read_c_array(text, warn)

    lines = split_lines(text.rstrip("\x00"))
    cells, drawing = find_num(lines), find_drawing(lines)
    if format == "num" or (not format and len(cells) > len(drawing)):
        return read_num(cells, warn)
    if format == "blocks":
        return read_blocks(find_squares(lines), warn)
    if drawing:
        return read_drawing(drawing, warn)
    return _parse_squares(find_squares(lines), format, warn)


def _parse_squares(picture: list[Line], format: str | None, warn: Warn) -> Maze:
    rows = without_blanks(picture)
    if sum(len(row.text) for row in rows) < 2:
        raise BadInput(
            "It holds no maze. Give a wall drawing, a block grid, "
            "or an mms num, binary or C array file."
        )
    if rows[0].text.startswith("*"):
        return read_drawing(picture, warn)
    pitch = drawn_pitch(picture)
    if pitch or format == "drawing":
        return read_drawing(picture, warn, pitch)
    return read_blocks(picture, warn)
