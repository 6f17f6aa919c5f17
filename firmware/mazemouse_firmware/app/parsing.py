"""Reads a maze's settings and walls from their documents, or raises ValueError with the reason."""

from ..maze.directions import EAST, NORTH
from ..maze.geometry import CLASSIC, Geometry
from ..maze.routes import from_letters
from ..maze.walls import Maze
from .documents import settings_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .records import Records

MAX_SIDE = 64  # what the format allows; a Pico has the memory for 32
LEAST_CELL_MM, MOST_CELL_MM = 90, 500  # 32 of the largest fill a knot's 16 bits
LEAST_WALL_MM, MOST_WALL_MM = 3, 30
_CLASSIC_SIDE = 16
# The settings that place a map's walls.
_FRAME = ("width", "height", "start", "heading", "cell_mm", "wall_mm")


def maze_from(settings: "Any") -> Maze:
    """A map with nothing on it but the outer wall."""
    try:
        width, height = settings["width"], settings["height"]
        if not (is_within(width, 1, MAX_SIDE) and is_within(height, 1, MAX_SIDE)):
            raise ValueError(f"a side has 1 to {MAX_SIDE} cells")
        maze = Maze(width, height)
        maze.start = _cell(maze, settings["start"])
        maze.goals = tuple([_cell(maze, goal) for goal in settings["goals"]])
        maze.geometry = _geometry(settings)
        maze.rim_gaps = tuple([_gap(maze, *gap) for gap in settings.get("rim_gaps", ())])
        (maze.start_heading,) = from_letters(settings["heading"])
    except (KeyError, TypeError):
        raise ValueError("settings need width, height, start, heading and goals")
    if not maze.goals:
        raise ValueError("there is no goal")
    return maze


def is_within(value: "Any", least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _geometry(settings: "Any") -> Geometry:
    cell_mm = settings.get("cell_mm", CLASSIC.cell_mm)
    wall_mm = settings.get("wall_mm", CLASSIC.wall_mm)
    if not is_within(cell_mm, LEAST_CELL_MM, MOST_CELL_MM):
        raise ValueError(f"a cell is of {LEAST_CELL_MM} to {MOST_CELL_MM} whole mm")
    if not is_within(wall_mm, LEAST_WALL_MM, MOST_WALL_MM):
        raise ValueError(f"a wall is of {LEAST_WALL_MM} to {MOST_WALL_MM} whole mm")
    return Geometry(cell_mm, wall_mm)


def _cell(maze: Maze, position: "Any") -> int:
    x, y = position
    if not (is_within(x, 0, maze.width - 1) and is_within(y, 0, maze.height - 1)):
        raise ValueError("the start and goals must be inside the maze")
    return maze.cell(x, y)


def _gap(maze: Maze, x: "Any", y: "Any", side: "Any") -> "tuple[int, int]":
    cell, (way,) = _cell(maze, (x, y)), from_letters(side)
    if not maze.on_rim(cell, way):
        raise ValueError("a gap must be in the outer wall")
    return cell, way


def fill_walls(maze: Maze, digits: str) -> None:
    if len(digits) != maze.cell_count or min(digits) < "0" or max(digits) > "8":
        raise ValueError("the map does not fit the maze")
    for cell, digit in enumerate(digits):
        maze.set_wall(cell, NORTH, int(digit) // 3)
        maze.set_wall(cell, EAST, int(digit) % 3)


def stored_map(records: "Records") -> "tuple[Maze, list[list[int]] | None]":
    """And its rim's openings, or a blank map and None if the stored one is of other settings."""
    settings, stored = records.load("settings"), records.load("map")
    maze = maze_from(settings) if settings else Maze(_CLASSIC_SIDE, _CLASSIC_SIDE)
    now: "Any" = settings_of(maze)
    if not (stored and all([stored["settings"].get(key) == now.get(key) for key in _FRAME])):
        return maze, None
    fill_walls(maze, stored["walls"])
    return maze, stored.get("rim_openings", [])
