"""Finds a picture made of `#` or `*`, and tells a wall drawing from a block grid."""

from __future__ import annotations

import re
from itertools import groupby

from .drawing import PITCHES
from .lines import Line, without_blanks

SQUARES = "#*. SsGg"
_NO_SQUARES = str.maketrans("", "", SQUARES)


def find_squares(lines: list[Line]) -> list[Line]:
    """The picture's lines, less any title and notes. Empty if there is none."""
    runs = [list(run) for is_picture, run in groupby(lines, _is_picture) if is_picture]
    runs = [run for run in runs if _ink(run)]
    picture = max(runs, key=_ink, default=[])
    widths = {len(line.text) for line in without_blanks(picture)}
    for run in runs:
        if run is not picture and len(without_blanks(run)[0].text) in widths:
            after = min(run[-1], picture[-1])
            intruder = next(line for line in lines if line > after)
            raise intruder.fault("it parts the maze in two. Mend it, and keep one maze a file.")
    return picture


def _is_picture(line: Line) -> bool:
    """A line with a slip or two still counts, so that the slip is reported, not passed over."""
    text = line.text.strip()
    return 2 * len(text.translate(_NO_SQUARES)) <= len(text) and not line.is_prose()


def _ink(run: list[Line]) -> int:
    return sum(len(line.text.strip()) for line in run)


def drawn_pitch(picture: list[Line]) -> int | None:
    """The characters a cell if this picture in `#` is a wall drawing, or None for a block grid."""
    rows = without_blanks(picture)
    dotted = any("." in row.text for row in rows)
    for pitch in (2,) if dotted else PITCHES:
        if _is_drawing(rows, pitch):
            return pitch
    return None


def _is_drawing(rows: list[Line], pitch: int) -> bool:
    """Whether it is closed, with every post in place and every cell free."""
    cells = (len(rows[0].text) - 1) // pitch
    inside = pitch - 1
    outer_wall = re.compile(f"#{{{cells * pitch + 1}}}")
    posts = re.compile(f"#(?:(?:#{{{inside}}}|[ .]{{{inside}}})#){{{cells}}}")
    free_cells = re.compile(f"#(?:[^#]{{{inside}}}[# .]){{{cells}}}(?<=#)")
    expected = [outer_wall, free_cells, *[posts, free_cells] * (len(rows) // 2 - 1), outer_wall]
    if len(rows) != len(expected):
        return False
    slips = [
        row for row, pattern in zip(rows, expected, strict=True) if not pattern.fullmatch(row.text)
    ]
    # A wide drawing that has lost a character is to be reported, not read as a block grid.
    is_damaged = len(slips) == 1 and len(slips[0].text) != len(rows[0].text) and len(rows) > 3
    return not slips or (is_damaged and pitch > 2)
