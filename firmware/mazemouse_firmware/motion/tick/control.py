"""The control tick. It runs on a hard timer, so nothing that it calls may allocate."""

from array import array

from ...const import const
from ..locate.edges import EdgeFinder
from ..path.segment import NEVER
from ..units import TICK_HZ, TURN
from .path_tracker import Follower
from .pose import Pose
from .snapshot import FRONT, Glimpse
from .wheel_controller import Servo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...drivers import Hardware
    from ..path.segment import Segment

_SETTLE_TICKS = const(12)  # of holding the spot, before the brakes take over
_STALLED_CHECKS = const(13)  # one every third tick
_MOST_HEADING_ERROR = TURN // 10

# To stay short, a tick does just one of these beside its driving.
_GLIMPSE = const(0)
_LEARN = const(1)
_WATCH = const(2)


class Control:
    """Follows a chain of segments. On any `fault` the motors stay off until the next `start`."""

    def __init__(self, hardware: "Hardware", profile: "dict[str, Any]") -> None:
        self.pose = Pose(hardware, profile)
        self.glimpse = Glimpse()
        self.left_edge, self.right_edge = EdgeFinder(1, self.pose), EdgeFinder(-1, self.pose)
        self.fault: "str | None" = None
        self.looked = False
        self.look = array("i", [0, 0, 0])  # the readings at a segment's `look_at`
        self._hardware = hardware
        self._sensors = hardware.sensors
        self._servo = Servo(hardware, profile)
        self._still_ticks = self._stalled_checks = 0
        self._chore = _GLIMPSE

    def start(self, segment: "Segment") -> None:
        """Call at rest, with the ticker stopped and the pose set."""
        self._hardware.left_encoder.moved()
        self._hardware.right_encoder.moved()
        self.follower = Follower(segment)
        self._servo.reset()
        self._still_ticks = self._stalled_checks = 0
        self.fault = None
        self._hardware.ticker.start(TICK_HZ, self.tick)

    def is_resting(self) -> bool:
        """While it rests, the tick leaves the sensors and the pose to the foreground."""
        return self._still_ticks > _SETTLE_TICKS and self.follower.segment.next is None

    def tick(self) -> None:
        follower, pose = self.follower, self.pose
        segment = follower.segment
        if self.fault or (follower.arrived and self._has_settled(segment)):
            return
        pose.reckon()
        follower.advance(pose)
        self._servo.drive(follower, pose)

        sensors = self._sensors
        sensors.sample_sides()
        readings, bend = sensors.readings, follower.bend
        self.left_edge.watch(readings[0], bend)
        self.right_edge.watch(readings[2], -bend)

        chore = self._chore
        if follower.segment is not segment:
            return  # moving on to the next was chore enough
        if follower.done >= segment.look_at:
            self._take_look()
        elif chore == _GLIMPSE:
            self._chore = _LEARN
            self._take_glimpse(self.glimpse, pose)
        elif chore == _LEARN:
            self._chore = _WATCH
            self._servo.learn()
        else:
            self._chore = _GLIMPSE
            pose.take_nudge()
            self._watch_wheels(follower, pose)

    def _has_settled(self, segment: "Segment") -> bool:
        if segment.next is not None:
            self._still_ticks = 0
        elif self._still_ticks <= _SETTLE_TICKS:
            self._still_ticks += 1
            if self._still_ticks > _SETTLE_TICKS:
                self._hardware.stop_motors()
                self._servo.reset()
        return self._still_ticks > _SETTLE_TICKS

    def _take_look(self) -> None:
        self._sensors.sample_front()
        look, readings = self.look, self._sensors.readings
        look[0], look[1], look[2] = readings[0], readings[1], readings[2]
        self.follower.segment.look_at = NEVER
        self.looked = True

    def _take_glimpse(self, glimpse: Glimpse, pose: Pose) -> None:
        if glimpse.fresh or pose.nudge:  # the last one has yet to take effect
            return
        if glimpse.sensor == FRONT:
            self._sensors.sample_front()
        readings = self._sensors.readings
        glimpse.left, glimpse.front, glimpse.right = readings[0], readings[1], readings[2]
        glimpse.x, glimpse.y = pose.x, pose.y
        glimpse.heading, glimpse.travelled = pose.heading, pose.travelled
        glimpse.fresh = True

    def _watch_wheels(self, follower: Follower, pose: Pose) -> None:
        if not -_MOST_HEADING_ERROR < follower.heading_error < _MOST_HEADING_ERROR:
            self.fault = "the robot does not turn as it should"
        elif follower.direction and 3 * follower.direction * pose.step < follower.speed:
            self._stalled_checks += 1
            if self._stalled_checks > _STALLED_CHECKS:
                self.fault = "the wheels have stalled"
        elif self._stalled_checks:
            self._stalled_checks -= 1
        if self.fault:
            self._hardware.stop_motors()
