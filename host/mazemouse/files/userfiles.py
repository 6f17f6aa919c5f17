"""Reads the files that people save or type, whichever editor and system they used."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from pathlib import Path

from ..errors import BadInput

MAX_BYTES = 2 * 1024 * 1024

# With more code pages to choose from, short Western text is taken for Cyrillic or Chinese.
CODE_PAGES = ("cp1252", "cp932")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEAST_SAMPLE_BYTES = 10  # in which the library will see UTF-16 that has no mark
_WESTERN_WORDS = b" the names are "  # or a few accented names may pass for Japanese
_AS_PROSE = bytes.maketrans(b"\r\n", b"  ")  # its models know words, and not short lines
# What editors and web pages leave unseen: no-break spaces, zero-width marks and DOS's Ctrl-Z.
_INVISIBLES = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")
_NOT_PLAIN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")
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
    """Text with every line ending in a plain newline. A byte that is not text becomes U+FFFD."""
    text = data.decode(encoding_of(data) or "utf-8", errors="replace")
    return re.sub("\r\r?\n|\r", "\n", text).translate(_INVISIBLES)


def encoding_of(data: bytes) -> str | None:
    """The name of Python's codec, or None if the bytes are not text in any that we read."""
    with suppress(UnicodeDecodeError):
        if not _NOT_PLAIN.search(data.decode()):
            return "ascii" if data.isascii() else "utf-8"
    import chardet  # which is slow to load, and seldom needed

    if 0 in data or data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        sample = data * (5 if len(data) < _LEAST_SAMPLE_BYTES else 1)
    else:  # its last word is whole, unless a power cut has split a letter
        sample = _WESTERN_WORDS + data + (b"  " if data[-1:].isascii() else b"")
    return chardet.detect(
        sample.translate(_AS_PROSE),
        max_bytes=MAX_BYTES,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
