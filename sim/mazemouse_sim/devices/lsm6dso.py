"""An LSM6DSO. Only its yaw axis moves, and only once the gyro has been given a data rate."""

from collections.abc import Callable

from .chip import Chip

_WHO_AM_I, _CTRL2_G, _CTRL3_C, _OUTZ_L_G = 0x0F, 0x11, 0x12, 0x26
_SOFTWARE_RESET = 0x01
_DEG_S_PER_COUNT = {0b000: 0.00875, 0b010: 0.0175, 0b100: 0.035, 0b110: 0.07}  # by range bits


class Lsm6dso(Chip):
    address = 0x6B

    def __init__(self, rate_deg_s: Callable[[], float], _now_us: Callable[[], int]) -> None:
        super().__init__()
        self._rate_deg_s = rate_deg_s
        self.reset()

    def reset(self) -> None:
        self.registers[:] = bytes(len(self.registers))
        self.registers[_WHO_AM_I], self.registers[_CTRL3_C] = 0x6C, 0x04

    def set(self, register: int, value: int) -> None:
        super().set(register, value)
        if register == _CTRL3_C and value & _SOFTWARE_RESET:
            self.reset()

    def refresh(self) -> None:
        control = self.registers[_CTRL2_G]
        if control >> 4 and not self.hung:
            counts = round(self._rate_deg_s() / _DEG_S_PER_COUNT.get(control >> 1 & 7, 0.004375))
            clipped = max(-32768, min(32767, counts))
            self.registers[_OUTZ_L_G : _OUTZ_L_G + 2] = clipped.to_bytes(2, "little", signed=True)
