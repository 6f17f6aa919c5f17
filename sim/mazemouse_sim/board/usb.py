"""USB serial, which MicroPython offers as standard input and output."""

from __future__ import annotations

from collections.abc import Callable

from .clock import NEVER, Alarm, Clock

_BUFFER_BYTES = 4096  # the board's and the host's together
_BLOCKED_WRITE_US = 500_000
_POLL_US = 10
_CTRL_C_US = 2000  # on its way, so that it may arrive at any point of a tick


class CtrlC(KeyboardInterrupt):
    """Byte 3 reached the board. This is not the host's own Ctrl-C."""


class UsbSerial:
    """The host uses `send` and `receive`; the rest is `sys.stdin` and `sys.stdout` in one."""

    def __init__(self, clock: Clock) -> None:
        self.to_robot, self.from_robot = bytearray(), bytearray()
        self.on_output: Callable[[], None] | None = None  # set while a host holds DTR
        self.buffer = self
        self._clock = clock
        self._interrupt = clock.urgent_alarm = Alarm(clock, self._raise_ctrl_c)
        self._behind_ctrl_c = bytearray()

    def send(self, data: bytes) -> None:
        if 3 in data and self._interrupt.due_us == NEVER:
            self._interrupt.set(self._clock.now_us + _CTRL_C_US)
        queue = self.to_robot if self._interrupt.due_us == NEVER else self._behind_ctrl_c
        queue += data.replace(b"\x03", b"")

    def receive(self) -> bytes:
        data = bytes(self.from_robot)
        self.from_robot.clear()
        return data

    def next_arrival_us(self) -> int:
        return self._clock.now_us if self.from_robot else NEVER

    def forget_input(self) -> None:
        self._interrupt.cancel()
        self.to_robot.clear()
        self._behind_ctrl_c.clear()

    def read(self, count: int) -> bytes:
        while len(self.to_robot) < count:
            self._clock.advance(1000)
        data = bytes(self.to_robot[:count])
        del self.to_robot[:count]
        return data

    def write(self, data: bytes) -> int:
        if self.on_output is None:
            return len(data)
        if not self.from_robot:
            self.on_output()
        elif not self.has_room():
            self._clock.advance(_BLOCKED_WRITE_US)
            if not self.has_room():
                return len(data)
        self.from_robot += data
        return len(data)

    def has_room(self) -> bool:
        if len(self.from_robot) >= _BUFFER_BYTES:
            self._clock.advance(_POLL_US)  # the host may read meanwhile
        return len(self.from_robot) < _BUFFER_BYTES

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self.write((sep.join(map(str, values)) + end).replace("\n", "\r\n").encode())

    def _raise_ctrl_c(self) -> None:
        self.to_robot += self._behind_ctrl_c
        self._behind_ctrl_c.clear()
        raise CtrlC
