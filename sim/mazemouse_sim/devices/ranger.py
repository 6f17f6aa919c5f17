"""What the time-of-flight rangers have in common: a reset pin, a rhythm and a latched result."""

from collections.abc import Callable
from typing import NamedTuple

from ..physics.ranging import Optics
from .chip import Chip

_BOOT_US = 1200


class Sense(NamedTuple):
    now_us: Callable[[], int]
    # What it makes of its view between two moments: a range in mm, or None if too little returns.
    range_mm: Callable[[int, int], float | None]
    slowness: float = 1.0  # of its oscillator


class Ranger(Chip):
    """Subclasses `begin` measurements, and `latch` each one's result."""

    optics: Optics
    address_register: int
    clear_register: int  # of the interrupt
    overwrites = True  # whether a new result replaces one that has not been cleared

    def __init__(self, sense: Sense) -> None:
        super().__init__()
        self.unplugged = False
        self._sense = sense
        self._awake_us: int | None = 0
        self.reset()

    def reset(self) -> None:
        self.address = 0x29
        self.registers[:] = bytes(len(self.registers))
        self.ready = False
        self.due_us: int | None = None
        self._period_us = 0
        self._window_us = (0, 0)

    def set_xshut(self, high: bool) -> None:
        if not high:
            self._awake_us = None
            self.reset()
        elif self._awake_us is None:
            self._awake_us = self._sense.now_us() + _BOOT_US

    def answering(self, address: int) -> list[Chip]:
        if address != self.address or self.unplugged or self._awake_us is None:
            return []
        return [self] if self._sense.now_us() >= self._awake_us else []

    def begin(self, takes_us: float, lit_us: tuple[float, float], period_us: float = 0) -> None:
        """The light is gathered between the two times `lit_us` before the result is ready."""
        slowness = self._sense.slowness
        self.due_us = self._sense.now_us() + round(takes_us * slowness)
        self._period_us = round(max(period_us, takes_us) * slowness) if period_us else 0
        self._window_us = (round(lit_us[0] * slowness), round(lit_us[1] * slowness))

    def write(self, data: bytes) -> None:
        self.refresh()
        super().write(data)

    def set(self, register: int, value: int) -> None:
        super().set(register, value)
        if register == self.address_register:
            self.address = value & 0x7F
        elif register == self.clear_register and value & 1:
            self.ready = False

    def refresh(self) -> None:
        due_us, period_us, now_us = self.due_us, self._period_us, self._sense.now_us()
        if due_us is not None and now_us >= due_us and not self.hung:
            last_us = due_us + ((now_us - due_us) // period_us * period_us if period_us else 0)
            self.due_us = last_us + period_us if period_us else None
            if self.overwrites or not self.ready:
                done_us = last_us if self.overwrites else due_us
                self.ready = True
                self.latch(self._sense.range_mm(*(done_us - us for us in self._window_us)))
        self.show_state()

    def latch(self, range_mm: float | None) -> None:
        raise NotImplementedError

    def show_state(self) -> None:
        """Put `ready`, and whether it is busy, into the registers."""
        raise NotImplementedError
