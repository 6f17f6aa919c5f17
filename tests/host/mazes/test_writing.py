import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazemouse.errors import BadInput
from mazemouse.files import atomic
from mazemouse.mazes import read_maze, to_drawing
from mazemouse.mazes.layout import natural_heading
from mazemouse.mazes.writing import encode_maze, format_for
from mazemouse_firmware.maze.directions import EAST, NORTH
from mazemouse_firmware.maze.walls import OPEN, UNKNOWN, WALL, Maze
from support.maze_text import FORMS, FOUR_WIDE, MASKS, everything, masks, read

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@st.composite
def maps(draw):
    maze = Maze(draw(st.integers(1, 5)), draw(st.integers(1, 5)))
    cells = st.integers(0, maze.cell_count - 1)
    for cell in range(maze.cell_count):
        for way in (NORTH, EAST):
            maze.set_wall(cell, way, draw(st.sampled_from([WALL, OPEN, UNKNOWN])))
    maze.start, maze.goals = draw(cells), tuple(sorted(draw(st.sets(cells, min_size=1))))
    maze.start_heading = natural_heading(maze)
    return maze


@quick
@given(maps())
def test_a_saved_map_keeps_its_start_goal_and_unknown_walls(maze):
    assert everything(read(to_drawing(maze))) == everything(maze)


@quick
@given(st.sampled_from(sorted(FORMS.values())), st.integers(0, 80), st.booleans())
def test_a_file_cut_short_or_missing_a_character_is_refused_or_still_right(text, at, cut):
    damaged = text[:at] + ("" if cut else text[at + 1 :])
    with suppress(BadInput):
        assert masks(read(damaged, warnings=[])) == MASKS


@quick
@given(st.binary(max_size=300) | st.text("+-|#*. SG01{},\n", max_size=60))
def test_no_content_raises_anything_but_bad_input(content):
    with suppress(BadInput):
        maze = read(content, warnings=[])
        assert all(0 <= cell < maze.cell_count for cell in (maze.start, *maze.goals))


@pytest.mark.parametrize(("name", "size"), [("a.txt", 2178), ("a.num", 3264), ("a.MAZ", 256)])
def test_the_suffix_chooses_the_format_and_each_reads_back(tmp_path, name, size):
    maze = read_maze("demo")
    (tmp_path / name).write_bytes(encode_maze(maze, format_for(tmp_path / name), pytest.fail))
    assert (tmp_path / name).stat().st_size == size
    assert everything(read_maze(tmp_path / name)) == everything(maze)


def test_num_is_written_as_mms_writes_it():
    written = encode_maze(read(FOUR_WIDE), "num", pytest.fail).decode()
    assert written.splitlines() == sorted(FORMS["num"].splitlines())


def test_each_thing_that_a_format_cannot_hold_is_warned_of():
    warnings = []
    written = encode_maze(read("+---+---+\n| G . S |\n+---+---+"), "num", warnings.append)
    assert written == b"0 0 1 1 1 1\n1 0 1 1 1 1\n"
    for warning, lost in zip(warnings, ("start", "goal", "unknown walls"), strict=True):
        assert lost in warning


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "map.txt"
    atomic.write_text(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(BadInput, match="No space left"):
        atomic.write_text(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
