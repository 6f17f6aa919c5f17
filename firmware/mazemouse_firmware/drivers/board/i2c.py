"""The two I2C buses."""

from time import sleep_us

from machine import I2C, Pin

from ...const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

WRONG_CHIP = "another kind of chip answers"

_FAST_MODE_HZ = const(400_000)
# A held bus keeps the tick waiting for this long, and the motors at their last duty. It must
# outlast a message of 16 bytes that a tick breaks into.
_TIMEOUT_US = const(3000)
_CLEARING_CLOCKS = const(9)
_HALF_CLOCK_US = const(5)


def is_held(pins: "Sequence[int]") -> bool:
    """Whether a chip holds SDA low. Ask between transfers."""
    return not Pin(pins[0]).value()


def open_bus(pins: "Sequence[int]") -> "I2C":
    """Frees it first if it is held, as a restart in the middle of a transfer can leave it.

    MicroPython has one object for each bus, so drivers that have it already go on working.
    """
    sda, scl = pins
    if not Pin(sda, Pin.IN, Pin.PULL_UP).value():
        # The I2C specification's bus clear: nine clocks end any byte. A start and a stop follow.
        _pulse(scl, _CLEARING_CLOCKS)
        _pulse(sda, 1)
    # Pairs of pins belong to I2C0 and I2C1 by turns.
    return I2C((sda >> 1) & 1, sda=Pin(sda), scl=Pin(scl), freq=_FAST_MODE_HZ, timeout=_TIMEOUT_US)


def _pulse(number: int, times: int) -> None:
    pin = Pin(number, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    for state in (0, 1) * times:
        pin.value(state)
        sleep_us(_HALF_CLOCK_US)


def find_chip(addresses: "Sequence[int]", is_it_at: "Callable[[int], bool]") -> int:
    """The first address that has the chip. Raises OSError, of WRONG_CHIP if another is there."""
    cause = "no chip answers"
    for address in addresses:
        try:
            if is_it_at(address):
                return address
            cause = WRONG_CHIP
        except OSError:
            pass
    raise OSError(cause)
