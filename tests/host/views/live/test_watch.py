"""The Watch and Compare tabs, in a browser."""

import os
import re

import pytest
from playwright.sync_api import expect

from mazemouse import simulate
from mazemouse.mazes import read_maze
from mazemouse.run.scenario import Scenario
from mazemouse.views.live import simulating
from mazemouse_sim import guard
from support.browser import chromium
from support.served import page_at, request, served

pytestmark = pytest.mark.slow

PATIENCE_MS = 30_000  # a worker takes a second to start, and far longer on a busy machine
FOLLOWER = """\
class Explorer:
    def __init__(self, maze):
        self.maze = maze

    def choose(self, cell, heading):
        {line}
        ways = [(heading + turn) % 4 for turn in (1, 0, 3, 2)]
        return next(way for way in ways if self.maze.is_open(cell, way))
"""


@pytest.fixture(scope="module")
def explorer(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "mine.py"
    path.write_text(FOLLOWER.format(line="pass"))
    return path


@pytest.fixture(scope="module")
def session(explorer):
    with pytest.MonkeyPatch.context() as patch, served(algorithm=explorer, world="grid") as session:
        patch.setattr(guard, "PATIENCE_S", 0.7)
        yield session


@pytest.fixture(scope="module")
def page(session):
    with chromium() as browser, page_at(browser, session.address) as page:
        yield page


def shows(page, where, text):
    expect(page.locator(where)).to_contain_text(text, timeout=PATIENCE_MS)


def watch(page, algorithm):
    page.get_by_role("tab", name="Watch").click()
    page.get_by_role("combobox", name="Algorithm").select_option(str(algorithm))


def save_by_rename(path, line):
    (draft := path.with_suffix(".swp")).write_text(FOLLOWER.format(line=line))
    os.replace(draft, path)


def test_it_opens_on_the_users_explorer_ready_to_play_and_to_step(page):
    shows(page, "#facts", "20 moves")  # the lecture's count for a right-hand follower
    shows(page, "#clock", "move 0 / 20")
    page.keyboard.press("ArrowRight")
    shows(page, "#clock", "move 1 / 20")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_the_choices_and_the_maze_as_drawn_are_what_is_run(page, session):
    watch(page, "flood")
    page.get_by_role("combobox", name="Planner").select_option("time")
    shows(page, "#setting", re.compile("flood.*time planner.*grid world"))
    page.get_by_role("combobox", name="Planner").select_option("bfs")
    shows(page, "#setting", "bfs planner")
    page.reload()
    expect(page.get_by_role("combobox", name="Algorithm")).to_have_value("flood")

    page.get_by_role("tab", name="Draw").click()
    request(session.address, "maze/edit", {"edit": {"kind": "goal", "corners": [10, 10]}})
    page.get_by_role("tab", name="Draw").press("ArrowRight")
    shows(page, "#facts", re.compile(r"Route, proven\s*2 moves"))
    session.draft.undo()


def test_the_algorithms_are_put_side_by_side_with_their_counts(page, explorer):
    page.get_by_role("tab", name="Compare").click()
    for algorithm in ("least-visited", "right-hand", "left-hand", "flood", explorer):
        explore = simulate("lecture", algorithm=algorithm, world="grid").result["explore"]
        name, counts = (
            os.path.basename(algorithm),
            [explore["moves_to_goal"], len(explore["moves"])],
        )
        cells = page.get_by_role("row", name=name).get_by_role("cell")
        expect(cells).to_contain_text([*map(str, counts), "8"], timeout=PATIENCE_MS)
    expect(page.locator("#panes canvas")).to_have_count(5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("assert '<b>' < 0", "line 6: TypeError"),
        ("if True", "line 6: SyntaxError"),
        ("while True: pass", "line 6: EndlessLoop"),
        ("sum(range(10**13))", "line 6: EndlessLoop"),  # which only the worker's death ends
    ],
)
def test_a_saved_explorer_runs_again_and_its_mistake_is_shown(page, explorer, line, cause):
    watch(page, explorer)
    save_by_rename(explorer, line)
    shows(page, "#mistakes", cause)
    shows(page, "#mistakes mark", line)


def test_the_mistake_goes_when_the_file_is_mended_in_place(page, explorer):
    watch(page, explorer)
    save_by_rename(explorer, "1 / 0")
    shows(page, "#mistakes", "ZeroDivisionError")
    explorer.write_text(FOLLOWER.format(line="pass"))
    shows(page, "#status", "ok")
    expect(page.locator("#mistakes")).to_be_hidden()


def test_a_choice_that_cannot_be_run_is_explained(page):
    watch(page, "flood")
    page.get_by_role("combobox", name="Planner").select_option("time")
    for speed, where, text in (("9", "#run-news", "The speed is 9."), ("4", "#status", "ok")):
        page.get_by_role("spinbutton", name="Speed").fill(speed)
        page.keyboard.press("Enter")
        shows(page, where, text)


def test_a_long_run_plays_as_it_grows_and_can_be_cancelled(page, session):
    session.draft.change(read_maze("demo"))
    watch(page, "least-visited")
    page.get_by_role("combobox", name="World").select_option("physics")
    shows(page, "#setting", "physics world")
    shows(page, "#status", "running")
    page.get_by_role("button", name="Cancel").click()
    shows(page, "#status", "cancelled")
    page.get_by_role("tab", name="Draw").click()
    shows(page, "#facts", "68 moves")


def test_slices_do_not_change_a_run(monkeypatch):
    monkeypatch.setattr(simulating, "_SLICE_S", 0)
    monkeypatch.setattr(simulating, "_WORK_TO_RECORDING", 0)
    options = {"maze": "lecture", "goal": "0,2", "prove": False, "seed": 3}
    slices = [simulating.first_slice("run", Scenario.of(**options))]
    while not slices[-1].is_last:
        slices.append(simulating.next_slice())
    assert len(slices) > 1 and slices[-1].recording["wrong_walls"] == []
    assert slices[-1].recording["result"] == simulate(**options).result
