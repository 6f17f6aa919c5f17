"""The running order: a name on each line, or a spreadsheet with a column of names."""

from collections import Counter
from pathlib import Path

from ...errors import BadInput
from ...files import userfiles
from .sheet import find_sheet, split_rows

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
    else:  # in a single column, a comma is part of the name
        rows = split_rows(path, userfiles.decode(data), "\t")[
            sheet.header_row + 1 if sheet else 0 :
        ]
        cells = [" ".join(row).strip(",; ") for row in rows]
    names = [name for name in map(tidy_name, cells) if name]

    if not names or len(names) > MOST_ENTRANTS or max(map(len, names)) > LONGEST_NAME:
        raise BadInput(
            f"{path} is not a list of 1 to {MOST_ENTRANTS} names of up to {LONGEST_NAME} letters. "
            "Put one on each line, or in a column headed 'name'."
        )
    counts = Counter(name.casefold() for name in names)
    if twice := [name for name in names if counts[name.casefold()] > 1]:
        raise BadInput(f"{path} lists {twice[0]} twice. Give each robot a name of its own.")
    return names


def tidy_name(name: str) -> str:
    """On one line, with nothing in it that a terminal would obey."""
    return "".join(filter(str.isprintable, " ".join(name.split())))
