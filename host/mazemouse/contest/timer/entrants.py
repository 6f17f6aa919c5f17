"""The running order: a name on each line, or a spreadsheet with a column of names."""

from collections import Counter
from pathlib import Path
from string import punctuation

from ...errors import BadInput
from ...files import userfiles
from .sheet import Sheet, find_sheet, split_rows

MOST_ENTRANTS = 1000
LONGEST_NAME = 100
# Where a sheet has both, "name" is the builder's.
_HEADINGS = ("robot", "robot_name", "mouse", "mouse_name", "name", "entrant", "team")


def read_entrants(path: Path) -> list[str]:
    """Raises BadInput."""
    data = userfiles.read_bytes(path)
    if data.count(b"\n") > 10 * MOST_ENTRANTS:
        raise BadInput(f"{path} has too many lines for a list of entrants. Check the path.")
    sheet = find_sheet(path, data, lambda cells: not set(cells).isdisjoint(_HEADINGS))
    if sheet and len(sheet.headings) > 1:
        heading = next(heading for heading in _HEADINGS if heading in sheet.headings)
        cells = [record.get(heading, "") for _, record in sheet.records()]
    else:
        cells = _single_column(path, userfiles.decode(data), sheet)
    names = [name for name in map(tidy_name, cells) if name.strip(punctuation + " ")]

    if not names or len(names) > MOST_ENTRANTS or max(map(len, names)) > LONGEST_NAME:
        raise BadInput(
            f"{path} is not a list of 1 to {MOST_ENTRANTS} names of up to {LONGEST_NAME} letters. "
            "Put one on each line, or in a column headed 'name'."
        )
    counts = Counter(name.casefold() for name in names)
    if twice := [name for name in names if counts[name.casefold()] > 1]:
        raise BadInput(f"{path} lists {twice[0]} twice. Give each robot a name of its own.")
    return names


def _single_column(path: Path, text: str, sheet: Sheet | None) -> list[str]:
    """Here a comma is part of the name."""
    cells = [" ".join(row).strip(",; ") for row in split_rows(path, text, "\t")]
    if sheet:
        # Straight after another line, "Mouse" is a robot and not a heading under a title.
        follows_a_line = any(cells[: sheet.header_row][-1:])
        if "name" in sheet.headings[0] or not follows_a_line:
            return cells[sheet.header_row + 1 :]
    for delimiter in ",;\t":
        widths = [sum(map(bool, row)) for row in split_rows(path, text, delimiter) if any(row)]
        if len(widths) > 1 and min(widths) > 1:
            raise BadInput(f"{path} has several columns. Head the one with the robots 'name'.")
    return cells


def tidy_name(name: str) -> str:
    """On one line, with nothing in it that a terminal would obey."""
    return "".join(filter(str.isprintable, " ".join(name.split())))
