"""The real robot's Drive: from cells and ways to segments, and from readings to walls."""

from math import radians, sin

from ..maze.directions import left_of, opposite, right_of
from ..maze.walls import OPEN, UNKNOWN, WALL
from ..planning.moves import compile_route
from ..planning.pace import DEFAULT_LEVEL, Pace
from ..planning.turns import (
    CELL_MM,
    HALF_CELL_MM,
    SEARCH_90,
    SMALL_90,
    START,
    WALL_FACE_MM,
    straight_mm,
)
from .calibrate.start_sequence import Placing
from .drive import Drive
from .path.segment import Pen
from .runner import Pilot
from .tick.snapshot import FRONT
from .units import MM, RADIAN, to_length, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..drivers import Hardware
    from ..maze.walls import Maze
    from .drive import Sighting
    from .path.segment import Segment

# Walls are read this far from the middle of their cell. Much earlier, a post looks like a side
# wall; much later, the front wall does.
_LOOK_MM = HALF_CELL_MM + 12
# Until this far from the middle, a turn can still be chosen.
_DECIDE_MM = HALF_CELL_MM + SEARCH_90.lead_in_mm
# As shares of what a wall should read. Anything between is unsure.
_SURELY_WALL, _SURELY_OPEN = 0.56, 0.42

_SEARCH_CAUTION = 0.9  # of the grip: a search has ten times as many turns as a fast run
_QUEUE_MM = 900  # of path ahead of the robot: room to brake from top speed, and to think
_SPIN_MM_S = 520  # at the wheels, which keeps within the gyro's 1000 degrees a second
_BACKING = (130, 1500)  # mm/s and mm/s/s: gentle, in case the tail touches


class RobotDrive(Drive):
    def __init__(
        self, serve: "Callable[[], None]", hardware: "Hardware", profile: "dict[str, Any]"
    ) -> None:
        super().__init__(serve)
        self._profile = profile
        self._pilot = Pilot(hardware, profile, serve)
        self.search_at(DEFAULT_LEVEL)
        self._cell = self._heading = 0
        self._parked = False
        self._last_stretch: "Segment | None" = None  # to the middle of the cell, while moving

    def place(self, maze: "Maze", calibrate: bool = True) -> "Sighting":
        self._pilot.begin(maze)
        self._cell, self._heading = maze.start, maze.start_heading
        self._parked, self._last_stretch = False, None
        placing = Placing(self._pilot, self._profile, self.calibration)
        placing.carry_out(self._pen(), calibrate or not self.calibration)
        self.calibrated = placing.calibrated
        if placing.calibrated:
            self.calibration = placing.calibration
        return [WALL if placing.walls[(self._heading - way) & 3] else OPEN for way in range(4)]

    def measure(self, maze: "Maze") -> "dict[str, Any]":
        from .calibrate.dynamometer import Dynamometer

        self._pilot.begin(maze)
        self._cell, self._heading = maze.start, maze.start_heading
        placing = Placing(self._pilot, self._profile, self.calibration)
        placing.go_to_middle(self._pen())
        self._pilot.halt()
        adjustments = Dynamometer(self._pilot, self._profile).measure()
        pen = self._pen()
        self._pilot.control.pose.set(pen.x_mm, pen.y_mm, radians(pen.heading_deg))
        self._pilot.start(pen.straight(-self._pace.backed_mm, *_BACKING))
        self._pilot.wait_for_rest()
        return adjustments

    def search_at(self, level: int) -> None:
        self._pace = Pace(self._profile, min(level, DEFAULT_LEVEL), _SEARCH_CAUTION)

    def step(self, way: int) -> "Sighting":
        control = self._pilot.control
        control.looked = False
        self._enter(way, True)
        self._pilot.wait_until(lambda: control.looked)

        place = self._profile["sensors"]
        slant = sin(radians(place["side_aim_deg"]))
        side_mm = (WALL_FACE_MM - place["side_y_mm"]) / slant
        front_mm = _LOOK_MM + WALL_FACE_MM - place["front_x_mm"]
        left, front, right = self._pilot.locator.beams
        sighting = [OPEN] * 4
        sighting[left_of(way)] = _judge(control.look[0], slant * left.reading_at(side_mm))
        sighting[way] = _judge(control.look[1], front.reading_at(front_mm))
        sighting[right_of(way)] = _judge(control.look[2], slant * right.reading_at(side_mm))
        return sighting

    def pass_through(self, way: int) -> None:
        self._enter(way, False)
        self._pilot.wait_until(lambda: self._pilot.path.remaining_mm() < _QUEUE_MM)

    def look_again(self) -> "Sighting":
        """Face each side in turn: from the middle, a wall reads ten times what a gap does."""
        sensors = self._pilot.hardware.sensors
        front_mm = WALL_FACE_MM - self._profile["sensors"]["front_x_mm"]
        wall_reading = self._pilot.locator.beams[FRONT].reading_at(front_mm)
        sighting = [UNKNOWN] * 4
        for way in [(self._heading + quarters) & 3 for quarters in range(4)]:
            self._face(way)
            self.stop()
            sensors.sample_front()
            sighting[way] = WALL if sensors.readings[FRONT] > wall_reading / 4 else OPEN
        return sighting

    def stop(self) -> None:
        if self._pilot.running:
            self._pilot.wait_for_rest()
        self._last_stretch = None

    def park(self) -> None:
        self._back_up(self._pilot.maze.start_heading)

    def run(self, route: "Sequence[int]", level: int) -> "float | None":
        if not route:
            return 0.0
        pilot, pace = self._pilot, Pace(self._profile, level)
        if self._cell == pilot.maze.start:
            self._back_up(route[0])
        else:
            self._face(route[0])
            self.stop()
        pen = self._pen()
        extra_mm = pace.backed_mm if self._parked else 0
        pen.move(-extra_mm)
        first_cell = self._cell
        for way in route:
            self._cell = pilot.maze.neighbour(self._cell, way)
        self._heading, self._parked = route[-1], False

        clock, nose_mm = pilot.hardware.clock, round(self._profile["body"]["nose_mm"])
        began_ms = None
        before = START
        for steps, turn, hand in compile_route(route, pace.diagonals):
            length_mm = extra_mm + straight_mm(before, steps, turn)
            leg = [pen.straight(length_mm, pace.top_mm_s, pace.straight_mm_s2)]
            if turn.degrees:
                leg.append(pen.turn(turn, hand, pace.turn_mm_s(turn), pace.turning_mm_s2))
            pilot.queue(leg)
            extra_mm, before = 0, turn
            if began_ms is None and (not turn.degrees or pilot.path.remaining_mm() > _QUEUE_MM):
                pilot.wait_until(lambda: pilot.cell_at(nose_mm) != first_cell)
                began_ms = clock.now_ms()
            pilot.wait_until(lambda: pilot.path.remaining_mm() <= _QUEUE_MM)
        pilot.wait_until(lambda: pilot.path.remaining_mm() <= HALF_CELL_MM + nose_mm)
        seconds = clock.since_ms(began_ms or 0) / 1000
        self.stop()
        return seconds

    def attend(self) -> None:
        self._pilot.attend()

    def halt(self) -> None:
        self._pilot.halt()

    def reference_pose(self) -> "tuple[float, float, float] | None":
        """Where the robot means to be, in mm and radians."""
        if not self._pilot.running:
            return None
        follower = self._pilot.control.follower
        return follower.x / MM, follower.y / MM, follower.heading / RADIAN

    def _pen(self) -> Pen:
        """In the middle of the current cell."""
        x, y = self._pilot.maze.position(self._cell)
        return Pen((x + 0.5) * CELL_MM, (y + 0.5) * CELL_MM, 90 * (1 - self._heading) % 360)

    def _enter(self, way: int, looking: bool) -> None:
        """Turn smoothly if there is still time, else on the spot; end in the next cell."""
        self._leave_wall()
        if way == self._heading or way == opposite(self._heading) or not self._swerve(way, looking):
            self._face(way)
            if self._last_stretch:  # no turn is coming here after all
                self._last_stretch.top_speed = to_speed(self._pace.top_mm_s)
            segments = self._approach(self._pen(), CELL_MM)
            if looking:
                _mark_look(segments)
            self._pilot.queue(segments)
            self._last_stretch = segments[-1]
        self._cell, self._heading = self._pilot.maze.neighbour(self._cell, way), way

    def _swerve(self, way: int, looking: bool) -> bool:
        if not self._last_stretch:
            return False
        pace, hand = self._pace, 1 if way == left_of(self._heading) else -1
        for turn in (SMALL_90, SEARCH_90):
            cut_mm = HALF_CELL_MM + turn.lead_in_mm
            pen = self._pen()
            pen.move(-cut_mm)
            segments = [pen.turn(turn, hand, pace.turn_mm_s(turn), pace.turning_mm_s2)]
            segments += self._approach(pen, CELL_MM - cut_mm)
            if looking:
                _mark_look(segments)
            if self._pilot.path.divert(to_length(cut_mm), segments):
                self._last_stretch = segments[-1]
                return True
        return False

    def _approach(self, pen: Pen, length_mm: float) -> "list[Segment]":
        """Straight to the middle of the next cell, arriving slowly enough to turn instead."""
        pace = self._pace
        return [
            pen.straight(length_mm - _DECIDE_MM, pace.top_mm_s, pace.straight_mm_s2),
            pen.straight(_DECIDE_MM, pace.turn_mm_s(SEARCH_90), pace.straight_mm_s2),
        ]

    def _face(self, way: int) -> None:
        self._leave_wall()
        degrees = (0, -90, 180, 90)[(way - self._heading) & 3]
        if degrees:
            pace, track_mm = self._pace, self._profile["wheels"]["track_mm"]
            top_mm_s = min(_SPIN_MM_S, 0.75 * pace.top_mm_s)
            self._pilot.queue([self._pen().spin(degrees, track_mm, top_mm_s, pace.straight_mm_s2)])
            self._heading, self._last_stretch = way, None

    def _back_up(self, way: int) -> None:
        """Face that way with the tail nearly on the wall, as a hand would place the robot."""
        if not (self._parked and way == self._heading):
            self._face(way)
            self._pilot.queue([self._pen().straight(-self._pace.backed_mm, *_BACKING)])
            self._parked = True
        self.stop()

    def _leave_wall(self) -> None:
        if not self._pilot.running:
            raise self._pilot.crash("the robot must be placed in the start cell first")
        if self._parked:
            pace, pen = self._pace, self._pen()
            pen.move(-pace.backed_mm)
            self._pilot.queue([pen.straight(pace.backed_mm, pace.top_mm_s, pace.straight_mm_s2)])
            self._parked = False


def _mark_look(segments: "list[Segment]") -> None:
    from_end = to_length(_LOOK_MM)
    for segment in reversed(segments):
        if from_end <= segment.length:
            segment.look_at = segment.length - from_end
            return
        from_end -= segment.length


def _judge(reading: int, wall_reading: float) -> int:
    if reading > _SURELY_WALL * wall_reading:
        return WALL
    return OPEN if reading < _SURELY_OPEN * wall_reading else UNKNOWN
