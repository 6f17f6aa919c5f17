"""The robot's end of one port: every command is answered, and none is obeyed twice."""

from ..const import made_at_boot
from .frames import (
    MAX_LINE,
    PROTOCOL,
    TO_HOST,
    TO_ROBOT,
    UNNUMBERED,
    FrameReader,
    encode,
    escape,
    is_later,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MAX_OUTBOX = 3 * MAX_LINE
_MOST_EVENTS = 2


@made_at_boot
class Channel:
    """`port` reads and writes without blocking; `obey` turns a command into its answer."""

    def __init__(self, port: "Any", boot: str, obey: "Callable[[str], str]") -> None:
        self._port = port
        self._boot = boot
        self._obey = obey
        self._reader = FrameReader(TO_ROBOT)
        self._outbox = b""
        self._events: "list[str]" = []
        self._sequence = UNNUMBERED
        self._command = self._answer = ""

    def serve(self) -> None:
        data = self._port.read()
        while self._events:
            self._tell_oldest()
        if data:
            for sequence, boot, command in self._reader.feed(data):
                answer = self._answer_to(sequence, boot, command)
                # A host that is not reading loses answers, and asks again when it is.
                if len(self._outbox) < _MAX_OUTBOX:
                    self._outbox += encode(TO_HOST, sequence, self._boot, answer)
        if self._outbox:
            self._flush()

    def announce(self, event: str) -> None:
        """Telemetry, if a host has spoken here. It waits for `serve`, as a turn may be due."""
        if self._sequence != UNNUMBERED:
            self._events.append(event)
            if len(self._events) > _MOST_EVENTS:
                self._tell_oldest()

    def _tell_oldest(self) -> None:
        """It is dropped if anything else is waiting to go."""
        event = self._events.pop(0)
        if not self._outbox:
            self._outbox = encode(TO_HOST, UNNUMBERED, self._boot, event)
            self._flush()

    def _flush(self) -> None:
        self._outbox = self._outbox[self._port.write(self._outbox) :]

    def _answer_to(self, sequence: int, boot: str, command: str) -> str:
        if sequence == UNNUMBERED:
            # The hello changes nothing, so a late copy cannot make an old command look new.
            word, _, token = command.partition(" ")
            if word != "hello":
                return "no bad only hello has no number"
            return f"hello {escape(token[:8])} {PROTOCOL} {self._sequence}"
        if boot != self._boot:
            return "no rebooted"
        if sequence == self._sequence and command == self._command:
            return self._answer
        if self._sequence != UNNUMBERED and not is_later(sequence, self._sequence):
            return "no stale"
        self._sequence, self._command = sequence, command
        self._answer = self._obey(command)
        return self._answer
