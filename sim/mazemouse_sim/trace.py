"""A record of where the robot truly was."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator
from typing import NamedTuple

PHASES = ("idle", "calibrate", "explore", "fast")


class Sample(NamedTuple):
    """Mid-axle, from the centre of the south-west post. Headings are anticlockwise from east."""

    t_s: float
    phase: str
    x_mm: float
    y_mm: float
    heading_deg: float


class Trace:
    """One sample for each step of the physics, so 250 a second or more."""

    def __init__(self) -> None:
        self._numbers = array("d")  # a ten-minute run would take 30 MB as tuples

    def add(self, t_s: float, phase: str, x_mm: float, y_mm: float, heading_rad: float) -> None:
        self._numbers.extend((t_s, PHASES.index(phase), x_mm, y_mm, heading_rad))

    def __len__(self) -> int:
        return len(self._numbers) // len(Sample._fields)

    def __iter__(self) -> Iterator[Sample]:
        numbers = iter(self._numbers)
        for t_s in numbers:
            phase, x_mm, y_mm, heading_rad = (next(numbers) for _ in range(4))
            yield Sample(t_s, PHASES[int(phase)], x_mm, y_mm, math.degrees(heading_rad) % 360)

    def to_csv(self) -> str:
        rows = (
            f"{t_s:.6f},{phase},{x_mm:.2f},{y_mm:.2f},{heading_deg:.2f}\n"
            for t_s, phase, x_mm, y_mm, heading_deg in self
        )
        return ",".join(Sample._fields) + "\n" + "".join(rows)
