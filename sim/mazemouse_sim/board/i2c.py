"""A stand-in for `machine.I2C`, and the LSM6DSO gyro that may be on it."""

from __future__ import annotations

import errno
from typing import Any

from .device import Device
from .pins import Pin
from .wiring import Wiring

_ADDRESS = 0x6B
_WHO_AM_I, _CTRL2_G, _OUTZ_L_G = 0x0F, 0x11, 0x26
_DEG_S_PER_COUNT = {0b000: 0.00875, 0b010: 0.0175, 0b100: 0.035, 0b110: 0.07}  # by range bits


class Lsm6dso:
    """Only the yaw axis moves, and only after the gyro has been given a data rate."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._registers = bytearray(128)
        self._registers[_WHO_AM_I] = 0x6C

    def write(self, register: int, data: bytes) -> None:
        self._registers[register : register + len(data)] = data

    def read(self, register: int, length: int) -> bytes:
        registers, plant = self._registers, self._wiring.plant
        control = registers[_CTRL2_G]
        if control >> 4 and plant is not None:
            rate_deg_s = self._wiring.gyro_polarity * plant.gyro_deg_s()
            counts = round(rate_deg_s / _DEG_S_PER_COUNT.get(control >> 1 & 7, 0.004375))
            counts = max(-32768, min(32767, counts))
            registers[_OUTZ_L_G] = counts & 0xFF
            registers[_OUTZ_L_G + 1] = counts >> 8 & 0xFF
        return bytes(registers[register : register + length])


class I2C(Device):
    def __init__(self, bus: int, *, sda: Pin, scl: Pin, freq: int = 400_000) -> None:
        if bus not in (0, 1):
            raise ValueError(f"I2C({bus}) doesn't exist")
        if scl.number & 3 != 2 * bus + 1:
            raise ValueError("bad SCL pin")
        if sda.number & 3 != 2 * bus:
            raise ValueError("bad SDA pin")
        profile = self.board.profile
        connected = profile["gyro"]["fitted"] and profile["pins"]["i2c"] == [sda.number, scl.number]
        self._chips = {_ADDRESS: Lsm6dso(self.board.wiring)} if connected else {}
        self._byte_us = 9_000_000 // freq

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self._talk_to(address, len(data)).write(register, data)

    def readfrom_mem(self, address: int, register: int, length: int) -> bytes:
        return self._talk_to(address, length).read(register, length)

    def readfrom_mem_into(self, address: int, register: int, buffer: Any) -> None:
        view = memoryview(buffer).cast("B")
        view[:] = self.readfrom_mem(address, register, len(view))

    def _talk_to(self, address: int, length: int) -> Lsm6dso:
        clock = self.board.clock
        clock.advance((3 + length) * self._byte_us)
        if not clock.in_interrupt:
            self.board.wiring.catch_up()
        if address not in self._chips:
            raise OSError(errno.EIO, "EIO")
        return self._chips[address]
