"""The two serial ports. Neither waits for a host: each moves what it can and returns."""

import select
import sys
from time import sleep_us, ticks_ms

from machine import UART, Pin, mem32

from ...const import const, made_at_boot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_READ_BYTES = const(128)
_UART_BUFFER_BYTES = const(256)
_FRAME_NUMBER = 0x5011_0048  # the USB controller's SOF_RD, which a host advances every millisecond
_FRAME_MASK = const(0x7FF)
_FRAME_US = const(1100)


@made_at_boot
class UsbPort:
    """Standard input and output. Byte 3 never arrives: it raises KeyboardInterrupt."""

    def __init__(self) -> None:
        self._input, self._output = sys.stdin.buffer, sys.stdout.buffer
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)
        self._had_frames = True
        self._frame_lag_ms = ticks_ms() - mem32[_FRAME_NUMBER]

    def read(self) -> bytes:
        """Some of what has arrived, or nothing."""
        data = b""  # `ipoll` is `poll` without a new list each time
        while any(self._readable.ipoll(0)) and len(data) < _READ_BYTES:
            data += self._input.read(1)
        return data

    def write(self, data: bytes) -> int:
        """Returns how many bytes were taken."""
        if any(self._writable.ipoll(0)) and not self._is_plugged_in():
            return len(data)  # and lost, as on a wire
        # A poll promises room for one byte only, and one too many blocks for half a second.
        for sent in range(len(data)):
            if not (any(self._writable.ipoll(0)) and self._output.write(data[sent : sent + 1])):
                return sent
        return len(data)

    def _is_plugged_in(self) -> bool:
        """If the cable is pulled while a program has the port open, a poll always says writable.

        But the frames stop. If they have kept pace with our clock, we need not wait for one.
        """
        frame, before_ms = mem32[_FRAME_NUMBER], self._frame_lag_ms
        self._frame_lag_ms = ticks_ms() - frame
        if not (self._had_frames and (self._frame_lag_ms - before_ms + 1) & _FRAME_MASK <= 2):
            sleep_us(_FRAME_US)
            self._had_frames = mem32[_FRAME_NUMBER] != frame
        return self._had_frames


@made_at_boot
class UartPort:
    """A UART, for a Bluetooth serial module."""

    def __init__(self, pins: "Sequence[int]", baud: int) -> None:
        tx, rx = pins
        self._uart = UART(
            (tx + 4) >> 3 & 1,  # GP0, 12, 16 and 28 belong to UART0; GP4, 8, 20 and 24 to UART1
            baudrate=baud,
            tx=Pin(tx),
            rx=Pin(rx),
            txbuf=_UART_BUFFER_BYTES,
            rxbuf=_UART_BUFFER_BYTES,
            timeout=0,
        )

    def read(self) -> bytes:
        """Some of what has arrived, or nothing."""
        waiting = self._uart.any()  # asking for more would wait for it
        return (self._uart.read(min(waiting, _READ_BYTES)) or b"") if waiting else b""

    def write(self, data: bytes) -> int:
        """Returns how many bytes were taken."""
        return self._uart.write(data) or 0
