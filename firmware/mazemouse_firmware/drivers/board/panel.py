"""What the owner presses and sees: buttons and LEDs."""

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Button:
    """A switch to ground. It is not debounced."""

    def __init__(self, pin: int) -> None:
        self._pin = Pin(pin, Pin.IN, Pin.PULL_UP)

    def is_down(self) -> bool:
        return not self._pin.value()


class Leds:
    def __init__(self, pins: "Sequence[int]") -> None:
        self._pins = [Pin(pin, Pin.OUT, value=0) for pin in pins]

    def show(self, bits: int) -> None:
        """Bits 0, 1 and 2 light the left, centre and right LEDs; higher ones, the mezzanine's."""
        for pin in self._pins:
            pin.value(bits & 1)
            bits >>= 1
