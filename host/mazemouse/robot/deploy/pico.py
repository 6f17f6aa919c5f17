"""A board at its raw REPL. Paths are relative to where main.py runs."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from hashlib import sha256
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from ...errors import BadInput, LinkLost
from ..link.ports import open_port

_BAUD = 115200  # USB ignores it
_SILENCE_S = 3
_IS_FOLDER = 0x4000
_CORTEX_M = range(4, 9)  # armv6m to armv7emdp, as MicroPython numbers them
_DRAFT = "deploy.new"


class Pico:
    def __init__(self, transport: Any) -> None:
        self._transport = transport
        transport.exec("import os, sys")
        self.platform: str = transport.eval("sys.platform")
        self.implementation: str = transport.eval("sys.implementation.name")
        self.version: tuple[int, ...] = transport.eval("sys.implementation.version[:3]")
        mpy: int = transport.eval("getattr(sys.implementation, '_mpy', 0)")
        self.bytecode_version = mpy & 255
        # Which revision of machine code it can load, if its processor is an Arm Cortex-M.
        self.machine_code_version = mpy >> 8 & 3 if (mpy >> 10 & 15) in _CORTEX_M else None

    def exists(self, path: str) -> bool:
        return bool(self._transport.fs_exists(path))

    def files_under(self, folder: str) -> Iterator[str]:
        if self.exists(folder):
            for entry in self._transport.fs_listdir(folder):
                if entry.st_mode & _IS_FOLDER:
                    yield from self.files_under(f"{folder}/{entry.name}")
                else:
                    yield f"{folder}/{entry.name}"

    def holds(self, path: str, data: bytes) -> bool:
        return self.digest(path) == sha256(data).hexdigest()

    def digest(self, path: str) -> str | None:
        """The file's SHA-256, or None if there is no such file."""
        return self._transport.fs_hashfile(path, "sha256").hex() if self.exists(path) else None

    def read(self, path: str) -> bytes:
        return bytes(self._transport.fs_readfile(path))

    def write(self, path: str, data: bytes) -> None:
        """By rename, so that an interruption leaves the old file or the new one."""
        self._transport.fs_writefile(_DRAFT, data, chunk_size=1024)
        self.rename(_DRAFT, path)

    def rename(self, path: str, new_path: str) -> None:
        *folders, _ = new_path.split("/")
        for depth in range(1, len(folders) + 1):
            if not self.exists(folder := "/".join(folders[:depth])):
                self._transport.fs_mkdir(folder)
        self._transport.exec(f"os.rename({path!r}, {new_path!r})")

    def remove(self, path: str) -> None:
        self._transport.fs_rmfile(path)

    def restart(self) -> None:
        self._transport.exit_raw_repl()
        if self.platform == "rp2":  # a desktop MicroPython would quit
            self._transport.serial.write(b"\x04")
            self._transport.serial.flush()


@contextmanager
def open_pico(port: str) -> Iterator[Pico]:
    """Interrupts whatever the board is running, which stops the motors."""
    open_port(port, _BAUD).close()  # ours says why a port will not open, and mpremote does not
    transport = None
    reached_repl = False
    try:
        transport = SerialTransport(port, _BAUD)
        transport.serial.timeout = transport.serial.write_timeout = _SILENCE_S
        with redirect_stdout(io.StringIO()):  # where mpremote shows what it did not expect
            transport.enter_raw_repl(soft_reset=False, timeout_overall=_SILENCE_S)
            pico = Pico(transport)
        reached_repl = True
        yield pico
    except (TransportError, OSError, struct.error) as error:
        if not reached_repl:
            raise BadInput(
                f"No MicroPython prompt answers on {port}. Use the Pico's USB cable, install "
                "MicroPython on it, or hold one of the robot's buttons while plugging it in."
            ) from None
        reason = error.error_output if isinstance(error, TransportExecError) else str(error)
        last_line = "".join(reason.strip().splitlines()[-1:])
        raise LinkLost(f"The copy broke off ({last_line}). Run the same command again.") from None
    finally:
        if transport:
            with suppress(OSError):
                transport.serial.close()
