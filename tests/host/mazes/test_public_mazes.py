import pytest

from mazemouse.errors import BadInput
from mazemouse.mazes import read_maze
from mazemouse.mazes.rules import follower_moves
from mazemouse_firmware.planning.by_cells import shortest_route
from support.maze_text import masks
from support.shared import reference_rows, shared_path

SIZE_AND_SHORTEST = {
    "ieee2016.map": (16, 16, 67),
    "AAMC22Maze.txt": (16, 16, 33),
    "example1.num": (16, 16, 84),
    "minos03final.maz": (16, 16, 44),
    "twoByThree.maz": (2, 3, 1),
    "us02.maz": (16, 16, 84),
    "us02.c": (16, 16, 84),
    "1stworld.maz": (16, 16, 85),
    "japan2014ef_half.maz": (32, 32, 138),
    "japan2014ef_half.c": (32, 32, 138),
    "32MM2014HX.maze": (32, 32, 159),
    "16MM2018CX.maze": (16, 16, 84),
    "04_test_01.maze": (4, 4, 15),
    "16MM2019H_Cheese.maze": (16, 16, 38),
    "86.maze": (16, 16, 24),
    "94japan.maze": (16, 16, 66),
    "11rbgames.maze": (16, 16, 31),
    "1.maze": (16, 16, 42),
}


def sample(name):
    return read_maze(shared_path(f"formats/{name}"), warn=pytest.fail)


@pytest.mark.parametrize("name", SIZE_AND_SHORTEST)
def test_each_sample_gives_its_known_answer(name):
    maze = sample(name)
    assert (maze.width, maze.height, len(shortest_route(maze))) == SIZE_AND_SHORTEST[name]


@pytest.mark.parametrize(
    "names",
    [
        ("example1.num", "us02.maz", "us02.c", "16MM2018CX.maze"),
        ("japan2014ef_half.maz", "japan2014ef_half.c", "32MM2014HX.maze"),
    ],
)
def test_one_maze_in_several_formats_has_the_same_walls(names):
    assert len({tuple(masks(sample(name))) for name in names}) == 1


@pytest.mark.parametrize("name", ["WORLD1.MAZ", "maze_ieee_region_1_2015.txt"])
def test_other_programs_formats_are_refused(name):
    with pytest.raises(BadInput, match="another program"):
        sample(name)


def test_every_contest_maze_matches_the_reference():
    for row in reference_rows():
        maze = read_maze(row["path"], warn=pytest.fail)
        route = shortest_route(maze)
        found = (maze.width, maze.height, route and len(route), follower_moves(maze, "right-hand"))
        columns = ("width", "height", "shortest_cells", "right_hand_cells")
        assert found == tuple(int(row[key]) if row[key] else None for key in columns), row["maze"]
