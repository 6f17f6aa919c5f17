"""A timeline from a real robot's flight logs, which hold only what it believed."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from mazemouse_firmware.maze.geometry import CELL_MM

from ...flight.log import Crossing, Log
from ...flight.rows import FIRST_SENSOR, Column, rows_from
from ...flight.table import job_starts
from .timeline import MapHistory, Sensor, Timeline, channels_of, heading_of

_CLOSE_S = 0.07  # a row this near a crossing says better where the robot was
_POSE = ("time", "x", "y", "heading")
_TO_GATE_MM = CELL_MM / 2 - 1  # just inside the cell that was entered

_Pose = tuple[float, float, float, float]


def timeline_of_logs(logs: Sequence[Log]) -> Timeline:
    """The jobs follow one another, on the map of the last."""
    last, starts = logs[-1], job_starts(logs)
    maze = last.map
    phases: list[str] = []
    tracks, entries = [], []
    for log in logs:
        track, start_s = _track(log), starts[log.summary["job"]]
        is_test = log.summary["task"] == "move"
        phases += ["move" if is_test else log.phase_at(t_s) for t_s in track["time"]]
        tracks.append(track | {"time": track["time"] + start_s})
        entries += [
            (start_s + t_s, maze.cell(x, y))
            for t_s, x, y in log.trail
            if x < maze.width and y < maze.height and log.phase_at(t_s) in ("calibrate", "explore")
        ]
    joined = {
        name: np.concatenate([track.get(name, track["time"] * np.nan) for track in tracks])
        for name in tracks[-1]
    }
    joined["heading"] = np.unwrap(joined["heading"])
    history = MapHistory()
    searched = [
        t_s for t_s, phase in zip(joined["time"], phases, strict=True) if phase == "explore"
    ]
    end_s = searched[-1] if searched else 0
    history.reveal(maze, [entry for entry in entries if entry[0] < end_s], end_s)
    sensors = [
        Sensor(mount["name"], mount["x_mm"], mount["y_mm"], math.radians(mount["aim_deg"]))
        for mount in last.mounts
    ]
    return Timeline(last.robot, maze, phases, joined, history, sensors=sensors, job_starts=starts)


def _track(log: Log) -> dict[str, Column]:
    """Between rows that are far apart, the path goes by the cells that the robot entered."""
    rows = log.rows
    poses = list(zip(rows.t_s, rows.x_mm, rows.y_mm, np.radians(rows.heading_deg), strict=True))
    if poses:
        poses += [pose for pose in _gates(log.trail) if not _has_row_just_after(rows.t_s, pose[0])]
    else:  # it never moved
        blank = np.zeros((1, FIRST_SENSOR + 2 * len(log.mounts)), np.uint16)
        rows = rows_from(blank, log.robot["wheels"])
        x_mm, y_mm = ((n + 0.5) * CELL_MM for n in log.map.position(log.map.start))
        poses = [(log.summary["lasted_ms"] / 1000, x_mm, y_mm, heading_of(log.map.start_heading))]
    track = dict(zip(_POSE, np.array(sorted(poses)).T, strict=True))
    channels = {"speed": rows.speed_mm_s, "across": rows.off_path_mm, **channels_of(rows)}
    return track | {
        name: np.interp(track["time"], rows.t_s, values) for name, values in channels.items()
    }


def _has_row_just_after(times_s: Column, t_s: float) -> bool:
    return bool(((t_s <= times_s) & (times_s <= t_s + _CLOSE_S)).any())


def _gates(trail: Sequence[Crossing]) -> Iterator[_Pose]:
    """The middle of each side that was crossed, and of a cell in which the robot turned back."""
    for n, (before, now) in enumerate(pairwise(trail)):
        east, north = now.x - before.x, now.y - before.y
        heading_rad = math.atan2(north, east)
        x_mm, y_mm = (now.x + 0.5) * CELL_MM, (now.y + 0.5) * CELL_MM
        if abs(east) + abs(north) > 1:  # the trail was thinned
            yield now.t_s, x_mm, y_mm, heading_rad
            continue
        yield now.t_s, x_mm - east * _TO_GATE_MM, y_mm - north * _TO_GATE_MM, heading_rad
        for after in trail[n + 2 : n + 3]:
            if after[1:] == before[1:]:
                yield (now.t_s + after.t_s) / 2, x_mm, y_mm, heading_rad + math.pi / 2
