"""Writes files by rename, so that a failure leaves the old contents whole."""

from __future__ import annotations

import os
import shutil
import uuid
from pathlib import Path

from ..errors import BadInput


def write_text(path: str | Path, text: str) -> None:
    """Write UTF-8, with line ends exactly as given."""
    write_bytes(path, text.encode("utf-8", errors="replace"))


def write_bytes(path: str | Path, data: bytes) -> None:
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be renamed over
        else:
            _replace(Path(os.path.realpath(target)), data)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
