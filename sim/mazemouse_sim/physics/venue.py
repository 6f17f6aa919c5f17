"""A maze as it was really built: every wall a little out of place, and of its own shade."""

from __future__ import annotations

from collections.abc import Iterator

import pymunk

from mazemouse_firmware.maze.directions import EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.turns import CELL_MM

from .build import Scatter

WALL_MM = 12.0
WALL_FRICTION = 0.3  # assumed: a circuit board's edge on paint


class Venue:
    """The walls and posts, as static shapes. The origin is the south-west post's centre."""

    def __init__(self, maze: Maze, seed: int, spread: float) -> None:
        self.space = pymunk.Space()
        self.reflectance: dict[pymunk.Shape, float] = {}
        self._scatter = Scatter(seed, "venue", spread)
        for x in range(maze.width + 1):
            for y in range(maze.height + 1):
                self._add_box(x * CELL_MM, y * CELL_MM, WALL_MM, WALL_MM)
        for cell, way in _walls(maze):
            x, y = maze.position(cell)
            out_mm = self._scatter.plus(CELL_MM / 2, 1)
            sizes_mm = (WALL_MM, CELL_MM - WALL_MM)
            self._add_box(
                (x + 0.5) * CELL_MM + STEP_X[way] * out_mm,
                (y + 0.5) * CELL_MM + STEP_Y[way] * out_mm,
                *(sizes_mm if STEP_X[way] else sizes_mm[::-1]),
            )

    def _add_box(self, x_mm: float, y_mm: float, width_mm: float, height_mm: float) -> None:
        bounds = pymunk.BB(
            x_mm - width_mm / 2, y_mm - height_mm / 2, x_mm + width_mm / 2, y_mm + height_mm / 2
        )
        box = pymunk.Poly.create_box_bb(self.space.static_body, bounds)
        box.friction = WALL_FRICTION
        self.reflectance[box] = self._scatter.times(1, 8)
        self.space.add(box)


def _walls(maze: Maze) -> Iterator[tuple[int, int]]:
    """Each wall once. A side that the file leaves unknown is built as a wall."""
    for cell in range(maze.cell_count):
        for way in (NORTH, EAST, SOUTH, WEST):
            owned = way in (NORTH, EAST) or maze.on_rim(cell, way)
            if owned and not maze.is_open(cell, way):
                yield cell, way
