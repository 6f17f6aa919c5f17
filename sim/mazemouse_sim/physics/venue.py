"""A maze as it was really built: every wall a little out of place, and of its own shade."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from mazemouse_firmware.maze.directions import EAST, LETTERS, NORTH, STEP_X, STEP_Y, WAYS
from mazemouse_firmware.maze.geometry import CELL_MM
from mazemouse_firmware.maze.walls import Maze

from .built_as import Surroundings
from .scatter import Scatter

WALL_MM = 12.0

Site = tuple[int, int]  # in half cells from the south-west post: posts are even, cells odd

_HALF_CELL_MM = CELL_MM / 2
_HALF_LENGTH_MM = (CELL_MM - WALL_MM) / 2
_BOARD_MM = 3 * CELL_MM
_LEGAL_STEP_MM = 1.0


class Box(NamedTuple):
    """A wall or a post, in mm from the centre of the south-west post."""

    west: float
    south: float
    east: float
    north: float
    reflectance: float


class Venue:
    """The walls and posts, their finish, and the floor's seams."""

    def __init__(self, maze: Maze, seed: int, spread: float, given: Surroundings) -> None:
        scatter = Scatter(seed, "venue", spread)
        self.gloss = given.get("gloss", max(scatter.between(0, 0.15, 0.4), 0))
        step_mm = max(scatter.between(0, 0.3, _LEGAL_STEP_MM), 0)
        self.step_mm = given.get("step_mm", _LEGAL_STEP_MM if "seam_every_mm" in given else step_mm)
        self.seam_every_mm = given.get("seam_every_mm", _BOARD_MM)

        self.boxes: dict[Site, Box] = {}
        for site in product(range(0, 2 * maze.width + 1, 2), range(0, 2 * maze.height + 1, 2)):
            self.boxes[site] = _box(site, 0, given.get("post_reflectance", scatter.times(1, 8)))
        dull = {
            _site_of(wall["x"], wall["y"], LETTERS.index(wall["side"])): wall["reflectance"]
            for wall in given.get("dull_walls", ())
        }
        for site in _wall_sites(maze):
            self.boxes[site] = _box(site, scatter.plus(0, 1), dull.get(site, scatter.times(1, 8)))
        self._around: dict[tuple[float, float], list[Box]] = {}

    def boxes_around(self, x_mm: float, y_mm: float) -> list[Box]:
        """Those of the cell that holds this point, and of its eight neighbours."""
        x, y = cell = x_mm // CELL_MM, y_mm // CELL_MM
        if cell not in self._around:
            sites = product(*(range(2 * int(n) - 2, 2 * int(n) + 5) for n in (x, y)))
            self._around[cell] = [self.boxes[i, j] for i, j in sites if (i, j) in self.boxes]
        return self._around[cell]


def _box(site: Site, offset_mm: float, reflectance: float) -> Box:
    """A wall's offset is across it."""
    (west, east), (south, north) = (_extent(half_cells, offset_mm) for half_cells in site)
    return Box(west, south, east, north, reflectance)


def _extent(half_cells: int, offset_mm: float) -> tuple[float, float]:
    """On one axis: a wall's length if it runs that way, or else a thickness."""
    middle_mm = half_cells * _HALF_CELL_MM
    if half_cells % 2:
        return middle_mm - _HALF_LENGTH_MM, middle_mm + _HALF_LENGTH_MM
    return middle_mm + offset_mm - WALL_MM / 2, middle_mm + offset_mm + WALL_MM / 2


def _site_of(x: int, y: int, way: int) -> Site:
    return 2 * x + 1 + STEP_X[way], 2 * y + 1 + STEP_Y[way]


def _wall_sites(maze: Maze) -> Iterator[Site]:
    """Each wall once. A side that the file leaves unknown is built as a wall."""
    for cell in range(maze.cell_count):
        for way in WAYS:
            owned = way in (NORTH, EAST) or maze.on_rim(cell, way)
            if owned and not maze.is_open(cell, way):
                yield _site_of(*maze.position(cell), way)
