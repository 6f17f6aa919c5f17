"""An encoder with one pin, such as a slotted disc's. It tells how far, but not which way."""

from time import ticks_diff, ticks_us

from ...const import const
from ...parts import FULL_DUTY
from .counter import Counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..interfaces import Motor

_TIME_SHIFT = const(6)  # time is in steps of 64 µs, which keeps the products small


class Encoder:
    """Counts both edges, and takes their direction from a model of the motor.

    The duty's own sign would not do: a wheel that is being braked still rolls forward.
    """

    def __init__(self, side: int, pins: "Sequence[int]", polarity: int) -> None:
        self._edges = _Edges(side, pins, 1)
        self._duty = self._dead_band = 0
        self._speed = 0  # as the duty that would hold it
        self._direction = self._time_constant = 1
        self._then_us = ticks_us()

    def follow(self, motor: "Motor", time_constant_s: float, dead_band: float) -> "Motor":
        """The motor to drive from now on. `dead_band` is as a share of the battery."""
        self._time_constant = round(1e6 * time_constant_s) >> _TIME_SHIFT
        self._dead_band = round(FULL_DUTY * dead_band)
        return _WatchedMotor(motor, self)

    def set_polarity(self, polarity: int) -> None:
        """It counts the way that its motor is driven, so it cannot be wired backwards."""

    def moved(self) -> int:
        """Counts since the last call, forward positive. Safe in the tick."""
        self.note_duty(self._duty)
        return self._edges.moved() * self._direction

    def note_duty(self, duty: int) -> None:
        """Run the model up to now, under the duty that this one replaces."""
        now_us, speed, time_constant = ticks_us(), self._speed, self._time_constant
        elapsed = min(ticks_diff(now_us, self._then_us) >> _TIME_SHIFT, time_constant)
        if elapsed:
            self._then_us = now_us
            share_q10 = (elapsed << 10) // time_constant if elapsed > 0 else 1024
            speed += ((self._duty - speed) * share_q10) >> 10
            friction = (self._dead_band * share_q10) >> 10
            self._speed = speed = speed - max(-friction, min(speed, friction))
            if speed:
                self._direction = 1 if speed > 0 else -1
            elif not self._duty and share_q10 == 1024:  # long at rest: a hand pushes forward
                self._direction = 1
        self._duty = max(-FULL_DUTY, min(duty, FULL_DUTY))


class _Edges(Counter):
    def judge(self, state: int, _: int, new_state: int, __: int) -> str:
        return "latch" if state == new_state else "up"


class _WatchedMotor:
    """A motor that tells its encoder of each duty."""

    def __init__(self, motor: "Motor", encoder: Encoder) -> None:
        self._motor = motor
        self._encoder = encoder

    def set_polarity(self, polarity: int) -> None:
        self._motor.set_polarity(polarity)

    def drive(self, duty: int) -> None:
        self._motor.drive(duty)
        self._encoder.note_duty(duty)
