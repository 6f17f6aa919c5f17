"""One small maze in every text form, typed out separately so that each checks the others."""

import tempfile
from pathlib import Path

from mazemouse.mazes import read_maze

FOUR_WIDE = """\
+---+---+---+
|       |   |
+   +   +   +
|   |       |
+---+---+---+
"""
FORMS = {
    "four-wide": FOUR_WIDE,
    "posts of o": FOUR_WIDE.replace("+", "o"),
    "posts of *": FOUR_WIDE.replace("+", "*"),
    "three-wide": "+--+--+--+\n|     |  |\n+  +  +  +\n|  |     |\n+--+--+--+\n",
    "two-wide": "+-+-+-+\n|   | |\n+ + + +\n| |   |\n+-+-+-+\n",
    "two-wide in *": "*******\n*   * *\n* * * *\n* *   *\n*******\n",
    "two-wide in #": "#######\n#   # #\n# # # #\n# #   #\n#######\n",
    "three-wide in #": "##########\n#     #  #\n#  #  #  #\n#  #     #\n##########\n",
    "four-wide in *": FOUR_WIDE.translate(str.maketrans("+-|", "***")),
    "four-wide in #": FOUR_WIDE.translate(str.maketrans("+-|", "###")),
    "no posts": FOUR_WIDE.replace("+", " "),
    "two-wide with no posts": " - - -\n|   | |\n\n| |   |\n - - -\n",
    "a table in hex": "09 03 0b\n0e 0c 06\n",
    "a table as CSV": "9,3,11\n14,12,6\n",
    "num": "2 1 1 1 0 1\n0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n",
}
MASKS = [14, 12, 6, 9, 3, 11]  # N=1, E=2, S=4, W=8, from the south-west, a row at a time


def read(content, format=None, warnings=None):
    """Read text or bytes as a maze file. With no list for warnings, any warning is a failure."""
    heard = [] if warnings is None else warnings
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze.maz")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        maze = read_maze(path, format, heard.append)
    assert warnings is not None or heard == []
    return maze


def masks(maze):
    return [sides & 15 for sides in maze.sides]


def everything(maze):
    return maze.width, maze.height, bytes(maze.sides), maze.start, maze.goals, maze.start_heading
