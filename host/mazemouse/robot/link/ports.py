"""Finding and opening serial ports, with each failure told apart."""

import errno
import os
from typing import NamedTuple

import serial.tools.list_ports
from serial.tools.list_ports_common import ListPortInfo

from ...errors import BadInput

OTHER_READER = "Another program may also be reading the port: close Thonny and any serial terminal."

_RASPBERRY_PI, _PICO = 0x2E8A, 0x0005  # USB vendor and product
# The products of each vendor in MicroPython's ports/rp2/boards that have an id of their own.
_OTHER_BOARDS = {
    0x1209: (0xF502,),  # Silicognition
    0x16D0: (0x08C7,),  # Pimoroni
    0x1B4F: (0x0025, 0x0026, 0x0038, 0x0039, 0x0044, 0x0046, 0x0047),  # SparkFun
    0x1FFB: (0x2043, 0x2044),  # Pololu
    0x2341: (0x025E,),  # Arduino
    0x239A: (0x80F2, 0x80F8, 0x80FE, 0x814F),  # Adafruit
    _RASPBERRY_PI: (0x1002, 0x101F, 0x1020, 0x1021, 0x10EC, 0x110A),  # lent to other makers
}
_USUAL_BAUD = 115200  # USB ignores it
_WRITE_TIMEOUT_S = 1.0  # a Bluetooth link that has dropped takes writes and never finishes them
_LIST_HINT = "'mazemouse robot ports' lists the ports."


class FoundPort(NamedTuple):
    name: str
    description: str
    likely_robot: bool


def list_ports() -> list[FoundPort]:
    """Every serial port. The likely robots are the RP2 boards that run MicroPython."""
    ports = serial.tools.list_ports.comports()
    return sorted(FoundPort(port.device, port.description, _is_rp2(port)) for port in ports)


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


def open_port(name: str, baud: int | None = None) -> serial.SerialBase:
    """Open a device or a pyserial URL, exclusively: two readers would each get half the bytes."""
    try:
        port = serial.serial_for_url(name, baudrate=baud or _USUAL_BAUD, do_not_open=True)
        port.exclusive = True
        port.write_timeout = _WRITE_TIMEOUT_S
        port.open()
    except (OSError, ValueError, TypeError, KeyError) as error:  # the last two: a mangled URL
        raise BadInput(_explain(name, error)) from error
    return port


def _is_rp2(port: ListPortInfo) -> bool:
    """Most boards keep their id under CircuitPython or Arduino, so the name must agree too."""
    if (port.vid, port.pid) == (_RASPBERRY_PI, _PICO):
        return True
    is_listed = port.pid in _OTHER_BOARDS.get(port.vid or 0, ())
    if "MicroPython" in f"{port.manufacturer} {port.product}":
        return is_listed or port.vid == _RASPBERRY_PI
    return is_listed and port.product is None  # Windows does not pass a board's name on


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
