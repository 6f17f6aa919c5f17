"""What the chips on an I2C bus have in common."""

from __future__ import annotations

from enum import Enum, auto


class Chip:
    """A write starts with a register's number, and each byte then moves on to the next."""

    number_bytes = 1
    address: int

    def __init__(self) -> None:
        self.registers = bytearray(1024 if self.number_bytes > 1 else 256)
        self.pointer = 0
        self.hung = False  # it answers, but measures no more

    def reset(self) -> None:
        """As when its supply has dipped."""
        raise NotImplementedError

    def answering(self, address: int) -> list[Chip]:
        """The chips that would answer: this one, or any behind it."""
        return [self] if address == self.address else []

    def write(self, data: bytes) -> None:
        if len(data) >= self.number_bytes:
            self.pointer = int.from_bytes(data[: self.number_bytes])
        for value in data[self.number_bytes :]:
            self.pointer += 1
            self.set((self.pointer - 1) % len(self.registers), value)

    def read(self, length: int) -> bytes:
        first, self.pointer = self.pointer, self.pointer + length
        self.refresh()
        return bytes(self.registers[first : first + length]).ljust(length, b"\0")

    def set(self, register: int, value: int) -> None:
        self.registers[register] = value

    def refresh(self) -> None:
        """Bring the registers up to date, before a read."""

    def word(self, register: int, length: int = 2) -> int:
        return int.from_bytes(self.registers[register : register + length])


class Glitch(Enum):
    """What interference does to one transfer."""

    NONE = auto()
    FAILS = auto()
    ALL_ONES = auto()  # the chip has lost its place, and leaves SDA high. A write fails


class Bus:
    """One pair of wires."""

    def __init__(self) -> None:
        self.chips: list[Chip] = []
        self.is_busy = False
        self.is_held = False  # a chip is holding a line low
        self.is_taken = False  # its pins have been set up as plain ones
        self.glitches: list[Glitch] = []  # of the coming transfers
        self.timeout_us = 0
        self._clocks_owed = 0

    def hold(self, clocks: int) -> None:
        """A chip stops in the middle of a byte with SDA low, and waits for the rest."""
        self.is_held, self._clocks_owed = True, clocks

    def clock(self) -> None:
        """SCL has been pulled low by hand."""
        self._clocks_owed -= 1
        if self._clocks_owed == 0:
            self.is_held = False

    def answering(self, address: int) -> list[Chip]:
        return [found for chip in self.chips for found in chip.answering(address)]
