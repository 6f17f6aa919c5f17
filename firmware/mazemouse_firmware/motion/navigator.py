"""Moves from cell to cell as they are decided, with a path that always ends in a stop."""

from ..const import made_at_boot
from ..maze.directions import LEFT, RIGHT, left_of, opposite
from ..states import FaultCode
from ..tasks import until
from .path.builder import PathBuilder
from .units import CELL_MM, to_length, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..planning.pace import Pace
    from .path.segment import Segment
    from .runner import MotionRunner

BACKING = (130, 1500)  # mm/s and mm/s/s: gentle, in case the tail touches
# Of path ahead of the robot: room to brake from top speed, and to think.
QUEUE_MM = min(900, 5 * CELL_MM)

_SPIN_SHARE = 0.75  # of the top speed
_TRAIL_CELLS = 9  # those of the queue, and four more


@made_at_boot
class Navigator:
    """`cell` and `heading` are where the queued path ends, which may be well ahead of the robot."""

    def __init__(self, runner: "MotionRunner", pace: "Pace") -> None:
        self.pace = pace
        self._runner = runner
        self.cell = self.heading = 0
        self._short = 0  # by which the last stretch has been cut
        self.is_parked = False  # with its tail nearly on the wall
        self.trail = [(0, 0)]  # the latest cells, each with the way that it is entered
        self._last_stretch: "Segment | None" = None  # to the middle of the cell, while moving

    def assume(self, cell: int, heading: int) -> None:
        """Something else has brought the robot to rest in the middle of this cell, or will."""
        self.cell, self.heading = cell, heading
        self.trail, self.is_parked, self._last_stretch = [(cell, heading)], False, None

    def builder(self) -> PathBuilder:
        """In the middle of the cell."""
        return self.middle_of(self.cell, self.heading)

    def middle_of(self, cell: int, heading: int) -> PathBuilder:
        x, y = self._runner.maze.position(cell)
        return PathBuilder((x + 0.5) * CELL_MM, (y + 0.5) * CELL_MM, 90 * (1 - heading) % 360)

    def enter(self, way: int, looking: bool) -> None:
        """Turn smoothly if there is still time, else on the spot; end in the next cell."""
        from .next_cell import drive_on, swerve  # late, as a fast run needs its room

        self._leave_wall()
        runner, stretch, swerved = self._runner, self._last_stretch, None
        if stretch and way != self.heading and way != opposite(self.heading):
            hand = LEFT if way == left_of(self.heading) else RIGHT
            swerved = swerve(runner, self.pace, self.builder, hand, stretch, self._short, looking)
        if not swerved:
            self.face(way)
            if self._last_stretch:  # no turn is coming here after all
                self._last_stretch.top_speed = to_speed(self.pace.top_mm_s)
        self.note_entry(way, swerved or drive_on(runner, self.pace, self.builder(), looking))

    def note_entry(self, way: int, stretch: "Segment") -> None:
        """That has been queued, and ends in the middle of the next cell."""
        self._last_stretch = stretch
        self.cell, self.heading = self._runner.maze.neighbour(self.cell, way), way
        self._short = 0
        self.trail.append((self.cell, way))
        del self.trail[:-_TRAIL_CELLS]

    def stop_short(self, short_mm: float) -> None:
        """End the path this far before the cell's middle, so that a spin clears the wall ahead."""
        stretch, more = self._last_stretch, to_length(short_mm) - self._short
        if stretch and more > 0 and self._runner.path.has_room(more, 0, stretch.accel):
            stretch.length -= more
            self._short += more

    def face(self, way: int) -> None:
        self._leave_wall()
        turn_deg = (0, -90, 180, 90)[(way - self.heading) % 4]
        if turn_deg:
            self.spin(self.builder(), turn_deg)
            self.heading = way

    def spin(self, builder: PathBuilder, turn_deg: int) -> None:
        """It leaves `heading` as it was."""
        top_mm_s = _SPIN_SHARE * self.pace.top_mm_s
        track_mm = self._runner.control.pose.track_mm
        self._runner.queue([builder.spin(turn_deg, track_mm, top_mm_s, self.pace.straight_mm_s2)])
        self._last_stretch = None

    def back_up(self, way: int) -> None:
        """Face that way with the tail nearly on the wall, as a hand would place the robot."""
        if not (self.is_parked and way == self.heading):
            self.face(way)
            self._runner.queue([self.builder().straight(-self.pace.backed_mm, *BACKING)])
            self.is_parked = True

    async def stop(self) -> None:
        """Wait for the path's end, or until the robot is lost."""
        runner = self._runner
        if runner.control.is_running:
            await until(lambda: runner.is_lost or runner.control.is_resting())
        self._last_stretch = None

    def _leave_wall(self) -> None:
        if not self._runner.control.is_running:
            raise self._runner.crash(
                FaultCode.BAD_START, "the robot must be placed in the start cell first"
            )
        if self.is_parked:
            pace, builder = self.pace, self.builder()
            builder.move(-pace.backed_mm)
            to_middle = builder.straight(pace.backed_mm, pace.top_mm_s, pace.straight_mm_s2)
            self._runner.queue([to_middle])
            self.is_parked = False
