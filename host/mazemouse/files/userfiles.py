"""Reads the files that people save or type, whichever editor and system they used."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from ..errors import BadInput

MAX_BYTES = 2 * 1024 * 1024

_ENCODING_BY_MARK = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark is the start of this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What editors and web pages leave unseen: no-break spaces, zero-width marks and DOS's Ctrl-Z.
_INVISIBLES = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")


def read_bytes(path: str | Path) -> bytes:
    """The whole file, which may be up to 2 MB."""
    if Path(path).is_dir():
        raise BadInput(f"{path} is a folder. Name a file in it.")
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path} is over the limit of 2 MB. Check that it is the right file.")
    return data


def decode(data: bytes) -> str:
    """Text in any usual encoding, with every line ending in a plain newline."""
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return re.sub("\r\r?\n|\r", "\n", text).translate(_INVISIBLES)


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _ENCODING_BY_MARK:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: every other byte of mostly ASCII text is zero.
    if data[1::2].count(0) > len(data) / 3:
        return "utf-16-le"
    return "utf-16-be" if data[::2].count(0) > len(data) / 3 else "utf-8"
