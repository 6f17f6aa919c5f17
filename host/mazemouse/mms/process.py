"""Somebody's program as a child process, which can be ended with all that it started."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from threading import Thread

from ..errors import BadInput

_LINE_BYTES = 4096  # a longer line is read in pieces, so that no output can fill memory


class Process:
    def __init__(self, command: str) -> None:
        self.last_log_line = ""
        pipe = subprocess.PIPE
        try:
            if not command.strip():
                raise ValueError("it is empty")
            self._child = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,  # so that its children share a group; Windows ignores it
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise BadInput(
                f"Cannot run the command '{command}': {cause}. Give --mms the Run Command from mms."
            ) from None
        self._log_reader = Thread(target=self._read_log, daemon=True)
        self._log_reader.start()

    def lines(self) -> Iterator[str]:
        """Its standard output, to the end. The thread that reads this also does the replying."""
        assert self._child.stdin and self._child.stdout
        with contextlib.suppress(OSError), self._child.stdin, self._child.stdout as output:
            while line := output.readline(_LINE_BYTES):
                yield line.decode(errors="replace")

    def reply(self, line: str) -> None:
        """A program that has gone, or has closed its input, simply does not hear."""
        assert self._child.stdin
        with contextlib.suppress(OSError):
            os.write(self._child.stdin.fileno(), f"{line}\n".encode())

    def wait(self, seconds: float) -> int | None:
        """Its exit status, or None if it is still running after this long."""
        try:
            return self._child.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def end(self) -> None:
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(self._child.pid)], capture_output=True
            )
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # all gone already
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        self._log_reader.join(timeout=1)

    def _read_log(self) -> None:
        assert self._child.stderr
        with self._child.stderr as log:
            while line := log.readline(_LINE_BYTES):
                if text := line.decode(errors="replace").strip():
                    self.last_log_line = "".join(filter(str.isprintable, text[:200]))
