"""Our mouse against our arena, in one process."""

import io

import pytest

from mazemouse.cli import main
from mazemouse.mazes import read_maze
from mazemouse.mazes.generate import contest_maze, follower_maze
from mazemouse.mms.arena import Arena
from mazemouse.mms.drive import half_step_bearings
from mazemouse_firmware.explorers.named import EXPLORERS
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.planning.by_cells import shortest_route
from support.tools import ROOT


class Window(io.StringIO):
    """The far end of standard input and output. Reset is pressed after `reset_after` moves."""

    def __init__(self, maze, reset_after=None):
        super().__init__()
        self.arena = Arena(maze)
        self.commands = []
        self._reset_after = reset_after

    def write(self, text):
        self.commands += filter(None, text.splitlines())

    def readline(self, limit=-1):
        if self.commands[-1] == "wasReset" and self.arena.move_count == self._reset_after:
            self._reset_after = None
            return "true\n"
        return self.arena.answer(self.commands[-1]) + "\n"

    def drawn(self, command):
        return [line.split()[1:] for line in self.commands if line.startswith(command)]


@pytest.fixture
def play(monkeypatch):
    def play(window, *options):
        with monkeypatch.context() as patch:
            patch.setattr("sys.stdin", window)
            patch.setattr("sys.stdout", window)
            return main(["mms", *options])

    return play


@pytest.mark.parametrize("algorithm", EXPLORERS)
def test_each_explorer_ends_with_the_shortest_route_and_draws_only_true_walls(play, algorithm):
    maze = follower_maze(7, 7, seed=1)
    window = Window(maze)
    assert play(window, "--algorithm", algorithm) == 0
    moves = len(shortest_route(maze))
    assert (window.arena.stats.best_run.distance, window.arena.crash_count) == (2 * moves, 0)
    assert sum(colour == "G" for _, _, colour in window.drawn("setColor")) == moves + 1
    walls = window.drawn("setWall")
    assert len(walls) > moves
    assert all(maze.is_wall(maze.cell(int(x), int(y)), "nesw".index(way)) for x, y, way in walls)


@pytest.mark.parametrize("seed", range(4))
def test_diagonals_hit_nothing_and_better_the_fast_run(play, seed):
    plain, sprint = (Window(contest_maze(12, 12, seed)) for _ in range(2))
    assert play(plain, "--algorithm", "flood") == 0
    assert play(sprint, "--algorithm", "flood", "--robot", "gemini-sprint") == 0
    assert sprint.arena.stats.best_run.cost < plain.arena.stats.best_run.cost


def test_a_staircase_is_cut_and_a_lone_corner_is_not():
    assert half_step_bearings(from_letters("NENE"), diagonals=True) == [0, 1, 1, 1, 2]
    assert half_step_bearings(from_letters("NWN"), diagonals=True) == [0, 7, 7, 0]
    assert half_step_bearings(from_letters("NE"), diagonals=True) == [0, 0, 2, 2]


def test_after_reset_it_starts_again_and_still_finishes(play):
    window = Window(read_maze("demo"), reset_after=20)
    assert play(window, "--algorithm", "flood", "--planner", "time") == 0
    assert window.commands.count("ackReset") == 1
    assert window.arena.stats.best_run and window.arena.crash_count == 0


def test_after_reset_in_its_fast_run_it_just_runs_again(play):
    whole = Window(read_maze("demo"))
    play(whole, "--algorithm", "flood")
    window = Window(read_maze("demo"), reset_after=whole.arena.move_count - 1)
    assert play(window, "--algorithm", "flood") == 0
    after = window.commands[window.commands.index("ackReset") :]
    first_move = next(n for n, command in enumerate(after) if command.startswith("moveForward"))
    assert not any(command.startswith("wall") for command in after[first_move:])
    assert window.arena.stats.best_run.cost == whole.arena.stats.best_run.cost + 15  # for Reset


def test_a_follower_that_loops_says_so_in_the_log(play, capsys):
    assert play(Window(read_maze("demo")), "--algorithm", "left-hand") == 1
    assert "wall-follower-loop" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("last_line", "logged"),
    [
        ("", "wall-follower-loop"),
        ("print('hello'); raise BaseException", "wall_follower.py, line {}: BaseException"),
    ],
)
def test_a_users_explorer_is_treated_as_on_the_robot(play, capsys, tmp_path, last_line, logged):
    source = (ROOT / "firmware/mazemouse_firmware/explorers/wall_follower.py").read_text()
    (tmp_path / "wall_follower.py").write_text(source + last_line)
    window = Window(read_maze("demo"))
    assert play(window, "--algorithm", str(tmp_path / "wall_follower.py")) == 1
    assert logged.format(source.count("\n") + 1) in capsys.readouterr().err
    assert "hello" not in window.commands


def test_with_no_mms_to_answer_it_says_how_to_use_it(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["mms"]) == 2
    assert "no answer to mazeWidth" in capsys.readouterr().err
