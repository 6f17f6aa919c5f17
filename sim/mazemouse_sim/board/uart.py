"""The UART header, and a stand-in for `machine.UART`."""

from __future__ import annotations

import math
from collections.abc import Callable

from .clock import NEVER, Clock
from .device import Device, integer
from .pins import Pin

_TX_PINS = ((0, 12, 16, 28), (4, 8, 20, 24))  # by UART; RX is one higher
_FIFO_BYTES = 32


class Wire:
    """One direction of a serial line. A byte takes ten bits' time."""

    def __init__(self, clock: Clock, baud: int) -> None:
        self.baud = baud
        self.queued = bytearray()  # on their way, or arrived and not yet taken
        self._clock = clock
        self._quiet_us = 0.0

    def put(self, data: bytes) -> None:
        self._quiet_us = max(self._quiet_us, self._clock.now_us) + len(data) * 1e7 / self.baud
        self.queued += data

    def on_their_way(self) -> int:
        return max(0, math.ceil((self._quiet_us - self._clock.now_us) * self.baud / 1e7 - 1e-3))

    def take(self) -> bytes:
        arrived = bytes(self.queued[: max(0, len(self.queued) - self.on_their_way())])
        del self.queued[: len(arrived)]
        return arrived

    def next_line_us(self) -> int:
        """When the next line, or else the last byte, will have arrived."""
        if not self.queued:
            return NEVER
        newline = self.queued.find(b"\n")
        after_it = 0 if newline < 0 else len(self.queued) - newline - 1
        return math.ceil(self._quiet_us - after_it * 1e7 / self.baud)


class UartHeader:
    """The far end of the UART, where the host plugs in."""

    def __init__(self, clock: Clock, baud: int) -> None:
        self.to_robot, self.from_robot = Wire(clock, baud), Wire(clock, baud)
        self.on_output: Callable[[], None] | None = None  # set while a host is connected
        self.device: UART | None = None

    def send(self, data: bytes) -> None:
        if self.device:
            self.device.any()  # what has overflowed is dropped now, not hoarded
            self.to_robot.put(data)

    def receive(self) -> bytes:
        return self.from_robot.take()

    def next_arrival_us(self) -> int:
        return self.from_robot.next_line_us()


class UART(Device):
    def __init__(
        self,
        number: int,
        baudrate: int = 115200,
        *,
        tx: Pin,
        rx: Pin,
        txbuf: int = 256,
        rxbuf: int = 256,
        timeout: int = 0,
    ) -> None:
        if number not in (0, 1):
            raise ValueError(f"UART({number}) doesn't exist")
        if tx.number not in _TX_PINS[number]:
            raise ValueError("bad TX pin")
        if rx.number - 1 not in _TX_PINS[number]:
            raise ValueError("bad RX pin")
        if timeout:
            raise NotImplementedError("the simulated UART never waits")
        wired = self.board.profile["pins"].get("uart") == [tx.number, rx.number]
        self._header = self.board.uart if wired else UartHeader(self.board.clock, baudrate)
        self._header.device = self
        self._header.to_robot.baud = self._header.from_robot.baud = integer(baudrate)
        self._incoming = self._header.to_robot
        self._received = bytearray()
        self._tx_bytes, self._rx_bytes = txbuf, rxbuf

    def any(self) -> int:
        if self._incoming.queued:
            self._received += self._incoming.take()
            del self._received[self._rx_bytes :]
        return len(self._received)

    def read(self, count: int) -> bytes | None:
        self.any()
        data = bytes(self._received[:count])
        del self._received[:count]
        return data or None

    def write(self, data: bytes) -> int | None:
        """Takes what fits the buffer, and returns None if nothing does."""
        header = self._header
        taken = data[: max(0, self._tx_bytes - header.from_robot.on_their_way())]
        if not taken:
            self.board.spend_a_moment()
            return None if data else 0
        header.from_robot.put(taken)
        if header.on_output:
            header.on_output()
        else:
            header.receive()
        return len(taken)

    def overrun(self) -> None:
        """Interrupts have been off since `any` was last called, so only the FIFO was filled."""
        self._received += self._incoming.take()[:_FIFO_BYTES]
        del self._received[self._rx_bytes :]
