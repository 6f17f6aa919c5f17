import re

import pytest

from mazemouse.mazes import read_maze
from mazemouse.mazes.generate import contest_maze, follower_maze
from mazemouse.mazes.letters import to_letters
from mazemouse.mazes.rules import broken_rules, inspect
from mazemouse_firmware.maze.bfs import BreadthFirst
from mazemouse_firmware.maze.directions import EAST, NORTH, WAYS
from mazemouse_firmware.maze.walls import OPEN, UNKNOWN, WALL
from mazemouse_firmware.planning.by_cells import shortest_route
from support.maze_text import everything, read


def loop_count(maze):
    """Euler's: a connected maze with no loop has one opening fewer than it has cells."""
    cells = range(maze.cell_count)
    assert len(BreadthFirst(maze, [maze.start]).order) == len(cells)
    return sum(maze.is_open(cell, way) for cell in cells for way in (NORTH, EAST)) - len(cells) + 1


@pytest.mark.parametrize("size", [(5, 5), (6, 5), (7, 12), (16, 16), (32, 32)])
def test_a_contest_maze_is_legal_has_loops_and_defeats_wall_followers(size):
    for seed in range(15):
        maze = contest_maze(*size, seed)
        report = inspect(maze)
        assert report["broken_rules"] == {}
        assert report["follower_moves"] == {"left-hand": None, "right-hand": None}
        assert loop_count(maze) >= (10 if size[0] >= 16 else 1)
        exits = [maze.neighbour(c, way) for c in maze.goals for way in WAYS if maze.is_open(c, way)]
        assert sum(cell not in maze.goals for cell in exits) == 1


def test_the_route_through_a_full_size_contest_maze_has_a_diagonal():
    for seed in range(40):
        letters = to_letters(shortest_route(contest_maze(16, 16, seed)))
        assert re.search(r"(.)(?!\1)(.)\1\2", letters), seed


@pytest.mark.parametrize("size", [(2, 2), (2, 7), (5, 3), (16, 16)])
def test_either_hand_solves_a_follower_maze(size):
    for seed in range(10):
        maze = follower_maze(*size, seed)
        report = inspect(maze)
        assert report["broken_rules"] == {}
        assert all(report["follower_moves"].values())
        assert (loop_count(maze), len(maze.goals)) == (0, 1)


def test_the_seed_decides_the_maze():
    first, again, other = (everything(contest_maze(16, 16, seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("rule", "spoil"),
    [
        ("start-walls", lambda maze: maze.set_wall(0, EAST, OPEN)),
        ("no-route", lambda maze: maze.set_wall(16, NORTH, WALL)),
        ("unknown-walls", lambda maze: maze.set_wall(15, NORTH, UNKNOWN)),
        ("goal-shape", lambda maze: setattr(maze, "goals", (*maze.goals, 3))),
        ("bare-posts", lambda maze: setattr(maze, "goals", (255,))),
    ],
)
def test_one_change_to_a_legal_maze_breaks_one_rule(rule, spoil):
    maze = read_maze("demo")
    assert broken_rules(maze) == {}
    spoil(maze)
    assert list(broken_rules(maze)) == [rule]


def test_size_and_a_start_out_of_the_corner():
    assert list(broken_rules(contest_maze(33, 5, 0))) == ["size"]
    assert list(broken_rules(read("G..\n#S#"))) == ["start-corner"]


def test_a_walled_in_start_defeats_the_followers():
    assert inspect(read("S#G"))["follower_moves"] == {"left-hand": None, "right-hand": None}


def test_a_wall_inside_the_goal_breaks_a_rule():
    maze = contest_maze(6, 6, 0)
    maze.set_wall(maze.cell(3, 2), NORTH, WALL)
    assert broken_rules(maze) == {
        "goal-walls": "Walls inside the goal: 1, first between (3, 2) and (3, 3)."
    }
