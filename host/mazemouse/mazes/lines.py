"""The numbered lines of a text file, so that a reader can say where a fault is."""

from __future__ import annotations

import re
from statistics import mode
from typing import NamedTuple

from ..errors import BadInput

_LETTER_RUN = re.compile(r"[^\W\d_]{3,}")


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, cause: str) -> BadInput:
        return BadInput(f"Line {self.number}: {cause}")

    def stripped(self) -> Line:
        return Line(self.number, self.text.strip())

    def is_prose(self) -> bool:
        """Whether it holds a word, as a title or a note does. GGG is three marks."""
        return any(word.strip("SsGg") for word in _LETTER_RUN.findall(self.text))


def split_lines(text: str) -> list[Line]:
    """The lines that hold anything, even if only spaces."""
    numbered = enumerate(text.split("\n"), 1)
    return [Line(number, line.expandtabs()) for number, line in numbered if line]


def without_blanks(lines: list[Line]) -> list[Line]:
    """The lines that can be seen, less their indentation and trailing spaces."""
    return [line.stripped() for line in lines if not line.text.isspace()]


def check_same_width(rows: list[Line]) -> None:
    usual = mode(len(row.text) for row in rows)
    for row in rows:
        if len(row.text) != usual:
            raise row.fault(
                f"it is {len(row.text)} characters wide, and other lines of the maze are "
                f"{usual}. Make them equal."
            )
