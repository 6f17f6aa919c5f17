"""Races along a route that is known to be open."""

from ..maze.geometry import HALF_CELL_MM
from ..planning.limits import Limits
from ..planning.line.racing_line import lay_line
from ..tasks import until
from .path.knots import knots_of
from .units import MM, to_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..profile import Profile
    from ..record_types import Form
    from .navigator import Navigator
    from .path.segment import Segment
    from .runner import MotionRunner

_CATCH_UP = 1.2  # of the line's greatest acceleration, for when a correction has moved the robot


class FastRun:
    def __init__(
        self,
        runner: "MotionRunner",
        navigator: "Navigator",
        profile: "Profile",
        level: float,
        form: "Form",
    ) -> None:
        self._runner, self._navigator = runner, navigator
        self._limits = Limits(profile, level, form)
        self._strayed = 0

    async def race(self, route: "Sequence[int]") -> float:
        """Returns the seconds from the nose leaving the first cell to its entering the last."""
        runner, navigator = self._runner, self._navigator
        maze, clock, first_cell = runner.maze, runner.hardware.clock, navigator.cell
        nose_mm = round(self._limits.nose_mm)
        if first_cell == maze.start:
            navigator.back_up(route[0])
        else:
            navigator.face(route[0])
        await navigator.stop()
        segment = await self._segment_along(route)
        navigator.assume(first_cell + sum([maze.steps[way] for way in route]), route[-1])

        runner.queue([segment])
        await until(lambda: runner.cell_at(nose_mm) != first_cell)
        began_ms, run_out = clock.now_ms(), to_length(HALF_CELL_MM + nose_mm)
        await until(lambda: self._watch() <= run_out)
        seconds = clock.since_ms(began_ms) / 1000
        await navigator.stop()
        return seconds

    def margin_used(self) -> float:
        """A skid shows here too, once the walls have corrected the pose."""
        return self._strayed / MM / self._limits.margin_mm

    def _watch(self) -> int:
        """Note how far it is off its line. Returns the length still to drive."""
        control = self._runner.control
        self._strayed = max(self._strayed, abs(control.tracker.offset(control.pose)))
        return self._runner.path.remaining()

    async def _segment_along(self, route: "Sequence[int]") -> "Segment":
        builder, limits = self._navigator.builder(), self._limits
        run_up_mm = limits.backed_mm if self._navigator.is_parked else 0
        knots = await knots_of(await lay_line(route, limits, run_up_mm), builder.x_mm, builder.y_mm)
        builder.move(-run_up_mm)
        top_mm_s, accel_mm_s2 = limits.wheel_mm_s * _CATCH_UP, limits.braking_mm_s2 * _CATCH_UP
        segment = builder.straight(0, top_mm_s, accel_mm_s2)
        segment.knots, segment.length = knots, knots.distances[-1]
        return segment
