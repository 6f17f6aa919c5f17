"""A motor driver with two inputs, such as one half of a DRV8833."""

from machine import PWM, Pin

from ...parts import FULL_DUTY


class Motor:
    """One motor, in slow decay, which keeps speed nearly linear in duty. Safe in the tick."""

    def __init__(self, pins: "list[int]", pwm_hz: int, polarity: int) -> None:
        self._inputs = [PWM(Pin(pin), freq=pwm_hz, duty_u16=0).duty_u16 for pin in pins]
        self.set_polarity(polarity)

    def set_polarity(self, polarity: int) -> None:
        self._set_high, self._set_pulsed = self._inputs[::polarity]

    def drive(self, duty: int) -> None:
        """From -65535 to 65535, forward positive; more is clipped, and 0 brakes."""
        if duty >= 0:
            self._set_high(FULL_DUTY)
            self._set_pulsed(FULL_DUTY - duty if duty < FULL_DUTY else 0)
        else:
            self._set_pulsed(FULL_DUTY)
            self._set_high(FULL_DUTY + duty if duty > -FULL_DUTY else 0)
