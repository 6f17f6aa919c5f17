"""A route's racing line: a chain of clothoids, with a speed at each knot."""

from math import sqrt

from ...maze.geometry import HALF_CELL_MM
from ...tasks import pause
from .band import KNOTS_PER_SLICE, Band, floats
from .corridor import BEARING_RAD, Corridor
from .speeds import Pacer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..limits import Limits


class RacingLine:
    """line = await lay_line(route, limits)

    Each array has an entry for each knot. Places are from the middle of the first cell, and
    `lengths_mm[k]` is the stretch that ends at knot k, along which the curvature changes evenly.
    """

    def __init__(self, band: Band) -> None:
        self.xs_mm, self.ys_mm = band.corridor.xs, band.corridor.ys
        self.lengths_mm = band.lengths_mm
        self.headings_rad, self.curvatures = floats(band.count), floats(band.count)
        self.speeds_mm_s = floats(0)

    async def seconds(self, run_up_mm: float, run_out_mm: float) -> float:
        """The time that it takes, without so much of its start and its end."""
        total_s, speeds = 0.0, self.speeds_mm_s
        for knot in range(1, len(speeds)):
            total_s += 2 * self.lengths_mm[knot] / (speeds[knot - 1] + speeds[knot])
            if knot % (4 * KNOTS_PER_SLICE) == 0:
                await pause()
        return max(total_s - self._end_s(run_up_mm, 1) - self._end_s(run_out_mm, -1), 0)

    def _end_s(self, length_mm: float, step: int) -> float:
        """For so much of the start (step 1) or of the end (step -1)."""
        speeds, total_s = self.speeds_mm_s, 0.0
        knot = 0 if step > 0 else len(speeds) - 1
        while length_mm > 0 and 0 <= knot + step < len(speeds):
            stretch_mm = self.lengths_mm[max(knot, knot + step)]
            part_mm, before = min(length_mm, stretch_mm), speeds[knot]
            after = sqrt(before**2 + (speeds[knot + step] ** 2 - before**2) * part_mm / stretch_mm)
            total_s += 2 * part_mm / (before + after)
            length_mm, knot = length_mm - part_mm, knot + step
        return total_s


async def lay_line(route: "Sequence[int]", limits: "Limits", run_up_mm: float) -> RacingLine:
    """From rest, `run_up_mm` behind the middle of the first cell, to rest in that of the last."""
    corridor = Corridor()
    await corridor.follow(route, run_up_mm, limits.diagonals)
    band = Band(corridor, limits)
    await band.settle()
    line = RacingLine(band)
    await _fit_clothoids(line, band)
    line.speeds_mm_s = await Pacer(line.lengths_mm, line.curvatures, limits).speeds_mm_s()
    return line


async def predicted_s(route: "Sequence[int]", limits: "Limits") -> float:
    """From the nose leaving the start cell to its entering the last."""
    if not route:
        return 0.0
    line = await lay_line(route, limits, limits.backed_mm)
    run_up_mm = limits.backed_mm + HALF_CELL_MM - limits.nose_mm
    return await line.seconds(run_up_mm, HALF_CELL_MM + limits.nose_mm)


async def _fit_clothoids(line: RacingLine, band: Band) -> None:
    """As a cubic spline is fitted, so that heading and curvature run on through each knot."""
    corridor, lengths_mm, turns_rad = band.corridor, line.lengths_mm, band.turns_rad
    curvatures, shares = line.curvatures, floats(band.count)
    share = curvature = 0.0
    for knot in range(band.count):
        offset_mm = band.offsets_mm[knot]
        line.xs_mm[knot] = corridor.x_at(knot, offset_mm)
        line.ys_mm[knot] = corridor.y_at(knot, offset_mm)
        if knot + 1 < band.count:  # an arc is longer than its chord
            arc_rad = lengths_mm[knot + 1] * (band.curvature(knot) + band.curvature(knot + 1)) / 2
            lengths_mm[knot + 1] *= 1 + arc_rad * arc_rad / 24
        before_mm, after_mm = lengths_mm[knot], lengths_mm[knot + 1]
        pivot = 2 * (before_mm + after_mm) - before_mm * share
        shares[knot] = share = after_mm / pivot
        curvatures[knot] = curvature = (6 * turns_rad[knot] - before_mm * curvature) / pivot
        if knot % KNOTS_PER_SLICE == 0:
            await pause()

    chord_rad = corridor.bearings[-1] * BEARING_RAD
    line.headings_rad[-1] = chord_rad
    for knot in range(band.count - 2, -1, -1):
        curvatures[knot] -= shares[knot] * curvatures[knot + 1]
        chord_rad -= turns_rad[knot + 1]
        bow_rad = lengths_mm[knot + 1] * (2 * curvatures[knot] + curvatures[knot + 1]) / 6
        line.headings_rad[knot] = chord_rad - bow_rad
        if knot % (2 * KNOTS_PER_SLICE) == 0:
            await pause()
