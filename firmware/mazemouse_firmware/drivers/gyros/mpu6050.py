"""The yaw axis of an MPU-6050 on I2C, or of a relative or clone with the same registers."""

from time import sleep_ms

from ...const import const, made_at_boot
from ..board.i2c import find_chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

_ADDRESSES = (0x68, 0x69)  # with AD0 low, and high
_SMPLRT_DIV = const(0x19)
_CONFIG = const(0x1A)
_GYRO_CONFIG = const(0x1B)
_GYRO_ZOUT_H = const(0x47)
_PWR_MGMT_1 = const(0x6B)
_WHO_AM_I = const(0x75)
_START_UP_MS = const(35)
_RESET_MS = const(100)

# By WHO_AM_I: the MPU-6050, 6500, 9250, a clone, the 9255, 6515 and 6880, and the ICM-20689.
_COMPATIBLE = b"\x68\x70\x71\x72\x73\x74\x78\x98"
# A chip with no such register, and the ICM-20690, whose range bits are elsewhere.
_INCOMPATIBLE = b"\x00\xff\x20"
_POWER_AFTER_RESET = b"\x40\x01\x41"  # asleep, awake on the best clock, or asleep on it


@made_at_boot
class Gyro:
    mdps_per_count = 1000 / 32.8

    def __init__(self, bus: "I2C", polarity: int) -> None:
        """Raises OSError if none answers."""
        self._address = address = find_chip(_ADDRESSES, lambda at: _is_compatible(bus, at))
        self._polarity = polarity
        self._bus = bus
        self._bytes = bytearray(2)
        bus.writeto_mem(address, _PWR_MGMT_1, b"\x03")  # awake, and clocked by the Z gyro
        bus.writeto_mem(address, _CONFIG, b"\x01")  # a bandwidth of 188 Hz
        bus.writeto_mem(address, _SMPLRT_DIV, b"\x00")  # 1000 samples a second
        bus.writeto_mem(address, _GYRO_CONFIG, b"\x10")  # 1000 degrees a second
        sleep_ms(_START_UP_MS)

    def rate(self) -> int:
        """In counts, anticlockwise, bias and all. Safe in the tick."""
        data = self._bytes
        self._bus.readfrom_mem_into(self._address, _GYRO_ZOUT_H, data)
        unsigned = (data[0] << 8) | data[1]
        return ((unsigned ^ 0x8000) - 0x8000) * self._polarity


def _is_compatible(bus: "I2C", address: int) -> bool:
    """Clones give many identities, so an unknown one is judged by how it comes out of a reset."""
    identity = bus.readfrom_mem(address, _WHO_AM_I, 1)
    if identity in _COMPATIBLE:
        return True
    if identity in _INCOMPATIBLE:
        return False
    bus.writeto_mem(address, _PWR_MGMT_1, b"\x80")
    sleep_ms(_RESET_MS)
    return bus.readfrom_mem(address, _PWR_MGMT_1, 1) in _POWER_AFTER_RESET
