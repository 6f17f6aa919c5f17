"""Finding and opening serial ports, with each failure told apart."""

from __future__ import annotations

import errno
import os
from typing import TYPE_CHECKING, NamedTuple

from ...errors import BadInput

if TYPE_CHECKING:
    import serial

_RASPBERRY_PI, _MICROPYTHON = 0x2E8A, 0x0005  # USB vendor and product
_WRITE_TIMEOUT_S = 1.0  # a Bluetooth link that has dropped takes writes and never finishes them
_LIST_HINT = "'mazemouse robot ports' lists the ports."


class FoundPort(NamedTuple):
    name: str
    description: str
    likely_robot: bool


def list_ports() -> list[FoundPort]:
    """Every serial port. The likely robots are the Picos that run MicroPython."""
    from serial.tools.list_ports import comports

    return sorted(
        FoundPort(
            port.device, port.description, (port.vid, port.pid) == (_RASPBERRY_PI, _MICROPYTHON)
        )
        for port in comports()
    )


def choose_port(name: str | None) -> str:
    """The port that was named, or else the one likely robot."""
    if name is not None:
        return name
    robots = [port.name for port in list_ports() if port.likely_robot]
    if not robots:
        raise BadInput(f"No robot is plugged in. Plug it in, or give --port; {_LIST_HINT}")
    if len(robots) > 1:
        raise BadInput(f"There are robots on {' and '.join(robots)}. Choose one with --port.")
    return robots[0]


def open_port(name: str, baud: int) -> serial.SerialBase:
    """Open a device or a pyserial URL, exclusively: two readers would each get half the bytes."""
    import serial

    try:
        port = serial.serial_for_url(name, baudrate=baud, do_not_open=True)
        port.exclusive = True
        port.write_timeout = _WRITE_TIMEOUT_S
        port.open()
    except (OSError, ValueError, TypeError, KeyError) as error:  # the last two: a mangled URL
        raise BadInput(_explain(name, error)) from error
    return port


def _explain(name: str, error: Exception) -> str:
    code, text = getattr(error, "errno", None), str(error)
    # On Windows pyserial gives only text, and a port in use is "access denied".
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return f"There is no port {name}. Check the cable; {_LIST_HINT}"
    if code in (errno.EBUSY, errno.EAGAIN) or (code is None and "PermissionError" in text):
        return f"{name} is in use. Close Thonny, mpremote or whatever else has it open."
    if code in (errno.EACCES, errno.EPERM):
        return f"You do not have permission to open {name}. {_how_to_get_permission(name)}"
    if code == errno.EISDIR or "Could not configure port" in text:
        return f"{name} is not a serial port. {_LIST_HINT}"
    reason = getattr(error.__context__, "strerror", None) or text
    return f"Cannot open the port {name}: {reason}. Check its name; {_LIST_HINT}"


def _how_to_get_permission(name: str) -> str:
    try:
        import grp

        group = grp.getgrgid(os.stat(name).st_gid).gr_name
    except (ImportError, KeyError, OSError):
        return "Ask for access to the device."
    return f"Join its group, {group} (sudo usermod -aG {group} $USER), and log in again."
