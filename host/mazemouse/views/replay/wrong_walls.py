"""The sides that a simulated robot mapped wrongly, and when."""

from collections.abc import Iterable
from typing import TypedDict

from mazemouse_firmware.maze.directions import EAST, NORTH
from mazemouse_firmware.maze.walls import UNKNOWN, Maze

from ...mazes.cell_lists import SIDES


class WrongWall(TypedDict):
    name: str
    time: float
    until: float | None  # when it was put right or forgotten, if it ever was


def wrong_walls(sightings: Iterable[tuple[float, int, int]], truth: Maze) -> list[WrongWall]:
    """From a MapHistory's sightings, in order. Each is named by the cell to its south or west."""
    held = truth.blank()
    found: list[WrongWall] = []
    standing: dict[tuple[int, int], WrongWall] = {}
    for time, cell, sides in sightings:
        held.sides[cell] = sides
        for way in (NORTH, EAST):
            is_wrong = held.wall(cell, way) not in (UNKNOWN, truth.wall(cell, way))
            if is_wrong and (cell, way) not in standing:
                name = _name(truth, cell, way)
                standing[cell, way] = WrongWall(name=name, time=time, until=None)
                found.append(standing[cell, way])
            elif not is_wrong and (cell, way) in standing:
                standing.pop((cell, way))["until"] = time
    return found


def _name(truth: Maze, cell: int, way: int) -> str:
    x, y = truth.position(cell)
    mistake = "Missed the wall" if truth.is_wall(cell, way) else "Imagined a wall"
    return f"{mistake} on the {SIDES[way]} side of cell {x},{y}"
