"""Exceptions as MicroPython prints them."""

import traceback
from pathlib import Path

from .usb import CtrlC


def as_micropython_shows(error: BaseException) -> str:
    lines = [
        f'  File "{Path(frame.filename).name}", line {frame.lineno}, in {frame.name}'
        for frame in traceback.extract_tb(error.__traceback__)
        if "mazemouse_sim" not in Path(frame.filename).parts
    ]
    if isinstance(error, SyntaxError):
        lines.append(f'  File "{error.filename}", line {error.lineno}')
    name = "KeyboardInterrupt" if isinstance(error, CtrlC) else type(error).__name__
    return "\n".join(["Traceback (most recent call last):", *lines, f"{name}: {error}"])
