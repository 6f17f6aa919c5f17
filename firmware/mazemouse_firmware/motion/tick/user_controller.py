"""Stands between the tick and the owner's own wheel controller, which works in everyday units."""

# deploy: public (a user's controller meets these objects)

from ...const import const
from ...drivers.board.tracebacks import explain
from ...parts import CONTROLLER_MODULE, FULL_DUTY
from ..drive import ControllerError
from ..units import CURVATURE_BITS, MM_BITS, TICK_HZ
from .wheel_controller import WheelController

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...drivers import Hardware
    from ...profile import Profile
    from .path_tracker import PathTracker
    from .pose import Pose

# A turn is 2**24. A tick's angle is 5625 / 2**20 deg/s, and an angle 5625 / 2**18 millidegrees.
_DEGREES = const(5625)
_NO_ALLOCATION = ". The tick may not allocate: no floats, new objects or integers from 2**30 up."


class Wheels:
    """What the user's `drive` is given. It reads the first five, and sets the two duties."""

    def __init__(self) -> None:
        self.speed_demand_mm_s = self.speed_mm_s = 0
        self.yaw_demand_deg_s = self.yaw_deg_s = 0
        self.heading_error_mdeg = 0
        self.left_duty = self.right_duty = 0


class UserController(WheelController):
    """A file that cannot be loaded fails each job that would move, and never the boot."""

    def __init__(self, hardware: "Hardware", profile: "Profile") -> None:
        self._name = profile["control"]["controller"]
        self._wheels = Wheels()
        self._is_theirs_running = False
        self._failure = ""
        self._theirs: "Any" = None
        super().__init__(hardware, profile)
        try:
            module = __import__(CONTROLLER_MODULE)
            if not hasattr(module, "Controller"):
                raise NameError("it has no class named Controller")
            theirs = module.Controller(profile)
            self._has_reset = hasattr(theirs, "reset")
            self._theirs = theirs
        except (Exception, SystemExit) as error:
            self._failure = explain(error, CONTROLLER_MODULE)

    def reset(self) -> None:
        super().reset()
        if self._failure:
            raise ControllerError(self._name, self._failure)
        if self._theirs is not None and self._has_reset:
            self._is_theirs_running = True
            self._theirs.reset()
            self._is_theirs_running = False

    def drive(self, tracker: "PathTracker", pose: "Pose") -> None:
        wheels = self._wheels
        turn = (tracker.curvature * tracker.speed) >> CURVATURE_BITS
        self.forward = tracker.speed * tracker.direction
        self.turning = turn // self._angle_per_length
        wheels.speed_demand_mm_s = _to_mm_s(self.forward)
        wheels.speed_mm_s = _to_mm_s(pose.step)
        wheels.yaw_demand_deg_s = _to_deg_s(turn)
        wheels.yaw_deg_s = _to_deg_s(pose.turn)
        wheels.heading_error_mdeg = ((tracker.heading_error >> 7) * _DEGREES) >> 11

        self._is_theirs_running = True
        self._theirs.drive(wheels)
        self.left_duty = _checked(wheels.left_duty)
        self.right_duty = _checked(wheels.right_duty)
        self._is_theirs_running = False
        self.is_saturated = self.left_duty == FULL_DUTY or self.right_duty == FULL_DUTY
        self._drive_left(self.left_duty)
        self._drive_right(self.right_duty)

    def learn(self) -> None:
        """Only the built-in loops' corrections say anything of the motors."""

    def own_up_to(self, error: BaseException) -> None:
        if self._is_theirs_running:
            self._is_theirs_running = False
            cause = explain(error, CONTROLLER_MODULE)
            advice = _NO_ALLOCATION if isinstance(error, MemoryError) else ""
            raise ControllerError(self._name, cause.rstrip(": ") + advice)


def _to_mm_s(speed: int) -> int:
    return (speed * TICK_HZ + (1 << (MM_BITS - 1))) >> MM_BITS


def _to_deg_s(turn: int) -> int:
    return ((turn >> 3) * _DEGREES + (1 << 16)) >> 17


def _checked(duty: object) -> int:
    if not isinstance(duty, int):
        raise TypeError("a duty must be a whole number, from -65535 to 65535")
    return FULL_DUTY if duty > FULL_DUTY else -FULL_DUTY if duty < -FULL_DUTY else duty
