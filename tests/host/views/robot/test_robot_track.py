"""The live trail, where the rows that came are far apart."""

from itertools import groupby

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.progress import Progress
from mazemouse.views.live.robot_track import Track
from mazemouse_firmware.maze.routes import from_letters

LECTURE = read_maze("lecture")


def cells_of_trail(moves, *rows):
    """Each row is a phase, the moves chosen by then, and a cell."""
    progress, track = Progress(None, LECTURE, None), Track(LECTURE)
    progress.map, progress.moves = LECTURE, list(from_letters(moves))
    for t_s, (phase, chosen, x, y) in enumerate(rows, 1):
        pose = {"x_mm": 180 * x + 90, "y_mm": 180 * y + 90, "heading_deg": 0}
        track.add(1, phase, {"t_s": t_s, "moves": chosen, **pose}, progress)
    table = track.timeline(load_profile("gemini"), LECTURE).table
    assert list(table.t_s) == sorted(set(table.t_s))
    cells = (f"{x:.0f}{y:.0f}" for x, y in zip(table.x_mm // 180, table.y_mm // 180, strict=True))
    return " ".join(cell for cell, _ in groupby(cells))


def test_a_search_that_is_joined_late_keeps_its_dead_end():
    assert cells_of_trail("EEWWSSE", ("explore", 7, 0, 2)) == "04 14 24 14 04 03 02"


def test_a_row_waits_for_the_moves_that_lead_to_it():
    assert cells_of_trail("S", ("explore", 1, 0, 4), ("explore", 5, 2, 2)) == "04"


def test_a_fast_run_goes_round_the_walls():
    assert cells_of_trail("", ("fast", 0, 0, 3), ("fast", 0, 2, 1)) == "03 02 12 22 21"
