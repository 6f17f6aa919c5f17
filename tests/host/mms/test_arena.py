"""Replies and scores worked out by hand, mostly in an empty 5x5 maze whose goal is (2, 2)."""

import pytest

from mazemouse.mms.arena import Arena
from support.maze_text import FOUR_WIDE, read

EMPTY = "S....\n.....\n..G..\n.....\n.....\n"
TO_GOAL = "moveForward 2; turnRight; moveForward 2"  # 3 + 1 + 3


def replies(script, maze=EMPTY):
    arena = Arena(read(maze))
    return [arena.answer(command) for command in script.split(";")]


@pytest.mark.parametrize(
    ("script", "score"),
    [
        ("moveForward; turnLeft", 2000),
        (TO_GOAL, 7 + 0.7),
        ("moveForward; moveForward; turnRight90; moveForward; moveForward", 9 + 0.9),
        (f"turnLeft; turnRight; {TO_GOAL}", 7 + 0.9),  # a run starts with a move
        (f"{TO_GOAL}; turnLeft; moveForward", 7 + 1.0),
        (f"moveForward; turnLeft; turnLeft; moveForward; turnLeft; turnLeft; {TO_GOAL}", 7 + 1.5),
        (f"moveForward; ackReset; {TO_GOAL}", 22 + 2.4),
        (f"{TO_GOAL}; ackReset; {TO_GOAL}", 7 + 2.9),
        ("moveForward 2; turnRight; moveForward 4", 2000),  # through the goal without stopping
        ("moveForwardHalf; turnRight45; moveForwardHalf 3", 4.5 + 0.45),
        (f"moveForward 0; moveForward -1; moveForward x; {TO_GOAL}", 7 + 0.7),
    ],
)
def test_scores(script, score):
    assert float(replies(f"{script}; getStat score")[-1]) == pytest.approx(score)


def test_statistics_are_minus_one_until_there_is_a_run():
    kinds = ("distance", "turns", "effective-distance")
    ask = "; ".join(f"getStat {part}-{kind}" for part in ("best-run", "total") for kind in kinds)
    assert replies(ask) == ["-1", "-1", "-1", "0", "0", "0"]
    assert replies(f"turnLeft45; turnRight45; {TO_GOAL}; {ask}")[5:] == list("816836")


def test_walls_are_sensed_from_the_mouse_and_any_number_of_half_steps_away():
    script = "wallFront; wallRight; wallBack; wallLeft; wallFront 2; wallFront 3; wallFrontRight"
    assert replies(script, FOUR_WIDE) == ["false", "true", "true", "true", "false", "true", "true"]


def test_between_two_cells_the_posts_are_beside_the_mouse_and_the_corners_can_be_cut():
    script = "moveForwardHalf; wallLeft; wallFront; wallFrontRight; wallFrontLeft; wallBackRight"
    assert replies(script, FOUR_WIDE)[1:] == ["true", "false", "false", "true", "true"]


def test_a_wall_ahead_costs_nothing_and_one_further_on_stops_the_move_there():
    script = "turnLeft; moveForward; turnRight; moveForward 9; wallFront; getStat total-distance"
    assert replies(script) == ["ack", "crash", "ack", "crash", "true", "18"]


def test_drawing_and_unknown_commands_get_no_reply():
    script = "setWall 0 0 n; setText 1 1 a b; clearAllColor; hello; ; getStat luck; turnLeft 2"
    assert replies(script) == [None] * 7
    assert replies("mazeWidth; mazeHeight; wasReset", FOUR_WIDE) == ["3", "2", "false"]
