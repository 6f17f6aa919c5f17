"""Our mouse in mms: the firmware's own search, then a fast run."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.plan import best_route
from mazemouse_firmware.planning.timetable import Timetable
from mazemouse_firmware.search.search import Search
from mazemouse_firmware.tasks import run_to_end

from .drive import MmsDrive, Reset

if TYPE_CHECKING:
    from mazemouse_firmware.explorers import Explorer


def play(
    drive: MmsDrive,
    maze: Maze,
    make_explorer: Callable[[Maze], Explorer],
    prove: bool = True,
    timetable: Timetable | None = None,
    max_moves: int | None = None,
) -> str:
    """Returns the status. After a Reset in mms it keeps its map, and any search that is over."""
    status = None
    while True:
        with suppress(Reset):
            sides = run_to_end(drive.place(maze))
            if status is None:
                search = Search(drive, maze, make_explorer, prove, timetable, max_moves)
                status = run_to_end(search.run(sides))
            if status == "ok":
                run_to_end(drive.run(best_route(maze, timetable) or [], level=0))
            return status
