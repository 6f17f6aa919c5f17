"""Whether a user's code is running, and since when, for a watchdog in another thread to read."""

import time

began_s: float | None = None


def begin() -> None:
    global began_s
    began_s = time.monotonic()


def end() -> None:
    global began_s
    began_s = None
