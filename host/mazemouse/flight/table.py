"""`--log`: flight logs as one CSV table."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence

from .log import Log

_PAUSE_S = 0.5  # shown between two jobs, however long the robot really waited
# The columns that follow the time, the phase and the pose, with their decimals.
_POSE = {"x_mm": 2, "y_mm": 2, "heading_deg": 2}
_MOTION = {
    "speed_demand_mm_s": 0,
    "speed_mm_s": 0,
    "turn_demand_deg_s": 0,
    "turn_deg_s": 0,
    "wheel_turn_deg_s": 0,
    "left_duty": 3,
    "right_duty": 3,
    "off_path_mm": 1,
    "corrected_ahead_mm": 1,
    "corrected_left_mm": 1,
    "distance_scale": 4,
}


def job_starts(logs: Sequence[Log]) -> dict[int, float]:
    """When each job begins, if they are laid end to end."""
    lengths_s = {log.summary["job"]: log.summary["lasted_ms"] / 1000 for log in logs}
    starts, t_s = {}, 0.0
    for job, length_s in lengths_s.items():
        starts[job] = t_s
        t_s += length_s + _PAUSE_S
    return starts


def to_csv(logs: Sequence[Log]) -> str:
    names = [re.sub(r"\W", "_", mount["name"]) for mount in logs[-1].mounts]
    sensors = [f"{name}_{what}" for name in names for what in ("reading", "expected")]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["t_s", "phase", *_POSE, *_MOTION, *sensors, "job", "decisions"])
    starts = job_starts(logs)
    for log in logs:
        writer.writerows(_lines(log, starts[log.summary["job"]], len(names)))
    return text.getvalue()


def _lines(log: Log, start_s: float, sensor_count: int) -> Iterator[list[str]]:
    rows = log.rows
    for n, t_s in enumerate(rows.t_s):
        motion = [
            _cell(getattr(rows, name)[n], places) for name, places in (_POSE | _MOTION).items()
        ]
        pairs = zip(rows.readings[n], rows.expected[n], strict=True)
        sensors = [_cell(value, 0) for pair in pairs for value in pair] + [""] * 2 * sensor_count
        decisions = log.moves[int(rows.moves[max(n - 1, 0)]) : int(rows.moves[n])]
        yield [
            f"{start_s + t_s:.3f}",
            log.phase_at(t_s),
            *motion,
            *sensors[: 2 * sensor_count],
            str(log.summary["job"]),
            decisions,
        ]


def _cell(value: float, places: int) -> str:
    return "" if math.isnan(value) else f"{value:z.{places}f}"
