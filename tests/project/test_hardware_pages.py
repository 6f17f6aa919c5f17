import re
import runpy
import textwrap
from pathlib import Path

import pytest

from mazemouse.contest.timer.pins import Wiring
from mazemouse.mazes import read_maze
from mazemouse.profiles import BUILT_IN, load_profile
from mazemouse.profiles.wiring import gpios_by_name
from mazemouse_firmware.explorers import EXPLORERS
from support.mazes import search

FOLDER = Path(__file__).parents[2] / "hardware"


def page(name):
    return (FOLDER / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("robot", BUILT_IN)
def test_the_wiring_table_is_the_profile(robot):
    text = page("gemini.md" if robot.startswith("gemini") else f"{robot}.md")
    rows = re.findall(r"^\| `(\w+)`(?: sensor)? \| ([\d, ]+) \|", text, re.MULTILINE)
    table = {key: [int(gpio) for gpio in gpios.split(",")] for key, gpios in rows}
    assert table == gpios_by_name(load_profile(robot))


@pytest.mark.parametrize("name", ["wiring.svg", "pico-tof.svg"])
def test_a_wiring_picture_shows_every_pin_and_is_up_to_date(name):
    drawing = runpy.run_path(str(FOLDER / "draw_wiring.py"))
    robot, parts, _ = drawing["PICTURES"][name]
    assert {key for _, _, wires in parts for key in wires} == set(
        gpios_by_name(load_profile(robot))
    )
    assert page(name) == drawing["picture"](name), "run hardware/draw_wiring.py"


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
