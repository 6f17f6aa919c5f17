"""Everything that the page shows, as JSON data. page/run.js reads it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from mazemouse_firmware.maze.bfs import BreadthFirst
from mazemouse_firmware.maze.directions import from_letters

from ...profiles import Profile
from ...run.job import Job
from ..pictures.scene import Scene
from .failure import Mark, failure_of
from .recorder import Recorder
from .timeline import Sample, timeline_of_moves

_CHAPTER_NAMES = {
    "idle": "At rest",
    "calibrate": "Calibrating",
    "explore": "Search",
    "fast": "Fast run",
    "home": "Going home",
}


def recording(job: Job, profile: Profile, recorder: Recorder) -> dict[str, Any]:
    result, learnt, robot = job.result, job.progress.map, recorder.robot
    if robot and recorder.timeline.samples:
        plant, timeline = robot.plant, recorder.timeline
        timeline.see_map(timeline.samples[-1].time, learnt)
    else:
        plant, timeline = None, timeline_of_moves(result, learnt)
    route = from_letters(result["route"]["moves"]) if result["route"] else []
    hits = [Mark(_ms(hit.time_s), hit.x_mm, hit.y_mm) for hit in (plant.hits if plant else ())]
    return {
        "result": result,
        "failure": failure_of(result, timeline.samples, hits),
        "maze": {key: getattr(learnt, key) for key in ("width", "height", "start", "goals")},
        "truth": list(robot.maze.sides) if robot else None,
        "sightings": [(_ms(time), cell, sides) for time, cell, sides in timeline.sightings],
        "numbers": list(BreadthFirst(learnt, [learnt.start], learnt.goals).numbers),
        "route": Scene(learnt, route).route_cells(),
        "robot": {
            "name": profile["name"],
            "wheel_mm": profile["wheels"]["diameter_mm"],
            **profile["body"],
        },
        "sensors": [
            {"name": "", "x": sensor.x_mm, "y": sensor.y_mm, "aim": math.radians(sensor.aim_deg)}
            for sensor in (plant.build.sensors if plant else ())
        ],
        "hits": [hit._asdict() for hit in hits],
        "chapters": _chapters(timeline.samples),
        "track": _track(timeline.samples),
    }


def _chapters(samples: Sequence[Sample]) -> list[dict[str, Any]]:
    """Each stretch of one phase, lasting until the next begins."""
    firsts = [next(group) for _, group in groupby(samples, key=lambda sample: sample.phase)]
    ends = [*firsts[1:], samples[-1]]
    return [
        {
            "phase": first.phase,
            "name": _CHAPTER_NAMES[first.phase],
            "start": _ms(first.time),
            "end": _ms(end.time),
        }
        for first, end in zip(firsts, ends, strict=True)
    ]


def _track(samples: Sequence[Sample]) -> dict[str, Any]:
    _, time, x_mm, y_mm, heading_rad, speed_mm_s, ranges_mm, along_mm, across_mm = zip(
        *samples, strict=True
    )
    track = {
        "time": _packed(time, 1000),
        "x": _packed(x_mm, 5),
        "y": _packed(y_mm, 5),
        "heading": _packed(heading_rad, 500),
    }
    if samples[0].speed_mm_s is not None:
        track["speed"] = _packed(speed_mm_s, 1)
        track["along"] = _packed(along_mm, 10)
        track["across"] = _packed(across_mm, 10)
        for sensor, ranges in enumerate(zip(*ranges_mm, strict=True)):
            track[f"range{sensor}"] = _packed(ranges, 1)
    return track


def _packed(values: Iterable[float | None], scale: int) -> dict[str, Any]:
    """Whole numbers of 1/scale, each as the change from the last: a digit or two apiece."""
    changes: list[int | None] = []
    total = 0
    for value in values:
        change = None if value is None else round(value * scale) - total
        changes.append(change)
        total += change or 0
    return {"scale": scale, "changes": changes}


def _ms(time: float) -> float:
    """Rounded as the track's times are, so that the page finds them equal."""
    return round(time * 1000) / 1000
