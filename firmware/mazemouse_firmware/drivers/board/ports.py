"""The two serial ports. Neither ever waits: each moves what it can and returns."""

import select
import sys

from machine import UART, Pin

from ...const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_READ_BYTES = const(128)
_UART_BUFFER_BYTES = const(256)


class UsbPort:
    """Standard input and output. Byte 3 never arrives: it raises KeyboardInterrupt."""

    def __init__(self) -> None:
        self._input, self._output = sys.stdin.buffer, sys.stdout.buffer
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)

    def read(self) -> bytes:
        """Some of what has arrived, or nothing."""
        data = b""  # `ipoll` is `poll` without a new list each time
        while any(self._readable.ipoll(0)) and len(data) < _READ_BYTES:
            data += self._input.read(1)
        return data

    def write(self, data: bytes) -> int:
        """Returns how many bytes were taken."""
        # A poll promises room for one byte only, and one too many blocks for half a second.
        for sent in range(len(data)):
            if not any(self._writable.ipoll(0)):
                return sent
            self._output.write(data[sent : sent + 1])
        return len(data)


class UartPort:
    """For a Bluetooth serial module."""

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
