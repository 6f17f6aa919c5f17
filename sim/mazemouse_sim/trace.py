"""A record of where the robot truly was, and how well it was being driven."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .control_meter import ControlMeter

PHASES = ("idle", "calibrate", "explore", "fast")


class Sample(NamedTuple):
    """Mid-axle, from the centre of the south-west post. Headings are anticlockwise from east."""

    t_s: float
    phase: str
    x_mm: float
    y_mm: float
    heading_deg: float
    # As a ControlMeter has them.
    tracking_error_mm: float
    estimate_error_mm: float
    clearance_mm: float
    full_duty: int


class Trace:
    """One sample for each step of the physics, so 250 a second or more."""

    def __init__(self, meter: ControlMeter) -> None:
        self._meter = meter
        self._numbers = array("d")  # a ten-minute run would take 50 MB as tuples

    def add(self, t_s: float, phase: str, x_mm: float, y_mm: float, heading_rad: float) -> None:
        meter, heading_deg = self._meter, math.degrees(heading_rad) % 360
        self._numbers.extend((t_s, PHASES.index(phase), x_mm, y_mm, heading_deg))
        self._numbers.extend((meter.tracking_error_mm, meter.estimate_error_mm))
        self._numbers.extend((meter.clearance_mm, meter.is_at_full_duty))

    def __len__(self) -> int:
        return len(self._numbers) // len(Sample._fields)

    def __iter__(self) -> Iterator[Sample]:
        rows = zip(*[iter(self._numbers)] * len(Sample._fields), strict=True)
        for t_s, phase, *measures, full_duty in rows:
            yield Sample._make((t_s, PHASES[int(phase)], *measures, int(full_duty)))

    def to_csv(self) -> str:
        row = "{:.6f},{},{:.2f},{:.2f},{:.2f},{:.2f},{:.2f},{:.1f},{}\n"
        return ",".join(Sample._fields) + "\n" + "".join(row.format(*sample) for sample in self)
