"""The yaw axis of an LSM6DSO on I2C."""

from array import array

from ...const import const, made_at_boot
from ..board.i2c import find_chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

_ADDRESSES = (0x6B, 0x6A)  # with SA0 high, and low
_WHO_AM_I = const(0x0F)
_CTRL2_G = const(0x11)
_CTRL3_C = const(0x12)
_OUTZ_L_G = const(0x26)


@made_at_boot
class Gyro:
    mdps_per_count = 35.0

    def __init__(self, bus: "I2C", polarity: int) -> None:
        """Raises OSError if none answers."""
        address = find_chip(_ADDRESSES, lambda at: bus.readfrom_mem(at, _WHO_AM_I, 1) == b"\x6c")
        self._address = address
        self._polarity = polarity
        self._bus = bus
        self._rate = array("h", [0])  # low byte first, on the chip and on the RP2040
        bus.writeto_mem(address, _CTRL3_C, b"\x44")  # both bytes from one sample, in one read
        bus.writeto_mem(address, _CTRL2_G, b"\x78")  # 833 Hz, 1000 degrees a second

    def rate(self) -> int:
        """In counts, anticlockwise, bias and all. Safe in the tick."""
        self._bus.readfrom_mem_into(self._address, _OUTZ_L_G, self._rate)
        return self._rate[0] * self._polarity
