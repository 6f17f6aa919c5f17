"""The built-in drivers, and what each needs of a profile."""

from __future__ import annotations

from typing import NamedTuple

from mazemouse_firmware.parts import NO_GYRO, PULSED
from mazemouse_firmware.profile import Part

PARTS: tuple[Part, ...] = ("motors", "encoders", "sensors", "gyro")


class PinList(NamedTuple):
    """What each place in a motor's or an encoder's list of pins is for."""

    signals: tuple[str, ...]
    pwm: tuple[int, ...] = ()  # the places that carry PWM
    shared: tuple[str, ...] = ()  # signals that may follow, and that both sides may have on one pin


MOTORS = {
    "two_inputs": PinList(("IN1", "IN2"), pwm=(0, 1)),
    "direction_pwm": PinList(("direction", "PWM"), pwm=(1,)),
    "tb6612": PinList(("IN1", "IN2", "PWM"), pwm=(2,), shared=("STBY",)),
}
ENCODERS = {
    "quadrature": PinList(("A", "B")),
    "a_xor_b": PinList(("A xor B", "B")),
    "one_channel": PinList(("pulses",)),
}
# The ranges in mm between which each can be relied on.
RANGERS = {"vl53l0x": (30, 1000), "vl53l1x": (40, 1000), "vl6180x": (10, 140)}
GYROS = ("lsm6dso", "mpu6050")

BUILT_IN_DRIVERS = {
    "motors": tuple(MOTORS),
    "encoders": tuple(ENCODERS),
    "sensors": (PULSED, *RANGERS),
    "gyro": (*GYROS, NO_GYRO),
}
