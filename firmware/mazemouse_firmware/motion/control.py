"""The control tick. It runs on a hard timer, so nothing that it calls may allocate."""

from array import array

from ..const import const
from .follower import Follower
from .locator import Locator
from .pose import Pose
from .segment import NEVER
from .servo import Servo
from .units import TICK_HZ, TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers import Hardware
    from .segment import Segment

_SETTLE_TICKS = const(12)  # of holding the spot, before the brakes take over
_STALL_TICKS = const(40)
_MOST_HEADING_ERROR = TURN // 10


class Control:
    """Follows a chain of segments. On any `fault` the motors stay off until the next `start`."""

    def __init__(self, hardware: "Hardware", profile: "dict[str, Any]") -> None:
        self.pose = Pose(hardware, profile)
        self.locator = Locator(self.pose, hardware.sensors, profile)
        self.locating = False  # until the sensors are calibrated
        self.fault: "str | None" = None
        self.looked = False
        self.look = array("i", [0, 0, 0])  # the readings at a segment's `look_at`
        self._hardware = hardware
        self._sensors = hardware.sensors
        self._servo = Servo(hardware, profile)
        self._still_ticks = self._stalled_ticks = 0

    def start(self, segment: "Segment") -> None:
        """Call at rest, with the ticker stopped and the pose set."""
        self._hardware.left_encoder.moved()
        self._hardware.right_encoder.moved()
        self.follower = Follower(segment)
        self._servo.reset()
        self._still_ticks = self._stalled_ticks = 0
        self.locating = False
        self.fault = None
        self._hardware.ticker.start(TICK_HZ, self.tick)

    def is_resting(self) -> bool:
        """While it rests, the tick leaves the sensors and the pose to the foreground."""
        return self._still_ticks > _SETTLE_TICKS and self.follower.segment.next is None

    def tick(self) -> None:
        if self.fault:
            return
        follower, pose = self.follower, self.pose
        if follower.arrived and follower.segment.next is None:
            if self._still_ticks > _SETTLE_TICKS:
                return
            self._still_ticks += 1
            if self._still_ticks > _SETTLE_TICKS:
                self._hardware.stop_motors()
                self._servo.reset()
                return
        else:
            self._still_ticks = 0

        pose.reckon()
        follower.advance(pose)
        self._servo.drive(follower, pose)

        self._sensors.sample_sides()
        if not self.locating:
            self._sensors.sample_front()
        elif follower.done >= follower.segment.look_at:
            self._take_look()
        else:
            self.locator.update(follower)
            self.fault = self.locator.fault
        self._watch_wheels(follower, pose)
        if self.fault:
            self._hardware.stop_motors()

    def _take_look(self) -> None:
        self._sensors.sample_front()
        look, readings = self.look, self._sensors.readings
        look[0], look[1], look[2] = readings[0], readings[1], readings[2]
        self.follower.segment.look_at = NEVER
        self.looked = True

    def _watch_wheels(self, follower: Follower, pose: Pose) -> None:
        if abs(follower.heading_error) > _MOST_HEADING_ERROR:
            self.fault = "the robot does not turn as it should"
        elif follower.direction and 3 * follower.direction * pose.step < follower.speed:
            self._stalled_ticks += 1
            if self._stalled_ticks > _STALL_TICKS:
                self.fault = "the wheels have stalled"
        elif self._stalled_ticks:
            self._stalled_ticks -= 1
