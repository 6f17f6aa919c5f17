"""The lecture's worked example, whose squares are lettered."""

import io
import json
import re

from rich.console import Console

from mazemouse.cli import main
from mazemouse.mazes import read_maze
from mazemouse.views.teaching import exploring_steps, present_lesson, shortest_path_steps
from mazemouse_firmware.maze.routes import from_letters

ROWS = ["n#opq", "l#m##", "ghijk", "e###f", "abc#d"]  # from the south
SQUARES = "".join(ROWS)


def lettered(text):
    return re.sub(r"\((\d),(\d)\)", lambda cell: ROWS[int(cell[2])][int(cell[1])], text)


def by_letter(numbers):
    return " ".join(sorted(f"{SQUARES[cell]}{number}" for cell, number in numbers.items()))


def test_the_search_shows_its_order_queue_numbers_and_walk_back():
    steps = list(shortest_path_steps(read_maze("lecture")))
    text = lettered("\n".join(step.caption for step in steps))
    assert "".join(re.findall(r"Take (\w)", text)) == "abecghlinjmkofpdq"
    assert re.findall(r"Queue: (.*)", text)[:6] == ["a", "b e", "e c", "c g", "g", "h l"]
    assert "".join(re.findall(r"Walk back to (\w)", text)) == "pomihgea"
    assert text.endswith("8 moves: SSEESSEE")
    assert by_letter(steps[1].scene.numbers) == "a1 b2 e2"
    assert (
        by_letter(steps[-1].scene.numbers) == "a1 b2 c3 d9 e2 f8 g3 h4 i5 j6 k7 l4 m6 n5 o7 p8 q9"
    )


def test_an_explorer_shows_its_visit_counts_and_only_the_walls_seen_so_far():
    moves = from_letters("EEWEWWSSEEEENNSSWWSSEE" + "WWNNWWNN")
    steps = list(exploring_steps(read_maze("lecture"), moves))
    assert len(steps) == 1 + 22
    assert by_letter(steps[-1].scene.numbers) == "a2 b3 c2 d1 e1 f2 g1 h1 i2 j2 k2 m1 o1 p1 q1"
    assert "east (back) 1, west (ahead) 1" not in steps[2].caption
    assert "east (back) 1, west (ahead) 1" in steps[3].caption
    assert [step.scene.maze.is_mapped(SQUARES.index("c")) for step in steps[1:3]] == [False, True]


def test_with_no_terminal_every_step_is_printed_and_json_stays_alone(capsys):
    args = ["run", "lecture", "--world", "grid", "--algorithm", "right-hand", "--step", "--json"]
    assert main(args) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["status"] == "ok"
    assert "".join(re.findall(r"Move \d+: .* to (\w)", lettered(err))) == "eglnlghimopq"
    assert "Walk back" in err


def test_on_a_terminal_each_step_waits_for_enter_and_q_skips(monkeypatch):
    keys = io.StringIO("\n\nq\n")
    keys.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keys)
    screen = io.StringIO()
    present_lesson(read_maze("lecture"), None, Console(file=screen, force_terminal=True))
    assert screen.getvalue().count("Queue:") == 3


def test_no_route_and_too_large_a_maze(tmp_path, capsys):
    path = tmp_path / "maze.txt"
    path.write_text("S.#G")
    assert main(["solve", str(path), "--step"]) == 1
    assert "The queue ran out" in capsys.readouterr().out
    path.write_text("S" + "." * 31 + "G")
    assert main(["solve", str(path), "--step"]) == 2
    assert "--step takes up to 32x32" in capsys.readouterr().err
