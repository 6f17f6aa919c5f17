"""A route as it is written."""

from collections.abc import Iterable

from mazemouse_firmware.maze.directions import LETTERS


def to_letters(ways: Iterable[int]) -> str:
    """to_letters([SOUTH, EAST]) == "SE" """
    return "".join(LETTERS[way] for way in ways)
