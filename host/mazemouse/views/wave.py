"""The lecture's breadth-first search and its walk back, retold a step at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazemouse_firmware.maze.bfs import BreadthFirst
from mazemouse_firmware.maze.directions import TIE_ORDER
from mazemouse_firmware.maze.walls import Maze

from ..mazes.letters import to_letters
from .pictures.scene import Scene, search_numbers


class WaveStep(NamedTuple):
    """After it, the queue is the wave's `order[taken:numbered]`."""

    caption: str
    taken: int
    numbered: int
    walked: int = 0  # moves back from the goal


class Wave:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._search = BreadthFirst(maze, [maze.start], maze.goals)
        self.numbers = search_numbers(self._search)
        self.order = list(self.numbers)
        self.route = self._search.route() or bytearray()
        self.route_cells = Scene(maze, self.route).route_cells()

    def steps(self) -> Iterator[WaveStep]:
        for last in self._spreading():
            yield last
        for walked, cell in enumerate(reversed(self.route_cells[:-1]), 1):
            caption = (
                f"Walk back to {cell_names(self._maze, [cell])}, numbered {self.numbers[cell]}."
            )
            if cell == self._maze.start:
                caption += f"\nThe shortest path has {walked} moves: {to_letters(self.route)}"
            yield last._replace(caption=caption, walked=walked)

    def _spreading(self) -> Iterator[WaveStep]:
        """Each cell that was taken queued its neighbours not yet numbered."""
        maze, numbered = self._maze, {self._maze.start}
        start = cell_names(maze, numbered)
        yield WaveStep(f"Breadth-first search: number the start {start} 1 and queue it.", 0, 1)
        for taken, cell in enumerate(self.order, 1):
            near = [maze.neighbour(cell, way) for way in TIE_ORDER if maze.is_open(cell, way)]
            new, number = [it for it in near if it not in numbered], self.numbers[cell]
            take = f"Take {cell_names(maze, [cell])}, numbered {number}"
            if cell == self._search.found:
                yield WaveStep(f"{take}: it is a goal, so stop.", taken, len(numbered))
                return
            numbered.update(new)
            give = f"give {cell_names(maze, new)} the number {number + 1}"
            outcome = give if new else "it has no neighbour left to number"
            yield WaveStep(f"{take}: {outcome}.", taken, len(numbered))
        yield WaveStep(
            "The queue ran out before any goal was taken, so there is no route through known "
            "openings.",
            len(numbered),
            len(numbered),
        )


def cell_names(maze: Maze, cells: Iterable[int]) -> str:
    return " ".join("({},{})".format(*maze.position(cell)) for cell in cells)
