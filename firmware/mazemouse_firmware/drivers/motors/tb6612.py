"""One motor on one half of a TB6612FNG."""

from machine import PWM, Pin

from ...parts import FULL_DUTY


class Motor:
    """One motor. `pins` are IN1, IN2, PWM and, unless it is tied high, STBY. Safe in the tick.

    With one input high, the chip drives while PWM is high and brakes while it is low.
    """

    def __init__(self, pins: "list[int]", pwm_hz: int, polarity: int) -> None:
        self._set_duty = PWM(Pin(pins[2]), freq=pwm_hz, duty_u16=0).duty_u16
        self._inputs = [Pin(pin, Pin.OUT, value=0) for pin in pins[:2]]
        for standby in pins[3:]:
            Pin(standby, Pin.OUT, value=1)
        self.set_polarity(polarity)

    def set_polarity(self, polarity: int) -> None:
        self._forward, self._backward = self._inputs[::polarity]

    def drive(self, duty: int) -> None:
        """From -65535 to 65535, forward positive; more is clipped, and 0 brakes."""
        if duty >= 0:
            self._forward.on()
            self._backward.off()
        else:
            self._backward.on()
            self._forward.off()
            duty = -duty
        self._set_duty(duty if duty < FULL_DUTY else FULL_DUTY)
