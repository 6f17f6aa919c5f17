"""The sentence that says why a move was made, on the lecture's maze and against the firmware."""

import sys
from itertools import accumulate

import pytest

from mazemouse.cli import main
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.scenario import Scenario
from mazemouse.views.reasons import Method, explain_search
from mazemouse_firmware.maze.routes import from_letters
from support.runs import simulate

LECTURE = read_maze("lecture")


def explained(letters, algorithm, maze=LECTURE, proves=None):
    ways = from_letters(letters)
    cells = list(accumulate(ways, maze.neighbour, initial=maze.start))
    return explain_search(
        maze.blank(), ways, bytes(maze.sides[it] for it in cells[:-1]), Method(algorithm, proves)
    )


def test_least_visited_gives_the_counts_that_it_compared():
    reasons = explained("EEWEWWSSEEEENNSSWWSSEE" + "WWNNWWNN", "least-visited")
    assert "ties go east, south, west, north. Visits before it: east 0, south 0." in reasons[0]
    assert reasons[2] == "It went west, the only open way."
    assert reasons[5] == (
        "It went west, to the least visited neighbour. Visits before it: east 2, west 1."
    )
    assert reasons[22].startswith("It went west, on a shortest way home: 8 moves")


def test_a_follower_names_the_walls_that_it_passed_over():
    right = explained("SSSSNNEESSEE", "right-hand")
    assert right[4] == (
        "It went north (back), the first open way of right, ahead, left and back. "
        "It had a wall on its right, ahead and on its left."
    )
    assert right[6] == "It went east (right), the first open way of right, ahead, left and back."
    assert "east (left), the first open way of left, ahead" in explained("E", "left-hand")[0]


def test_flood_counts_on_the_map_as_it_was_then():
    reasons = explained("EEWW", "flood")
    assert "to the goal: 8 moves" in reasons[0] and "To go south was as short" in reasons[0]
    assert "to the goal: 10 moves" in reasons[2]  # from the dead end at c, by way of a


@pytest.mark.parametrize(
    ("algorithm", "letters"),
    [("least-visited", "S"), ("right-hand", "E"), ("left-hand", "S"), ("flood", "SN")],
)
def test_no_rule_is_claimed_for_a_move_that_breaks_it(algorithm, letters):
    assert "not what the rule gives" in explained(letters, algorithm)[-1]


def test_nothing_is_made_up_for_an_explorer_that_is_not_ours():
    assert "only its code can say why" in explained("E", "mine.py")[0]
    assert "does not say which explorer" in explained("E", "")[0]


@pytest.mark.parametrize(("algorithm", "prove"), [("flood", True), ("least-visited", False)])
def test_each_move_is_put_down_to_the_part_of_the_firmware_that_chose_it(algorithm, prove):
    choosers, maze = [], read_maze("demo")

    def spy(robot):
        robot.hooks.before_decision = lambda: choosers.append(sys._getframe(1).f_code.co_name)

    options = Scenario(algorithm=algorithm, prove=prove)
    job, _ = simulate(maze, load_profile("gemini"), options, "grid", prepare=spy)
    reasons = explained(job.result["explore"]["moves"], algorithm, maze, prove)
    assert not [it for it in reasons if "not what the rule" in it]
    assert sum("way home" in it for it in reasons) == choosers.count("_travel")
    # The prover is asked once more, and then says that it has done.
    assert sum("to prove" in it for it in reasons) == choosers.count("_prove_route") - prove


def test_the_terminal_gives_the_same_reasons(capsys):
    assert main(["run", "lecture", "--world", "grid", "--step"]) == 0
    assert "to (1,4).\nIt went west, the only open way." in capsys.readouterr().out
