"""What a picture shows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mazemouse_firmware.maze.directions import WAYS
from mazemouse_firmware.maze.walls import Maze


@dataclass(frozen=True)
class Scene:
    maze: Maze
    route: Sequence[int] = ()  # one way a cell, from the start
    robot: tuple[int, int] | None = None  # its cell and heading
    numbers: Mapping[int, int] = field(default_factory=dict)  # by cell

    def route_cells(self) -> list[int]:
        """The cells of the route, both ends included. Empty if there is no route."""
        cells = [self.maze.start] if self.route else []
        for way in self.route:
            cells.append(self.maze.neighbour(cells[-1], way))
        return cells

    def is_block(self, cell: int) -> bool:
        return all(self.maze.is_wall(cell, way) for way in WAYS)
