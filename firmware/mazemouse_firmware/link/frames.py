"""Frames: printable lines with a direction, a sequence number, a boot id and a CRC-32.

    >7 5c1e09 status*<crc>
    <7 5c1e09 ok idle 0 0*<crc>

Both ends use this module.
"""

from binascii import crc32

PROTOCOL = 2
# Each end looks only for the other's mark, so a line that echoes does not fool it.
TO_ROBOT, TO_HOST = b">", b"<"
UNNUMBERED = 0  # the hello, its answer, and events
LAST_SEQUENCE = 9999
MAX_LINE = 120
# With 1% of bytes spoilt, about half of the lines that carry a piece this long still arrive.
PIECE = 40
_CHECK_LENGTH = 9  # a star and eight hex digits


def checksum(data: bytes) -> bytes:
    return f"{crc32(data):08x}".encode()


def escape(text: str) -> str:
    """Write what a frame cannot carry as JSON would, so that escaped JSON means the same."""
    data = text.encode()
    if data and min(data) >= 32 and max(data) <= 126 and b"<" not in data and b">" not in data:
        return text  # nearly always, and a letter at a time is slow on a Pico
    return "".join(
        [c if " " <= c <= "~" and c not in "<>" else f"\\u{min(ord(c), 0xFFFD):04x}" for c in text]
    )


def encode(mark: bytes, sequence: int, boot: str, text: str) -> bytes:
    """`text` must be escaped already. What would make the line too long is cut off."""
    body = (mark + f"{sequence} {boot} {text}".encode())[: MAX_LINE - _CHECK_LENGTH - 2]
    return body + b"*" + checksum(body) + b"\r\n"


def is_later(sequence: int, other: int) -> bool:
    """The numbers wrap, so later means less than half way round."""
    return 0 < (sequence - other) % LAST_SEQUENCE < LAST_SEQUENCE // 2


class FrameReader:
    """Picks the sound frames out of any bytes, and never holds more than one line."""

    def __init__(self, mark: bytes) -> None:
        self._mark = mark
        self._unfinished = b""
        self.skipped = 0  # lines that were not frames

    def feed(self, data: bytes) -> "list[tuple[int, str, str]]":
        """The (sequence, boot, text) of each frame that `data` completes."""
        lines = (self._unfinished + data).split(b"\n")
        self._unfinished = lines.pop()[-MAX_LINE:]
        frames = []
        for line in lines:
            try:
                frames.append(self._decode(line[-MAX_LINE:]))
            except ValueError:
                self.skipped += 1
        return frames

    def _decode(self, line: bytes) -> "tuple[int, str, str]":
        # Anything before the last mark is noise, or a frame that lost its end.
        line = line[line.rindex(self._mark) :].rstrip(b"\r")
        body, check = line[:-_CHECK_LENGTH], line[-_CHECK_LENGTH:]
        if check != b"*" + checksum(body) or min(body) < 32 or max(body) > 126:
            raise ValueError
        sequence, boot, text = body[1:].decode().split(" ", 2)
        if not 0 <= int(sequence) <= LAST_SEQUENCE:
            raise ValueError
        return int(sequence), boot, text
