"""Reads the files that people save or type, whichever editor and system they used."""

from __future__ import annotations

import math
import os
import re
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import BadInput

MAX_BYTES = 2 * 1024 * 1024

# The last takes any bytes at all. In other code pages only titles and comments come out wrong.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# What editors and web pages leave unseen: no-break spaces, zero-width marks and DOS's Ctrl-Z.
_INVISIBLES = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")
_MARKDOWN_FENCE = re.compile(r"^```.*", re.MULTILINE)


def read_bytes(path: str | Path) -> bytes:
    """The whole file, which may be up to 2 MB."""
    if os.path.isdir(path):
        raise BadInput(f"{path} is a folder. Name a file in it.")
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise BadInput(f"{str(path)!r} cannot be a file's name. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path} is over the limit of 2 MB. Check that it is the right file.")
    return data


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path))


def without_fences(text: str) -> str:
    """Text that was copied from a Markdown page. Its lines keep their numbers."""
    return _MARKDOWN_FENCE.sub("", text)


def decode(data: bytes) -> str:
    """Text in any usual encoding, with every line ending in a plain newline."""
    # The library would judge each reading as prose, which a maze is not. Our files are plain ASCII.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    text = max(map(str, readings), key=_plain_share)
    return re.sub("\r\r?\n|\r", "\n", text).translate(_INVISIBLES)


def _plain_share(text: str) -> float:
    return len(re.sub("[^\t-~]|[\x0e-\x1f]", "", text)) / (len(text) or 1)
