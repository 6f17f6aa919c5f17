"""Requests that get through a lossy line: each is numbered, and repeated until it is answered."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mazemouse_firmware.link import frames

from ...errors import BadInput, LinkLost
from .blame import DriverFailed, Drivers
from .ports import OTHER_READER
from .prompt import QUESTIONS, driver_mistake_in, is_at_prompt, why_at_prompt

# A Bluetooth link may be silent for five seconds and then carry on.
PATIENCE_S = 15.0
FIRST_HELLO_S = 5.0
_FIRST_RETRY_S, _SLOWEST_RETRY_S = 0.25, 1.0
_READ_S = 0.05
_ALERT_READ_S = 0.005
_MAX_READ = 4096
_MAX_GREETINGS = 5
_RECENT_BYTES = 8192  # room for a traceback and a profile
_ANSWER_S = 0.4  # for the REPL to print either


class Rebooted(Exception):
    """The robot has restarted or its port has reopened. The request may have been obeyed."""


class Refused(BadInput):
    """The robot said no. `code` is one word, such as "busy"."""

    def __init__(self, answer: str) -> None:
        self.code, _, self.reason = answer[len("no ") :].partition(" ")
        super().__init__(f"The robot refused: {self.reason or self.code}.")


class _Reopened(Exception):
    """The port closed and has opened again, perhaps on another robot."""


class Connection:
    """The line to one robot, and never to another that takes its place on the port.

        connection = Connection("COM3", lambda: open_port("COM3", 115200))
        connection.ask("status") == "idle 0 0"

    `open_port` gives something with pyserial's interface, and is called again if that fails.
    `clock` and `sleep` keep the port's time, which in a simulation is not the wall's.
    `on_wait` is called before each line is sent, and every few milliseconds of a wait. It may
    raise, to give a request up: the robot then obeys that before the next one, or never.
    """

    def __init__(
        self,
        name: str,
        open_port: Callable[[], Any],
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
        on_wait: Callable[[], None] | None = None,
    ) -> None:
        self.name = name
        self.clock = clock
        self.on_event: Callable[[str], None] = lambda event: None
        self._open_port = open_port
        self._sleep = sleep
        self._on_wait = on_wait or (lambda: None)
        self._read_s = _ALERT_READ_S if on_wait else _READ_S
        self.heard_s = clock()  # when the last sound frame came
        self._reader = frames.FrameReader(frames.TO_HOST)
        self._recent = b""  # in this exchange
        self._heard = b""  # in the last few
        self.drivers: Drivers = {}  # the robot's, by which a user's own is named if it fails
        self.boot = ""  # the robot's boot id, as last heard
        self._identity = ""
        self._sequence = frames.UNNUMBERED
        self._in_doubt = False  # whether the port has reopened since the robot was recognised
        self._port: Any = None
        self._open()
        try:
            self._greet(FIRST_HELLO_S)
        except BaseException as error:
            self.close()
            if isinstance(error, LinkLost):
                raise BadInput(str(error)) from None
            raise

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def ask(self, command: str, patience_s: float = PATIENCE_S) -> str:
        """The answer, without its "ok". The robot obeys once, however often it hears."""
        answer = None
        if not self._in_doubt:
            self._sequence = following(self._sequence)
            answer = self._request(self.boot, self._sequence, command, patience_s)
        if answer is None:
            # One that cannot brake is followed by a restart, from the watchdog.
            if mistake := driver_mistake_in(self._heard, self.drivers):
                self._heard = b""
                raise DriverFailed(mistake)
            self._greet(patience_s)
            raise Rebooted
        if answer.startswith("no"):
            raise Refused(answer)
        return answer[len("ok ") :]

    def listen(self, until_s: float, is_over: Callable[[], bool] = lambda: False) -> None:
        """Wait for events, until that time on the `clock`."""
        while self.clock() < until_s and not is_over():
            self._receive()

    def close(self) -> None:
        port, self._port = self._port, None
        if port is not None:
            with suppress(OSError):
                port.close()

    def _request(self, boot: str, sequence: int, command: str, patience_s: float) -> str | None:
        """The answer, or None if the conversation has to begin again with a hello."""
        try:
            heard, answer = self._exchange(boot, sequence, command, ("ok", "no"), patience_s)
        except _Reopened:
            return None
        # Stale: a late line from an earlier host took our number, and nothing was obeyed.
        return answer if heard == boot and answer != "no stale" else None

    def _greet(self, patience_s: float) -> None:
        for _ in range(_MAX_GREETINGS):
            boot, obeyed = self._say_hello(patience_s)
            sequence = following(obeyed)
            if identity := self._request(boot, sequence, "identity", patience_s):
                break
        else:
            raise LinkLost("The robot keeps restarting. Check its battery.")
        if self._identity and identity != self._identity:
            self._in_doubt = True
            raise LinkLost(
                f"Another robot has taken the port {self.name}, and was given no order. "
                "Find the first one's port with 'mazemouse robot ports'."
            )
        self._identity, self.boot, self._sequence, self._in_doubt = identity, boot, sequence, False

    def _say_hello(self, patience_s: float) -> tuple[str, int]:
        """The robot's boot id, and the last sequence number that it obeyed."""
        hello = f"hello {secrets.token_hex(2)}"  # the token tells our answer from a stale one
        boot, answer = self._exchange("-", frames.UNNUMBERED, hello, (hello + " ",), patience_s)
        protocol, _, sequence = answer[len(hello) + 1 :].partition(" ")
        if protocol != str(frames.PROTOCOL) or not sequence.isdigit():
            raise BadInput(
                f"The robot on {self.name} speaks protocol {protocol}, and this program speaks "
                f"{frames.PROTOCOL}. Run 'mazemouse robot deploy' to match them."
            )
        return boot, int(sequence)

    def _exchange(
        self, boot: str, sequence: int, command: str, openings: tuple[str, ...], patience_s: float
    ) -> tuple[str, str]:
        line = frames.encode(frames.TO_ROBOT, sequence, boot, command)
        give_up_s, wait_s = self.clock() + patience_s, _FIRST_RETRY_S
        self._recent = b""
        while self.clock() < give_up_s:
            if self._reopen() and sequence != frames.UNNUMBERED:  # only a hello suits any robot
                raise _Reopened
            self._send(line)
            sent_s, skipped = self.clock(), self._reader.skipped
            while self.clock() < sent_s + wait_s:
                for number, heard, text in self._receive():
                    if number == sequence and text.startswith(openings):
                        return heard, text
                if self._reader.skipped != skipped and self.clock() > sent_s + _READ_S:
                    break  # a spoilt line, most likely the answer: waiting will not mend it
            else:
                wait_s = min(1.5 * wait_s, _SLOWEST_RETRY_S)
            if is_at_prompt(self._recent):
                raise self._ask_the_prompt()
        raise LinkLost(
            f"No answer from a robot on {self.name} in {patience_s:g} s. Check that it is "
            "switched on and in range, that its firmware is deployed, and the baud rate. "
            + OTHER_READER
        )

    def _ask_the_prompt(self) -> LinkLost:
        for question in QUESTIONS:
            self._send(question)
            self.listen(self.clock() + _ANSWER_S)
        return why_at_prompt(self.name, self._heard, self.drivers)

    def _open(self) -> None:
        self._port = self._open_port()
        self._port.timeout = self._read_s

    def _reopen(self) -> bool:
        """Whether the port was closed, and is now open."""
        if self._port is not None:
            return False
        with suppress(OSError, BadInput):
            self._open()
        self._in_doubt = True
        return self._port is not None

    def _send(self, line: bytes) -> None:
        self._on_wait()
        try:
            if self._port is not None:
                self._port.write(line)
        except OSError:
            self.close()

    def _receive(self) -> list[tuple[int, str, str]]:
        self._on_wait()
        if self._port is None:
            self._sleep(self._read_s)
            return []
        try:
            data = self._port.read(1)
            # A socket says only whether anything is waiting, not how much.
            while data and len(data) < _MAX_READ and (waiting := self._port.in_waiting):
                data += self._port.read(min(waiting, _MAX_READ))
        except OSError:
            self.close()
            return []
        self._recent = (self._recent + data)[-_RECENT_BYTES:]
        self._heard = (self._heard + data)[-_RECENT_BYTES:]
        received = self._reader.feed(data)
        for number, boot, text in received:
            self.heard_s = self.clock()
            if number == frames.UNNUMBERED and boot == self.boot and not self._in_doubt:
                self.on_event(text)
        return received


def following(sequence: int) -> int:
    """The number of the next request. It wraps past that of the hellos."""
    return sequence % frames.LAST_SEQUENCE + 1
