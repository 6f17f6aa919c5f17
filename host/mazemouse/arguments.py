"""Checks the Python API's arguments. Each function returns a plain value, or raises BadInput.

numpy's numbers are taken as Python's are. Text is never a number.
"""

import json
import math
import operator
import os
import reprlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from mazemouse_firmware.app.documents import maze_from, settings_of
from mazemouse_firmware.maze.walls import Maze

from .errors import BadInput


def number(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if least <= value <= most:
            return float(value.item() if hasattr(value, "item") else value)
    raise _bad(name, value, f"Give a number{_span(least, most)}.")


def whole_number(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> int:
    with suppress(TypeError):
        if not isinstance(value, bool) and least <= operator.index(value) <= most:
            return operator.index(value)
    raise _bad(name, value, f"Give a whole number{_span(least, most)}.")


def flag(name: str, value: object) -> bool:
    with suppress(ValueError):  # an array
        if value in (True, False):
            return bool(value)
    raise _bad(name, value, "Give True or False.")


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise _bad(name, value, f"Choose from {', '.join(choices)}.")


def name_or_path(name: str, value: Any) -> str:
    with suppress(TypeError, OSError):
        Path(value).exists()  # which fails on what could be no file's name
        return str(os.fspath(value))
    raise _bad(name, value, "Give a name or a path.")


def tables(name: str, value: Mapping[str, object]) -> dict[str, object]:
    """A copy such as a TOML file would give. A sweep's numbers are often numpy's."""

    def plain(item: Any) -> object:
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        return dict(item) if isinstance(item, Mapping) else item.tolist()

    try:
        return dict(json.loads(json.dumps(value, default=plain)))
    except (TypeError, ValueError, AttributeError, RecursionError):
        raise _bad(name, value, "Give tables of numbers, strings and lists.") from None


def sound_maze(maze: Maze) -> Maze:
    """One that was made by hand may have any size, start and goals."""
    try:
        maze_from(settings_of(maze))
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        raise BadInput(f"The maze cannot be used: {error}.") from None
    return maze


def _span(least: float, most: float) -> str:
    return f" from {least:g} to {most:g}" if math.isfinite(most) else ""


def _bad(name: str, value: object, advice: str) -> BadInput:
    return BadInput(f"{name} is {reprlib.repr(value)}. {advice}")
