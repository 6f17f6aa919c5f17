"""Where a robot was and what it knew, moment by moment."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from mazemouse_firmware.maze.directions import WAYS, from_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.turns import CELL_MM

from ...run.results import Result


class Sample(NamedTuple):
    """`time` is in seconds where there is physics, and otherwise counts moves."""

    phase: str
    time: float
    x_mm: float
    y_mm: float
    heading_rad: float  # anticlockwise from east, and not wrapped
    speed_mm_s: float | None = None
    ranges_mm: tuple[float, ...] = ()
    along_mm: float | None = None  # ahead of where the firmware meant to be
    across_mm: float | None = None  # and to the left of it


class Sighting(NamedTuple):
    time: float
    cell: int
    sides: int  # that cell's byte of `Maze.sides` from then on


@dataclass
class Timeline:
    samples: list[Sample] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    _known: bytes = b""

    def see_map(self, time: float, maze: Maze) -> None:
        """Note whatever has changed in the map since it was last seen."""
        if maze.sides != self._known:
            known = self._known.ljust(maze.cell_count, b"\0")
            changed = [cell for cell, sides in enumerate(maze.sides) if sides != known[cell]]
            self.sightings += [Sighting(time, cell, maze.sides[cell]) for cell in changed]
            self._known = bytes(maze.sides)


def timeline_of_moves(result: Result, learnt: Maze) -> Timeline:
    """For a grid run or a real robot: a cell's walls appear when it is first entered."""
    timeline, growing = Timeline(), learnt.blank()
    search = from_letters(result["explore"]["moves"]) if result["explore"] else []
    timeline.see_map(0, growing)
    for time, cell in enumerate(_walk(timeline.samples, "explore", learnt, search)):
        if growing.sides[cell] != learnt.sides[cell]:
            for way in WAYS:
                growing.set_wall(cell, way, learnt.wall(cell, way))
            timeline.see_map(time, growing)
    timeline.see_map(len(search), learnt)
    # The host is not told how far a fast run got before it failed.
    if result["route"] and result["fast_run"] and result["fast_run"]["reached_goal"]:
        _walk(timeline.samples, "fast", learnt, from_letters(result["route"]["moves"]))
    return timeline


def _walk(samples: list[Sample], phase: str, maze: Maze, moves: list[int]) -> list[int]:
    """Add a sample for the start and one for each move, and return their cells."""
    cells = list(accumulate(moves, maze.neighbour, initial=maze.start))
    began = samples[-1].time if samples else 0
    heading_rad = 0.0
    for count, way in enumerate([maze.start_heading, *moves]):
        heading_rad += math.remainder((1 - way) * math.pi / 2 - heading_rad, math.tau)
        x_mm, y_mm = ((n + 0.5) * CELL_MM for n in maze.position(cells[count]))
        samples.append(Sample(phase, began + count, x_mm, y_mm, heading_rad))
    return cells
