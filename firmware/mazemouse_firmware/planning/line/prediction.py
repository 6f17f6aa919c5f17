"""How long a racing line takes."""

from math import sqrt

from ...tasks import pause
from .racing_line import RacingLine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..limits import Limits


async def predicted_s(route: "Sequence[int]", limits: "Limits") -> float:
    """From the nose leaving the start cell to its entering the last."""
    if not route:
        return 0.0
    line = RacingLine(route, limits, limits.backed_mm)
    return await seconds_along(line, limits.run_up_mm, limits.run_out_mm)


async def seconds_along(line: RacingLine, run_up_mm: float, run_out_mm: float) -> float:
    """Lays it all, and gives its time without so much of its start and its end."""
    total_s = 0.0
    while await line.lay_window():
        speeds = line.speeds_mm_s
        total_s -= _end_s(line, run_up_mm, 1)
        for knot in range(1, line.last + 1):
            total_s += 2 * line.lengths_mm[knot] / (speeds[knot - 1] + speeds[knot])
        run_up_mm = 0
        await pause()
    return max(total_s - _end_s(line, run_out_mm, -1), 0)


def _end_s(line: RacingLine, length_mm: float, step: int) -> float:
    """For so much of the window's start (step 1) or of its end (step -1)."""
    speeds, total_s = line.speeds_mm_s, 0.0
    knot = 0 if step > 0 else line.last
    while length_mm > 0 and 0 <= knot + step <= line.last:
        stretch_mm = line.lengths_mm[max(knot, knot + step)]
        part_mm, before = min(length_mm, stretch_mm), speeds[knot]
        after = sqrt(before**2 + (speeds[knot + step] ** 2 - before**2) * part_mm / stretch_mm)
        total_s += 2 * part_mm / (before + after)
        length_mm, knot = length_mm - part_mm, knot + step
    return total_s
