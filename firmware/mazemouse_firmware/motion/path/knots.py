"""A racing line in the tick's units."""

from array import array

from ...tasks import pause
from ..units import MM, RADIAN, TICK_HZ, TURN, to_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...planning.line.racing_line import RacingLine

_CURVATURE_SCALE = 256 * RADIAN / MM
_KNOTS_PER_SLICE = 16


class Knots:
    """Between two knots, the curvature and the square of the speed change evenly."""

    def __init__(self, count: int) -> None:
        self.last = count - 1
        self.xs, self.ys, self.headings, self.distances, self.curvatures, self.speeds_squared = [
            array("i", bytes(4 * count)) for _ in range(6)
        ]


async def knots_of(line: "RacingLine", x_mm: float, y_mm: float) -> Knots:
    """For a route whose first cell has its middle there."""
    knots, distance = Knots(len(line.xs_mm)), 0
    for knot in range(knots.last + 1):
        knots.xs[knot] = to_length(x_mm + line.xs_mm[knot])
        knots.ys[knot] = to_length(y_mm + line.ys_mm[knot])
        knots.headings[knot] = round(line.headings_rad[knot] * RADIAN) % TURN
        distance += to_length(line.lengths_mm[knot])
        knots.distances[knot] = distance
        knots.curvatures[knot] = round(line.curvatures[knot] * _CURVATURE_SCALE)
        knots.speeds_squared[knot] = round((line.speeds_mm_s[knot] * MM / TICK_HZ) ** 2)
        if knot % _KNOTS_PER_SLICE == 0:
            await pause()
    return knots
