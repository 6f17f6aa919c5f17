"""The hard timer behind the control tick, and what guards it."""

import micropython
from machine import Timer

from ...const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PATIENCE_S = const(3)


class Ticker:
    """Calls a function at a steady rate, even during a garbage collection.

    The function may not allocate. If it raises, the motors stop, the calls end and `fault`
    holds the exception. While the foreground seems to hang, having left the clock alone for
    three seconds, the motors are braked and the calls are left out.
    """

    def __init__(self, stop_motors: "Callable[[], None]") -> None:
        micropython.alloc_emergency_exception_buf(100)
        self.fault: "Exception | None" = None
        self.unattended_ticks = 0
        self._patience_ticks = 0
        self._callback = self._stop_motors = stop_motors
        self._timer = Timer(-1)

    def start(self, hz: int, callback: "Callable[[], None]") -> None:
        self.stop()
        self.fault = None
        self.unattended_ticks = 0
        self._patience_ticks = _PATIENCE_S * hz
        self._callback = callback
        self._timer.init(mode=Timer.PERIODIC, freq=hz, callback=self._tick, hard=True)

    def stop(self) -> None:
        self._timer.deinit()

    def _tick(self, _timer: "Timer") -> None:
        if self.unattended_ticks >= self._patience_ticks:
            self._stop_motors()
            return
        self.unattended_ticks += 1
        try:
            self._callback()
        except Exception as fault:
            # Left to itself, MicroPython would end the timer and leave the PWM running.
            self._stop_motors()
            self._patience_ticks = 0
            self.fault = fault
