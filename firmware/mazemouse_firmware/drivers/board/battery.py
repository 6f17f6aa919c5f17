"""The battery's voltage, through a divider to an analogue input."""

from machine import ADC, Pin

from ...const import const

_SAMPLES = const(8)
_LEAST_V = 2  # under this it is switched off, and the board is running from USB
_VOLTS_PER_COUNT = 3.3 / 65535


class Battery:
    """`divider` is the battery's voltage over the pin's: (upper + lower resistor) / lower."""

    def __init__(self, pin: int, divider: float, low_v: float) -> None:
        self._low_v = low_v
        self._input = ADC(Pin(pin))
        self._volts_per_count = _VOLTS_PER_COUNT * divider

    def volts(self) -> float:
        """Call at rest: the motors pull it down, and the tick may be using the converter."""
        total = sum([self._input.read_u16() for _ in range(_SAMPLES)])
        return float(self._volts_per_count * total / _SAMPLES)

    def is_low(self) -> bool:
        return _LEAST_V < self.volts() < self._low_v
