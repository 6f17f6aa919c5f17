"""Everything that the page shows, as JSON data. page/run.js reads it."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import Maze

from ...flight.table import Table
from ...run.results import Result, new_result
from ..pictures.scene import Scene
from ..reasons import Method
from .failure import failure_of
from .from_moves import timeline_of_moves
from .legs import Search, find_legs
from .lesson import numberings, told_legs, told_wave
from .packing import packed, rounded
from .timeline import Timeline
from .wrong_walls import wrong_walls

_CHAPTER_NAMES = {
    "calibrate": "Calibrating",
    "explore": "Search",
    "fast": "Fast run",
    "home": "Going home",
    "move": "Test move",
}


def recording_of_maze(name: str, maze: Maze, route: Sequence[int] = ()) -> dict[str, object]:
    """A recording in which nothing happens, with a route of one way a cell."""
    result = new_result(maze, "explore", "route", "fast_run")
    return recording(name, result, timeline_of_moves(result, maze, None)) | {
        "route": Scene(maze, route).route_cells()
    }


def recording(
    name: str, result: Result, timeline: Timeline, algorithm: str = "", proves: bool | None = None
) -> dict[str, object]:
    """Give the `algorithm` if the result does not name it, and `proves` if that is known."""
    learnt, robot, columns = timeline.learnt, timeline.robot, timeline.table.columns
    route = from_letters(planned["moves"]) if (planned := result.get("route")) else []
    explore = result.get("explore")
    searches = [Search(0, from_letters(explore["moves"]))] if explore else []
    legs = timeline.legs or find_legs(timeline.table, learnt, searches)
    sightings = [(rounded(time), cell, sides) for time, cell, sides in timeline.history.sightings]
    return {
        "name": name,
        "result": result,
        "failure": failure_of(result, timeline),
        "maze": {
            **{key: getattr(learnt, key) for key in ("width", "height", "start", "goals")},
            "cell_mm": learnt.geometry.cell_mm,
            "wall_mm": learnt.geometry.wall_mm,
        },
        "rim_gaps": [4 * cell + way for cell, way in (timeline.truth or learnt).rim_gaps],
        "truth": list(timeline.truth.sides) if timeline.truth else None,
        "wrong_walls": wrong_walls(sightings, timeline.truth) if timeline.truth else [],
        "absent_posts": timeline.absent_posts,
        "sightings": sightings,
        **told_legs(timeline, legs, Method(explore["algorithm"] if explore else algorithm, proves)),
        "numberings": numberings(timeline) if robot else [],
        "wave": _wave(result, timeline),
        "route": Scene(learnt, route).route_cells(),
        "robot": robot
        and {
            "name": robot["name"],
            "wheel_mm": robot["wheels"]["diameter_mm"],
            **robot["body"],
        },
        "sensors": timeline.sensors,
        "hits": [{"time": rounded(time), "x": x, "y": y} for time, x, y in timeline.hits],
        "chapters": _chapters(timeline.table),
        "table": {name: packed(name, it) for name, it in columns.items() if name != "phase"},
    }


def _chapters(table: Table) -> list[dict[str, object]]:
    """Each is a stretch of one phase, lasting until the next begins."""
    phases = [phase if phase in _CHAPTER_NAMES else "idle" for phase in table.phase.tolist()]
    firsts = [next(group) for _, group in groupby(range(len(phases)), key=phases.__getitem__)]
    return [
        {
            "phase": phases[first],
            "name": _CHAPTER_NAMES.get(phases[first], "At rest"),
            "start": rounded(table.t_s[first]),
            "end": rounded(table.t_s[end]),
        }
        for first, end in zip(firsts, [*firsts[1:], -1], strict=True)
    ]


def _wave(result: Result, timeline: Timeline) -> dict[str, object] | None:
    """It comes between the search and the first fast run, if the search was finished."""
    table, explore = timeline.table, result.get("explore")
    has_raced = np.cumsum(table.phase == "fast") > 0
    searching = np.flatnonzero((table.phase == "explore") & ~has_raced)
    is_finished = (
        result.get("route")
        or has_raced.any()
        or (explore and explore["seconds"] and result["status"] == "ok")
    )
    if not (is_finished and len(searching)):
        return None
    time = table.t_s[min(searching[-1] + 1, len(table) - 1)]
    return told_wave(next(timeline.history.maps_at(timeline.learnt, [time])), rounded(time))
