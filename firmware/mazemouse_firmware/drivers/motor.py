"""One motor on one half of a DRV8833."""

from machine import PWM, Pin

from ..const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_FULL = const(65535)


class Motor:
    """Driven in slow decay, which keeps speed nearly linear in duty. Safe in the tick."""

    def __init__(self, pins: "Sequence[int]", pwm_hz: int, polarity: int) -> None:
        self.polarity = polarity
        self._in1, self._in2 = [PWM(Pin(pin), freq=pwm_hz, duty_u16=0) for pin in pins]

    def drive(self, duty: int) -> None:
        """From -65535 to 65535, forward positive; more is clipped, and 0 brakes."""
        duty *= self.polarity
        if duty >= 0:
            self._in1.duty_u16(_FULL)
            self._in2.duty_u16(_FULL - duty if duty < _FULL else 0)
        else:
            self._in2.duty_u16(_FULL)
            self._in1.duty_u16(_FULL + duty if duty > -_FULL else 0)

    def coast(self) -> None:
        """Let the wheel turn freely."""
        self._in1.duty_u16(0)
        self._in2.duty_u16(0)
