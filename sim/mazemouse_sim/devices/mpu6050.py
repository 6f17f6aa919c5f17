"""An MPU-6050, or a clone with another WHO_AM_I. Only its yaw axis moves, and it wakes asleep."""

from collections.abc import Callable

from .chip import Chip

_SMPLRT_DIV, _CONFIG, _GYRO_CONFIG, _GYRO_ZOUT_H = 0x19, 0x1A, 0x1B, 0x47
_PWR_MGMT_1, _WHO_AM_I = 0x6B, 0x75
_RESET, _SLEEP = 0x80, 0x40
_COUNTS_PER_DEG_S = (131, 65.5, 32.8, 16.4)  # by range bits
_FILTER_DELAY_US = (980, 1900, 2800, 4800, 8300, 13_400, 18_600, 0)  # by bandwidth bits


class Mpu6050(Chip):
    address = 0x68

    def __init__(
        self, rate_deg_s: Callable[[], float], now_us: Callable[[], int], identity: int = 0x68
    ) -> None:
        super().__init__()
        self._identity = identity
        self._rate_deg_s, self._now_us = rate_deg_s, now_us
        self._then_us = 0
        self._output = 0.0
        self.reset()

    def reset(self) -> None:
        self.registers[:] = bytes(len(self.registers))
        self.registers[_WHO_AM_I], self.registers[_PWR_MGMT_1] = self._identity, _SLEEP

    def set(self, register: int, value: int) -> None:
        super().set(register, value)
        if register == _PWR_MGMT_1 and value & _RESET:
            self.reset()

    def refresh(self) -> None:
        registers, elapsed_us = self.registers, self._now_us() - self._then_us
        bandwidth = registers[_CONFIG] & 7
        sample_us = (1000 if 0 < bandwidth < 7 else 125) * (1 + registers[_SMPLRT_DIV])
        if registers[_PWR_MGMT_1] & _SLEEP or elapsed_us < sample_us or self.hung:
            return
        self._then_us += elapsed_us
        # A first-order lag with the filter's delay, and half a sample's.
        delay_us = _FILTER_DELAY_US[bandwidth] + sample_us / 2
        self._output += (self._rate_deg_s() - self._output) * elapsed_us / (elapsed_us + delay_us)
        counts = round(self._output * _COUNTS_PER_DEG_S[registers[_GYRO_CONFIG] >> 3 & 3])
        clipped = max(-32768, min(32767, counts))
        registers[_GYRO_ZOUT_H : _GYRO_ZOUT_H + 2] = clipped.to_bytes(2, signed=True)
