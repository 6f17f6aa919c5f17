"""The worked example of A.J.F. Kok's lecture, move for move."""

from collections import Counter

import pytest

from mazemouse.mazes import read_maze
from mazemouse.mazes.letters import to_letters
from mazemouse_firmware.maze.bfs import BreadthFirst
from mazemouse_firmware.maze.routes import from_letters
from support.command import mazemouse
from support.mazes import search

MAZE = read_maze("lecture")
NAMES = "".join(reversed(["abc#d", "e###f", "ghijk", "l#m##", "n#opq"]))  # by cell
WALKS = {"least-visited": "abcbcbaeghijkfdfkjimopq", "right-hand": "aeglnlghimopq"}


def squares(moves):
    cells = [MAZE.start]
    for way in moves:
        cells.append(MAZE.neighbour(cells[-1], way))
    return "".join(NAMES[cell] for cell in cells)


@pytest.mark.parametrize("algorithm", WALKS)
def test_the_explorer_walks_as_in_the_lecture(algorithm):
    done = search(MAZE, algorithm)
    assert squares(done.moves[: done.moves_to_goal]) == WALKS[algorithm]
    assert squares(done.moves)[-1] == "a"


def test_the_visit_counts():
    done = search(MAZE, "least-visited")
    visits = Counter(squares(done.moves[: done.moves_to_goal]))
    assert {name: n for name, n in visits.items() if n > 1} == {
        "b": 3,
        **dict.fromkeys("acfkji", 2),
    }


def test_the_left_hand_takes_the_other_side():
    done = search(MAZE, "left-hand")
    assert squares(done.moves[: done.moves_to_goal]) == "abcbaeghijkfdfkjimopq"


def test_breadth_first_search_has_the_lectures_order_numbers_and_route():
    flood = BreadthFirst(MAZE, [MAZE.start], MAZE.goals)
    assert "".join(NAMES[cell] for cell in flood.order) == "abecghlinjmkofpdq"
    assert "".join(str(flood.numbers[cell]) for cell in flood.order) == "12233445566778899"
    assert to_letters(flood.route()) == "SSEESSEE"


@pytest.mark.parametrize("world", ["grid", "physics"])
@pytest.mark.parametrize("algorithm", WALKS)
def test_run_does_the_same_through_the_link(algorithm, world):
    outcome = mazemouse("run", "lecture", "--algorithm", algorithm, "--world", world, "--json")
    result, explore = outcome.json, outcome.json["explore"]
    assert (outcome.status, result["status"]) == (0, "ok")
    assert squares(from_letters(explore["moves"][: explore["moves_to_goal"]])) == WALKS[algorithm]
    assert result["route"] == {"planner": "bfs", "moves": "SSEESSEE", "proven": True}
    assert result["fast_run"]["reached_goal"]
    assert (result["fast_run"]["seconds"] is None) == (world == "grid")
    assert (result["sim"]["wall_hits"], result["sim"]["wrong_walls"]) == (0, 0)
