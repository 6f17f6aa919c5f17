"""Every way of ending a command acts as Ctrl-C, so each cleans up in one place.

A command needs only `except KeyboardInterrupt`, or a `finally`.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

# `kill` or a service manager; a terminal that was closed; Ctrl-Break on Windows.
_NAMES = ("SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    terminals = [stream for stream in (sys.stdout, sys.stderr) if stream.isatty()]
    ending = False

    def interrupt(number: int, frame: object) -> None:
        nonlocal ending
        for stream in terminals:
            if not stream.isatty():  # it has been closed, and printing to it would now fail
                silence(stream)
        if not ending:  # these signals come in twos, and the second must not cut the saving short
            ending = True
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    # One that is ignored, as under nohup, stays so.
    ours = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)


def silence(stream: TextIO) -> None:
    """Send the rest of a dead stream nowhere. Python flushes it at exit, and would complain."""
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
