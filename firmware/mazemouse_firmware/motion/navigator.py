"""Moves from cell to cell as they are decided, with a path that always ends in a stop."""

from ..maze.directions import LEFT, RIGHT, left_of, opposite
from ..maze.geometry import CELL_MM, HALF_CELL_MM
from ..planning.turns import SEARCH_90, SMALL_90
from .path.builder import PathBuilder
from .units import to_length, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..planning.pace import Pace
    from ..profile import Profile
    from .path.segment import Segment
    from .runner import MotionRunner

BACKING = (130, 1500)  # mm/s and mm/s/s: gentle, in case the tail touches
QUEUE_MM = 900  # of path ahead of the robot: room to brake from top speed, and to think

_DECIDE_MM = HALF_CELL_MM + SEARCH_90.lead_in_mm  # until so far from the middle, it can still turn
_SPIN_MM_S = 520  # at the wheels, which keeps within a gyro's 1000 degrees a second
_SPIN_SHARE = 0.75  # of the top speed


class Navigator:
    """`cell` and `heading` are where the queued path ends, which may be well ahead of the robot."""

    def __init__(self, runner: "MotionRunner", profile: "Profile", pace: "Pace") -> None:
        self.pace = pace
        self._runner = runner
        self._track_mm = profile["wheels"]["track_mm"]
        self.assume(0, 0)

    def assume(self, cell: int, heading: int) -> None:
        """Something else has brought the robot to rest in the middle of this cell, or will."""
        self.cell, self.heading = cell, heading
        self.is_parked = False  # with its tail nearly on the wall
        self._last_stretch: "Segment | None" = None  # to the middle of the cell, while moving

    def builder(self) -> PathBuilder:
        """In the middle of the cell."""
        x, y = self._runner.maze.position(self.cell)
        return PathBuilder((x + 0.5) * CELL_MM, (y + 0.5) * CELL_MM, 90 * (1 - self.heading) % 360)

    def enter(self, way: int, looking: bool) -> None:
        """Turn smoothly if there is still time, else on the spot; end in the next cell."""
        self._leave_wall()
        if way == self.heading or way == opposite(self.heading) or not self._swerve(way, looking):
            self.face(way)
            if self._last_stretch:  # no turn is coming here after all
                self._last_stretch.top_speed = to_speed(self.pace.top_mm_s)
            segments = self._approach(self.builder(), CELL_MM)
            if looking:
                self._mark_look(segments)
            self._runner.queue(segments)
            self._last_stretch = segments[-1]
        self.cell, self.heading = self._runner.maze.neighbour(self.cell, way), way

    def face(self, way: int) -> None:
        self._leave_wall()
        degrees = (0, -90, 180, 90)[(way - self.heading) % 4]
        if degrees:
            top_mm_s = min(_SPIN_MM_S, _SPIN_SHARE * self.pace.top_mm_s)
            spin = self.builder().spin(degrees, self._track_mm, top_mm_s, self.pace.straight_mm_s2)
            self._runner.queue([spin])
            self.heading, self._last_stretch = way, None

    def back_up(self, way: int) -> None:
        """Face that way with the tail nearly on the wall, as a hand would place the robot."""
        if not (self.is_parked and way == self.heading):
            self.face(way)
            self._runner.queue([self.builder().straight(-self.pace.backed_mm, *BACKING)])
            self.is_parked = True

    async def stop(self) -> None:
        if self._runner.is_running:
            await self._runner.wait_for_rest()
        self._last_stretch = None

    def _swerve(self, way: int, looking: bool) -> bool:
        if not self._last_stretch:
            return False
        pace, hand = self.pace, LEFT if way == left_of(self.heading) else RIGHT
        # The turn must be all but over when the robot looks.
        if looking and self._runner.layout.look_mm > CELL_MM - _DECIDE_MM:
            return False
        for turn in (SMALL_90, SEARCH_90):
            cut_mm = HALF_CELL_MM + turn.lead_in_mm
            builder = self.builder()
            builder.move(-cut_mm)
            segments = [builder.turn(turn, hand, pace.turn_mm_s(turn), pace.turning_mm_s2)]
            segments += self._approach(builder, CELL_MM - cut_mm)
            if looking:
                self._mark_look(segments)
            if self._runner.path.divert(to_length(cut_mm), segments):
                self._last_stretch = segments[-1]
                return True
        return False

    def _approach(self, builder: PathBuilder, length_mm: float) -> "list[Segment]":
        """Straight to the middle of the next cell, arriving slowly enough to turn instead."""
        pace = self.pace
        return [
            builder.straight(length_mm - _DECIDE_MM, pace.top_mm_s, pace.straight_mm_s2),
            builder.straight(_DECIDE_MM, pace.turn_mm_s(SEARCH_90), pace.straight_mm_s2),
        ]

    def _mark_look(self, segments: "list[Segment]") -> None:
        from_end = to_length(self._runner.layout.look_mm)
        for segment in reversed(segments):
            if from_end <= segment.length or segment is segments[0]:
                segment.look_at = max(segment.length - from_end, 0)
                return
            from_end -= segment.length

    def _leave_wall(self) -> None:
        if not self._runner.is_running:
            raise self._runner.crash("the robot must be placed in the start cell first")
        if self.is_parked:
            pace, builder = self.pace, self.builder()
            builder.move(-pace.backed_mm)
            self._runner.queue(
                [builder.straight(pace.backed_mm, pace.top_mm_s, pace.straight_mm_s2)]
            )
            self.is_parked = False
