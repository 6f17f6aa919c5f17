"""What the firmware asks of each kind of driver. It is for type checkers, and is not deployed."""

from array import array
from collections.abc import Sequence
from typing import Protocol

from .rangers.mount import Mount


class Motor(Protocol):
    """Motor(pins, pwm_hz, polarity) leaves it off."""

    def set_polarity(self, polarity: int) -> None: ...

    def drive(self, duty: int) -> None:
        """From -65535 to 65535, forward positive; more is clipped, and 0 brakes."""


class Encoder(Protocol):
    """Encoder(side, pins, polarity), where the left side is 0 and the right 1."""

    def set_polarity(self, polarity: int) -> None: ...

    def moved(self) -> int:
        """Counts since the last call, forward positive."""


class Gyro(Protocol):
    """Gyro(bus, polarity) raises OSError if the chip does not answer."""

    mdps_per_count: float

    def rate(self) -> int:
        """In counts, anticlockwise, bias and all."""


class WallSensors(Protocol):
    """Everything goes by sensor, from the leftmost to the rightmost."""

    model: str  # the package in motion/sensing that makes sense of them
    mounts: Sequence[Mount]
    readings: "array[int]"

    @property
    def dark(self) -> Sequence[int]:
        """What each reads of the room's own light, if they can tell."""

    def sample(self, mask: int = -1) -> None:
        """Renew the readings whose bits are set."""

    def darken(self) -> None: ...
