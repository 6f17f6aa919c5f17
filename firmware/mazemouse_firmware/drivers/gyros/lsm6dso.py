"""The yaw axis of an LSM6DSO on I2C."""

from array import array

from machine import I2C, Pin

from ...const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ADDRESS = const(0x6B)
_WHO_AM_I = const(0x0F)
_CTRL2_G = const(0x11)
_CTRL3_C = const(0x12)
_OUTZ_L_G = const(0x26)


class Gyro:
    mdps_per_count = 35

    def __init__(self, bus: "I2C", polarity: int) -> None:
        self._polarity = polarity
        self._bus = bus
        self._rate = array("h", [0])  # low byte first, on the chip and on the RP2040
        bus.writeto_mem(_ADDRESS, _CTRL3_C, b"\x44")  # both bytes from one sample, in one read
        bus.writeto_mem(_ADDRESS, _CTRL2_G, b"\x78")  # 833 Hz, 1000 degrees a second

    def rate(self) -> int:
        """In counts, anticlockwise, bias and all. Safe in the tick."""
        self._bus.readfrom_mem_into(_ADDRESS, _OUTZ_L_G, self._rate)
        return self._rate[0] * self._polarity


def find_gyro(pins: "Sequence[int]", polarity: int) -> "Gyro | None":
    """None if no LSM6DSO answers, so that the robot still boots and can say so."""
    sda, scl = pins
    # Pairs of pins belong to I2C0 and I2C1 by turns.
    bus = I2C(sda >> 1 & 1, sda=Pin(sda), scl=Pin(scl), freq=400_000)
    try:
        if bus.readfrom_mem(_ADDRESS, _WHO_AM_I, 1) == b"\x6c":
            return Gyro(bus, polarity)
    except OSError:
        pass
    return None
