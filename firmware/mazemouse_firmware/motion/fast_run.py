"""Races along a route that is known to be open."""

from ..planning.limits import Limits
from ..planning.line.corridor import END_SECTIONS, sections_in
from ..planning.line.racing_line import RacingLine
from ..states import Simplified
from ..tasks import until
from .path.knots import WORDS_PER_KNOT, Knots
from .units import MM, to_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..profile import Profile
    from ..record_types import MeasuredLimits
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
        speed_level: float,
        measured: "MeasuredLimits",
    ) -> None:
        self._runner, self._navigator = runner, navigator
        self._limits = Limits(profile, speed_level, measured)
        self._strayed = 0

    async def race(self, route: "Sequence[int]") -> float:
        """Returns the seconds from the nose leaving the first cell to its entering the last.

        A route with more knots than the work area holds is raced in legs, each from rest to rest.
        """
        runner, navigator = self._runner, self._navigator
        runner.allow_stops(False)
        runner.model.stop_learning()
        maze, clock, first_cell = runner.maze, runner.hardware.clock, navigator.cell
        nose_mm, run_out = round(self._limits.nose_mm), to_length(self._limits.run_out_mm)
        if first_cell == maze.start:
            navigator.back_up(route[0])
        first = began_ms = 0
        while first < len(route):
            if first or first_cell != maze.start:
                navigator.face(route[first])
            await navigator.stop()
            with maze.work_area as work:
                end, knot_count = _leg_from(route, first, work.free_words // WORDS_PER_KNOT)
                if end < len(route):
                    work.simplified.add(Simplified.IN_LEGS)
                leg = route[first:end]
                segment = await self._segment_along(leg, Knots(work, knot_count))
                navigator.assume(navigator.cell + sum(maze.steps[way] for way in leg), leg[-1])

                runner.queue([segment])
                if not first:
                    await until(lambda: runner.cell_at(nose_mm) != first_cell)
                    began_ms = clock.now_ms()
                await until(lambda: self._watch() <= run_out)
                seconds = clock.since_ms(began_ms) / 1000
                await navigator.stop()
                segment.knots = None  # the tick must not read tables that are given back
            first = end
        return seconds

    def margin_used(self) -> float:
        """A skid shows here too, once the walls have corrected the pose."""
        return self._strayed / MM / self._limits.margin_mm

    def _watch(self) -> int:
        """Note how far it is off its line. Returns the length still to drive."""
        control = self._runner.control
        self._strayed = max(self._strayed, abs(control.tracker.offset(control.pose)))
        return self._runner.path.remaining()

    async def _segment_along(self, route: "Sequence[int]", knots: Knots) -> "Segment":
        builder, limits = self._navigator.builder(), self._limits
        run_up_mm = limits.backed_mm if self._navigator.is_parked else 0
        await knots.lay(RacingLine(route, limits, run_up_mm), builder.x_mm, builder.y_mm)
        builder.move(-run_up_mm)
        top_mm_s, accel_mm_s2 = limits.wheel_mm_s * _CATCH_UP, limits.braking_mm_s2 * _CATCH_UP
        segment = builder.straight(0, top_mm_s, accel_mm_s2)
        segment.knots, segment.length = knots, knots.length
        return segment


def _leg_from(route: "Sequence[int]", first: int, most_knots: int) -> "tuple[int, int]":
    """The end of the longest leg that begins with that move, and the count of its knots."""
    end, count = first + 1, END_SECTIONS
    while end < len(route) and count + sections_in(route, end) <= most_knots:
        end, count = end + 1, count + sections_in(route, end)
    return end, count
