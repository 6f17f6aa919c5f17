"""Races along a route that is known to be open."""

from ..maze.geometry import HALF_CELL_MM
from ..planning.moves import compile_route
from ..planning.turns import START, straight_mm
from ..tasks import until
from .navigator import QUEUE_MM
from .units import to_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..planning.pace import Pace
    from .navigator import Navigator
    from .runner import MotionRunner


async def race(
    runner: "MotionRunner",
    navigator: "Navigator",
    route: "Sequence[int]",
    pace: "Pace",
    nose_mm: int,
) -> float:
    """Returns the seconds from the nose leaving the first cell to its entering the last."""
    maze, clock, first_cell = runner.maze, runner.hardware.clock, navigator.cell
    if first_cell == maze.start:
        navigator.back_up(route[0])
    else:
        navigator.face(route[0])
    await navigator.stop()
    builder = navigator.builder()
    run_up_mm = pace.backed_mm if navigator.is_parked else 0
    builder.move(-run_up_mm)
    navigator.assume(first_cell + sum([maze.steps[way] for way in route]), route[-1])

    began_ms = None
    before = START
    for steps, turn, hand in compile_route(route, pace.diagonals):
        length_mm = run_up_mm + straight_mm(before, steps, turn)
        leg = [builder.straight(length_mm, pace.top_mm_s, pace.straight_mm_s2)]
        if turn.degrees:
            leg.append(builder.turn(turn, hand, pace.turn_mm_s(turn), pace.turning_mm_s2))
        runner.queue(leg)
        run_up_mm, before = 0, turn
        if began_ms is None and (not turn.degrees or runner.path.remaining() > to_length(QUEUE_MM)):
            await until(lambda: runner.cell_at(nose_mm) != first_cell)
            began_ms = clock.now_ms()
        await runner.wait_until_within(QUEUE_MM)
    await runner.wait_until_within(HALF_CELL_MM + nose_mm)
    seconds = clock.since_ms(began_ms or 0) / 1000
    await navigator.stop()
    return seconds
