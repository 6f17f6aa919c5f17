"""A stand-in for `machine.I2C`."""

import errno
from typing import Any

from ..devices.chip import Chip, Glitch
from .device import Device
from .pins import Pin


class I2C(Device):
    def __init__(
        self, bus: int, *, sda: Pin, scl: Pin, freq: int = 400_000, timeout: int = 50_000
    ) -> None:
        if bus not in (0, 1):
            raise ValueError(f"I2C({bus}) doesn't exist")
        if scl.number & 3 != 2 * bus + 1:
            raise ValueError("bad SCL pin")
        if sda.number & 3 != 2 * bus:
            raise ValueError("bad SDA pin")
        self._bus = self.board.wiring.chips.buses[sda.number, scl.number]
        self._bus.is_taken = False
        self._byte_us = 9_000_000 // freq
        self._bus.timeout_us = timeout  # MicroPython has one object a bus, so the last one counts

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self._bus.answering(address)]

    def writeto(self, address: int, data: bytes) -> None:
        for chip in self._talk_to(address, 1 + len(data), is_write=True):
            chip.write(bytes(data))

    def readfrom(self, address: int, length: int) -> bytes:
        return _heard_from(self._talk_to(address, 1 + length), length)

    def writeto_mem(self, address: int, register: int, data: bytes, *, addrsize: int = 8) -> None:
        self.writeto(address, register.to_bytes(addrsize // 8) + bytes(data))

    def readfrom_mem(self, address: int, register: int, length: int, *, addrsize: int = 8) -> bytes:
        chips = self._talk_to(address, 2 + addrsize // 8 + length)
        for chip in chips:
            chip.write(register.to_bytes(addrsize // 8))
        return _heard_from(chips, length)

    def readfrom_mem_into(
        self, address: int, register: int, buffer: Any, *, addrsize: int = 8
    ) -> None:
        view = memoryview(buffer).cast("B")
        view[:] = self.readfrom_mem(address, register, len(view), addrsize=addrsize)

    def _talk_to(self, address: int, length: int, is_write: bool = False) -> list[Chip]:
        """The chips that take part, which are none if the one addressed has lost its place."""
        bus, clock = self._bus, self.board.clock
        if bus.is_busy:  # an interrupt has broken into another message
            raise OSError(errno.EIO, "EIO")
        bus.is_busy = True
        try:
            clock.advance(0)
            began_us = clock.now_us
            clock.advance(bus.timeout_us if bus.is_held or bus.is_taken else length * self._byte_us)
        finally:
            bus.is_busy = False
        if clock.now_us - began_us >= bus.timeout_us:  # which runs on through any interrupt
            raise OSError(errno.ETIMEDOUT, "ETIMEDOUT")
        if not clock.in_interrupt:
            self.board.wiring.catch_up_roughly()
        chips = bus.answering(address)
        glitch = bus.glitches.pop(0) if bus.glitches else Glitch.NONE
        if not chips or glitch is Glitch.FAILS or (is_write and glitch is Glitch.ALL_ONES):
            raise OSError(errno.EIO, "EIO")
        return chips if glitch is Glitch.NONE else []


def _heard_from(chips: list[Chip], length: int) -> bytes:
    data = chips[0].read(length) if chips else b"\xff" * length
    for chip in chips[1:]:  # any chip can pull the line low
        data = bytes(a & b for a, b in zip(data, chip.read(length), strict=True))
    return data
