"""Everything that the page shows, as JSON data. page/run.js reads it."""

from __future__ import annotations

import math
from itertools import groupby
from typing import TypedDict

from mazemouse_firmware.maze.bfs import BreadthFirst
from mazemouse_firmware.maze.directions import from_letters

from ...flight.rows import Column
from ...run.results import Result
from ..pictures.scene import Scene
from .failure import failure_of
from .timeline import Timeline

_CHAPTER_NAMES = {
    "calibrate": "Calibrating",
    "explore": "Search",
    "fast": "Fast run",
    "home": "Going home",
    "move": "Test move",
}
# Steps to each unit of a channel, where one is too few.
_SCALES = {
    "time": 1000,
    **dict.fromkeys(("heading", "beliefHeading"), 500),
    **dict.fromkeys(("along", "across", "beliefX", "beliefY"), 10),
    **dict.fromkeys(("x", "y", "correctedAhead", "correctedLeft"), 5),
}


class Chapter(TypedDict):
    """A stretch of one phase, lasting until the next begins."""

    phase: str
    name: str
    start: float
    end: float


class Packed(TypedDict):
    """Whole numbers of 1/scale, each as the change from the last: a digit or two apiece."""

    scale: int
    changes: list[int | None]


def recording(result: Result, timeline: Timeline) -> dict[str, object]:
    learnt, robot = timeline.learnt, timeline.robot
    route = from_letters(planned["moves"]) if (planned := result.get("route")) else []
    return {
        "result": result,
        "failure": failure_of(result, timeline),
        "maze": {key: getattr(learnt, key) for key in ("width", "height", "start", "goals")},
        "truth": list(timeline.truth.sides) if timeline.truth else None,
        "sightings": [(_ms(time), cell, sides) for time, cell, sides in timeline.history.sightings],
        "numbers": list(BreadthFirst(learnt, [learnt.start], learnt.goals).numbers),
        "route": Scene(learnt, route).route_cells(),
        "robot": {
            "name": robot["name"],
            "wheel_mm": robot["wheels"]["diameter_mm"],
            **robot["body"],
        },
        "sensors": [sensor._asdict() for sensor in timeline.sensors],
        "hits": [hit._replace(time=_ms(hit.time))._asdict() for hit in timeline.hits],
        "chapters": _chapters(timeline.phases, timeline.track["time"]),
        "track": {
            name: _packed(values, _SCALES.get(name, 1)) for name, values in timeline.track.items()
        },
    }


def _chapters(phases: list[str], times: Column) -> list[Chapter]:
    phases = [phase if phase in _CHAPTER_NAMES else "idle" for phase in phases]
    firsts = [next(group) for _, group in groupby(range(len(phases)), key=phases.__getitem__)]
    return [
        Chapter(
            phase=phases[first],
            name=_CHAPTER_NAMES.get(phases[first], "At rest"),
            start=_ms(times[first]),
            end=_ms(times[end]),
        )
        for first, end in zip(firsts, [*firsts[1:], -1], strict=True)
    ]


def _packed(values: Column, scale: int) -> Packed:
    changes: list[int | None] = []
    total = 0
    for value in values.tolist():
        change = round(value * scale) - total if math.isfinite(value) else None
        changes.append(change)
        total += change or 0
    return {"scale": scale, "changes": changes}


def _ms(time: float) -> float:
    """Rounded as the track's times are, so that the page finds them equal."""
    return round(time * 1000) / 1000
