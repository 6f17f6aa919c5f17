"""A VL6180X's ranger. Its light sensor and history buffer are left out."""

from ..physics.ranging import Optics
from .ranger import Ranger

_MODEL_ID, _INTERRUPT_CONFIG, _INTERRUPT_CLEAR, _FRESH_OUT_OF_RESET = 0x00, 0x14, 0x15, 0x16
_START, _PERIOD, _MAX_CONVERGENCE, _OFFSET = 0x18, 0x1B, 0x1C, 0x24
_RANGE_STATUS, _INTERRUPT_STATUS, _RANGE_VAL = 0x4D, 0x4F, 0x62
_AVERAGING, _DEVICE_ADDRESS = 0x10A, 0x212
_PRE_CALIBRATION_US, _CONVERGENCE_US = 3200, 1000
_NO_CONVERGENCE, _UNDERFLOW, _OVERFLOW = 7, 14, 15
_NEW_SAMPLE = 4


class Vl6180x(Ranger):
    number_bytes = 2
    address_register, clear_register = _DEVICE_ADDRESS, _INTERRUPT_CLEAR
    optics = Optics(25, offset_mm=13, scale_percent=2, noise_mm=1.5, nearest_mm=5, reach_mm=185)

    def reset(self) -> None:
        super().reset()
        self._error = 0
        after_reset = {_MODEL_ID: 0xB4, _FRESH_OUT_OF_RESET: 1, _PERIOD: 0xFF}
        for register, value in {**after_reset, _MAX_CONVERGENCE: 49, _AVERAGING: 48}.items():
            self.registers[register] = value

    def set(self, register: int, value: int) -> None:
        super().set(register, value)
        if register == _START and value & 1:
            self.registers[_START] = value & 2
            if self.due_us is None:
                self._start(continuous=bool(value & 2))
            else:
                self.due_us = None

    def _start(self, continuous: bool) -> None:
        averaging_us = 1300 + 64.5 * self.registers[_AVERAGING]
        fixed_us = _PRE_CALIBRATION_US + averaging_us
        period_us = 10_000 * (self.registers[_PERIOD] + 1)
        # A period with no room for the longest measurement is missed.
        while period_us < fixed_us + 1000 * self.registers[_MAX_CONVERGENCE]:
            period_us *= 2
        lit_us = (averaging_us + _CONVERGENCE_US, averaging_us)
        self.begin(fixed_us + _CONVERGENCE_US, lit_us, period_us if continuous else 0)

    def latch(self, range_mm: float | None) -> None:
        if range_mm is None:
            self._error, self.registers[_RANGE_VAL] = _NO_CONVERGENCE, 255
            return
        range_mm += int.from_bytes(self.registers[_OFFSET : _OFFSET + 1], signed=True)
        self._error = _UNDERFLOW if range_mm < 0 else _OVERFLOW if round(range_mm) >= 255 else 0
        self.registers[_RANGE_VAL] = max(0, min(round(range_mm), 255))

    def show_state(self) -> None:
        registers = self.registers
        signalled = self.ready and registers[_INTERRUPT_CONFIG] & 7 == _NEW_SAMPLE
        registers[_INTERRUPT_STATUS] = _NEW_SAMPLE * signalled
        registers[_RANGE_STATUS] = self._error << 4 | (self.due_us is None)
