"""Standard input as keys, each with the time at which it was pressed."""

import codecs
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

END = "\x04"  # Ctrl-D, and the end of a file or pipe
_KEY = re.compile(r"\x1b[\[O][0-9;]*.|\r\n|.", re.DOTALL)  # an arrow key is several characters


class Key(NamedTuple):
    text: str
    time_s: float  # by time.monotonic


@contextmanager
def listening() -> Iterator[SimpleQueue[Key]]:
    """A thread waits for the keys, so that drawing the screen does not delay them."""
    keys: SimpleQueue[Key] = SimpleQueue()

    def listen(read: Callable[[], str]) -> None:
        with suppress(OSError, ValueError):  # there is no standard input, or it has gone
            while text := read():
                now_s = time.monotonic()
                for key in _KEY.findall(text):
                    keys.put(Key("\n" if key.startswith("\r") else key, now_s))
        keys.put(Key(END, time.monotonic()))

    with _key_reader() as read:
        Thread(target=listen, args=(read,), daemon=True).start()
        yield keys


@contextmanager
def _key_reader() -> Iterator[Callable[[], str]]:
    """A terminal gives each key at once, with no echo, until this ends."""
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def read() -> str:
        data = os.read(sys.stdin.fileno(), 4096)
        return (decoder.decode(data) or read()) if data else ""  # a letter may come in parts

    if sys.stdin is None:
        yield str
    elif not sys.stdin.isatty():
        yield read
    elif sys.platform == "win32":
        import msvcrt

        yield msvcrt.getwch
    elif _is_in_background():
        yield str  # to read the terminal would suspend the timer
    else:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield read
        finally:
            with suppress(termios.error):  # the terminal has been closed
                termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def _is_in_background() -> bool:
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    except OSError:  # it is not this session's terminal, and so has no say over us
        return False
