"""A timeline from a real robot's flight logs, which hold only what it believed."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from mazemouse_firmware.maze.routes import from_letters

from ...flight.log import Crossing, Log
from ...flight.runs import job_starts
from ...flight.table import Column, Table
from .legs import Search, find_legs
from .timeline import MapHistory, Timeline, heading_deg_of

_CLOSE_S = 0.07  # a row this near a crossing says better where the robot was
_POSE = ("t_s", "x_mm", "y_mm", "heading_deg")

_Pose = tuple[float, float, float, float]


def timeline_of_logs(logs: Sequence[Log]) -> Timeline:
    """The jobs follow one another, on the map of the last."""
    last, starts = logs[-1], job_starts(logs)
    maze = last.map
    tables, entries = [], []
    searches: list[Search] = []
    for log in logs:
        trail, start_s = _whole_trail(log), starts[log.job]
        table = _with_gates(log, trail)
        if began_s := [start_s + it.t_s for it in log.phases if it.name == "explore"]:
            searches.append(Search(began_s[0], _ways_in(log)))
        is_test = log.summary["task"] == "move"
        phases = ["move"] * len(table) if is_test else log.phases_at(table.t_s)
        tables.append(table | {"t_s": table.t_s + start_s, "phase": phases})
        entries += [
            (start_s + t_s, maze.cell(x, y))
            for t_s, x, y in trail
            if maze.contains(x, y) and log.phase_at(t_s) in ("calibrate", "explore")
        ]
    table, history = Table.joined(tables), MapHistory()
    end_s = table.t_s[table.phase == "explore"].max(initial=0)
    history.reveal(maze, [entry for entry in entries if entry[0] < end_s], end_s)
    legs = find_legs(table, maze, searches)
    return Timeline(
        last.robot, maze, table, history, sensors=last.mounts, job_starts=starts, legs=legs
    )


def _ways_in(log: Log) -> list[int]:
    """A contest's search goes on in a new log after a rest in the start cell."""
    is_resumed = log.rows and [it.name for it in log.phases[:1]] == ["rest"]
    return list(from_letters(log.moves))[int(log.rows.moves[0]) if is_resumed else 0 :]


def _whole_trail(log: Log) -> list[Crossing]:
    """The robot thins a long search's trail. Its moves fill the gaps, at an even pace."""
    kept = [it for it in log.trail if log.phase_at(it.t_s) == "explore"]
    skips = sum((a.x + a.y - b.x - b.y) % 2 == 0 for a, b in pairwise(kept))
    if 2 * skips <= len(kept):
        return log.trail
    maze, ways = log.map, _ways_in(log)
    path = [maze.position(it) for it in accumulate(ways, maze.neighbour, initial=maze.start)]
    stride = 2 ** round(math.log2(max(len(ways) / len(kept), 2)))
    began_s = next(it.t_s for it in log.phases if it.name == "explore")
    ended_s = next((it.t_s for it in log.phases if it.t_s > kept[-1].t_s), log.lasted_s)
    times_s, move = {0: began_s}, 0
    for t_s, *place in kept:
        following = range(move + 1, min(move + stride + 1, len(path)))
        move = max((n for n in following if path[n] == tuple(place)), default=move)
        times_s.setdefault(move, t_s)
    times_s[len(path)] = ended_s
    filled = np.interp(range(len(path)), list(times_s), list(times_s.values())).tolist()
    search = [Crossing(t_s, *place) for t_s, place in zip(filled, path, strict=True)]
    return search + [it for it in log.trail if it.t_s > ended_s]


def _with_gates(log: Log, trail: list[Crossing]) -> Table:
    """Between rows that are far apart, the path goes by the cells that the robot entered."""
    rows, cell_mm = log.rows, log.map.geometry.cell_mm
    # Times that were filled in are too rough to go between the search's scattered rows.
    is_used = np.isin(rows.t_s, log.fine.t_s) | (log.phases_at(rows.t_s) != "explore")
    used = rows if trail is log.trail else rows[is_used]
    poses = list(zip(used.t_s, used.x_mm, used.y_mm, used.heading_deg, strict=True))
    if rows:
        poses += [
            pose for pose in _gates(trail, cell_mm) if not _has_row_just_after(used.t_s, pose[0])
        ]
    else:  # it never moved
        rows = Table({name: [math.nan if "sensor" in name else 0.0] for name in rows.columns})
        x_mm, y_mm = ((n + 0.5) * cell_mm for n in log.map.position(log.map.start))
        heading_deg = heading_deg_of(log.map.start_heading)
        poses = [(log.lasted_s, x_mm, y_mm, heading_deg)]
    path = dict(zip(_POSE, np.array(sorted(poses)).T, strict=True))
    between = {name: np.interp(path["t_s"], rows.t_s, it) for name, it in rows.columns.items()}
    return Table(between | path)


def _has_row_just_after(times_s: Column, t_s: float) -> bool:
    return bool(((t_s <= times_s) & (times_s <= t_s + _CLOSE_S)).any())


def _gates(trail: Sequence[Crossing], cell_mm: int) -> Iterator[_Pose]:
    """The middle of each side that was crossed, and of a cell in which the robot turned back."""
    to_gate_mm = cell_mm / 2 - 1  # just inside the cell that was entered
    for n, (before, now) in enumerate(pairwise(trail)):
        east, north = now.x - before.x, now.y - before.y
        heading_deg = math.degrees(math.atan2(north, east))
        x_mm, y_mm = (now.x + 0.5) * cell_mm, (now.y + 0.5) * cell_mm
        if abs(east) + abs(north) > 1:  # the trail was thinned
            yield now.t_s, x_mm, y_mm, heading_deg
            continue
        yield now.t_s, x_mm - east * to_gate_mm, y_mm - north * to_gate_mm, heading_deg
        for after in trail[n + 2 : n + 3]:
            if after[1:] == before[1:]:
                yield (now.t_s + after.t_s) / 2, x_mm, y_mm, heading_deg + 90
