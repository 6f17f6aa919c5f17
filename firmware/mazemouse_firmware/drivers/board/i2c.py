"""The two I2C buses."""

from machine import I2C, Pin

from ...const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_FAST_MODE_HZ = const(400_000)


def open_bus(pins: "Sequence[int]") -> "I2C":
    sda, scl = pins
    # Pairs of pins belong to I2C0 and I2C1 by turns.
    return I2C((sda >> 1) & 1, sda=Pin(sda), scl=Pin(scl), freq=_FAST_MODE_HZ)


def find_chip(bus: "I2C", addresses: "Sequence[int]", register: int, identity: bytes) -> int:
    """The first address at which that register holds `identity`. Raises OSError if none does."""
    for address in addresses:
        try:
            if bus.readfrom_mem(address, register, len(identity)) == identity:
                return address
        except OSError:
            pass
    raise OSError("no such chip answers")
