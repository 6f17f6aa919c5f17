"""Puts a search together, and writes what came of it in the journal."""

from ..search.mapper import Mapper
from ..search.search import Search
from ..states import Phase
from ..tasks import from_the_top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..explorers import Explorer
    from ..maze.walls import Maze
    from ..motion.drive import CellWalls
    from ..planning.timetable import Timetable
    from .mouse import Mouse


async def search_from(
    mouse: "Mouse",
    first_walls: "CellWalls",
    explorer: str,
    made: "list[Explorer]",
    timetable: "Timetable | None",
    options: "dict[str, Any]",
) -> int:
    """It proves the route of least time by `timetable` or, with none, that of fewest cells.

    It begins with any explorer of that name that is already `made`. Gives the cell where it ends.
    """
    journal, clock = mouse.journal, mouse.hardware.clock
    rim_openings = mouse.chart.rim_openings
    mapper = Mapper(mouse.drive, mouse.maze, rim_openings, journal.note_move, journal.note_walls)
    mouse.drive.prepare_to_look()
    options["make_room"] = mouse.hardware.overlay().empty
    search = Search(
        mapper,
        lambda maze: made.pop() if made else _explorer(explorer, maze),
        timetable=timetable,
        **options,
    )
    journal.enter(Phase.EXPLORE)
    began_ms = clock.now_ms()
    try:
        journal.job["status"] = await from_the_top(search.run(first_walls))
        return mapper.cell
    finally:
        journal.job["moves_to_goal"] = search.moves_to_goal
        if rim_openings:
            journal.job["rim_openings"] = rim_openings
        if not mouse.drive.infallible:  # such a drive has no sensors, and takes no time
            journal.job["calibrated"] = mouse.drive.calibrated
            journal.job["seconds"] = clock.since_ms(began_ms) / 1000


def _explorer(name: str, maze: "Maze") -> "Explorer":
    from ..explorers.named import explorer_named  # so that they make way at the goal

    return explorer_named(name)(maze)
