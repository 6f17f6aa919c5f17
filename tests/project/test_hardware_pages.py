import re
import runpy
import textwrap
from pathlib import Path

import pytest

from mazemouse.contest.timer.pins import Wiring
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse_firmware.explorers import EXPLORERS
from support.mazes import search

FOLDER = Path(__file__).parents[2] / "hardware"


def page(name):
    return (FOLDER / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("robot", ["gemini", "gemini-sprint"])
def test_the_wiring_table_is_the_profile(robot):
    rows = re.findall(r"^\| `(\w+)` \| ([\d, ]+) \|", page("README.md"), re.MULTILINE)
    table = {key: [int(gpio) for gpio in gpios.split(",")] for key, gpios in rows}
    pins = load_profile(robot)["pins"]
    assert table == {key: pin if isinstance(pin, list) else [pin] for key, pin in pins.items()}


def test_the_wiring_picture_shows_every_pin_and_is_up_to_date():
    drawing = runpy.run_path(str(FOLDER / "draw_wiring.py"))
    drawn = {key for _, _, wires in drawing["PARTS"] for key in wires}
    assert drawn == set(load_profile("gemini-sprint")["pins"])
    assert page("wiring.svg") == drawing["picture"](), "run hardware/draw_wiring.py"


def test_the_timer_table_has_the_default_pins():
    table = {name: int(n) for name, n in re.findall(r"`--(\w+)-pin` \| (\d+)", page("timer.md"))}
    assert Wiring(table["start"], (table["goal"],), table["button"], table["led"]) == Wiring()


def test_the_practice_page_shows_the_maze_file_and_counts_its_parts():
    drawing, text = page("practice-maze.txt"), page("practice-maze.md")
    assert textwrap.indent(drawing, "    ") in text
    assert f"| Post | {drawing.count('o')} |" in text
    assert f"| Wall | {drawing.count('---') + drawing.count('|')} |" in text


@pytest.mark.parametrize("explorer", EXPLORERS)
def test_every_explorer_solves_the_practice_maze(explorer):
    maze = read_maze(str(FOLDER / "practice-maze.txt"))
    assert search(maze, explorer).status == "ok"
