"""The control tick. It runs on a hard timer, so nothing that it calls may allocate."""

# deploy: own file (so that the tick has few globals to search)

from ...const import const, made_at_boot, native
from ...parts import NO_ENCODERS
from ...states import FaultCode
from ..path.segment import Segment
from ..units import TICK_HZ, TURN
from .path_tracker import PathTracker
from .pose import Pose
from .wheel_controller import WheelController

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers import Hardware
    from ...profile import Profile
    from .sampler import Sampler

_SETTLE_TICKS = TICK_HZ // 20  # of holding the spot, before the brakes take over
_MOST_HEADING_ERROR = TURN // 10
_OFF_HEADING = (FaultCode.OFF_HEADING, "the robot does not turn as it should", None)
STALLED = (FaultCode.STALLED, "the wheels have stalled", None)

# The slow tasks that take turns.
_SNAPSHOT_SLOT = const(0)
_LEARNING_SLOT = const(1)
_CHECKING_SLOT = const(2)
_SLOTS = const(3)


@made_at_boot
class Control:
    """Follows a chain of segments. On any `fault` the motors stay off until the next `start`."""

    def __init__(self, hardware: "Hardware", profile: "Profile", sampler: "Sampler") -> None:
        from ...parts import has_poor_wheels  # late, so that it can be forgotten after boot

        if profile["drivers"]["encoders"] == NO_ENCODERS:
            from .gyro_pose import GyroPose

            self.pose: Pose = GyroPose(hardware, profile, self)
        elif has_poor_wheels(profile):
            from .counted_pose import CountedPose

            self.pose = CountedPose(hardware, profile, self)
        else:
            self.pose = Pose(hardware, profile)
        self.wheels = _wheel_controller(hardware, profile)
        self.tracker = PathTracker(Segment((0, 0, 0), 0, 0, 0))
        self.fault: "tuple[str, str, int | None] | None" = None  # code, cause and sensor
        self.is_running = False
        self._hardware = hardware
        self._sampler = sampler
        self._slot = _SNAPSHOT_SLOT
        self._still_ticks = self._stalled_checks = 0

    def tune(self, profile: "Profile") -> None:
        """While the tick is stopped."""
        self.pose.tune(self._hardware, profile)
        self.wheels = _wheel_controller(self._hardware, profile)

    def start(self, segment: Segment) -> None:
        """Call at rest, with the ticker stopped and the pose set."""
        self._hardware.left_encoder.moved()
        self._hardware.right_encoder.moved()
        self.tracker = PathTracker(segment)
        self.wheels.reset()
        self._still_ticks = self._stalled_checks = 0
        self._sampler.is_looking = False
        self.fault = None
        self._hardware.ticker.start(TICK_HZ, self.tick)
        self._hardware.watchdog.start()
        self.is_running = True

    def stop(self) -> None:
        self._hardware.halt()
        self.is_running = False

    def is_resting(self) -> bool:
        """While it rests, the tick leaves the sensors and the pose to the foreground."""
        # In this order, as a tick between the two may set off along the next segment.
        return self.tracker.segment.next is None and self._still_ticks > _SETTLE_TICKS

    @native
    def tick(self) -> None:
        tracker, pose, sampler = self.tracker, self.pose, self._sampler
        segment = tracker.segment
        if self.fault or (tracker.arrived and self._has_settled(segment)):
            return
        pose.reckon()
        has_passed_waypoint = tracker.advance(pose)
        self.wheels.drive(tracker, pose)

        # There is time for one slow task. Passing a waypoint is one, and so is finding an edge.
        if has_passed_waypoint:
            return
        if sampler.is_looking or tracker.done >= segment.look_at:
            sampler.look(tracker, pose)
        elif self._slot == _SNAPSHOT_SLOT:
            if sampler.take_snapshot(tracker, pose):
                self._slot = _LEARNING_SLOT
        elif not sampler.watch(tracker, pose):
            if self._slot == _LEARNING_SLOT:
                self._slot = _CHECKING_SLOT
                self.wheels.learn()
            else:
                self._slot = _SNAPSHOT_SLOT
                pose.take_correction()
                self._check_wheels(tracker, pose)

    def _has_settled(self, segment: Segment) -> bool:
        if segment.next is not None:
            self._still_ticks = 0
        elif self._still_ticks <= _SETTLE_TICKS:
            self._still_ticks += 1
            if self._still_ticks > _SETTLE_TICKS:
                self._hardware.stop_motors()
                self.wheels.reset()
        return self._still_ticks > _SETTLE_TICKS

    def _check_wheels(self, tracker: PathTracker, pose: Pose) -> None:
        if not -_MOST_HEADING_ERROR < tracker.heading_error < _MOST_HEADING_ERROR:
            self.fault = _OFF_HEADING
        elif tracker.direction and 3 * tracker.direction * pose.step < tracker.speed:
            self._stalled_checks += 1
            if self._stalled_checks * _SLOTS > pose.stalled_ticks:
                self.fault = STALLED
        elif self._stalled_checks:
            self._stalled_checks -= 1
        if self.fault:
            self._hardware.stop_motors()


def _wheel_controller(hardware: "Hardware", profile: "Profile") -> WheelController:
    if "controller" not in profile.get("control", {}):
        return WheelController(hardware, profile)
    from .user_controller import UserController  # seldom wanted, so loaded late

    return UserController(hardware, profile)
