"""Races along a route that is known to be open."""

from ..maze.geometry import HALF_CELL_MM
from ..planning.line.racing_line import lay_line
from ..tasks import until
from .path.knots import knots_of
from .path.segment import Segment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..planning.limits import Limits
    from .navigator import Navigator
    from .runner import MotionRunner

_CATCH_UP = 1.2  # of the line's greatest acceleration, for when a correction has moved the robot


async def race(
    runner: "MotionRunner",
    navigator: "Navigator",
    route: "Sequence[int]",
    limits: "Limits",
) -> float:
    """Returns the seconds from the nose leaving the first cell to its entering the last."""
    maze, clock, first_cell = runner.maze, runner.hardware.clock, navigator.cell
    nose_mm = round(limits.nose_mm)
    if first_cell == maze.start:
        navigator.back_up(route[0])
    else:
        navigator.face(route[0])
    segment = await _segment_along(route, limits, navigator)
    await navigator.stop()
    navigator.assume(first_cell + sum([maze.steps[way] for way in route]), route[-1])

    runner.queue([segment])
    await until(lambda: runner.cell_at(nose_mm) != first_cell)
    began_ms = clock.now_ms()
    await runner.wait_until_within(HALF_CELL_MM + nose_mm)
    seconds = clock.since_ms(began_ms) / 1000
    await navigator.stop()
    return seconds


async def _segment_along(
    route: "Sequence[int]", limits: "Limits", navigator: "Navigator"
) -> Segment:
    builder = navigator.builder()
    run_up_mm = limits.backed_mm if navigator.is_parked else 0
    knots = await knots_of(await lay_line(route, limits, run_up_mm), builder.x_mm, builder.y_mm)
    builder.move(-run_up_mm)
    segment = builder.straight(0, limits.wheel_mm_s * _CATCH_UP, limits.straight_mm_s2 * _CATCH_UP)
    segment.knots, segment.length = knots, knots.distances[-1]
    return segment
